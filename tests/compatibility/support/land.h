/** What a document must give in every release. The numbers were recorded from Karst itself: they show change, not
 * truth. */
#ifndef KARST_TESTS_COMPATIBILITY_SUPPORT_LAND_H
#define KARST_TESTS_COMPATIBILITY_SUPPORT_LAND_H

#include "karst/files.h"
#include "support/scratch.h"

typedef struct frozen_land {
    const char *name;
    uint32_t ground;  /**< Every height, weight and hole. */
    uint32_t caves;   /**< Every triangle of caves and volumes. */
    uint32_t scatter; /**< Of each entry, the instances in a central square that would hold 90,000. */
} frozen_land;

uint32_t digest_caves(const karst_terrain *terrain);
uint32_t digest_scatter(const karst_terrain *terrain, karst_scatter_desc desc);

/** Says what differs. A warning fails the test. */
bool land_is_kept(const char *path, bool with_textures, const frozen_land *expected);

#endif
