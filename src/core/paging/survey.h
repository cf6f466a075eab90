/** What a world holds and knows over a region of cells, which may reach past the terrain. */
#ifndef KARST_CORE_PAGING_SURVEY_H
#define KARST_CORE_PAGING_SURVEY_H

#include "karst/world.h"

/** The coarsest level that stands anywhere in a region. */
typedef struct karst_world_levels {
    int32_t heights, weights;
} karst_world_levels;

/** karst_read_heights() gives true samples where the step and the corner are multiples of 2^heights. */
karst_world_levels karst_world_levels_over(const karst_world *world, karst_region cells);

/** What is known of the full-detail ground without loading it, in local metres. */
typedef struct karst_world_survey {
    karst_range heights; /**< They hold all of it, but without a bake only what has been built of it. */
    double error;        /**< How far the triangles of the level lie from it, at most; without a bake, an estimate. */
    int32_t level;       /**< The one asked for, or the coarsest that stood in for it. */
    bool has_caves;
} karst_world_survey;

/** From the tiles of one level, in blocks of 16 x 16 of their cells: so keep the region to a few tiles of it. */
karst_world_survey karst_world_survey_over(const karst_world *world, karst_region cells, int32_t level);

#endif
