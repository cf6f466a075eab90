/**
 * What each stage contributes, kept apart so that any of them can change without harm to the others.
 *
 * The field and the weights hold the result. Everything here is sparse, so untouched ground costs nothing.
 *
 *               source                   brushed                  sculpted
 *     heights   float, under brushes     float, under sculpting   karst_sculpted_height
 *     paint     texel, without rules     coat                     coat
 *     holes     0 or 1                   0 or 1                   karst_sculpted_hole
 */
#ifndef KARST_CORE_EDIT_STAGES_H
#define KARST_CORE_EDIT_STAGES_H

#include "core/base/workers.h"
#include "core/brush/brush.h"
#include "core/edit/blocks.h"
#include "core/edit/coat.h"
#include "karst/edit.h"

/** The height that was set, and what the brushes gave there at the time. All zero when the two are equal. */
typedef struct karst_sculpted_height {
    float set, under;
} karst_sculpted_height;

typedef enum karst_sculpted_hole { HOLE_UNTOUCHED, HOLE_OPENED, HOLE_CLOSED } karst_sculpted_hole;

typedef struct karst_stages {
    karst_blocks source[CHANNEL_COUNT], brushed[CHANNEL_COUNT], sculpted[CHANNEL_COUNT];
    karst_easel easel;
    karst_brush_list brushes; /**< By ascending id. */
    size_t clearing_count;    /**< Of those, the ones that clear scatter. */
    karst_brush_id highest_id;
    size_t brush_bytes; /**< As of the last commit, since queueing changes the easel's count while queries run. */
    bool weighed;       /**< False while the terrain is being built and has no weights yet. */
} karst_stages;

static inline karst_sculpted_height sculpted_height(float set, float under) {
    return set == under ? (karst_sculpted_height){0, 0} : (karst_sculpted_height){set, under};
}

/** The height that sculpting gives over what the brushes give now. */
float karst_sculpted_ride(karst_sculpted_height sculpted, float brushed);

void karst_stages_init(karst_terrain *terrain);
void karst_stages_release(karst_terrain *terrain);
size_t karst_stages_memory(const karst_stages *stages);

/** Makes room to change a stage over a region, so that the change cannot fail. The ground stays as it is. */
bool karst_stages_reserve_brushed(karst_terrain *terrain, karst_channel channel, karst_region region);
bool karst_stages_reserve_sculpted(karst_terrain *terrain, karst_channel channel, karst_region region);

/** Works out the result again where `sculpted` changed, adding what that touches to `change`. */
void karst_stages_refresh(karst_terrain *terrain, karst_channel channel, karst_region region, karst_change *change);

/** The same, for new results of the brush stage. It overwrites `values`. */
void karst_stages_take_brushed(karst_terrain *terrain, karst_channel channel, karst_region region, void *values,
                               karst_change *change);

/** Lays the coats of brushes and then of sculpting over texels that rules have just filled, or over their source. */
void karst_stages_lay_coats(karst_terrain *terrain, karst_region texels);

/** The same everywhere, once a terrain that is being built has its weights. False when memory runs out. */
bool karst_stages_first_coats(karst_terrain *terrain);

/** Copies a description's tags and volumes, and queues its brushes and sculpting. */
karst_status karst_stages_queue(karst_terrain *terrain, const karst_terrain_desc *desc, karst_error *error);

/** In place of a commit, for a field that is never whole: keeps what was just queued, and applies none of it. */
bool karst_stages_keep_queued(karst_terrain *terrain);

/** While a terrain is built: applies its brushes and sculpting to its source heights and holes. */
karst_status karst_stages_build(karst_terrain *terrain, const karst_terrain_desc *desc, karst_workers *workers,
                                karst_error *error);

#endif
