#include "core/edit/sculpt.h"

#include "core/terrain/terrain.h"

#include <string.h>

typedef struct weight_block {
    bool edited[BLOCK_AREA];
    uint8_t texels[BLOCK_AREA][TEXEL_MAX_BYTES];
} weight_block;

void karst_sculpt_init(karst_sculpt *sculpt, const karst_terrain_info *info) {
    sculpt->weights =
        (karst_blocks){.grid = {0, 0, info->texels_x, info->texels_z}, .block_bytes = sizeof(weight_block)};
}

void karst_sculpt_release(karst_sculpt *sculpt, const karst_host *host) {
    karst_blocks_release(&sculpt->weights, host);
}

size_t karst_sculpt_memory(const karst_sculpt *sculpt) {
    return karst_blocks_memory(&sculpt->weights);
}

void karst_sculpt_set_weights(karst_terrain *terrain, uint32_t layer, karst_region texels, const uint8_t *weights) {
    for (int32_t z = texels.z; z < texels.z + texels.depth; z++) {
        for (int32_t x = texels.x; x < texels.x + texels.width; x++) {
            uint8_t *texel = weights_writable(&terrain->weights, x, z);
            karst_texel_set_layer(&terrain->weights, texel, layer, *weights++);
            weight_block *block = blocks_find(&terrain->sculpt.weights, x, z);
            block->edited[block_index(x, z)] = true;
            memcpy(block->texels[block_index(x, z)], texel, terrain->weights.texel_bytes);
        }
    }
}

void karst_sculpt_restore_weights(karst_terrain *terrain, karst_region texels) {
    for (int32_t i = 0; i < block_part_count(texels); i++) {
        const karst_region part = block_part(texels, i);
        const weight_block *block = blocks_find(&terrain->sculpt.weights, part.x, part.z);
        for (int32_t z = part.z; block && z < part.z + part.depth; z++) {
            for (int32_t x = part.x; x < part.x + part.width; x++) {
                if (block->edited[block_index(x, z)]) {
                    memcpy(weights_writable(&terrain->weights, x, z), block->texels[block_index(x, z)],
                           terrain->weights.texel_bytes);
                }
            }
        }
    }
}
