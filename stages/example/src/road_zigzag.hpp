#pragma once

#include <mapstage/registry.hpp>

void add_road_zigzag(mapstage::Registry& registry);
