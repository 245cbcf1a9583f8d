#include "script_stage.hpp"

#include "convert.hpp"
#include "mapstage/scripted.hpp"

namespace mapstage::godot {
namespace {

constexpr const char* run_class_name = "MapstageRun";

/// A Turn in the engine's types.
class ScriptRun final : public Instance {
 public:
  /// A script may keep this object after its turn, and is then refused.
  void lend(Turn* turn) { turn_ = turn; }

  Rect get_area() const { return turn().run().frame().area(); }
  Rect get_bounds() const { return turn().run().frame().bounds; }
  Rect get_wanted() const { return turn().run().wanted(); }
  void fail(const std::string& cause) { record_error(cause); }

  void draw_at(Cell cell) const { turn().draw_at(cell); }
  double random_float() const { return turn().random_float(); }
  std::int64_t random_int(std::int64_t low, std::int64_t high) const {
    return turn().random_int(low, high);
  }

  Variant get_layer(const std::string& name) const { return to_variant(turn().layer(name)); }
  Variant get_cell(const std::string& name, Cell cell) const {
    return cell_of(turn().layer(name), cell);
  }

  Variant get_selection(const std::string& key) const {
    return to_variant(turn().selected(key).cells());
  }
  bool is_selected(const std::string& key, Cell cell) const {
    return turn().selected(key).test(cell);
  }

  void set_tile(const std::string& name, Cell cell, const std::string& meaning, int variant) const {
    turn().writable<Tiles>(name).set(cell, turn().tile_id(name, meaning, variant));
  }
  void set_mask(const std::string& name, Cell cell, bool on) const {
    turn().writable<Mask>(name).set(cell, on);
  }
  void set_field(const std::string& name, Cell cell, int value) const {
    turn().writable<Field>(name).set(cell, value);
  }

  void add_point(const std::string& name, Cell cell, const Variant& properties) const {
    turn().writable<Points>(name).push_back(
        {turn().within_bounds(cell), to_value(properties).entries()});
  }
  void add_path(const std::string& name, const Variant& cells) const {
    std::vector<Cell> path;
    cells.for_each(
        [&](const Variant& cell) { path.push_back(turn().within_bounds(cell.as<Cell>())); });
    turn().writable<Paths>(name).add(path);
  }
  void add_region(const std::string& name, Rect rect, const Variant& properties) const {
    turn().writable<Regions>(name).push_back({rect, to_value(properties).entries()});
  }
  void add_record(const std::string& name, const Variant& row) const {
    turn().writable<Records>(name).push_back(to_value(row).entries());
  }

  bool place(Cell cell, bool blocks) const { return turn().place(cell, blocks); }

 private:
  Turn& turn() const {
    if (!turn_) throw ConfigError("a stage can use the map only while its _run() is running");
    return *turn_;
  }

  Turn* turn_ = nullptr;
};

void run_script(const Variant& run, Turn& turn) {
  const Variant object = Variant::instantiate(run_class_name);
  auto& lent = Instance::of<ScriptRun>(object);
  lent.lend(&turn);
  const Variant finished = run.call("call", to_variant(turn.settings()), object);
  lent.lend(nullptr);
  if (const std::string error = lent.take_error(); !error.empty()) turn.run().fail(error);
  // A script error ends the function quietly, and would leave half a map.
  if (!finished)
    turn.run().fail("its _run() did not return true: look for a script error in Godot's output");
}

}  // namespace

StageType script_stage(const std::string& name, const Variant& declared, const Variant& run) {
  Value declaration = to_value(declared);
  declaration.at("name") = name;
  declaration.at("summary") = "A stage in GDScript.";
  return scripted_stage(declaration, [run](Turn& turn) { run_script(run, turn); });
}

Class script_run_class() {
  return {.name = run_class_name,
          .make = make_instance<ScriptRun>,
          .methods = {
              method("get_area", &ScriptRun::get_area),
              method("get_bounds", &ScriptRun::get_bounds),
              method("get_wanted", &ScriptRun::get_wanted),
              method("draw_at", &ScriptRun::draw_at),
              method("fail", &ScriptRun::fail),
              method("random_float", &ScriptRun::random_float),
              method("random_int", &ScriptRun::random_int),
              method("get_layer", &ScriptRun::get_layer),
              method("get_cell", &ScriptRun::get_cell),
              method("get_selection", &ScriptRun::get_selection),
              method("is_selected", &ScriptRun::is_selected),
              method("set_tile", &ScriptRun::set_tile),
              method("set_mask", &ScriptRun::set_mask),
              method("set_field", &ScriptRun::set_field),
              method("add_point", &ScriptRun::add_point),
              method("add_path", &ScriptRun::add_path),
              method("add_region", &ScriptRun::add_region),
              method("add_record", &ScriptRun::add_record),
              method("place", &ScriptRun::place),
          }};
}

}  // namespace mapstage::godot
