#include "core/material/variation.h"

#include "core/base/hash.h"
#include "core/base/host.h"
#include "core/base/maths.h"

enum { SIDE = VARIATION_SIDE, CELLS = SIDE * SIDE * SIDE, VALUES = 4 * CELLS, TEXELS_A_BLOTCH = 5 };

#define GRIT_METRES 0.05

/** One pass of [1 2 1] along each axis, from `values` into `spare` and so on, which leaves the result in `spare`. */
static void blur(float *values, float *spare) {
    for (size_t stride = 4; stride < VALUES; stride *= SIDE) {
        const size_t span = stride * SIDE;
        for (size_t i = 0; i < VALUES; i++) {
            const size_t start = i & ~(span - 1);
            spare[i] = values[start + ((i + span - stride) & (span - 1))] + 2 * values[i] +
                       values[start + ((i + stride) & (span - 1))];
        }
        float *const blurred = spare;
        spare = values;
        values = blurred;
    }
}

/** White noise, blurred until trilinear filtering shows no lattice. */
static void make_noise(float *values, uint8_t *texels) {
    for (uint32_t i = 0; i < VALUES; i++) {
        values[i] = (float)(lattice_value(i, 0, 0x4B53) - 0.5);
    }
    blur(values, values + VALUES);
    blur(values + VALUES, values);
    double squares = 0;
    for (size_t i = 0; i < VALUES; i++) {
        squares += (double)values[i] * values[i];
    }
    const double scale = 32 / sqrt(squares / VALUES);
    for (size_t i = 0; i < VALUES; i++) {
        texels[i] = (uint8_t)clamp_double(128 + values[i] * scale, 0, 255);
    }
}

bool karst_variation_fill(const karst_host *host, uint8_t texels[VARIATION_BYTES]) {
    float *values = karst_allocate(host, VALUES, 2 * sizeof(float));
    if (values) {
        make_noise(values, texels);
    }
    karst_release(host, values);
    return values != NULL;
}

void karst_variation_place(karst_noise_octave octaves[VARIATION_OCTAVES], double largest_metres, karst_vec3 eye) {
    double metres = clamp_double(largest_metres, 1e-3, 1e12);
    for (int i = 0; i < VARIATION_OCTAVES; i++) {
        // Level ground cuts the volume at an odd angle, and so never meets the same noise twice.
        const double sin_yaw = karst_sin_degrees(23 + 77 * i), cos_yaw = karst_cos_degrees(23 + 77 * i);
        const double sin_tilt = karst_sin_degrees(31 + 7 * i), cos_tilt = karst_cos_degrees(31 + 7 * i);
        const double rows[3][3] = {{cos_yaw * cos_tilt, -cos_yaw * sin_tilt, sin_yaw},
                                   {sin_tilt, cos_tilt, 0},
                                   {-sin_yaw * cos_tilt, sin_yaw * sin_tilt, cos_yaw}};
        const double scale = TEXELS_A_BLOTCH / (metres * SIDE);
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 3; column++) {
                octaves[i].to_volume[column][row] = (float)(rows[row][column] * scale);
            }
            const double along = rows[row][0] * eye.x + rows[row][1] * eye.y + rows[row][2] * eye.z;
            octaves[i].anchor[row] = (float)fmod(along * scale, 1);
        }
        octaves[i].metres = (float)metres;
        metres = i + 1 == SCALED_OCTAVES ? GRIT_METRES : metres / 4.6;
    }
}
