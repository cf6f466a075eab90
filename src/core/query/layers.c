#include "core/query/layers.h"

#include "core/terrain/terrain.h"
#include "core/volume/queries.h"
#include "karst/query.h"

#include <string.h>

/** Adds the four texels around a place, bilinearly, to zeroed `sums`. */
static void add_weights(const karst_terrain *terrain, karst_vec2 grid, float *sums) {
    const karst_weights *weights = &terrain->weights;
    const double column =
        clamp_double(grid.x / terrain->field.cells_x * weights->texels_x - 0.5, 0, weights->texels_x - 1);
    const double row =
        clamp_double(grid.z / terrain->field.cells_z * weights->texels_z - 0.5, 0, weights->texels_z - 1);
    const int32_t x = (int32_t)column;
    const int32_t z = (int32_t)row;
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t east = corner % 2;
        const int32_t north = corner / 2;
        const float part = (float)((east ? column - x : 1 - (column - x)) * (north ? row - z : 1 - (row - z)));
        const uint8_t *texel =
            weights_texel(weights, min_int(x + east, weights->texels_x - 1), min_int(z + north, weights->texels_z - 1));
        const karst_shares shares = karst_texel_shares(weights, texel);
        for (uint32_t i = 0; i < shares.count; i++) {
            sums[shares.layers[i]] += part * (float)shares.weights[i];
        }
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
    memset(sums, 0, terrain->info.layer_count * sizeof *sums);
    add_weights(terrain, grid, sums);
    return karst_strongest_layer(terrain, sums);
}

void karst_weights_at_sample(const karst_terrain *terrain, karst_vec2 grid, float *weights) {
    memset(weights, 0, terrain->info.layer_count * sizeof *weights);
    add_weights(terrain, grid, weights);
    for (uint32_t layer = 0; layer < terrain->info.layer_count; layer++) {
        weights[layer] = min_float(weights[layer] / 255, 1);
    }
}

void karst_weights_at(const karst_terrain *terrain, double x, double z, float *weights) {
    if (isfinite(x) && isfinite(z)) {
        karst_weights_at_sample(terrain, placement_to_grid(&terrain->placement, x, z), weights);
        if (terrain->caves) {
            karst_caves_cover_top(terrain, x, z, weights);
        }
    } else {
        memset(weights, 0, terrain->info.layer_count * sizeof *weights);
    }
}

uint32_t karst_layer_at(const karst_terrain *terrain, double x, double z) {
    if (terrain->caves) {
        float weights[KARST_MAX_LAYERS];
        karst_weights_at(terrain, x, z, weights);
        return karst_strongest_layer(terrain, weights);
    }
    return isfinite(x) && isfinite(z) ? karst_layer_at_sample(terrain, placement_to_grid(&terrain->placement, x, z))
                                      : terrain->info.fallback_layer;
}

void karst_weights_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, float *weights) {
    for (size_t i = 0; i < count; i++) {
        karst_weights_at(terrain, points[i].x, points[i].z, weights + i * terrain->info.layer_count);
    }
}

void karst_layer_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, uint32_t *layers) {
    for (size_t i = 0; i < count; i++) {
        layers[i] = karst_layer_at(terrain, points[i].x, points[i].z);
    }
}
