/** A texture while it is being painted, and the things that can be scattered over it. */
#ifndef KARST_FILES_TEXTURE_CANVAS_H
#define KARST_FILES_TEXTURE_CANVAS_H

#include "files/texture/patterns.h"

#include <stddef.h>

/** Linear, and relative to the texture's mean colour. */
typedef struct tint {
    float red, green, blue;
} tint;

static inline tint tint_scale(tint color, float factor) {
    return (tint){color.red * factor, color.green * factor, color.blue * factor};
}
/** `share` is clamped to 0 to 1. */
static inline tint tint_mix(tint from, tint to, float share) {
    const float t = share < 0 ? 0 : share > 1 ? 1 : share;
    return (tint){from.red + (to.red - from.red) * t, from.green + (to.green - from.green) * t,
                  from.blue + (to.blue - from.blue) * t};
}

typedef struct texel {
    float height; /**< In widths of the texture, as all lengths here are. */
    tint color;
} texel;

typedef struct canvas {
    int32_t side;
    uint32_t seed;
    uint32_t draws; /**< How many random numbers were taken. */
    texel *texels;
} canvas;

static inline size_t canvas_wrap(int32_t at, int32_t side) {
    return (size_t)(at >= 0 && at < side ? at : (at + side) % side);
}

/** Wraps around, for coordinates from minus the side on. */
static inline texel *canvas_at(const canvas *image, int32_t x, int32_t y) {
    return &image->texels[canvas_wrap(y, image->side) * (size_t)image->side + canvas_wrap(x, image->side)];
}

float karst_canvas_random(canvas *image, float low, float high);
texture_point karst_canvas_random_point(canvas *image);

/** Each thing below shows only where it is the highest. */
typedef struct canvas_stone {
    texture_point at;
    float radius;
    float base;      /**< The height of its rim. */
    float thickness; /**< Above that, as a share of the radius. */
    float wear;      /**< 0 is freshly broken, with flat faces, and 1 a round pebble. */
    tint color;
} canvas_stone;

void karst_canvas_stone(canvas *image, const canvas_stone *stone);

typedef enum stroke_shape { STROKE_BLADE, STROKE_LEAF, STROKE_TWIG } stroke_shape;

/** Something long that runs from its root. */
typedef struct canvas_stroke {
    stroke_shape shape;
    texture_point root;
    float degrees, length, width;
    float base, rise; /**< Its height at the root, and how much it gains toward the tip. */
    tint color;
} canvas_stroke;

void karst_canvas_stroke(canvas *image, const canvas_stroke *stroke);

#endif
