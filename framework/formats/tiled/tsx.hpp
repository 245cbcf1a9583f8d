// A Tiled tileset, with its images.
#pragma once

#include <map>

#include "art/sheet.hpp"
#include "tiled/document.hpp"
#include "tiled/layer_data.hpp"
#include "tiled/wang_set.hpp"

namespace mapstage::tiled {

/// In one map.
inline constexpr std::size_t max_tilesets = 256;

class Tsx {
 public:
  /// Gives the bytes of an image, from its `source`. It is called for each image in turn.
  using ImageReader = std::function<std::string(const std::string& source)>;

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
  /// One, or in a collection of images one for each tile. An atlas's `image` is its `source`.
  const std::vector<Sheet>& sheets() const { return sheets_; }
  /// The <image> of each sheet.
  const std::vector<Node>& images() const { return images_; }
  /// The colours' names and the tiles of each Wang set. Symbols are left to `symbol`.
  const std::vector<WangSet>& wang_sets() const { return wang_sets_; }

  /// Its `source` is an index into `sheets`. Empty for an id that is outside them.
  std::optional<AtlasTile> place(int id) const;
  int id_of(AtlasTile place) const;
  int id_count() const;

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
  std::vector<Sheet> sheets_;
  std::vector<Node> images_;
  /// The id of each sheet's first tile, in rising order.
  std::vector<int> first_ids_;
  std::map<int, Facts> tiles_;
  std::vector<WangSet> wang_sets_;
  std::size_t wang_tiles_ = 0;
};

/// The parts of a drawn tile's meaning, as in "outdoor#37hd".
struct DrawnTile {
  std::string tileset;
  int id = 0;
  Gid flips = 0;

  /// Empty for any other meaning.
  static std::optional<DrawnTile> parse(std::string_view meaning);
  std::string meaning() const;
};

}  // namespace mapstage::tiled
