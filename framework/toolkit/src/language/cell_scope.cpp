// What the names of a selection or a field stand for.
#include <fmt/format.h>

#include <algorithm>

#include "mapstage/cell_expressions.hpp"
#include "mapstage/names.hpp"
#include "unknown_name.hpp"

namespace mapstage {
namespace {

class CellScope final : public Scope {
 public:
  CellScope(Declaration& declare, const std::string& key, std::size_t row)
      : Scope(declare.blueprint().constants()),
        declare_(declare),
        so_far_(declare.blueprint()),
        key_(key),
        next_chance_(mix(hash_text(key) + row)) {}

 private:
  std::optional<Expression> find(const Expression& name, Sort wanted) override {
    if (name.op == Op::layer) return insisted(name.operands[0], wanted);
    const LayerSpec* layer = find_named(so_far_.layers, name.text);
    if (wanted == Sort::number) {
      if (std::optional<Expression> axis = axis_named(name.text)) return axis;
      if (layer && layer->kind == Kind::field) return of_layer(*layer, name, wanted);
    }
    const auto is_it = [&](const std::string& tile) { return same_name(tile, name.text); };
    if (std::ranges::any_of(so_far_.tiles, is_it)) return meaning(name.text);
    if (layer) return of_layer(*layer, name, wanted);
    if (name.op == Op::text) return std::nullopt;
    return name.text.find('.') == std::string::npos ? axis_named(name.text) : property(name);
  }

  Expression unknown(const Expression& name, Sort wanted) override {
    if (wanted == Sort::truth && !so_far_.tiles_known) {
      Expression unchecked = meaning(name.text);
      unchecked.operands.push_back({.op = Op::text, .text = key_});
      return unchecked;
    }
    std::vector<std::string> known = names_of(so_far_.layers);
    known.insert(known.end(), so_far_.tiles.begin(), so_far_.tiles.end());
    if (name.op == Op::name) {
      for (const Entry& constant : constants()) known.push_back(constant.name);
    }
    throw ConfigError(unknown_name(name.text, known), name.where);
  }

  void admit(Expression& call) override {
    if (call.op == Op::chance) call.slot = next_chance_++;
    if (call.op == Op::walk) call.slot = declare_.reads<Mask>("walkable").slot;
  }

  static std::optional<Expression> axis_named(const std::string& name) {
    if (!same_name(name, "x") && !same_name(name, "y")) return std::nullopt;
    return Expression{.op = same_name(name, "x") ? Op::x : Op::y, .text = name};
  }

  Expression meaning(const std::string& name) {
    for (std::size_t slot = 0; slot < so_far_.layers.size(); ++slot) {
      if (so_far_.layers[slot].kind == Kind::tiles)
        declare_.use_slot(slot, Access::reads_if_present);
    }
    return {.op = Op::meaning, .text = name};
  }

  std::size_t read(const LayerSpec& layer) {
    return declare_.use({layer.name, layer.kind}, Access::reads).value_or(0);
  }

  Expression of_layer(const LayerSpec& layer, const Expression& name, Sort wanted) {
    const bool is_field = layer.kind == Kind::field;
    if (layer.kind == Kind::records || (is_field && wanted == Sort::truth)) {
      throw ConfigError(
          fmt::format("{} is a layer of the kind {}, which marks no cells: name another layer, or "
                      "a tile such as a biome's{}",
                      name.text, kind_name(layer.kind),
                      is_field ? fmt::format(", or compare it, as in {} > 500", name.text) : ""),
          name.where);
    }
    return {.op = is_field ? Op::field : Op::layer, .text = name.text, .slot = read(layer)};
  }

  const LayerSpec& layer_named(const std::string& name, const Location& where) const {
    if (const LayerSpec* layer = find_named(so_far_.layers, name)) return *layer;
    throw ConfigError(fmt::format("no earlier stage makes a layer {}: {}", name,
                                  suggest(name, names_of(so_far_.layers))),
                      where);
  }

  Expression insisted(const Expression& name, Sort wanted) {
    if (sort_of(name.op) != Sort::text)
      throw ConfigError("expected the name of a layer, as in layer(grass)", name.where);
    return of_layer(layer_named(name.text, name.where), name, wanted);
  }

  std::optional<Expression> property(const Expression& name) {
    const std::size_t dot = name.text.rfind('.');
    const std::string owner = name.text.substr(0, dot);
    if (same_name(owner, "map") && !declare_.has_layer(owner)) return std::nullopt;
    const LayerSpec& layer = layer_named(owner, name.where);
    if (layer.kind != Kind::regions && layer.kind != Kind::points) {
      throw ConfigError(fmt::format("{} is a layer of the kind {}: only regions and points have "
                                    "properties",
                                    owner, kind_name(layer.kind)),
                        name.where);
    }
    return Expression{.op = Op::property, .text = name.text, .slot = read(layer)};
  }

  Declaration& declare_;
  const Blueprint& so_far_;
  const std::string& key_;
  std::uint64_t next_chance_;
};

bool counts_steps(const Expression& node) { return node.op == Op::walk || node.op == Op::distance; }

/// How far from a cell a bound expression looks. Throws ConfigError if there is no limit.
int reach_of(const Expression& node) {
  const auto whole = [&](std::size_t index) {
    return int(std::min<double>(std::abs(node.operands[index].number), max_map_side));
  };
  if (counts_steps(node)) {
    throw ConfigError(
        "in an endless world, walk and distance need a limit: write 'distance(A) < 20' for the "
        "cells near A, and 'not near(A, 20)' for those far from it",
        node.where);
  }
  if ((node.op == Op::below || node.op == Op::at_most) && counts_steps(node.operands[0]) &&
      node.operands[1].op == Op::number) {
    return reach_of(node.operands[0].operands[0]) + whole(1);
  }
  int reach = 0;
  for (const Expression& operand : node.operands) reach = std::max(reach, reach_of(operand));
  if (node.op == Op::shifted) return reach + std::max(whole(1), whole(2));
  return node.op == Op::grown || node.op == Op::shrunk ? reach + whole(1) : reach;
}

}  // namespace

std::string unknown_name(const std::string& name, const std::vector<std::string>& known) {
  return fmt::format("no earlier stage makes a layer or a tile {}: {}", name, suggest(name, known));
}

Expression bind_to_cells(Declaration& declare, const std::string& key, Expression expression,
                         Sort wanted, std::size_t row) {
  try {
    Expression bound = CellScope(declare, key, row).bind(std::move(expression), wanted);
    if (declare.is_endless()) declare.looks_round(reach_of(bound));
    return bound;
  } catch (const ConfigError& error) {
    declare.reject(key, error);
    return {};
  }
}

}  // namespace mapstage
