/** Builds again the parts of the tiles and bodies in memory that a draft changes. */
#ifndef KARST_CORE_COMMIT_REBUILD_H
#define KARST_CORE_COMMIT_REBUILD_H

#include "core/surface/terrain.h"
#include "core/tile/body_patch.h"

/** Start from `{.terrain}`. */
typedef struct karst_rebuild {
    karst_terrain *terrain;
    struct karst_tile_quarter **quarters;
    size_t quarter_count, quarter_capacity;
    karst_map quarters_by_place;
    karst_body_patch *bodies; /**< One for each body, or NULL when none has changed. */
} karst_rebuild;

/** Does all that can fail, and changes no answer. */
karst_status karst_rebuild_prepare(karst_rebuild *rebuild, karst_draft *draft, karst_error *error);

/** Writes the tiles. The bodies' meshes are for the caller to swap in. */
void karst_rebuild_install(karst_rebuild *rebuild);

void karst_rebuild_release(karst_rebuild *rebuild);

#endif
