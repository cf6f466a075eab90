/** Hashes by which machines can tell that their terrains agree. */
#include "core/base/error.h"
#include "core/base/little_endian.h"
#include "core/terrain/start.h"
#include "karst/maps.h"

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
        for (int32_t x = texels.x; x < texels.x + texels.width; x++) {
            const uint8_t *texel = weights_texel(weights, x, z);
            const uint64_t rest = weights->texel_bytes > 4 ? little_u32(texel + 4) : 0;
            hash = hash_with(hash, little_u32(texel) | rest << 32);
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

/** Adds to a sum, so that the order of blocks does not matter. */
static void hash_block(void *sum, const karst_cave_block *block) {
    uint64_t hash = HASH_NUMBERS(0, block->x, block->z);
    for (const karst_cave_vertex *vertex = block->vertices; vertex < block->vertices + block->vertex_count; vertex++) {
        hash = HASH_NUMBERS(hash, vertex->x, vertex->y, vertex->z, vertex->cover, vertex->layers[0]);
    }
    *(uint64_t *)sum += karst_hash_finish(hash_with(hash, block->triangle_count));
}

static uint64_t hash_caves(const karst_terrain *terrain, karst_region cells) {
    uint64_t sum = 0;
    const karst_region stacks = region_intersect(region_coarsen(cells, STACK_SHIFT), terrain->caves.extent);
    for (size_t i = 0; i < region_area(stacks); i++) {
        const karst_stack *stack = stack_at(terrain, region_part(stacks, 0, i).x, region_part(stacks, 0, i).z);
        for (size_t k = 0; stack && k < stack->block_count; k++) {
            hash_block(&sum, &stack->blocks[k]->mesh);
        }
    }
    karst_volume_blocks_over(terrain, cells, hash_block, &sum);
    return sum;
}

uint64_t karst_terrain_hash_region(const karst_terrain *terrain, karst_region given) {
    const karst_field *field = &terrain->field;
    const karst_region cells = region_clip(given, field_cells(field));
    if (region_is_empty(cells)) {
        return 0;
    }
    const karst_region texels =
        region_rescale(cells, field_cells(field), grid_of_kind(&terrain->info, TILE_OF_WEIGHTS));
    uint64_t hash = hash_heights(terrain, (karst_region){cells.x, cells.z, cells.width + 1, cells.depth + 1}, 0);
    hash = hash_weights(&terrain->weights, texels, hash);
    return (terrain->info.hole_count > 0 ? hash_holes(field, cells, hash) : hash) + hash_caves(terrain, cells);
}

karst_status karst_terrain_try_hash(const karst_terrain *terrain, uint64_t *hash, karst_error *error) {
    KARST_TRY(karst_recipe_hash(terrain->recipe, hash, error));
    *hash += terrain->edits->original_hash + terrain->edits->hash;
    return KARST_OK;
}

uint64_t karst_terrain_hash(const karst_terrain *terrain) {
    // An extracted piece has its ground, but not what made it.
    uint64_t hash;
    return terrain->info.read_only ? karst_terrain_hash_region(terrain, field_cells(&terrain->field))
           : karst_terrain_try_hash(terrain, &hash, NULL) == KARST_OK ? hash
                                                                      : 0;
}
