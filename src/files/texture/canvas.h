/** A texture while it is being painted, and the things that can be strewn over it. */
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

/** Wraps around, for coordinates from minus the side on. */
static inline texel *canvas_at(const canvas *sheet, int32_t x, int32_t y) {
    const int32_t side = sheet->side;
    return &sheet->texels[(size_t)((y + side) % side) * (size_t)side + (size_t)((x + side) % side)];
}

float karst_canvas_random(canvas *sheet, float low, float high);
spot karst_canvas_random_spot(canvas *sheet);

/** A chipped pebble whose middle is `lift` above zero. It shows only where it is the highest thing. */
void karst_canvas_stone(canvas *sheet, spot at, float radius, float lift, tint color);

/** A blade or leaf that leans away from its root in some direction, rising from `lift`. Likewise. */
void karst_canvas_blade(canvas *sheet, spot root, float length, float width, float lift, tint color);

#endif
