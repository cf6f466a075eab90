/** A map small enough to build for every input, with one of each thing that edits can meet. */
#ifndef KARST_TESTS_FUZZ_SUPPORT_SMALL_MAP_H
#define KARST_TESTS_FUZZ_SUPPORT_SMALL_MAP_H

#include "support/fuzzing.h"

/** Bits that choose among its forms. */
enum {
    MAP_MANY_LAYERS = 1, /**< Up to 8 layers are stored one way, and more another. */
    MAP_STREAMED = 2,    /**< It is then two tiles wide, so that it has a coarse level. */
    MAP_FORMS = 4
};

/** Its memory comes from frugal_host(). */
typedef struct small_map {
    karst_terrain *terrain;
    karst_world *world; /**< NULL unless it is streamed. */
    karst_scatter_desc scatter;
} small_map;

/** Each form is read once, and kept. */
const karst_document_info *small_map_document(unsigned form);

/** It has a lake, a volume, a sculpt file and trees. `cache` may be NULL. False when memory runs out. */
bool open_small_map(unsigned form, const karst_cache *cache, small_map *map);
void close_small_map(const small_map *map);

/** Queues dabs of heights, paint and voxels on the lake's shore. */
karst_status dab_small_map(karst_terrain *terrain, karst_error *error);

/** Promises sound ground, water and trees. A streamed map is asked before its tiles have come, and after. */
void promise_sound_map(const small_map *map);

#endif
