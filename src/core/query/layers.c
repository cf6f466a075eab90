#include "core/query/layers.h"

#include "core/query/point.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"
#include "karst/query.h"

#include <string.h>

/** The texel to the south-west of a place, and how far the place is toward the next. */
static inline cell_point locate_texel(const karst_terrain *terrain, karst_vec2 grid) {
    const karst_weights *weights = &terrain->weights;
    // Dividing last keeps a texel's centre exact, with no trace of the next.
    const double column =
        clamp_double(grid.x * weights->texels_x / terrain->field.cells_x - 0.5, 0, weights->texels_x - 1);
    const double row =
        clamp_double(grid.z * weights->texels_z / terrain->field.cells_z - 0.5, 0, weights->texels_z - 1);
    return (cell_point){(int32_t)column, (int32_t)row, column - (int32_t)column, row - (int32_t)row};
}

/** South-west, south-east, north-west, north-east. */
KARST_ALWAYS_INLINE const uint8_t *corner_texel(const karst_terrain *terrain, cell_point at, int32_t corner,
                                                bool unedited) {
    const int32_t x = min_int(at.x + corner % 2, terrain->weights.texels_x - 1);
    const int32_t z = min_int(at.z + corner / 2, terrain->weights.texels_z - 1);
    return unedited ? karst_unedited_texel(terrain, x, z) : weights_texel(&terrain->weights, x, z);
}

/** Adds a texel of the four strongest layers. No branch depends on it, so four can be on their way from memory at once.
 */
static inline void add_sparse_texel(const karst_weights *weights, const uint8_t *texel, float part, float *sums) {
    uint32_t rest = 255;
    for (int slot = 0; slot < BLEND_SLOTS; slot++) {
        const uint32_t weight = slot_weight(weights, texel, slot);
        sums[texel[BLEND_SLOTS + slot]] += part * (float)weight;
        rest -= weight;
    }
    sums[weights->fallback] += part * (float)rest;
}

/** Blends the four texels around a place bilinearly, into a sum out of 255 for each layer. */
KARST_INLINE_NATIVELY void sum_weights(const karst_terrain *terrain, karst_vec2 grid, bool unedited,
                                       float *restrict sums) {
    const karst_weights *weights = &terrain->weights;
    const uint32_t layer_count = terrain->info.layer_count;
    const cell_point at = locate_texel(terrain, grid);
    const float parts[4] = {(float)((1 - at.u) * (1 - at.v)), (float)(at.u * (1 - at.v)), (float)((1 - at.u) * at.v),
                            (float)(at.u * at.v)};
    const uint8_t *first = weights_writable(weights, at.x, at.z);
    const uint8_t *texels[4];
    // A tile has room for all its texels, also past the terrain's edge, where their parts are 0.
    if (KARST_RARELY(!first || unedited || (at.x & TILE_MASK) == TILE_MASK || (at.z & TILE_MASK) == TILE_MASK ||
                     !weights_are_dense(weights))) {
        for (int32_t corner = 0; corner < 4; corner++) {
            texels[corner] = corner_texel(terrain, at, corner, unedited);
        }
    } else {
        texels[0] = first;
        texels[1] = first + weights->texel_bytes;
        texels[2] = first + weights->texel_bytes * TILE_CELLS;
        texels[3] = texels[2] + weights->texel_bytes;
    }
    if (!weights_are_dense(weights)) {
        memset(sums, 0, layer_count * sizeof *sums);
        for (int32_t corner = 0; corner < 4; corner++) {
            add_sparse_texel(weights, texels[corner], parts[corner], sums);
        }
        return;
    }
    for (uint32_t layer = 0; layer < layer_count; layer++) {
        sums[layer] = parts[0] * (float)texels[0][layer] + parts[1] * (float)texels[1][layer] +
                      parts[2] * (float)texels[2][layer] + parts[3] * (float)texels[3][layer];
    }
}

uint32_t karst_strongest_layer(const karst_terrain *terrain, const float *sums) {
    uint32_t strongest = terrain->info.fallback_layer;
    float most = 0;
    for (uint32_t layer = 0; layer < terrain->info.layer_count; layer++) {
        if (sums[layer] > most) {
            most = sums[layer];
            strongest = layer;
        }
    }
    return strongest;
}

uint32_t karst_layer_at_sample(const karst_terrain *terrain, karst_vec2 grid) {
    if (terrain->info.layer_count == 1) {
        return 0;
    }
    float sums[KARST_MAX_LAYERS];
    sum_weights(terrain, grid, false, sums);
    return karst_strongest_layer(terrain, sums);
}

static void blend_weights(const karst_terrain *terrain, karst_vec2 grid, bool unedited, float *weights) {
    sum_weights(terrain, grid, unedited, weights);
    for (uint32_t layer = 0; layer < terrain->info.layer_count; layer++) {
        weights[layer] = min_float(weights[layer] / 255, 1);
    }
}

void karst_weights_at_sample(const karst_terrain *terrain, karst_vec2 grid, float *weights) {
    blend_weights(terrain, grid, false, weights);
}

void karst_unedited_weights_at_sample(const karst_terrain *terrain, karst_vec2 grid, float *weights) {
    blend_weights(terrain, grid, true, weights);
}

void karst_weights_at(const karst_terrain *terrain, double x, double z, float *weights) {
    if (isfinite(x) && isfinite(z)) {
        karst_weights_at_sample(terrain, placement_to_grid(&terrain->placement, x, z), weights);
        if (terrain->has_caves) {
            karst_caves_cover_top(terrain, x, z, weights);
        }
    } else {
        memset(weights, 0, terrain->info.layer_count * sizeof *weights);
    }
}

uint32_t karst_layer_at(const karst_terrain *terrain, double x, double z) {
    if (terrain->has_caves) {
        float weights[KARST_MAX_LAYERS];
        karst_weights_at(terrain, x, z, weights);
        return karst_strongest_layer(terrain, weights);
    }
    return isfinite(x) && isfinite(z) ? karst_layer_at_sample(terrain, placement_to_grid(&terrain->placement, x, z))
                                      : terrain->info.fallback_layer;
}

KARST_ALWAYS_INLINE void fetch_ahead(const karst_terrain *terrain, const karst_vec2 *points, size_t index,
                                     size_t count) {
    if (index + LOOKAHEAD < count) {
        const karst_vec2 point = points[index + LOOKAHEAD];
        const cell_point at = locate_texel(terrain, placement_to_grid(&terrain->placement, point.x, point.z));
        KARST_PREFETCH(corner_texel(terrain, at, 0, false));
        KARST_PREFETCH(corner_texel(terrain, at, 2, false));
    }
}

void karst_weights_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, float *weights) {
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(terrain, points, i, count);
        karst_weights_at(terrain, points[i].x, points[i].z, weights + i * terrain->info.layer_count);
    }
}

void karst_layer_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, uint32_t *layers) {
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(terrain, points, i, count);
        layers[i] = karst_layer_at(terrain, points[i].x, points[i].z);
    }
}
