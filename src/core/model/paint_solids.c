/** Bark and stone, from noise that repeats with the image. */
#include "core/model/builder.h"
#include "core/model/paint.h"

/** Octaves of value noise, from about -1 to 1, with a power of two of hills along each side. */
static double mottle(double u, double v, uint32_t across, uint32_t down, int octaves, uint32_t seed) {
    double sum = 0;
    double weight = 1;
    for (int octave = 0; octave < octaves; octave++, across *= 2, down *= 2) {
        const double x = (u + 1) * across;
        const double y = (v + 1) * down;
        const uint32_t left = (uint32_t)x;
        const uint32_t top = (uint32_t)y;
        double rows[2];
        for (uint32_t i = 0; i < 2; i++) {
            const uint32_t row = (top + i) & (down - 1);
            rows[i] = mix(lattice_value(left & (across - 1), row, seed + across),
                          lattice_value((left + 1) & (across - 1), row, seed + across), smooth_step(x - left));
        }
        sum += weight * (2 * mix(rows[0], rows[1], smooth_step(y - top)) - 1);
        weight *= 0.6;
    }
    return sum;
}

typedef karst_vec3 shader(double u, double v);

static void fill(uint8_t *pixels, shader *color_at) {
    for (int y = 0; y < PAINT_SIDE; y++) {
        for (int x = 0; x < PAINT_SIDE; x++) {
            const karst_vec3 color = color_at((x + 0.5) / PAINT_SIDE, (y + 0.5) / PAINT_SIDE);
            const double channels[4] = {color.x, color.y, color.z, 255};
            for (int i = 0; i < 4; i++) {
                *pixels++ = (uint8_t)clamp_double(channels[i], 0, 255);
            }
        }
    }
}

/** Plates between furrows, which follow the lines where the noise crosses zero. */
static karst_vec3 bark(double u, double v, uint32_t plates_down, karst_vec3 plate, karst_vec3 stain) {
    const double ridge = mottle(u, v, 16, plates_down, 3, 1);
    const double relief = mix(0.45, 1, smooth_step(fabs(ridge) * 3.2)) + 0.12 * ridge;
    const karst_vec3 color = vec3_mix(plate, stain, smooth_step(0.4 + mottle(u, v, 2, 2, 2, 2)));
    return vec3_scale(color, relief * (1 + 0.13 * mottle(u, v, 64, 64, 2, 3)));
}

static karst_vec3 pine_bark(double u, double v) {
    return bark(u, v, 8, (karst_vec3){116, 94, 76}, (karst_vec3){106, 98, 88});
}

static karst_vec3 oak_bark(double u, double v) {
    return bark(u, v, 4, (karst_vec3){124, 110, 92}, (karst_vec3){108, 112, 86});
}

static karst_vec3 stone(double u, double v) {
    const double patches = mottle(u, v, 4, 4, 6, 4);
    const double cracks = mix(0.72, 1, smooth_step(fabs(mottle(u, v, 2, 4, 4, 5) - 0.3) * 30));
    const double grain = mottle(u, v, 128, 128, 2, 6);
    const karst_vec3 rock = vec3_scale((karst_vec3){108, 106, 100}, (1 + 0.14 * patches + 0.1 * grain) * cracks);
    const karst_vec3 lichen = patches > 0 ? (karst_vec3){156, 158, 134} : (karst_vec3){88, 94, 66};
    return vec3_mix(rock, lichen, 0.7 * smooth_step(6 * (fabs(patches) + 0.2 * grain - 0.6)));
}

void karst_paint_pine_bark(uint8_t *pixels) {
    fill(pixels, pine_bark);
}

void karst_paint_oak_bark(uint8_t *pixels) {
    fill(pixels, oak_bark);
}

void karst_paint_stone(uint8_t *pixels) {
    fill(pixels, stone);
}
