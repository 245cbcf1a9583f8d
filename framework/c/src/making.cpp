// Registries, pipelines and worlds, and the maps that they make.
#include "handles.hpp"
#include "mapstage/config_file.hpp"
#include "mapstage/json.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage::c {
namespace {

Seed seed_for(const Pipeline& pipeline, const char* seed) {
  if (seed) return Seed::parse(seed);
  return pipeline.seed() ? *pipeline.seed() : Seed::fresh();
}

/// Has `make` fill the map, which is empty if that throws.
template <class Make>
void make_into(mapstage_map* handle, const std::shared_ptr<const Built>& built, Make make) {
  mapstage_map& map = given(handle, "map");
  if (map.is_lent) throw BadArgument("a callback must not make a map into the one that it is lent");
  map.context = nullptr;
  map.art.reset();
  map.texts.clear();
  make(map.own);
  // Copying would have every thread write the same reference count, for every map.
  if (map.built != built) map.built = built;
  map.context = &map.own;
}

Value description_of(const Registry& registry) {
  Value::List stages;
  for (const StageType& type : registry.stages()) {
    stages.emplace_back(Value::Table{{"name", type.name},
                                     {"revision", type.revision},
                                     {"summary", type.summary},
                                     {"settings", type.describe(registry.meanings()).settings}});
  }
  Value::List metrics;
  for (const Metric& metric : registry.metrics())
    metrics.emplace_back(Value::Table{{"name", metric.name}, {"summary", metric.summary}});
  const auto list_of = [](const std::vector<std::string>& names) {
    return Value::List(names.begin(), names.end());
  };
  return Value::Table{{"configs", list_of(builtin_configs())},
                      {"stages", std::move(stages)},
                      {"metrics", std::move(metrics)},
                      {"formats", list_of(registry.written_formats())}};
}

}  // namespace

FileReader Stock::reader() const {
  return with_builtin_files([held = files](const std::string& path, std::size_t limit) {
    const auto found = held.find(path_from("", path));
    if (found == held.end()) return read_disk_file(path, limit);
    check_file_size(path, found->second->size(), limit);
    return *found->second;
  });
}

Built::Built(Stock from, const Config& config)
    : stock(std::move(from)), files(config.files), pipeline(config, stock.registry) {}

const Writer& Built::writer(const Format& format) const {
  const std::scoped_lock lock(mutex_);
  Writer& prepared = writers_[format.name];
  if (!prepared) prepared = format.prepare(WriteOptions::of(pipeline, files));
  return prepared;
}

std::shared_ptr<const Tileset> Built::tileset() const {
  const std::scoped_lock lock(mutex_);
  if (!tileset_) tileset_ = tileset_of(WriteOptions::of(pipeline, files));
  return tileset_;
}

Value::Table changes_of(const char* changes) {
  const Value table = changes ? given_json(changes, "changes") : Value::Table{};
  if (!table.get<Value::Table>()) throw_expected(R"(changes such as {"towers.count": 12})", table);
  return table.entries();
}

}  // namespace mapstage::c

using namespace mapstage;
using namespace mapstage::c;

mapstage_status mapstage_add_file(mapstage_registry* registry, const char* path, const void* bytes,
                                  size_t size) {
  return guarded([&] {
    auto copy =
        std::make_shared<std::string>(&given(static_cast<const char*>(bytes), "bytes"), size);
    given(registry, "registry").stock.files[path_from("", given_text(path, "path"))] =
        std::move(copy);
  });
}

mapstage_status mapstage_set_cancel(mapstage_registry* registry, int32_t (*cancelled)(void* user),
                                    void* user) {
  return guarded([&] {
    if (!cancelled) refuse_null("cancelled");
    given(registry, "registry").stock.cancelled = [=] { return cancelled(user) != 0; };
  });
}

mapstage_status mapstage_describe(const mapstage_registry* registry, char** json) {
  return guarded([&] {
    char*& result = given(json, "json");
    result = text_for_caller(to_json(description_of(given(registry, "registry").stock.registry)));
  });
}

mapstage_status mapstage_pipeline_new(const mapstage_registry* registry, const char* config,
                                      const char* changes, mapstage_pipeline** pipeline) {
  return guarded([&] {
    mapstage_pipeline*& result = given(pipeline, "pipeline");
    const Stock& stock = given(registry, "registry").stock;
    auto built = std::make_shared<const Built>(
        stock,
        load_changed_config(given_text(config, "config"), changes_of(changes), stock.reader()));
    result = new mapstage_pipeline{{Handle::Type::pipeline}, std::move(built)};
  });
}

mapstage_status mapstage_resolved(const mapstage_pipeline* pipeline, char** json) {
  return guarded([&] {
    char*& result = given(json, "json");
    result = text_for_caller(to_json(given(pipeline, "pipeline").built->pipeline.resolved()));
  });
}

mapstage_status mapstage_map_new(mapstage_map** map) {
  return guarded([&] {
    mapstage_map*& result = given(map, "map");
    result = new mapstage_map{{Handle::Type::map}};
  });
}

mapstage_status mapstage_generate(const mapstage_pipeline* pipeline, const char* seed,
                                  mapstage_map* map) {
  return guarded([&] {
    const auto& built = given(pipeline, "pipeline").built;
    make_into(map, built, [&](MapContext& context) {
      built->pipeline.run(seed_for(built->pipeline, seed), context,
                          {.cancelled = built->stock.cancelled});
    });
  });
}

mapstage_status mapstage_world_new(const mapstage_pipeline* pipeline, const char* seed,
                                   mapstage_world** world) {
  return guarded([&] {
    mapstage_world*& result = given(world, "world");
    const auto& built = given(pipeline, "pipeline").built;
    const World made(built->pipeline, seed_for(built->pipeline, seed));
    result = new mapstage_world{{Handle::Type::world}, built, made};
  });
}

mapstage_status mapstage_world_start(const mapstage_world* world, mapstage_cell* start) {
  return guarded([&] {
    mapstage_cell& result = given(start, "start");
    const mapstage_world& own = given(world, "world");
    result = to_c(own.world.start(own.built->stock.cancelled));
  });
}

mapstage_status mapstage_window(const mapstage_world* world, const mapstage_rect* window,
                                mapstage_map* map) {
  return guarded([&] {
    const mapstage_world& own = given(world, "world");
    const mapstage_rect rect = given(window, "window");
    make_into(map, own.built, [&](MapContext& context) {
      own.world.window({rect.x, rect.y, rect.width, rect.height}, context,
                       {.cancelled = own.built->stock.cancelled});
    });
  });
}
