/**
 * Baking writes all the tiles of a document to a folder, so that a world (see world.h) reads them and need not build
 * them. Part of karst::files. docs/worlds.md shows it at work.
 */
#ifndef KARST_BAKE_H
#define KARST_BAKE_H

#include "karst/host.h"

typedef struct karst_bake_desc {
    uint32_t struct_size;
    const char *document; /**< The path of a `.terrain.json`. */
    const char *folder;   /**< It is made if it is missing. A world in it stays usable until the new one is whole. */
    double precision;     /**< Metres by which a height may be off, for smaller files. 0, the default, is lossless. */
    /**
     * For baking on many machines: makes only share number `shard`, from 1 to `shard_count`, of the full-detail tiles,
     * and no index. A last bake with the default, 0 and 0, makes all that is missing.
     */
    uint32_t shard, shard_count;
    const karst_host *host;
} karst_bake_desc;
KARST_DECLARE_DEFAULT(karst_bake_desc)

typedef struct karst_bake_result {
    uint32_t struct_size;
    uint64_t baked_count;   /**< Tiles that were made. */
    uint64_t kept_count;    /**< Tiles that the folder had already. */
    uint64_t removed_count; /**< Files that only an earlier world used. */
    uint64_t bytes;         /**< The size of the whole world on disk, or 0 for a shard. */
    int32_t samples_x, samples_z;
} karst_bake_result;
KARST_DECLARE_DEFAULT(karst_bake_result)

/**
 * Makes only the tiles that the folder lacks, so an interrupted bake can be run again. Shards may run at once, on any
 * machines. Any other bake waits until it has the folder to itself. `result` may be NULL.
 */
KARST_API karst_status karst_bake(const karst_bake_desc *desc, karst_bake_result *result, karst_error *error);

#endif
