#include "core/brush/effect.h"

enum { TERRACE_STEPS = 4, WARP_SEED = 101 };

/** ezEngine's hash, with the seed as its third coordinate. */
static double corner_value(uint32_t x, uint32_t z, uint32_t seed) {
    return (((x * 1597334677U) ^ (z * 3812015801U) ^ (seed * 2912667907U)) * 1597334677U) * (1.0 / 4294967296.0);
}

/** From -1 to 1. */
static double value_noise(double x, double z, uint32_t seed) {
    const double west = floor(x), south = floor(z);
    const uint32_t column = (uint32_t)(int64_t)west, row = (uint32_t)(int64_t)south;
    const double across = smooth_step(x - west);
    const double value = mix(mix(corner_value(column, row, seed), corner_value(column + 1, row, seed), across),
                             mix(corner_value(column, row + 1, seed), corner_value(column + 1, row + 1, seed), across),
                             smooth_step(z - south));
    return 2 * value - 1;
}

static double terrace(double noise) {
    // Sums of octaves seldom pass 0.7, so they are stretched to reach the top and bottom steps.
    const double level = clamp_double(noise / 1.4 + 0.5, 0, 1) * TERRACE_STEPS;
    const double step = floor(level);
    return (step + smooth_step((level - step - 0.5) * 4 + 0.5)) * (2.0 / TERRACE_STEPS) - 1;
}

double karst_pattern_at(const karst_shape *shape, karst_brush_pattern type, karst_vec2 point) {
    const karst_brush_noise *noise = &shape->desc->noise;
    const uint32_t seed = noise->seed + (uint32_t)type * 0x9E3779B9U;
    double x = (point.x * shape->turn.x - point.z * shape->turn.z) / noise->wavelength;
    double z = (point.z * shape->turn.x + point.x * shape->turn.z) / noise->wavelength;
    if (noise->warp > 0) {
        const double push_x = value_noise(x / 2, z / 2, seed + WARP_SEED);
        z += noise->warp * value_noise(x / 2, z / 2, seed + 2 * WARP_SEED);
        x += noise->warp * push_x;
    }
    double sum = 0, total = 0, amplitude = 1;
    for (uint32_t octave = 0; octave < noise->octaves; octave++) {
        const double value = value_noise(x, z, seed);
        const double folded = 2 * fabs(value) - 1;
        sum += amplitude * (type == KARST_PATTERN_RIDGED ? -folded : type == KARST_PATTERN_BILLOW ? folded : value);
        total += amplitude;
        amplitude /= 2;
        x *= 2.03;
        z *= 2.03;
    }
    return type == KARST_PATTERN_TERRACED ? terrace(sum / total) : sum / total;
}
