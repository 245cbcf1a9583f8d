#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"

namespace mapstage::stages {
namespace {

class FreeCells final : public Stage {
 public:
  static About about() {
    return {"free_cells", 2,
            "Marks where things may be placed: walkable ground that is not road, a safe area, a "
            "spawn or a thing.",
            1};
  }

  explicit FreeCells(Declaration& declaration) : Stage(declaration) {
    declaration.use_all(Role::way, Kind::tiles, Access::reads_if_present);
    declaration.use_all(Role::safe, Kind::mask, Access::reads_if_present);
    declaration.use_all(Role::spawn, Kind::points, Access::reads_if_present);
    for (const Kind kind : {Kind::tiles, Kind::points})
      declaration.use_all(Role::thing, kind, Access::reads_if_present);
    for (const LayerUse& use : declaration.uses()) {
      if (!use.slot || !use.implied) continue;
      (declaration.meanings().usual_layer(use.name, use.kind) ? usual_ : others_)
          .push_back(*use.slot);
    }
    free_ = declaration.creates<Mask>("free");
    declaration.replaces(free_.slot);
    declaration.reaches(0);
    declaration.derives_from({Role::walkable, Role::spawn});
    // What a drawing has beside a spawn is the designer's choice, so safe areas may follow it.
    if (!started_) declaration.derives_from({Role::safe});
  }

  void run(Run& run) const override {
    Mask& free = run[free_];
    started_ ? free &= run[walkable_] : free = run[walkable_];
    for (const std::size_t slot : usual_) mark(free, run.layer(slot), false);
    for (const std::size_t slot : others_) {
      const std::size_t before = free.count();
      mark(free, run.layer(slot), false);
      if (free.count() != before)
        run.corrects("the cells of " + run.layer(slot).name + " were free");
    }
  }

 private:
  Reads<Mask> walkable_ = declare().reads<Mask>("walkable");
  /// Whether an earlier stage began the layer, to say where things stand that do not block.
  bool started_ = declare().slot_of(Role::free).has_value();
  Writes<Mask> free_;
  /// The layers whose cells are taken. Revision 1 knew only the usual ones.
  std::vector<std::size_t> usual_;
  std::vector<std::size_t> others_;
};

}  // namespace

void add_free_cells(Registry& registry) { registry.add<FreeCells>(); }

}  // namespace mapstage::stages
