// A check that all conditions share.
#pragma once

#include "mapstage/errors.hpp"
#include "mapstage/expression.hpp"
#include "mapstage/names.hpp"

namespace mapstage {

/// Throws ConfigError if a parsed condition has a name that is both a param and something that
/// `is_measured`. The param would win, and the condition would no longer look at the map.
template <class IsMeasured>
void refuse_ambiguous_names(const Expression& node, const Constants& constants,
                            const IsMeasured& is_measured) {
  if (node.op == Op::name && find_named(constants.params.entries(), node.text) &&
      is_measured(node.text)) {
    throw ConfigError(node.text + " is both a param and a metric: rename the param", node.where);
  }
  for (const Expression& operand : node.operands)
    refuse_ambiguous_names(operand, constants, is_measured);
}

}  // namespace mapstage
