/** Baked worlds whose tiles arrive when a test says so. For a scratch_test(). */
#ifndef KARST_TESTS_RENDER_SUPPORT_WORLDS_H
#define KARST_TESTS_RENDER_SUPPORT_WORLDS_H

#include "karst/files.h"

#define WORLD_DOCUMENT "world.terrain.json"

/** Writes WORLD_DOCUMENT with these keys, bakes it, and opens it to take requests. A `budget` of 0 is the default. */
karst_world *bake_world(const char *keys, size_t budget);

/** Answers up to `most` requests, and updates the world. Returns how many. */
int deliver_tiles(karst_world *world, int most);

void focus_on(karst_world *world, karst_focus focus);

#endif
