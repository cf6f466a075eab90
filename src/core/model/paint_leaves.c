/** Fronds, petals, needles and leaves, painted stroke by stroke. Places run from (0, 0) at the bottom left to (1, 1).
 */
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

typedef struct leaf_stroke {
    karst_vec2 from, to;
    double from_radius, to_radius;
    karst_vec3 color; /**< sRGB, to 255. */
    bool is_leaf;     /**< Swells to `from_radius` between two points, and has veins. */
} leaf_stroke;

/** `aside` is the way from the midrib, in radii. One half is turned from the light. */
static double leaf_shade(double along, double aside) {
    const double ribs = 6 * along - 1.6 * fabs(aside);
    const bool on_vein = fabs(aside) < 0.07 || ribs - floor(ribs) < 0.13;
    return (aside > 0 ? 1.04 : 0.9) + (on_vein ? 0.14 : 0) + 0.08 * along;
}

static void draw(uint8_t *pixels, leaf_stroke line) {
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

void karst_paint_frond(uint8_t *pixels) {
    enum { PINNAE = 44 };
    prime(pixels, (karst_vec3){84, 116, 52});
    rng chance = {.seed = 1};
    // The card is about twice as long as it is wide, so the pinnae are painted long and close together.
    for (int i = 0; i < PINNAE; i++) {
        const double along = (double)i / PINNAE;
        const karst_vec2 root = {0.5, 0.12 + 0.85 * along * (1.25 - 0.25 * along)};
        const double bearing = (i % 2 ? 1 : -1) * (mix(88, 70, along) + rng_range(&chance, -2, 2));
        const double length = 0.47 * min_double(0.6 + 2.2 * along, 1.24 - 1.2 * along) * rng_range(&chance, 0.88, 1);
        const karst_vec3 color = vec3_scale(vec3_mix((karst_vec3){74, 102, 50}, (karst_vec3){108, 130, 62}, along),
                                            rng_range(&chance, 0.9, 1.1));
        for (int lobe = 0; 0.014 * lobe < length; lobe++) {
            const karst_vec2 stalk = step_from(root, bearing, 0.014 * lobe);
            const double size = 0.006 + mix(0.024, 0.012, along) * sqrt(1 - 0.014 * lobe / length);
            draw(pixels,
                 (leaf_stroke){stalk, step_from(stalk, bearing + (lobe % 2 ? 58 : -58), size), 0.012, 0, color, true});
        }
        draw(pixels, (leaf_stroke){root, step_from(root, bearing, length), 0.004, 0.002, color, false});
    }
    draw(pixels, (leaf_stroke){{0.5, 0}, {0.5, 0.98}, 0.011, 0.003, {104, 112, 56}, false});
}

void karst_paint_flower(uint8_t *pixels) {
    enum { PETALS = 11 };
    prime(pixels, (karst_vec3){235, 235, 230});
    const karst_vec2 middle = {0.5, 0.5};
    for (int i = 0; i < PETALS; i++) {
        const double shade = i % 2 ? 232 : 220;
        draw(pixels,
             (leaf_stroke){step_from(middle, 360.0 * i / PETALS, 0.47), middle, 0.105, 0, {shade, shade, shade}, true});
    }
    for (int i = 0; i < PETALS; i++) {
        draw(pixels, (leaf_stroke){step_from(middle, 360.0 * i / PETALS, 0.13), middle, 0.05, 0, {214, 170, 50}, true});
    }
}

/** A shoot with needles all along it, which are paler toward the tip, where they are young. */
static void draw_shoot(uint8_t *pixels, rng *chance, karst_vec2 root, double bearing, double length) {
    draw(pixels, (leaf_stroke){root, step_from(root, bearing, length), 0.003, 0.0015, {72, 60, 40}, false});
    const double shade = rng_range(chance, 0.82, 1.12);
    const int count = (int)(length / 0.0032);
    for (int i = 0; i < count; i++) {
        const double along = (double)i / count;
        const karst_vec2 at = step_from(root, bearing, along * length);
        const karst_vec2 tip = step_from(at, bearing + (i % 2 ? 1 : -1) * rng_range(chance, 18, 58), 0.021);
        const karst_vec3 color = vec3_mix((karst_vec3){62, 84, 50}, (karst_vec3){104, 124, 64}, along * along);
        draw(pixels,
             (leaf_stroke){at, tip, 0.0021, 0.001, vec3_scale(color, shade * rng_range(chance, 0.85, 1.15)), false});
    }
}

void karst_paint_needles(uint8_t *pixels) {
    enum { SIDE_SHOOTS = 30 };
    prime(pixels, (karst_vec3){72, 94, 54});
    rng chance = {.seed = 7};
    for (int i = 0; i < SIDE_SHOOTS; i++) {
        const double along = (i + rng_range(&chance, 0, 0.8)) / SIDE_SHOOTS;
        const karst_vec2 root = {0.5, mix(0.08, 0.9, along)};
        const double bearing = (i % 2 ? 1 : -1) * (mix(62, 42, along) + rng_range(&chance, -6, 6));
        const double outline = min_double(0.2 + 1.1 * along, 0.07 + 0.78 * (1 - along));
        const double length = outline * rng_range(&chance, 0.78, 1.06);
        for (int fork = 1; 0.045 * fork < length - 0.05; fork++) {
            const double turn = (fork % 2 ? 1 : -1) * rng_range(&chance, 30, 48);
            draw_shoot(pixels, &chance, step_from(root, bearing, 0.045 * fork), bearing + turn,
                       min_double(0.5 * (length - 0.045 * fork) + 0.02, 0.11));
        }
        draw_shoot(pixels, &chance, root, bearing, length);
    }
    draw(pixels, (leaf_stroke){{0.5, 0}, {0.5, 0.8}, 0.009, 0.003, {78, 62, 44}, false});
    draw_shoot(pixels, &chance, (karst_vec2){0.5, 0.6}, 0, 0.37);
}

typedef struct foliage {
    double leaf_length, leaf_radius;
    karst_vec3 dark, light;
} foliage;

static void draw_twig(uint8_t *pixels, rng *chance, const foliage *look, karst_vec2 root, double bearing,
                      double length) {
    draw(pixels, (leaf_stroke){root, step_from(root, bearing, length), 0.004, 0.0015, {74, 64, 44}, false});
    const int count = (int)(length / (0.3 * look->leaf_length));
    for (int i = 1; i <= count; i++) {
        const karst_vec2 stalk = step_from(root, bearing, length * i / count);
        const double turn = i == count ? 0 : (i % 2 ? 1 : -1) * rng_range(chance, 30, 80);
        const double size = rng_range(chance, 0.75, 1.15);
        const double tilt = rng_range(chance, 0.6, 1);
        const karst_vec3 color = vec3_mix(look->dark, look->light, rng_range(chance, 0, 1));
        draw(pixels, (leaf_stroke){stalk, step_from(stalk, bearing + turn, size * look->leaf_length),
                                   size * tilt * look->leaf_radius, 0, color, true});
    }
}

static void paint_spray(uint8_t *pixels, const foliage *look, uint32_t seed) {
    enum { SIDE_TWIGS = 10 };
    prime(pixels, vec3_mix(look->dark, look->light, 0.4));
    rng chance = {.seed = seed};
    draw(pixels, (leaf_stroke){{0.5, 0}, {0.5, 0.6}, 0.007, 0.004, {74, 64, 44}, false});
    for (int i = 0; i < SIDE_TWIGS; i++) {
        const double along = (double)i / SIDE_TWIGS;
        const karst_vec2 root = {0.5, mix(0.1, 0.68, along)};
        const double bearing = (i % 2 ? 1 : -1) * (mix(68, 30, along) + rng_range(&chance, -7, 7));
        const double length =
            (0.5 - look->leaf_length - 0.4 * (along - 0.4) * (along - 0.4)) * rng_range(&chance, 0.8, 1.05);
        draw_twig(pixels, &chance, look, step_from(root, bearing, 0.45 * length), bearing * 0.3, 0.45 * length);
        draw_twig(pixels, &chance, look, root, bearing, length);
    }
    draw_twig(pixels, &chance, look, (karst_vec2){0.5, 0.55}, 2, 0.43 - look->leaf_length);
}

void karst_paint_leaves(uint8_t *pixels) {
    paint_spray(pixels, &(foliage){0.082, 0.026, {60, 84, 38}, {110, 130, 60}}, 3);
}

void karst_paint_small_leaves(uint8_t *pixels) {
    paint_spray(pixels, &(foliage){0.09, 0.024, {60, 80, 42}, {112, 126, 66}}, 8);
}

void karst_paint_birch_leaves(uint8_t *pixels) {
    paint_spray(pixels, &(foliage){0.062, 0.021, {82, 108, 44}, {132, 150, 66}}, 5);
}
