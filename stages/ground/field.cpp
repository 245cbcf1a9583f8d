#include "mapstage/cell_expressions.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

class NamedField final : public Stage {
 public:
  static About about() {
    return {"field", 1, "Works out a whole number for each cell, for later stages and the game."};
  }

  explicit NamedField(Declaration& declaration) : Stage(declaration) {
    declaration.replaces(field_.slot);
    declaration.reaches(0);
  }

  void run(Run& run) const override { fill_field(run, value_, missing_, run[field_]); }

 private:
  std::string name_ = declare().setting(
      "layer", Text{}, "field", "The field to make. One that exists is replaced, and may be read.");
  Expression value_ = bind_to_cells(
      declare(), "value",
      declare().setting("value", ExpressionSetting{}, "0",
                        "The number, as in walk(player_start) * 2. It is rounded to the nearest."),
      Sort::number);
  int missing_ = declare().setting(
      "missing", Integer{INT32_MIN, INT32_MAX}, 0,
      "What a cell gets where there is no value: out of reach, or after a division by zero.");
  Writes<Field> field_ = declare().adds_to<Field>(name_, Role::helper);
};

}  // namespace

void add_field(Registry& registry) { registry.add<NamedField>(); }

}  // namespace mapstage::stages
