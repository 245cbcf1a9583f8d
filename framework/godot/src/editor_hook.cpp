#include "editor_hook.hpp"

#include <utility>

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
    constexpr int exit_tree = 11;
    if (notification == enter_tree) {
      const Variant loader = Variant::singleton("ResourceLoader");
      exporter_ = loader.call("load", "res://addons/mapstage/editor/export_plugin.gd").call("new");
      plugin_.call("add_export_plugin", exporter_);
    } else if (notification == exit_tree && exporter_) {
      plugin_.call("remove_export_plugin", std::exchange(exporter_, {}));
    }
  }

 private:
  Variant plugin_;
  Variant exporter_;
};

void notify(GDExtensionClassInstancePtr self, std::int32_t notification,
            GDExtensionBool /*reversed*/) {
  try {
    static_cast<EditorHook*>(static_cast<Instance*>(self))->notify(notification);
  } catch (const std::exception& error) {
    MAPSTAGE_ENGINE(PrintErrorWithMessage, print_error_with_message)
    (error.what(), "Mapstage cannot add configs to exports: keep it in res://addons/mapstage.", "",
     class_name, 0, 1);
  }
}

}  // namespace

void add_editor_hook() {
  const auto make = [](GDExtensionObjectPtr object) {
    return std::make_unique<EditorHook>(object);
  };
  register_class({.name = class_name, .parent = "EditorPlugin", .make = make, .notify = notify});
  MAPSTAGE_ENGINE(EditorAddPlugin, editor_add_plugin)(Name(class_name).native());
}

void remove_editor_hook() {
  MAPSTAGE_ENGINE(EditorRemovePlugin, editor_remove_plugin)(Name(class_name).native());
  unregister_last_class();
}

}  // namespace mapstage::godot
