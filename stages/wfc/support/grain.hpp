// Which order of choosing cells leaves a model's maps without a grain.
#pragma once

#include "wfc/support/model.hpp"
#include "wfc/support/solver.hpp"

namespace mapstage::stages::wfc {

/// Rows, unless trial maps show that they stretch the model's shapes one way, and diagonals much
/// less. The trials use the symbols that are `allowed`, and depend on neither seed nor size.
Order order_for(const Model& model, const std::vector<char>& allowed);

}  // namespace mapstage::stages::wfc
