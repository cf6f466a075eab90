/** What splat rules test, along one row of cells. Inline, so that it is compiled into each build of the kernel. */
#ifndef KARST_CORE_LAYERS_MEASURES_H
#define KARST_CORE_LAYERS_MEASURES_H

#include "core/base/hash.h"
#include "core/base/vector_loops.h"
#include "core/layers/rules.h"
#include "core/surface/cell.h"

enum { RANGE_LANES = 16 };

typedef struct measured_row {
    KARST_VECTOR_ALIGNED double values[MEASURE_COUNT][RULE_SPAN];
    double east_gradient[RULE_SPAN], north_gradient[RULE_SPAN];
    double noise[RULE_SPAN];
    double columns[RULE_SPAN];  /**< The centre of each, in cells. */
    double east_run[RULE_SPAN]; /**< The metres that each column's gradient spans. */
    /** Heights at the centres of three rows of cells, and of one more cell at each end. Row z is at (z + 1) % 3. */
    double centres[3][RULE_SPAN + 8];
    int32_t x, z, count;
    karst_range ranges[MEASURE_COUNT]; /**< Of `values`, for the measures that have a bit in `ranged`. */
    uint32_t ranged;
    bool has_aspect;        /**< It is measured only once a rule has asked for it in this row. */
    double noise_frequency; /**< Of `noise`; 0 until a rule has asked for it in this row. */
} measured_row;

/** Fills in and returns the `centres` of row z. */
static inline const double *measure_centres(const karst_rule_ground *ground, int32_t z, measured_row *row) {
    const karst_region samples = samples_read_by(ground->cells);
    const float *south = ground->heights + region_index(samples, row->x - 1, z), *north = south + samples.width;
    double *restrict centres = row->centres[(z + 1) % 3];
    for (int32_t i = 0; i < row->count + 2; i++) {
        centres[i] = mix(mix(south[i], south[i + 1], 0.5), mix(north[i], north[i + 1], 0.5), 0.5);
    }
    return centres;
}

/** Prepares for the first row of some cells. */
static inline void start_measuring(const karst_rule_ground *ground, karst_region cells, measured_row *restrict row) {
    row->x = cells.x;
    row->count = cells.width;
    for (int32_t i = 0; i < cells.width; i++) {
        row->columns[i] = cells.x + i + 0.5;
        row->east_run[i] = rise_span(row->columns[i], ground->cells_x, ground->ignifx_edges) * ground->spacing.x;
    }
    measure_centres(ground, cells.z - 1, row);
    measure_centres(ground, cells.z, row);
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

/** Fills in the measures that some rule needs, for row `z`, which follows the last one. */
static inline void measure_row(const karst_rule_ground *ground, measured_row *restrict row) {
    const bool *needs = ground->rules->needs;
    const int32_t count = row->count;
    const double *north = measure_centres(ground, row->z + 1, row) + 1;
    const double *middle = row->centres[(row->z + 1) % 3], *south = row->centres[row->z % 3] + 1;
    const double run_z = rise_span(row->z + 0.5, ground->cells_z, ground->ignifx_edges) * ground->spacing.z;
    for (int32_t i = 0; i < count; i++) {
        row->values[MEASURE_HEIGHT][i] = middle[i + 1];
        const double x = row->east_gradient[i] = (middle[i + 2] - middle[i]) / row->east_run[i];
        const double z = row->north_gradient[i] = (north[i] - south[i]) / run_z;
        row->values[MEASURE_SLOPE][i] = sqrt(x * x + z * z); // It is in degrees only once the next loop has run.
    }
    if (needs[MEASURE_SLOPE] || needs[MEASURE_ASPECT]) {
        double *slopes = row->values[MEASURE_SLOPE];
        const double one = unseen(1);
        for (int32_t i = 0; i < count; i++) {
            slopes[i] = first_quadrant_degrees(slopes[i], one);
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
    double *values = row->values[measure];
    double lows[RANGE_LANES], highs[RANGE_LANES];
    for (int32_t i = row->count; i % RANGE_LANES != 0; i++) {
        values[i] = values[0];
    }
    memcpy(lows, values, sizeof lows);
    memcpy(highs, values, sizeof highs);
    for (const double *some = values + RANGE_LANES; some < values + row->count; some += RANGE_LANES) {
        KARST_LANE_LOOP
        for (int32_t i = 0; i < RANGE_LANES; i++) {
            lows[i] = min_double(lows[i], some[i]);
            highs[i] = max_double(highs[i], some[i]);
        }
    }
    for (int32_t half = RANGE_LANES / 2; half > 0; half /= 2) {
        KARST_LANE_LOOP
        for (int32_t i = 0; i < half; i++) {
            lows[i] = min_double(lows[i], lows[half + i]);
            highs[i] = max_double(highs[i], highs[half + i]);
        }
    }
    const karst_range range = {lows[0], highs[0]};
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

/** mix() of two of lattice_value(), times 2^32. They come less 2^31, as signed numbers become doubles in one
 * instruction. */
static inline double mix_corners(double west, double east, double t) {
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
        // In short loops, the processor works on several vectors at once.
        KARST_VECTOR_ALIGNED double fades_u[RULE_SPAN], fades_v[RULE_SPAN];
        KARST_VECTOR_ALIGNED int32_t cells_u[RULE_SPAN], cells_v[RULE_SPAN];
        for (int32_t i = 0; i < row->count; i++) {
            const double east = row->columns[i] * step_x;
            const double u = east * cosine + north * sine;
            const double v = north * cosine - east * sine + 16777216;
            cells_u[i] = (int32_t)u;
            cells_v[i] = (int32_t)v;
            fades_u[i] = lattice_fade(u - cells_u[i]);
            fades_v[i] = lattice_fade(v - cells_v[i]);
        }
        KARST_VECTOR_ALIGNED int32_t corners[4][RULE_SPAN];
        for (int32_t i = 0; i < row->count; i++) {
            for (uint32_t corner = 0; corner < 4; corner++) {
                corners[corner][i] = (int32_t)(lattice_hash((uint32_t)cells_u[i] + corner % 2,
                                                            (uint32_t)cells_v[i] + corner / 2, octave) ^
                                               0x80000000U);
            }
        }
        for (int32_t i = 0; i < row->count; i++) {
            const double value = mix(mix_corners(corners[0][i], corners[1][i], fades_u[i]),
                                     mix_corners(corners[2][i], corners[3][i], fades_u[i]), fades_v[i]);
            row->noise[i] += value * (AMPLITUDES[octave] * 0x1p-32);
        }
        frequency *= 2.17;
    }
}

#endif
