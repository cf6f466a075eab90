#include "core/layers/overlay.h"

#include <string.h>

/** Amounts of layers, by ascending layer. */
typedef struct layer_amounts {
    uint32_t count;
    uint8_t layers[2 * (DENSE_LAYERS + 1)];
    uint32_t amounts[2 * (DENSE_LAYERS + 1)];
} layer_amounts;

static void add_amount(layer_amounts *sum, uint8_t layer, uint32_t amount) {
    uint32_t place = sum->count;
    while (place > 0 && sum->layers[place - 1] >= layer) {
        place--;
    }
    if (place == sum->count || sum->layers[place] != layer) {
        for (uint32_t i = sum->count++; i > place; i--) {
            sum->layers[i] = sum->layers[i - 1];
            sum->amounts[i] = sum->amounts[i - 1];
        }
        sum->layers[place] = layer;
        sum->amounts[place] = 0;
    }
    sum->amounts[place] += amount;
}

/** Control maps may be painted to any total, and where that is 0 the fallback layer shows. */
static void add_shares(layer_amounts *sum, const karst_weights *layout, const karst_shares *shares, uint32_t scale) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < shares->count; i++) {
        total += shares->weights[i];
    }
    if (total == 0) {
        add_amount(sum, (uint8_t)layout->fallback, 255 * scale);
        return;
    }
    for (uint32_t i = 0; i < shares->count; i++) {
        const uint32_t amount = shares->weights[i] * scale;
        add_amount(sum, shares->layers[i], total == 255 ? amount : amount * 255 / total);
    }
}

static void clear_texel(const karst_weights *layout, uint8_t *texel) {
    memset(texel, 0, layout->texel_bytes);
    if (!weights_are_dense(layout)) {
        memset(texel + BLEND_SLOTS, (int)layout->fallback, BLEND_SLOTS);
    }
}

static void put_weight(const karst_weights *layout, uint8_t *texel, uint8_t layer, uint8_t weight) {
    if (weights_are_dense(layout)) {
        texel[layer] = weight;
    } else if (layer != layout->fallback) {
        blend_offer(texel + BLEND_SLOTS, texel, layer, weight);
    }
}

/** The amounts total about 255 x 255. Rounding their running sum makes the weights total exactly 255. */
static void pack(const karst_weights *layout, const layer_amounts *sum, uint8_t *texel) {
    clear_texel(layout, texel);
    uint32_t running = 0;
    uint32_t given = 0;
    for (uint32_t i = 0; i < sum->count; i++) {
        running += sum->amounts[i];
        const uint32_t due = i + 1 == sum->count ? 255 : (running + 127) / 255;
        put_weight(layout, texel, sum->layers[i], (uint8_t)(due - given));
        given = due;
    }
}

static void mix_texel(const karst_weights *layout, uint8_t *texel, const karst_shares *paint, uint32_t amount) {
    const karst_shares under = karst_texel_shares(layout, texel);
    layer_amounts sum;
    sum.count = 0;
    add_shares(&sum, layout, &under, 255 - amount);
    add_shares(&sum, layout, paint, amount);
    pack(layout, &sum, texel);
}

/** How much is covered once `fresh` has covered its share of the rest. All three are of 255. */
static uint32_t joint_cover(uint32_t old, uint32_t fresh) {
    return fresh + (old * (255 - fresh) + 127) / 255;
}

void karst_overlay_paint(const karst_weights *layout, uint8_t *overlay, uint32_t layer, double amount) {
    const uint32_t fresh = (uint32_t)(amount * 255 + 0.5);
    if (fresh == 0) {
        return;
    }
    const uint32_t cover = joint_cover(overlay[0], fresh);
    if (cover == fresh) {
        clear_texel(layout, overlay + 1);
        put_weight(layout, overlay + 1, (uint8_t)layer, 255);
    } else {
        const karst_shares paint = {.count = 1, .layers = {(uint8_t)layer}, .weights = {255}};
        mix_texel(layout, overlay + 1, &paint, (fresh * 255 + cover / 2) / cover);
    }
    overlay[0] = (uint8_t)cover;
}

void karst_overlay_stack(const karst_weights *layout, uint8_t *overlay, const uint8_t *upper) {
    if (upper[0] > 0) {
        const uint32_t cover = joint_cover(overlay[0], upper[0]);
        const karst_shares paint = karst_texel_shares(layout, upper + 1);
        mix_texel(layout, overlay + 1, &paint, (upper[0] * 255U + cover / 2) / cover);
        overlay[0] = (uint8_t)cover;
    }
}

void karst_overlay_lay(const karst_weights *layout, const uint8_t *overlay, uint8_t *texel) {
    if (overlay[0] == 255) {
        memcpy(texel, overlay + 1, layout->texel_bytes);
    } else if (overlay[0] > 0) {
        const karst_shares paint = karst_texel_shares(layout, overlay + 1);
        mix_texel(layout, texel, &paint, overlay[0]);
    }
}

void karst_overlay_make(const karst_weights *layout, uint8_t cover, const karst_shares *shares, uint8_t *overlay) {
    memset(overlay, 0, overlay_bytes(layout));
    if (cover > 0) {
        layer_amounts sum = {0};
        add_shares(&sum, layout, shares, 255);
        pack(layout, &sum, overlay + 1);
        overlay[0] = cover;
    }
}
