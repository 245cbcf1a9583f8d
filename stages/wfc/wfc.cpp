#include "mapstage/registry.hpp"
#include "wfc/support/canvas.hpp"

namespace mapstage::stages {
namespace {

class Wfc final : public Stage {
 public:
  static About about() {
    return {"wfc", 2,
            "Wave Function Collapse: fills the map in the style of a sample, or by rules on which "
            "tiles may meet, round the road and whatever else is already there.",
            1};
  }

  explicit Wfc(Declaration& declaration) : Stage(declaration) {
    try {
      if (declaration.ok()) wfc::check_model(*model_, declaration.frame().size);
    } catch (const ConfigError& error) {
      declaration.reject("", error);
    }
  }

  void run(Run& run) const override {
    const Mask kept = canvas_.kept(run);
    wfc::Puzzle puzzle = canvas_.puzzle(run, kept);
    puzzle.strict = strict_;
    puzzle.effort = effort_;
    canvas_.draw(run, kept, wfc::solve(*model_, puzzle, run));
  }

 private:
  std::optional<wfc::Model> model_ = wfc::declare_model(declare());
  wfc::Canvas canvas_{declare(), model_ ? &*model_ : nullptr};
  bool strict_ = declare().setting(
      "strict", Flag{}, false,
      "Fails where the road or other kept tiles take a shape that the sample does not show. "
      "Otherwise they get plain ground round them there.");
  int effort_ = declare().setting(
      "effort", Integer{1, 10000}, 20,
      "How long to go on repairing contradictions: millions of steps at one spot, and hundreds for "
      "the average cell.");
};

}  // namespace

void add_wfc(Registry& registry) { registry.add<Wfc>(); }

}  // namespace mapstage::stages
