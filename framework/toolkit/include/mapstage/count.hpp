// How many things a stage places: `count: 4`, or `count: [3, 6]` for a number that the seed draws.
#pragma once

#include "mapstage/random.hpp"
#include "mapstage/setting_types.hpp"

namespace mapstage {

struct Count {
  int low = 0;
  int high = 0;

  /// A plain count draws nothing, and so leaves the stream as it is.
  int draw(Random& random) const { return low == high ? low : random.between(low, high); }
};

struct CountSetting {
  Integer each;

  Value schema() const {
    return Value::Table{{"anyOf", Value::List{each.schema(), Pair{each}.schema()}}};
  }

  Count read(Value& value) const {
    if (!value.get<Value::List>()) {
      const int count = each.read(value);
      return {count, count};
    }
    const auto [low, high] = Interval{each}.read(value);
    return {low, high};
  }
};

}  // namespace mapstage
