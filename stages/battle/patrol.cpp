#include "battle/support/patrols.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

class Patrol final : public Stage {
 public:
  static About about() {
    return {"patrol", 1,
            "Picks patrol routes: sets of distinct road cells for enemies to drive between."};
  }

  explicit Patrol(Declaration& declaration) : Stage(declaration) {
    if (std::int64_t{points_} * routes_ > max_patrol_stops) {
      declaration.reject("routes", fmt::format("points × routes is past the limit of {}: lower one",
                                               max_patrol_stops));
    }
  }

  void run(Run& run) const override {
    if (routes_ == 0) return;
    Patrols patrols(run, run[road_], points_, "points");
    for (int route = 0; route < routes_; ++route) run[patrol_].add(patrols.next());
  }

 private:
  int points_ =
      declare().setting("points", Integer{0, 100'000}, 5, "How many stops each route has.");
  int routes_ = declare().setting("routes", Integer{0, 100'000}, 1, "How many routes.");
  Reads<Tiles> road_ = declare().reads<Tiles>("road");
  Writes<Paths> patrol_ = declare().creates<Paths>("patrol");
};

}  // namespace

void add_patrol(Registry& registry) { registry.add<Patrol>(); }

}  // namespace mapstage::stages
