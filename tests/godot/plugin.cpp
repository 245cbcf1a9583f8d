// A plugin for the add-on to load from res://.
#include "mapstage/plugins.hpp"

namespace {

using namespace mapstage;

class Flags final : public Stage {
 public:
  static About about() { return {"flags", 1, "Puts flags along the top row."}; }
  using Stage::Stage;

  void run(Run& run) const override {
    if (count_ > run.frame().size.width) run.fail("the flags do not fit");
    for (int x = 0; x < count_; ++x) run[flags_].push_back({{x, 0}});
  }

 private:
  int count_ = declare().setting("count", Integer{0, 1000}, 2, "How many flags.");
  Writes<Points> flags_ = declare().creates<Points>("flags");
};

void add(Registry& registry) {
  registry.add<Flags>();
  registry.add(
      Metric{"flag_count", "The flags.", {{"flags", Kind::points}}, [](const MapContext& map) {
               return double(map.get<Points>("flags").size());
             }});
}

}  // namespace

MAPSTAGE_PLUGIN(add)
