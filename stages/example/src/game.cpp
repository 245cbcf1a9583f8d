#include <iostream>
#include <mapstage/mapstage.hpp>

#include "road_zigzag.hpp"

int main() {
  mapstage::Registry registry = mapstage::builtin_registry();
  add_road_zigzag(registry);
  mapstage::Config config = mapstage::load_config("battle_tank");
  config.set("road.use", "road_zigzag");
  std::cout << write_map(mapstage::Pipeline(config, registry).run(7), "ascii").bytes;
}
