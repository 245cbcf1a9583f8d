#include "tiled/write/tile_writer.hpp"

#include <mutex>

#include "mapstage/footprints.hpp"
#include "mapstage/parallel.hpp"
#include "tiled/conventions.hpp"
#include "tiled/stored_layers.hpp"

namespace mapstage::tiled {
namespace {

/// Notes what a reader could not tell from the classes of the tiles.
class MeaningNotes {
 public:
  MeaningNotes(const MapContext& map, const Layer& layer, const WrittenArt& art)
      : tiles_(std::get<Tiles>(layer.data)),
        art_(art),
        ids_(std::size_t(tiles_.bounds().width)),
        read_as_(art.gids.size()) {
    std::map<std::string_view, TileId> firsts;
    std::map<std::pair<std::string_view, int>, bool> first_blocks;
    for (const Tile& tile : tiles_.legend()) {
      const bool blocks = map.meanings().blocks(tile);
      is_twin_.push_back(
          first_blocks.try_emplace({tile.name, tile.variant}, blocks).first->second != blocks);
      const TileArt* look = art.art.tileset->art_or_fallback(tile.name, layer.name);
      is_blank_.push_back(!names_.empty() && look && look->blank);
      const bool may_be_cut = map.frame().endless && !names_.empty();
      footprints_.push_back(may_be_cut ? footprint_of(map.meanings(), tile.name) : Size{1, 1});
      names_.push_back(firsts.try_emplace(tile.name, TileId(names_.size())).first->second);
    }
    has_one_name_ = firsts.size() <= 2 && std::ranges::count(is_twin_, true) == 0;
    is_plain_ = std::ranges::count(is_blank_, true) == 0 &&
                std::ranges::count(footprints_, Size{1, 1}) == std::ssize(footprints_);
  }

  void add_row(int y, std::span<const TileIndex> shown) {
    // With one meaning there is nothing to mix up.
    if (is_plain_ && has_one_name_) {
      for (const TileIndex tile : shown) {
        if (tile != 0 && read_as_[tile] == no_tile) meet(tile, 1);
      }
      return;
    }
    tiles_.read_row(y, ids_);
    for (std::size_t x = 0; x < ids_.size(); ++x) {
      const TileId id = ids_[x];
      const bool is_told = shown[x] == 0 ? is_plain_ || !is_unshown(id, int(x), y)
                                         : read_as_[shown[x]] == names_[id];
      if (is_told && !is_twin_[id]) continue;
      if (shown[x] != 0 && read_as_[shown[x]] == no_tile) meet(shown[x], names_[id]);
      if (read_as_[shown[x]] == names_[id] && !is_twin_[id]) continue;
      if (!unshown_) unshown_.emplace(tiles_.bounds());
      unshown_->row(y)[x] = unshown_code(id, read_as_[shown[x]]);
    }
  }

  void store(Node element) && {
    if (!renamed_.empty()) set_property(element, own::tiles, renamed_);
    if (unshown_) store_unshown(element, *std::move(unshown_));
  }

 private:
  /// For a cell with no tile. The rest of a footprint follows from the one tile that it has, unless
  /// that may lie in the next window.
  bool is_unshown(TileId id, int column, int y) const {
    return is_blank_[id] || column + 1 < footprints_[id].width ||
           y + footprints_[id].height > tiles_.bounds().bottom();
  }

  /// A tile is read as the first meaning that it shows in the layer.
  void meet(TileIndex tile, TileId name) {
    const WrittenArt::Label& label = art_.labels[tile];
    if (!label.key.empty()) {
      const auto [known, is_new] = by_key_.try_emplace(label.key, name);
      name = known->second;
      if (is_new && label.meaning != tiles_.legend()[name].name)
        renamed_.push_back({label.key, tiles_.legend()[name].name});
    }
    read_as_[tile] = name;
  }

  const Tiles& tiles_;
  const WrittenArt& art_;
  std::vector<TileId> ids_;
  /// By id: the first id that has its name, and whether it is drawn as nothing.
  std::vector<TileId> names_;
  std::vector<bool> is_blank_;
  /// By id: whether an earlier id has the same look, and differs only in whether it blocks.
  std::vector<char> is_twin_;
  /// By id, in a window of an endless world. Elsewhere all are 1×1.
  std::vector<Size> footprints_;
  bool is_plain_ = true;
  bool has_one_name_ = false;
  /// By TileIndex, and by the key that the flips of a tile share.
  std::vector<TileId> read_as_;
  std::map<std::string_view, TileId> by_key_;
  Value::Table renamed_;
  std::optional<Field> unshown_;
};

std::string encode_plane(const TileLookup& plane, const Layer& layer, Size size,
                         const WrittenArt& art, MeaningNotes& notes) {
  const Rect bounds = plane.bounds();
  std::vector<TileIndex> indexes(std::size_t(bounds.width));
  // The planes that are neither the main one nor in its place hold only edges.
  const bool sparse = (!plane.is_main() && !plane.shifted()) ||
                      std::int64_t(std::get<Tiles>(layer.data).used().count()) * 8 < bounds.area();
  return encode_cells(size, sparse, [&](int row, std::span<Gid> cells) {
    if (row >= bounds.height) return std::fill(cells.begin(), cells.end(), 0);
    plane.row(bounds.y + row, indexes);
    for (std::size_t x = 0; x < indexes.size(); ++x) cells[x] = art.gids[indexes[x]];
    if (plane.is_main()) notes.add_row(bounds.y + row, indexes);
  });
}

}  // namespace

void add_planes(std::span<const Plane> planes, Size size, const MapContext& map,
                const WrittenArt& art) {
  const bool is_shared = map.frame().bounds.area() >= least_shared_cells / 4 && thread_limit() > 1;
  std::mutex document;
  const ThreadLimit limit(is_shared ? thread_limit() : 1);
  parallel_for(planes.size(), [&](std::size_t index) {
    const auto& [layer, lookup, element] = planes[index];
    MeaningNotes notes(map, *layer, art);
    const std::string cells =
        encode_plane(is_shared ? lookup.unshared() : lookup, *layer, size, art, notes);
    const std::scoped_lock lock(document);
    set_all(element, {{"width", size.width}, {"height", size.height}});
    const Node data = Node(element).append_child("data");
    set_all(data, {{"encoding", "base64"}, {"compression", "zlib"}});
    data.text().set(cells.c_str());
    std::move(notes).store(element);
  });
}

}  // namespace mapstage::tiled
