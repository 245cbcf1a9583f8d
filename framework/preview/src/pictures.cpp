#include "pictures.hpp"

#include <algorithm>

#include "pixels.hpp"
#include "request_fields.hpp"

namespace mapstage::preview {
namespace {

std::vector<std::string> texts(const Value& list) {
  std::vector<std::string> result;
  for (const Value& item : list.items()) result.push_back(item.text());
  return result;
}

/// The layers to draw, if the request does not leave that to the renderer. The page lays a field
/// over the picture by itself.
std::optional<std::vector<std::string>> layers_of(const MapContext& map, const Value& request,
                                                  const PictureScale& scale) {
  if (request.find("layers")) return texts(request["layers"]);
  const std::vector<std::string> show = texts(request["show"]);
  const std::vector<std::string> hide = texts(request["hide"]);
  std::vector<std::string> layers;
  bool is_usual = true;
  for (const Layer& layer : map.layers()) {
    // A route stands in for a road whose tiles are too small to see, as in the renderer's choice.
    const bool usual = shown_by_default(layer) || (layer.kind() == Kind::paths &&
                                                   layer.role == Role::way && scale.pixels <= 2);
    const bool asked = layer.kind() != Kind::field && std::ranges::count(show, layer.name) > 0;
    const bool on = asked || (usual && std::ranges::count(hide, layer.name) == 0);
    is_usual = is_usual && on == usual;
    if (on) layers.push_back(layer.name);
  }
  return is_usual ? std::nullopt : std::optional(layers);
}

}  // namespace

Value shape_report(const MapContext& map, const Renderer& renderer) {
  // One cell with room to spare is drawn in its own proportions.
  const Projection cell =
      picture_scale(map, renderer.tileset(), {max_cell_size, max_cell_size, Rect{0, 0, 1, 1}})
          .projection();
  return Value::Table{{"isometric", cell.isometric()},
                      {"aspect", double(cell.cell.height) / cell.cell.width}};
}

Reply pixels_of(const MapContext& map, const Renderer& renderer, PictureOptions options,
                const Value& request) {
  const PictureScale scale = picture_scale(map, renderer.tileset(), options);
  if (scale.window.empty()) throw ConfigError("the window holds no cell of the map");
  options.layers = layers_of(map, request, scale);
  return {"application/octet-stream", pack_pixels(renderer.render(map, options), scale)};
}

PictureOptions picture_options(const Value& request, int largest_side) {
  PictureOptions options{whole(request["side"], 1, largest_side)};
  if (request.find("cell")) options.largest_cell = whole(request["cell"], 1, 256);
  options.highlight = texts(request["highlight"]);
  if (const Value* window = request.find("window")) options.window = rect_of(*window);
  return options;
}

std::shared_ptr<const MapContext> map_with(const CachedMap& cached, Rect cells,
                                           const Value& request, const Jobs::Job& job) {
  if (!cached.home().frame().endless) return cached.recording->after(step_of(request));
  return cached.views->around(cells, step_of(request), [&] { return job.should_stop(); });
}

Reply picture_of(const CachedMap& cached, const Value& request, const Jobs::Job& job) {
  const MapContext& first = cached.home();
  PictureOptions options = picture_options(request, max_picture_side);
  const Rect window = options.window.emplace(options.window.value_or(first.frame().bounds));
  const bool isometric =
      picture_scale(first, cached.renderer.tileset(), {}).projection().isometric();
  return pixels_of(*map_with(cached, cells_in_picture(window, isometric), request, job),
                   cached.renderer, options, request);
}

}  // namespace mapstage::preview
