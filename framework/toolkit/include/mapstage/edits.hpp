// What a player or a designer has changed, as a sparse list over the generated map.
//
// The list holds how each cell now differs, and not the steps that led there. So it has no order,
// does not grow when a cell changes again, and gives the same cells in any window of a world.
//
//   Edits edits(fingerprint_of(map));
//   MapEditor(map, edits).put("items", {3, 4}, "stone");
//   const Value saved = edits.save();
//   ...
//   apply_edits(Edits::load(saved, fingerprint_of(again)), again);
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "mapstage/map_context.hpp"

namespace mapstage {

class Pipeline;

/// Of a finite map as it was generated. Take it before the first change.
std::uint64_t fingerprint_of(const MapContext& map);
/// Of an endless world. Its art does not count.
std::uint64_t fingerprint_of(const Pipeline& pipeline, const Seed& seed);

/// How a cell differs from the generated one. What is left out is as generated.
struct CellEdit {
  /// By the name of their layer. An erased tile has the empty name.
  std::vector<std::pair<std::string, Tile>> tiles{};
  /// The `layer` and `nth` of each PointKey that is gone, and of each that is marked as destroyed.
  std::vector<std::pair<std::string, int>> removed{};
  std::vector<std::pair<std::string, int>> destroyed{};
  std::optional<bool> walkable{};
  std::optional<bool> free{};
  std::optional<int> cost{};

  friend bool operator==(const CellEdit&, const CellEdit&) = default;
};

/// Many threads may read a list, while none changes it.
class Edits {
 public:
  /// The most different tiles that `load` takes.
  static constexpr std::size_t max_tiles = 4096;

  explicit Edits(std::uint64_t fingerprint = 0) : fingerprint_(fingerprint) {}

  std::uint64_t fingerprint() const { return fingerprint_; }
  /// The number of changed cells.
  std::size_t size() const { return cells_.size(); }
  bool empty() const { return cells_.empty(); }

  /// Null for a cell that is as generated.
  const CellEdit* find(Cell cell) const;
  /// An empty edit takes the cell off the list.
  void set(Cell cell, CellEdit edit);
  /// The changed cells of a rectangle, row by row. It takes a search for each row that has any.
  std::vector<Cell> cells_in(Rect area) const;
  /// Those of a rectangle as a list of their own, such as to hand to another thread.
  Edits part(Rect area) const;
  void for_each(const std::function<void(Cell, const CellEdit&)>& visit) const;

  /// A table of text, flags and small whole numbers, which JSON keeps. Equal lists give equal ones.
  Value save() const;
  /// Throws ConfigError if the value is damaged, or was saved with another fingerprint.
  static Edits load(const Value& saved, std::uint64_t fingerprint);

 private:
  std::uint64_t fingerprint_;
  /// By row and column. Cells that were loaded alike share their edit.
  std::map<std::pair<int, int>, std::shared_ptr<const CellEdit>> cells_;
};

/// Names a point, in any window and whichever others were removed.
struct PointKey {
  std::string layer;
  Cell cell;
  /// How many generated points of the layer come before it on that cell.
  int nth = 0;

  friend bool operator==(const PointKey&, const PointKey&) = default;
};

/// What one call of a MapEditor did.
struct Changed {
  /// Those whose tiles, points, `walkable`, `free` or `cost` may differ now.
  std::vector<Cell> cells{};
  /// The points that were removed or marked as destroyed.
  std::vector<PointKey> removed{};
  /// Only `show` and `replace` bring points back.
  std::vector<PointKey> returned{};
  /// Of the layers whose tiles may differ.
  std::set<std::size_t> tile_slots{};

  /// The smallest rectangle round the cells.
  Rect area() const;
};

/// Changes a map, keeps its `walkable`, `free` and `cost` right, and writes the result to a list.
/// Apart from indexes that it makes on first use, a change takes the same time on any map.
///
/// A call that throws ConfigError has changed nothing. In a window of an endless world, the
/// surroundings follow too, and a large thing can be put or removed only if the window holds it
/// whole.
class MapEditor {
 public:
  /// The map must be as generated, and is brought in step with the list. Both must outlive the
  /// editor, and nothing else may change the map meanwhile.
  MapEditor(MapContext& map, Edits& edits);
  MapEditor(const MapEditor&) = delete;
  MapEditor& operator=(const MapEditor&) = delete;
  ~MapEditor();

  /// Gives a cell of a tile layer a meaning, or with "" or "none", erases it. A large thing has its
  /// top left corner there. What blocks or is large takes the place of the things on its cells. A
  /// thing always goes whole: all its cells, and the point that was generated with its tile.
  Changed put(std::string_view layer, Cell cell, std::string_view meaning, int variant = 0);

  /// Makes a cell unwalkable, for something that the game itself shows there.
  Changed block(Cell cell);
  /// Makes a cell walkable, and has it look so: a thing that blocks goes, as does any tile that
  /// passes `also_goes`. Ground that blocks gives way to the commonest of its layer's walkable
  /// cells. Points stay.
  Changed open(Cell cell, const std::function<bool(const Layer&, const Tile&)>& also_goes = {});

  /// The first point on a cell that is not removed and, unless `id` is null, has that property.
  std::optional<PointKey> find_point(std::string_view layer, Cell cell, const Value& id = {});
  /// A thing's generated tile goes with it, and the ground that it blocked opens.
  Changed remove_point(const PointKey& point);
  /// Says that what a game made for a point is gone, such as a scene. The point stays in its layer
  /// with the property `destroyed`, and its tile and its ground stay as they are.
  Changed mark_destroyed(const PointKey& point);
  /// The layers of points show those two changes only after this call, which goes through them.
  void sweep_points();

  /// The cells of the large thing on a cell, or else that cell alone.
  Rect footprint(Cell cell);

  /// Brings an area in step with the list, after that was changed through another window.
  Changed show(Rect area);
  /// Takes another list in place of the present one, whose changes are undone.
  Changed replace(Edits edits);

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

/// Makes the changes that touch a newly generated map or window, its surroundings included. Throws
/// ConfigError, and changes nothing, if they name a layer or a point that it does not have.
void apply_edits(const Edits& edits, MapContext& map);

}  // namespace mapstage
