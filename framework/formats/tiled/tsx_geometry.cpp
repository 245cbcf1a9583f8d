// Where and how Tiled draws a tile.
#include "src/reading.hpp"
#include "tiled/tsx.hpp"

namespace mapstage::tiled {

Size Tsx::size_of(int id) const {
  return sheets_[place(id).value_or(AtlasTile{0}).source].atlas.tile_size;
}

Rect Tsx::part_of(int id) const {
  const AtlasTile at = place(id).value_or(AtlasTile{0, 0, 0});
  const Atlas& atlas = sheets_[at.source].atlas;
  return ImagePath::parse(atlas.image).part.value_or(atlas.region(at.x, at.y));
}

Transform Tsx::in_box(const DrawnTile& tile, Position box) const {
  const Size size = size_of(tile.id);
  Position scale{box.x / size.width, box.y / size.height};
  if (text(element(), "fillmode") == "preserve-aspect-fit")
    scale.x = scale.y = std::min(scale.x, scale.y);
  const Pixel offset = sheets_.front().atlas.offset;
  Position centre{box.x / 2 + offset.x * scale.x, box.y / 2 + offset.y * scale.y};
  const auto [across, down, diagonal] = gid_flips;
  Transform turn =
      Transform::scaling((tile.flips & across) != 0 ? -1 : 1, (tile.flips & down) != 0 ? -1 : 1);
  if ((tile.flips & diagonal) != 0) {
    // Its sides change places, and it stays on the bottom left corner.
    turn = turn * Transform{{0, 1}, {1, 0}};
    centre = centre + Position{(box.y - box.x) / 2, (box.y - box.x) / 2};
  }
  return Transform::moving(centre) * turn * Transform::scaling(scale.x, scale.y) *
         Transform::moving({-size.width / 2.0, -size.height / 2.0});
}

Transform Tsx::on_cell(const DrawnTile& tile, Size cell) const {
  const Size box = text(element(), "tilerendersize") == "grid" ? cell : size_of(tile.id);
  return Transform::moving({0, double(cell.height - box.height)}) *
         in_box(tile, {double(box.width), double(box.height)});
}

std::vector<Tsx::Frame> Tsx::frames(int id) const {
  constexpr std::size_t max_frames = 1024;
  std::vector<Frame> found;
  for (const Node each : tile(id).element.child("animation").children("frame")) {
    const Frame frame{each.attribute("tileid").as_int(),
                      std::max(0, each.attribute("duration").as_int())};
    if (place(frame.id)) found.push_back(frame);
    check_count(found.size(), max_frames, "frames in an animation");
  }
  if (found.empty()) found.push_back({id});
  return found;
}

}  // namespace mapstage::tiled
