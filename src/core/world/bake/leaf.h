/** The making of one place of level 0. */
#ifndef KARST_CORE_WORLD_BAKE_LEAF_H
#define KARST_CORE_WORLD_BAKE_LEAF_H

#include "core/world/bake/baker.h"

/** Samples around a tile that are worked out with it: its apron, and what the caves on its edge read. */
enum { LEAF_MARGIN = 2 };

typedef struct karst_leaf {
    karst_bake_task *task;
    const karst_baker *baker;
    /** Where each channel is needed: samples, texels and cells. Empty where the leaf is beyond that grid. */
    karst_region regions[CHANNEL_COUNT];
    karst_region source_region; /**< Wider still, by the blurs of smoothing brushes. */
    karst_brush_list brushes[CHANNEL_COUNT], solids;
    float *source, *heights;
    uint8_t *holes;
    /** The whole grid, with only the leaf's tiles in it, so that every stage gives the bits that it gives there. */
    karst_terrain *window;
} karst_leaf;

/** Finds the brushes that reach the leaf, reads what is read from data, and sets the task's ids. */
karst_status karst_leaf_gather(karst_leaf *leaf);

#endif
