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
    const double ridge = mottle(u, v, 16, plates_down, 2, 1) + 0.35 * mottle(u, v, 32, 4 * plates_down, 2, 11);
    const double flakes = mottle(u, v, 64, 32, 3, 3);
    const double height = sqrt(min_double(fabs(ridge) * 1.5, 1));
    const double relief = mix(0.48, 1.04, height) + 0.14 * clamp_double(ridge * 4, -1, 1) * (1 - height);
    const karst_vec3 color = vec3_mix(plate, stain, smooth_step(0.4 + mottle(u, v, 2, 2, 2, 2) + 0.3 * flakes));
    return vec3_scale(color, relief * (1 + 0.13 * flakes + 0.14 * (flakes * 2 - floor(flakes * 2) - 0.5)));
}

static karst_vec3 pine_bark(double u, double v) {
    return bark(u, v, 4, (karst_vec3){130, 110, 92}, (karst_vec3){122, 116, 106});
}

static karst_vec3 oak_bark(double u, double v) {
    return bark(u, v, 2, (karst_vec3){136, 124, 106}, (karst_vec3){130, 130, 108});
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
        vec3_scale((karst_vec3){136, 124, 106}, mix(0.6, 1, smooth_step(fabs(grain) * 7)) + 0.12 * grain);
    const bool has_bark = mottle(u, v, 4, 2, 4, 10) + 0.15 * grain > -0.25;
    return has_bark ? bark(u, v, 2, (karst_vec3){128, 114, 96}, (karst_vec3){122, 120, 102}) : bare;
}

static karst_vec3 stone(double u, double v) {
    const double patches = mottle(u, v, 4, 4, 6, 4);
    const double grain = mottle(u, v, 256, 256, 1, 6);
    // Pitted relief, lit from one side, and here and there a crack.
    const double relief = fabs(mottle(u, v, 8, 8, 5, 12)) - fabs(mottle(u + 0.006, v + 0.008, 8, 8, 5, 12));
    const double crack = (1 - smooth_step(fabs(mottle(u, v, 4, 4, 4, 5)) * 22)) * smooth_step(0.5 + 2 * patches);
    const karst_vec3 rock =
        vec3_scale((karst_vec3){126, 123, 116}, 1 + 0.13 * patches + 0.09 * grain + 0.38 * relief - 0.4 * crack);
    const karst_vec3 lichen = patches > 0 ? (karst_vec3){160, 160, 140} : (karst_vec3){84, 90, 66};
    return vec3_mix(rock, lichen, 0.6 * smooth_step(7 * (fabs(patches) + 0.2 * grain + 0.4 * relief - 0.6)));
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
