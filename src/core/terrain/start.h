/** What every terrain begins with, however it gets its tiles. */
#ifndef KARST_CORE_TERRAIN_START_H
#define KARST_CORE_TERRAIN_START_H

#include "core/commit/queue.h"
#include "core/tile/index.h"

/** A terrain with no brushes and no tiles yet, from a checked description. Destroy it even when this fails. */
karst_status karst_terrain_start(const karst_terrain_desc *desc, const karst_terrain_info *info, karst_tiling tiling,
                                 const karst_host *host, karst_terrain **started, karst_error *error);

/** Whether opening a terrain warns of idle brushes and misfit sculpting. A document has done so itself, with lines. */
typedef enum karst_desc_warnings { DESC_WARNINGS_WANTED, DESC_WARNINGS_GIVEN } karst_desc_warnings;

/** Gives it the description's brushes and sculpting. `index` is the bake's that they come from, or NULL. */
karst_status karst_terrain_take_originals(karst_terrain *terrain, const karst_terrain_desc *desc,
                                          const karst_world_index *index, karst_desc_warnings warnings,
                                          karst_error *error);

/** What karst_terrain_create() and karst_world_open() do, once they have checked for NULL. */
karst_status karst_terrain_open_whole(const karst_terrain_desc *desc, karst_desc_warnings warnings,
                                      karst_terrain **terrain, karst_error *error);
karst_status karst_terrain_open_streamed(const karst_world_desc *given, karst_desc_warnings warnings,
                                         karst_world **opened, karst_error *error);

/** As karst_terrain_hash(), with the reason when the source cannot be read. */
karst_status karst_terrain_try_hash(const karst_terrain *terrain, uint64_t *hash, karst_error *error);

#endif
