// How a pipeline works round a config's `keep:`. It appends a step, whose stage is also a Keeper.
#pragma once

#include <functional>

#include "mapstage/stage.hpp"

namespace mapstage {

struct Step;

inline constexpr std::string_view keeper_stage = "keep";

class Keeper {
 public:
  Keeper() = default;
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  virtual ~Keeper() = default;

  /// Calls `make`, which runs every step, until `map` has the kept cells. It is told whether this
  /// is its last chance. `found` is called after that, and may make the same map again.
  virtual void find(MapContext& map, const std::function<void(bool is_last)>& make,
                    const std::function<void()>& found) const = 0;

  /// Has `work` do one step, and leaves the kept cells and the promises right.
  virtual void guard(const Step& step, std::size_t index, Run& run,
                     const std::function<void()>& work) const = 0;
};

}  // namespace mapstage
