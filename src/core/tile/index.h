/** The file that a world is opened from. index.c has the layout. */
#ifndef KARST_CORE_TILE_INDEX_H
#define KARST_CORE_TILE_INDEX_H

#include "core/base/arena.h"
#include "core/tile/format/tile.h"

#define KARST_MAX_INDEX_BYTES ((size_t)1 << 30)

typedef struct karst_world_index {
    karst_terrain_desc terrain; /**< Its grid, layers, rules and volumes, and the brushes and sculpting still needed. */
    int32_t texels_x, texels_z;
    double precision;
    uint32_t version;
    const karst_brush_id *brush_ids; /**< For each of the description's brushes, by ascending id. */
    karst_brush_id brush_count;      /**< Of the document, with those that are no longer needed. */
    uint64_t hash;                   /**< What karst_terrain_hash() gives before any edit. */
    const uint8_t *water_bytes;      /**< As karst_put_water() writes them, or NULL. */
    size_t water_size;
    const char *document;
    karst_tile_link roots[TILE_KIND_COUNT]; /**< That of the weights has size 0 when there are none. */
    const uint8_t *root_bytes[TILE_KIND_COUNT];
} karst_world_index;

/** Returns the size, and writes the bytes if `capacity` is enough. */
size_t karst_index_encode(const karst_world_index *index, void *bytes, size_t capacity);

/** The index then points into the bytes and the arena. Its brushes are not checked. */
karst_status karst_index_decode(karst_world_index *index, const void *bytes, size_t size, karst_arena *arena,
                                karst_error *error);

#endif
