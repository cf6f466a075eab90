/** The inside of a karst_terrain, for core alone. */
#ifndef KARST_CORE_TERRAIN_TERRAIN_H
#define KARST_CORE_TERRAIN_TERRAIN_H

#include "core/base/arena.h"
#include "core/base/heights.h"
#include "core/edit/journal.h"
#include "core/edit/queue.h"
#include "core/edit/stages.h"
#include "core/field/field.h"
#include "core/layers/rules.h"
#include "core/layers/weights.h"
#include "core/query/probe.h"
#include "core/terrain/placement.h"
#include "core/volume/caves.h"

struct karst_terrain {
    karst_terrain_info info;
    karst_placement placement;
    bool ignifx_edges;
    karst_cast_fn *cast; /**< The kernels for this processor. */
    karst_probe_fn *probe;
    karst_caves *caves;        /**< NULL without 3D brushes or volumes. */
    struct karst_world *world; /**< NULL for a terrain that is held whole. */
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
karst_status karst_terrain_check(const karst_terrain_desc *desc, uint32_t max_samples, karst_error *error);

/** A terrain with only the facts and the layers' names of a checked description. NULL when memory runs out. */
karst_terrain *karst_terrain_start(const karst_terrain_desc *desc, const karst_host *host);

/** The source heights of the whole field, eroded if it asks for that. Its rules must have been compiled. */
karst_status karst_terrain_make_source(karst_terrain *terrain, const karst_terrain_desc *desc, float *heights,
                                       karst_workers *workers, karst_error *error);

/** The facts that follow from a checked description alone. */
karst_terrain_info karst_terrain_describe(const karst_terrain_desc *desc);

/** Whether an image of holes opens a cell. */
bool karst_image_cuts_hole(const karst_image *image, const karst_field *field, int32_t x, int32_t z);

#endif
