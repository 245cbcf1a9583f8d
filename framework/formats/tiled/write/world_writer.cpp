#include <fmt/format.h>

#include <limits>
#include <mutex>
#include <set>
#include <utility>

#include "mapstage/batch.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/tiled_world.hpp"
#include "mapstage/tileset_files.hpp"
#include "tiled/drawn.hpp"
#include "tiled/tiled_map.hpp"

namespace mapstage {
namespace {

/// Chunks are made in bands of about this many rows of cells, column by column. So what one needs
/// of its neighbours is still in the world's cache, however wide the window is.
constexpr int band_height = 1024;
/// A thread takes neighbouring chunks of about this many cells at a time.
constexpr int cells_at_a_time = 1 << 19;
/// Tiled loads every map of a world at once, unless it is told to keep to the neighbours.
constexpr int most_shown_at_once = 256;

class Chunks {
 public:
  /// Throws ConfigError past a limit.
  Chunks(Rect window, int side) : window_(window), side_(side) {
    if (side < 1 || side > max_map_side)
      throw ConfigError(fmt::format("a chunk has 1 to {} cells a side", max_map_side));
    if (window.empty()) check_window(window);
    count_ = {(window.width - 1) / side + 1, (window.height - 1) / side + 1};
    if (std::int64_t{count_.width} * count_.height > max_world_chunks) {
      throw ConfigError(
          fmt::format("{}×{} chunks are past the limit of {} in a .world: make the chunks larger",
                      count_.width, count_.height, max_world_chunks));
    }
    check_window(at({}));
    if (std::max(std::int64_t{window.x} + window.width, std::int64_t{window.y} + window.height) >
        max_coordinate + max_map_side)
      throw ConfigError(
          fmt::format("the window leaves the world, which ends at ±{}", max_coordinate));
    check_window(at({count_.width - 1, count_.height - 1}));
  }

  /// Columns and rows.
  Size count() const { return count_; }
  int size() const { return count_.width * count_.height; }

  Rect at(Cell place) const {
    const Cell first{place.x * side_, place.y * side_};
    return {window_.x + first.x, window_.y + first.y, std::min(side_, window_.width - first.x),
            std::min(side_, window_.height - first.y)};
  }

  /// In the order in which they are made.
  Rect operator[](int index) const {
    const int band = std::min(count_.height, std::max(1, band_height / side_));
    const int top = index / (band * count_.width) * band;
    const int rows = std::min(band, count_.height - top);
    const int within = index - top * count_.width;
    return at({within / rows, top + within % rows});
  }

 private:
  Rect window_;
  int side_;
  Size count_;
};

class WorldWriter {
 public:
  WorldWriter(const World& world, Rect window, const std::string& path, const WriteOptions& writing,
              const TiledWorldOptions& options)
      : world_(world),
        window_(window),
        path_(path),
        options_(options),
        chunks_(window, options.chunk),
        folder_(utf8_path(native_path(path).stem())),
        extension_(lower_case(options.format)) {
    if (extension_ != "tmx" && extension_ != "tmj")
      throw ConfigError(fmt::format("the maps of a .world are tmx or tmj, not {}", options.format));
    if (folder_.find_first_not_of('.') == std::string::npos ||
        folder_ == utf8_path(native_path(path).filename()))
      throw ConfigError(
          fmt::format("{} needs a name before its extension, for the folder of its maps", path));
    if (options.part < 1 || options.part > options.parts)
      throw ConfigError(fmt::format("there is no part {} of {}", options.part, options.parts));
    writer_ = builtin_formats().format(extension_).prepare(writing);
    const MapContext sample =
        world.window({window.x, window.y, 1, 1}, {.cancelled = options.cancelled});
    cells_ =
        tiled::drawn_projection(sample, tiled::written_cells(*picture_tileset_of(writing), sample));
    const auto longest = std::int64_t{std::max(cells_.cell.width, cells_.cell.height)} *
                         std::max(window.width, window.height);
    if (longest > std::numeric_limits<int>::max()) {
      throw ConfigError(fmt::format("the window is {} pixels long, past Tiled's limit of {}",
                                    longest, std::numeric_limits<int>::max()));
    }
  }

  void save() {
    std::optional<OutputFile> list;
    if (options_.part == 1) list.emplace(checked(path_));
    save_chunks();
    if (!list) return;
    write_list(*list);
    list->commit();
  }

 private:
  const std::string& checked(const std::string& path) const {
    if (options_.check_path) options_.check_path(path);
    return path;
  }

  /// From the folder of the .world file.
  std::string name_of(Rect chunk) const {
    return fmt::format("{}/x{}_y{}.{}", folder_, chunk.x, chunk.y, extension_);
  }

  void save_chunks() {
    const auto before = [&](int part) {
      return int(std::int64_t{chunks_.size()} * (part - 1) / options_.parts);
    };
    const int first = before(options_.part);
    const int count = options_.part == options_.parts ? chunks_.size() - first
                                                      : before(options_.part + 1) - first;
    if (count == 0) return;
    const int run = std::clamp(cells_at_a_time / options_.chunk / options_.chunk, 1,
                               std::max(1, count / thread_limit() / 4));
    const auto work = [&](SeedRange indexes, MapContext& map) -> Delivery {
      Written written;
      indexes.for_each([&](std::uint64_t index) {
        save_chunk(chunks_[int(index)], map, written);
        const std::scoped_lock lock(mutex_);
        if (options_.saved_one_of) options_.saved_one_of(count);
      });
      return {};
    };
    run_batch({std::uint64_t(first), std::uint64_t(first + count - 1)}, std::uint64_t(run),
              thread_limit(), work);
  }

  void save_chunk(Rect chunk, MapContext& map, Written& written) {
    if (options_.cancelled && options_.cancelled()) throw Cancelled();
    world_.window(chunk, map, {.cancelled = options_.cancelled});
    const std::string path = path_from(path_, name_of(chunk));
    written.bytes.clear();
    writer_({map, path}, written);
    for (const Sidecar& sidecar : written.sidecars) {
      const std::scoped_lock lock(mutex_);
      if (sidecars_.contains(sidecar.name)) continue;
      save_sidecars(path, {&sidecar, 1});
      sidecars_.insert(sidecar.name);
    }
    save_file(checked(path), written.bytes);
  }

  /// Row by row, which is the order in which Tiled draws them. Pixels count from the window's
  /// corner, since Tiled's have 32 bits.
  void write_list(OutputFile& file) const {
    std::string text = fmt::format(
        "{{\"type\": \"world\", \"onlyShowAdjacentMaps\": {},\n \"properties\": [\n"
        "  {{\"name\": \"origin_x\", \"type\": \"int\", \"value\": {}}},\n"
        "  {{\"name\": \"origin_y\", \"type\": \"int\", \"value\": {}}},\n"
        "  {{\"name\": \"seed\", \"type\": \"string\", \"value\": {}}}],\n \"maps\": [",
        chunks_.size() > most_shown_at_once, window_.x, window_.y, to_json(world_.seed().text()));
    for_each_cell({0, 0, chunks_.count().width, chunks_.count().height}, [&](Cell place) {
      const Rect chunk = chunks_.at(place);
      const Rect box = cells_.box(chunk.moved({-window_.x, -window_.y}));
      fmt::format_to(
          std::back_inserter(text),
          "{}\n  {{\"fileName\": {}, \"x\": {}, \"y\": {}, \"width\": {}, \"height\": {}}}",
          place == Cell{} ? "" : ",", to_json(name_of(chunk)), box.x, box.y, box.width, box.height);
      if (text.size() > mebibyte / 16) file.write(std::exchange(text, {}));
    });
    file.write(text + "]}\n");
  }

  const World& world_;
  Rect window_;
  const std::string& path_;
  const TiledWorldOptions& options_;
  Chunks chunks_;
  std::string folder_;
  std::string extension_;
  Writer writer_;
  Projection cells_;

  std::mutex mutex_;
  /// Those that have been saved.
  std::set<std::string> sidecars_;
};

}  // namespace

void save_tiled_world(const World& world, Rect window, const std::string& path,
                      const WriteOptions& writing, const TiledWorldOptions& options) {
  WorldWriter(world, window, path, writing, options).save();
}

}  // namespace mapstage
