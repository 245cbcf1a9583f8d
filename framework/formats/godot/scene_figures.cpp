#include "godot/scene_figures.hpp"

#include <fmt/format.h>

#include "godot/tileset_text.hpp"

namespace mapstage {
namespace {

std::string key_of(const tiled::Figure& figure) {
  if (figure.frames.size() == 1) return figure.frames.front().text();
  std::string key;
  for (std::size_t i = 0; i < figure.frames.size(); ++i)
    key += fmt::format("{} {}\n", figure.frames[i].text(), figure.milliseconds[i]);
  return key;
}

}  // namespace

std::string look_text(bool visible, const Tint& tint) {
  std::string text = visible ? "" : "visible = false\n";
  if (tint != no_tint)
    text += fmt::format("modulate = Color({}, {}, {}, {})\n", tint[0], tint[1], tint[2], tint[3]);
  return text;
}

std::string SceneFigures::id_of(const std::string& key) const {
  return fmt::format("figure_{}", numbers_.at(key));
}

void SceneFigures::prepare(const tiled::Figure& figure) {
  std::string frames;
  for (std::size_t i = 0; i < figure.frames.size(); ++i) {
    const std::string path = figure.frames[i].text();
    if (numbers_.try_emplace(path, numbers_.size()).second)
      append_texture(out_, id_of(path), figure.frames[i].read(files_), figure.frames[i].name());
    frames += fmt::format(R"({}{{"duration": {}.0, "texture": SubResource("{}")}})",
                          i == 0 ? "" : ", ", std::max(1, figure.milliseconds[i]), id_of(path));
  }
  const std::string key = key_of(figure);
  if (!numbers_.try_emplace(key, numbers_.size()).second) return;
  out_ += fmt::format(
      "[sub_resource type=\"SpriteFrames\" id=\"{}\"]\n"
      "animations = [{{\"frames\": [{}], \"loop\": true, \"name\": &\"default\", \"speed\": "
      "1000.0}}]\n\n",
      id_of(key), frames);
}

std::string SceneFigures::properties(const tiled::Figure& figure, const Transform& place) const {
  const auto [x, y, origin] = place * figure.place;
  std::string text =
      fmt::format("transform = Transform2D({}, {}, {}, {}, {}, {})\ncentered = false\n", x.x, x.y,
                  y.x, y.y, origin.x, origin.y);
  const std::string id = id_of(key_of(figure));
  if (figure.frames.size() > 1)
    return text + fmt::format("sprite_frames = SubResource(\"{}\")\nautoplay = \"default\"\n", id);
  text += fmt::format("texture = SubResource(\"{}\")\n", id);
  if (!figure.repeats) return text;
  const Rect region = figure.region;
  return text + fmt::format(
                    "texture_repeat = 2\noffset = Vector2({0}, {1})\nregion_enabled = true\n"
                    "region_rect = Rect2({0}, {1}, {2}, {3})\n",
                    region.x, region.y, region.width, region.height);
}

}  // namespace mapstage
