/**
 * A baked world's files, as the ground that edits lie on. A tile that nobody has edited goes straight from its file to
 * the surface. The others are built from the tiles in this small cache, which any thread may read.
 */
#ifndef KARST_CORE_TILE_BAKED_H
#define KARST_CORE_TILE_BAKED_H

#include "core/surface/lattice.h"
#include "core/tile/index.h"

typedef struct karst_baked_tiles karst_baked_tiles;

/** Where the files come from. */
typedef struct karst_baked_files {
    const char *folder; /**< Empty, or with its slash. */
    void *user;
    karst_tile_reader *read; /**< NULL for a host that takes requests. */
} karst_baked_files;

/** The arguments outlive it, but for the index. NULL when memory runs out. */
karst_baked_tiles *karst_baked_open(const karst_world_index *index, karst_baked_files files,
                                    const karst_terrain_info *info, const karst_weights *layout,
                                    const karst_host *host);

/** Until this, the top tiles are read from the index, and afterwards from their own files. */
void karst_baked_forget_index(karst_baked_tiles *baked);

/** NULL is allowed. */
void karst_baked_close(karst_baked_tiles *baked);
size_t karst_baked_memory(karst_baked_tiles *baked);
bool karst_baked_has_weights(const karst_baked_tiles *baked);

/** Fills a tile whose place and link are set, from the index or through `read`. Empty it even when this fails. */
karst_status karst_baked_load(const karst_baked_tiles *baked, karst_world_tile *tile, karst_error *error);

/*
 * These read through the cache. For a host that takes requests, a tile that is absent is asked for, and the answer is
 * KARST_PENDING.
 */

/** As karst_recipe_read() and karst_recipe_read_maps(). */
karst_status karst_baked_read(karst_baked_tiles *baked, karst_channel channel, karst_tile_place near,
                              karst_region region, void *values, karst_error *error);
karst_status karst_baked_read_maps(karst_baked_tiles *baked, karst_tile_place tile, karst_region samples, uint8_t *maps,
                                   karst_error *error);

/** Gives a tile that has been built anew what its file knows: its children, and the ground beneath it. */
karst_status karst_baked_describe(karst_baked_tiles *baked, karst_world_tile *tile, karst_error *error);

/** Notes the children of a tile that was loaded for the surface, which spares asking for it again to find them. */
void karst_baked_remember(karst_baked_tiles *baked, const karst_world_tile *tile);

/** Drops the tiles that were used longest ago, down to a few, and with `failures` those that could not be read. */
void karst_baked_trim(karst_baked_tiles *baked, bool failures);

/** As the calls of karst/world.h. Their tickets have this bit. With no `bytes`, the tile has failed for `reason`. */
#define BAKED_TICKET 0x80000000U
bool karst_baked_next_request(karst_baked_tiles *baked, karst_tile_request *request);
void karst_baked_answer(karst_baked_tiles *baked, uint32_t ticket, const void *bytes, size_t size, const char *reason);

#endif
