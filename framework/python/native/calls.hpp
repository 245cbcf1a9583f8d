// How calls and errors cross between Python and mapstage.h.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "mapstage.h"

namespace mapstage::python {

namespace py = pybind11;

/// The first exception that a call's callbacks raised, until the call ends. The GIL guards it.
using Raised = std::optional<py::error_already_set>;

/// Raises what a status stands for.
void check(mapstage_status status);

/// The same for a long call, during which other threads run Python. It raises what its callbacks
/// raised. A call that starts threads passes its registry's `on_workers`.
void check_released(const std::function<mapstage_status()>& call, Raised* on_workers = nullptr);

/// The text that such a call returns through its last argument.
template <class Call>
py::str text_from(Call call, Raised* on_workers = nullptr) {
  char* text = nullptr;
  const auto release = [](char** own) { mapstage_free_text(*own); };
  const std::unique_ptr<char*, decltype(release)> owner(&text);
  check_released([&] { return call(&text); }, on_workers);
  return text;
}

/// Runs Python for a callback, on any thread. A GenerationError fails the seed. Any other exception
/// cancels the whole call, and is kept for this thread's `check_released`, or else in `on_workers`.
mapstage_status call_python(const std::function<void()>& call, Raised* on_workers);

/// A stage or a metric in Python.
struct Callback {
  py::function function;
  /// Its registry's. A search or a benchmark has a registry to itself, so this is one call's.
  Raised* on_workers;
};

/// For `mapstage_set_cancel`: whether Ctrl-C was pressed.
std::int32_t is_interrupted(void* unused);

struct Free {
  void operator()(void* handle) const { mapstage_free(handle); }
};
template <class Handle>
using Owned = std::unique_ptr<Handle, Free>;

/// A pipeline or a world.
struct Maker {
  /// Keeps the callbacks alive.
  py::object registry;
  /// The last of its maps that Python dropped. The next reuses the memory, which is much quicker.
  Owned<mapstage_map> spare{};
};

/// A map of Python's own, or one that is lent to a callback.
class Map {
 public:
  /// An empty one.
  explicit Map(std::shared_ptr<Maker> maker);
  explicit Map(const mapstage_map* lent) : map_(lent) {}
  Map(Map&&) = default;
  ~Map();

  /// Raises once the callback has returned.
  const mapstage_map* get() const;
  mapstage_map* own() const { return own_.get(); }
  void take_back() { map_ = nullptr; }

 private:
  Owned<mapstage_map> own_;
  const mapstage_map* map_;
  std::shared_ptr<Maker> maker_;
};

inline py::tuple tuple_of(mapstage_rect rect) {
  return py::make_tuple(rect.x, rect.y, rect.width, rect.height);
}
inline py::tuple tuple_of(mapstage_cell cell) { return py::make_tuple(cell.x, cell.y); }

void bind_maps(py::module_& module);
void bind_callbacks(py::module_& module);

/// Their `user` is a Callback.
mapstage_status run_stage(void* user, const mapstage_turn* turn);
mapstage_status measure_map(void* user, const mapstage_map* map, double* value);

}  // namespace mapstage::python
