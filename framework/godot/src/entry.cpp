// Where Godot enters the library.
#include "art.hpp"
#include "editor_hook.hpp"
#include "generator.hpp"
#include "map_data.hpp"
#include "mapstage/plugins.hpp"
#include "script_stage.hpp"
#include "stream/stream.hpp"

namespace mapstage::godot {
namespace {

/// The add-on's scripts name it first, so that without the library their error gives the cause.
Class presence_class() {
  return {.name = "MapstageLibraryForThisPlatform", .make = make_instance<Instance>};
}

constexpr std::array scene_classes{presence_class, generator_class, map_data_class,
                                   script_run_class, stream_class};

void initialize(void* /*userdata*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) add_editor_hook();
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  for (const auto describe : scene_classes) register_class(describe());
}

void deinitialize(void* /*userdata*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) remove_editor_hook();
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  release_builtin_art();
  for (std::size_t i = 0; i < scene_classes.size(); ++i) unregister_last_class();
}

}  // namespace
}  // namespace mapstage::godot

extern "C" MAPSTAGE_EXPORT GDExtensionBool
mapstage_godot_init(GDExtensionInterfaceGetProcAddress get_proc_address,
                    GDExtensionClassLibraryPtr library, GDExtensionInitialization* initialization) {
  using namespace mapstage::godot;
  if (!engine.connect(get_proc_address, library)) return 0;
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
  return 1;
}
