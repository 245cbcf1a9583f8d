#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"

namespace mapstage::stages {
namespace {

class FreeCells final : public Stage {
 public:
  static About about() {
    return {"free_cells", 1,
            "Marks where things may be placed: walkable ground that is not road, safe area or a "
            "spawn."};
  }

  explicit FreeCells(Declaration& declaration) : Stage(declaration) {
    declaration.use_all(Role::way, Kind::tiles, Access::reads_if_present);
    declaration.use_all(Role::safe, Kind::mask, Access::reads_if_present);
    declaration.use_all(Role::spawn, Kind::points, Access::reads_if_present);
    free_ = declaration.creates<Mask>("free");
    declaration.replaces(free_.slot);
    declaration.derives_from({Role::walkable, Role::spawn});
    // What a drawing has beside a spawn is the designer's choice, so safe areas may follow it.
    if (!started_) declaration.derives_from({Role::safe});
  }

  void run(Run& run) const override {
    Mask& free = run[free_];
    started_ ? free &= run[walkable_] : free = run[walkable_];
    for (const Role role : {Role::way, Role::safe, Role::spawn}) mark(free, run.map(), role, false);
  }

 private:
  Reads<Mask> walkable_ = declare().reads<Mask>("walkable");
  /// Whether `load` or `wfc` began the layer, to say where things stand that do not block.
  bool started_ = declare().slot_of(Role::free).has_value();
  Writes<Mask> free_;
};

}  // namespace

void add_free_cells(Registry& registry) { registry.add<FreeCells>(); }

}  // namespace mapstage::stages
