#include "command.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "command_index.hpp"
#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"

namespace mapstage::cli {
namespace {

namespace po = boost::program_options;

std::vector<po::option> split(const Command& command, const std::vector<std::string>& words) {
  po::options_description known;
  std::vector<std::string> names;
  for (const Option& option : command.options) {
    const std::string spelling =
        option.letter != 0 ? option.name + "," + option.letter : option.name;
    option.value_name.empty() ? known.add_options()(spelling.c_str(), "")
                              : known.add_options()(spelling.c_str(), po::value<std::string>(), "");
    names.push_back("--" + option.name);
  }
  try {
    // With guessing, a script's --se would break on the day that a second option starts so.
    const int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    return po::command_line_parser(words).options(known).style(style).run().options;
  } catch (const po::unknown_option& error) {
    throw ConfigError(fmt::format("{} has no option {}: {}", command.name, error.get_option_name(),
                                  suggest(error.get_option_name(), names)));
  } catch (const po::error& error) {
    throw ConfigError(fmt::format("{}: see mapstage {} --help", error.what(), command.name));
  }
}

}  // namespace

std::optional<std::string> Arguments::get(const std::string& name) const {
  const std::vector<std::string> values = all(name);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

Value Arguments::value_of(const std::string& name) const {
  Value value = values_.at(name).back();
  value.where = Location::in("--" + name);
  return value;
}

std::optional<int> Arguments::integer(const std::string& name, int min, int max) const {
  if (!has(name)) return std::nullopt;
  Value value = value_of(name);
  return Integer{min, max}.read(value);
}

std::optional<std::vector<int>> Arguments::integers(const std::string& name, char separator,
                                                    std::size_t count,
                                                    std::string_view expected) const {
  if (!has(name)) return std::nullopt;
  const Value value = value_of(name);
  std::vector<std::string> words;
  boost::split(words, value.text(), [&](char c) { return c == separator; });
  if (words.size() != count) throw_expected(expected, value);
  std::vector<int> numbers;
  for (const std::string& word : words) {
    Value number = boost::trim_copy(word);
    number.where = value.where;
    constexpr int largest = 2'000'000'000;
    numbers.push_back(Integer{-largest, largest}.read(number));
  }
  return numbers;
}

std::string Arguments::choice(const Option& option) const {
  if (!has(option.name)) return option.choices.front();
  Value value = value_of(option.name);
  return Choice{option.choices}.read(value);
}

const std::vector<Command>& commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> list;
    add_all(list);
    for (Command& command : list)
      command.options.push_back({"help", "", "Show this help.", false, 'h'});
    return list;
  }();
  return all;
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
  std::map<std::string, std::vector<std::string>> values;
  std::size_t operands = 0;
  for (const po::option& given : split(command, words)) {
    std::string name = given.string_key;
    if (name.empty()) {
      if (operands == command.operands.size()) {
        throw ConfigError(fmt::format("{} does not expect {}: see mapstage {} --help", command.name,
                                      given.value.front(), command.name));
      }
      name = command.operands[operands].name;
      if (!command.operands[operands].repeats) ++operands;
    } else if (const Option* option = find_named(command.options, name);
               option && !option->repeats && values.contains(name)) {
      throw ConfigError(fmt::format("--{} is given twice: keep one", name));
    }
    std::vector<std::string>& list = values[name];
    list.insert(list.end(), given.value.begin(), given.value.end());
  }
  if (!values.contains("help") && operands < command.operands.size() &&
      command.operands[operands].required && !values.contains(command.operands[operands].name)) {
    throw ConfigError(fmt::format("{} needs {}: see mapstage {} --help", command.name,
                                  command.operands[operands].name, command.name));
  }
  return Arguments(std::move(values));
}

}  // namespace mapstage::cli
