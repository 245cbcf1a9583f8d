#include "stream.hpp"

#include <fmt/format.h>

#include "blocks.hpp"
#include "convert.hpp"
#include "map_data.hpp"
#include "mapstage/names.hpp"
#include "play.hpp"

namespace mapstage::godot {
namespace {

Variant placing_of(const Point& point, int nth, Rect footprint) {
  const Variant keys = to_variant(Value(point.properties));
  keys.set("cell", point.cell);
  const bool is_corner = Cell{footprint.x, footprint.y} == point.cell;
  Variant placing = Variant::array();
  placing.call("append", keys);
  placing.call("append", nth);
  placing.call("append", is_corner ? footprint : Rect{point.cell.x, point.cell.y, 1, 1});
  return placing;
}

/// For one thread at a time, but any thread may call `cancel`, and `make_block` once there is a
/// world. A chunk lies within one block.
class Stream final : public Instance {
 public:
  void generate(const Variant& generator, const std::string& seed) {
    generator_ = generator;
    auto& source = Instance::of<Generator>(generator_);
    blocks_ = std::make_unique<Blocks>(source, seed_for(source.pipeline(), seed), cancelled_);
    get_sample();
  }
  /// Ends all work, and refuses any more.
  void cancel() { cancelled_ = true; }

  bool is_endless() { return blocks().world() != nullptr; }
  Cell get_start() { return blocks().start(); }
  Rect get_bounds() { return blocks().bounds(); }
  std::size_t count_blocks() { return blocks().size(); }

  /// A tiny MapstageData with the world's seed, layers and planes. It is another object whenever
  /// those planes may have changed.
  Variant get_sample() {
    const Legends& legends = blocks().legends();
    if (!sample_ || sampled_ != legends.size())
      sample_ = map_data_of(generator_, legends.sample(blocks().arts()));
    sampled_ = legends.size();
    return sample_;
  }

  Variant keep_blocks(const Variant& areas) {
    std::vector<Rect> rects;
    areas.for_each([&](const Variant& area) { rects.push_back(area.as<Rect>()); });
    return to_variant(blocks().keep(rects));
  }
  void make_block(Cell corner) { blocks().make(corner); }
  bool has_block(Cell cell) { return blocks().has(cell); }
  Cell get_block_size() { return {Blocks::side, Blocks::side}; }
  Cell get_block(Cell cell) { return blocks().corner_of(cell); }

  Variant get_tiles(Rect chunk) { return blocks().painter_at({chunk.x, chunk.y}).chunk(chunk); }
  Variant get_navigation(Rect chunk, Cell origin) {
    return blocks().painter_at({chunk.x, chunk.y}).navigation(chunk, origin);
  }

  /// For each point of an area, an Array of its Dictionary, its `nth`, and the cells on whose
  /// middle it is shown.
  Variant get_points(const std::string& layer, Rect area) {
    Variant found = Variant::array();
    for (const Rect part : blocks().parts_of(area)) {
      Block& block = blocks().at({part.x, part.y});
      block.for_each_point(layer, part, [&](const Point& point, int nth) {
        found.call("append", placing_of(point, nth, block.editor().footprint(point.cell)));
      });
    }
    return found;
  }

  Variant get_cell(const std::string& name, Cell cell) {
    const MapContext& map = blocks().at(cell).map();
    if (const Layer* layer = map.find_layer(name)) return cell_of(*layer, cell);
    throw ConfigError(
        fmt::format("the map has no layer {}: {}", name, suggest(name, names_of(map.layers()))));
  }
  /// A Variant, so that an error gives null and not false.
  Variant is_blocked(Cell cell) {
    const MapContext& map = blocks().at(cell).map();
    const Mask* walkable = map.mask(Role::walkable);
    return !(walkable ? *walkable : map.get<Mask>("walkable")).test(cell);
  }
  Rect get_footprint(Cell cell) { return blocks().at(cell).editor().footprint(cell); }

  // Each of these returns the rectangle round the cells that it changed.

  Rect set_cell(const std::string& layer, Cell cell, const std::string& meaning, int variant) {
    return change(cell, [&](Block& block) {
      return put_meaning(block.editor(), block.map(), block.artist(), layer, cell, meaning,
                         variant);
    });
  }
  Rect set_blocked(Cell cell, bool blocked) {
    return change(cell, [&](Block& block) {
      return block_or_open(block.editor(), block.artist(), cell, blocked);
    });
  }
  Rect remove_point(const std::string& layer, Cell cell) {
    return change(cell, [&](Block& block) { return remove_points(block.editor(), layer, cell); });
  }

  /// It changes no tile.
  void mark_destroyed(const std::string& layer, Cell cell, int nth) {
    blocks().change(
        cell,
        [&](Block& block) {
          return block.editor().mark_destroyed({layer, cell, nth});
        },
        false);
  }
  Variant get_changes() { return to_variant(blocks().edits().save()); }
  void apply_changes(const Variant& saved) {
    const Painter& painter = blocks().at(get_start()).artist();
    blocks().replace(load_changes(saved, blocks().edits().fingerprint(), painter));
  }

  void check_reaches(Rect window) {
    if (!is_endless()) throw ConfigError("only an endless world has reaches to check");
    blocks().world()->check_reaches(window);
  }

 private:
  Blocks& blocks() {
    if (!blocks_)
      throw ConfigError("there is no world yet: call generate() first, or wait for `generated`");
    return *blocks_;
  }

  Rect change(Cell cell, const std::function<Changed(Block&)>& edit) {
    if (!get_bounds().contains(cell)) throw_outside(cell, get_bounds());
    return blocks().change(cell, edit).area();
  }

  Variant generator_;
  std::atomic<bool> cancelled_ = false;
  std::unique_ptr<Blocks> blocks_;
  Variant sample_;
  /// How many tiles the world had when that was made.
  std::size_t sampled_ = 0;
};

}  // namespace

Class stream_class() {
  return {.name = "MapstageStream",
          .make = make_instance<Stream>,
          .methods = {
              method("generate", &Stream::generate),
              method("cancel", &Stream::cancel),
              method("is_endless", &Stream::is_endless),
              method("get_start", &Stream::get_start),
              method("get_bounds", &Stream::get_bounds),
              method("count_blocks", &Stream::count_blocks),
              method("get_sample", &Stream::get_sample),
              method("keep_blocks", &Stream::keep_blocks),
              method("make_block", &Stream::make_block),
              method("has_block", &Stream::has_block),
              method("get_block_size", &Stream::get_block_size),
              method("get_block", &Stream::get_block),
              method("get_tiles", &Stream::get_tiles),
              method("get_navigation", &Stream::get_navigation),
              method("get_points", &Stream::get_points),
              method("get_cell", &Stream::get_cell),
              method("is_blocked", &Stream::is_blocked),
              method("get_footprint", &Stream::get_footprint),
              method("set_cell", &Stream::set_cell),
              method("set_blocked", &Stream::set_blocked),
              method("remove_point", &Stream::remove_point),
              method("mark_destroyed", &Stream::mark_destroyed),
              method("get_changes", &Stream::get_changes),
              method("apply_changes", &Stream::apply_changes),
              method("check_reaches", &Stream::check_reaches),
          }};
}

}  // namespace mapstage::godot
