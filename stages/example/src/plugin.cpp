#include <mapstage/plugins.hpp>

#include "road_zigzag.hpp"

MAPSTAGE_PLUGIN(add_road_zigzag)
