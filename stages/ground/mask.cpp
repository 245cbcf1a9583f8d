#include <fmt/format.h>

#include "mapstage/registry.hpp"
#include "mapstage/selection.hpp"

namespace mapstage::stages {
namespace {

class NamedMask final : public Stage {
 public:
  static About about() {
    return {"mask", 1, "Keeps a selection of cells under a name, for later stages and the game."};
  }

  explicit NamedMask(Declaration& declaration) : Stage(declaration) {
    if (declaration.meanings().spec_of(name_, Kind::mask).role > Role::helper ||
        declaration.layers()[mask_.slot].role > Role::helper) {
      declaration.reject("layer", fmt::format("layer: other stages keep {} in step with what is "
                                              "drawn: choose another name, or use paint",
                                              name_));
    }
    declaration.replaces(mask_.slot);
    declaration.reaches(0);
  }

  void run(Run& run) const override { run[mask_] = where_.cells(run); }

 private:
  std::string name_ =
      declare().setting("layer", Text{}, "mask", "The mask to make. One that exists is replaced.");
  Selection where_{declare(), "where",
                   declare().setting("where", SelectionSetting{declare().blueprint()}, "true",
                                     "The cells, as in walk(player_start) > 30.")};
  Writes<Mask> mask_ = declare().adds_to<Mask>(name_, Role::helper);
};

}  // namespace

void add_mask(Registry& registry) { registry.add<NamedMask>(); }

}  // namespace mapstage::stages
