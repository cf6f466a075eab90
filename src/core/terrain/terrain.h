/** The inside of a karst_terrain, for core alone. */
#ifndef KARST_CORE_TERRAIN_TERRAIN_H
#define KARST_CORE_TERRAIN_TERRAIN_H

#include "core/base/arena.h"
#include "core/edit/journal.h"
#include "core/edit/queue.h"
#include "core/edit/stages.h"
#include "core/field/field.h"
#include "core/layers/rules.h"
#include "core/layers/weights.h"
#include "core/query/cast.h"
#include "core/terrain/placement.h"
#include "core/volume/caves.h"

struct karst_terrain {
    karst_terrain_info info;
    karst_placement placement;
    bool ignifx_edges;
    karst_cast_fn *cast; /**< The ray kernel for this processor. */
    karst_caves *caves;  /**< NULL without 3D brushes or volumes. */
    karst_field field;
    karst_weights weights;
    karst_rules rules;
    const char **layer_names;

    karst_edit_queue queue;
    karst_stages stages;
    karst_journal journal;
    uint64_t last_cave_block_id;

    karst_host host;
    karst_arena arena; /**< For what never changes. */
};

/** Refuses a description that is out of range, before anything large is allocated. */
karst_status karst_terrain_check(const karst_terrain_desc *desc, karst_error *error);

/** The facts that follow from a checked description alone. */
karst_terrain_info karst_terrain_describe(const karst_terrain_desc *desc);

/** Refuses a NaN, or a height past KARST_MAX_METRES, naming its sample. */
karst_status karst_heights_check(const float *heights, karst_region samples, karst_error *error);

#endif
