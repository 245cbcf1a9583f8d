#include "stream.hpp"

#include "blocks.hpp"
#include "convert.hpp"
#include "map_data.hpp"
#include "mapstage/parallel.hpp"
#include "play.hpp"
#include "source.hpp"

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

/// Any thread may call `make_block` once there is a world. A chunk lies within one block.
class Stream final : public Source {
 public:
  bool is_endless() { return blocks().world() != nullptr; }
  Cell get_start() { return blocks().start(); }
  Rect get_bounds() override { return blocks().bounds(); }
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
  void make_block(Cell corner) {
    // The node's `threads` says how many blocks are made at once, so each keeps to one.
    const ThreadLimit limit(1);
    blocks().make(corner);
  }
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

  Rect get_footprint(Cell cell) override { return blocks().at(cell).editor().footprint(cell); }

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
  void make(Generator& maker, const Seed& seed) override {
    seed_ = seed;
    blocks_ = std::make_unique<Blocks>(maker, seed, cancelled_);
    get_sample();
  }
  const MapContext& map_at(Cell cell) override { return blocks().at(cell).map(); }
  void require_made() const override {
    if (!blocks_)
      throw ConfigError("there is no world yet: call generate() first, or wait for `generated`");
  }
  const Seed& seed() const override { return seed_; }

  Blocks& blocks() {
    require_made();
    return *blocks_;
  }

  Rect change(Cell cell, const std::function<Changed(Block&)>& edit) {
    if (!get_bounds().contains(cell)) throw_outside(cell, get_bounds());
    return blocks().change(cell, edit).area();
  }

  Seed seed_;
  std::unique_ptr<Blocks> blocks_;
  Variant sample_;
  /// How many tiles the world had when that was made.
  std::size_t sampled_ = 0;
};

}  // namespace

Class stream_class() {
  return {.name = "MapstageStream",
          .base = source_class,
          .make = make_instance<Stream>,
          .methods = {
              method("is_endless", &Stream::is_endless),
              method("get_start", &Stream::get_start),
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
