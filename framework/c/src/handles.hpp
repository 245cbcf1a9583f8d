// What the handles of mapstage.h are, and how calls cross between C and C++.
#pragma once

#include <map>
#include <mutex>

#include "mapstage.h"
#include "mapstage/map_art.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/scripted.hpp"
#include "mapstage/tile_lookup.hpp"
#include "mapstage/world.hpp"

namespace mapstage::c {

/// Every handle starts with this, so that one of the wrong kind is told from the right one.
struct Handle {
  enum class Type : std::uint32_t { registry = 0x4d530001, pipeline, world, map };
  Type type;
  /// Whether the library only lends it to a callback.
  bool is_lent = false;
};

/// All that a pipeline is made from.
struct Stock {
  Registry registry;
  std::map<std::string, std::shared_ptr<const std::string>> files{};
  std::function<bool()> cancelled{};

  /// Reads those files, the built-in ones and the disk. It needs no stock to live on.
  FileReader reader() const;
};

/// A pipeline, with what its maps need later.
struct Built {
  Built(Stock from, const Config& config);

  Stock stock;
  FileReader files;
  Pipeline pipeline;

  // Each is made when it is first needed.
  const Writer& writer(const Format& format) const;
  std::shared_ptr<const Tileset> tileset() const;

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::string, Writer> writers_;
  mutable std::shared_ptr<const Tileset> tileset_;
};

struct Plane {
  const Layer* layer;
  TileLookup tiles;
};

struct ChosenArt {
  MapArt art;
  std::vector<Plane> planes;
};

}  // namespace mapstage::c

struct mapstage_registry : mapstage::c::Handle {
  static constexpr Type own_type = Type::registry;
  mapstage::c::Stock stock;
};

struct mapstage_pipeline : mapstage::c::Handle {
  static constexpr Type own_type = Type::pipeline;
  std::shared_ptr<const mapstage::c::Built> built;
};

struct mapstage_world : mapstage::c::Handle {
  static constexpr Type own_type = Type::world;
  std::shared_ptr<const mapstage::c::Built> built;
  mapstage::World world;
};

struct mapstage_map : mapstage::c::Handle {
  static constexpr Type own_type = Type::map;
  /// Null while it is empty. It is `own`, unless the map is lent.
  const mapstage::MapContext* context = nullptr;
  /// Null for a map that is lent.
  std::shared_ptr<const mapstage::c::Built> built{};
  /// For the map of a stage's turn.
  mapstage::Turn* turn = nullptr;
  mapstage::MapContext own{};
  /// The texts that have been handed out, by key.
  mutable std::map<std::string, std::string, std::less<>> texts{};
  mutable std::optional<mapstage::c::ChosenArt> art{};
};

namespace mapstage::c {

/// Becomes MAPSTAGE_BAD_ARGUMENT.
using BadArgument = std::invalid_argument;

/// Turns the exception that is being handled into a status and this thread's message.
mapstage_status status_of_exception() noexcept;
mapstage_status report(mapstage_status status, std::string_view message) noexcept;

/// How many threads a call that starts now may use.
int threads_for_call();

/// The body of every function of the interface.
template <class Work>
mapstage_status guarded(Work work) noexcept {
  try {
    const ThreadLimit limit(threads_for_call());
    work();
    return MAPSTAGE_OK;
  } catch (...) {
    return status_of_exception();
  }
}

/// Why a callback failed. Throws Cancelled or std::bad_alloc for those statuses.
std::string cause_of(mapstage_status status);

/// Throws as `cause_of` does, or else an Error with the callback's message, unless it succeeds.
template <class Error = std::runtime_error, class Callback>
void call_back(Callback callback) {
  report(MAPSTAGE_OK, "");
  if (const mapstage_status status = callback(); status != MAPSTAGE_OK)
    throw Error(cause_of(status));
}

[[noreturn]] void refuse_null(std::string_view name);
[[noreturn]] void refuse_handle(std::string_view name);

/// What a pointer points to, once it is checked.
template <class T>
T& given(T* pointer, std::string_view name) {
  if (!pointer) refuse_null(name);
  if constexpr (std::is_base_of_v<Handle, T>) {
    if (reinterpret_cast<const Handle*>(pointer)->type != T::own_type) refuse_handle(name);
  }
  return *pointer;
}
inline std::string_view given_text(const char* text, std::string_view name) {
  return &given(text, name);
}
Value given_json(const char* text, std::string_view name);

std::size_t index_within(std::int32_t index, std::size_t count, std::string_view what);

/// A copy for `mapstage_free_text`, with a zero after it.
char* text_for_caller(std::string_view bytes);

/// The argument `changes`, which may be null.
Value::Table changes_of(const char* changes);

/// Throws unless a map has been made.
const MapContext& context_of(const mapstage_map* map);
/// The same, and unless a pipeline of this interface made it.
const Built& maker_of(const mapstage_map* map);

Turn& turn_of(const mapstage_turn* turn);

/// Checks that `rect`, or for null all of the bounds, lies within them and fits `size` bytes.
Rect cells_to_copy(const mapstage_rect* rect, Rect bounds, std::size_t cell_bytes,
                   const void* cells, std::size_t size);

inline mapstage_rect to_c(Rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }
inline mapstage_cell to_c(Cell cell) { return {cell.x, cell.y}; }

}  // namespace mapstage::c
