#include "binding/engine.hpp"

#include <fmt/format.h>

#include "binding/variant.hpp"

namespace mapstage::godot {
namespace {

/// Asking for a function that the engine lacks prints an error, so its version must decide.
const char* name_of_register_class() {
  const Variant version = Variant::singleton("Engine").call("get_version_info");
  return version["hex"].as<int>() >= 0x040500 ? "classdb_register_extension_class5"
                                              : "classdb_register_extension_class4";
}

}  // namespace

bool Engine::connect(GDExtensionInterfaceGetProcAddress get_proc_address,
                     GDExtensionClassLibraryPtr own_library) {
  library = own_library;
  const char* missing = nullptr;
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(get_proc_address(name));
    if (!function) missing = name;
  };
#define MAPSTAGE_FIND(Kind, name) find(name, #name);
  MAPSTAGE_ENGINE_FUNCTIONS(MAPSTAGE_FIND)
#undef MAPSTAGE_FIND
  if (!missing) find(register_class, name_of_register_class());
  if (missing && print_error_with_message) {
    const std::string advice = fmt::format(
        "Mapstage cannot run in this build of Godot, which lacks the function {}.", missing);
    complain(missing, advice.c_str());
  }
  return !missing;
}

void Engine::complain(const char* cause, const char* advice) const {
  print_error_with_message(cause, advice, "", "Mapstage", 0, 1);
}

}  // namespace mapstage::godot
