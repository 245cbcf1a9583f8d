// What an endless world asks of each step while its pipeline is built.
#pragma once

#include "assembler.hpp"

namespace mapstage {

class EndlessRules {
 public:
  explicit EndlessRules(Assembly& assembly) : assembly_(assembly) {}

  /// Before a step is declared, and with an empty id at the end. The members of a group of sites
  /// are declared over a finite map, and their promises end with the group.
  void enter(std::string_view id);

  /// After it is declared: gives it its reach, or rejects it. `within_looks` is how far the
  /// selection of its `within` looks.
  void admit(Declaration& declare, int within_looks, Step& step);

 private:
  struct Sites {
    std::size_t group;
    Frame world;
  };

  Assembly& assembly_;
  /// The size of the last step's sites, if it is such a group.
  std::optional<Size> site_;
  std::optional<Sites> sites_;
  /// Those of the groups that have ended.
  std::vector<PromiseSpan> promises_;
  int total_reach_ = 0;
};

}  // namespace mapstage
