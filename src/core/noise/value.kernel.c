#include "core/noise/value.h"

#include "core/base/hash.h"
#include "core/base/maths.h"

/** One octave along a block's columns. Lattice rows are hashed when a row of samples enters them, and then kept. */
typedef struct value_octave {
    double fade[VALUE_BLOCK_WIDTH];
    double south[VALUE_BLOCK_WIDTH], northward[VALUE_BLOCK_WIDTH];
    uint32_t column[VALUE_BLOCK_WIDTH];
    double row, frequency, amplitude;
    uint32_t seed;
} value_octave;

/** A whole number from 0, modulo 2^32. */
static uint32_t wrap(double whole) {
    return (uint32_t)(whole < 4294967296.0 ? whole : fmod(whole, 4294967296.0));
}

static void start_octave(value_octave *octave, const double *metres_east, int32_t width) {
    for (int32_t i = 0; i < width; i++) {
        const double u = metres_east[i] * octave->frequency;
        octave->column[i] = wrap(floor(u));
        octave->fade[i] = lattice_fade(u - floor(u));
        octave->south[i] = octave->northward[i] = 0;
    }
    octave->row = -1;
}

KARST_ALWAYS_INLINE void enter_lattice_row(value_octave *restrict octave, double row, int32_t width) {
    const uint32_t z = wrap(row);
    const uint32_t seed = octave->seed;
    for (int32_t i = 0; i < width; i++) {
        const uint32_t x = octave->column[i];
        const double south = mix(lattice_value(x, z, seed), lattice_value(x + 1, z, seed), octave->fade[i]);
        const double north = mix(lattice_value(x, z + 1, seed), lattice_value(x + 1, z + 1, seed), octave->fade[i]);
        octave->south[i] = south;
        octave->northward[i] = north - south;
    }
    octave->row = row;
}

KARST_ALWAYS_INLINE void add_octave(value_octave *restrict octave, double metres_north, bool ridged, int32_t width,
                                    double *restrict sums) {
    const double v = metres_north * octave->frequency;
    const double row = floor(v);
    if (row != octave->row) {
        enter_lattice_row(octave, row, width);
    }
    const double fade = lattice_fade(v - row);
    for (int32_t i = 0; i < width; i++) {
        const double value = octave->south[i] + octave->northward[i] * fade;
        const double folded = 1 - fabs(2 * value - 1);
        sums[i] += (ridged ? folded * folded : value) * octave->amplitude;
    }
}

karst_range KARST_KERNEL(karst_value_sum)(const karst_noise_desc *noise, karst_grid grid, int32_t level,
                                          karst_region block, float *sums, size_t pitch) {
    const int32_t width = min_int(block.width, VALUE_BLOCK_WIDTH);
    const double spacing_x = grid.width / (grid.samples_x - 1);
    const double spacing_z = grid.depth / (grid.samples_z - 1);
    double metres_east[VALUE_BLOCK_WIDTH];
    // Extremes are kept for each column, as a running one would stop the loop from vectorising.
    double lows[VALUE_BLOCK_WIDTH];
    double highs[VALUE_BLOCK_WIDTH];
    for (int32_t i = 0; i < width; i++) {
        metres_east[i] = grid_fine_index(block.x + i, level, grid.samples_x) * spacing_x;
        lows[i] = INFINITY;
        highs[i] = -INFINITY;
    }
    value_octave octaves[NOISE_MAX_OCTAVES];
    double total = 0;
    for (uint32_t o = 0; o < noise->octaves; o++) {
        octaves[o].frequency = o == 0 ? noise->frequency : octaves[o - 1].frequency * noise->lacunarity;
        octaves[o].amplitude = o == 0 ? 1 : octaves[o - 1].amplitude * noise->persistence;
        octaves[o].seed = noise->seed + 7919 * o;
        start_octave(&octaves[o], metres_east, width);
        total += octaves[o].amplitude;
    }
    for (int32_t z = 0; z < block.depth; z++) {
        const double metres_north = grid_fine_index(block.z + z, level, grid.samples_z) * spacing_z;
        double weighted[VALUE_BLOCK_WIDTH] = {0};
        for (uint32_t o = 0; o < noise->octaves; o++) {
            add_octave(&octaves[o], metres_north, noise->ridged, width, weighted);
        }
        float unwanted[VALUE_BLOCK_WIDTH];
        float *row = sums ? sums + (size_t)z * pitch : unwanted;
        for (int32_t i = 0; i < width; i++) {
            const double raw = weighted[i] / total;
            lows[i] = min_double(lows[i], raw);
            highs[i] = max_double(highs[i], raw);
            row[i] = (float)raw;
        }
    }
    karst_range range = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < width; i++) {
        range = (karst_range){min_double(range.low, lows[i]), max_double(range.high, highs[i])};
    }
    return range;
}

void KARST_KERNEL(karst_value_stretch)(const karst_noise_desc *noise, karst_range raw, float *heights, size_t count) {
    const double gain = raw.high > raw.low ? 1 / (raw.high - raw.low) : 0;
    const double steps = noise->terraces;
    const double height = noise->height;
    const bool terraced = noise->terraces >= 2;
    for (size_t i = 0; i < count; i++) {
        double level = (min_float(max_float(heights[i], (float)raw.low), (float)raw.high) - raw.low) * gain;
        if (terraced) {
            // Rounding can put the lowest sample just below 0, which would drop it a whole step.
            level = min_double(1, floor(max_double(level, 0) * steps) / (steps - 1));
        }
        heights[i] = (float)((float)level * height);
    }
}
