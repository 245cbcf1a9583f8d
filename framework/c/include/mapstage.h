/* Mapstage's C interface, for C99 and for any language that can call C. See docs/c.md.
 *
 * Text is UTF-8. A function that returns a mapstage_status changes no output unless it succeeds,
 * and otherwise leaves a message for mapstage_error. A pointer may be NULL only where its comment
 * says.
 *
 * Pipelines and worlds serve many threads at once. A registry or a map belongs to one thread at a
 * time. Each handle keeps what it needs of the others, so they can be freed in any order.
 *
 * Later releases only add: functions, keys of JSON, and members at the end of mapstage_turn and
 * mapstage_host, which the library allocates. */
#ifndef MAPSTAGE_H
#define MAPSTAGE_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define MAPSTAGE_C_EXPORT __declspec(dllexport)
#else
#define MAPSTAGE_C_EXPORT __attribute__((visibility("default")))
#endif

#ifdef MAPSTAGE_BUILDING_C
#define MAPSTAGE_API MAPSTAGE_C_EXPORT
#else
#define MAPSTAGE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t mapstage_status;
enum {
  MAPSTAGE_OK = 0,
  /* A null, a handle of another kind, an unknown layer, or too little room. */
  MAPSTAGE_BAD_ARGUMENT = 1,
  /* A config, a declaration or a file is wrong, whatever the seed. */
  MAPSTAGE_CONFIG_ERROR = 2,
  /* A stage could not do its work with this seed. */
  MAPSTAGE_GENERATION_ERROR = 3,
  MAPSTAGE_OUTPUT_ERROR = 4,
  MAPSTAGE_CANCELLED = 5,
  MAPSTAGE_OUT_OF_MEMORY = 6
};

typedef struct mapstage_registry mapstage_registry;
typedef struct mapstage_pipeline mapstage_pipeline;
typedef struct mapstage_world mapstage_world;
typedef struct mapstage_map mapstage_map;

typedef struct mapstage_cell {
  int32_t x, y;
} mapstage_cell;

typedef struct mapstage_rect {
  int32_t x, y, width, height;
} mapstage_rect;

MAPSTAGE_API const char* mapstage_version(void);
/* Why the last call on this thread failed. Valid until the next one that fails. */
MAPSTAGE_API const char* mapstage_error(void);
/* Frees a handle of any kind. NULL is fine. */
MAPSTAGE_API mapstage_status mapstage_free(void* handle);
/* Frees what a function returned through a char**. NULL is fine. */
MAPSTAGE_API void mapstage_free_text(char* text);
/* From now on no call, on any thread, shares its work among more threads than this, unless its own
 * "jobs" say so. With 0, as at first, large work uses every core. No result depends on it. */
MAPSTAGE_API mapstage_status mapstage_set_threads(int32_t threads);

/* ---- Registries: the stages, metrics and files that configs can name ---- */

/* With everything that is built in. */
MAPSTAGE_API mapstage_status mapstage_registry_new(mapstage_registry** registry);
/* A plugin in C or in C++. */
MAPSTAGE_API mapstage_status mapstage_load_plugin(mapstage_registry* registry, const char* path);
/* Keeps a copy, which is read in place of the file at `path`. */
MAPSTAGE_API mapstage_status mapstage_add_file(mapstage_registry* registry, const char* path,
                                               const void* bytes, size_t size);
/* What is made from the registry from now on asks `cancelled` now and then, on any thread, and ends
 * with MAPSTAGE_CANCELLED if it returns other than 0. */
MAPSTAGE_API mapstage_status mapstage_set_cancel(mapstage_registry* registry,
                                                 int32_t (*cancelled)(void* user), void* user);
/* JSON with "configs", "stages", "metrics" and "formats". */
MAPSTAGE_API mapstage_status mapstage_describe(const mapstage_registry* registry, char** json);

/* ---- Making maps ---- */

/* `config` is a path or the name of a built-in config. `changes` is NULL, or JSON such as
 * {"towers.count": 12}. */
MAPSTAGE_API mapstage_status mapstage_pipeline_new(const mapstage_registry* registry,
                                                   const char* config, const char* changes,
                                                   mapstage_pipeline** pipeline);
/* The config as JSON, with every default written out. */
MAPSTAGE_API mapstage_status mapstage_resolved(const mapstage_pipeline* pipeline, char** json);

/* An empty map. Making another into it reuses its memory. A failure leaves it empty. */
MAPSTAGE_API mapstage_status mapstage_map_new(mapstage_map** map);
/* `seed` is digits or any text. NULL takes the config's seed, or else a fresh one. Of an endless
 * world, this makes the window round the player's start. */
MAPSTAGE_API mapstage_status mapstage_generate(const mapstage_pipeline* pipeline, const char* seed,
                                               mapstage_map* map);

MAPSTAGE_API mapstage_status mapstage_world_new(const mapstage_pipeline* pipeline, const char* seed,
                                                mapstage_world** world);
MAPSTAGE_API mapstage_status mapstage_world_start(const mapstage_world* world,
                                                  mapstage_cell* start);
MAPSTAGE_API mapstage_status mapstage_window(const mapstage_world* world,
                                             const mapstage_rect* window, mapstage_map* map);

/* ---- Reading maps. Text in these structs lasts until the map changes. ---- */

typedef struct mapstage_map_info {
  const char* seed;
  /* The playing area, and that with its border. */
  mapstage_rect area, bounds;
  int32_t cell_size;
  int32_t layer_count;
} mapstage_map_info;

enum {
  MAPSTAGE_TILES,
  MAPSTAGE_MASK,
  MAPSTAGE_FIELD,
  MAPSTAGE_POINTS,
  MAPSTAGE_PATHS,
  MAPSTAGE_REGIONS,
  MAPSTAGE_RECORDS
};

typedef struct mapstage_layer_info {
  const char* name;
  const char* role;
  /* One of the seven above. */
  int32_t kind;
  /* The length of a tile layer's legend, or the number of items. */
  int32_t count;
} mapstage_layer_info;

MAPSTAGE_API mapstage_status mapstage_get_map(const mapstage_map* map, mapstage_map_info* info);
MAPSTAGE_API mapstage_status mapstage_get_layer(const mapstage_map* map, int32_t index,
                                                mapstage_layer_info* info);
/* The same on every platform, and what `--format hash` prints. */
MAPSTAGE_API mapstage_status mapstage_hash(const mapstage_map* map, uint64_t* hash);
/* NaN if this map has no such value. */
MAPSTAGE_API mapstage_status mapstage_metric(const mapstage_map* map, const char* name,
                                             double* value);

/* Copies a rectangle within the bounds, row by row. NULL is all of the bounds. A cell is a uint16_t
 * of the legend for tiles, a uint8_t for a mask and an int32_t for a field. `size` is in bytes. */
MAPSTAGE_API mapstage_status mapstage_read_cells(const mapstage_map* map, const char* layer,
                                                 const mapstage_rect* rect, void* cells,
                                                 size_t size);
/* An entry of a tile layer's legend. Id 0 is no tile, and has the empty name. */
MAPSTAGE_API mapstage_status mapstage_get_tile(const mapstage_map* map, const char* layer,
                                               int32_t id, const char** meaning, int32_t* variant);
/* The cells of a points layer, for which `path` is 0, or those of one path. Sets `count` to how
 * many there are, and copies no more than `room`. With a room of 0, `cells` may be NULL. */
MAPSTAGE_API mapstage_status mapstage_read_places(const mapstage_map* map, const char* layer,
                                                  int32_t path, mapstage_cell* cells, size_t room,
                                                  size_t* count);
/* The same for the rectangles of a regions layer. */
MAPSTAGE_API mapstage_status mapstage_read_rects(const mapstage_map* map, const char* layer,
                                                 mapstage_rect* rects, size_t room, size_t* count);
/* Points, paths, regions or records, as a JSON list. A path is a list of [x, y]. The others are
 * their properties, with "cell": [x, y] for a point and "rect": [x, y, w, h] for a region. */
MAPSTAGE_API mapstage_status mapstage_read_items(const mapstage_map* map, const char* layer,
                                                 char** json);

/* ---- Art: the tiles that the config's tileset chooses ---- */

typedef struct mapstage_tile {
  /* The atlas, which is 0xffff for no tile, and the column and row in it. */
  uint16_t source, x, y;
  /* Godot's alternative id. 0x1000 flips it across, 0x2000 down, and 0x4000 transposes it first. */
  uint16_t alternative;
} mapstage_tile;

/* JSON with "tile_size", "isometric", "atlases", and "planes", which are drawn in their order. */
MAPSTAGE_API mapstage_status mapstage_describe_art(const mapstage_map* map, char** json);
/* As mapstage_read_cells, within the plane's own bounds. */
MAPSTAGE_API mapstage_status mapstage_read_tiles(const mapstage_map* map, int32_t plane,
                                                 const mapstage_rect* rect, mapstage_tile* tiles,
                                                 size_t size);
/* An atlas as a PNG file. */
MAPSTAGE_API mapstage_status mapstage_read_atlas(const mapstage_map* map, int32_t source,
                                                 char** png, size_t* size);

/* ---- Writing maps ---- */

/* Takes one file. The bytes last until it returns. */
typedef mapstage_status (*mapstage_sink)(void* user, const char* name, const void* bytes,
                                         size_t size);

/* Gives `sink` the map under the empty name, and then each file that it needs beside it. */
MAPSTAGE_API mapstage_status mapstage_write(const mapstage_map* map, const char* format,
                                            mapstage_sink sink, void* user);
/* In the format that the extension names. A failure leaves an earlier file as it was. */
MAPSTAGE_API mapstage_status mapstage_save(const mapstage_map* map, const char* path);

/* ---- Many seeds. `options` is JSON with the options of the command of the same name. ---- */

MAPSTAGE_API mapstage_status mapstage_search(const mapstage_pipeline* pipeline, const char* options,
                                             char** report);
MAPSTAGE_API mapstage_status mapstage_bench(const mapstage_registry* registry, const char* config,
                                            const char* changes, const char* options,
                                            char** report);

/* ---- Stages and metrics of your own ---- */

/* One stage's turn on one map. It and all that it points to last until the callback returns. */
typedef struct mapstage_turn {
  /* Has the layers that the stage declared, and a mask for each setting that is a selection. A road
   * generator also gets the mask "open": the cells on which road may lie. */
  const mapstage_map* map;
  /* As JSON. */
  const char* settings;
  /* The playing area. In an endless world, the part of it that must come out right. */
  mapstage_rect wanted;
  /* For a road generator, the leg to lay. */
  mapstage_cell from, to;
} mapstage_turn;

/* Callbacks may be called on many threads at once, and `user` must outlive all that is made from
 * the registry. MAPSTAGE_CANCELLED ends the whole call. Any other error fails the seed. */
typedef mapstage_status (*mapstage_stage_callback)(void* user, const mapstage_turn* turn);
typedef mapstage_status (*mapstage_metric_callback)(void* user, const mapstage_map* map,
                                                    double* value);

/* The declarations are JSON. */
MAPSTAGE_API mapstage_status mapstage_add_stage(mapstage_registry* registry,
                                                const char* declaration,
                                                mapstage_stage_callback run, void* user);
MAPSTAGE_API mapstage_status mapstage_add_metric(mapstage_registry* registry,
                                                 const char* declaration,
                                                 mapstage_metric_callback measure, void* user);
/* Sets the message of mapstage_error, and returns MAPSTAGE_GENERATION_ERROR for a callback to
 * return. */
MAPSTAGE_API mapstage_status mapstage_fail(const char* cause);

/* A setting that is a number or a flag; and any setting as text, which lasts as the turn does. */
MAPSTAGE_API mapstage_status mapstage_number(const mapstage_turn* turn, const char* key,
                                             double* value);
MAPSTAGE_API mapstage_status mapstage_text(const mapstage_turn* turn, const char* key,
                                           const char** value);

/* From `low` to `high`, both included; and from 0 up to 1. */
MAPSTAGE_API mapstage_status mapstage_random_int(const mapstage_turn* turn, int32_t low,
                                                 int32_t high, int32_t* value);
MAPSTAGE_API mapstage_status mapstage_random_float(const mapstage_turn* turn, double* value);
/* Draws from the stream of this cell from now on. An endless world insists on it. */
MAPSTAGE_API mapstage_status mapstage_draw_at(const mapstage_turn* turn, int32_t x, int32_t y);

/* Puts the tile of a setting on those of the cells where the rules of a right map allow it, and
 * keeps `walkable`, `free` and `cost` right. `done` may be NULL, or gets how many it took. */
MAPSTAGE_API mapstage_status mapstage_put(const mapstage_turn* turn, const char* setting,
                                          const mapstage_cell* cells, size_t count, size_t* done);
/* Takes a free cell for a thing that the stage draws itself, if that cuts nothing off. */
MAPSTAGE_API mapstage_status mapstage_place(const mapstage_turn* turn, int32_t x, int32_t y,
                                            int32_t blocks, int32_t* done);
/* For a road generator: lays the leg by straight lines through these cells, going round whatever is
 * in the way. If that fails, or is not called, the road tries another waypoint. */
MAPSTAGE_API mapstage_status mapstage_follow(const mapstage_turn* turn, const mapstage_cell* cells,
                                             size_t count, int32_t* done);

/* The reverse of mapstage_read_cells, mapstage_get_tile and mapstage_read_items. They change one
 * layer, and keep nothing else right. */
MAPSTAGE_API mapstage_status mapstage_write_cells(const mapstage_turn* turn, const char* layer,
                                                  const mapstage_rect* rect, const void* cells,
                                                  size_t size);
MAPSTAGE_API mapstage_status mapstage_tile_id(const mapstage_turn* turn, const char* layer,
                                              const char* meaning, int32_t variant, int32_t* id);
MAPSTAGE_API mapstage_status mapstage_add_items(const mapstage_turn* turn, const char* layer,
                                                const char* json);

/* ---- Plugins ---- */

/* A plugin links no library. It calls the functions above through this table of its host's. */
typedef struct mapstage_host {
  /* Of this struct, in the host's release. */
  size_t size;
  const char* (*error)(void);
  void (*free_text)(char*);
  mapstage_status (*add_stage)(mapstage_registry*, const char*, mapstage_stage_callback, void*);
  mapstage_status (*add_metric)(mapstage_registry*, const char*, mapstage_metric_callback, void*);
  mapstage_status (*fail)(const char*);
  mapstage_status (*get_map)(const mapstage_map*, mapstage_map_info*);
  mapstage_status (*get_layer)(const mapstage_map*, int32_t, mapstage_layer_info*);
  mapstage_status (*read_cells)(const mapstage_map*, const char*, const mapstage_rect*, void*,
                                size_t);
  mapstage_status (*get_tile)(const mapstage_map*, const char*, int32_t, const char**, int32_t*);
  mapstage_status (*read_places)(const mapstage_map*, const char*, int32_t, mapstage_cell*, size_t,
                                 size_t*);
  mapstage_status (*read_rects)(const mapstage_map*, const char*, mapstage_rect*, size_t, size_t*);
  mapstage_status (*read_items)(const mapstage_map*, const char*, char**);
  mapstage_status (*number)(const mapstage_turn*, const char*, double*);
  mapstage_status (*text)(const mapstage_turn*, const char*, const char**);
  mapstage_status (*random_int)(const mapstage_turn*, int32_t, int32_t, int32_t*);
  mapstage_status (*random_float)(const mapstage_turn*, double*);
  mapstage_status (*draw_at)(const mapstage_turn*, int32_t, int32_t);
  mapstage_status (*put)(const mapstage_turn*, const char*, const mapstage_cell*, size_t, size_t*);
  mapstage_status (*place)(const mapstage_turn*, int32_t, int32_t, int32_t, int32_t*);
  mapstage_status (*follow)(const mapstage_turn*, const mapstage_cell*, size_t, int32_t*);
  mapstage_status (*write_cells)(const mapstage_turn*, const char*, const mapstage_rect*,
                                 const void*, size_t);
  mapstage_status (*tile_id)(const mapstage_turn*, const char*, const char*, int32_t, int32_t*);
  mapstage_status (*add_items)(const mapstage_turn*, const char*, const char*);
} mapstage_host;

/* A plugin defines and exports this. `host` lasts for ever, and `registry` until it returns. */
#ifdef MAPSTAGE_C_PLUGIN
MAPSTAGE_C_EXPORT mapstage_status mapstage_c_plugin(const mapstage_host* host,
                                                    mapstage_registry* registry);
#endif

#ifdef __cplusplus
}
#endif

#endif
