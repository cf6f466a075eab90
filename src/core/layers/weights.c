#include "core/layers/weights.h"

#include "core/base/host.h"
#include "core/base/pixels.h"

#include <string.h>

bool karst_weights_init(karst_weights *weights, const karst_host *host, const karst_terrain_info *info) {
    *weights = (karst_weights){.texels_x = info->texels_x,
                               .texels_z = info->texels_z,
                               .layer_count = info->layer_count,
                               .fallback = info->fallback_layer,
                               .texel_bytes = info->layer_count <= 4 ? 4 : TEXEL_MAX_BYTES};
    karst_texel_set_layer(weights, weights->blank, weights->fallback, 255);
    return karst_table_init(&weights->tiles, host, divide_up(info->texels_x, TILE_CELLS),
                            divide_up(info->texels_z, TILE_CELLS));
}

void karst_weights_release(karst_weights *weights, const karst_host *host) {
    for (int32_t z = 0; z < weights->tiles.depth; z++) {
        for (int32_t x = 0; table_has_row(&weights->tiles, z) && x < weights->tiles.width; x++) {
            karst_release(host, weights->tiles.rows[z][x]);
        }
    }
    karst_table_release(&weights->tiles, host);
}

size_t karst_weights_memory(const karst_weights *weights) {
    size_t bytes = karst_table_memory(&weights->tiles);
    for (int32_t z = 0; z < weights->tiles.depth; z++) {
        for (int32_t x = 0; x < weights->tiles.width; x++) {
            bytes += weights->tiles.rows[z][x] ? TILE_TEXELS * weights->texel_bytes : 0;
        }
    }
    return bytes;
}

karst_region karst_weights_tile_region(const karst_weights *weights, uint32_t tile) {
    const karst_region whole = {(int32_t)tile % weights->tiles.width * TILE_CELLS,
                                (int32_t)tile / weights->tiles.width * TILE_CELLS, TILE_CELLS, TILE_CELLS};
    return region_intersect(whole, (karst_region){0, 0, weights->texels_x, weights->texels_z});
}

static uint8_t *make_blank_tile(const karst_weights *weights, const karst_host *host) {
    uint8_t *tile = karst_allocate(host, TILE_TEXELS, weights->texel_bytes);
    if (tile) {
        memcpy(tile, weights->blank, weights->texel_bytes);
        for (size_t filled = weights->texel_bytes; filled < TILE_TEXELS * weights->texel_bytes; filled *= 2) {
            memcpy(tile + filled, tile, filled);
        }
    }
    return tile;
}

bool karst_weights_reserve(karst_weights *weights, const karst_host *host, karst_region texels) {
    const karst_region tiles = region_coarsen(texels, TILE_SHIFT);
    if (!karst_table_reserve(&weights->tiles, host, tiles.z, tiles.depth)) {
        return false;
    }
    for (int32_t z = tiles.z; z < tiles.z + tiles.depth; z++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
            void **tile = &weights->tiles.rows[z][x];
            *tile = *tile ? *tile : make_blank_tile(weights, host);
            if (!*tile) {
                return false;
            }
        }
    }
    return true;
}

/** A texel with many layers keeps no total of its own, so its four are scaled to what was painted in all. */
static void pack_strongest(const karst_weights *weights, const uint8_t *painted, uint8_t *texel) {
    memset(texel, 0, BLEND_SLOTS);
    memset(texel + BLEND_SLOTS, (int)weights->fallback, BLEND_SLOTS);
    uint32_t total = 0;
    for (uint32_t layer = 0; layer < weights->layer_count; layer++) {
        total += painted[layer];
    }
    for (uint32_t layer = 0; total > 0 && layer < weights->layer_count; layer++) {
        blend_offer(texel + BLEND_SLOTS, texel, (uint8_t)layer, (uint8_t)(painted[layer] * 255U / total));
    }
}

void karst_weights_import(karst_weights *weights, karst_region texels, const karst_image *maps) {
    uint8_t painted[KARST_MAX_LAYERS + 1];
    for (int32_t z = texels.z; z < texels.z + texels.depth; z++) {
        for (int32_t x = texels.x; x < texels.x + texels.width; x++) {
            for (uint32_t first = 0; first < weights->layer_count; first += 4) {
                karst_image_rgba(&maps[first / 4], (uint32_t)x, (uint32_t)z, 0, painted + first);
            }
            if (weights_are_dense(weights)) {
                memcpy(weights_writable(weights, x, z), painted, weights->layer_count);
            } else {
                pack_strongest(weights, painted, weights_writable(weights, x, z));
            }
        }
    }
}
