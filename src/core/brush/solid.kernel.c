/** Distances to 3D brushes. Their bits are part of the document format. */
#include "core/brush/solid.h"
#include "core/base/hash.h"

enum { BATCH = 64 };

/** `across` is from 0. */
static inline float section_distance(karst_section section, float across, float up) {
    const float past_cap = fabsf(up) - section.half_height;
    const float beside_cap = max_float(across - (up < 0 ? section.bottom : section.top), 0);
    const float run = section.top - section.bottom;
    const float rise = 2 * section.half_height;
    const float u = across - section.bottom;
    const float v = up + section.half_height;
    const float t = clamp_float((u * run + v * rise) * section.inverse_side, 0, 1);
    const float to_side = (u - run * t) * (u - run * t) + (v - rise * t) * (v - rise * t);
    const float distance = sqrtf(min_float(to_side, past_cap * past_cap + beside_cap * beside_cap));
    return max_float(past_cap, u * rise - v * run) < 0 ? -distance : distance;
}

void KARST_KERNEL(karst_prism_measure)(const karst_prism *prism, const karst_section *section,
                                       const karst_points *points, float *restrict distances) {
    const karst_prism p = *prism;
    const karst_section trapezoid = *section;
    const karst_points at = *points;
    for (int32_t i = 0; i < at.count; i++) {
        const float x = at.x[i] - p.centre[0];
        const float y = at.y[i] - p.centre[1];
        const float z = at.z[i] - p.centre[2];
        const float along = x * p.along[0] + y * p.along[1] + z * p.along[2];
        const float past_end = fabsf(along) - p.half_length;
        const float past_side = section_distance(trapezoid, fabsf(x * p.side[0] + y * p.side[1] + z * p.side[2]),
                                                 x * p.up[0] + y * p.up[1] + z * p.up[2]);
        const float u = max_float(past_end, 0);
        const float v = max_float(past_side, 0);
        const float radius = p.radius + p.flare * clamp_float(along, -p.half_length, p.half_length);
        const float distance = sqrtf(u * u + v * v) + min_float(max_float(past_end, past_side), 0) - radius;
        distances[i] = min_float(distances[i], distance);
    }
}

typedef struct noise_axis {
    uint32_t cell;
    float weight;
} noise_axis;

KARST_ALWAYS_INLINE noise_axis locate(float place) {
    const float clamped = clamp_float(place, -1e9F, 1e9F);
    const int32_t truncated = (int32_t)clamped;
    const int32_t cell = truncated - ((float)truncated > clamped);
    const float t = clamped - (float)cell;
    return (noise_axis){(uint32_t)cell, t * t * (3 - 2 * t)};
}

KARST_ALWAYS_INLINE float noise_on_line(noise_axis x, uint32_t y, uint32_t z) {
    const float west = (float)(int32_t)lattice_hash(x.cell, z, y);
    return west + ((float)(int32_t)lattice_hash(x.cell + 1, z, y) - west) * x.weight;
}

KARST_ALWAYS_INLINE float noise_on_plane(noise_axis x, uint32_t y, noise_axis z) {
    const float south = noise_on_line(x, y, z.cell);
    return south + (noise_on_line(x, y, z.cell + 1) - south) * z.weight;
}

/** Value noise from -1 to 1. Its lattice is turned, so that its planes do not show in floors and walls. */
static void read_noise(float (*restrict places)[BATCH], int32_t count, float frequency, uint32_t seed,
                       float *restrict values) {
    const uint32_t shift = lattice_hash(seed, 0, 1);
    const float scale = frequency / 3;
    for (int32_t i = 0; i < count; i++) {
        const float a = places[0][i] * scale, b = places[1][i] * scale, c = places[2][i] * scale;
        const noise_axis x = locate(2 * a - b + 2 * c);
        const noise_axis y = locate(2 * a + 2 * b - c);
        const noise_axis z = locate(2 * b + 2 * c - a);
        const float below = noise_on_plane(x, y.cell + shift, z);
        values[i] = (below + (noise_on_plane(x, y.cell + shift + 1, z) - below) * y.weight) * 0x1p-31F;
    }
}

static void warp(const karst_brush_noise *noise, float (*places)[BATCH], int32_t count) {
    float offsets[3][BATCH];
    for (uint32_t axis = 0; axis < 3; axis++) {
        read_noise(places, count, (float)(0.5 / noise->wavelength), ~(3 * noise->seed + axis), offsets[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        for (int32_t i = 0; i < count; i++) {
            places[axis][i] += offsets[axis][i] * (float)(noise->warp * noise->wavelength);
        }
    }
}

static inline float terrace(float value) {
    const float steps = (value + 1) * 2;
    const float whole = (float)(int32_t)steps;
    return (whole + clamp_float((steps - whole - 0.5F) * 3 + 0.5F, 0, 1)) / 2 - 1;
}

/** From -1 to 1. */
static void read_pattern(const karst_brush_noise *noise, float (*places)[BATCH], int32_t count, float *sums) {
    const float fold = noise->type == KARST_PATTERN_RIDGED ? -1.0F : noise->type == KARST_PATTERN_BILLOW ? 1.0F : 0;
    float frequency = (float)(1 / noise->wavelength);
    float share = 0.5F / (1 - 1 / (float)(1U << noise->octaves));
    for (uint32_t octave = 0; octave < noise->octaves; octave++) {
        float values[BATCH];
        read_noise(places, count, frequency, 16 * noise->seed + octave, values);
        for (int32_t i = 0; i < count; i++) {
            sums[i] += share * (fold == 0 ? values[i] : fold * (2 * fabsf(values[i]) - 1));
        }
        frequency *= 2.03F;
        share /= 2;
    }
    for (int32_t i = 0; noise->type == KARST_PATTERN_TERRACED && i < count; i++) {
        sums[i] = terrace(sums[i]);
    }
}

void KARST_KERNEL(karst_solid_roughen)(const karst_solid *solid, const karst_points *points, float *distances) {
    const karst_brush_desc *desc = solid->desc;
    const float cosine = (float)karst_cos_degrees(desc->rotation);
    const float sine = (float)karst_sin_degrees(desc->rotation);
    // Crests are of rock, whichever side of the surface that is.
    const float swing = desc->mode == KARST_BRUSH_CARVE ? solid->roughness : -solid->roughness;
    for (int32_t first = 0; first < points->count; first += BATCH) {
        const int32_t count = min_int(BATCH, points->count - first);
        float places[3][BATCH];
        float sums[BATCH] = {0};
        for (int32_t i = 0; i < count; i++) {
            places[0][i] = points->x[first + i] * cosine - points->z[first + i] * sine;
            places[1][i] = points->y[first + i];
            places[2][i] = points->z[first + i] * cosine + points->x[first + i] * sine;
        }
        if (desc->noise.warp > 0) {
            warp(&desc->noise, places, count);
        }
        read_pattern(&desc->noise, places, count, sums);
        for (int32_t i = 0; i < count; i++) {
            distances[first + i] += swing * sums[i];
        }
    }
}
