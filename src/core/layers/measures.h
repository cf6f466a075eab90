/** What splat rules test, along one row of cells. Inline, so that it is compiled into each build of the kernel. */
#ifndef KARST_CORE_LAYERS_MEASURES_H
#define KARST_CORE_LAYERS_MEASURES_H

#include "core/base/hash.h"
#include "core/layers/rules.h"
#include "core/surface/cell.h"

typedef struct measured_row {
    int32_t x, z, count;
    double values[MEASURE_COUNT][RULE_SPAN];
    double east_gradient[RULE_SPAN], north_gradient[RULE_SPAN];
    karst_range ranges[MEASURE_COUNT]; /**< Of `values`, for the measures that have a bit in `ranged`. */
    uint32_t ranged;
    bool has_aspect;        /**< It is measured only once a rule has asked for it in this row. */
    double noise_frequency; /**< Of `noise`; 0 until a rule has asked for it in this row. */
    double noise[RULE_SPAN];
} measured_row;

/** Heights at the centres of `count` cells, from the corner of the first. */
static inline void centre_heights(const float *corner, ptrdiff_t pitch, int32_t count, double *restrict centres) {
    for (int32_t i = 0; i < count; i++) {
        centres[i] = mix(mix(corner[i], corner[i + 1], 0.5), mix(corner[pitch + i], corner[pitch + i + 1], 0.5), 0.5);
    }
}

static inline void measure_curvature(const karst_rule_ground *ground, const double *south, const double *middle,
                                     const double *north, measured_row *restrict row) {
    // The border has a neighbour on one side only, and so no bend across it.
    const double per_z = row->z > 0 && row->z + 1 < ground->cells_z ? 1 / ground->spacing.z : 0;
    for (int32_t i = 0; i < row->count; i++) {
        const double per_x = row->x + i > 0 && row->x + i + 1 < ground->cells_x ? 1 / ground->spacing.x : 0;
        const double bend =
            (2 * middle[i + 1] - middle[i] - middle[i + 2]) * per_x + (2 * middle[i + 1] - south[i] - north[i]) * per_z;
        const double degrees = first_quadrant_degrees(fabs(bend), 1);
        row->values[MEASURE_CURVATURE][i] = bend < 0 ? -degrees : degrees;
    }
}

/** The mean of each cell's corners in one of erosion's maps, from 0 to 1. */
static inline void measure_map(const karst_rule_ground *ground, const uint8_t *map, karst_measure measure,
                               measured_row *restrict row) {
    const karst_region corners = {ground->cells.x, ground->cells.z, ground->cells.width + 1, ground->cells.depth + 1};
    const uint8_t *south = map + region_index(corners, row->x, row->z);
    const uint8_t *north = south + corners.width;
    for (int32_t i = 0; i < row->count; i++) {
        row->values[measure][i] = (south[i] + south[i + 1] + north[i] + north[i + 1]) / (4 * 255.0);
    }
}

/** Fills in the measures that some rule needs, for the row that `x`, `z` and `count` name. */
static inline void measure_row(const karst_rule_ground *ground, measured_row *restrict row) {
    const bool *needs = ground->rules->needs;
    const int32_t count = row->count;
    const karst_region samples = samples_read_by(ground->cells);
    const float *corner = ground->heights + region_index(samples, row->x, row->z);
    double south[RULE_SPAN];
    double middle[RULE_SPAN + 2];
    double north[RULE_SPAN];
    centre_heights(corner - samples.width, samples.width, count, south);
    centre_heights(corner - 1, samples.width, count + 2, middle);
    centre_heights(corner + samples.width, samples.width, count, north);

    const bool ignifx_edges = ground->ignifx_edges;
    const double run_z = rise_span(row->z + 0.5, ground->cells_z, ignifx_edges) * ground->spacing.z;
    for (int32_t i = 0; i < count; i++) {
        const double run_x = rise_span(row->x + i + 0.5, ground->cells_x, ignifx_edges) * ground->spacing.x;
        row->values[MEASURE_HEIGHT][i] = middle[i + 1];
        row->east_gradient[i] = (middle[i + 2] - middle[i]) / run_x;
        row->north_gradient[i] = (north[i] - south[i]) / run_z;
    }
    if (needs[MEASURE_SLOPE] || needs[MEASURE_ASPECT]) {
        for (int32_t i = 0; i < count; i++) {
            row->values[MEASURE_SLOPE][i] = gradient_slope((karst_vec2){row->east_gradient[i], row->north_gradient[i]});
        }
    }
    if (needs[MEASURE_CURVATURE]) {
        measure_curvature(ground, south, middle, north, row);
    }
    if (needs[MEASURE_FLOW]) {
        measure_map(ground, ground->flow, MEASURE_FLOW, row);
    }
    if (needs[MEASURE_SEDIMENT]) {
        measure_map(ground, ground->sediment, MEASURE_SEDIMENT, row);
    }
    for (int32_t i = 0; ground->shore && i < count; i++) {
        const double depth = ground->shore[region_index(ground->cells, row->x + i, row->z)];
        row->values[MEASURE_WATER_DEPTH][i] = depth;
        row->values[MEASURE_WATER_DISTANCE][i] = max_double(-depth, 0);
    }
    row->ranged = 0;
    row->has_aspect = false;
    row->noise_frequency = 0;
}

/** The least and the greatest of a measure along the row. */
static inline karst_range measure_range(measured_row *row, karst_measure measure) {
    if (row->ranged >> measure & 1) {
        return row->ranges[measure];
    }
    // Extremes are kept for each lane, as a running one would stop the loop from vectorising.
    enum { LANES = 8 };
    double *values = row->values[measure];
    double lows[LANES], highs[LANES];
    for (int32_t i = row->count; i % LANES != 0; i++) {
        values[i] = values[0];
    }
    memcpy(lows, values, sizeof lows);
    memcpy(highs, values, sizeof highs);
    for (const double *some = values + LANES; some < values + row->count; some += LANES) {
        KARST_LANE_LOOP
        for (int32_t i = 0; i < LANES; i++) {
            lows[i] = min_double(lows[i], some[i]);
            highs[i] = max_double(highs[i], some[i]);
        }
    }
    karst_range range = {lows[0], highs[0]};
    for (int32_t i = 1; i < LANES; i++) {
        range = (karst_range){min_double(range.low, lows[i]), max_double(range.high, highs[i])};
    }
    row->ranged |= 1U << measure;
    return row->ranges[measure] = range;
}

static inline void measure_aspect(measured_row *row) {
    const int32_t count = row->has_aspect ? 0 : row->count;
    for (int32_t i = 0; i < count; i++) {
        row->values[MEASURE_ASPECT][i] = bearing_degrees(-row->east_gradient[i], -row->north_gradient[i]);
    }
    row->has_aspect = true;
}

/** mix() of two of lattice_value(), times 2^32. Signed numbers become doubles in one instruction. */
static inline double mix_corners(uint32_t x, uint32_t z, uint32_t octave, double t) {
    const double west = (int32_t)(lattice_hash(x, z, octave) ^ 0x80000000U);
    const double east = (int32_t)(lattice_hash(x + 1, z, octave) ^ 0x80000000U);
    return (west + 0x1p31) + (east - west) * t;
}

/** Noise from -1 to 1. Rules of one scale share it, so that bands that meet stay joined as their edge wanders. */
static inline void measure_noise(const karst_rule_ground *ground, double frequency, measured_row *restrict row) {
    static const double AMPLITUDES[] = {0.8, 0.55, 0.4, 0.25};
    for (int32_t i = 0; i < row->count; i++) {
        row->noise[i] = -1;
    }
    row->noise_frequency = frequency;
    for (uint32_t octave = 0; octave < 4; octave++) {
        // Each octave's lattice is turned, which hides its axes. The shift keeps the coordinates above 0.
        const double step_x = ground->spacing.x * frequency;
        const double north = (row->z + 0.5) * ground->spacing.z * frequency;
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
            const double value =
                mix(mix_corners(x, z, octave, fade), mix_corners(x, z + 1, octave, fade), lattice_fade(v - cell_v));
            row->noise[i] += value * (AMPLITUDES[octave] * 0x1p-32);
        }
        frequency *= 2.17;
    }
}

#endif
