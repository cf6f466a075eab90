#include "core/edit/coat.h"

#include <string.h>

/** Amounts of layers, by ascending layer. */
typedef struct tally {
    uint32_t count;
    uint8_t layers[2 * (DENSE_LAYERS + 1)];
    uint32_t amounts[2 * (DENSE_LAYERS + 1)];
} tally;

static void add_amount(tally *sum, uint8_t layer, uint32_t amount) {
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
static void add_shares(tally *sum, const karst_weights *layout, const karst_shares *shares, uint32_t scale) {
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
static void pack(const karst_weights *layout, const tally *sum, uint8_t *texel) {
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
    tally sum;
    sum.count = 0;
    add_shares(&sum, layout, &under, 255 - amount);
    add_shares(&sum, layout, paint, amount);
    pack(layout, &sum, texel);
}

void karst_coat_paint(const karst_weights *layout, uint8_t *coat, uint32_t layer, double amount) {
    const uint32_t fresh = (uint32_t)(amount * 255 + 0.5);
    if (fresh == 0) {
        return;
    }
    const uint32_t cover = fresh + (coat[0] * (255 - fresh) + 127) / 255;
    if (cover == fresh) {
        clear_texel(layout, coat + 1);
        put_weight(layout, coat + 1, (uint8_t)layer, 255);
    } else {
        const karst_shares paint = {.count = 1, .layers = {(uint8_t)layer}, .weights = {255}};
        mix_texel(layout, coat + 1, &paint, (fresh * 255 + cover / 2) / cover);
    }
    coat[0] = (uint8_t)cover;
}

void karst_coat_lay(const karst_weights *layout, const uint8_t *coat, uint8_t *texel) {
    if (coat[0] == 255) {
        memcpy(texel, coat + 1, layout->texel_bytes);
    } else if (coat[0] > 0) {
        const karst_shares paint = karst_texel_shares(layout, coat + 1);
        mix_texel(layout, texel, &paint, coat[0]);
    }
}

void karst_coat_make(const karst_weights *layout, uint8_t cover, const karst_shares *shares, uint8_t *coat) {
    memset(coat, 0, coat_bytes(layout));
    if (cover > 0) {
        tally sum = {0};
        add_shares(&sum, layout, shares, 255);
        pack(layout, &sum, coat + 1);
        coat[0] = cover;
    }
}
