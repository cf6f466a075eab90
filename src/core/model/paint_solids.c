/** Bark and stone, from noise that repeats with the image. */
#include "core/model/builder.h"
#include "core/model/paint.h"

enum { MOST_MOTTLES = 6, MOST_HILLS = 256 };

/** Octaves of value noise, from about -1 to 1, with a power of two of hills along each side. */
typedef struct mottle {
    uint32_t across, down, octaves, seed;
    double shift[2]; /**< Of the image. */
} mottle;

/** Adds an octave along one row. The lattice is read once for each hill, and not for each texel. */
static void add_octave(double row[PAINT_SIDE], const mottle *noise, uint32_t octave, double weight, double v) {
    const uint32_t across = noise->across << octave, down = noise->down << octave, seed = noise->seed + across;
    const double y = (v + noise->shift[1]) * down;
    const uint32_t top = (uint32_t)y;
    double hills[MOST_HILLS];
    for (uint32_t i = 0; i < across; i++) {
        hills[i] = weight * (2 * mix(lattice_value(i, top & (down - 1), seed),
                                     lattice_value(i, (top + 1) & (down - 1), seed), smooth_step(y - top)) -
                             1);
    }
    const double step = (double)across / PAINT_SIDE, start = noise->shift[0] * across + step / 2;
    for (int column = 0; column < PAINT_SIDE; column++) {
        const double x = start + column * step, t = x - (int)x;
        const uint32_t left = (uint32_t)(int)x;
        row[column] += mix(hills[left & (across - 1)], hills[(left + 1) & (across - 1)], t * t * (3 - 2 * t));
    }
}

/** From the value of each mottle at a texel. */
typedef karst_vec3 shader(const double *noise);

static void fill(uint8_t *pixels, shader *color_of, const mottle mottles[MOST_MOTTLES]) {
    for (int y = 0; y < PAINT_SIDE; y++) {
        double rows[MOST_MOTTLES][PAINT_SIDE] = {{0}};
        for (int i = 0; i < MOST_MOTTLES; i++) {
            double weight = 1;
            for (uint32_t octave = 0; octave < mottles[i].octaves; octave++) {
                add_octave(rows[i], &mottles[i], octave, weight, (y + 0.5) / PAINT_SIDE);
                weight *= 0.6;
            }
        }
        for (int x = 0; x < PAINT_SIDE; x++) {
            const karst_vec3 color =
                color_of((const double[]){rows[0][x], rows[1][x], rows[2][x], rows[3][x], rows[4][x], rows[5][x]});
            const double channels[4] = {color.x, color.y, color.z, 255};
            for (int i = 0; i < 4; i++) {
                *pixels++ = (uint8_t)clamp_double(channels[i], 0, 255);
            }
        }
    }
}

// clang-format off
#define MOTTLE(hills, rows, count, number) {.across = (hills), .down = (rows), .octaves = (count), .seed = (number)}
// clang-format on

/** The four that bark() reads. */
#define BARK_MOTTLES(plates_down)                                                                                      \
    MOTTLE(16, plates_down, 2, 1), MOTTLE(32, 4 * (plates_down), 2, 11), MOTTLE(64, 32, 3, 3), MOTTLE(2, 2, 2, 2)

/** Plates between furrows, which follow the lines where the noise crosses zero. One edge of each catches the light. */
static karst_vec3 bark(const double *noise, karst_vec3 plate, karst_vec3 stain) {
    const double ridge = noise[0] + 0.35 * noise[1], flakes = noise[2];
    const double height = sqrt(min_double(fabs(ridge) * 1.5, 1));
    const double relief = mix(0.48, 1.04, height) + 0.14 * clamp_double(ridge * 4, -1, 1) * (1 - height);
    const karst_vec3 color = vec3_mix(plate, stain, smooth_step(0.4 + noise[3] + 0.3 * flakes));
    return vec3_scale(color, relief * (1 + 0.13 * flakes + 0.14 * (flakes * 2 - floor(flakes * 2) - 0.5)));
}

static karst_vec3 pine_bark(const double *noise) {
    return bark(noise, (karst_vec3){130, 110, 92}, (karst_vec3){122, 116, 106});
}

void karst_paint_pine_bark(uint8_t *pixels) {
    fill(pixels, pine_bark, (const mottle[MOST_MOTTLES]){BARK_MOTTLES(4)});
}

static karst_vec3 oak_bark(const double *noise) {
    return bark(noise, (karst_vec3){136, 124, 106}, (karst_vec3){130, 130, 108});
}

void karst_paint_oak_bark(uint8_t *pixels) {
    fill(pixels, oak_bark, (const mottle[MOST_MOTTLES]){BARK_MOTTLES(2)});
}

static karst_vec3 birch_bark(const double *noise) {
    const double lenticels = noise[0], scars = noise[1] + 0.25 * lenticels;
    const karst_vec3 paper =
        vec3_scale((karst_vec3){196, 192, 180}, 1 + 0.07 * scars - 0.3 * smooth_step(3 * lenticels - 1.5));
    return vec3_mix(paper, (karst_vec3){84, 78, 70}, smooth_step(3 * scars - 1.7));
}

void karst_paint_birch_bark(uint8_t *pixels) {
    fill(pixels, birch_bark, (const mottle[MOST_MOTTLES]){MOTTLE(8, 128, 2, 7), MOTTLE(4, 32, 3, 8)});
}

/** Weathered grain, with patches of bark left on. */
static karst_vec3 dead_wood(const double *noise) {
    const double grain = noise[4];
    const karst_vec3 bare = vec3_scale((karst_vec3){136, 124, 106},
                                       mix(0.6, 1, smooth_step(fabs(grain) * 7)) + 0.12 * grain + 0.14 * noise[2]);
    const bool has_bark = noise[5] + 0.15 * grain > -0.25;
    return has_bark ? bark(noise, (karst_vec3){128, 114, 96}, (karst_vec3){122, 120, 102}) : bare;
}

void karst_paint_dead_wood(uint8_t *pixels) {
    fill(pixels, dead_wood, (const mottle[MOST_MOTTLES]){BARK_MOTTLES(2), MOTTLE(32, 2, 4, 9), MOTTLE(4, 2, 4, 10)});
}

static karst_vec3 stone(const double *noise) {
    const double patches = noise[0], grain = noise[1];
    // Pitted relief, lit from one side, flakes that have come away in steps, and cracks along some of the steps.
    const double relief = fabs(noise[2]) - fabs(noise[3]);
    const double flakes = 2.2 * noise[4] - floor(2.2 * noise[4]) - 0.5;
    const double crack = smooth_step(1 - 22 * fabs(noise[5])) * smooth_step(2 * noise[2] + 0.6);
    const double shade = 1 + 0.1 * patches + 0.05 * grain + 0.26 * relief + 0.16 * flakes - 0.3 * crack;
    const karst_vec3 rock = vec3_scale((karst_vec3){127, 123, 115}, shade);
    const karst_vec3 lichen = patches > 0 ? (karst_vec3){156, 156, 138} : (karst_vec3){92, 97, 74};
    return vec3_mix(rock, lichen, 0.5 * smooth_step(14 * (fabs(patches) + 0.25 * grain + 0.5 * relief - 0.66)));
}

void karst_paint_stone(uint8_t *pixels) {
    static const mottle MOTTLES[MOST_MOTTLES] = {MOTTLE(4, 4, 6, 4),  MOTTLE(256, 256, 1, 6),
                                                 MOTTLE(8, 8, 5, 12), {8, 8, 5, 12, {0.006, 0.008}},
                                                 MOTTLE(4, 8, 6, 5),  MOTTLE(2, 4, 6, 13)};
    fill(pixels, stone, MOTTLES);
}
