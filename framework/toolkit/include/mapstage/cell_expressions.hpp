// Expressions that have a value on each cell. Most stages need only selection.hpp.
#pragma once

#include "mapstage/expression.hpp"
#include "mapstage/stage.hpp"

namespace mapstage {

/// Binds names to the tiles and layers of earlier stages, and declares the layers that are read.
/// A mistake is recorded at the setting `key`. The key and the `row`, for a setting that is a list,
/// select the streams of `chance`.
Expression bind_to_cells(Declaration& declare, const std::string& key, Expression expression,
                         Sort wanted, std::size_t row = 0);

/// The cells within the map's bounds on which a bound expression is true.
Mask cells_where(const Run& run, const Expression& test);

/// Keeps those of `cells` on which it is true. The fewer there are, the quicker that is.
void keep_where(const Run& run, const Expression& test, Mask& cells);

/// Sets each cell of `field`, which the expression may read, to the nearest whole number that a
/// field can hold, or to `missing` where there is no value.
void fill_field(const Run& run, const Expression& value, int missing, Field& field);

}  // namespace mapstage
