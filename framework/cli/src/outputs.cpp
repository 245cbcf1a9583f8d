#include "outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "common_options.hpp"
#include "console.hpp"
#include "mapstage/names.hpp"

namespace mapstage::cli {
namespace {

constexpr std::string_view seed_field = "{seed}";
constexpr std::string_view default_format = "ascii";

}  // namespace

Option output_option() {
  return {"output", "FILE",
          "Write to FILE, in the format of its extension. {seed} in the name is replaced; - is "
          "standard output.",
          true, 'o'};
}

Option map_format_option() {
  std::vector<std::string> names = builtin_formats().written_formats();
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string& name) { return name == default_format; });
  return format_option("The format of standard output, or else of the files", std::move(names));
}

std::string file_name_from(std::string_view text) {
  std::string name(text);
  for (char& c : name) {
    if (std::uint8_t(c) < ' ' || std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos)
      c = '_';
  }
  if (name.find_first_not_of('.') == std::string::npos) name.assign(name.size(), '_');
  return name;
}

std::string with_seed(std::string pattern, const Seed& seed) {
  boost::replace_all(pattern, seed_field, file_name_from(seed.text()));
  return pattern;
}

Outputs::Outputs(const Arguments& arguments, const Registry& registry,
                 const WriteOptions& options) {
  const Format* chosen =
      arguments.has("format") ? &registry.format(*arguments.get("format")) : nullptr;
  const std::vector<std::string> patterns =
      arguments.has("output") ? arguments.all("output") : std::vector<std::string>{"-"};
  const bool prints = std::count(patterns.begin(), patterns.end(), "-") > 0;
  for (const std::string& pattern : patterns) {
    if (is_world_path(pattern))
      throw ConfigError("only generate writes a .world, from the config of an endless world");
    if (pattern == "-") {
      add("", chosen ? *chosen : registry.format(default_format), options);
    } else {
      add(pattern, chosen && !prints ? *chosen : registry.format_for_path(pattern), options);
    }
  }
}

void Outputs::add(const std::string& pattern, const Format& format, WriteOptions options) {
  const bool per_seed = pattern.find(seed_field) != std::string::npos;
  options.several = options.several && !per_seed;
  if (options.several && !format.holds_several) {
    throw ConfigError(
        fmt::format("a {} file holds one map: put {{seed}} in its name, as in -o 'map_{{seed}}.{}'",
                    format.name, format.extensions.front()));
  }
  if (pattern.empty()) {
    options.terminal_columns = output_columns();
    options.colour = output_wants_colour();
    if (format.name == "png" && options.terminal_columns > 0)
      throw ConfigError("a terminal cannot show a PNG: add -o map.png");
  }
  targets_.push_back({pattern, format.prepare(options), per_seed});
  if (!per_seed) refuse_if_input(pattern);
}

void Outputs::encode(Export item, Pending& pending) const {
  for (std::size_t index = 0; index < targets_.size(); ++index) {
    const Target& target = targets_[index];
    item.path = target.per_seed ? with_seed(target.pattern, item.map.seed()) : target.pattern;
    // The first map adds a piece for every target, so a stream's one piece has its target's index.
    const bool appends = !target.per_seed && index < pending.pieces_.size();
    target.writer(item,
                  (appends ? pending.pieces_[index]
                           : pending.pieces_.emplace_back(Pending::Piece{index, item.path, {}}))
                      .written);
  }
}

void Outputs::deliver(const Pending& pending) {
  // Only now are the names with a seed known, and all the images that the writers read.
  for (const Pending::Piece& piece : pending.pieces_) {
    if (!targets_[piece.target].file) refuse_if_input(piece.path);
  }
  for (const Pending::Piece& piece : pending.pieces_) {
    Target& target = targets_[piece.target];
    if (target.pattern.empty()) {
      if (!piece.written.sidecars.empty())
        tell("note: this format needs files beside it, which only -o FILE writes");
      print(piece.written.bytes);
      continue;
    }
    save_sidecars(piece.path, piece.written.sidecars);
    if (target.per_seed) {
      save_file(piece.path, piece.written.bytes);
      continue;
    }
    if (!target.file) target.file = std::make_unique<OutputFile>(piece.path);
    target.file->write(piece.written.bytes);
  }
}

void Outputs::finish() {
  flush_output();
  for (const Target& target : targets_) {
    if (target.file) target.file->close();
  }
  for (const Target& target : targets_) {
    if (target.file) target.file->commit();
  }
}

bool Outputs::saves_each_map() const {
  return std::any_of(targets_.begin(), targets_.end(),
                     [](const Target& target) { return target.per_seed; });
}

bool Outputs::uses_terminal() const {
  return output_columns() > 0 &&
         std::any_of(targets_.begin(), targets_.end(),
                     [](const Target& target) { return target.pattern.empty(); });
}

}  // namespace mapstage::cli
