// What can go wrong. The library reports through these alone: it never prints or exits.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mapstage {

/// A place in a file. Lines and columns count from 1; 0 is "unknown".
struct Location {
  std::shared_ptr<const std::string> file;
  int line = 0;
  int column = 0;
  /// How the file spells the text that starts here, if it has quotes, escapes or line ends.
  std::shared_ptr<const std::string> spelling{};

  static Location in(std::string file, int line = 0, int column = 0);
  /// The place of the byte at `offset` of `text`, which starts here.
  Location within(std::string_view text, std::size_t offset) const;
  /// "file:line:column", as far as it is known.
  std::string text() const;
};

/// How much of `spelling` it takes to spell `text`, white space aside; npos if it does not.
std::size_t spelt_length(std::string_view text, std::string_view spelling);

struct Problem {
  Location where;
  /// The id of the stage concerned, if any.
  std::string stage;
  /// The cause and, where there is one, the mend.
  std::string message;

  std::string text() const;
};

/// A config, an option or an input file is wrong, whatever the seed. `what()` has a line a problem.
class ConfigError : public std::runtime_error {
 public:
  explicit ConfigError(std::vector<Problem> problems);
  explicit ConfigError(std::string message, Location where = {});

  const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

/// A stage could not do its work with this seed.
class GenerationError : public std::runtime_error {
 public:
  GenerationError(std::string stage, std::string seed, std::string cause);

  const std::string& stage() const { return stage_; }
  const std::string& seed() const { return seed_; }
  const std::string& cause() const { return cause_; }

 private:
  std::string stage_;
  std::string seed_;
  std::string cause_;
};

/// The seed is not tried again after this, since another attempt would give it another map than it
/// has elsewhere. For one, the map is not the one that a pinned revision made.
class FinalError : public GenerationError {
 public:
  using GenerationError::GenerationError;
};

/// A stage ran out of memory.
class MemoryError : public FinalError {
 public:
  using FinalError::FinalError;
};

/// A finished map could not be written.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The host stopped the run through `Hooks::cancelled`.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace mapstage
