#include "editor_hook.hpp"

#include "binding/classes.hpp"

namespace mapstage::godot {
namespace {

constexpr const char* class_name = "MapstageEditorHook";

class EditorHook final : public Instance {
 public:
  explicit EditorHook(GDExtensionObjectPtr object)
      : plugin_(GDEXTENSION_VARIANT_TYPE_OBJECT, &object) {}

  void notify(int notification) {
    constexpr int enter_tree = 10;
    if (notification != enter_tree) return;
    // The engine calls the script's _enter_tree next.
    const Variant loader = Variant::singleton("ResourceLoader");
    plugin_.call("set_script", loader.call("load", "res://addons/mapstage/editor/plugin.gd"));
  }

 private:
  Variant plugin_;
};

void notify(GDExtensionClassInstancePtr self, std::int32_t notification,
            GDExtensionBool /*reversed*/) {
  try {
    static_cast<EditorHook*>(static_cast<Instance*>(self))->notify(notification);
  } catch (const std::exception& error) {
    engine.complain(error.what(),
                    "Mapstage cannot start its editor tools: keep it in res://addons/mapstage.");
  }
}

}  // namespace

void add_editor_hook() {
  const auto make = [](GDExtensionObjectPtr object) {
    return std::make_unique<EditorHook>(object);
  };
  register_class({.name = class_name, .parent = "EditorPlugin", .make = make, .notify = notify});
  engine.editor_add_plugin(Name(class_name).native());
}

void remove_editor_hook() {
  engine.editor_remove_plugin(Name(class_name).native());
  unregister_last_class();
}

}  // namespace mapstage::godot
