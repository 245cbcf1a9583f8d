/* What the tests of the C interface share. */
#ifndef CHECK_H
#define CHECK_H

#include <mapstage.h>
#include <string.h>

void check(int holds, const char* text, const char* file, int line);

#define CHECK(condition) check((condition) != 0, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == MAPSTAGE_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(mapstage_error(), words))

/* Ends the program unless the map can be made. */
mapstage_map* made(const mapstage_registry* registry, const char* config, const char* changes,
                   const char* seed);
void add_text(mapstage_registry* registry, const char* path, const char* text);

void test_maps(mapstage_registry* registry);
void test_mistakes(mapstage_registry* registry);
void test_stages(mapstage_registry* registry, const char* plugin);

#endif
