// A subcommand, declared once. Parsing, help, completion and the man page derive from this.
// Each file in commands/ adds one.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mapstage/value.hpp"

namespace mapstage::cli {

struct Option {
  /// Without the dashes.
  std::string name;
  /// What the value is called in help, such as "FILE"; empty for a flag.
  std::string value_name;
  std::string help;
  bool repeats = false;
  /// The one-letter form, or 0.
  char letter = 0;
  /// The values that it takes, if they are few, with the default first.
  std::vector<std::string> choices{};
};

struct Operand {
  /// In upper case, such as "CONFIG".
  std::string name;
  bool required = false;
  /// Only for the last one.
  bool repeats = false;
};

/// What was typed, by the name of the option or operand.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> values)
      : values_(std::move(values)) {}

  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> get(const std::string& name) const;
  std::vector<std::string> all(const std::string& name) const;
  /// Throws ConfigError if the value is not a whole number from `min` to `max`.
  std::optional<int> integer(const std::string& name, int min, int max) const;
  /// Throws ConfigError, with `expected`, unless the value is `count` whole numbers between
  /// separators.
  std::optional<std::vector<int>> integers(const std::string& name, char separator,
                                           std::size_t count, std::string_view expected) const;
  /// The value as `option.choices` spells it, or the default. Throws ConfigError for any other.
  std::string choice(const Option& option) const;

 private:
  /// For a setting's type to read, so that its errors name the option.
  Value value_of(const std::string& name) const;

  std::map<std::string, std::vector<std::string>> values_;
};

struct Example {
  std::string command;
  std::string explanation;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Operand> operands;
  std::vector<Option> options;
  std::vector<Example> examples;
  /// Returns the exit status. ConfigError becomes status 2, and any other exception status 1.
  std::function<int(const Arguments&)> run;
};

/// Every command, sorted by name, with --help after its own options.
const std::vector<Command>& commands();

/// Parses the words after the command's name. Throws ConfigError.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

}  // namespace mapstage::cli
