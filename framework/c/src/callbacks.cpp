// Stages and metrics by callback, and the plugins that bring them.
#include <fmt/format.h>

#include "handles.hpp"
#include "mapstage/c_plugin.hpp"
#include "mapstage/json.hpp"

namespace mapstage::c {
namespace {

constexpr mapstage_host host{.size = sizeof(mapstage_host),
                             .error = mapstage_error,
                             .free_text = mapstage_free_text,
                             .add_stage = mapstage_add_stage,
                             .add_metric = mapstage_add_metric,
                             .fail = mapstage_fail,
                             .get_map = mapstage_get_map,
                             .get_layer = mapstage_get_layer,
                             .read_cells = mapstage_read_cells,
                             .get_tile = mapstage_get_tile,
                             .read_places = mapstage_read_places,
                             .read_rects = mapstage_read_rects,
                             .read_items = mapstage_read_items,
                             .number = mapstage_number,
                             .text = mapstage_text,
                             .random_int = mapstage_random_int,
                             .random_float = mapstage_random_float,
                             .draw_at = mapstage_draw_at,
                             .put = mapstage_put,
                             .place = mapstage_place,
                             .follow = mapstage_follow,
                             .write_cells = mapstage_write_cells,
                             .tile_id = mapstage_tile_id,
                             .add_items = mapstage_add_items};

constexpr Handle lent_map{Handle::Type::map, true};

const Value& setting_of(const mapstage_turn* turn, const char* key) {
  const Value* value = turn_of(turn).settings().find(given_text(key, "key"));
  if (!value)
    throw BadArgument(fmt::format("the setting {} is not declared, or has no value", key));
  return *value;
}

std::vector<Cell> cells_of(const mapstage_cell* cells, std::size_t count) {
  if (count > 0 && !cells) refuse_null("cells");
  std::vector<Cell> all;
  for (const auto [x, y] : std::span(cells, count)) all.push_back({x, y});
  return all;
}

/// A stage's settings as JSON, made once and not for each turn or each leg of a road. Every stage
/// of a pipeline has a copy of the callback, and a copy of this starts empty.
class SettingsText {
 public:
  SettingsText() = default;
  SettingsText(const SettingsText& /*other*/) {}

  const char* of(const Turn& turn) const {
    const std::scoped_lock lock(mutex_);
    if (text_.empty()) text_ = to_json(turn.settings());
    return text_.c_str();
  }

 private:
  mutable std::mutex mutex_;
  mutable std::string text_;
};

}  // namespace

Turn& turn_of(const mapstage_turn* turn) {
  const mapstage_map& map = given(given(turn, "turn").map, "turn");
  if (!map.turn) refuse_handle("turn");
  return *map.turn;
}

}  // namespace mapstage::c

using namespace mapstage;
using namespace mapstage::c;

void mapstage::add_c_plugin(Registry& registry, CPluginEntry& entry) {
  mapstage_registry lent{{Handle::Type::registry, true}, {registry}};
  call_back([&] { return entry(&host, &lent); });
  registry = std::move(lent.stock.registry);
}

mapstage_status mapstage_add_stage(mapstage_registry* registry, const char* declaration,
                                   mapstage_stage_callback run, void* user) {
  return guarded([&] {
    if (!run) refuse_null("run");
    const auto take_turn = [run, user, settings = SettingsText()](Turn& turn) {
      const mapstage_map map{lent_map, &turn.run().map(), nullptr, &turn};
      const mapstage_turn lent{&map, settings.of(turn), to_c(turn.run().wanted()),
                               to_c(turn.leg().from), to_c(turn.leg().to)};
      try {
        call_back([&] { return run(user, &lent); });
      } catch (const Cancelled&) {
        throw;
      } catch (const std::runtime_error& error) {
        turn.run().fail(error.what());
      }
    };
    Registry& own = given(registry, "registry").stock.registry;
    own.add(scripted_stage(given_json(declaration, "declaration"), take_turn));
  });
}

mapstage_status mapstage_add_metric(mapstage_registry* registry, const char* declaration,
                                    mapstage_metric_callback measure, void* user) {
  return guarded([&] {
    if (!measure) refuse_null("measure");
    const auto measure_map = [=](const MapContext& context) {
      const mapstage_map map{lent_map, &context};
      double value = no_value;
      call_back([&] { return measure(user, &map, &value); });
      return value;
    };
    Registry& own = given(registry, "registry").stock.registry;
    own.add(scripted_metric(given_json(declaration, "declaration"), measure_map));
  });
}

mapstage_status mapstage_number(const mapstage_turn* turn, const char* key, double* value) {
  return guarded([&] {
    const Value& setting = setting_of(turn, key);
    const std::optional<double> number =
        setting.get<bool>() ? double(*setting.get<bool>()) : parse_number(setting.text());
    if (!number) throw BadArgument(fmt::format("the setting {} is no number", key));
    given(value, "value") = *number;
  });
}

mapstage_status mapstage_text(const mapstage_turn* turn, const char* key, const char** value) {
  return guarded([&] {
    const std::string text = setting_of(turn, key).text();
    given(value, "value") = turn->map->texts.try_emplace(key, text).first->second.c_str();
  });
}

mapstage_status mapstage_random_int(const mapstage_turn* turn, int32_t low, int32_t high,
                                    int32_t* value) {
  return guarded(
      [&] { given(value, "value") = std::int32_t(turn_of(turn).random_int(low, high)); });
}

mapstage_status mapstage_random_float(const mapstage_turn* turn, double* value) {
  return guarded([&] { given(value, "value") = turn_of(turn).random_float(); });
}

mapstage_status mapstage_draw_at(const mapstage_turn* turn, int32_t x, int32_t y) {
  return guarded([&] { turn_of(turn).draw_at({x, y}); });
}

mapstage_status mapstage_put(const mapstage_turn* turn, const char* setting,
                             const mapstage_cell* cells, size_t count, size_t* done) {
  return guarded([&] {
    const std::size_t taken =
        turn_of(turn).put(given_text(setting, "setting"), cells_of(cells, count));
    if (done) *done = taken;
  });
}

mapstage_status mapstage_place(const mapstage_turn* turn, int32_t x, int32_t y, int32_t blocks,
                               int32_t* done) {
  return guarded([&] {
    std::int32_t& result = given(done, "done");
    result = std::int32_t{turn_of(turn).place({x, y}, blocks != 0)};
  });
}

mapstage_status mapstage_follow(const mapstage_turn* turn, const mapstage_cell* cells, size_t count,
                                int32_t* done) {
  return guarded([&] {
    std::int32_t& result = given(done, "done");
    result = std::int32_t{turn_of(turn).follow(cells_of(cells, count))};
  });
}

mapstage_status mapstage_tile_id(const mapstage_turn* turn, const char* layer, const char* meaning,
                                 int32_t variant, int32_t* id) {
  return guarded([&] {
    std::int32_t& result = given(id, "id");
    result =
        turn_of(turn).tile_id(given_text(layer, "layer"), given_text(meaning, "meaning"), variant);
  });
}
