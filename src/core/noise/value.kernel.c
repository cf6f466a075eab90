#include "core/noise/value.h"

#include "core/base/hash.h"
#include "core/base/maths.h"

/** A whole number from 0, modulo 2^32. */
static uint32_t wrap(double whole) {
    return (uint32_t)(whole < 4294967296.0 ? whole : fmod(whole, 4294967296.0));
}

static void start_octave(karst_value_octave *octave, int32_t first_x, double spacing) {
    for (int32_t i = 0; i < VALUE_BLOCK_WIDTH; i++) {
        const double u = (first_x + i) * spacing * octave->frequency;
        octave->column[i] = wrap(floor(u));
        octave->fade[i] = lattice_fade(u - floor(u));
    }
    octave->row = -1;
}

static void enter_lattice_row(karst_value_octave *restrict octave, double row) {
    const uint32_t z = wrap(row);
    const uint32_t seed = octave->seed;
    for (int i = 0; i < VALUE_BLOCK_WIDTH; i++) {
        const uint32_t x = octave->column[i];
        const double south = mix(lattice_value(x, z, seed), lattice_value(x + 1, z, seed), octave->fade[i]);
        const double north = mix(lattice_value(x, z + 1, seed), lattice_value(x + 1, z + 1, seed), octave->fade[i]);
        octave->south[i] = south;
        octave->northward[i] = north - south;
    }
    octave->row = row;
}

static void add_octave(karst_value_octave *restrict octave, double metres_north, bool ridged, double *restrict sums) {
    const double v = metres_north * octave->frequency;
    const double row = floor(v);
    if (row != octave->row) {
        enter_lattice_row(octave, row);
    }
    const double fade = lattice_fade(v - row);
    for (int i = 0; i < VALUE_BLOCK_WIDTH; i++) {
        const double value = octave->south[i] + octave->northward[i] * fade;
        const double folded = 1 - fabs(2 * value - 1);
        sums[i] += (ridged ? folded * folded : value) * octave->amplitude;
    }
}

karst_range KARST_KERNEL(karst_value_sum)(const karst_noise_desc *noise, const karst_terrain_info *grid,
                                          karst_region block, karst_value_octave *octaves, float *heights) {
    double total = 0;
    for (uint32_t o = 0; o < noise->octaves; o++) {
        octaves[o].frequency = o == 0 ? noise->frequency : octaves[o - 1].frequency * noise->lacunarity;
        octaves[o].amplitude = o == 0 ? 1 : octaves[o - 1].amplitude * noise->persistence;
        octaves[o].seed = noise->seed + 7919 * o;
        start_octave(&octaves[o], block.x, grid->spacing_x);
        total += octaves[o].amplitude;
    }
    // Extremes are kept for each column, as a running one would stop the loop from vectorising.
    double lows[VALUE_BLOCK_WIDTH];
    double highs[VALUE_BLOCK_WIDTH];
    for (int i = 0; i < VALUE_BLOCK_WIDTH; i++) {
        lows[i] = INFINITY;
        highs[i] = -INFINITY;
    }
    const int32_t width = min_int(block.width, VALUE_BLOCK_WIDTH);
    for (int32_t z = block.z; z < block.z + block.depth; z++) {
        double sums[VALUE_BLOCK_WIDTH] = {0};
        for (uint32_t o = 0; o < noise->octaves; o++) {
            add_octave(&octaves[o], z * grid->spacing_z, noise->ridged, sums);
        }
        float *row = heights + (size_t)z * (size_t)grid->samples_x + block.x;
        for (int32_t i = 0; i < width; i++) {
            const double raw = sums[i] / total;
            lows[i] = min_double(lows[i], raw);
            highs[i] = max_double(highs[i], raw);
            row[i] = (float)raw;
        }
    }
    karst_range range = {INFINITY, -INFINITY};
    for (int i = 0; i < VALUE_BLOCK_WIDTH; i++) {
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
        double level = (heights[i] - raw.low) * gain;
        if (terraced) {
            // Rounding can put the lowest sample just below 0, which would drop it a whole step.
            level = min_double(1, floor(max_double(level, 0) * steps) / (steps - 1));
        }
        heights[i] = (float)((float)level * height);
    }
}
