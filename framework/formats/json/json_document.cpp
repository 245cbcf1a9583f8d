// The one file that includes nlohmann-json, which is slow to compile.
#include "json/json_document.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "mapstage/json.hpp"

namespace mapstage {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t max_depth = 64;
/// Outside grids. Each takes about 64 bytes.
constexpr std::size_t max_values = 4'000'000;

Json json_of(const Value& value) {
  return std::visit(Overloaded{[](std::monostate) { return Json(); },
                               [](const Value::List& list) {
                                 Json json = Json::array();
                                 for (const Value& item : list) json.push_back(json_of(item));
                                 return json;
                               },
                               [](const Value::Table& table) {
                                 Json json = Json::object();
                                 auto& object = json.get_ref<Json::object_t&>();
                                 object.reserve(table.size());
                                 for (const Entry& entry : table)
                                   object.emplace_back(entry.name, json_of(entry.value));
                                 return json;
                               },
                               [](const auto& scalar) { return Json(scalar); }},
                    value.data);
}

/// Receives nlohmann-json's SAX events.
class Builder {
 public:
  Builder(const std::string& path, bool sets_grids_aside)
      : where_(Location::in(path)), sets_grids_aside_(sets_grids_aside) {}

  JsonDocument take() { return std::move(document_); }

  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t whole) {
    if (!in_grid_) return add(whole);
    document_.grids.back().push_back(whole);
    return true;
  }
  bool number_unsigned(std::uint64_t whole) {
    return whole >> 63 != 0 ? add(double(whole)) : number_integer(std::int64_t(whole));
  }
  bool number_float(double number, const std::string& /*text*/) { return add(number); }
  bool string(std::string& text) { return add(std::move(text)); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }

  bool key(std::string& name) {
    open_.back().get<Value::Table>()->push_back({std::move(name), {}, where_});
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Value::Table{}); }
  bool end_object() { return close(); }

  bool start_array(std::size_t /*size*/) {
    const bool is_grid = is_under(1, "data") && (is_under(3, "layers") || is_under(3, "chunks"));
    if (in_grid_ || !sets_grids_aside_ || !is_grid) return open(Value::List{});
    add(Value::Table{{grid_key, document_.grids.size()}});
    document_.grids.emplace_back();
    in_grid_ = true;
    return true;
  }
  bool end_array() { return std::exchange(in_grid_, false) || close(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) const {
    const std::string_view what = error.what();
    const bool more = what.find("; expected end of input") != std::string_view::npos;
    throw ConfigError(more ? "there is more than one map or value in this file: keep one"
                           : fmt::format("this is not valid JSON, or it is cut short: {:.200}",
                                         what.substr(what.find("] ") + 2)),
                      where_);
  }

  /// No JSON key can be this, since it is not UTF-8.
  static constexpr const char* grid_key = "\xff";

 private:
  /// Whether the table `levels` up is reading the value of `name`.
  bool is_under(std::size_t levels, std::string_view name) const {
    if (open_.size() < levels) return false;
    const Value::Table& entries = open_[open_.size() - levels].entries();
    return !entries.empty() && entries.back().name == name;
  }

  bool open(Value value) {
    if (in_grid_) return add(std::move(value));
    if (open_.size() == max_depth)
      throw ConfigError(fmt::format("this is nested deeper than the limit of {} levels", max_depth),
                        where_);
    open_.push_back(std::move(value));
    return true;
  }

  bool close() {
    Value done = std::move(open_.back());
    open_.pop_back();
    return add(std::move(done));
  }

  bool add(Value value) {
    if (in_grid_)
      throw ConfigError("a layer's data holds something that is no whole number", where_);
    if (++values_ > max_values)
      throw ConfigError(
          fmt::format("this has more values than the limit of {}, not counting grids", max_values),
          where_);
    value.where = where_;
    if (open_.empty()) {
      document_.root = std::move(value);
    } else if (auto* list = open_.back().get<Value::List>()) {
      list->push_back(std::move(value));
    } else {
      open_.back().get<Value::Table>()->back().value = std::move(value);
    }
    return true;
  }

  Location where_;
  bool sets_grids_aside_;
  JsonDocument document_;
  std::vector<Value> open_;
  bool in_grid_ = false;
  std::size_t values_ = 0;
};

JsonDocument parse(std::string_view bytes, const std::string& path, bool sets_grids_aside) {
  Builder builder(path, sets_grids_aside);
  Json::sax_parse(decode_text(bytes, path), &builder);
  return builder.take();
}

}  // namespace

const std::vector<std::int64_t>* JsonDocument::grid(const Value& value) const {
  const auto* index = value[Builder::grid_key].get<std::int64_t>();
  return index ? &grids[std::size_t(*index)] : nullptr;
}

JsonDocument parse_json_document(std::string_view bytes, const std::string& path) {
  return parse(bytes, path, true);
}

Value parse_json(std::string_view bytes, const std::string& path) {
  return parse(bytes, path, false).root;
}

std::string to_json(const Value& value, int indent) {
  return json_of(value).dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace mapstage
