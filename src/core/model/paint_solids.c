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

/** Plates between furrows, which follow the lines where the noise crosses zero. One edge of each catches the light. */
static karst_vec3 bark(double u, double v, uint32_t plates_down, karst_vec3 plate, karst_vec3 stain) {
    const double ridge = mottle(u, v, 16, plates_down, 3, 1);
    const double edge = clamp_double(ridge * 5, -1, 1) * (1 - smooth_step(fabs(ridge) * 2.2));
    const double flakes = mottle(u, v, 32, 32, 3, 3);
    const double relief = mix(0.58, 1, smooth_step(fabs(ridge) * 3.2)) + 0.2 * edge;
    const karst_vec3 color = vec3_mix(plate, stain, smooth_step(0.4 + mottle(u, v, 2, 2, 2, 2) + 0.3 * flakes));
    return vec3_scale(color, relief * (1 + 0.12 * flakes + 0.2 * (flakes * 2 - floor(flakes * 2) - 0.5)));
}

static karst_vec3 pine_bark(double u, double v) {
    return bark(u, v, 4, (karst_vec3){126, 104, 86}, (karst_vec3){118, 112, 102});
}

static karst_vec3 oak_bark(double u, double v) {
    return bark(u, v, 4, (karst_vec3){130, 118, 102}, (karst_vec3){126, 124, 104});
}

static karst_vec3 birch_bark(double u, double v) {
    const double lenticels = mottle(u, v, 8, 128, 2, 7);
    const double scars = mottle(u, v, 4, 32, 3, 8) + 0.25 * lenticels;
    const karst_vec3 paper =
        vec3_scale((karst_vec3){196, 192, 180}, 1 + 0.07 * scars - 0.3 * smooth_step(3 * lenticels - 1.5));
    return vec3_mix(paper, (karst_vec3){84, 78, 70}, smooth_step(3 * scars - 1.7));
}

/** Weathered grain, with patches of bark left on. */
static karst_vec3 dead_wood(double u, double v) {
    const double grain = mottle(u, v, 32, 2, 4, 9);
    const karst_vec3 bare =
        vec3_scale((karst_vec3){140, 130, 114}, mix(0.6, 1, smooth_step(fabs(grain) * 7)) + 0.12 * grain);
    const bool has_bark = mottle(u, v, 2, 1, 4, 10) + 0.15 * grain > 0;
    return has_bark ? bark(u, v, 4, (karst_vec3){108, 92, 74}, (karst_vec3){100, 98, 80}) : bare;
}

static karst_vec3 stone(double u, double v) {
    const double patches = mottle(u, v, 4, 4, 6, 4);
    const double grain = mottle(u, v, 128, 128, 2, 6);
    // Layers that have flaked off leave steps: a dark line under a light edge.
    const double layers = 1.3 * mottle(u, v, 2, 4, 5, 5);
    const double within = layers - floor(layers);
    const double steps = 0.88 + 0.2 * within - 0.26 * (1 - smooth_step(within * 14));
    const karst_vec3 rock = vec3_scale((karst_vec3){120, 117, 110}, (1 + 0.14 * patches + 0.1 * grain) * steps);
    const karst_vec3 lichen = patches > 0 ? (karst_vec3){164, 164, 146} : (karst_vec3){98, 100, 78};
    return vec3_mix(rock, lichen, 0.6 * smooth_step(6 * (fabs(patches) + 0.25 * grain - 0.7)));
}

void karst_paint_birch_bark(uint8_t *pixels) {
    fill(pixels, birch_bark);
}

void karst_paint_dead_wood(uint8_t *pixels) {
    fill(pixels, dead_wood);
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
