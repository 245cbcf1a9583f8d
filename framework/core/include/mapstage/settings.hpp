// Declares settings and reads their values in one step. Run over a config's table, it binds and
// validates; run over nothing, it yields the defaults and the schema.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "mapstage/setting_types.hpp"

namespace mapstage {

/// A wrong value never throws here. It is recorded and the default is used in its place, so that
/// one pass finds every problem.
class Settings {
 public:
  /// May rewrite a given value, knowing its schema, before the setting's type reads it.
  using Prepare = std::function<void(Value& value, const Value& schema)>;

  explicit Settings(Value given = {}, Prepare prepare = {});

  /// A setting with a default. `help` says what the value does to the map.
  template <class Type>
  ResultOf<Type> setting(std::string_view key, const Type& type, const Value& fallback,
                         std::string_view help) {
    return bound(key, type, fallback, help, false).value_or(ResultOf<Type>{});
  }

  /// A setting that may be left out, or be null.
  template <class Type>
  std::optional<ResultOf<Type>> optional(std::string_view key, const Type& type,
                                         std::string_view help) {
    return bound(key, type, {}, help, false);
  }

  /// A setting that must be given. Where it is not, that is recorded and the result is empty.
  template <class Type>
  std::optional<ResultOf<Type>> required(std::string_view key, const Type& type,
                                         std::string_view help) {
    return bound(key, type, {}, help, true);
  }

  /// Records a problem that no single type can see, at the setting `key` if it was given.
  void reject(std::string_view key, std::string message);
  /// Records the problems of `error`. Those with no place of their own are put at `key`.
  void reject(std::string_view key, const ConfigError& error);
  bool ok() const { return problems_.empty(); }
  const std::vector<Problem>& problems() const { return problems_; }

  /// Records the given keys that nothing declared, and returns every problem.
  /// `elsewhere` are keys that were taken out before, which a misspelt one may have meant.
  std::vector<Problem> finish(std::vector<std::string> elsewhere = {});
  /// `finish`, but throws ConfigError if there is a problem.
  void check();

  /// Every setting in canonical form, defaults included.
  const Value& resolved() const { return resolved_; }
  /// The JSON Schema of the table.
  const Value& schema() const { return schema_; }

 private:
  template <class Type>
  std::optional<ResultOf<Type>> bound(std::string_view key, const Type& type, const Value& fallback,
                                      std::string_view help, bool needed) {
    std::optional<ResultOf<Type>> result;
    declare(key, type.schema(), fallback, help, needed);
    bind(key, fallback, needed, [&](Value& value) { result = type.read(value); });
    return result;
  }

  void declare(std::string_view key, Value schema, const Value& fallback, std::string_view help,
               bool needed);
  void bind(std::string_view key, const Value& fallback, bool needed,
            const std::function<void(Value&)>& read);
  Location place_of(std::string_view key) const;

  Value given_;
  Prepare prepare_;
  Value resolved_ = Value::Table{};
  Value schema_;
  std::vector<Problem> problems_;
};

/// The setting type for a nested table. `declare` takes a Settings& and returns the C++ value.
template <class Declare>
struct Group {
  Declare declare;

  Value schema() const {
    Settings settings;
    declare(settings);
    return settings.schema();
  }

  auto read(Value& value) const {
    Settings settings(value);
    auto result = declare(settings);
    settings.check();
    value = settings.resolved();
    return result;
  }
};
template <class Declare>
Group(Declare) -> Group<Declare>;

}  // namespace mapstage
