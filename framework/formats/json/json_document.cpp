// The one file that includes nlohmann-json, which is slow to compile.
#include "json/json_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>

#include "mapstage/names.hpp"
#include "src/reading.hpp"

namespace mapstage {
namespace {

using Json = nlohmann::ordered_json;

/// Outside grids. Each takes about 64 bytes. The largest dungeon has 34 million as a .tmj.
constexpr std::size_t max_values = 48'000'000;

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

/// The parser's input. It reads no further than the bracket that it reports, so the builder can
/// move it on from there.
class Cursor final : public std::streambuf {
 public:
  explicit Cursor(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }

  std::string_view behind() const { return {eback(), gptr()}; }
  std::string_view ahead() const { return {gptr(), egptr()}; }
  void skip(std::size_t bytes) { setg(eback(), gptr() + bytes, egptr()); }
};

/// No JSON key can be this, since it is not UTF-8.
constexpr const char* grid_key = "\xff";

/// Receives nlohmann-json's SAX events.
class Builder {
 public:
  Builder(JsonDocument& document, Cursor& cursor, const std::string& path, bool has_grids)
      : document_(document), cursor_(cursor), where_(Location::in(path)), has_grids_(has_grids) {}

  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t whole) { return add(whole); }
  /// A seed may have all 64 bits, which text keeps.
  bool number_unsigned(std::uint64_t whole) {
    return whole >> 63 != 0 ? add(std::to_string(whole)) : add(whole);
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
    if (!has_grids_ || !at_grid()) return open(Value::List{});
    // The parser takes twenty times as long over a number as a NumberList does.
    const std::string_view numbers = cursor_.ahead().substr(0, cursor_.ahead().find(']'));
    if (numbers.find('[') != std::string_view::npos)
      throw ConfigError("a layer's data holds a list, which is no whole number: join its rows");
    document_.grids.emplace_back(cursor_.behind().size(), numbers.size());
    cursor_.skip(numbers.size());
    return open(Value::Table{{grid_key, document_.grids.size() - 1}});
  }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) const {
    // Its own line and column leave out what was skipped.
    std::string_view what = error.what();
    what.remove_prefix(what.find(error.id < 200 ? ": " : "] ") + 2);
    const std::string_view read = cursor_.behind();
    const bool more = what.ends_with("; expected end of input");
    throw ConfigError(
        more ? "there is more than one map or value in this file: keep one"
             : fmt::format("this is not valid JSON, or it is cut short: {:.200}", what),
        {where_.file, 1 + int(std::count(read.begin(), read.end(), '\n')),
         int(read.size() - (read.rfind('\n') + 1))});
  }

 private:
  /// Whether the way here is through "layers", "chunks" and "surroundings" alone, and ends in
  /// "data".
  bool at_grid() const {
    if (open_.size() < 3 || open_.size() % 2 == 0) return false;
    for (std::size_t level = 0; level < open_.size(); level += 2) {
      const Value::Table& entries = open_[level].entries();
      if (entries.empty()) return false;
      const std::string& key = entries.back().name;
      if (level + 1 == open_.size()) return same_name(key, "data");
      if (!same_name(key, "layers") && !same_name(key, "chunks") && key != "surroundings") break;
    }
    return false;
  }

  bool open(Value value) {
    check_nesting(open_.size() + 1);
    open_.push_back(std::move(value));
    return true;
  }

  bool close() {
    Value done = std::move(open_.back());
    open_.pop_back();
    return add(std::move(done));
  }

  bool add(Value value) {
    check_count(++values_, max_values, "values outside grids");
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

  JsonDocument& document_;
  Cursor& cursor_;
  Location where_;
  bool has_grids_;
  std::vector<Value> open_;
  std::size_t values_ = 0;
};

JsonDocument parse(std::string text, const std::string& path, bool has_grids) {
  JsonDocument document{std::move(text)};
  Cursor cursor(document.text);
  std::istream input(&cursor);
  Builder builder(document, cursor, path, has_grids);
  within(path, [&] {
    check_value_count(document.text);
    Json::sax_parse(input, &builder);
  });
  return document;
}

bool is_printable_ascii(std::string_view text) {
  // Without an early exit, this is vectorised.
  std::uint8_t highest = 0;
  for (const char each : text) highest = std::max(highest, std::uint8_t(each - ' '));
  return highest <= '~' - ' ';
}

/// The library decodes text a byte at a time, which takes 2 ms for each megabyte of base64.
std::string json_text(std::string_view text) {
  std::string json = "\"";
  json.reserve(text.size() + text.size() / 16 + 2);
  std::size_t quote = text.find('"');
  std::size_t backslash = text.find('\\');
  std::size_t done = 0;
  for (std::size_t next = 0; (next = std::min(quote, backslash)) != std::string_view::npos;) {
    json.append(text.substr(done, next - done)) += '\\';
    done = next;
    (next == quote ? quote : backslash) = text.find(text[next], next + 1);
  }
  json.append(text.substr(done)) += '"';
  return json;
}

}  // namespace

std::optional<std::string_view> JsonDocument::grid(const Value& value) const {
  const auto* index = value[grid_key].get<std::int64_t>();
  if (!index) return std::nullopt;
  const auto [start, length] = grids[std::size_t(*index)];
  return std::string_view(text).substr(start, length);
}

void check_value_count(std::string_view text) {
  if (text.size() < max_values) return;
  // Each value but the outermost follows a comma or an opening bracket.
  std::size_t values = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    values += text[at] == ',' || text[at] == '[' || text[at] == '{' ? 1U : 0U;
    if (text[at] != '[') continue;
    const std::size_t key_end = text.substr(0, at).find_last_not_of(" \t\n:") + 1;
    if (key_end >= 6 && same_name(text.substr(key_end - 6, 6), R"("data")"))
      at = std::min(text.find(']', at), text.size());
  }
  check_count(values, max_values, "values outside grids");
}

void check_readable_json(const MapContext& map, std::string_view text) {
  check_readable("JSON", [&] {
    check_file_size("the file", text.size(), max_map_bytes);
    check_value_count(text);
    check_count(map.layers().size(), max_layers, "layers");
    std::size_t tile_layers = 0;
    for (const Layer& layer : map.layers()) {
      check_count(layer.name.size(), max_name_bytes, "bytes in a layer's name");
      const auto* tiles = std::get_if<Tiles>(&layer.data);
      if (!tiles) continue;
      check_count(++tile_layers, max_tile_layers, "tile layers");
      for (const Tile& tile : tiles->legend())
        check_count(tile.name.size(), max_name_bytes, "bytes in a tile's name");
    }
  });
}

JsonDocument parse_json_document(std::string text, const std::string& path) {
  return parse(std::move(text), path, true);
}

Value parse_json(std::string_view bytes, const std::string& path) {
  return parse(decode_text(bytes, path), path, false).root;
}

std::string to_json(const Value& value, int indent) {
  if (const auto* text = value.get<std::string>(); text && is_printable_ascii(*text))
    return json_text(*text);
  if (value.get<std::int64_t>() || value.get<bool>()) return value.text();
  return json_of(value).dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace mapstage
