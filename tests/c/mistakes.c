/* A null or a wrong argument is an error code. */
#include "check.h"

#define REFUSED(call) CHECK((call) == MAPSTAGE_BAD_ARGUMENT)

static int32_t always(void* user) { return user == NULL; }

static void test_nulls(mapstage_registry* registry, mapstage_pipeline* pipeline,
                       mapstage_map* map) {
  const mapstage_rect rect = {0, 0, 1, 1};
  mapstage_map_info info;
  mapstage_layer_info layer;
  mapstage_cell cell;
  mapstage_tile tile;
  mapstage_world* world = NULL;
  uint64_t hash = 0;
  double number = 0;
  int32_t whole = 0;
  size_t size = 0;
  char* text = NULL;
  const char* word = NULL;
  const mapstage_turn no_turn = {map, "", {0, 0, 0, 0}, {0, 0}, {0, 0}};

  REFUSED(mapstage_registry_new(NULL));
  REFUSED(mapstage_load_plugin(registry, NULL));
  REFUSED(mapstage_add_file(NULL, "a", "b", 1));
  REFUSED(mapstage_add_file(registry, "a", NULL, 1));
  REFUSED(mapstage_set_cancel(registry, NULL, NULL));
  REFUSED(mapstage_set_threads(-1));
  REFUSED(mapstage_describe(registry, NULL));
  REFUSED(mapstage_pipeline_new(NULL, "caves", NULL, &pipeline));
  REFUSED(mapstage_pipeline_new(registry, NULL, NULL, &pipeline));
  REFUSED(mapstage_resolved(NULL, &text));
  REFUSED(mapstage_map_new(NULL));
  REFUSED(mapstage_generate(NULL, "1", map));
  REFUSED(mapstage_generate(pipeline, "1", NULL));
  REFUSED(mapstage_world_new(NULL, "1", &world));
  REFUSED(mapstage_world_start(NULL, &cell));
  REFUSED(mapstage_window(NULL, &rect, map));
  REFUSED(mapstage_get_map(NULL, &info));
  REFUSED(mapstage_get_map(map, NULL));
  REFUSED(mapstage_get_layer(map, -1, &layer));
  REFUSED(mapstage_get_layer(map, 999, &layer));
  REFUSED(mapstage_hash(NULL, &hash));
  REFUSED(mapstage_metric(map, NULL, &number));
  REFUSED(mapstage_read_cells(map, NULL, &rect, &whole, 1));
  REFUSED(mapstage_read_cells(map, "walkable", &rect, NULL, 1));
  REFUSED(mapstage_get_tile(map, "road", 1, NULL, &whole));
  REFUSED(mapstage_get_tile(map, "road", 99, &word, &whole));
  REFUSED(mapstage_read_places(map, "towers", 0, NULL, 1, &size));
  REFUSED(mapstage_read_places(map, "route", 1, &cell, 1, &size));
  REFUSED(mapstage_read_rects(map, "towers", NULL, 0, &size));
  REFUSED(mapstage_read_items(map, "towers", NULL));
  REFUSED(mapstage_describe_art(NULL, &text));
  REFUSED(mapstage_read_tiles(map, 999, &rect, &tile, sizeof tile));
  REFUSED(mapstage_read_atlas(map, -1, &text, &size));
  REFUSED(mapstage_write(map, "png", NULL, NULL));
  REFUSED(mapstage_save(map, NULL));
  REFUSED(mapstage_search(pipeline, NULL, &text));
  REFUSED(mapstage_bench(registry, NULL, NULL, "{}", &text));
  REFUSED(mapstage_add_stage(registry, "{}", NULL, NULL));
  REFUSED(mapstage_add_metric(registry, "{}", NULL, NULL));
  REFUSED(mapstage_fail(NULL));
  REFUSED(mapstage_number(NULL, "a", &number));
  REFUSED(mapstage_text(NULL, "a", &word));
  REFUSED(mapstage_random_int(&no_turn, 0, 1, &whole));
  REFUSED(mapstage_random_float(NULL, &number));
  REFUSED(mapstage_draw_at(NULL, 0, 0));
  REFUSED(mapstage_put(NULL, "a", &cell, 0, NULL));
  REFUSED(mapstage_place(NULL, 0, 0, 0, &whole));
  REFUSED(mapstage_follow(NULL, &cell, 0, &whole));
  REFUSED(mapstage_write_cells(NULL, "a", &rect, &whole, 4));
  REFUSED(mapstage_tile_id(NULL, "a", "b", 0, &whole));
  REFUSED(mapstage_add_items(NULL, "a", "[]"));
  CHECK(text == NULL && world == NULL && word == NULL);
  OK(mapstage_free(NULL));
  mapstage_free_text(NULL);
}

void test_mistakes(mapstage_registry* registry) {
  mapstage_map* map = made(registry, "battle_tank", NULL, NULL);
  mapstage_pipeline* pipeline = NULL;
  mapstage_world* world = NULL;
  const mapstage_rect huge = {0, 0, INT32_MAX, INT32_MAX};
  const mapstage_rect outside = {-2, 0, 1, 1};
  uint8_t cells[4];
  char* text = NULL;
  OK(mapstage_pipeline_new(registry, "caves", NULL, &pipeline));
  test_nulls(registry, pipeline, map);

  FAILS(mapstage_generate((mapstage_pipeline*)(void*)registry, "1", map), MAPSTAGE_BAD_ARGUMENT,
        "pipeline is a handle of another kind");
  FAILS(mapstage_read_cells(map, "walkabel", NULL, cells, 4), MAPSTAGE_BAD_ARGUMENT, "walkable?");
  FAILS(mapstage_read_cells(map, "walkable", NULL, cells, 4), MAPSTAGE_BAD_ARGUMENT, "1128 bytes");
  FAILS(mapstage_read_cells(map, "walkable", &huge, cells, 4), MAPSTAGE_BAD_ARGUMENT, "not within");
  FAILS(mapstage_read_cells(map, "walkable", &outside, cells, 1), MAPSTAGE_BAD_ARGUMENT,
        "not within");
  FAILS(mapstage_read_cells(map, "towers", NULL, cells, 4), MAPSTAGE_BAD_ARGUMENT, "has no cells");
  FAILS(mapstage_read_items(map, "road", &text), MAPSTAGE_BAD_ARGUMENT, "has no items");
  FAILS(mapstage_world_new(pipeline, "1", &world), MAPSTAGE_CONFIG_ERROR, "size: endless");
  OK(mapstage_free(pipeline));
  FAILS(mapstage_pipeline_new(registry, "cavs", NULL, &pipeline), MAPSTAGE_CONFIG_ERROR, "caves");
  FAILS(mapstage_pipeline_new(registry, "caves", "{", &pipeline), MAPSTAGE_CONFIG_ERROR, "changes");
  FAILS(mapstage_pipeline_new(registry, "caves", "[]", &pipeline), MAPSTAGE_CONFIG_ERROR,
        "changes");

  OK(mapstage_set_cancel(registry, always, NULL));
  OK(mapstage_pipeline_new(registry, "caves", NULL, &pipeline));
  CHECK(mapstage_generate(pipeline, "1", map) == MAPSTAGE_CANCELLED);
  CHECK(mapstage_search(pipeline, "{\"seeds\": \"1..9\"}", &text) == MAPSTAGE_CANCELLED);
  OK(mapstage_free(pipeline));
  OK(mapstage_free(map));
}
