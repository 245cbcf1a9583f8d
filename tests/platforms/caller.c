/* Calls the C library, and prints lines that must be the same on every platform. It includes no
 * header of a C library, so that it can be built with MSVC's ABI where there is no Windows SDK. */
#include <mapstage.h>

int printf(const char* format, ...);
void exit(int status);

static mapstage_registry* registry;
static mapstage_map* map;

static void must(mapstage_status status) {
  if (status == MAPSTAGE_OK) return;
  printf("failed: %s\n", mapstage_error());
  exit(1);
}

/* Raises three random cells of a field, and fails if its setting says so. */
static mapstage_status bumps(void* calls, const mapstage_turn* turn) {
  double height = 0;
  ++*(int*)calls;
  must(mapstage_number(turn, "height", &height));
  if (height < 0) return mapstage_fail("too low");
  for (int bump = 0; bump < 3; ++bump) {
    const int32_t value = (int32_t)height;
    mapstage_rect cell = {0, bump, 1, 1};
    must(mapstage_random_int(turn, 0, turn->wanted.width - 1, &cell.x));
    must(mapstage_write_cells(turn, "bumps", &cell, &value, sizeof value));
  }
  return MAPSTAGE_OK;
}

static void show(const char* kind, const char* config, const char* seed, const char* changes) {
  mapstage_pipeline* pipeline = NULL;
  uint64_t hash = 0;
  mapstage_status status = mapstage_pipeline_new(registry, config, changes, &pipeline);
  if (status == MAPSTAGE_OK) status = mapstage_generate(pipeline, seed, map);
  if (status == MAPSTAGE_OK) {
    must(mapstage_hash(map, &hash));
    printf("result %s %s %s: %08x%08x\n", kind, config, seed, (unsigned)(hash >> 32),
           (unsigned)hash);
  } else {
    printf("result %s: error %d, %s\n", kind, (int)status, mapstage_error());
  }
  must(mapstage_free(pipeline));
}

static void built_in_configs(void) {
  static const char* const configs[] = {
#include "configs.inc"
  };
  for (size_t index = 0; index < sizeof configs / sizeof *configs; ++index) {
    show("hash", configs[index], "7", NULL);
    show("hash", configs[index], "18446744073709551615", NULL);
  }
}

static void own_stage(void) {
  static const char config[] = "{extends: battle_tank, stages: [{use: bumps}]}";
  static const char declaration[] =
      "{\"name\": \"bumps\","
      " \"settings\": [{\"name\": \"height\", \"type\": \"number\", \"default\": 9.5}],"
      " \"layers\": [{\"name\": \"bumps\", \"kind\": \"field\", \"access\": \"creates\"}]}";
  static int calls;
  must(mapstage_add_stage(registry, declaration, bumps, &calls));
  must(mapstage_add_file(registry, "bumpy.yaml", config, sizeof config - 1));
  show("callback", "bumpy.yaml", "7", NULL);
  show("refused seed", "bumpy.yaml", "7", "{\"bumps.height\": -1}");
  show("refused config", "bumpy.yaml", "7", "{\"bumps.width\": 1}");
  printf("result calls %d\n", calls);
}

/* The plugin has a C++ runtime of its own. The library's exception passes through it first, before
 * one of its own has woken its unwinder. */
static void plugin(const char* path) {
  static const char config[] = "{extends: battle_tank, stages: [{use: trace}]}";
  must(mapstage_load_plugin(registry, path));
  must(mapstage_add_file(registry, "traced.yaml", config, sizeof config - 1));
  show("refused config", "traced.yaml", "7", "{\"trace.file\": \"missing.txt\"}");
  show("refused seed", "traced.yaml", "7", NULL);
  show("plugin", "traced.yaml", "7", "{\"trace.rows\": \"#.#\"}");
}

/* caller [PLUGIN] */
int main(int count, char** arguments) {
  must(mapstage_registry_new(&registry));
  must(mapstage_map_new(&map));
  if (count > 1) {
    plugin(arguments[1]);
  } else {
    built_in_configs();
    own_stage();
  }
  must(mapstage_free(map));
  must(mapstage_free(registry));
  printf("result finished\n");
  return 0;
}

#ifdef _MSC_VER
/* What MSVC's own runtime would bring: the entry point, and the sign that doubles are used. */
int _fltused;
void start(void) { exit(main(0, NULL)); }
#endif
