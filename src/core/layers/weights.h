/**
 * Layer weights, on their own grid of texels, in tiles.
 *
 * With up to 8 layers a texel is a byte for each. With more it is the four strongest weights and then their layers,
 * and the fallback layer takes the rest. Either way it is 8 bytes at most.
 */
#ifndef KARST_CORE_LAYERS_WEIGHTS_H
#define KARST_CORE_LAYERS_WEIGHTS_H

#include "core/field/pyramid.h"
#include "karst/terrain.h"

enum { DENSE_LAYERS = 8, TEXEL_MAX_BYTES = 8, BLEND_SLOTS = 4, TILE_TEXELS = TILE_CELLS * TILE_CELLS };

typedef struct karst_weights {
    int32_t texels_x, texels_z;
    uint32_t layer_count, fallback;
    size_t texel_bytes;
    uint8_t blank[TEXEL_MAX_BYTES]; /**< All fallback: what a tile that is NULL holds everywhere. */
    karst_table tiles;
    const karst_page *pyramid; /**< In a baked world that has weights: it stands in for tiles that are NULL. */
} karst_weights;

/** The layers that have weight in one texel, in no order. */
typedef struct karst_shares {
    uint32_t count;
    uint8_t layers[DENSE_LAYERS + 1], weights[DENSE_LAYERS + 1];
} karst_shares;

bool karst_weights_init(karst_weights *weights, const karst_host *host, const karst_terrain_info *info);
void karst_weights_release(karst_weights *weights, const karst_host *host);
size_t karst_weights_memory(const karst_weights *weights);

karst_region karst_weights_tile_region(const karst_weights *weights, uint32_t tile);

/** Makes the tiles of a region writable. Once the table has their rows, tiles can be reserved in parallel. */
bool karst_weights_reserve(karst_weights *weights, const karst_host *host, karst_region texels);

/** Fills reserved texels from control maps of the grid's own size. */
void karst_weights_import(karst_weights *weights, karst_region texels, const karst_image *maps);

static inline bool weights_are_dense(const karst_weights *weights) {
    return weights->layer_count <= DENSE_LAYERS;
}

/** NULL unless reserved. The rest of the tile's row follows it. */
static inline uint8_t *weights_writable(const karst_weights *weights, int32_t x, int32_t z) {
    uint8_t *tile = weights->tiles.rows[z >> TILE_SHIFT][x >> TILE_SHIFT];
    return tile ? tile + tile_cell_index(x, z) * weights->texel_bytes : NULL;
}

/** In a baked world, from a level no finer than this one. */
static inline const uint8_t *weights_mean(const karst_weights *weights, int32_t x, int32_t z, int32_t level) {
    const uint8_t *texel = weights_writable(weights, x, z);
    if ((!texel || level > 0) && weights->pyramid) {
        const karst_page *page = pyramid_find(weights->pyramid, x, z, level);
        return page->texels + tile_cell_index(x >> page->level, z >> page->level) * weights->texel_bytes;
    }
    return texel ? texel : weights->blank;
}

static inline const uint8_t *weights_texel(const karst_weights *weights, int32_t x, int32_t z) {
    return weights_mean(weights, x, z, 0);
}

/** Of a texel that is not dense. The fallback's own slot counts for nothing, as it takes the rest. */
static inline uint32_t slot_weight(const karst_weights *weights, const uint8_t *texel, int slot) {
    return texel[slot] * (uint32_t)(texel[BLEND_SLOTS + slot] != weights->fallback);
}

/** Unpacks a texel, with the fallback's share when that is implied. */
karst_shares karst_texel_shares(const karst_weights *weights, const uint8_t *texel);

/** The four strongest layers, strongest first, out of 255. Weights painted to another total are scaled to it. */
void karst_texel_blend(const karst_weights *weights, const uint8_t *texel, uint8_t *blend_layers,
                       uint8_t *blend_weights);

/** Gives `layer` this weight, and scales the others to share the rest; with no others, the fallback has it. */
void karst_texel_set_layer(const karst_weights *weights, uint8_t *texel, uint32_t layer, uint8_t weight);

/** Keeps the four strongest of what it is offered, strongest first; the earlier one wins a tie. */
static inline void blend_offer(uint8_t *blend_layers, uint8_t *blend_weights, uint8_t layer, uint8_t weight) {
    for (int slot = BLEND_SLOTS - 1; slot >= 0 && weight > blend_weights[slot]; slot--) {
        if (slot + 1 < BLEND_SLOTS) {
            blend_weights[slot + 1] = blend_weights[slot];
            blend_layers[slot + 1] = blend_layers[slot];
        }
        blend_weights[slot] = weight;
        blend_layers[slot] = layer;
    }
}

#endif
