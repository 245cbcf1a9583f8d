// The results of benchmarks and searches, for people and for programs.
#pragma once

#include "mapstage/bench.hpp"
#include "mapstage/config_file.hpp"
#include "mapstage/image.hpp"
#include "mapstage/search.hpp"

namespace mapstage {

/// Variants stand side by side, as many as fit in `columns` characters.
std::string bench_table(const BenchResult& result, int columns);
std::string bench_json(const BenchResult& result);
/// A row a variant.
std::string bench_csv(const BenchResult& result);
/// A row for each seed and variant. That can be much text, so `write` gets it piece by piece.
void bench_raw_csv(const BenchResult& result, const std::function<void(std::string_view)>& write);

struct PageOptions {
  /// What was compared. If empty, the names of the configs.
  std::string title{};
  /// The names of the two metrics of the expressive-range maps. If empty, the two that say the
  /// most are chosen.
  std::vector<std::string> axes{};
  /// Reads tilesets.
  FileReader files = with_builtin_files();
};

/// One page that needs no other file, and has no script.
std::string bench_html(const BenchResult& result, const PageOptions& options = {});

std::string search_table(const SearchResult& result);
std::string search_json(const SearchResult& result);
/// A row a seed.
std::string search_csv(const SearchResult& result);

/// A line for each cause, with its count and a seed that reproduces it.
std::vector<std::string> failure_lines(const Failures& failures);

inline constexpr int max_sheet_maps = 400;

/// The maps that were found, each with its seed and first metrics under it. Throws ConfigError
/// past `max_sheet_maps`.
Image contact_sheet(const SearchResult& result, const Pipeline& pipeline, int jobs = 1,
                    const FileReader& files = with_builtin_files());

}  // namespace mapstage
