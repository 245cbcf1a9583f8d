#include "battle/support/patrols.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

class Waves final : public Stage {
 public:
  static About about() {
    return {"waves", 1,
            "Plans the enemy waves: a row for each enemy, with its wave, kind, speed and patrol "
            "route. If the road has several routes, enemies take them in turn."};
  }

  explicit Waves(Declaration& declaration) : Stage(declaration) {
    for (const auto& kind : kinds_) total_share_ += kind.second;
    if (total_share_ == 0) declaration.reject("kinds", "kinds needs a kind whose share is above 0");
    const std::int64_t enemies =
        std::int64_t{count_} * enemies_ + std::int64_t{growth_} * count_ * (count_ - 1) / 2;
    if (enemies * (stops_ + 1) > max_patrol_stops) {
      declaration.reject("count",
                         fmt::format("{} enemies and their patrol points are past the limit of {} "
                                     "in all: lower count, enemies, growth or patrol_points",
                                     enemies, max_patrol_stops));
    }
  }

  void run(Run& run) const override {
    const Mask inside = run.is_confined() ? run.area() &= run[road_].used() : Mask();
    const Cell origin = run.plot().origin;
    Patrols patrols(run, run.is_confined() ? inside : run[road_].used(), run[route_], stops_,
                    "patrol_points");
    Records& rows = run[waves_];
    for (int wave = 1; wave <= count_; ++wave) {
      for (int enemy = 0; enemy < enemies_ + (wave - 1) * growth_; ++enemy) {
        const std::string& kind = draw_kind(run.random());
        const int speed = run.random().between(speed_[0], speed_[1]);
        const std::size_t lane = rows.size() % patrols.lanes();
        Value::List stops;
        for (const Cell cell : patrols.next(lane))
          stops.emplace_back(Value::List{cell.x + origin.x, cell.y + origin.y});
        Properties& row = rows.emplace_back();
        row.reserve(5);
        row.push_back({"wave", wave});
        row.push_back({"kind", kind});
        row.push_back({"speed", speed});
        row.push_back({"patrol", std::move(stops)});
        if (patrols.lanes() > 1) row.push_back({"route", int(lane)});
      }
    }
  }

 private:
  const std::string& draw_kind(Random& random) const {
    const double drawn = random.fraction() * total_share_;
    double share_so_far = 0;
    for (const auto& [name, share] : kinds_) {
      share_so_far += share;
      if (drawn < share_so_far) return name;
    }
    return kinds_.back().first;
  }

  int count_ = declare().setting("count", Integer{0, 10'000}, 3, "How many waves.");
  int enemies_ =
      declare().setting("enemies", Integer{1, 10'000}, 4, "How many enemies the first wave has.");
  int growth_ =
      declare().setting("growth", Integer{0, 10'000}, 1, "How many more each later wave has.");
  std::vector<std::pair<std::string, double>> kinds_ = declare().setting(
      "kinds", MapOf{Number{0, 1000}}, Value::Table{{"tank", 0.7}, {"missile", 0.3}},
      "The share of each kind of enemy. Shares need not add up to 1.");
  std::array<int, 2> speed_ =
      declare().setting("speed", Interval{{0, 100'000, "pixels a second"}}, Value::List{100, 150},
                        "The lowest and the highest speed.");
  int stops_ = declare().setting("patrol_points", Integer{0, 10'000}, 5,
                                 "How many stops each enemy's own route has.");
  double total_share_ = 0;
  Reads<Tiles> road_ = declare().reads<Tiles>("road");
  std::optional<Reads<Paths>> route_ = declare().reads_if_present<Paths>("route");
  Writes<Records> waves_ = declare().creates<Records>("waves");
};

}  // namespace

void add_waves(Registry& registry) { registry.add<Waves>(); }

}  // namespace mapstage::stages
