#include "binding/variant.hpp"

#include <stdexcept>

namespace mapstage::godot {
namespace {

constexpr std::size_t type_count = GDEXTENSION_VARIANT_TYPE_VARIANT_MAX;

/// What `look_up` gives for each type but nil.
template <class LookUp>
auto by_type(LookUp look_up) {
  std::array<decltype(look_up(Type{})), type_count> table{};
  for (std::size_t type = 1; type < type_count; ++type) table[type] = look_up(Type(type));
  return table;
}

void destroy(Type type, void* value) { engine.variant_get_ptr_destructor(type)(value); }

/// Takes over a String.
std::string utf8_of(void* string) {
  const auto convert = engine.string_to_utf8_chars;
  std::string text(std::size_t(convert(&string, nullptr, 0)), 0);
  convert(&string, text.data(), GDExtensionInt(text.size()));
  destroy(GDEXTENSION_VARIANT_TYPE_STRING, &string);
  return text;
}

std::string name_of(Type type) {
  void* string = nullptr;
  engine.variant_get_type_name(type, &string);
  return utf8_of(string);
}

/// The engine takes arguments as a list of pointers.
struct Pointers {
  explicit Pointers(std::span<const Variant> arguments) {
    for (const Variant& argument : arguments) list.at(std::size_t(count++)) = argument.native();
  }

  std::array<GDExtensionConstVariantPtr, 6> list{};
  int count = 0;
};

void resize(const Variant& array, std::size_t count) {
  // It is never freed, since the engine is gone before statics are destroyed.
  static const Name* const method = new Name("resize");
  if (array.call(*method, count)) throw std::bad_alloc();
}

template <class Item, class Index>
std::span<Item> resized(const Variant& array, Type type, std::size_t count, Index index) {
  resize(array, count);
  return {static_cast<Item*>(index(array.content(type), 0)), count};
}

}  // namespace

Name::Name(const char* text) { engine.string_name_new_with_utf8_chars(&data_, text); }

Name::~Name() { destroy(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &data_); }

Variant::Variant(Type type, void* value) {
  static const auto constructors = by_type(engine.get_variant_from_type_constructor);
  constructors[type](native(), value);
}

Variant::Variant(std::string_view text) {
  void* string = nullptr;
  engine.string_new_with_utf8_chars_and_len2(&string, text.empty() ? "" : text.data(),
                                             GDExtensionInt(text.size()));
  *this = Variant(GDEXTENSION_VARIANT_TYPE_STRING, &string);
  destroy(GDEXTENSION_VARIANT_TYPE_STRING, &string);
}

Variant::~Variant() { engine.variant_destroy(native()); }

Variant Variant::copy_of(GDExtensionConstVariantPtr variant) {
  Variant copy;
  engine.variant_new_copy(copy.native(), variant);
  return copy;
}

Variant Variant::make(Type type, std::span<const Variant> arguments) {
  const Pointers pointers(arguments);
  Variant made;
  GDExtensionCallError error{};
  engine.variant_construct(type, made.native(), pointers.list.data(), pointers.count, &error);
  if (error.error != GDEXTENSION_CALL_OK)
    throw std::runtime_error("cannot make a " + name_of(type));
  return made;
}

Variant Variant::array(Type item) {
  Variant list = make(GDEXTENSION_VARIANT_TYPE_ARRAY);
  if (item == GDEXTENSION_VARIANT_TYPE_NIL) return list;
  // An empty StringName is a null pointer.
  const void* const no_class = nullptr;
  engine.array_set_typed(list.content(GDEXTENSION_VARIANT_TYPE_ARRAY), item, &no_class,
                         Variant().native());
  return list;
}

Variant Variant::array(std::span<const Cell> cells) {
  Variant list = array(type_of<Cell>());
  resize(list, cells.size());
  // A typed array is filled with zeros of its type, and writing over those skips every check.
  const auto item = engine.array_operator_index;
  const auto inside = engine.variant_get_ptr_internal_getter(type_of<Cell>());
  void* items = list.content(GDEXTENSION_VARIANT_TYPE_ARRAY);
  for (std::size_t index = 0; index < cells.size(); ++index)
    *static_cast<Cell*>(inside(item(items, GDExtensionInt(index)))) = cells[index];
  return list;
}

Variant Variant::singleton(const Name& name) {
  void* object = engine.global_get_singleton(name.native());
  return {GDEXTENSION_VARIANT_TYPE_OBJECT, &object};
}

Variant Variant::instantiate(const char* class_name) {
  return singleton("ClassDB").call("instantiate", class_name);
}

Type Variant::type() const { return engine.variant_get_type(native()); }

Variant::operator bool() const { return engine.variant_booleanize(native()) != 0; }

std::string Variant::text() const {
  void* string = nullptr;
  engine.variant_stringify(native(), &string);
  return utf8_of(string);
}

void* Variant::content(Type expected) const {
  static const auto getters = by_type(engine.variant_get_ptr_internal_getter);
  if (type() != expected) {
    throw std::invalid_argument("expected " + name_of(expected) + ", but got " + name_of(type()));
  }
  return getters[expected](native());
}

Variant Variant::call_with(const Name& method, std::span<const Variant> arguments) const {
  const Pointers pointers(arguments);
  Variant result;
  GDExtensionCallError error{};
  engine.variant_call(native(), method.native(), pointers.list.data(), pointers.count,
                      result.native(), &error);
  if (error.error != GDEXTENSION_CALL_OK) {
    const Variant name(GDEXTENSION_VARIANT_TYPE_STRING_NAME, method.native());
    throw std::runtime_error("cannot call " + name.text() + "() on " + text());
  }
  return result;
}

Variant Variant::operator[](const Variant& key) const {
  Variant value;
  GDExtensionBool valid = 0;
  engine.variant_get(native(), key.native(), value.native(), &valid);
  return valid != 0 ? value : Variant();
}

void Variant::set(const Variant& key, const Variant& value) const {
  GDExtensionBool valid = 0;
  engine.variant_set(native(), key.native(), value.native(), &valid);
  if (valid == 0) throw std::runtime_error("cannot set " + key.text() + " of " + text());
}

std::span<std::uint8_t> Variant::resize_bytes(std::size_t count) const {
  return resized<std::uint8_t>(*this, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, count,
                               engine.packed_byte_array_operator_index);
}

std::span<std::int32_t> Variant::resize_ints(std::size_t count) const {
  return resized<std::int32_t>(*this, GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY, count,
                               engine.packed_int32_array_operator_index);
}

std::span<Vector2> Variant::resize_vectors(std::size_t count) const {
  return resized<Vector2>(*this, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY, count,
                          engine.packed_vector2_array_operator_index);
}

}  // namespace mapstage::godot
