#include "handles.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cstring>

#include "mapstage/json.hpp"

namespace mapstage::c {
namespace {

/// Plain bytes, since a library that is unloaded cannot run a thread's destructors.
thread_local std::array<char, 16384> last_error{};

/// From `mapstage_set_threads`.
std::atomic<int> most_threads = 0;

}  // namespace

int threads_for_call() {
  const int most = most_threads;
  return most > 0 ? std::min(most, thread_limit()) : thread_limit();
}

mapstage_status report(mapstage_status status, std::string_view message) noexcept {
  std::size_t length = std::min(message.size(), last_error.size() - 1);
  // A long one is cut between characters.
  while (length > 0 && length < message.size() && (message[length] & 0xc0) == 0x80) --length;
  std::memmove(last_error.data(), message.data(), length);
  last_error[length] = '\0';
  return status;
}

mapstage_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const ConfigError& error) {
    return report(MAPSTAGE_CONFIG_ERROR, error.what());
  } catch (const OutputError& error) {
    return report(MAPSTAGE_OUTPUT_ERROR, error.what());
  } catch (const Cancelled& error) {
    return report(MAPSTAGE_CANCELLED, error.what());
  } catch (const std::bad_alloc&) {
    return report(MAPSTAGE_OUT_OF_MEMORY, "there is not enough memory");
  } catch (const MemoryError& error) {
    return report(MAPSTAGE_OUT_OF_MEMORY, error.what());
  } catch (const std::logic_error& error) {
    return report(MAPSTAGE_BAD_ARGUMENT, error.what());
  } catch (const std::exception& error) {
    return report(MAPSTAGE_GENERATION_ERROR, error.what());
  } catch (...) {
    return report(MAPSTAGE_GENERATION_ERROR, "something was thrown that is no std::exception");
  }
}

std::string cause_of(mapstage_status status) {
  if (status == MAPSTAGE_CANCELLED) throw Cancelled();
  if (status == MAPSTAGE_OUT_OF_MEMORY) throw std::bad_alloc();
  return last_error[0] != '\0' ? last_error.data()
                               : fmt::format("its callback returned {}", status);
}

std::size_t index_within(std::int32_t index, std::size_t count, std::string_view what) {
  if (index >= 0 && std::size_t(index) < count) return std::size_t(index);
  throw BadArgument(
      fmt::format("there is no {} {}: there are {}, counted from 0", what, index, count));
}

void refuse_null(std::string_view name) { throw BadArgument(fmt::format("{} is null", name)); }

void refuse_handle(std::string_view name) {
  throw BadArgument(fmt::format("{} is a handle of another kind, or none", name));
}

Value given_json(const char* text, std::string_view name) {
  return parse_json(given_text(text, name), std::string(name));
}

char* text_for_caller(std::string_view bytes) {
  char* text = new char[bytes.size() + 1];
  text[bytes.copy(text, bytes.size())] = '\0';
  return text;
}

const MapContext& context_of(const mapstage_map* map) {
  if (!given(map, "map").context) throw BadArgument("the map is empty: generate one into it");
  return *map->context;
}

const Built& maker_of(const mapstage_map* map) {
  context_of(map);
  if (!map->built) throw BadArgument("a callback can only read the layers of its map");
  return *map->built;
}

Rect cells_to_copy(const mapstage_rect* rect, Rect bounds, std::size_t cell_bytes,
                   const void* cells, std::size_t size) {
  if (!cells) refuse_null("cells");
  const Rect part = rect ? Rect{rect->x, rect->y, rect->width, rect->height} : bounds;
  if (part.empty() || !bounds.contains({part.x, part.y}) || part.width > bounds.right() - part.x ||
      part.height > bounds.bottom() - part.y) {
    throw BadArgument(
        fmt::format("the {}×{} cells at ({}, {}) are not within the {}×{} at ({}, {})", part.width,
                    part.height, part.x, part.y, bounds.width, bounds.height, bounds.x, bounds.y));
  }
  if (const std::uint64_t needed = std::uint64_t(part.area()) * cell_bytes; size != needed)
    throw BadArgument(fmt::format("those cells take {} bytes, not {}", needed, size));
  return part;
}

}  // namespace mapstage::c

using namespace mapstage::c;

const char* mapstage_error() { return last_error.data(); }

mapstage_status mapstage_fail(const char* cause) {
  return cause ? report(MAPSTAGE_GENERATION_ERROR, cause)
               : report(MAPSTAGE_BAD_ARGUMENT, "cause is null");
}

mapstage_status mapstage_set_threads(int32_t threads) {
  return guarded([&] {
    if (threads < 0) throw BadArgument(fmt::format("threads must be 0 or more, not {}", threads));
    most_threads = threads;
  });
}

void mapstage_free_text(char* text) { delete[] text; }

mapstage_status mapstage_free(void* handle) {
  return guarded([&] {
    auto* known = static_cast<Handle*>(handle);
    if (!known) return;
    if (known->type < Handle::Type::registry || known->type > Handle::Type::map)
      refuse_handle("handle");
    if (known->is_lent) throw BadArgument("a callback must not free what it is lent");
    switch (known->type) {
      case Handle::Type::registry:
        return delete static_cast<mapstage_registry*>(known);
      case Handle::Type::pipeline:
        return delete static_cast<mapstage_pipeline*>(known);
      case Handle::Type::world:
        return delete static_cast<mapstage_world*>(known);
      case Handle::Type::map:
        return delete static_cast<mapstage_map*>(known);
    }
  });
}
