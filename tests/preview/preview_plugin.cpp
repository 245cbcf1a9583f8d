// A stage with every shape of setting, which can also be slow and read a file.
#include <atomic>
#include <chrono>
#include <thread>

#include "mapstage/plugins.hpp"

namespace {

using namespace mapstage;

/// How many runs are waiting in the stage. The metric `stalling` shows it.
std::atomic<int> stalling = 0;

struct Stalling {
  Stalling() { ++stalling; }
  ~Stalling() { --stalling; }
};

Point read_flag(Settings& settings) {
  const auto [x, y] = settings.setting("at", Pair{{0, 20}}, Value::List{1, 1}, "Its cell.");
  const std::string colour = settings.setting("colour", Choice{{"red", "blue"}}, "red", "Its dye.");
  return {{x, y}, {{"colour", colour}}};
}

class Flags final : public Stage {
 public:
  static About about() { return {"flags", 1, "Plants <b>flags</b>."}; }

  explicit Flags(Declaration& declaration) : Stage(declaration) {
    declaration.optional("weights", MapOf{Number{0, 1}}, "Names with numbers.");
    declaration.setting("waving", Flag{}, false, "A switch.");
    if (const auto path = declaration.optional("motto", FilePath{}, "A file of text."))
      flags_.push_back({{0, 0}, {{"motto", declaration.files()(*path, mebibyte)}}});
  }

  void run(Run& run) const override {
    const Stalling counted;
    for (int waited = 0; waited < stall_; ++waited) {
      run.checkpoint();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    run[points_] = flags_;
  }

 private:
  Points flags_ = declare().setting("flags", ListOf{Group{read_flag}}, Value::List{}, "Each flag.");
  int stall_ = declare().setting("stall", Integer{0, 600'000, "ms"}, 0, "How long to wait.");
  Writes<Points> points_ = declare().creates<Points>("flags");
};

void add_flags(Registry& registry) {
  registry.add<Flags>();
  registry.add(Metric{"stalling", "Runs in the stage flags.", {}, [](const MapContext& /*map*/) {
                        return double(stalling);
                      }});
}

}  // namespace

MAPSTAGE_PLUGIN(add_flags)
