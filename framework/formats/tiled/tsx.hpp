// A Tiled tileset, with its images.
#pragma once

#include <map>

#include "art/image_path.hpp"
#include "art/sheet.hpp"
#include "art/transform.hpp"
#include "tiled/document.hpp"
#include "tiled/layer_data.hpp"
#include "tiled/wang_set.hpp"

namespace mapstage::tiled {

/// In one map.
inline constexpr std::size_t max_tilesets = 256;

/// The parts of a drawn tile's meaning, as in "outdoor#37hd".
struct DrawnTile {
  std::string tileset;
  int id = 0;
  Gid flips = 0;

  /// Empty for any other meaning.
  static std::optional<DrawnTile> parse(std::string_view meaning);
  std::string meaning() const;
};

class Tsx {
 public:
  /// Gives the bytes of an image, from its `source` and the index of its first sheet.
  using ImageReader = std::function<std::string(const std::string& source, std::size_t sheet)>;

  /// Copies the element. Throws ConfigError.
  Tsx(Node element, const ImageReader& read_image);
  /// The element stands in the file at `path`.
  static Tsx in_file(Node element, const std::string& path, const FileReader& files);
  static Tsx read(const std::string& path, const FileReader& files);

  /// To and from a row of the records layer `drawn`.
  Properties to_record() const;
  static Tsx from_record(const Value& row);

  Node element() const { return document_.document_element(); }
  std::string name() const { return std::string(text(element(), "name")); }
  /// The file from which its `file` properties count. Empty if it has none.
  const std::string& origin() const { return origin_; }
  /// Its <grid> if that is isometric, and else empty.
  Node isometric_grid() const { return isometric_grid_; }
  /// One, or in a collection of images one for each tile. An atlas's `image` is an ImagePath.
  /// Of the sheets that share a file, only the first has its bytes.
  const std::vector<Sheet>& sheets() const { return sheets_; }
  /// The index of that first sheet.
  std::size_t holder(std::size_t sheet) const { return holders_[sheet]; }
  /// The <image> of each sheet.
  const std::vector<Node>& images() const { return images_; }
  /// The colours' names and the tiles of each Wang set. Symbols are left to `symbol`.
  const std::vector<WangSet>& wang_sets() const { return wang_sets_; }

  /// Its `source` is an index into `sheets`. Empty for an id that is outside them.
  std::optional<AtlasTile> place(int id) const;
  int id_of(AtlasTile place) const;
  int id_count() const;

  // These five take a tile that has a `place`.

  Size size_of(int id) const;
  /// Its pixels within the file of its sheet.
  Rect part_of(int id) const;
  /// From its pixels to a box of this size whose top left corner is (0, 0), as Tiled draws it.
  Transform in_box(const DrawnTile& tile, Position box) const;
  /// The same for the box of a cell in a tile layer, on whose bottom left corner it stands.
  Transform on_cell(const DrawnTile& tile, Size cell) const;

  struct Frame {
    int id = 0;
    int milliseconds = 0;
  };
  /// Its animation, or else the tile itself.
  std::vector<Frame> frames(int id) const;

  /// What the tileset says of one tile.
  struct Facts {
    Node element{};
    /// By a property.
    std::optional<bool> blocks{};
    bool has_collision = false;
    int variant = 0;
    /// The names of its Wang colours, in `wang_sets`.
    std::vector<std::string_view> colours{};
  };
  const Facts& tile(int id) const;

  /// The drawn tile as a meaning of its own, unless `legend` gives it another. `flips` holds any
  /// of `gid_flips`.
  Symbol symbol(int id, Gid flips, const Legend& legend, const Meanings& meanings) const;

 private:
  void add_sheet(Node image, int first_id, const ImageReader& read_image);
  void add_tile(Node each);
  void add_wang_set(Node set);

  Document document_;
  std::string origin_;
  Node isometric_grid_;
  std::vector<Sheet> sheets_;
  std::vector<Node> images_;
  std::vector<std::size_t> holders_;
  std::map<std::string, std::size_t> holder_by_file_;
  /// The id of each sheet's first tile, in rising order.
  std::vector<int> first_ids_;
  std::map<int, Facts> tiles_;
  std::vector<WangSet> wang_sets_;
  std::size_t wang_tiles_ = 0;
};

}  // namespace mapstage::tiled
