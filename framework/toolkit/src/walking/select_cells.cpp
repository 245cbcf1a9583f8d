// A selection is bound as if by one more stage at the end of the map's pipeline.
#include "mapstage/selection.hpp"
#include "mapstage/walking.hpp"

namespace mapstage {

Mask select_cells(const MapContext& map, const std::string& selection, const Value& params) {
  Blueprint made;
  made.frame = map.frame();
  made.meanings = map.meanings();
  made.params = params;
  for (const Layer& layer : map.layers()) {
    made.layers.push_back(layer.spec());
    made.creators.emplace_back();
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    for (std::size_t id = 1; tiles && id < tiles->legend().size(); ++id)
      made.tiles.insert(tiles->legend()[id].name);
  }
  // A meaning that this seed happens not to have selects nothing, and is no mistake.
  for (const Meaning& meaning : map.meanings().all()) {
    if (!map.find_layer(meaning.name)) made.tiles.insert(meaning.name);
  }

  const std::string key = "selection";
  Declaration declare(Value::Table{{key, Value::List{selection}}}, made, {}, {});
  const std::optional<Selection> chosen = declare_selection(declare, key, "");
  declare.check();
  const std::function<bool()> never;
  // A selection only reads.
  const Run run(const_cast<MapContext&>(map), key, Random(map.seed().number()), never);
  return chosen.value().cells(run);
}

}  // namespace mapstage
