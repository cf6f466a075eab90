/** Baking a document into a world (see world.h). Part of karst::files. docs/worlds.md is the manual. */
#ifndef KARST_BAKE_H
#define KARST_BAKE_H

#include "karst/host.h"

typedef struct karst_bake_desc {
    uint32_t struct_size;
    const char *document; /**< The path of a `.terrain.json`. */
    const char *folder;   /**< Made if it is missing. A world in it stays usable until the new one is whole. */
    double precision;     /**< Metres by which a height may be off, for smaller files. 0, the default, is lossless. */
    /** Bakes only share `shard`, from 1, of the full-detail tiles, and no index. Default 0 and 0: all of the world. */
    uint32_t shard, shard_count;
    const karst_host *host;
} karst_bake_desc;
KARST_DECLARE_DEFAULT(karst_bake_desc)

typedef struct karst_bake_result {
    uint32_t struct_size;
    uint64_t baked_count;   /**< Tiles that were made. */
    uint64_t kept_count;    /**< Tiles that were found done. */
    uint64_t removed_count; /**< Files that only an earlier world used. */
    uint64_t bytes;         /**< Of the whole world on disk; 0 for a shard. */
    int32_t samples_x, samples_z;
} karst_bake_result;
KARST_DECLARE_DEFAULT(karst_bake_result)

/**
 * Makes only the tiles that the folder lacks. Shards may run at once, on any machines; any other bake waits until it
 * has the folder to itself. `result` may be NULL.
 */
KARST_API karst_status karst_bake(const karst_bake_desc *desc, karst_bake_result *result, karst_error *error);

#endif
