/** Baking documents into worlds, and comparing the two. */
#ifndef KARST_TESTS_FILES_SUPPORT_WORLDS_H
#define KARST_TESTS_FILES_SUPPORT_WORLDS_H

#include "files/support/documents.h"
#include "karst/bake.h"

#define MIB ((size_t)1 << 20)

/** `BAKE("folder", .precision = 0.1)` bakes "test.terrain.json". */
#define BAKE(...) bake_checked((karst_bake_desc){.folder = __VA_ARGS__})
karst_bake_result bake_checked(karst_bake_desc desc);
karst_status try_bake(karst_bake_desc desc, karst_bake_result *result, karst_error *error);

/** With no background threads. Its warnings go to `world_host`. */
karst_world *open_world(const char *folder, size_t budget);
extern watched_host world_host;

void load_everything(karst_world *world);

/** Every sample, texel, hole and cave block, and seeded queries of each kind, bit for bit. */
void assert_same_ground(const karst_terrain *actual, const karst_terrain *expected);

/** Each point query, and whether the two agree in all. */
bool answers_agree(const karst_terrain *a, const karst_terrain *b, double x, double z);
bool hits_agree(const karst_hit *a, const karst_hit *b);
karst_ray random_ray(uint64_t *seed, const karst_terrain *terrain);

/** The same names with the same bytes. */
void assert_same_folders(const char *one, const char *other);

/** The one file that matches a shell pattern. */
const char *only_file(const char *pattern);

#endif
