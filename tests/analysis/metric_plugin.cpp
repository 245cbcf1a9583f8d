// A stage that throws a die, and metrics of it.
#include "mapstage/plugins.hpp"

namespace {

using namespace mapstage;

class Die final : public Stage {
 public:
  static About about() { return {"die", 1, "Puts a point at a random x."}; }
  using Stage::Stage;

  void run(Run& run) const override { run[die_].push_back({{run.random().between(1, sides_), 0}}); }

 private:
  int sides_ = declare().setting("sides", Integer{1, 20}, 6, "The highest throw.");
  Writes<Points> die_ = declare().creates<Points>("die");
};

double pips(const MapContext& map) { return map.get<Points>("die").front().cell.x; }

double touchy(const MapContext& map) {
  if (pips(map) == 1) throw std::runtime_error("a <b>one</b>");
  return pips(map);
}

void add_die(Registry& registry) {
  registry.add<Die>();
  registry.add(Metric{"pips", "The <script>throw</script>.", {{"die", Kind::points}}, pips});
  registry.add(Metric{"touchy", "The throw, unless it is one.", {{"die", Kind::points}}, touchy});
}

}  // namespace

MAPSTAGE_PLUGIN(add_die)
