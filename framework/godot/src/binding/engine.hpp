// The functions of Godot's C interface that the add-on calls.
#pragma once

#include <gdextension_interface.h>

namespace mapstage::godot {

/// Each with the end of its type's name. All are in Godot 4.4, and none is deprecated.
#define MAPSTAGE_ENGINE_FUNCTIONS(X)                                              \
  X(PrintErrorWithMessage, print_error_with_message)                              \
  X(ArrayOperatorIndex, array_operator_index)                                     \
  X(ArraySetTyped, array_set_typed)                                               \
  X(ClassdbConstructObject2, classdb_construct_object2)                           \
  X(ClassdbGetMethodBind, classdb_get_method_bind)                                \
  X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
  X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)          \
  X(EditorAddPlugin, editor_add_plugin)                                           \
  X(EditorRemovePlugin, editor_remove_plugin)                                     \
  X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)             \
  X(GlobalGetSingleton, global_get_singleton)                                     \
  X(ObjectGetInstanceBinding, object_get_instance_binding)                        \
  X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                          \
  X(ObjectSetInstance, object_set_instance)                                       \
  X(ObjectSetInstanceBinding, object_set_instance_binding)                        \
  X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)               \
  X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)             \
  X(PackedVector2ArrayOperatorIndex, packed_vector2_array_operator_index)         \
  X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                  \
  X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)           \
  X(StringToUtf8Chars, string_to_utf8_chars)                                      \
  X(VariantBooleanize, variant_booleanize)                                        \
  X(VariantCall, variant_call)                                                    \
  X(VariantConstruct, variant_construct)                                          \
  X(VariantDestroy, variant_destroy)                                              \
  X(VariantGet, variant_get)                                                      \
  X(VariantGetPtrDestructor, variant_get_ptr_destructor)                          \
  X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                \
  X(VariantGetType, variant_get_type)                                             \
  X(VariantGetTypeName, variant_get_type_name)                                    \
  X(VariantNewCopy, variant_new_copy)                                             \
  X(VariantSet, variant_set)                                                      \
  X(VariantStringify, variant_stringify)

struct Engine {
  /// Looks up every function. If one is missing, it has the engine say so, and returns false.
  bool connect(GDExtensionInterfaceGetProcAddress get_proc_address,
               GDExtensionClassLibraryPtr own_library);

  /// Prints an error in the engine's log.
  void complain(const char* cause, const char* advice) const;

  GDExtensionClassLibraryPtr library = nullptr;
  /// Godot 4.5 gave this function a new name, and deprecated the old one.
  GDExtensionInterfaceClassdbRegisterExtensionClass4 register_class = nullptr;

#define MAPSTAGE_MEMBER(Kind, name) GDExtensionInterface##Kind name = nullptr;
  MAPSTAGE_ENGINE_FUNCTIONS(MAPSTAGE_MEMBER)
#undef MAPSTAGE_MEMBER
};

/// Set once, by the entry point.
inline Engine engine;

}  // namespace mapstage::godot
