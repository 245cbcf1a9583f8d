/* test_c PLUGIN: the C interface, called from C99. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static int failures;

void check(int holds, const char* text, const char* file, int line) {
  if (holds) return;
  ++failures;
  printf("%s:%d: failed: %s\n  the last error: %s\n", file, line, text, mapstage_error());
}

mapstage_map* made(const mapstage_registry* registry, const char* config, const char* changes,
                   const char* seed) {
  mapstage_pipeline* pipeline = NULL;
  mapstage_map* map = NULL;
  if (mapstage_pipeline_new(registry, config, changes, &pipeline) || mapstage_map_new(&map) ||
      mapstage_generate(pipeline, seed, map)) {
    printf("%s: %s\n", config, mapstage_error());
    exit(1);
  }
  /* The map outlives it. */
  OK(mapstage_free(pipeline));
  return map;
}

void add_text(mapstage_registry* registry, const char* path, const char* text) {
  OK(mapstage_add_file(registry, path, text, strlen(text)));
}

int main(int argc, char** argv) {
  mapstage_registry* registry = NULL;
  if (argc != 2 || mapstage_registry_new(&registry)) return 2;
  test_maps(registry);
  test_stages(registry, argv[1]);
  test_mistakes(registry);
  OK(mapstage_free(registry));
  printf("%d checks failed\n", failures);
  return failures > 0;
}
