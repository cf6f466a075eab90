/**
 * Layer weights, on their own grid of texels, in tiles.
 *
 * With up to 8 layers a texel is a byte for each. With more it is the four strongest weights and then their layers,
 * and the fallback layer takes the rest. Either way it is 8 bytes at most.
 */
#ifndef KARST_CORE_SURFACE_WEIGHTS_H
#define KARST_CORE_SURFACE_WEIGHTS_H

#include "core/surface/pyramid.h"
#include "karst/terrain.h"

enum { DENSE_LAYERS = 8, TEXEL_MAX_BYTES = 8, BLEND_SLOTS = 4, TILE_TEXELS = TILE_CELLS * TILE_CELLS };

typedef struct karst_weights {
    int32_t texels_x, texels_z;
    uint32_t layer_count, fallback;
    size_t texel_bytes;
    uint8_t blank[TEXEL_MAX_BYTES]; /**< A texel of only the fallback layer, which is what a NULL tile holds. */
    karst_table tiles;
    const karst_page *pyramid; /**< In a world: it stands in for tiles that are NULL. */
} karst_weights;

/** The layers that have weight in one texel, in no order. */
typedef struct karst_shares {
    uint32_t count;
    uint8_t layers[DENSE_LAYERS + 1], weights[DENSE_LAYERS + 1];
} karst_shares;

/** How the texels of such a terrain are laid out, with no table of tiles. */
karst_weights karst_weights_layout(const karst_terrain_info *info);

bool karst_weights_init(karst_weights *weights, const karst_host *host, const karst_terrain_info *info);
void karst_weights_release(karst_weights *weights, const karst_host *host);
size_t karst_weights_memory(const karst_weights *weights);

/** A tile that is all the fallback layer. NULL when memory runs out. */
uint8_t *karst_weights_allocate(const karst_weights *layout, const karst_host *host);

/** Makes `count` texels, from 1, all the fallback layer. */
void karst_weights_fill_blank(const karst_weights *layout, uint8_t *texels, size_t count);

/** Makes a texel from one pixel of the control maps. */
void karst_texel_import(const karst_weights *layout, const karst_image *maps, int32_t x, int32_t z, uint8_t *texel);

static inline bool weights_are_dense(const karst_weights *weights) {
    return weights->layer_count <= DENSE_LAYERS;
}

/** NULL where its tile is NULL. The rest of the tile's row follows it. */
static inline uint8_t *weights_writable(const karst_weights *weights, int32_t x, int32_t z) {
    uint8_t *tile = weights->tiles.rows[z >> TILE_SHIFT][x >> TILE_SHIFT];
    return tile ? tile + tile_cell_index(x, z) * weights->texel_bytes : NULL;
}

static inline const uint8_t *weights_of_page(const karst_weights *weights, const karst_page *page, int32_t x,
                                             int32_t z) {
    const size_t index = tile_cell_index(x >> page->level, z >> page->level);
    return page->texels ? page->texels + index * weights->texel_bytes : weights->blank;
}

/** In a world, from a level no finer than this one. */
static inline const uint8_t *weights_mean(const karst_weights *weights, int32_t x, int32_t z, int32_t level) {
    const uint8_t *texel = weights_writable(weights, x, z);
    if ((!texel || level > 0) && weights->pyramid) {
        return weights_of_page(weights, pyramid_find(weights->pyramid, x, z, level), x, z);
    }
    return texel ? texel : weights->blank;
}

static inline const uint8_t *weights_texel(const karst_weights *weights, int32_t x, int32_t z) {
    return weights_mean(weights, x, z, 0);
}

/** The weight in one slot of a texel that is not dense. It is 0 for the fallback layer, which takes the remainder. */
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
