// What a group costs in 1,000 regions of 16×16 on 2048², against 1,000 maps of that size.
#include <fmt/format.h>

#include "best_time.hpp"
#include "mapstage/mapstage.hpp"

namespace {

using namespace mapstage;

Pipeline pipeline_of(int side, const std::string& stages) {
  return {
      parse_config(fmt::format(
          "stages: [{{use: parameters, size: [{0}, {0}]}}, {{use: grass}}, {1}]", side, stages)),
      builtin_registry()};
}

void compare(std::string_view name, const std::string& first, const std::string& stages) {
  const std::string sites =
      "{use: free_cells}, {id: sites, use: scatter, regions: sites, size: [16, 16], count: 1000}";
  const Pipeline plain = pipeline_of(2048, sites);
  const Pipeline grouped =
      pipeline_of(2048, sites + ", {use: group, each: sites, stages: [" + stages + "]}");
  const Pipeline small = pipeline_of(16, first + stages);
  MapContext map;
  const double without = bench::best_ms(7, [&] { plain.run(1, map); });
  const double added = bench::best_ms(7, [&] { grouped.run(1, map); }) - without;
  const double alone = bench::best_ms(7, [&] {
    for (int seed = 0; seed < 1000; ++seed) small.run(seed, map);
  });
  fmt::print("{:<24} group {:7.2f} ms, 1,000 maps {:7.2f} ms: {:.2f}×\n", name, added, alone,
             added / alone);
}

}  // namespace

int main() {
  compare("cellular and connect", "", "{use: cellular}, {use: connect}");
  compare("bsp", "", "{use: bsp}");
  compare(
      "wfc", "",
      "{use: wfc, sample: 'builtin://samples/village.txt', legend: {h: house, w: well, F: field}}");
  compare("scatter", "{use: free_cells}, ", "{use: scatter, points: trees}");
}
