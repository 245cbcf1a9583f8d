// Draws a map.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mapstage/image.hpp"
#include "mapstage/map_context.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

struct PictureOptions {
  /// The picture is scaled down until neither side has more pixels than this.
  int largest_side = 3000;
  /// The most pixels across a cell.
  int largest_cell = 64;
  /// The cells to show; all of them if left out.
  std::optional<Rect> window{};
  /// The layers to show. If left out, those for which `shown_by_default` holds.
  std::optional<std::vector<std::string>> layers{};
  /// Layers to show as well, and boldly: those that a stage has just written.
  std::vector<std::string> highlight{};
};

/// How the cells of a map lie on a picture. The picture is the box around `window`, so an isometric
/// one also shows other cells in its corners.
struct PictureScale {
  Rect window;
  /// The width of the box around one block of `cells` by `cells`. A block has several cells only
  /// when it is as small as it can be: 1 by 1 pixels, or 2 by 1 if it is isometric.
  int pixels = 1;
  int cells = 1;
  Orientation orientation = Orientation::orthogonal;
  /// The height of that box.
  int pixels_down = pixels;

  /// That of the blocks.
  Projection projection() const { return {orientation, {pixels, pixels_down}}; }
  Size size() const;
  /// The top left pixel of the box around a cell's block.
  Pixel corner(Cell cell) const;

  /// As in Projection, but with the pixels of the picture. The cell under a pixel is the result of
  /// `to_cells`, rounded down.
  Position to_pixels(Position at) const;
  Position to_cells(Position pixel) const;
  /// A rectangle with those cells of `bounds` that lie under some pixels.
  Rect cells_under(Rect area, Rect bounds) const;
};

/// The scale at which `render` draws.
PictureScale picture_scale(const MapContext& map, const Tileset& tileset,
                           const PictureOptions& options);

/// False for helpers, such as `walkable` and `height`, and for the routes and outlines of what
/// tiles show already. Those would clutter a finished map.
bool shown_by_default(const Layer& layer);

/// Keeps the decoded and scaled art from picture to picture. Many threads can use one at once.
class Renderer {
 public:
  /// `files` reads the tileset's images.
  Renderer(std::shared_ptr<const Tileset> tileset, FileReader files);

  const Tileset& tileset() const { return *tileset_; }

  /// An opaque picture, in time and memory that go with its size and not with the map's.
  /// Throws ConfigError for a meaning with no tile, or an image that cannot be read.
  Image render(const MapContext& map, const PictureOptions& options = {}) const;

 private:
  struct Cache;

  std::shared_ptr<const Tileset> tileset_;
  FileReader files_;
  std::shared_ptr<Cache> cache_;
};

/// The same for a single picture.
Image render(const MapContext& map, const Tileset& tileset, const FileReader& files,
             const PictureOptions& options = {});

}  // namespace mapstage
