#include <array>
#include <mapstage/plugins.hpp>
#include <mapstage/terrain.hpp>

using namespace mapstage;

namespace {

class Tunnels final : public Stage {
 public:
  static About about() { return {"tunnels", 1, "Digs a mine by a random walk from the middle."}; }
  using Stage::Stage;

  void run(Run& run) const override {
    const Rect inside = run.frame().area().grown(-1);  // The outermost cells stay rock.
    Cell miner{inside.x + inside.width / 2, inside.y + inside.height / 2};
    if (!inside.contains(miner)) run.fail("there is no room for a tunnel: enlarge the map");

    constexpr std::array<Cell, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    Mask floor(run.frame().bounds);
    floor.set(miner);
    for (int tunnel = 0; tunnel < count_; ++tunnel) {
      const Cell step = directions[run.random().below(directions.size())];
      for (int dug = 0; dug < length_ && inside.contains(miner + step); ++dug) {
        miner = miner + step;
        floor.set(miner);
      }
    }
    plan_.lay(run, floor);
  }

 private:
  int count_ = declare().setting("count", Integer{1, 100000}, 200, "How many tunnels to dig.");
  int length_ = declare().setting("length", Integer{1, 100, "cells"}, 4, "The length of each.");
  FloorPlan plan_{declare(), "cave_floor", "cave_wall"};
};

void add_tunnels(Registry& registry) { registry.add<Tunnels>(); }

}  // namespace

MAPSTAGE_PLUGIN(add_tunnels)
