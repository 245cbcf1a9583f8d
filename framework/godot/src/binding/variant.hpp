// Godot's values, over its C interface.
//
// Every call into the engine goes by name through a Variant. That needs no generated code and no
// method hashes, so one build serves every Godot 4 from the oldest that the add-on names.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "binding/engine.hpp"
#include "mapstage/geometry.hpp"

namespace mapstage::godot {

using Type = GDExtensionVariantType;

/// A StringName. Making one takes a lock, so keep it outside a hot loop.
class Name {
 public:
  Name(const char* text);
  Name(const Name&) = delete;
  Name& operator=(const Name&) = delete;
  ~Name();

  void* native() const { return &data_; }

 private:
  mutable void* data_ = nullptr;
};

/// A Vector2, as a single-precision engine lays it out.
struct Vector2 {
  float x = 0;
  float y = 0;
};

/// The Variant type that stands for a C++ type. Cell is a Vector2i, and Rect a Rect2i.
template <class T>
constexpr Type type_of() {
  if (std::same_as<T, bool>) return GDEXTENSION_VARIANT_TYPE_BOOL;
  if (std::integral<T>) return GDEXTENSION_VARIANT_TYPE_INT;
  if (std::same_as<T, double>) return GDEXTENSION_VARIANT_TYPE_FLOAT;
  if (std::same_as<T, std::string>) return GDEXTENSION_VARIANT_TYPE_STRING;
  if (std::same_as<T, Vector2>) return GDEXTENSION_VARIANT_TYPE_VECTOR2;
  if (std::same_as<T, Cell>) return GDEXTENSION_VARIANT_TYPE_VECTOR2I;
  if (std::same_as<T, Rect>) return GDEXTENSION_VARIANT_TYPE_RECT2I;
  return GDEXTENSION_VARIANT_TYPE_NIL;
}

class Variant {
 public:
  Variant() = default;
  Variant(bool flag) : Variant(type_of<bool>(), &flag) {}
  Variant(std::int64_t whole) : Variant(type_of<std::int64_t>(), &whole) {}
  template <std::integral Whole>
  Variant(Whole whole) : Variant(static_cast<std::int64_t>(whole)) {}
  Variant(double number) : Variant(type_of<double>(), &number) {}
  Variant(Vector2 vector) : Variant(type_of<Vector2>(), &vector) {}
  Variant(Cell cell) : Variant(type_of<Cell>(), &cell) {}
  Variant(Rect rect) : Variant(type_of<Rect>(), &rect) {}
  Variant(std::string_view text);
  Variant(const std::string& text) : Variant(std::string_view(text)) {}
  Variant(const char* text) : Variant(std::string_view(text)) {}
  /// A copy of the engine's own form of a value.
  Variant(Type type, void* value);

  Variant(const Variant& other) : Variant(copy_of(other.native())) {}
  Variant(Variant&& other) noexcept { bytes_.swap(other.bytes_); }
  Variant& operator=(Variant other) noexcept {
    bytes_.swap(other.bytes_);
    return *this;
  }
  ~Variant();

  static Variant copy_of(GDExtensionConstVariantPtr variant);
  /// As GDScript's `Type(arguments)`.
  static Variant make(Type type, std::span<const Variant> arguments = {});
  /// An empty Array, typed unless `item` is nil.
  static Variant array(Type item = GDEXTENSION_VARIANT_TYPE_NIL);
  /// An Array[Vector2i].
  static Variant array(std::span<const Cell> cells);
  static Variant dictionary() { return make(GDEXTENSION_VARIANT_TYPE_DICTIONARY); }
  static Variant singleton(const Name& name);
  /// A new object of an engine class.
  static Variant instantiate(const char* class_name);

  Type type() const;
  /// False for null, zero and anything empty.
  explicit operator bool() const;
  /// As GDScript's str().
  std::string text() const;

  /// Throws std::invalid_argument if the value is no T. A whole number passes for a double.
  template <class T>
  T as() const {
    if constexpr (std::same_as<T, Variant>) {
      return *this;
    } else if constexpr (std::same_as<T, std::string>) {
      return text();
    } else if constexpr (std::same_as<T, int>) {
      return int(std::clamp<std::int64_t>(as<std::int64_t>(), INT32_MIN, INT32_MAX));
    } else {
      if constexpr (std::same_as<T, double>) {
        if (type() == type_of<int>()) return double(as<std::int64_t>());
      }
      return *static_cast<const T*>(content(type_of<T>()));
    }
  }

  /// The engine's own form of the value. Throws std::invalid_argument if it is of another type.
  void* content(Type expected) const;

  /// Throws std::runtime_error if there is no such method, or the object was freed.
  template <class... Arguments>
  Variant call(const Name& method, const Arguments&... arguments) const {
    const std::array<Variant, sizeof...(Arguments)> list{Variant(arguments)...};
    return call_with(method, list);
  }

  /// The number of items in an array or a dictionary.
  int size() const { return call("size").as<int>(); }
  /// An array's item or a dictionary's value; null if there is none.
  Variant operator[](const Variant& key) const;
  void set(const Variant& key, const Variant& value) const;

  /// Calls `visit(item)` for each item of an array.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int index = 0, count = size(); index < count; ++index) visit((*this)[index]);
  }

  /// The memory of a packed array, after resizing it to `count` items, which must not be 0.
  std::span<std::uint8_t> resize_bytes(std::size_t count) const;
  std::span<std::int32_t> resize_ints(std::size_t count) const;
  std::span<Vector2> resize_vectors(std::size_t count) const;

  void* native() const { return bytes_.data(); }

 private:
  Variant call_with(const Name& method, std::span<const Variant> arguments) const;

  /// All zero is null, and the engine moves Variants by copying their bytes.
  alignas(8) mutable std::array<unsigned char, 24> bytes_{};
};

}  // namespace mapstage::godot
