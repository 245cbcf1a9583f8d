// Builds values from yaml-cpp's events, not its nodes: nodes would keep duplicate keys, know no
// merge keys, and let aliases multiply without limit.
#include "mapstage/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <charconv>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include "mapstage/expression.hpp"
#include "typing_slips.hpp"

namespace mapstage {
namespace {

constexpr std::size_t max_depth = 32;
/// Tables are searched key by key.
constexpr std::size_t max_keys = 10'000;
/// In values and bytes of text, which anchors and aliases may copy in all.
constexpr std::size_t max_expansion = 1'000'000;

struct Extent {
  std::size_t size = 1;
  std::size_t depth = 0;
};

Extent extent_of(const Value& value) {
  Extent extent;
  const auto add = [&](const Value& child) {
    const Extent inner = extent_of(child);
    extent.size += inner.size;
    extent.depth = std::max(extent.depth, inner.depth + 1);
  };
  if (const auto* text = value.get<std::string>()) extent.size += text->size();
  for (const Value& item : value.items()) add(item);
  for (const Entry& entry : value.entries()) {
    extent.size += entry.name.size();
    add(entry.value);
  }
  return extent;
}

class Builder final : public YAML::EventHandler {
 public:
  Builder(std::string_view source, Location origin, bool has_lines)
      : source_(source), origin_(std::move(origin)), has_lines_(has_lines) {
    document_.where = origin_;
  }

  Value take() { return std::move(document_); }

  Location at(const YAML::Mark& mark) const {
    return has_lines_ ? Location{origin_.file, mark.line + 1, mark.column + 1} : origin_;
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // An empty value has no place of its own: the mark is that of whatever follows.
    Value null;
    null.where = !open_.empty() && open_.back().key ? open_.back().key->where : at(mark);
    add(std::move(null), anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    check_quotes(mark);
    Value value = text;
    value.where = at(mark);
    value.where.spelling = spelling_at(mark, text);
    add(std::move(value), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      throw ConfigError("an alias stands inside its own anchor", at(mark));
    check_depth(charge(found->second, at(mark)).depth, mark);
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Value::List{}, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Value::Table{}, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  /// A list or table that is being read.
  struct Open {
    Value value;
    YAML::anchor_t anchor = YAML::NullAnchor;
    /// How far the later lines of a quoted text in it must be indented.
    std::size_t indent = 0;
    /// A table's key that waits for its value.
    std::optional<Entry> key{};
    std::set<std::string> names{};
    Value::List merges{};
  };

  /// What an expression needs in order to place a mistake. Null for text that stands as it is.
  std::shared_ptr<const std::string> spelling_at(const YAML::Mark& mark,
                                                 std::string_view text) const {
    const std::string_view source =
        source_.substr(std::min(std::size_t(mark.pos), source_.size()), 4 * text.size() + 80);
    if (text.size() > max_expression_length || source.starts_with(text)) return nullptr;
    const std::size_t length = spelt_length(text, source);
    if (length == std::string_view::npos) return nullptr;
    return std::make_shared<const std::string>(source.substr(0, length));
  }

  /// yaml-cpp lets a quote run on over the keys below it, to the next quote or the end of the file.
  void check_quotes(const YAML::Mark& mark) const {
    std::size_t at = std::min(std::size_t(mark.pos), source_.size());
    while (at < source_.size() && (source_[at] == '&' || source_[at] == '!'))
      at = source_.find_first_not_of(" \t\n", source_.find_first_of(" \t\n", at));
    if (at >= source_.size() || (source_[at] != '"' && source_[at] != '\'')) return;
    const char quote = source_[at];
    const std::size_t indent = open_.empty() ? 0 : open_.back().indent;
    while (++at < source_.size()) {
      const std::string_view pair = source_.substr(at, 2);
      if (quote == '"' ? pair == R"(\")" || pair == R"(\\)" : pair == "''") {
        ++at;
      } else if (source_[at] == quote) {
        return;
      } else if (source_[at] == '\n') {
        const std::size_t next = source_.find_first_not_of(" \t", at + 1);
        if (next < source_.size() && source_[next] != '\n' && next - at - 1 < indent) break;
      }
    }
    throw ConfigError(
        fmt::format("the quote {0} is not closed: end the text with another {0}", quote),
        this->at(mark));
  }

  void check_depth(std::size_t more, const YAML::Mark& mark) const {
    if (open_.size() + more > max_depth) {
      throw ConfigError(fmt::format("this is nested deeper than the limit of {} levels", max_depth),
                        at(mark));
    }
  }

  Extent charge(const Value& copied, const Location& where) {
    const Extent extent = extent_of(copied);
    expansion_ += extent.size;
    if (expansion_ > max_expansion) {
      throw ConfigError(
          fmt::format("aliases expand past the limit of {} values and characters", max_expansion),
          where);
    }
    return extent;
  }

  void open(Value value, const YAML::Mark& mark, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    check_depth(1, mark);
    value.where = at(mark);
    // A block's mark may be that of its anchor, so its line's indentation counts, not its column.
    std::size_t indent = open_.empty() ? 0 : open_.back().indent;
    if (style == YAML::EmitterStyle::Block) {
      const std::string_view before =
          source_.substr(std::size_t(mark.pos - mark.column), std::size_t(mark.column));
      indent = std::min(before.find_first_not_of(" -"), before.size()) + 1;
    }
    open_.push_back({std::move(value), anchor, indent});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    for (const Value& merged : done.merges) {
      if (!merged.get<Value::Table>())
        throw ConfigError("only tables can be merged with <<", merged.where);
      for (const Entry& entry : merged.entries()) {
        if (done.names.insert(entry.name).second) done.value.get<Value::Table>()->push_back(entry);
      }
    }
    if (done.names.size() > max_keys) {
      throw ConfigError(fmt::format("this table has more keys than the limit of {}", max_keys),
                        done.value.where);
    }
    add(std::move(done.value), done.anchor);
  }

  void add(Value value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge(value, value.where);
      anchors_[anchor] = value;
    }
    if (open_.empty()) {
      if (value.is_null()) return;
      if (!document_.is_null())
        throw ConfigError("a second document starts here: keep one to a file", value.where);
      document_ = std::move(value);
    } else if (auto* list = open_.back().value.get<Value::List>()) {
      list->push_back(std::move(value));
    } else if (open_.back().key) {
      add_entry(open_.back(), std::move(value));
    } else if (value.is_null() || value.get<std::string>()) {
      // A bare ~ is null to YAML, but as a key it is meant as the character.
      open_.back().key = Entry{value.is_null() ? "~" : value.text(), {}, value.where};
    } else {
      throw ConfigError("a key must be plain text", value.where);
    }
  }

  static void add_entry(Open& table, Value value) {
    Entry entry = *std::exchange(table.key, std::nullopt);
    if (entry.name == "<<") {
      const Value::List merged = value.get<Value::List>() ? value.items() : Value::List(1, value);
      table.merges.insert(table.merges.end(), merged.begin(), merged.end());
      return;
    }
    if (!table.names.insert(entry.name).second) {
      throw ConfigError(fmt::format("the key {} is given twice: keep one", entry.name),
                        entry.where);
    }
    entry.value = std::move(value);
    table.value.get<Value::Table>()->push_back(std::move(entry));
  }

  std::string_view source_;
  Location origin_;
  bool has_lines_;
  Value document_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Value> anchors_;
  std::size_t expansion_ = 0;
};

/// JSON writes a character past U+FFFF as two escapes, of which yaml-cpp takes neither.
std::string with_surrogates_joined(std::string_view text) {
  const auto unit_at = [&](std::size_t at) {
    unsigned unit = 0;
    if (at + 6 <= text.size() && text.substr(at, 2) == "\\u")
      std::from_chars(text.data() + at + 2, text.data() + at + 6, unit, 16);
    return unit;
  };
  std::string joined;
  for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
    const unsigned high = unit_at(at) - 0xd800;
    const unsigned low = unit_at(at + 6) - 0xdc00;
    const bool is_pair = high < 0x400 && low < 0x400;
    length = is_pair ? 12 : text[at] == '\\' ? 2 : 1;
    joined +=
        is_pair ? fmt::format("\\U{:08x}", 0x10000 + (high << 10 | low)) : text.substr(at, length);
  }
  return joined;
}

Value parse(const std::string& text, const std::string& origin, bool has_lines) {
  Builder builder(text, Location::in(origin), has_lines);
  std::istringstream stream(text);
  try {
    YAML::Parser parser(stream);
    // yaml-cpp finds empty documents without end in some stray text, such as a leading comma.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == 8)
        throw ConfigError("this is not valid YAML: it has stray text, such as a leading comma",
                          Location::in(origin));
    }
  } catch (const YAML::Exception& error) {
    // With a last line end, the open quote reaches the builder, which knows where it starts.
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR && !text.ends_with('\n'))
      return parse(text + '\n', origin, has_lines);
    if (error.msg.starts_with(YAML::ErrorMsg::INVALID_UNICODE)) {
      if (const std::string joined = with_surrogates_joined(text); joined != text)
        return parse(joined, origin, has_lines);
    }
    if (has_lines) check_brackets(text, origin, error.mark.line + 1);
    throw ConfigError("this is not valid YAML: " + error.msg +
                          ". Check the indentation, brackets and quotes here and just above",
                      builder.at(error.mark));
  }
  return builder.take();
}

}  // namespace

Value parse_yaml(std::string_view bytes, const std::string& path) {
  check_file_size(path, bytes.size(), max_yaml_bytes);
  std::string text = decode_text(bytes, path);
  check_typing_slips(text, path);
  return parse(text, path, true);
}

Value parse_yaml_argument(std::string_view text, const std::string& origin) {
  check_file_size("the value", text.size(), max_yaml_bytes);
  return parse(decode_text(text, origin), origin, false);
}

}  // namespace mapstage
