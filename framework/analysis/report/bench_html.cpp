// A benchmark as one web page. Every name and value goes through `escaped`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench_rows.hpp"
#include "charts.hpp"
#include "mapstage/base64.hpp"
#include "mapstage/embedded.hpp"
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

/// As in "road_walk, count 4". The page's header has the keys in full.
std::string short_name(const Variant& variant) {
  std::string text;
  for (const Entry& setting : variant.settings) {
    const std::string key = setting.name.substr(setting.name.rfind('.') + 1);
    text += (text.empty() ? "" : ", ") + (same_name(key, "use") ? "" : key + " ");
    text += setting.value.text();
  }
  return variant.settings.empty() ? variant.name() : text;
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
        escaped(options_.title), report_files().front().bytes,
        result_.variants.size() == 1 ? "single" : "", header());
    page += section("Overview",
                    "Times are for one map on one thread. Difference is the share of cells at "
                    "which two of a variant's maps differ, on average.",
                    overview_table());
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
    return page + "</main></body></html>\n";
  }

 private:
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
    return fmt::format(
        "<header><p>Mapstage benchmark</p><h1>{}</h1><ul>{}<li>{}, {} to {}</li>{}</ul></header>\n",
        escaped(options_.title),
        keys.empty()
            ? ""
            : fmt::format("<li>{} of {}</li>", counted(result_.variants.size(), "variant"), keys),
        counted(std::uint64_t(result_.seeds.count()), "seed"), result_.seeds.first,
        result_.seeds.last, result_.cancelled ? "<li>interrupted</li>" : "");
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
    return fmt::format(
        R"(<div class="card"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>)",
        head, rows);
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
