/** Hashes by which machines can tell that their terrains agree. */
#include "core/base/little_endian.h"
#include "core/edit/wire/packet.h"
#include "core/world/world.h"
#include "karst/maps.h"

#include <string.h>

static uint64_t hash_heights(const karst_terrain *terrain, karst_region samples, uint64_t hash) {
    for (int32_t z = samples.z; z < samples.z + samples.depth; z++) {
        for (int32_t x = samples.x; x < samples.x + samples.width; x += TILE_CELLS) {
            const int32_t count = min_int(TILE_CELLS, samples.x + samples.width - x);
            float heights[TILE_CELLS];
            uint32_t bits[TILE_CELLS + 1] = {0};
            karst_read_heights(terrain, (karst_region){x, z, count, 1}, 1, heights);
            memcpy(bits, heights, (size_t)count * sizeof *bits);
            for (int32_t i = 0; i < count; i += 2) {
                hash = hash_with(hash, bits[i] | (uint64_t)bits[i + 1] << 32);
            }
        }
    }
    return hash;
}

static uint64_t hash_weights(const karst_weights *weights, karst_region texels, uint64_t hash) {
    for (int32_t z = texels.z; z < texels.z + texels.depth; z++) {
        for (int32_t x = texels.x; x < texels.x + texels.width; x = (x | TILE_MASK) + 1) {
            const uint8_t *texel = weights_texel(weights, x, z);
            const size_t stride = texel == weights->blank ? 0 : weights->texel_bytes;
            for (int32_t left = min_int((x | TILE_MASK) + 1, texels.x + texels.width) - x; left > 0; left--) {
                const uint64_t rest = weights->texel_bytes > 4 ? little_u32(texel + 4) : 0;
                hash = hash_with(hash, little_u32(texel) | rest << 32);
                texel += stride;
            }
        }
    }
    return hash;
}

static uint64_t hash_holes(const karst_field *field, karst_region cells, uint64_t hash) {
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            if (field_is_hole(field, x, z)) {
                hash = hash_with(hash, (uint64_t)x << 32 | (uint32_t)z);
            }
        }
    }
    return hash;
}

/** The first texel that touches a cell, or with `round_up` the first after those that end there. */
static int32_t texel_at(int32_t cell, int32_t cells, int32_t texels, bool round_up) {
    return (int32_t)(((int64_t)cell * texels + (round_up ? cells - 1 : 0)) / cells);
}

uint64_t karst_terrain_hash_region(const karst_terrain *terrain, karst_region given) {
    const karst_field *field = &terrain->field;
    const karst_weights *weights = &terrain->weights;
    const int32_t end_x = (int32_t)clamp_double((double)given.x + given.width, 0, field->cells_x);
    const int32_t end_z = (int32_t)clamp_double((double)given.z + given.depth, 0, field->cells_z);
    const karst_region cells = region_between(max_int(given.x, 0), max_int(given.z, 0), end_x, end_z);
    if (region_is_empty(cells)) {
        return 0;
    }
    const karst_region texels = region_between(texel_at(cells.x, field->cells_x, weights->texels_x, false),
                                               texel_at(cells.z, field->cells_z, weights->texels_z, false),
                                               texel_at(end_x, field->cells_x, weights->texels_x, true),
                                               texel_at(end_z, field->cells_z, weights->texels_z, true));
    uint64_t hash = hash_heights(terrain, (karst_region){cells.x, cells.z, cells.width + 1, cells.depth + 1}, 0);
    hash = hash_weights(weights, texels, hash);
    return terrain->info.hole_count > 0 ? hash_holes(field, cells, hash) : hash;
}

uint64_t karst_terrain_hash(const karst_terrain *terrain) {
    if (terrain->world) {
        karst_resident *const *roots = terrain->world->roots;
        return hash_with(roots[TILE_OF_HEIGHTS]->tile.link.id,
                         roots[TILE_OF_WEIGHTS] ? roots[TILE_OF_WEIGHTS]->tile.link.id : 0);
    }
    karst_writer state = {.hash = karst_terrain_hash_region(terrain, field_cells(&terrain->field))};
    karst_put_state(&state, terrain);
    return state.hash;
}
