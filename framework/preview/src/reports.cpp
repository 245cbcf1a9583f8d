#include "reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "edits.hpp"
#include "mapstage/names.hpp"
#include "mapstage/picture.hpp"
#include "mapstage/schema.hpp"
#include "mapstage/yaml.hpp"
#include "tints.hpp"

namespace mapstage::preview {
namespace {

using List = Value::List;
using Table = Value::Table;
using Words = std::vector<std::string>;

/// More than this would not fit the page.
constexpr std::size_t most_problems = 20;
constexpr std::size_t most_in_cell = 6;
constexpr std::size_t most_records = 50;

std::string line_at(const Location& where, const FileReader& files) {
  try {
    std::istringstream lines(decode_text(files(*where.file, max_yaml_bytes), *where.file));
    std::string line;
    for (int number = 0; number < where.line; ++number) {
      if (!std::getline(lines, line)) return "";
    }
    return fmt::format("{:.200}", line);
  } catch (const ConfigError&) {
    return "";  // The problem stands without its line.
  }
}

Value layer_report(const Layer& layer, Rect area) {
  Value report = Table{
      {"name", layer.name}, {"kind", kind_name(layer.kind())}, {"shown", shown_by_default(layer)}};
  if (const auto* records = std::get_if<Records>(&layer.data)) {
    const auto count = std::ptrdiff_t(std::min(records->size(), most_records));
    report.at("rows") = List(records->begin(), records->begin() + count);
    report.at("count") = records->size();
  } else if (const auto* field = std::get_if<Field>(&layer.data)) {
    const auto [low, high] = range_of(*field, area);
    report.at("range") = List{low, high};
  }
  return report;
}

std::string item_text(std::size_t index, const Properties& properties) {
  // In an endless world, an item's place in its list depends on the window.
  if (find_named(properties, "id")) return Value(properties).text();
  return fmt::format("#{}{}", index + 1, properties.empty() ? "" : " " + Value(properties).text());
}

Words contents(const Tiles& tiles, Cell cell) {
  const Tile& tile = tiles.tile_at(cell);
  if (tile.name.empty()) return {};
  return {tile.variant == 0 ? tile.name : fmt::format("{}, variant {}", tile.name, tile.variant)};
}

Words contents(const Mask& mask, Cell cell) { return {mask.test(cell) ? "yes" : "no"}; }

Words contents(const Field& field, Cell cell) { return {std::to_string(field.get(cell))}; }

Words contents(const Points& points, Cell cell) {
  Words words;
  for (std::size_t i = 0; i < points.size() && words.size() < most_in_cell; ++i) {
    if (points[i].cell == cell) words.push_back(item_text(i, points[i].properties));
  }
  return words;
}

Words contents(const Paths& paths, Cell cell) {
  Words words;
  for (std::size_t i = 0; i < paths.size() && words.size() < most_in_cell; ++i) {
    const std::span<const Cell> path = paths[i];
    const auto found = std::find(path.begin(), path.end(), cell);
    if (found == path.end()) continue;
    words.push_back(fmt::format("#{}, {} of {}", i + 1, found - path.begin() + 1, path.size()));
  }
  return words;
}

Words contents(const Regions& regions, Cell cell) {
  Words words;
  for (std::size_t i = 0; i < regions.size() && words.size() < most_in_cell; ++i) {
    if (regions[i].rect.contains(cell)) words.push_back(item_text(i, regions[i].properties));
  }
  return words;
}

Words contents(const Records& /*records*/, Cell /*cell*/) { return {}; }

}  // namespace

Value catalogue_report(const Registry& registry, const std::string& config_path) {
  List stages;
  for (const StageType& type : registry.stages())
    stages.push_back(describe_stage(type, registry.meanings()));
  List downloads;
  for (const std::string& name : registry.written_formats()) {
    const Format& format = registry.format(name);
    downloads.emplace_back(Table{
        {"name", format.name}, {"summary", format.summary}, {"extension", extension_for(format)}});
  }
  // Configs of one name in two folders differ, but the page need not know the folders.
  std::error_code missing;
  const auto file = std::filesystem::canonical(native_path(config_path), missing);
  const std::uint64_t identity = hash_text(missing ? config_path : utf8_path(file));
  return Table{{"config", config_path},
               {"identity", fmt::format("{:08x}", std::uint32_t(identity))},
               {"stages", stages},
               {"options", Pipeline::options_schema()},
               {"formats", downloads}};
}

std::string extension_for(const Format& format) {
  return format.extensions.empty() ? format.name : format.extensions.front();
}

Value problems_report(std::span<const Problem> problems, const FileReader& files) {
  List reports;
  for (const Problem& problem : problems.first(std::min(problems.size(), most_problems))) {
    Value report = Table{{"message", problem.message}, {"stage", problem.stage}};
    if (problem.where.file && !is_edit(problem.where)) {
      report.at("place") = problem.where.text();
      report.at("line") = problem.where.line;
      report.at("excerpt") = problem.where.line > 0 ? line_at(problem.where, files) : "";
    }
    reports.push_back(std::move(report));
  }
  return reports;
}

Value metric_names(const Registry& registry, const Pipeline& pipeline) {
  List names;
  for (const Metric& metric : registry.metrics()) {
    if (metric.suits(pipeline.layers())) names.emplace_back(metric.name);
  }
  return names;
}

Value map_report(const Pipeline& pipeline, const MapContext& map) {
  List layers;
  for (const Layer& layer : map.layers()) layers.push_back(layer_report(layer, map.frame().area()));
  List steps;
  for (const Step& step : pipeline.steps()) {
    const Words written = step.written();
    steps.emplace_back(Table{{"id", step.id},
                             {"writes", List(written.begin(), written.end())},
                             {"layer_count", step.layer_count}});
  }
  const Frame& frame = map.frame();
  return Table{{"seed", map.seed().text()},
               {"size", List{frame.size.width, frame.size.height}},
               {"endless", frame.endless},
               {"cell_size", frame.cell_size},
               {"bounds", Table{{"x", frame.bounds.x},
                                {"y", frame.bounds.y},
                                {"width", frame.bounds.width},
                                {"height", frame.bounds.height}}},
               {"layers", layers},
               {"steps", steps}};
}

Value times_report(const Recording& recording) {
  return List(recording.microseconds().begin(), recording.microseconds().end());
}

Value metrics_report(const Registry& registry, const Pipeline& pipeline, const MapContext& map,
                     const std::function<bool()>& cancelled) {
  List reports;
  for (const Metric& metric : registry.metrics()) {
    if (cancelled()) throw Cancelled();
    if (!metric.suits(pipeline.layers())) continue;
    reports.emplace_back(
        Table{{"name", metric.name}, {"summary", metric.summary}, {"value", metric.of(map)}});
  }
  return reports;
}

Value cell_report(const MapContext& map, Cell cell) {
  List reports;
  for (const Layer& layer : map.layers()) {
    const Words words =
        std::visit([&](const auto& data) { return contents(data, cell); }, layer.data);
    if (words.empty()) continue;
    reports.emplace_back(
        Table{{"layer", layer.name}, {"text", fmt::format("{}", fmt::join(words, "; "))}});
  }
  return reports;
}

}  // namespace mapstage::preview
