#include "battle/support/patrols.hpp"
#include "mapstage/count.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/selection.hpp"

namespace mapstage::stages {
namespace {

class Patrol final : public Stage {
 public:
  static About about() {
    return {"patrol", 1,
            "Picks patrol routes: sets of distinct road cells for enemies to drive between."};
  }

  explicit Patrol(Declaration& declaration) : Stage(declaration) {
    if (std::int64_t{points_} * routes_.high > max_patrol_stops) {
      declaration.reject("routes", fmt::format("points × routes is past the limit of {}: lower one",
                                               max_patrol_stops));
    }
  }

  void run(Run& run) const override {
    const auto routes = std::size_t(routes_.draw(run.random()));
    if (routes == 0) return;
    const bool chooses = where_ || run.is_confined();
    Mask chosen = chooses ? run.area() &= run[road_].used() : Mask();
    if (where_) where_->narrow(run, chosen);
    Patrols patrols(run, chooses ? chosen : run[road_].used(), run[route_], points_, "points");
    for (std::size_t i = 0; i < routes; ++i) run[patrol_].add(patrols.next(i % patrols.lanes()));
  }

 private:
  int points_ =
      declare().setting("points", Integer{0, 100'000}, 5, "How many stops each route has.");
  Count routes_ = declare().setting("routes", CountSetting{{0, 100'000}}, 1,
                                    "How many routes; [1, 3] draws a count for each seed. If the "
                                    "road has several, they take those in turn.");
  std::optional<Selection> where_ =
      declare_selection(declare(), "where", "Which road cells may be stops.");
  Reads<Tiles> road_ = declare().reads<Tiles>("road");
  std::optional<Reads<Paths>> route_ = declare().reads_if_present<Paths>("route");
  Writes<Paths> patrol_ = declare().creates<Paths>("patrol");
};

}  // namespace

void add_patrol(Registry& registry) { registry.add<Patrol>(); }

}  // namespace mapstage::stages
