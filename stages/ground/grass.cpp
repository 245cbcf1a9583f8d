#include "mapstage/brush.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

class Grass final : public Stage {
 public:
  static About about() { return {"grass", 1, "Covers the playing area with walkable ground."}; }

  explicit Grass(Declaration& declaration) : Stage(declaration) {
    Symbol symbol = stated_symbol(declaration.meanings(), tile_, false);
    symbol.role = Role::ground;
    symbol.layer = "grass";
    declaration.creates<Tiles>("grass", Role::ground);
    walkable_ = declaration.creates<Mask>("walkable");
    brush_ = Brush(declaration, symbol);
    declaration.keeps_promises();
    declaration.reaches(0);
  }

  void run(Run& run) const override {
    run[walkable_].fill(run.frame().area());
    Painter(run, brush_).put(run[walkable_]);
  }

 private:
  std::string tile_ =
      declare().setting("tile", Text{}, "grass", "The meaning of the ground's tile.");
  Writes<Mask> walkable_;
  Brush brush_;
};

}  // namespace

void add_grass(Registry& registry) { registry.add<Grass>(); }

}  // namespace mapstage::stages
