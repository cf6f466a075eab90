/**
 * The native side of web/terrain/test/streaming.test.js: streams a document, and prints one height at full detail.
 *
 * Usage: web_height DOCUMENT X Z
 */
#include "karst/files.h"
#include "karst/karst.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    if (count != 4) {
        return 2;
    }
    const karst_vec2 place = {strtod(words[2], NULL), strtod(words[3], NULL)};
    karst_world *world = NULL;
    karst_error error;
    const bool is_there = karst_world_load(words[1], NULL, &world, &error) == KARST_OK &&
                          karst_world_wait_for_area(world, place, place, &error) == KARST_OK;
    if (is_there) {
        printf("%.17g\n", karst_height_at(karst_world_get_terrain(world), place.x, place.z));
    } else {
        fprintf(stderr, "web_height failed: %s\n", error.message);
    }
    karst_world_close(world);
    return !is_there;
}
