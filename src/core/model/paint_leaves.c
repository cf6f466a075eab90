/** Blades, needles and leaves, painted stroke by stroke. Places run from (0, 0) at the bottom left to (1, 1). */
#include "core/model/builder.h"
#include "core/model/paint.h"

#include <string.h>

/** Clear, but of the colour that filtering will mix into the edges. */
static void prime(uint8_t *pixels, karst_vec3 color) {
    const uint8_t texel[4] = {(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, 0};
    for (size_t i = 0; i < (size_t)PAINT_SIDE * PAINT_SIDE; i++) {
        memcpy(pixels + 4 * i, texel, 4);
    }
}

static karst_vec2 step_from(karst_vec2 from, double bearing, double length) {
    return (karst_vec2){from.x + length * karst_sin_degrees(bearing), from.z + length * karst_cos_degrees(bearing)};
}

typedef struct stroke {
    karst_vec2 from, to;
    double from_radius, to_radius;
    karst_vec3 color; /**< sRGB, to 255. */
    bool is_leaf;     /**< Swells to `from_radius` between two points, and has veins. */
} stroke;

/** `aside` is the way from the midrib, in radii. One half is turned from the light. */
static double leaf_shade(double along, double aside) {
    const double ribs = 6 * along - 1.6 * fabs(aside);
    const bool on_vein = fabs(aside) < 0.07 || ribs - floor(ribs) < 0.13;
    return (aside > 0 ? 1.04 : 0.9) + (on_vein ? 0.14 : 0) + 0.08 * along;
}

static void draw(uint8_t *pixels, stroke line) {
    const karst_vec2 way = {line.to.x - line.from.x, line.to.z - line.from.z};
    const double length = sqrt(way.x * way.x + way.z * way.z);
    const double reach = line.from_radius + 1.0 / PAINT_SIDE;
    // A border stays clear, as the image repeats when it is filtered.
    const int32_t left = max_int((int32_t)((min_double(line.from.x, line.to.x) - reach) * PAINT_SIDE), 3);
    const int32_t right = min_int((int32_t)((max_double(line.from.x, line.to.x) + reach) * PAINT_SIDE), PAINT_SIDE - 4);
    const int32_t foot = max_int((int32_t)((min_double(line.from.z, line.to.z) - reach) * PAINT_SIDE), 10);
    const int32_t top = min_int((int32_t)((max_double(line.from.z, line.to.z) + reach) * PAINT_SIDE), PAINT_SIDE - 4);
    for (int32_t y = foot; y <= top; y++) {
        for (int32_t x = left; x <= right; x++) {
            const karst_vec2 offset = {(x + 0.5) / PAINT_SIDE - line.from.x, (y + 0.5) / PAINT_SIDE - line.from.z};
            const double along = (offset.x * way.x + offset.z * way.z) / (length * length);
            const double aside = (offset.x * way.z - offset.z * way.x) / length;
            const double radius = line.is_leaf ? line.from_radius * 2.6 * sqrt(max_double(along, 0)) * (1 - along)
                                               : mix(line.from_radius, line.to_radius, along);
            const double cover = min_double((radius - fabs(aside)) * PAINT_SIDE + 0.5, 1);
            if (cover <= 0 || along < (line.is_leaf ? 0 : -0.08) || along > 1) {
                continue;
            }
            uint8_t *texel = pixels + 4 * ((size_t)(PAINT_SIDE - 1 - y) * PAINT_SIDE + (size_t)x);
            const double shade = line.is_leaf ? leaf_shade(along, aside / line.from_radius) : 1;
            const double paint[4] = {line.color.x * shade, line.color.y * shade, line.color.z * shade, 255};
            for (int channel = 0; channel < 4; channel++) {
                texel[channel] = (uint8_t)min_double(mix(texel[channel], paint[channel], cover) + 0.5, 255);
            }
        }
    }
}

void karst_paint_grass(uint8_t *pixels) {
    enum { BLADES = 120, JOINTS = 9 };
    prime(pixels, (karst_vec3){94, 114, 56});
    dice chance = {.seed = 1};
    for (int blade = 0; blade < BLADES; blade++) {
        karst_vec2 at = {roll(&chance, 0.14, 0.86), 0};
        const bool has_seeds = blade % 24 == 5;
        const double length = has_seeds ? 0.97 : roll(&chance, 0.35, 0.98) * (1 - 2.2 * (at.x - 0.5) * (at.x - 0.5));
        double bearing = 28 * (at.x - 0.5) * !has_seeds + roll(&chance, -10, 10);
        const double curl = roll(&chance, -1, 1) * (has_seeds ? 0.3 : 1.5);
        const double radius = has_seeds ? 0.0028 : roll(&chance, 0.0045, 0.0085);
        const double dryness = has_seeds || blade % 13 == 0 ? 1 : roll(&chance, 0, 0.4);
        const karst_vec3 hue = vec3_mix((karst_vec3){84, 112, 52}, (karst_vec3){146, 140, 86}, dryness);
        const karst_vec3 color = vec3_scale(hue, mix(0.72, 1.12, (double)blade / BLADES));
        for (int joint = 0; joint < JOINTS; joint++) {
            const double from = (double)joint / JOINTS;
            const double to = (joint + 1.0) / JOINTS;
            const karst_vec2 next = step_from(at, bearing, length / JOINTS);
            draw(pixels, (stroke){at, next, radius * (1 - from * from), radius * (1 - to * to),
                                  vec3_scale(color, mix(0.86, 1.14, from)), false});
            for (int seed = 0; seed < 6 && has_seeds && joint >= JOINTS - 2; seed++) {
                const karst_vec2 root = step_from(at, bearing, length / JOINTS * seed / 6);
                draw(pixels,
                     (stroke){root, step_from(root, bearing + (seed % 2 ? 22 : -22), 0.03), 0.004, 0, color, true});
            }
            at = next;
            bearing += curl * joint;
        }
    }
}

/** A shoot with needles all along it, which are paler toward the tip, where they are young. */
static void draw_shoot(uint8_t *pixels, dice *chance, karst_vec2 root, double bearing, double length) {
    draw(pixels, (stroke){root, step_from(root, bearing, length), 0.003, 0.0015, {72, 60, 40}, false});
    const double shade = roll(chance, 0.82, 1.12);
    const int count = (int)(length / 0.0032);
    for (int i = 0; i < count; i++) {
        const double along = (double)i / count;
        const karst_vec2 at = step_from(root, bearing, along * length);
        const karst_vec2 tip = step_from(at, bearing + (i % 2 ? 1 : -1) * roll(chance, 18, 58), 0.021);
        const karst_vec3 color = vec3_mix((karst_vec3){54, 76, 48}, (karst_vec3){94, 116, 60}, along * along);
        draw(pixels, (stroke){at, tip, 0.0021, 0.001, vec3_scale(color, shade * roll(chance, 0.85, 1.15)), false});
    }
}

void karst_paint_needles(uint8_t *pixels) {
    enum { SIDE_SHOOTS = 30 };
    prime(pixels, (karst_vec3){62, 84, 50});
    dice chance = {.seed = 7};
    for (int i = 0; i < SIDE_SHOOTS; i++) {
        const double along = (i + roll(&chance, 0, 0.8)) / SIDE_SHOOTS;
        const karst_vec2 root = {0.5, mix(0.08, 0.9, along)};
        const double bearing = (i % 2 ? 1 : -1) * (mix(62, 42, along) + roll(&chance, -6, 6));
        const double outline = min_double(0.2 + 1.1 * along, 0.07 + 0.78 * (1 - along));
        const double length = outline * roll(&chance, 0.78, 1.06);
        for (int fork = 1; 0.045 * fork < length - 0.05; fork++) {
            const double turn = (fork % 2 ? 1 : -1) * roll(&chance, 30, 48);
            draw_shoot(pixels, &chance, step_from(root, bearing, 0.045 * fork), bearing + turn,
                       min_double(0.5 * (length - 0.045 * fork) + 0.02, 0.11));
        }
        draw_shoot(pixels, &chance, root, bearing, length);
    }
    draw(pixels, (stroke){{0.5, 0}, {0.5, 0.8}, 0.009, 0.003, {78, 62, 44}, false});
    draw_shoot(pixels, &chance, (karst_vec2){0.5, 0.6}, 0, 0.37);
}

typedef struct foliage {
    double leaf_length, leaf_radius;
    karst_vec3 dark, light;
} foliage;

static void draw_twig(uint8_t *pixels, dice *chance, const foliage *look, karst_vec2 root, double bearing,
                      double length) {
    draw(pixels, (stroke){root, step_from(root, bearing, length), 0.004, 0.0015, {74, 64, 44}, false});
    const int count = (int)(length / (0.3 * look->leaf_length));
    for (int i = 1; i <= count; i++) {
        const karst_vec2 stalk = step_from(root, bearing, length * i / count);
        const double turn = i == count ? 0 : (i % 2 ? 1 : -1) * roll(chance, 30, 80);
        const double size = roll(chance, 0.75, 1.15);
        const double tilt = roll(chance, 0.6, 1);
        const karst_vec3 color = vec3_mix(look->dark, look->light, roll(chance, 0, 1));
        draw(pixels, (stroke){stalk, step_from(stalk, bearing + turn, size * look->leaf_length),
                              size * tilt * look->leaf_radius, 0, color, true});
    }
}

static void paint_spray(uint8_t *pixels, const foliage *look, uint32_t seed) {
    enum { SIDE_TWIGS = 10 };
    prime(pixels, vec3_mix(look->dark, look->light, 0.4));
    dice chance = {.seed = seed};
    draw(pixels, (stroke){{0.5, 0}, {0.5, 0.6}, 0.007, 0.004, {74, 64, 44}, false});
    for (int i = 0; i < SIDE_TWIGS; i++) {
        const double along = (double)i / SIDE_TWIGS;
        const karst_vec2 root = {0.5, mix(0.1, 0.68, along)};
        const double bearing = (i % 2 ? 1 : -1) * (mix(68, 30, along) + roll(&chance, -7, 7));
        const double length =
            (0.5 - look->leaf_length - 0.4 * (along - 0.4) * (along - 0.4)) * roll(&chance, 0.8, 1.05);
        draw_twig(pixels, &chance, look, step_from(root, bearing, 0.45 * length), bearing * 0.3, 0.45 * length);
        draw_twig(pixels, &chance, look, root, bearing, length);
    }
    draw_twig(pixels, &chance, look, (karst_vec2){0.5, 0.55}, 2, 0.43 - look->leaf_length);
}

void karst_paint_leaves(uint8_t *pixels) {
    paint_spray(pixels, &(foliage){0.082, 0.026, {60, 84, 38}, {110, 130, 60}}, 3);
}

void karst_paint_small_leaves(uint8_t *pixels) {
    paint_spray(pixels, &(foliage){0.09, 0.024, {56, 78, 42}, {112, 128, 68}}, 8);
}
