#include "files/texture/canvas.h"

#include "core/base/hash.h"
#include "core/base/maths.h"

#include <stdbool.h>

enum { STONE_SIDES = 7 };

float karst_canvas_random(canvas *image, float low, float high) {
    return (float)mix(low, high, lattice_value(image->draws++, 0, image->seed));
}

texture_point karst_canvas_random_point(canvas *image) {
    const float u = karst_canvas_random(image, 0, 1);
    return (texture_point){u, karst_canvas_random(image, 0, 1), image->seed};
}

typedef struct direction {
    float right, down;
} direction;

static direction direction_of(double degrees) {
    return (direction){(float)karst_cos_degrees(degrees), (float)karst_sin_degrees(degrees)};
}

/** `cover` is the share of the texel that the shape fills. */
static void composite(texel *under, texel over, float cover) {
    if (over.height > under->height && cover > 0) {
        under->height += (over.height - under->height) * min_float(cover, 1);
        under->color = tint_mix(under->color, over.color, cover);
    }
}

void karst_canvas_stone(canvas *image, const canvas_stone *stone) {
    // Its sides are planes, each as far out as it reaches in units of the radius. Two opposite ones make it oblong.
    direction sides[STONE_SIDES];
    const float turn = karst_canvas_random(image, 0, 360);
    const float narrowness = karst_canvas_random(image, 0.1F, 1.2F);
    for (int k = 0; k < STONE_SIDES; k++) {
        const float from = (float)k * 360 / STONE_SIDES + karst_canvas_random(image, -26, 26);
        const direction facing = direction_of(turn + from);
        const float nearness = karst_canvas_random(image, 1, 1.7F) + narrowness * fabsf(direction_of(from).down);
        sides[k] = (direction){facing.right * nearness, facing.down * nearness};
    }
    const direction tilt = direction_of(karst_canvas_random(image, 0, 360));
    const float side = (float)image->side, reach = stone->radius * side;
    const int32_t hills = (int32_t)(2.2F / stone->radius) + 1;
    const float middle_x = stone->at.u * side, middle_y = stone->at.v * side;
    for (int32_t y = (int32_t)(middle_y - reach) - 1; y <= (int32_t)(middle_y + reach) + 1; y++) {
        for (int32_t x = (int32_t)(middle_x - reach) - 1; x <= (int32_t)(middle_x + reach) + 1; x++) {
            const float right = ((float)x - middle_x) / reach, down = ((float)y - middle_y) / reach;
            float angular = sqrtf(right * right + down * down), powers = 0;
            for (int k = 0; k < STONE_SIDES; k++) {
                const float out = max_float(right * sides[k].right + down * sides[k].down, 0);
                angular = max_float(angular, out);
                powers += out * out * out * out;
            }
            const texture_point here = {(float)x / side, (float)y / side, image->draws};
            const float rough = angular < 1.2F && reach > 4 ? karst_fbm(here, hills, hills, 3, 0) : 0;
            const float out = (float)mix(angular, max_float(sqrtf(sqrtf(powers)), angular), stone->wear) +
                              (0.1F - 0.06F * stone->wear) * (rough + 0.5F);
            const float cover = (1 - out) * reach / 1.5F + 0.5F;
            if (cover > 0) {
                const float slope = right * tilt.right + down * tilt.down;
                const float broken =
                    min_float((2.4F - 1.6F * slope) * (1 - out), min_float(0.7F + 0.7F * slope, 1 - 0.6F * slope)) +
                    0.05F * rough;
                const float top = (float)mix(broken, sqrtf(max_float(1 - out * out, 0)), stone->wear);
                const float speckle = 0.86F + 0.28F * (float)lattice_value((uint32_t)x, (uint32_t)y, image->draws);
                composite(canvas_at(image, x, y),
                          (texel){stone->base + stone->thickness * stone->radius * top,
                                  tint_scale(stone->color, speckle * (0.85F + 0.2F * top + 0.22F * rough))},
                          cover);
            }
        }
    }
}

/** Its width as a share of the greatest, from the root at 0 to the tip at 1. */
static float stroke_width(stroke_shape shape, float along) {
    return shape == STROKE_BLADE  ? 1 - along * along * along
           : shape == STROKE_TWIG ? 1 - 0.4F * along
                                  : 2.6F * sqrtf(along) * (1 - along);
}

/** `across` runs from -1 to 1 between its edges. */
static texel stroke_texel(const canvas_stroke *stroke, float along, float across, float twist) {
    const float spine = stroke->base + stroke->rise * along * (2 - along);
    const float from_middle = min_float(fabsf(across), 1);
    if (stroke->shape == STROKE_TWIG) {
        return (texel){spine + 0.5F * stroke->width * (1 - from_middle * from_middle), stroke->color};
    }
    const float cupped = spine + stroke->width * (0.16F * from_middle * from_middle + twist * across);
    const float shade = stroke->shape == STROKE_BLADE
                            ? 0.6F + 0.6F * along
                            : (1 + 0.5F * twist * across) * min_float(0.7F + 2 * from_middle, 1);
    return (texel){cupped, tint_scale(stroke->color, shade)};
}

void karst_canvas_stroke(canvas *image, const canvas_stroke *stroke) {
    const direction ahead = direction_of(stroke->degrees);
    const float curl = karst_canvas_random(image, -0.3F, 0.3F), twist = karst_canvas_random(image, -0.2F, 0.2F);
    const float side = (float)image->side, length = stroke->length * side;
    // It is walked a column or a row at a time, whichever it crosses more of, so that each texel is met once.
    const bool by_rows = fabsf(ahead.down) > fabsf(ahead.right);
    const float major = by_rows ? ahead.down : ahead.right, cross = by_rows ? ahead.right : ahead.down;
    const float root_major = ((by_rows ? stroke->root.v : stroke->root.u) + 1) * side;
    const float root_cross = ((by_rows ? stroke->root.u : stroke->root.v) + 1) * side;
    const float half_width = 0.5F * stroke->width * side;
    const float reach = (half_width + 0.25F * fabsf(curl) * length + 0.5F) / fabsf(major);
    const int32_t margin = (int32_t)(reach * fabsf(cross)) + 1;
    const int32_t last = (int32_t)(root_major + max_float(major * length, 0)) + margin;
    for (int32_t line = (int32_t)(root_major + min_float(major * length, 0)) - margin; line <= last; line++) {
        const float forward = (float)line - root_major, middle = root_cross + forward * cross / major;
        for (int32_t at = (int32_t)(middle - reach) + 1; at <= (int32_t)(middle + reach); at++) {
            const float sideways = (float)at - root_cross;
            const float along = (forward * major + sideways * cross) / length;
            if (along > 0 && along < 1) {
                const float off = sideways * major - forward * cross - curl * length * along * (1 - along);
                const float half = half_width * stroke_width(stroke->shape, along);
                composite(canvas_at(image, by_rows ? at : line, by_rows ? line : at),
                          stroke_texel(stroke, along, off / max_float(half, 0.5F), twist),
                          min_float(half + 0.5F - fabsf(off), 2 * half));
            }
        }
    }
}
