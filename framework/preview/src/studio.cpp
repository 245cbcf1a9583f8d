#include "studio.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "config_document.hpp"
#include "edits.hpp"
#include "mapstage/json.hpp"
#include "mapstage/picture.hpp"
#include "pixels.hpp"
#include "reports.hpp"
#include "zip.hpp"

namespace mapstage::preview {
namespace {

using namespace std::chrono_literals;
using Table = Value::Table;

/// What edits may ask for. A config on disk that is larger raises the limit to its own size.
constexpr int max_edited_side = 4096;
constexpr std::size_t max_added_stages = 32;

constexpr int max_picture_side = 4096;
constexpr int max_thumbnail_side = 1024;

constexpr int any_number = 1'000'000'000;

Reply json(const Value& value) { return {"application/json", to_json(value)}; }

int whole(Value value, int min, int max) { return Integer{min, max}.read(value); }

std::vector<std::string> texts(const Value& list) {
  std::vector<std::string> result;
  for (const Value& item : list.items()) result.push_back(item.text());
  return result;
}

std::string job_of(const Value& request) { return fmt::format("{:.64}", request["job"].text()); }

std::size_t step_of(const Value& request) {
  return request["step"].is_null() ? max_stages : whole(request["step"], 0, max_stages);
}

Seed seed_of(const Value& request, const Pipeline& pipeline) {
  if (!request["seed"].is_null()) return Seed::parse(request["seed"].text());
  return pipeline.seed().value_or(Seed(1));
}

void check_stage_count(const Config& config, const Saved& saved) {
  if (config.stages.size() <= saved.config->stages.size() + max_added_stages) return;
  throw ConfigError(fmt::format(
      "the page may add at most {} stages: add more in the config on disk", max_added_stages));
}

void check_size(const Frame& frame, const Saved& saved) {
  if (frame.area().area() <= std::max(saved.cells, std::int64_t{max_edited_side} * max_edited_side))
    return;
  throw ConfigError(
      fmt::format("{0}×{1} is past the page's limit of {2}×{2} cells in all: set a larger size in "
                  "the config on disk",
                  frame.size.width, frame.size.height, max_edited_side));
}

Reply pixels_of(const MapContext& map, const Renderer& renderer, const PictureOptions& options) {
  const PictureScale scale = picture_scale(map, renderer.tileset(), options);
  if (scale.window.empty()) throw ConfigError("the window holds no cell of the map");
  return {"application/octet-stream", pack_pixels(renderer.render(map, options), scale)};
}

PictureOptions picture_options(const Value& request, int largest_side) {
  PictureOptions options{whole(request["side"], 1, largest_side)};
  if (request.find("cell")) options.largest_cell = whole(request["cell"], 1, 256);
  if (request.find("layers")) options.layers = texts(request["layers"]);
  options.highlight = texts(request["highlight"]);
  if (const Value* window = request.find("window")) {
    const auto at = [&](const char* key) {
      return whole((*window)[key], -2 * max_map_side, 2 * max_map_side);
    };
    options.window = Rect{at("x"), at("y"), at("width"), at("height")};
  }
  return options;
}

Reply picture_of(const Made& made, const Value& request) {
  return pixels_of(*made.recording->after(step_of(request)), made.renderer,
                   picture_options(request, max_picture_side));
}

/// The report of a run after a picture of its map, or alone if that cannot be drawn. The page then
/// asks for the picture by itself, and learns why.
Reply with_picture(const Value& report, const Made& made, const Value& request) {
  try {
    Reply reply = picture_of(made, request);
    reply.body += to_json(report);
    return reply;
  } catch (const ConfigError&) {
    return json(report);
  }
}

}  // namespace

Studio::Studio(const Options& options)
    : options_(options),
      source_(options),
      last_number_(int(Seed::fresh().number() % (any_number / 2))) {}

Reply Studio::catalogue(const Value& /*request*/) {
  return json(catalogue_report(options_.registry, source_.path()));
}

Reply Studio::watch(const Value& request) {
  const int known = whole(request["revision"], 0, any_number);
  // Polling sees every way that editors save, on every file system, and a look costs microseconds.
  const auto end = std::chrono::steady_clock::now() + 5s;
  while (source_.current()->revision == known && std::chrono::steady_clock::now() < end)
    std::this_thread::sleep_for(5ms);
  return json(Table{{"revision", source_.current()->revision}});
}

Reply Studio::cancel(const Value& request) {
  if (request.find("job")) jobs_.cancel(job_of(request));
  return json(Table{});
}

Reply Studio::run(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const std::shared_ptr<const Saved> saved = source_.current();
  Value report = Table{{"revision", saved->revision}};
  std::vector<Problem> problems;
  std::shared_ptr<const Made> kept;
  try {
    if (!saved->config) throw ConfigError(saved->problems);
    Config config = *saved->config;
    const Value::List skipped = apply_edits(config, request["edits"], source_.path());
    const bool edited = request["edits"].items().size() > skipped.size();
    check_stage_count(config, *saved);
    const Value document = config_document(config, options_.registry, source_.path());
    report.at("skipped") = skipped;
    report.at("config") = document;

    const Pipeline pipeline(config, options_.registry);
    check_size(pipeline.frame(), *saved);
    const WriteOptions writing = WriteOptions::of(pipeline, saved->files);
    Made made{++last_number_,
              saved->revision,
              edited,
              document,
              pipeline,
              writing,
              shelf_.renderer_for(writing, saved->revision)};
    within_limits(job, edited, [&] {
      made.recording = std::make_unique<Recording>(pipeline, seed_of(request, pipeline),
                                                   [&] { return job.should_stop(); });
    });
    report.at("map") = map_report(pipeline, *made.recording);
    report.at("map").at("number") = made.number;
    kept = std::make_shared<Made>(std::move(made));
    shelf_.keep(kept);
  } catch (const ConfigError& error) {
    problems = error.problems();
  } catch (const GenerationError& error) {
    problems = {{{}, error.stage(), fmt::format("with seed {}, {}", error.seed(), error.cause())}};
  }
  report.at("problems") = problems_report(problems, saved->files);
  const Value* picture = request.find("picture");
  return kept && picture ? with_picture(report, *kept, *picture) : json(report);
}

Reply Studio::picture(const Value& request) {
  const Jobs::Job job(jobs_, job_of(request));
  return picture_of(*made_for(request), request);
}

Reply Studio::thumbnail(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const auto made = made_for(request);
  const PictureOptions options = picture_options(request, max_thumbnail_side);
  MapContext map;
  within_limits(job, made->edited, [&] {
    made->pipeline.run(seed_of(request, made->pipeline), map,
                       {.cancelled = [&] { return job.should_stop(); }});
  });
  Reply reply = pixels_of(map, made->renderer, options);
  // One metric may follow the pixels, so that the map need not be made again for it.
  const Value* metric = request.find("metric");
  reply.body += metric ? to_json(options_.registry.metric(metric->text()).of(map)) : "";
  return reply;
}

Reply Studio::cell(const Value& request) {
  const auto at = [&](const char* key) { return whole(request[key], -any_number, any_number); };
  const auto map = made_for(request)->recording->after(step_of(request));
  return json(cell_report(*map, {at("x"), at("y")}));
}

Reply Studio::metrics(const Value& request) {
  const Jobs::Job job(jobs_, job_of(request));
  const auto made = made_for(request);
  return json(metrics_report(options_.registry, made->pipeline, made->recording->finished(),
                             [&] { return job.should_stop(); }));
}

Reply Studio::download(const Value& request) {
  const Jobs::Job job(jobs_, job_of(request));
  const auto made = made_for(request);
  if (!request.find("format")) return {"application/yaml", config_yaml(made->document)};

  const Format& format = format_named(request["format"].text());
  const MapContext& map = made->recording->finished();
  const std::string name = fmt::format("{}_{}.{}", utf8_path(native_path(source_.path()).stem()),
                                       map.seed().number(), extension_for(format));
  // A map that refers to the user's own tileset does so from the config's folder.
  const bool builtin = source_.path().starts_with("builtin://");
  Written written;
  format.prepare(made->writing)({map, builtin ? name : path_from(source_.path(), name)}, written);
  if (written.sidecars.empty()) return {"application/octet-stream", std::move(written.bytes)};
  written.sidecars.push_back({name, std::move(written.bytes)});
  return {"application/zip", zip_of(written.sidecars)};
}

std::shared_ptr<const Made> Studio::made_for(const Value& request) {
  return shelf_.find(whole(request["map"], 0, any_number));
}

void Studio::within_limits(Jobs::Job& job, bool edited, const std::function<void()>& work) const {
  if (edited) job.limit_to(options_.time_limit);
  try {
    work();
  } catch (const Cancelled&) {
    if (!job.overdue()) throw;
    throw ConfigError(fmt::format(
        "this map takes longer than the limit of {} s for edits in the page: ask for less, or "
        "start the preview with a higher --time-limit",
        options_.time_limit.count()));
  }
}

}  // namespace mapstage::preview
