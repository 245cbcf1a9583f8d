#include "mapstage/settings.hpp"

#include <fmt/format.h>

#include <set>

#include "mapstage/names.hpp"

namespace mapstage {
namespace {

std::string unknown_key_message(const Entry& entry, const std::vector<std::string>& known) {
  // Between braces, YAML reads `spread: 0,5` as `spread: 0` and an empty key `5`.
  if (entry.value.is_null() && entry.name.find_first_not_of("0123456789") == std::string::npos) {
    return fmt::format(
        "the number that ends in ,{} has a comma in it: write a decimal point, as in 0.5",
        entry.name);
  }
  if (entry.value.is_null() && entry.name.find(':') != std::string::npos) {
    return fmt::format("{} needs a space after its colon", entry.name);
  }
  return fmt::format("unknown key {}: {}", entry.name,
                     known.empty() ? "there are no settings here" : suggest(entry.name, known));
}

}  // namespace

Settings::Settings(Value given, Prepare prepare)
    : given_(std::move(given)),
      prepare_(std::move(prepare)),
      schema_(Value::Table{
          {"type", "object"}, {"properties", Value::Table{}}, {"additionalProperties", false}}) {
  if (given_.is_null() || given_.get<Value::Table>()) return;
  try {
    throw_expected("keys with values, as in {key: value}", given_);
  } catch (const ConfigError& error) {
    problems_ = error.problems();
  }
}

void Settings::declare(std::string_view key, Value schema, const Value& fallback,
                       std::string_view help, bool needed) {
  if (schema_["properties"].find(key))
    reject(key, fmt::format("the setting {} is declared twice", key));
  schema.at("description") = help;
  if (!fallback.is_null()) schema.at("default") = fallback;
  schema_.at("properties").at(key) = std::move(schema);
  if (needed) {
    Value::List keys = schema_["required"].items();
    keys.emplace_back(key);
    schema_.at("required") = std::move(keys);
  }
}

void Settings::bind(std::string_view key, const Value& fallback, bool needed,
                    const std::function<void(Value&)>& read) {
  const auto take = [&](Value value) {
    try {
      if (prepare_) prepare_(value, schema_["properties"][key]);
      read(value);
      resolved_.at(key) = std::move(value);
      return true;
    } catch (const ConfigError& error) {
      reject(key, error);
      return false;
    }
  };
  const Value* value = given_.find(key);
  const bool unset = !value || (value->is_null() && fallback.is_null());
  if (!unset && take(*value)) return;
  if (unset && needed) {
    reject(key, fmt::format("the key {} is missing. {}", key,
                            schema_["properties"][key]["description"].text()));
  }
  if (!fallback.is_null()) take(fallback);
}

Location Settings::place_of(std::string_view key) const {
  const Entry* entry = find_named(given_.entries(), key);
  if (entry && entry->where.file) return entry->where;
  return entry && entry->value.where.file ? entry->value.where : given_.where;
}

void Settings::reject(std::string_view key, std::string message) {
  problems_.push_back({place_of(key), "", std::move(message)});
}

void Settings::reject(std::string_view key, const ConfigError& error) {
  for (Problem problem : error.problems()) {
    if (!problem.where.file) problem.where = place_of(key);
    if (!key.empty()) problem.message = fmt::format("{}: {}", key, problem.message);
    problems_.push_back(std::move(problem));
  }
}

std::vector<Problem> Settings::finish(std::vector<std::string> elsewhere) {
  constexpr std::size_t enough = 100;
  const Value& declared = schema_["properties"];
  std::vector<std::string> known = std::move(elsewhere);
  for (const Entry& entry : declared.entries()) known.push_back(entry.name);
  std::set<std::string> seen;
  for (const Entry& entry : given_.entries()) {
    if (problems_.size() >= enough) break;
    if (!declared.find(entry.name)) {
      reject(entry.name, unknown_key_message(entry, known));
    } else if (!seen.insert(lower_case(entry.name)).second) {
      problems_.push_back(
          {entry.where, "", fmt::format("the key {} is given twice: keep one", entry.name)});
    }
  }
  return problems_;
}

void Settings::check() {
  if (!finish().empty()) throw ConfigError(problems_);
}

}  // namespace mapstage
