#include "api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "config_changes.hpp"
#include "config_document.hpp"
#include "edits.hpp"
#include "mapstage/json.hpp"
#include "pictures.hpp"
#include "problems.hpp"
#include "reports.hpp"
#include "request_fields.hpp"
#include "tints.hpp"
#include "zip.hpp"

namespace mapstage::preview {
namespace {

using namespace std::chrono_literals;
using Table = Value::Table;

/// What edits may ask for. A config on disk that is larger raises the limit to its own size.
constexpr int max_edited_side = 4096;
constexpr std::size_t max_added_stages = 32;

constexpr int any_number = 1'000'000'000;

Reply json(const Value& value) { return {"application/json", to_json(value)}; }

std::string job_of(const Value& request) { return fmt::format("{:.64}", request["job"].text()); }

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
  std::shared_ptr<CachedMap> kept;
  const std::vector<Problem> problems = problems_of([&] {
    auto [config, skipped] = edited_config(request, *snapshot);
    report.at("skipped") = skipped;
    report.at("saved_params") = snapshot->config->options["params"];
    report.at("config") = config_document(config, options_.registry, watcher_.path());
    const Pipeline pipeline(config, options_.registry);
    spell_out_swaps(config, pipeline, options_.registry);
    const bool edited = request["edits"].items().size() > skipped.size();
    kept = std::make_shared<CachedMap>(prepare(pipeline, edited, *snapshot));
    report.at("config") = kept->document =
        config_document(config, options_.registry, watcher_.path());
    report.at("pipeline") =
        Table{{"number", kept->number}, {"metrics", metric_names(options_.registry, pipeline)}};

    make(*kept, request, job);
    Value map = map_report(kept->pipeline, kept->home());
    if (kept->recording) map.at("times") = times_report(*kept->recording);
    map.at("shape") = shape_report(kept->home(), kept->renderer);
    map.at("number") = kept->number;
    report.at("map") = std::move(map);
  });
  if (kept) keep(kept, request);
  report.at("problems") = problems_report(problems, snapshot->files);
  const Value* picture = request.find("picture");
  if (!problems.empty() || !picture) return json(report);
  // If the picture cannot be drawn, the page asks for it by itself, and learns why.
  Reply reply;
  const auto draw = [&] { reply = picture_of(*kept, *picture, job); };
  if (!problems_of([&] { within_limits(job, kept->edited, draw); }).empty()) return json(report);
  reply.body += to_json(report);
  return reply;
}

Reply Api::select(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const std::shared_ptr<const ConfigSnapshot> snapshot = watcher_.current();
  Value report;
  const std::vector<Problem> problems = problems_of([&] {
    const auto [pipeline, step] =
        selection_pipeline(edited_config(request, *snapshot).first, options_.registry,
                           request["stage"].text(), request["selection"].text());
    const auto cached = std::make_shared<CachedMap>(prepare(pipeline, true, *snapshot));
    make(*cached, request, job);
    keep(cached, request);
    report = Table{{"map", cached->number}, {"step", step}, {"layer", selection_layer}};
  });
  report.at("problems") = problems_report(problems, snapshot->files);
  return json(report);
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
  const Condition wanted = condition_of(request, cached->pipeline);
  MapContext map;
  within_limits(job, cached->edited, [&] {
    cached->pipeline.run(seed_of(request, cached->pipeline), map,
                         {.cancelled = [&] { return job.should_stop(); }});
  });
  std::vector<double> values;
  values.reserve(wanted.metrics.size());
  for (const Metric& named : wanted.metrics) values.push_back(named.of(map));
  if (!wanted.holds(values)) return json({});
  Reply reply = pixels_of(map, cached->renderer, options, request);
  // One metric may follow the pixels, so that the map need not be made again for it.
  const Value* metric = request.find("metric");
  reply.body += metric ? to_json(options_.registry.metric(metric->text()).of(map)) : "";
  return reply;
}

Reply Api::condition(const Value& request) {
  condition_of(request, cached_map(request)->pipeline);
  return json(Table{});
}

Reply Api::levels(const Value& request) {
  Jobs::Job job(jobs_, job_of(request));
  const auto cached = cached_map(request);
  const Rect window = rect_of(request["window"]);
  const int least_stride = (std::max({window.width, window.height, 1}) - 1) / max_picture_side + 1;
  const int stride = whole(request["stride"], least_stride, max_map_side);
  Reply reply{"application/octet-stream", ""};
  within_limits(job, cached->edited, [&] {
    reply.body = pack_levels(*map_with(*cached, window, request, job), cached->home(),
                             request["layer"].text(), window, stride);
  });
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
  if (request.find("changes")) {
    Value document = cached->document;
    document.at("seed") = cached->home().seed().text();
    return {"application/yaml",
            changes_yaml(document, watcher_.path(), options_.registry, cached->writing.files)};
  }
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

std::pair<Config, Value::List> Api::edited_config(const Value& request,
                                                  const ConfigSnapshot& snapshot) const {
  if (!snapshot.config) throw ConfigError(snapshot.problems);
  Config config = *snapshot.config;
  Value::List skipped = apply_edits(config, request["edits"], options_.registry, watcher_.path());
  check_stage_count(config, snapshot);
  return {std::move(config), std::move(skipped)};
}

CachedMap Api::prepare(Pipeline pipeline, bool edited, const ConfigSnapshot& snapshot) {
  if (options_.window && pipeline.is_endless()) pipeline = pipeline.with_window(*options_.window);
  check_size(pipeline.frame(), snapshot);
  const WriteOptions writing = WriteOptions::of(pipeline, snapshot.files);
  return {++last_number_,
          snapshot.revision,
          edited,
          {},
          std::move(pipeline),
          writing,
          cache_.renderer_for(writing, snapshot.revision)};
}

void Api::make(CachedMap& cached, const Value& request, Jobs::Job& job) const {
  const Seed seed = seed_of(request, cached.pipeline);
  const auto cancelled = [&] { return job.should_stop(); };
  within_limits(job, cached.edited, [&] {
    if (cached.pipeline.is_endless()) {
      cached.views = std::make_unique<WorldViews>(cached.pipeline, seed, cancelled);
    } else {
      cached.recording = std::make_unique<Recording>(cached.pipeline, seed, cancelled);
    }
  });
}

void Api::keep(std::shared_ptr<const CachedMap> cached, const Value& request) {
  for (const Value& number : request["shown"].items()) cache_.touch(whole(number, 0, any_number));
  cache_.insert(std::move(cached));
}

Condition Api::condition_of(const Value& request, const Pipeline& pipeline) const {
  const std::string text = request["where"].is_null() ? "0 < 1" : request["where"].text();
  Condition condition = Condition::parse(text, options_.registry, {}, pipeline.constants());
  for (const Metric& metric : condition.metrics) metric.check(pipeline.layers());
  return condition;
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
