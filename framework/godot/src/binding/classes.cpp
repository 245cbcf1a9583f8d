#include "binding/classes.hpp"

#include <algorithm>
#include <list>

namespace mapstage::godot {
namespace {

/// The engine keeps pointers to these and to their methods.
std::list<Class> classes;

constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};

/// The one call that cannot go through a Variant, which would free an object that nobody holds yet.
/// The engine keeps a method's hash valid from release to release.
void notify_postinitialize(GDExtensionObjectPtr object) {
  static const auto* const notification = engine.classdb_get_method_bind(
      Name("Object").native(), Name("notification").native(), 4023243586);
  const std::int64_t postinitialize = 0;
  const GDExtensionBool reversed = 0;
  const std::array<GDExtensionConstTypePtr, 2> arguments{&postinitialize, &reversed};
  if (notification)
    engine.object_method_bind_ptrcall(notification, object, arguments.data(), nullptr);
}

GDExtensionObjectPtr create(void* userdata, GDExtensionBool postinitialize) {
  const Class& type = *static_cast<const Class*>(userdata);
  GDExtensionObjectPtr object = engine.classdb_construct_object2(Name(type.parent).native());
  Instance* instance = type.make(object).release();
  engine.object_set_instance(object, Name(type.name).native(), instance);
  engine.object_set_instance_binding(object, engine.library, instance, &no_callbacks);
  if (postinitialize != 0) notify_postinitialize(object);
  return object;
}

void dispatch(void* userdata, GDExtensionClassInstancePtr self,
              const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
              GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(userdata);
  Instance& instance = *static_cast<Instance*>(self);
  if (const auto expected = std::int32_t(method.parameters.size()); count != expected) {
    *error = {count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                               : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
              0, expected};
    return;
  }
  Variant value;
  try {
    value = method.call(instance, arguments);
  } catch (const std::bad_alloc&) {
    instance.record_error("there is not enough memory: make the map smaller");
  } catch (const std::exception& failure) {
    instance.record_error(failure.what());
  } catch (...) {
    instance.record_error("a plugin threw something that is no std::exception");
  }
  // Typed GDScript trusts the declared type.
  if (method.result != GDEXTENSION_VARIANT_TYPE_NIL && value.type() == GDEXTENSION_VARIANT_TYPE_NIL)
    value = Variant::make(method.result);
  engine.variant_new_copy(result, value.native());
}

void register_method(const Name& class_name, Method& method) {
  constexpr std::uint32_t nil_is_any_type = 1 << 17;
  const Name name(method.name);
  const Name none("");
  void* no_text = nullptr;
  const auto property = [&](Type type) {
    return GDExtensionPropertyInfo{type, none.native(), none.native(),
                                   0,    &no_text,      nil_is_any_type};
  };
  GDExtensionPropertyInfo result = property(method.result);
  std::vector<GDExtensionPropertyInfo> parameters(method.parameters.size());
  std::transform(method.parameters.begin(), method.parameters.end(), parameters.begin(), property);
  std::vector<GDExtensionClassMethodArgumentMetadata> metadata(parameters.size());

  GDExtensionClassMethodInfo info{};
  info.name = name.native();
  info.method_userdata = &method;
  info.call_func = dispatch;
  // The engine always passes Variants to a vararg method, so no second, typed way in is needed.
  info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
  info.has_return_value = GDExtensionBool(method.has_result);
  info.return_value_info = &result;
  info.argument_count = std::uint32_t(parameters.size());
  info.arguments_info = parameters.data();
  info.arguments_metadata = metadata.data();
  engine.classdb_register_extension_class_method(engine.library, class_name.native(), &info);
}

}  // namespace

Instance* Instance::find(const Variant& object) {
  if (!object) return nullptr;
  void* native = *static_cast<void**>(object.content(GDEXTENSION_VARIANT_TYPE_OBJECT));
  return static_cast<Instance*>(
      engine.object_get_instance_binding(native, engine.library, nullptr));
}

void register_class(Class type) {
  const char* parent = type.parent;
  if (type.base) {
    Class base = type.base();
    parent = base.name;
    if (std::ranges::count(classes, std::string_view(parent), &Class::name) == 0)
      register_class(std::move(base));
  } else {
    type.methods.push_back(method("take_error", &Instance::take_error));
  }
  Class& kept = classes.emplace_back(std::move(type));

  GDExtensionClassCreationInfo4 info{};
  info.is_exposed = 1;
  info.class_userdata = &kept;
  info.is_abstract = GDExtensionBool(!kept.make);
  info.create_instance_func = kept.make ? create : nullptr;
  info.free_instance_func = [](void* /*userdata*/, GDExtensionClassInstancePtr instance) {
    delete static_cast<Instance*>(instance);
  };
  info.notification_func = kept.notify;
  const Name name(kept.name);
  engine.register_class(engine.library, name.native(), Name(parent).native(), &info);
  for (Method& each : kept.methods) register_method(name, each);
}

void unregister_last_class() {
  engine.classdb_unregister_extension_class(engine.library, Name(classes.back().name).native());
  classes.pop_back();
  if (!classes.empty() && !classes.back().make) unregister_last_class();
}

}  // namespace mapstage::godot
