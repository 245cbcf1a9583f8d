#include "mapstage/registry.hpp"
#include "wfc/support/canvas.hpp"
#include "wfc/support/grain.hpp"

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
    if (!declaration.ok()) return;
    try {
      Frame frame = declaration.frame();
      if (declaration.is_confined()) frame.size = {small_side, small_side};
      wfc::check_model(*model_, surface_of(frame));
      order_ = wfc::order_for(*model_, canvas_.ordinary());
    } catch (const ConfigError& error) {
      declaration.reject("", error);
    }
  }

  void run(Run& run) const override {
    if (order_ != wfc::Order::rows) run.corrects("these rules gave maps a grain");
    if (run.is_confined() && run.frame().area().area() > std::int64_t{small_side} * small_side)
      wfc::check_model(*model_, surface_of(run.frame()));
    const Mask kept = canvas_.kept(run);
    wfc::Puzzle puzzle = canvas_.puzzle(run, kept);
    puzzle.surface = surface_of(run.frame());
    puzzle.order = order_;
    puzzle.strict = strict_;
    puzzle.effort = effort_;
    canvas_.draw(run, kept, wfc::solve(*model_, puzzle, run));
  }

 private:
  /// A plot's size is known only as the stage runs. One within this square needs no check then.
  static constexpr int small_side = 120;

  wfc::Surface surface_of(const Frame& frame) const {
    return {frame.size, seamless_ == "horizontal" || seamless_ == "both",
            seamless_ == "vertical" || seamless_ == "both"};
  }

  std::optional<wfc::Model> model_ = wfc::declare_model(declare());
  wfc::Canvas canvas_{declare(), model_ ? &*model_ : nullptr};
  std::string seamless_ = declare().setting(
      "seamless", Choice{{"none", "horizontal", "vertical", "both"}}, "none",
      "Makes the map wrap round, so that copies of it fit side by side, one above the other, or "
      "both.");
  bool strict_ = declare().setting(
      "strict", Flag{}, false,
      "Fails where the road or other kept tiles take a shape that the sample does not show. "
      "Otherwise they get plain ground round them there.");
  int effort_ = declare().setting(
      "effort", Integer{1, 10000}, 20,
      "How long to go on repairing contradictions: millions of steps at one spot, and hundreds for "
      "the average cell.");
  wfc::Order order_ = wfc::Order::rows;
};

}  // namespace

void add_wfc(Registry& registry) { registry.add<Wfc>(); }

}  // namespace mapstage::stages
