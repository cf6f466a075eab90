/**
 * Candidates that keep their distance. They start on a square grid, which has room for them, and jostle at random,
 * never making a move that would bring two too close (Metropolis and others, 1953). Unlike dart throwing, that loses
 * none of them, so the density stays exact.
 */
#include "core/base/hash.h"
#include "core/scatter/scatter.h"

#include <stdlib.h>

enum { SWEEPS = 32, WRAP = SPACED_PLOTS - 1, MIDDLE = PLOT_STEPS / 2 };

static bool has_room(const plot_offset *offsets, int32_t column, int32_t row, plot_offset place, int32_t steps) {
    // Each strays less than a plot from its middle, and they keep at most a plot apart.
    for (int32_t north = -2; north <= 2; north++) {
        for (int32_t east = -2; east <= 2; east++) {
            const plot_offset other = offsets[((row + north) & WRAP) * SPACED_PLOTS + ((column + east) & WRAP)];
            const int32_t x = east * PLOT_STEPS + other.x - place.x;
            const int32_t z = north * PLOT_STEPS + other.z - place.z;
            if (x * x + z * z < steps * steps && (east != 0 || north != 0)) {
                return false;
            }
        }
    }
    return true;
}

void karst_space_plots(plot_offset *offsets, int32_t steps, uint32_t seed) {
    for (int32_t i = 0; i < SPACED_PLOTS * SPACED_PLOTS; i++) {
        // Rows slide by chance from the start, so that even a pattern too tight to move has no columns.
        const int32_t slide = (int32_t)(lattice_hash((uint32_t)i / SPACED_PLOTS, SWEEPS, seed) % PLOT_STEPS);
        offsets[i] = (plot_offset){(int16_t)slide, MIDDLE};
    }
    const int32_t stride = max_int(PLOT_STEPS - steps, PLOT_STEPS / 8);
    for (uint32_t sweep = 0; sweep < SWEEPS; sweep++) {
        for (int32_t i = 0; i < SPACED_PLOTS * SPACED_PLOTS; i++) {
            const uint32_t bits = lattice_hash((uint32_t)i, sweep, ~seed);
            const plot_offset moved = {(int16_t)(offsets[i].x + ((int32_t)(bits & 0xFFFF) - 0x8000) * stride / 0x8000),
                                       (int16_t)(offsets[i].z + ((int32_t)(bits >> 16) - 0x8000) * stride / 0x8000)};
            if (abs(moved.x - MIDDLE) < PLOT_STEPS && abs(moved.z - MIDDLE) < PLOT_STEPS &&
                has_room(offsets, i % SPACED_PLOTS, i / SPACED_PLOTS, moved, steps)) {
                offsets[i] = moved;
            }
        }
    }
}
