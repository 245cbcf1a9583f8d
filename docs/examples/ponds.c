#define MAPSTAGE_C_PLUGIN
#include <mapstage.h>

static const mapstage_host* host;

static const char declaration[] =
    "{\"name\": \"ponds\", \"summary\": \"Digs small ponds.\", \"settings\": ["
    "  {\"name\": \"count\", \"type\": \"integer\", \"default\": 6, \"min\": 0, \"max\": 1000},"
    "  {\"name\": \"tile\", \"type\": \"tile\", \"default\": \"water\"}]}";

static mapstage_status dig_ponds(void* user, const mapstage_turn* turn) {
  double count = 0;
  mapstage_status status = host->number(turn, "count", &count);
  (void)user;
  for (int i = 0; i < count && status == MAPSTAGE_OK; ++i) {
    int32_t x = 0;
    int32_t y = 0;
    host->random_int(turn, 0, turn->wanted.width - 1, &x);
    host->random_int(turn, 0, turn->wanted.height - 1, &y);
    const mapstage_cell pond[] = {{x, y}, {x + 1, y}, {x, y + 1}, {x + 1, y + 1}};
    status = host->put(turn, "tile", pond, 4, NULL);
  }
  return status;
}

mapstage_status mapstage_c_plugin(const mapstage_host* given, mapstage_registry* registry) {
  host = given;
  return host->add_stage(registry, declaration, dig_ponds, NULL);
}
