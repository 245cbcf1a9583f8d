/* Making, reading and writing maps. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static const char tiny[] =
    "stages: [{use: load, file: art/tiny.txt}, {use: road_astar, waypoints: 0}]";

static void test_layers(mapstage_registry* registry) {
  add_text(registry, "tiny.yaml", tiny);
  add_text(registry, "art/tiny.txt", "#####\nE...P\n##~##\n");
  mapstage_map* map = made(registry, "tiny.yaml", NULL, "dragon");
  mapstage_map_info info;
  OK(mapstage_get_map(map, &info));
  CHECK(strcmp(info.seed, "dragon") == 0 && info.area.width == 5 && info.bounds.height == 3);

  int walkables = 0;
  for (int32_t i = 0; i < info.layer_count; ++i) {
    mapstage_layer_info layer;
    OK(mapstage_get_layer(map, i, &layer));
    walkables += strcmp(layer.role, "walkable") == 0 && layer.kind == MAPSTAGE_MASK;
    if (strcmp(layer.name, "route") == 0) CHECK(layer.kind == MAPSTAGE_PATHS && layer.count == 1);
  }
  CHECK(walkables == 1);

  uint8_t walkable[15];
  OK(mapstage_read_cells(map, "walkable", NULL, walkable, sizeof walkable));
  CHECK(memcmp(walkable, "\0\0\0\0\0\1\1\1\1\1\0\0\0\0\0", 15) == 0);

  const mapstage_rect corner = {1, 2, 2, 1};
  uint16_t ground[2];
  const char* meaning = "";
  int32_t variant = -1;
  OK(mapstage_read_cells(map, "grass", &corner, ground, sizeof ground));
  OK(mapstage_get_tile(map, "grass", ground[1], &meaning, &variant));
  CHECK(strcmp(meaning, "water") == 0 && variant == 0 && ground[0] != ground[1]);

  mapstage_cell route[3];
  size_t count = 0;
  OK(mapstage_read_places(map, "route", 0, route, 3, &count));
  CHECK(count == 5 && route[2].x == 2 && route[2].y == 1);
  OK(mapstage_read_places(map, "player_start", 0, route, 1, &count));
  CHECK(count == 1 && route[0].x == 4);

  char* json = NULL;
  OK(mapstage_read_items(map, "enemy_start", &json));
  CHECK(strcmp(json, "[{\"cell\":[0,1]}]") == 0);
  mapstage_free_text(json);

  double length = 0;
  OK(mapstage_metric(map, "route_length", &length));
  CHECK(length == 4);
  OK(mapstage_free(map));
}

/* Rows that are wider than a word, cut anywhere, agree with single cells. */
static void test_wide_rows(mapstage_registry* registry) {
  mapstage_map* map = made(registry, "island", "{\"parameters.size\": [150, 60]}", "3");
  const mapstage_rect band = {3, 29, 139, 2};
  static uint16_t ground[2 * 139];
  static int32_t height[2 * 139];
  OK(mapstage_read_cells(map, "ground", &band, ground, sizeof ground));
  OK(mapstage_read_cells(map, "height", &band, height, sizeof height));
  int changes = 0;
  for (int i = 0; i < 2 * 139; ++i) {
    const mapstage_rect cell = {band.x + i % 139, band.y + i / 139, 1, 1};
    uint16_t id = 0;
    int32_t value = 0;
    OK(mapstage_read_cells(map, "ground", &cell, &id, sizeof id));
    OK(mapstage_read_cells(map, "height", &cell, &value, sizeof value));
    CHECK(id != 0 && id == ground[i] && value == height[i]);
    changes += i > 0 && ground[i] != ground[i - 1];
  }
  CHECK(changes > 4);
  OK(mapstage_free(map));
}

typedef struct files {
  int count;
  char start[32];
} files;

static mapstage_status take_file(void* user, const char* name, const void* bytes, size_t size) {
  files* seen = user;
  if (seen->count++ == 0 && *name == '\0') memcpy(seen->start, bytes, size < 31 ? size : 31);
  return MAPSTAGE_OK;
}

static mapstage_status refuse_file(void* user, const char* name, const void* bytes, size_t size) {
  (void)user, (void)name, (void)bytes, (void)size;
  return mapstage_fail("the disk is full");
}

static void test_outputs(mapstage_registry* registry) {
  mapstage_map* map = made(registry, "battle_tank", "{\"towers.count\": 3}", "7");
  size_t towers = 0;
  OK(mapstage_read_places(map, "towers", 0, NULL, 0, &towers));
  CHECK(towers == 3);

  files seen = {0, ""};
  uint64_t hash = 0;
  OK(mapstage_write(map, "hash", take_file, &seen));
  OK(mapstage_hash(map, &hash));
  CHECK(seen.count == 1 && strtoull(strchr(seen.start, ' '), NULL, 16) == hash);
  seen.count = 0;
  OK(mapstage_write(map, "tmx", take_file, &seen));
  CHECK(seen.count > 1 && strncmp(seen.start, "<?xml", 5) == 0);
  FAILS(mapstage_write(map, "png", refuse_file, NULL), MAPSTAGE_OUTPUT_ERROR, "the disk is full");
  FAILS(mapstage_save(map, "README.md/map.png"), MAPSTAGE_OUTPUT_ERROR, "README.md");

  char* text = NULL;
  OK(mapstage_describe_art(map, &text));
  CHECK(strstr(text, "\"planes\":[{\"name\":\"grass"));
  mapstage_free_text(text);
  const mapstage_rect cell = {5, 5, 1, 1};
  mapstage_tile tile = {0xffff, 0, 0, 0};
  for (int32_t plane = 0; tile.source == 0xffff && plane < 3; ++plane)
    OK(mapstage_read_tiles(map, plane, &cell, &tile, sizeof tile));
  size_t size = 0;
  OK(mapstage_read_atlas(map, tile.source, &text, &size));
  CHECK(size > 100 && memcmp(text, "\211PNG", 4) == 0);
  mapstage_free_text(text);
  OK(mapstage_free(map));
}

static void test_world(mapstage_registry* registry) {
  mapstage_pipeline* pipeline = NULL;
  mapstage_world* world = NULL;
  mapstage_map* map = made(registry, "endless", NULL, "2");
  mapstage_map_info info;
  mapstage_cell start = {0, 0};
  uint64_t first = 0;
  uint64_t again = 1;
  OK(mapstage_get_map(map, &info));
  OK(mapstage_hash(map, &first));
  OK(mapstage_pipeline_new(registry, "endless", NULL, &pipeline));
  OK(mapstage_world_new(pipeline, "2", &world));
  OK(mapstage_free(pipeline));
  OK(mapstage_world_start(world, &start));
  CHECK(start.x == info.area.x + info.area.width / 2);
  OK(mapstage_window(world, &info.area, map));
  OK(mapstage_hash(map, &again));
  CHECK(first == again);

  const mapstage_rect too_far = {INT32_MAX, 0, 9, 9};
  FAILS(mapstage_window(world, &too_far, map), MAPSTAGE_CONFIG_ERROR, "outside the world");
  FAILS(mapstage_hash(map, &again), MAPSTAGE_BAD_ARGUMENT, "the map is empty");
  OK(mapstage_free(world));
  OK(mapstage_free(map));
}

static void test_surveys(mapstage_registry* registry) {
  mapstage_pipeline* pipeline = NULL;
  char* text = NULL;
  OK(mapstage_pipeline_new(registry, "battle_tank", "{\"extends\": \"caves\"}", &pipeline));
  OK(mapstage_resolved(pipeline, &text));
  CHECK(strstr(text, "\"use\":\"cellular\""));
  mapstage_free_text(text);
  OK(mapstage_search(pipeline, "{\"seeds\": \"5..20\", \"top\": 2, \"format\": \"csv\"}", &text));
  CHECK(strncmp(text, "seed", 4) == 0 && strstr(text, "\n6") && !strstr(text, "\n7"));
  mapstage_free_text(text);
  FAILS(mapstage_search(pipeline, "{\"seed\": 1}", &text), MAPSTAGE_CONFIG_ERROR, "seeds");
  OK(mapstage_free(pipeline));

  OK(mapstage_bench(registry, "battle_tank", NULL,
                    "{\"seeds\": \"1..5\", \"vary\": {\"towers.count\": [2, 4]}}", &text));
  CHECK(strstr(text, "towers.count=2") && strstr(text, "towers.count=4"));
  mapstage_free_text(text);
  OK(mapstage_describe(registry, &text));
  CHECK(strstr(text, "\"endless\"") && strstr(text, "\"name\":\"road_astar\""));
  mapstage_free_text(text);
}

void test_maps(mapstage_registry* registry) {
  test_layers(registry);
  test_wide_rows(registry);
  test_outputs(registry);
  test_world(registry);
  test_surveys(registry);
}
