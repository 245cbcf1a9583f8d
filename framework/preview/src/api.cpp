#include "api.hpp"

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

void check_stage_count(const Config& config, const ConfigSnapshot& snapshot) {
  if (config.stages.size() <= snapshot.config->stages.size() + max_added_stages) return;
  throw ConfigError(fmt::format(
      "the page may add at most {} stages: add more in the config on disk", max_added_stages));
}

void check_size(const Frame& frame, const ConfigSnapshot& snapshot) {
  if (frame.area().area() <=
      std::max(snapshot.cells, std::int64_t{max_edited_side} * max_edited_side))
    return;
  throw ConfigError(
      fmt::format("{0}×{1} is past the page's limit of {2}×{2} cells in all: set a larger size in "
                  "the config on disk",
                  frame.size.width, frame.size.height, max_edited_side));
}

/// The shape of a cell, which follows from the art.
Value shape_report(const MapContext& map, const Renderer& renderer) {
  // One cell with room to spare is drawn in its own proportions.
  const Projection cell =
      picture_scale(map, renderer.tileset(), {max_cell_size, max_cell_size, Rect{0, 0, 1, 1}})
          .projection();
  return Table{{"isometric", cell.isometric()},
               {"aspect", double(cell.cell.height) / cell.cell.width}};
}

Reply pixels_of(const MapContext& map, const Renderer& renderer, const PictureOptions& options) {
  const PictureScale scale = picture_scale(map, renderer.tileset(), options);
  if (scale.window.empty()) throw ConfigError("the window holds no cell of the map");
  return {"application/octet-stream", pack_pixels(renderer.render(map, options), scale)};
}

int coordinate_of(const Value& value) {
  constexpr int farthest = max_coordinate + max_map_side;
  return whole(value, -farthest, farthest);
}

Rect rect_of(const Value& window) {
  const auto length = [&](const char* key) { return whole(window[key], 0, 2 * max_map_side); };
  return {coordinate_of(window["x"]), coordinate_of(window["y"]), length("width"),
          length("height")};
}

PictureOptions picture_options(const Value& request, int largest_side) {
  PictureOptions options{whole(request["side"], 1, largest_side)};
  if (request.find("cell")) options.largest_cell = whole(request["cell"], 1, 256);
  if (request.find("layers")) options.layers = texts(request["layers"]);
  options.highlight = texts(request["highlight"]);
  if (const Value* window = request.find("window")) options.window = rect_of(*window);
  return options;
}

/// A map that has these cells after the request's step.
std::shared_ptr<const MapContext> map_with(const CachedMap& cached, Rect cells,
                                           const Value& request, const Jobs::Job& job) {
  if (!cached.views) return cached.recording->after(step_of(request));
  return cached.views->around(cells, step_of(request), [&] { return job.should_stop(); });
}

Reply picture_of(const CachedMap& cached, const Value& request, const Jobs::Job& job) {
  const MapContext& first = cached.home();
  PictureOptions options = picture_options(request, max_picture_side);
  const Rect window = options.window.emplace(options.window.value_or(first.frame().bounds));
  const bool isometric =
      picture_scale(first, cached.renderer.tileset(), {}).projection().isometric();
  return pixels_of(*map_with(cached, cells_in_picture(window, isometric), request, job),
                   cached.renderer, options);
}

}  // namespace

Api::Api(const Options& options)
    : options_(options),
      watcher_(options),
      last_number_(int(Seed::fresh().number() % (any_number / 2))) {}

Reply Api::catalogue(const Value& /*request*/) {
  return json(catalogue_report(options_.registry, watcher_.path()));
}

Reply Api::watch(const Value& request) {
  const int known = whole(request["revision"], 0, any_number);
  // Polling sees every way that editors save, on every file system, and a look costs microseconds.
  const auto end = std::chrono::steady_clock::now() + 5s;
  while (watcher_.current()->revision == known && std::chrono::steady_clock::now() < end)
    std::this_thread::sleep_for(5ms);
  return json(Table{{"revision", watcher_.current()->revision}});
}

Reply Api::cancel(const Value& request) {
  if (request.find("job")) jobs_.cancel(job_of(request));
  return json(Table{});
}

Reply Api::run(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const std::shared_ptr<const ConfigSnapshot> snapshot = watcher_.current();
  Value report = Table{{"revision", snapshot->revision}};
  std::vector<Problem> problems;
  std::shared_ptr<const CachedMap> kept;
  try {
    if (!snapshot->config) throw ConfigError(snapshot->problems);
    Config config = *snapshot->config;
    const Value::List skipped = apply_edits(config, request["edits"], watcher_.path());
    const bool edited = request["edits"].items().size() > skipped.size();
    check_stage_count(config, *snapshot);
    const Value document = config_document(config, options_.registry, watcher_.path());
    report.at("skipped") = skipped;
    report.at("config") = document;

    Pipeline pipeline(config, options_.registry);
    if (options_.window && pipeline.is_endless()) pipeline = pipeline.with_window(*options_.window);
    check_size(pipeline.frame(), *snapshot);
    const WriteOptions writing = WriteOptions::of(pipeline, snapshot->files);
    CachedMap cached{++last_number_,
                     snapshot->revision,
                     edited,
                     document,
                     pipeline,
                     writing,
                     cache_.renderer_for(writing, snapshot->revision)};
    const Seed seed = seed_of(request, pipeline);
    const auto cancelled = [&] { return job.should_stop(); };
    within_limits(job, edited, [&] {
      if (pipeline.is_endless()) {
        cached.views = std::make_unique<WorldViews>(pipeline, seed, cancelled);
      } else {
        cached.recording = std::make_unique<Recording>(pipeline, seed, cancelled);
      }
    });
    report.at("map") = map_report(pipeline, cached.home());
    if (cached.recording) report.at("map").at("times") = times_report(*cached.recording);
    report.at("map").at("shape") = shape_report(cached.home(), cached.renderer);
    report.at("map").at("number") = cached.number;
    kept = std::make_shared<CachedMap>(std::move(cached));
    cache_.insert(kept);
  } catch (const ConfigError& error) {
    problems = error.problems();
  } catch (const GenerationError& error) {
    problems = {{{}, error.stage(), fmt::format("with seed {}, {}", error.seed(), error.cause())}};
  }
  report.at("problems") = problems_report(problems, snapshot->files);
  const Value* picture = request.find("picture");
  if (!kept || !picture) return json(report);
  // If the picture cannot be drawn, the page asks for it by itself, and learns why.
  try {
    Reply reply;
    within_limits(job, kept->edited, [&] { reply = picture_of(*kept, *picture, job); });
    reply.body += to_json(report);
    return reply;
  } catch (const ConfigError&) {
    return json(report);
  } catch (const GenerationError&) {
    return json(report);
  }
}

Reply Api::picture(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const auto cached = cached_map(request);
  Reply reply;
  within_limits(job, cached->edited, [&] { reply = picture_of(*cached, request, job); });
  return reply;
}

Reply Api::thumbnail(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const auto cached = cached_map(request);
  const PictureOptions options = picture_options(request, max_thumbnail_side);
  MapContext map;
  within_limits(job, cached->edited, [&] {
    cached->pipeline.run(seed_of(request, cached->pipeline), map,
                         {.cancelled = [&] { return job.should_stop(); }});
  });
  Reply reply = pixels_of(map, cached->renderer, options);
  // One metric may follow the pixels, so that the map need not be made again for it.
  const Value* metric = request.find("metric");
  reply.body += metric ? to_json(options_.registry.metric(metric->text()).of(map)) : "";
  return reply;
}

Reply Api::cell(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const auto cached = cached_map(request);
  const Cell cell{coordinate_of(request["x"]), coordinate_of(request["y"])};
  Value report;
  within_limits(job, cached->edited, [&] {
    report = cell_report(*map_with(*cached, Rect::spanning(cell, cell), request, job), cell);
  });
  return json(report);
}

Reply Api::metrics(const Value& request) {
  const Jobs::Job job(jobs_, job_of(request));
  const auto cached = cached_map(request);
  return json(metrics_report(options_.registry, cached->pipeline, cached->home(),
                             [&] { return job.should_stop(); }));
}

Reply Api::times(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const auto cached = cached_map(request);
  Value report;
  within_limits(job, cached->edited, [&] {
    report =
        times_report({cached->pipeline, cached->home().seed(), [&] { return job.should_stop(); }});
  });
  return json(report);
}

Reply Api::download(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const auto cached = cached_map(request);
  if (!request.find("format")) return {"application/yaml", config_yaml(cached->document)};

  const Format& format = options_.registry.format(request["format"].text());
  std::optional<MapContext> in_view;
  if (const Value* window = request.find("window"); window && cached->views) {
    within_limits(job, cached->edited, [&] {
      in_view = cached->views->window(rect_of(*window), [&] { return job.should_stop(); });
    });
  }
  const MapContext& map = in_view ? *in_view : cached->home();
  const std::string name = fmt::format("{}_{}.{}", utf8_path(native_path(watcher_.path()).stem()),
                                       map.seed().number(), extension_for(format));
  // A map that refers to the user's own tileset does so from the config's folder.
  const bool builtin = watcher_.path().starts_with("builtin://");
  Written written;
  format.prepare(cached->writing)({map, builtin ? name : path_from(watcher_.path(), name)},
                                  written);
  if (written.sidecars.empty()) return {"application/octet-stream", std::move(written.bytes)};
  written.sidecars.push_back({name, std::move(written.bytes)});
  return {"application/zip", zip_of(written.sidecars)};
}

std::shared_ptr<const CachedMap> Api::cached_map(const Value& request) {
  return cache_.find(whole(request["map"], 0, any_number));
}

void Api::within_limits(Jobs::Job& job, bool edited, const std::function<void()>& work) const {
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
