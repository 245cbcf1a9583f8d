// A benchmark as one web page. Every name and value goes through `escaped`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bench_figures.hpp"
#include "charts.hpp"
#include "mapstage/base64.hpp"
#include "mapstage/embedded.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "mapstage/picture.hpp"
#include "mapstage/reports.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage {

std::span<const EmbeddedFile> report_files();

namespace {

using namespace report;

std::string data_address(const Image& image) {
  const std::string png = encode_png(image);
  std::string uri = "data:image/png;base64,";
  append_base64(uri, png);
  return uri;
}

/// As in "road_walk, count 4". A key keeps its stage's id if another key ends in the same word.
std::string short_name(const Variant& variant) {
  const auto last_word = [](const Entry& setting) {
    return lower_case(setting.name.substr(setting.name.rfind('.') + 1));
  };
  std::vector<std::string> parts;
  for (const Entry& setting : variant.settings) {
    const std::string word = last_word(setting);
    const std::string value = setting.value.text();
    if (std::ranges::count(variant.settings, word, last_word) > 1) {
      parts.push_back(fmt::format("{} {}", setting.name, value));
    } else {
      parts.push_back(word == "use" || word == "config" ? value
                                                        : fmt::format("{} {}", word, value));
    }
  }
  return parts.empty() ? variant.name()
                       : fmt::format("{}{}", fmt::join(parts, ", "), variant.suffix);
}

std::string table_card(std::string_view head, std::string_view rows) {
  return fmt::format(
      R"(<div class="card"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>)", head,
      rows);
}

std::string section(std::string_view title, std::string_view lead, std::string_view body) {
  if (body.empty()) return "";
  return fmt::format("<section><h2>{}</h2><p>{}</p>\n{}</section>\n", title, lead, body);
}

class Page {
 public:
  Page(const BenchResult& result, const PageOptions& options)
      : result_(result), options_(options) {}

  std::string html() const {
    std::string page = fmt::format(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
        R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
        "<title>{} · Mapstage benchmark</title>\n<style>\n{}</style></head><body>"
        "<main class=\"{}\">\n{}",
        title(), report_files().front().bytes, result_.variants.size() == 1 ? "single" : "",
        header());
    page += section("Overview",
                    "Times are for one map on one thread. Difference is the share of cells at "
                    "which two of a variant's maps differ, on average.",
                    overview_table());
    page += section(
        "Changes from " + escaped(short_name(result_.variants.front().variant)),
        fmt::format(
            "Seed by seed. The intervals all hold together with {:.0f}% confidence. {} marks "
            "noise, and n counts the seeds if some have no value.",
            100 * bench_confidence, noise_mark),
        changes_table());
    page += section("Failures", "Generate the seed with the variant's settings to see it again.",
                    failures());
    page += section("Expressive range",
                    "Where the maps fall on two metrics; a stronger colour is more maps. A wide "
                    "cloud is a generator with many kinds of map in it.",
                    ranges());
    page += section("Sample maps", "Each column is one seed.", samples());
    page += section("Distributions",
                    "Each metric over all seeds, with its mean (the line) and standard deviation.",
                    distributions());
    page += section("Where the time goes", "The median time of each stage.", times());
    page +=
        section("Settings", "Each variant's config, with every default written out.", settings());
    return page + "</main></body></html>\n";
  }

 private:
  std::string title() const {
    return escaped(options_.title.empty() ? subject_of(result_) : options_.title);
  }

  /// The class that gives an element the variant's colour.
  std::string colour(const VariantResult& of) const {
    constexpr std::ptrdiff_t colours = 8;
    return fmt::format("c{}", (&of - result_.variants.data()) % colours);
  }

  std::string label(const VariantResult& of) const {
    return fmt::format(R"(<span class="variant" title="{}"><i class="{}"></i>{}</span>)",
                       escaped(of.variant.name()), colour(of), escaped(short_name(of.variant)));
  }

  /// What `part` gives for each variant, joined.
  std::string each(const std::function<std::string(const VariantResult&)>& part) const {
    std::string text;
    for (const VariantResult& variant : result_.variants) text += part(variant);
    return text;
  }

  std::string varied_keys() const {
    const Value::Table& settings = result_.variants.front().variant.settings;
    return escaped(fmt::format("{}", fmt::join(names_of(settings), ", ")));
  }

  std::string header() const {
    const std::string keys = varied_keys();
    std::string facts;
    for (const std::string& fact :
         {keys.empty() ? "" : counted(result_.variants.size(), "variant") + " of " + keys,
          fmt::format("{}, {} to {}", counted(std::uint64_t(result_.seeds.count()), "seed"),
                      result_.seeds.first, result_.seeds.last),
          std::string(result_.cancelled ? "interrupted" : ""), escaped(options_of(result_)),
          escaped(machine_of(result_))}) {
      if (!fact.empty()) facts += fmt::format("<li>{}</li>", fact);
    }
    return fmt::format("<header><p>Mapstage benchmark</p><h1>{}</h1><ul>{}</ul></header>\n",
                       title(), facts);
  }

  std::string overview_table() const {
    const std::vector<Figure> figures = overview(result_);
    std::string head = "<th>" + varied_keys() + "</th>";
    for (const Figure& figure : figures) head += "<th>" + escaped(figure.label) + "</th>";
    const std::string rows = each([&](const VariantResult& of) {
      std::string row = "<tr><th>" + label(of) + "</th>";
      for (const Figure& figure : figures) row += "<td>" + figure.text(of) + "</td>";
      return row + "</tr>\n";
    });
    return table_card(head, rows);
  }

  std::string changes_table() const {
    const auto others = std::span(result_.variants).subspan(1);
    std::string head = "<th></th>";
    for (const VariantResult& of : others) head += fmt::format("<th>{}</th>", label(of));
    std::string rows;
    for (const Figure& figure : changes(result_)) {
      rows += fmt::format("<tr><th>{}</th>", escaped(figure.label));
      for (const VariantResult& of : others) {
        // An interval and a count of pairs follow the change itself.
        const std::string text = figure.text(of);
        const std::size_t rest = std::min(text.find(" ["), text.size());
        const bool is_real = rest < text.size() && !text.starts_with(noise_mark);
        rows += fmt::format(R"(<td class="{}"><b>{}</b>{}</td>)", is_real ? "change" : "noise",
                            escaped(text.substr(0, rest)), escaped(text.substr(rest)));
      }
      rows += "</tr>\n";
    }
    return rows.empty() ? "" : table_card(head, rows);
  }

  std::string settings() const {
    return each([&](const VariantResult& of) {
      std::string lines;
      for (const Entry& key : of.variant.pipeline.resolved().entries()) {
        const bool is_stages = key.name == "stages";
        lines += fmt::format("{}: {}\n", key.name, is_stages ? "" : to_json(key.value));
        for (std::size_t i = 0; is_stages && i < key.value.items().size(); ++i)
          lines += fmt::format("  - {}\n", to_json(key.value.items()[i]));
      }
      return fmt::format(R"(<details class="card"><summary>{}</summary><pre>{}</pre></details>)",
                         label(of), escaped(lines));
    });
  }

  std::string failures() const {
    return each([&](const VariantResult& of) {
      std::string items;
      for (const std::string& line : failure_lines(of.failures))
        items += "<li>" + escaped(line) + "</li>";
      if (items.empty()) return items;
      return fmt::format("<div class=\"card failures\"><h3>{}</h3><ul>{}</ul></div>\n", label(of),
                         items);
    });
  }

  std::string samples() const {
    const Rect bounds = result_.variants.front().variant.pipeline.frame().bounds;
    const std::uint64_t columns = 2 * bounds.width > 3 * bounds.height ? 3 : 4;
    SeedRange seeds = result_.seeds;
    seeds.last = seeds.first + std::min(seeds.last - seeds.first, columns - 1);
    // Twice the size shown, for dense screens, unless so many pictures would make a heavy page.
    const PictureOptions picture{.largest_side = result_.variants.size() <= 12 ? 760 : 380};
    MapContext map;
    return each([&](const VariantResult& of) {
      const Pipeline& pipeline = of.variant.pipeline;
      const Renderer renderer(picture_tileset_of(WriteOptions::of(pipeline, options_.files)),
                              options_.files);
      std::string figures;
      seeds.for_each([&](std::uint64_t seed) {
        std::string content;
        try {
          pipeline.run(seed, map);
          content = fmt::format(R"(<img alt="The map of seed {}" src="{}">)", seed,
                                data_address(renderer.render(map, picture)));
        } catch (const GenerationError& error) {
          content =
              "<p class=\"missing\">" + escaped(error.stage() + ": " + error.cause()) + "</p>";
        }
        figures +=
            fmt::format("<figure>{}<figcaption>seed {}</figcaption></figure>\n", content, seed);
      });
      return fmt::format(R"(<h3>{}</h3><div class="samples" style="--columns:{}">{}</div>)",
                         label(of), columns, figures);
    });
  }

  std::string ranges() const {
    const std::vector<std::string> names =
        options_.axes.size() == 2 ? options_.axes : telling_axes(result_);
    if (names.empty()) return "";
    constexpr int bins = 20;
    const Axis across(result_, names[0], bins);
    const Axis up(result_, names[1], bins);
    const std::string cards = each([&](const VariantResult& of) {
      return fmt::format("<div class=\"card\"><h3>{}</h3><div class=\"{}\">{}</div></div>\n",
                         label(of), colour(of), heat_map(of, across, up));
    });
    return "<div class=\"ranges\">" + cards + "</div>";
  }

  std::string distributions() const {
    std::string cards;
    for (const Metric& metric : result_.metrics()) {
      const Axis axis(result_, metric.name, 32);
      const std::string rows = each([&](const VariantResult& of) {
        const Series* series = find_named(of.metrics, metric.name);
        return fmt::format("{}<div class=\"{}\">{}</div><span class=\"number\">{}</span>\n",
                           label(of), colour(of), series ? histogram(*series, axis) : "",
                           mean_and_spread(series));
      });
      const std::string ends = "<span>" + rounded(axis.low()) + "</span>" +
                               (axis.bins() > 1 ? "<span>" + rounded(axis.high()) + "</span>" : "");
      cards += fmt::format(R"(<div class="card"><h3>{}</h3><p>{}</p><div class="rows">{})"
                           R"(<span></span><div class="ends">{}</div></div></div>)",
                           escaped(metric.name), escaped(metric.summary), rows, ends);
    }
    return cards.empty() ? "" : "<div class=\"metrics\">" + cards + "</div>";
  }

  std::string times() const {
    const std::string cards = each([&](const VariantResult& of) {
      if (of.maps() == 0) return std::string();
      std::string rows;
      for (std::size_t i = 0; i < of.step_times.size(); ++i) {
        rows += fmt::format(R"(<span>{}</span><div class="bar {}" style="width:{}"></div>)"
                            "<span class=\"number\">{}</span>\n",
                            escaped(of.step_times[i].name), colour(of), percent(time_share(of, i)),
                            duration(of.step_times[i].summary.median));
      }
      return fmt::format(R"(<div class="card"><h3>{}</h3><div class="rows">{}</div></div>)",
                         label(of), rows);
    });
    return cards.empty() ? "" : "<div class=\"times\">" + cards + "</div>";
  }

  const BenchResult& result_;
  const PageOptions& options_;
};

}  // namespace

std::string bench_html(const BenchResult& result, const PageOptions& options) {
  return Page(result, options).html();
}

}  // namespace mapstage
