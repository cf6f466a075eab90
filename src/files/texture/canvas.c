#include "files/texture/canvas.h"

#include "core/base/hash.h"
#include "core/base/maths.h"

enum { CHIPS = 7 };

float karst_canvas_random(canvas *sheet, float low, float high) {
    return (float)mix(low, high, lattice_value(sheet->draws++, 0, sheet->seed));
}

spot karst_canvas_random_spot(canvas *sheet) {
    const float u = karst_canvas_random(sheet, 0, 1);
    return (spot){u, karst_canvas_random(sheet, 0, 1), sheet->seed};
}

typedef struct heading {
    float right, down;
} heading;

static heading random_heading(canvas *sheet, float from, float to) {
    const double degrees = karst_canvas_random(sheet, from, to);
    return (heading){(float)karst_cos_degrees(degrees), (float)karst_sin_degrees(degrees)};
}

/** `cover` is the share of the texel that the shape fills. */
static void lay(texel *under, texel over, float cover) {
    if (over.height > under->height && cover > 0) {
        under->height += (over.height - under->height) * min_float(cover, 1);
        under->color = tint_mix(under->color, over.color, cover);
    }
}

void karst_canvas_stone(canvas *sheet, spot at, float radius, float lift, tint color) {
    heading chips[CHIPS];
    const float turn = karst_canvas_random(sheet, 0, 360);
    for (int k = 0; k < CHIPS; k++) {
        const float from = turn + (float)k * 360 / CHIPS;
        const heading facing = random_heading(sheet, from, from + 40);
        const float depth = karst_canvas_random(sheet, 1, 1.9F);
        chips[k] = (heading){facing.right * depth, facing.down * depth};
    }
    const float side = (float)sheet->side;
    const float reach = radius * side;
    for (int32_t y = (int32_t)(at.v * side - reach) - 1; y <= (int32_t)(at.v * side + reach) + 1; y++) {
        for (int32_t x = (int32_t)(at.u * side - reach) - 1; x <= (int32_t)(at.u * side + reach) + 1; x++) {
            const float right = ((float)x - at.u * side) / reach;
            const float down = ((float)y - at.v * side) / reach;
            float out = sqrtf(right * right + down * down);
            for (int k = 0; k < CHIPS; k++) {
                out = max_float(out, right * chips[k].right + down * chips[k].down);
            }
            const float speckle = 0.88F + 0.24F * (float)lattice_value((uint32_t)x, (uint32_t)y, sheet->draws);
            const float dome = min_float(1 - out * out, 0.75F + 0.3F * right * chips[0].right);
            lay(canvas_at(sheet, x, y), (texel){lift + 0.5F * radius * dome, tint_scale(color, speckle)},
                (1 - out) * reach + 0.5F);
        }
    }
}

void karst_canvas_blade(canvas *sheet, spot root, float length, float width, float lift, tint color) {
    const heading lean = random_heading(sheet, 0, 360);
    const float curl = karst_canvas_random(sheet, -0.4F, 0.4F);
    const float side = (float)sheet->side;
    const int32_t steps = (int32_t)(length * side) + 2;
    for (int32_t step = 0; step < steps; step++) {
        const float along = (float)step / (float)steps;
        const float x = (root.u + length * along * (lean.right - curl * along * lean.down)) * side + side;
        const float y = (root.v + length * along * (lean.down + curl * along * lean.right)) * side + side;
        const float reach = 0.5F + 0.5F * width * side * (1 - along * along);
        const texel blade = {lift + 0.2F * length * along * (2 - along), tint_scale(color, 0.7F + 0.5F * along)};
        for (int32_t row = (int32_t)(y - reach) + 1; row <= (int32_t)(y + reach); row++) {
            for (int32_t column = (int32_t)(x - reach) + 1; column <= (int32_t)(x + reach); column++) {
                const float right = (float)column - x;
                const float down = (float)row - y;
                lay(canvas_at(sheet, column, row), blade, 1.3F * (reach - sqrtf(right * right + down * down)));
            }
        }
    }
}
