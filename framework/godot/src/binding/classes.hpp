// Offers C++ classes to GDScript.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "binding/variant.hpp"

namespace mapstage::godot {

/// The base of every class that scripts see. No exception crosses into the engine: a method that
/// throws returns an empty value, and the script collects the message with `take_error()`.
class Instance {
 public:
  Instance() = default;
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  virtual ~Instance() = default;

  /// Keeps the first error since the last was taken.
  void record_error(std::string_view message) {
    if (error_.empty()) error_ = message.empty() ? "it failed and gave no reason" : message;
  }
  std::string take_error() { return std::exchange(error_, {}); }

  /// The C++ side of an object, or null if it is not one of ours.
  static Instance* find(const Variant& object);

  template <class T>
  static T& of(const Variant& object) {
    T* instance = dynamic_cast<T*>(find(object));
    if (!instance) throw std::invalid_argument(object.text() + " is not of the class expected");
    return *instance;
  }

 private:
  std::string error_;
};

struct Method {
  const char* name = nullptr;
  Type result = GDEXTENSION_VARIANT_TYPE_NIL;
  bool has_result = false;
  std::vector<Type> parameters;
  std::function<Variant(Instance&, const GDExtensionConstVariantPtr*)> call;
};

/// A method from a member function whose parameters and result convert to Variants.
template <class T, class Result, class... Parameters, class Member>
Method method_from(const char* name, Member member) {
  const auto call = [member](Instance& instance, const GDExtensionConstVariantPtr* arguments) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>)->Variant {
      const auto invoke = [&] {
        return (static_cast<T&>(instance).*
                member)(Variant::copy_of(arguments[Index]).as<Parameters>()...);
      };
      if constexpr (std::is_void_v<Result>) {
        invoke();
        return {};
      } else {
        return invoke();
      }
    }
    (std::index_sequence_for<Parameters...>{});
  };
  return {name, type_of<Result>(), !std::is_void_v<Result>, {type_of<Parameters>()...}, call};
}

template <class T, class Result, class... Parameters>
Method method(const char* name, Result (T::*member)(Parameters...)) {
  return method_from<T, Result, std::decay_t<Parameters>...>(name, member);
}
template <class T, class Result, class... Parameters>
Method method(const char* name, Result (T::*member)(Parameters...) const) {
  return method_from<T, Result, std::decay_t<Parameters>...>(name, member);
}

struct Class {
  const char* name = nullptr;
  /// The nearest of the engine's own classes that it extends.
  const char* parent = "RefCounted";
  /// An abstract class of ours that stands between the two, if any.
  Class (*base)() = nullptr;
  /// Gets the engine's side of the new object. An abstract class has none.
  std::function<std::unique_ptr<Instance>(GDExtensionObjectPtr)> make{};
  std::vector<Method> methods{};
  GDExtensionClassNotification2 notify = nullptr;
};

template <class T>
std::unique_ptr<Instance> make_instance(GDExtensionObjectPtr /*object*/) {
  return std::make_unique<T>();
}

/// With its base, if that is new.
void register_class(Class type);
/// Takes back the last call of `register_class`.
void unregister_last_class();

}  // namespace mapstage::godot
