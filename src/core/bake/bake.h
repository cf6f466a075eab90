/** Baking, with no files involved: the host stores the tiles. karst::files is that host. */
#ifndef KARST_CORE_BAKE_BAKE_H
#define KARST_CORE_BAKE_BAKE_H

#include "karst/terrain.h"

/** Each is called from several threads at once. */
typedef struct karst_bake_io {
    void *user;
    /** Returns what `store` was given under this name, in memory from the host's allocator. */
    karst_status (*load)(void *user, const char *name, uint8_t **bytes, size_t *size);
    karst_status (*store)(void *user, const char *name, const void *bytes, size_t size, karst_error *error);
} karst_bake_io;

typedef struct karst_baker karst_baker;

/** `desc` is checked, and outlives the baker. Close the baker even when this fails. */
karst_status karst_baker_open(const karst_terrain_desc *desc, double precision, const karst_bake_io *io,
                              const karst_host *host, karst_baker **opened, karst_error *error);
void karst_baker_close(karst_baker *baker);

/** Bakes share `shard`, from 0, of the full-detail tiles. */
karst_status karst_baker_bake_shard(karst_baker *baker, uint32_t shard, uint32_t shard_count, karst_error *error);

/** Bakes every level, and last of all stores the index, which holds `document`. */
karst_status karst_baker_bake_world(karst_baker *baker, const char *document, karst_error *error);

typedef struct karst_bake_counts {
    uint64_t baked, kept;
} karst_bake_counts;

karst_bake_counts karst_baker_counts(const karst_baker *baker);

typedef enum karst_name_use { NAME_FOREIGN, NAME_STALE, NAME_USED } karst_name_use;

/** Once the world is baked: whether this is a tile of it, a tile of another, or no tile's name at all. */
karst_name_use karst_baker_name_use(const karst_baker *baker, const char *name);

#endif
