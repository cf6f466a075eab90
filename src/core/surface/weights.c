#include "core/surface/weights.h"

#include "core/base/host.h"
#include "core/base/pixels.h"

#include <string.h>

karst_weights karst_weights_layout(const karst_terrain_info *info) {
    karst_weights layout = {.texels_x = info->texels_x,
                            .texels_z = info->texels_z,
                            .layer_count = info->layer_count,
                            .fallback = info->fallback_layer,
                            .texel_bytes = info->layer_count <= 4 ? 4 : TEXEL_MAX_BYTES};
    karst_texel_set_layer(&layout, layout.blank, layout.fallback, 255);
    return layout;
}

bool karst_weights_init(karst_weights *weights, const karst_host *host, const karst_terrain_info *info) {
    *weights = karst_weights_layout(info);
    return karst_table_init(&weights->tiles, host, divide_up(info->texels_x, TILE_CELLS),
                            divide_up(info->texels_z, TILE_CELLS));
}

void karst_weights_release(karst_weights *weights, const karst_host *host) {
    karst_table_release_with_items(&weights->tiles, host);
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

void karst_weights_fill_blank(const karst_weights *layout, uint8_t *texels, size_t count) {
    const size_t size = count * layout->texel_bytes;
    memcpy(texels, layout->blank, layout->texel_bytes);
    for (size_t filled = layout->texel_bytes; filled < size; filled *= 2) {
        memcpy(texels + filled, texels, filled < size - filled ? filled : size - filled);
    }
}

uint8_t *karst_weights_allocate(const karst_weights *layout, const karst_host *host) {
    uint8_t *tile = karst_allocate(host, TILE_TEXELS, layout->texel_bytes);
    if (tile) {
        karst_weights_fill_blank(layout, tile, TILE_TEXELS);
    }
    return tile;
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

void karst_texel_import(const karst_weights *layout, const karst_image *maps, int32_t x, int32_t z, uint8_t *texel) {
    uint8_t painted[KARST_MAX_LAYERS + 1];
    for (uint32_t first = 0; first < layout->layer_count; first += 4) {
        karst_image_rgba(&maps[first / 4], (uint32_t)x, (uint32_t)z, 0, painted + first);
    }
    if (weights_are_dense(layout)) {
        memset(texel, 0, layout->texel_bytes);
        memcpy(texel, painted, layout->layer_count);
    } else {
        pack_strongest(layout, painted, texel);
    }
}
