/* Stages and metrics by callback, and a plugin in C. */
#include <stdlib.h>

#include "check.h"

static mapstage_status lay_corner(void* user, const mapstage_turn* turn) {
  const mapstage_cell corner = {turn->to.x, turn->from.y};
  const mapstage_rect head = {turn->from.x, turn->from.y, 1, 1};
  uint8_t open = 0;
  int32_t done = 0;
  (void)user;
  if (mapstage_read_cells(turn->map, "open", &head, &open, 1) || !open)
    return mapstage_fail("the head is not open");
  return mapstage_follow(turn, &corner, 1, &done);
}

/* Uses each call of a turn once. */
static mapstage_status furnish(void* user, const mapstage_turn* turn) {
  const mapstage_rect row = {2, 1, 2, 1};
  const mapstage_cell cells[] = {{0, 0}, {0, 0}, {-5, 99}};
  const int32_t levels[] = {-7, 70000};
  const char* word = NULL;
  double number = 0;
  int32_t whole = 0;
  size_t done = 0;
  uint8_t chosen[2];
  ++*(int*)user;
  OK(mapstage_text(turn, "mood", &word));
  OK(mapstage_number(turn, "odds", &number));
  CHECK(strcmp(word, "grim") == 0 && number == 0.25 && strstr(turn->settings, "\"odds\":0.25"));
  OK(mapstage_read_cells(turn->map, "where", &row, chosen, sizeof chosen));
  CHECK(chosen[0] == 0 && chosen[1] == 1);
  OK(mapstage_random_int(turn, 3, 3, &whole));
  OK(mapstage_random_float(turn, &number));
  CHECK(whole == 3 && number > 0 && number < 1);

  OK(mapstage_put(turn, "thing", cells, 3, &done));
  CHECK(done == 1);
  OK(mapstage_place(turn, 0, 0, 0, &whole));
  CHECK(whole == 0);
  OK(mapstage_write_cells(turn, "level", &row, levels, sizeof levels));
  OK(mapstage_tile_id(turn, "marks", "rune", 2, &whole));
  const uint16_t marks[] = {0, (uint16_t)whole};
  OK(mapstage_write_cells(turn, "marks", &row, marks, sizeof marks));
  OK(mapstage_add_items(turn, "zones", "[{\"rect\": [1, 1, 2, 2], \"gold\": 5}]"));

  const uint16_t unknown[] = {9, 9};
  FAILS(mapstage_write_cells(turn, "marks", &row, unknown, 4), MAPSTAGE_BAD_ARGUMENT, "legend");
  FAILS(mapstage_read_cells(turn->map, "grass", &row, chosen, 4), MAPSTAGE_CONFIG_ERROR,
        "declaring");
  FAILS(mapstage_add_items(turn, "zones", "[{\"rect\": [99, 1, 2, 2]}]"), MAPSTAGE_BAD_ARGUMENT,
        "outside");
  FAILS(mapstage_follow(turn, cells, 1, &whole), MAPSTAGE_CONFIG_ERROR, "road generator");
  FAILS(mapstage_number(turn, "mood", &number), MAPSTAGE_BAD_ARGUMENT, "no number");
  FAILS(mapstage_free((void*)turn->map), MAPSTAGE_BAD_ARGUMENT, "lent");
  return MAPSTAGE_OK;
}

static mapstage_status give_up(void* user, const mapstage_turn* turn) {
  (void)turn;
  return user ? MAPSTAGE_CANCELLED : mapstage_fail("no room for the moat");
}

static mapstage_status run_out(void* user, const mapstage_turn* turn) {
  (void)user;
  (void)turn;
  return MAPSTAGE_OUT_OF_MEMORY;
}

static mapstage_status note_settings(void* user, const mapstage_turn* turn) {
  strcat((char*)user, strstr(turn->settings, "\"word\":\"a\"") ? "a" : "b");
  return MAPSTAGE_OK;
}

static mapstage_status count_towers(void* user, const mapstage_map* map, double* value) {
  size_t count = 0;
  const mapstage_status status = mapstage_read_places(map, "towers", 0, NULL, 0, &count);
  (void)user;
  *value = (double)count;
  return status;
}

static void test_turn(mapstage_registry* registry) {
  static int turns;
  OK(mapstage_add_stage(registry,
                        "{\"name\": \"furnish\", \"settings\": ["
                        "{\"name\": \"mood\", \"type\": \"choice\", \"words\": [\"calm\", "
                        "\"grim\"], \"default\": \"calm\"},"
                        "{\"name\": \"odds\", \"type\": \"number\", \"default\": 0.25},"
                        "{\"name\": \"thing\", \"type\": \"tile\", \"default\": \"stone\"},"
                        "{\"name\": \"where\", \"type\": \"selection\"}], \"layers\": ["
                        "{\"name\": \"level\", \"kind\": \"field\", \"access\": \"creates\"},"
                        "{\"name\": \"marks\", \"kind\": \"tiles\", \"access\": \"creates\"},"
                        "{\"name\": \"zones\", \"kind\": \"regions\", \"access\": \"creates\"}]}",
                        furnish, &turns));
  add_text(registry, "room.yaml",
           "stages: [{use: parameters, size: [9, 7]}, {use: grass}, {use: free_cells},\n"
           "  {use: furnish, mood: GRIM, where: x > 2, layers: {level: danger}}]");
  mapstage_map* map = made(registry, "room.yaml", NULL, "1");
  const mapstage_rect cell = {3, 1, 1, 1};
  const mapstage_rect corner = {0, 0, 1, 1};
  int32_t danger = 0;
  uint8_t walkable = 1;
  char* json = NULL;
  OK(mapstage_read_cells(map, "danger", &cell, &danger, sizeof danger));
  OK(mapstage_read_cells(map, "walkable", &corner, &walkable, 1));
  OK(mapstage_read_items(map, "zones", &json));
  CHECK(turns == 1 && danger == 70000 && !walkable);
  CHECK(strcmp(json, "[{\"gold\":5,\"rect\":[1,1,2,2]}]") == 0);
  mapstage_free_text(json);
  mapstage_rect zone = {0, 0, 0, 0};
  size_t zones = 0;
  OK(mapstage_read_rects(map, "zones", &zone, 1, &zones));
  CHECK(zones == 1 && zone.x == 1 && zone.height == 2);
  OK(mapstage_free(map));
}

static void test_each_stage_has_its_own_settings(mapstage_registry* registry) {
  static char notes[8];
  OK(mapstage_add_stage(
      registry, "{\"name\": \"note\", \"settings\": [{\"name\": \"word\", \"type\": \"text\"}]}",
      note_settings, notes));
  add_text(registry, "notes.yaml",
           "stages: [{use: parameters}, {use: note, word: a}, {id: more, use: note, word: b}]");
  OK(mapstage_free(made(registry, "notes.yaml", NULL, "1")));
  OK(mapstage_free(made(registry, "notes.yaml", "{\"note.word\": \"b\"}", "1")));
  CHECK(strcmp(notes, "abbb") == 0);
}

static void test_road_and_metric(mapstage_registry* registry) {
  char* report = NULL;
  OK(mapstage_add_stage(registry, "{\"name\": \"road_corner\", \"road\": true}", lay_corner, NULL));
  OK(mapstage_add_metric(
      registry, "{\"name\": \"forts\", \"layers\": [{\"name\": \"towers\", \"kind\": \"points\"}]}",
      count_towers, NULL));
  /* A benchmark counts a map that breaks a rule as a failure. */
  OK(mapstage_bench(registry, "battle_tank", "{\"road.use\": \"road_corner\"}",
                    "{\"seeds\": \"1..40\", \"metrics\": \"forts\", \"jobs\": 2}", &report));
  CHECK(strstr(report, "\"maps\": 40") && strstr(report, "\"mean\": 8"));
  mapstage_free_text(report);

  size_t routes = 0;
  mapstage_map* map = made(registry, "endless", "{\"road.use\": \"road_corner\"}", "1");
  OK(mapstage_read_places(map, "route", 0, NULL, 0, &routes));
  CHECK(routes > 0);
  OK(mapstage_free(map));
}

static void test_failures(mapstage_registry* registry) {
  mapstage_pipeline* pipeline = NULL;
  mapstage_map* map = NULL;
  OK(mapstage_map_new(&map));
  OK(mapstage_add_stage(registry, "{\"name\": \"moat\"}", give_up, NULL));
  OK(mapstage_add_stage(registry, "{\"name\": \"halt\"}", give_up, registry));
  add_text(registry, "moat.yaml",
           "{extends: battle_tank, max_attempts: 3, stages: [{id: last, use: moat}]}");
  OK(mapstage_pipeline_new(registry, "moat.yaml", NULL, &pipeline));
  FAILS(mapstage_generate(pipeline, "4", map), MAPSTAGE_GENERATION_ERROR, "no room for the moat");
  OK(mapstage_free(pipeline));
  OK(mapstage_pipeline_new(registry, "moat.yaml", "{\"last.use\": \"halt\"}", &pipeline));
  CHECK(mapstage_generate(pipeline, "4", map) == MAPSTAGE_CANCELLED);
  OK(mapstage_free(pipeline));
  OK(mapstage_add_stage(registry, "{\"name\": \"hoard\"}", run_out, NULL));
  OK(mapstage_pipeline_new(registry, "moat.yaml", "{\"last.use\": \"hoard\"}", &pipeline));
  FAILS(mapstage_generate(pipeline, "4", map), MAPSTAGE_OUT_OF_MEMORY, "last");
  OK(mapstage_free(pipeline));
  OK(mapstage_free(map));

  FAILS(mapstage_add_stage(registry, "{\"name\": \"moat\"}", give_up, NULL), MAPSTAGE_CONFIG_ERROR,
        "moat");
  FAILS(mapstage_add_stage(registry, "{\"name\": \"a\", \"layer\": []}", give_up, NULL),
        MAPSTAGE_CONFIG_ERROR, "layers");
}

#define REFUSED(settings, words)                                                                  \
  FAILS(                                                                                          \
      mapstage_add_stage(registry,                                                                \
                         "{\"name\": \"a\", \"layers\": [{\"name\": \"b\", \"kind\": \"mask\"}]," \
                         "\"settings\": [{\"name\": \"b\", " settings "}]}",                      \
                         give_up, NULL),                                                          \
      MAPSTAGE_CONFIG_ERROR, words)

static void test_wrong_settings(mapstage_registry* registry) {
  REFUSED("\"type\": \"integer\", \"min\": 5, \"max\": 2", "min is above max");
  REFUSED("\"type\": \"choice\"", "needs words");
  REFUSED("\"type\": \"flag\"}, {\"name\": \"b\", \"type\": \"text\"", "declared twice");
  REFUSED("\"type\": \"selection\"", "a layer's name");
}

static void test_plugin(mapstage_registry* registry, const char* plugin) {
  OK(mapstage_load_plugin(registry, plugin));
  add_text(registry, "wet.yaml",
           "stages: [{use: parameters}, {use: grass}, {use: ponds, count: 9}]");
  mapstage_map* map = made(registry, "wet.yaml", NULL, "1");
  static uint8_t walkable[45 * 22];
  int blocked = 0;
  OK(mapstage_read_cells(map, "walkable", NULL, walkable, sizeof walkable));
  for (size_t i = 0; i < sizeof walkable; ++i) blocked += !walkable[i];
  CHECK(blocked > 20 && blocked <= 36);
  OK(mapstage_free(map));
  FAILS(mapstage_load_plugin(registry, plugin), MAPSTAGE_CONFIG_ERROR, "could not add its stages");
}

void test_stages(mapstage_registry* registry, const char* plugin) {
  test_turn(registry);
  test_each_stage_has_its_own_settings(registry);
  test_road_and_metric(registry);
  test_failures(registry);
  test_wrong_settings(registry);
  test_plugin(registry, plugin);
}
