#include "core/noise/gradient.h"

#include "core/noise/simplex.h"

/** Keeps the patterns of one seed apart. */
enum { OCTAVE_SALT = 7919, WARP_X_SALT = 101, WARP_Z_SALT = 211, COAST_SALT = 307, CANYON_SALT = 401, DUNE_SALT = 503 };

/** Each octave is turned and shifted, so that no two lattices line up. */
static void sample_octave(const gradient_points *at, double frequency, uint32_t octave, uint32_t seed,
                          float *restrict values) {
    static const double turns[][2] = {{0.96, 0.28}, {0.6, 0.8}, {-0.352, 0.936}, {-0.8, 0.6}, {0.936, -0.352}};
    // The factor makes a cycle as long as one of value noise with the same frequency.
    const double cosine = turns[octave % 5][0] * frequency * 0.62;
    const double sine = turns[octave % 5][1] * frequency * 0.62;
    const uint32_t salted = seed + OCTAVE_SALT * octave;
    const double shift_x = lattice_value(1, 0, salted);
    const double shift_z = lattice_value(0, 1, salted);
    for (int32_t i = 0; i < at->count; i++) {
        values[i] = simplex_noise(at->x[i] * cosine - at->z[i] * sine + shift_x,
                                  at->x[i] * sine + at->z[i] * cosine + shift_z, salted);
    }
}

/** Octaves that halve in size and height; mostly within -1 to 1. */
static void sample_fractal(const gradient_points *at, double frequency, uint32_t octaves, uint32_t seed,
                           float *restrict sums) {
    float values[KARST_GRADIENT_RUN];
    sample_octave(at, frequency, 0, seed, sums);
    for (uint32_t octave = 1; octave < octaves; octave++) {
        const float scale = (float)(1U << octave);
        sample_octave(at, frequency * scale, octave, seed, values);
        for (int32_t i = 0; i < at->count; i++) {
            sums[i] += values[i] / scale;
        }
    }
}

static float ease(float t) {
    const float u = min_float(max_float(t, 0), 1);
    return u * u * (3 - 2 * u);
}

static void warp(const karst_noise_desc *noise, const gradient_points *at, gradient_points *restrict warped) {
    float east[KARST_GRADIENT_RUN];
    float north[KARST_GRADIENT_RUN];
    sample_fractal(at, noise->frequency, 3, noise->seed + WARP_X_SALT, east);
    sample_fractal(at, noise->frequency, 3, noise->seed + WARP_Z_SALT, north);
    warped->count = at->count;
    for (int32_t i = 0; i < at->count; i++) {
        warped->x[i] = at->x[i] + east[i] * noise->warp;
        warped->z[i] = at->z[i] + north[i] * noise->warp;
    }
}

/** From 0 to 1. Ridged octaves are damped where those before were low, which leaves valleys smooth (Musgrave). */
static void sum_octaves(const karst_noise_desc *noise, const gradient_points *at, float *restrict relief) {
    float values[KARST_GRADIENT_RUN];
    float damping[KARST_GRADIENT_RUN];
    double total = 0;
    double amplitude = 1;
    for (uint32_t octave = 0; octave < noise->octaves; octave++) {
        total += amplitude;
        amplitude *= noise->persistence;
    }
    for (int32_t i = 0; i < at->count; i++) {
        relief[i] = 0;
        damping[i] = 1;
    }
    double frequency = noise->frequency;
    amplitude = 1;
    for (uint32_t octave = 0; octave < noise->octaves; octave++) {
        const float share = (float)(amplitude / total);
        sample_octave(at, frequency, octave, noise->seed, values);
        if (noise->ridged) {
            for (int32_t i = 0; i < at->count; i++) {
                const float fold = max_float(1 - 1.25F * fabsf(values[i]), 0);
                const float crest = fold * fold * damping[i];
                relief[i] += crest * share;
                damping[i] = min_float(0.25F + 1.25F * crest, 1);
            }
        } else {
            for (int32_t i = 0; i < at->count; i++) {
                relief[i] += values[i] * share;
            }
        }
        frequency *= noise->lacunarity;
        amplitude *= noise->persistence;
    }
    // A sum of octaves huddles around its mean. This curve spreads it out, and never leaves the range.
    for (int32_t i = 0; i < at->count && !noise->ridged; i++) {
        relief[i] = 0.5F + relief[i] / sqrtf(1 + 3 * relief[i] * relief[i]);
    }
}

static void cut_terraces(uint32_t terraces, int32_t count, float *relief) {
    const float steps = (float)terraces;
    for (int32_t i = 0; i < count; i++) {
        relief[i] = min_float(floorf(relief[i] * steps) / (steps - 1), 1);
    }
}

static void shape_island(const karst_noise_desc *noise, const gradient_points *at, float *restrict heights) {
    float coast[KARST_GRADIENT_RUN];
    float boldness[KARST_GRADIENT_RUN];
    sample_fractal(at, 1.4 / noise->island.radius, 6, noise->seed + COAST_SALT, coast);
    sample_fractal(at, 1.6 / noise->island.radius, 2, noise->seed + COAST_SALT + 1, boldness);
    const double per_radius = 1 / noise->island.radius;
    const float depth = (float)noise->island.depth;
    const float per_height = (float)(1 / noise->height);
    for (int32_t i = 0; i < at->count; i++) {
        const float out = (float)(sqrt(at->x[i] * at->x[i] + at->z[i] * at->z[i]) * per_radius);
        // High ground runs out into headlands, and low ground lets in bays.
        const float ragged = 0.33F * coast[i] + 0.5F * (heights[i] * per_height - 0.45F);
        const float inland = 1 - out + min_float(out, 1) * ragged;
        const float rise = min_float(max_float(inland, 0), 1);
        const float fall = min_float(max_float(-inland * 2.5F, 0), 1);
        // Some shores are beaches, and others cliffs.
        const float cliff = 0.2F * ease(1.8F * boldness[i] + 0.2F) * rise / (rise + 0.04F);
        const float land = 0.25F * rise + 0.75F * ease(rise * 1.35F);
        heights[i] = heights[i] * (land + cliff * (1 - land)) - depth * (0.3F * fall + 0.7F * ease(fall));
    }
}

/** The distance from `phase` to the nearest whole number, signed: -0.5 to 0.5. */
KARST_ALWAYS_INLINE float cycle_offset(double phase) {
    return lattice_locate(phase + 0.5).across - 0.5F;
}

static void cut_canyons(const karst_noise_desc *noise, const gradient_points *at, float *restrict heights) {
    const karst_canyons *canyons = &noise->canyons;
    const uint32_t seed = noise->seed + CANYON_SALT;
    const double frequency = 0.8 / canyons->width;
    const gradient_points origin = {.count = 1};
    float bends[KARST_GRADIENT_RUN];
    float rims[KARST_GRADIENT_RUN];
    float bend_at_origin[1];
    sample_fractal(at, frequency, 2, seed, bends);
    sample_fractal(&origin, frequency, 2, seed, bend_at_origin);
    sample_fractal(at, frequency * 2.5, 4, seed + 1, rims);
    const float half_widths = (float)(2 * canyons->spacing / canyons->width);
    const float depth = (float)canyons->depth;
    for (int32_t i = 0; i < at->count; i++) {
        const double across = 0.8 * at->x[i] - 0.6 * at->z[i] + (bends[i] - bend_at_origin[0]) * canyons->width * 0.42;
        const float out = fabsf(cycle_offset(across / canyons->spacing)) * half_widths * (1 + 0.6F * rims[i]);
        const float wall = min_float(max_float(out * 1.06F - 0.06F, 0), 1);
        // The floor is level whatever the plateau does, so that a river can run along it.
        heights[i] = heights[i] * wall - depth * (1 - wall);
    }
}

/** One train of dunes, from 0 to 1, whose crests wander, swell and die out. */
static void sample_dunes(const gradient_points *at, double spacing, double wind, uint32_t seed, float *restrict sand) {
    float bends[KARST_GRADIENT_RUN];
    float scallops[KARST_GRADIENT_RUN];
    float swell[KARST_GRADIENT_RUN];
    sample_octave(at, 0.36 / spacing, 0, seed, bends);
    sample_octave(at, 1.25 / spacing, 1, seed, scallops);
    sample_octave(at, 0.7 / spacing, 2, seed, swell);
    const double east = -karst_sin_degrees(wind) / spacing;
    const double north = -karst_cos_degrees(wind) / spacing;
    for (int32_t i = 0; i < at->count; i++) {
        const double phase = at->x[i] * east + at->z[i] * north + (0.7F * bends[i] + 0.17F * scallops[i]);
        const float along = lattice_locate(phase).across;
        const float windward = ease(along * (0.8F / 0.72F)) / 0.896F;
        const float lee = (1 - along) / 0.28F;
        const float slip_face = lee * lee * 1.25F / (lee + 0.25F);
        sand[i] = min_float(windward, slip_face) * ease(0.58F + 0.62F * swell[i]);
    }
}

static void heap_dunes(const karst_noise_desc *noise, const gradient_points *at, float *restrict heights) {
    const karst_dunes *dunes = &noise->dunes;
    const uint32_t seed = noise->seed + DUNE_SALT;
    float large[KARST_GRADIENT_RUN];
    float crossing[KARST_GRADIENT_RUN];
    float small[KARST_GRADIENT_RUN];
    sample_dunes(at, dunes->spacing, dunes->wind - 8, seed, large);
    sample_dunes(at, dunes->spacing * 0.71, dunes->wind + 22, seed + 1, crossing);
    sample_dunes(at, dunes->spacing * 0.23, dunes->wind + 5, seed + 2, small);
    const float height = (float)dunes->height;
    for (int32_t i = 0; i < at->count; i++) {
        // Smaller dunes ride up the flanks of larger ones, and fade before the crest.
        const float both = large[i] + 0.5F * crossing[i] * (1 - large[i]) * (1 - large[i]);
        heights[i] += height * (both + 0.11F * small[i] * (1 - ease(both * 1.6F)));
    }
}

void KARST_KERNEL(karst_gradient_run)(const karst_noise_desc *noise, const gradient_points *at, float *heights) {
    const int32_t count = at->count;
    gradient_points warped;
    if (noise->warp > 0) {
        warp(noise, at, &warped);
        sum_octaves(noise, &warped, heights);
    } else {
        sum_octaves(noise, at, heights);
    }
    if (noise->terraces >= 2) {
        cut_terraces(noise->terraces, count, heights);
    }
    for (int32_t i = 0; i < count; i++) {
        heights[i] = min_float(max_float(heights[i], 0), 1) * (float)noise->height;
    }
    if (noise->island.radius > 0) {
        shape_island(noise, at, heights);
    }
    if (noise->canyons.depth > 0) {
        cut_canyons(noise, at, heights);
    }
    if (noise->dunes.height > 0) {
        heap_dunes(noise, at, heights);
    }
    for (int32_t i = 0; i < count; i++) {
        heights[i] += (float)noise->base;
    }
}
