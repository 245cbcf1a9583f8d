#include "cell_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../grid/bands.hpp"
#include "mapstage/copy_cells.hpp"
#include "mapstage/names.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/walks.hpp"

namespace mapstage {
namespace {

/// A property as a number; or with `text`, whether it is that.
double number_of(const Value& value, const Expression* text) {
  if (value.is_null()) return no_value;
  const std::string spelt = value.text();
  if (text) return same_name(spelt, text->text) ? 1 : 0;
  if (spelt == "true" || spelt == "false") return spelt == "true" ? 1 : 0;
  return parse_number(spelt).value_or(no_value);
}

/// Calls `visit(rect, properties)` for each region or point.
template <class Visit>
void for_each_owner(const Layer& layer, Visit visit) {
  if (const auto* regions = std::get_if<Regions>(&layer.data)) {
    for (const Region& region : *regions) visit(region.rect, region.properties);
    return;
  }
  for (const Point& point : std::get<Points>(layer.data))
    visit(Rect::spanning(point.cell, point.cell), point.properties);
}

/// Stages do not declare properties, and a seed may have no region with one. So only a name that
/// nothing has, but that is close to another, counts as a slip.
void check_spelling(const Run& run, const Layer& layer, const std::string& key) {
  constexpr std::size_t shortest = 4;
  std::vector<std::string> known;
  for_each_owner(layer, [&](Rect /*rect*/, const Properties& properties) {
    for (const Entry& entry : properties) {
      if (std::ranges::find(known, entry.name) == known.end()) known.push_back(entry.name);
    }
  });
  const auto is_it = [&](const std::string& name) { return same_name(name, key); };
  if (key.size() < shortest || std::ranges::any_of(known, is_it)) return;
  if (const std::string hint = suggest(key, known); hint.ends_with('?'))
    run.fail(fmt::format("nothing in {} has the property {}: {}", layer.name, key, hint));
}

bool names_axis(const Expression& node) {
  return node.op == Op::x || node.op == Op::y || std::ranges::any_of(node.operands, names_axis);
}

bool is_arithmetic(Op op) { return op >= Op::add && op <= Op::magnitude; }

}  // namespace

bool needs_whole_map(const Run& run, const Expression& call) {
  return run.is_confined() && !(run.plot().alone && names_axis(call));
}

Field steps_of(const Run& run, const Expression& call) {
  if (needs_whole_map(run, call)) {
    const Run& whole = *run.plot().whole;
    const Field& all = whole.once(&call, [&] { return steps_of(whole, call); });
    Field part(run.frame().bounds);
    copy_cells(all, run.plot().origin, part);
    return part;
  }
  const Mask starts = cells_where(run, call.operands[0]);
  if (call.op == Op::walk) return distance_field(run[Reads<Mask>{std::size_t(call.slot)}], starts);
  return distance_field(mask_of(starts.bounds(), starts.bounds()), starts);
}

CellNumbers::CellNumbers(const Run& run, const Expression& expression)
    : bounds_(run.frame().bounds) {
  compile(run, expression, 0);
}

void CellNumbers::compile(const Run& run, const Expression& node, std::size_t place) {
  depth_ = std::max(depth_, place + 2);
  if (!is_arithmetic(node.op) && !is_comparison(node.op)) {
    steps_.emplace_back(leaf(run, node)).place = place;
    return;
  }
  compile(run, node.operands[0], place);
  if (node.operands.size() == 1) steps_.push_back({node.op, place});
  for (const Expression& operand : std::span(node.operands).subspan(1)) {
    compile(run, operand, place + 1);
    steps_.push_back({node.op, place});
  }
}

CellNumbers::Step CellNumbers::leaf(const Run& run, const Expression& node) {
  switch (node.op) {
    case Op::number:
    case Op::flag:
      return {.op = Op::number, .number = node.number};
    case Op::x:
    case Op::y:
      if (run.plot().alone) return {.op = node.op};
      return {.op = node.op,
              .number = double(node.op == Op::x ? run.plot().origin.x : run.plot().origin.y)};
    case Op::field:
      return {.op = Op::field, .layer = &run[Reads<Field>{std::size_t(node.slot)}]};
    case Op::walk:
    case Op::distance:
      return {.op = Op::walk, .whole = steps_of(run, node)};
    case Op::property:
      return property(run, node);
    default:
      return {.op = Op::layer, .cells = cells_where(run, node)};
  }
}

CellNumbers::Step CellNumbers::property(const Run& run, const Expression& node) {
  const Layer& layer = run.layer(node.slot);
  const std::string key = node.text.substr(node.text.rfind('.') + 1);
  check_spelling(run, layer, key);
  const Rect bounds = run.frame().bounds;
  Step step{.op = Op::property, .whole = Field(bounds), .values = {no_value}};
  for_each_owner(layer, [&](Rect rect, const Properties& properties) {
    const Entry* entry = find_named(properties, key);
    rect = rect.clipped(bounds);
    if (!entry || rect.empty()) return;
    for (int y = rect.y; y < rect.bottom(); ++y)
      std::fill_n(&step.whole.row(y)[rect.x - bounds.x], rect.width, int(step.values.size()));
    step.values.push_back(
        number_of(entry->value, node.operands.empty() ? nullptr : node.operands.data()));
  });
  return step;
}

const CellNumbers::Block& CellNumbers::at(Cell first, Stack& stack) const {
  stack.resize(depth_);
  for (const Step& step : steps_) perform(step, first, stack);
  return stack[0];
}

void CellNumbers::perform(const Step& step, Cell first, Stack& stack) const {
  Block& block = stack[step.place];
  const auto left = std::size_t(first.x - bounds_.x);
  const auto count = std::size_t(std::min(64, bounds_.right() - first.x));
  const auto load = [&](const Field& field, auto convert) {
    std::ranges::transform(field.row(first.y).subspan(left, count), block.begin(), convert);
  };
  switch (step.op) {
    case Op::number:
      return block.fill(step.number);
    case Op::y:
      return block.fill(first.y + step.number);
    case Op::x:
      for (int i = 0; i < 64; ++i) block[i] = first.x + i + step.number;
      return;
    case Op::field:
      return load(*step.layer, [](int value) { return double(value); });
    case Op::walk:
      return load(step.whole, [](int value) { return value < 0 ? no_value : double(value); });
    case Op::property:
      return load(step.whole, [&](int index) { return step.values[index]; });
    case Op::layer: {
      const std::uint64_t word = step.cells.row(first.y)[left / 64];
      for (std::size_t i = 0; i < count; ++i) block[i] = int(word >> i & 1);
      return;
    }
    default:
      return with_operation(step.op, [&, &other = stack[step.place + 1]](auto operation) {
        for (std::size_t i = 0; i < count; ++i) block[i] = operation(block[i], other[i]);
      });
  }
}

void fill_field(const Run& run, const Expression& value, int missing, Field& field) {
  const auto nearest = [missing](double number) {
    if (std::isnan(number)) return missing;
    return int(std::clamp<double>(number + std::copysign(0.5, number), INT32_MIN, INT32_MAX));
  };
  const CellNumbers numbers(run, value);
  const auto fill_band = [&](Rect band) {
    CellNumbers::Stack stack;
    for (int y = band.y; y < band.bottom(); ++y) {
      for (int left = 0; left < band.width; left += 64) {
        const CellNumbers::Block& block = numbers.at({band.x + left, y}, stack);
        std::transform(block.begin(), block.begin() + std::min(64, band.width - left),
                       field.row(y).begin() + left, nearest);
      }
    }
  };
  for_each_band(
      field.bounds(), [&] { run.checkpoint(); }, fill_band);
}

}  // namespace mapstage
