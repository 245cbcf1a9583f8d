// Every step of the built-in configs through the library, at small, large and thin sizes.
// Arguments choose configs by name.
#include <fmt/format.h>

#include "resized.hpp"
#include "step_times.hpp"

namespace {

using namespace mapstage;

constexpr std::array<Size, 6> sizes{
    {{45, 22}, {256, 256}, {1024, 1024}, {2048, 2048}, {16384, 64}, {64, 16384}}};

/// Settings that make each stage work much harder than the built-in configs do.
constexpr std::string_view crowded = R"(stages: [
    {use: parameters}, {use: cellular, fill: 0.53}, {use: connect, width: 2, min_area: 0},
    {use: spawns}, {use: free_cells},
    {use: prefab, spacing: 8, pieces: [{rows: ['ooo.', 'o...', 'o.oo']}]},
    {use: scatter, tile: stone, spacing: 2}, {use: symmetry}])";

Config config_of(const std::string& name, Size size) {
  if (name == "crowded")
    return parse_config(crowded).set("parameters.size", Value::List{size.width, size.height});
  Config config = bench::resized_config(name, size);
  return name == default_config ? config.add("waves") : config;
}

void time_steps(const std::string& name) {
  std::vector<std::vector<bench::Times>> columns;
  fmt::print("\n{:<24}", name + ", µs");
  for (const Size size : sizes) {
    const Pipeline pipeline(config_of(name, size), builtin_registry());
    columns.push_back(bench::step_times(pipeline, 1 + 200'000 / pipeline.frame().area().area()));
    fmt::print("{:>11}", fmt::format("{}×{}", size.width, size.height));
  }
  fmt::print("\n");
  const Config config = config_of(name, sizes[0]);
  for (std::size_t step = 0; step < config.stages.size(); ++step) {
    fmt::print("{:<12}{:<12}", config.stages[step].use(), config.stages[step].id());
    for (const auto& column : columns) fmt::print("{:11.1f}", column[step].median);
    fmt::print("\n");
  }
}

}  // namespace

int main(int count, char** arguments) {
  std::vector<std::string> names(arguments + 1, arguments + count);
  if (names.empty())
    names = {"battle_tank", "caves",    "dungeon",  "island",
             "arena",       "skirmish", "wfc_town", "crowded"};
  for (const std::string& name : names) time_steps(name);
}
