/** What splat rules test, along one row of cells. Inline, so that it is compiled into each build of the kernel. */
#ifndef KARST_CORE_LAYERS_MEASURES_H
#define KARST_CORE_LAYERS_MEASURES_H

#include "core/base/hash.h"
#include "core/field/surface.h"
#include "core/terrain/terrain.h"

typedef struct measured_row {
    int32_t x, z, count;
    double values[MEASURE_COUNT][RULE_SPAN];
    double noise_frequency; /**< Of `noise`; 0 until a rule has asked for it in this row. */
    double noise[RULE_SPAN];
} measured_row;

/** Heights at the centres of `count` cells, from the corner of the first. */
static inline void centre_heights(const float *corner, int32_t count, double *restrict centres) {
    for (int32_t i = 0; i < count; i++) {
        centres[i] = cell_bilinear(corner + i, 0.5, 0.5);
    }
}

static inline void measure_curvature(const karst_terrain *terrain, const double *south, const double *middle,
                                     const double *north, measured_row *restrict row) {
    // The border has a neighbour on one side only, and so no bend across it.
    const karst_field *field = &terrain->field;
    const double per_z = row->z > 0 && row->z + 1 < field->cells_z ? 1 / terrain->info.spacing_z : 0;
    for (int32_t i = 0; i < row->count; i++) {
        const double per_x = row->x + i > 0 && row->x + i + 1 < field->cells_x ? 1 / terrain->info.spacing_x : 0;
        const double bend =
            (2 * middle[i + 1] - middle[i] - middle[i + 2]) * per_x + (2 * middle[i + 1] - south[i] - north[i]) * per_z;
        const double degrees = first_quadrant_degrees(fabs(bend), 1);
        row->values[MEASURE_CURVATURE][i] = bend < 0 ? -degrees : degrees;
    }
}

/** The mean of each cell's corners in one of erosion's maps, from 0 to 1. */
static inline void measure_map(const karst_terrain *terrain, const uint8_t *map, karst_measure measure,
                               measured_row *restrict row) {
    const uint8_t *south = map + (size_t)row->z * (size_t)terrain->info.samples_x + row->x;
    const uint8_t *north = south + terrain->info.samples_x;
    for (int32_t i = 0; i < row->count; i++) {
        row->values[measure][i] = (south[i] + south[i + 1] + north[i] + north[i + 1]) / (4 * 255.0);
    }
}

/** Fills in the measures that some rule needs, for the row that `x`, `z` and `count` name. */
static inline void measure_row(const karst_terrain *terrain, measured_row *restrict row) {
    const karst_field *field = &terrain->field;
    const bool *needs = terrain->rules.needs;
    const int32_t count = row->count;
    const float *corner = tile_sample(field_tile_of(field, row->x, row->z), row->x & TILE_MASK, row->z & TILE_MASK);
    double south[RULE_SPAN];
    double middle[RULE_SPAN + 2];
    double north[RULE_SPAN];
    centre_heights(corner - TILE_PITCH, count, south);
    centre_heights(corner - 1, count + 2, middle);
    centre_heights(corner + TILE_PITCH, count, north);

    double east_gradient[RULE_SPAN];
    double north_gradient[RULE_SPAN];
    const bool ignifx_edges = terrain->ignifx_edges;
    const double run_z = rise_span(row->z + 0.5, field->cells_z, ignifx_edges) * terrain->info.spacing_z;
    for (int32_t i = 0; i < count; i++) {
        const double run_x = rise_span(row->x + i + 0.5, field->cells_x, ignifx_edges) * terrain->info.spacing_x;
        row->values[MEASURE_HEIGHT][i] = middle[i + 1];
        east_gradient[i] = (middle[i + 2] - middle[i]) / run_x;
        north_gradient[i] = (north[i] - south[i]) / run_z;
    }
    if (needs[MEASURE_SLOPE] || needs[MEASURE_ASPECT]) {
        for (int32_t i = 0; i < count; i++) {
            row->values[MEASURE_SLOPE][i] = gradient_slope((karst_vec2){east_gradient[i], north_gradient[i]});
        }
    }
    if (needs[MEASURE_ASPECT]) {
        for (int32_t i = 0; i < count; i++) {
            row->values[MEASURE_ASPECT][i] = bearing_degrees(-east_gradient[i], -north_gradient[i]);
        }
    }
    if (needs[MEASURE_CURVATURE]) {
        measure_curvature(terrain, south, middle, north, row);
    }
    if (needs[MEASURE_FLOW]) {
        measure_map(terrain, terrain->rules.flow, MEASURE_FLOW, row);
    }
    if (needs[MEASURE_SEDIMENT]) {
        measure_map(terrain, terrain->rules.sediment, MEASURE_SEDIMENT, row);
    }
    row->noise_frequency = 0;
}

/** Noise from -1 to 1. Rules of one scale share it, so that bands that meet stay joined as their edge wanders. */
static inline void measure_noise(const karst_terrain *terrain, double frequency, measured_row *restrict row) {
    static const double AMPLITUDES[] = {0.8, 0.55, 0.4, 0.25};
    for (int32_t i = 0; i < row->count; i++) {
        row->noise[i] = -1;
    }
    row->noise_frequency = frequency;
    for (uint32_t octave = 0; octave < 4; octave++) {
        // Each octave's lattice is turned, which hides its axes. The shift keeps the coordinates above 0.
        const double step_x = terrain->info.spacing_x * frequency;
        const double north = (row->z + 0.5) * terrain->info.spacing_z * frequency;
        const double cosine = octave % 2 ? 0.6 : 0.96;
        const double sine = octave % 2 ? 0.8 : 0.28;
        for (int32_t i = 0; i < row->count; i++) {
            const double east = (row->x + i + 0.5) * step_x;
            const double u = east * cosine + north * sine;
            const double v = north * cosine - east * sine + 16777216;
            const int32_t cell_u = (int32_t)u;
            const int32_t cell_v = (int32_t)v;
            const uint32_t x = (uint32_t)cell_u;
            const uint32_t z = (uint32_t)cell_v;
            const double fade = lattice_fade(u - cell_u);
            const double value = mix(mix(lattice_value(x, z, octave), lattice_value(x + 1, z, octave), fade),
                                     mix(lattice_value(x, z + 1, octave), lattice_value(x + 1, z + 1, octave), fade),
                                     lattice_fade(v - cell_v));
            row->noise[i] += value * AMPLITUDES[octave];
        }
        frequency *= 2.17;
    }
}

#endif
