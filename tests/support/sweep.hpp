// Running many seeds past the checker.
#pragma once

#include "support/catch.hpp"
#include "support/checker.hpp"
#include "support/maps.hpp"

namespace mapstage::test {

/// Returns how many seeds ended in an error; every other must give a right map.
inline int sweep(const Pipeline& pipeline, const Expected& expected, int seeds) {
  MapContext map;
  int errors = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    try {
      pipeline.run(seed, map);
    } catch (const GenerationError& error) {
      UNSCOPED_INFO(error.what());
      ++errors;
      continue;
    }
    if (const std::string rule = broken_rule(map, expected); !rule.empty())
      FAIL(rule << "\n" << picture(map));
  }
  return errors;
}

}  // namespace mapstage::test
