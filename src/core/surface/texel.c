/** Unpacking and changing single texels, in either layout. */
#include "core/surface/weights.h"

#include <string.h>

static void add_share(karst_shares *shares, uint32_t layer, uint32_t weight) {
    if (weight > 0) {
        shares->layers[shares->count] = (uint8_t)layer;
        shares->weights[shares->count++] = (uint8_t)weight;
    }
}

karst_shares karst_texel_shares(const karst_weights *weights, const uint8_t *texel) {
    karst_shares shares = {0};
    if (weights_are_dense(weights)) {
        for (uint32_t layer = 0; layer < weights->layer_count; layer++) {
            add_share(&shares, layer, texel[layer]);
        }
        return shares;
    }
    uint32_t rest = 255;
    for (int slot = 0; slot < BLEND_SLOTS; slot++) {
        const uint32_t weight = slot_weight(weights, texel, slot);
        add_share(&shares, texel[BLEND_SLOTS + slot], weight);
        rest -= weight;
    }
    add_share(&shares, weights->fallback, rest);
    return shares;
}

/** Scales the shares to sum to `target`. What rounding leaves goes to the largest. */
static void scale_shares(karst_shares *shares, uint32_t target) {
    uint32_t total = 0;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < shares->count; i++) {
        total += shares->weights[i];
        largest = shares->weights[i] > shares->weights[largest] ? i : largest;
    }
    if (total == target || total == 0) {
        return;
    }
    uint32_t left = target;
    for (size_t i = 0; i < sizeof shares->weights; i++) {
        shares->weights[i] = (uint8_t)(shares->weights[i] * target / total);
        left -= shares->weights[i];
    }
    shares->weights[largest] = (uint8_t)(shares->weights[largest] + left);
}

/** The four strongest shares so far. Each is one number that sorts by weight, and then by who came first. */
typedef struct ranking {
    int32_t best[BLEND_SLOTS];
    uint32_t count, total;
} ranking;

static inline void rank_share(ranking *ranks, uint32_t layer, uint32_t weight) {
    int32_t share = (int32_t)(weight << 16 | (DENSE_LAYERS - ranks->count++) << 8 | layer);
    ranks->total += weight;
    for (int slot = 0; slot < BLEND_SLOTS; slot++) {
        const int32_t held = ranks->best[slot];
        ranks->best[slot] = max_int(held, share);
        share = min_int(held, share);
    }
}

static inline void write_ranking(const ranking *ranks, uint32_t fallback, uint8_t *blend_layers,
                                 uint8_t *blend_weights) {
    for (int slot = 0; slot < BLEND_SLOTS; slot++) {
        const uint32_t share = (uint32_t)ranks->best[slot];
        blend_weights[slot] = (uint8_t)(share >> 16);
        blend_layers[slot] = (uint8_t)(share >> 16 ? share : fallback);
    }
}

static void keep_strongest(const karst_weights *weights, const karst_shares *shares, uint8_t *blend_layers,
                           uint8_t *blend_weights) {
    ranking ranks = {0};
    for (uint32_t i = 0; i < shares->count; i++) {
        rank_share(&ranks, shares->layers[i], shares->weights[i]);
    }
    write_ranking(&ranks, weights->fallback, blend_layers, blend_weights);
}

void karst_texel_blend(const karst_weights *weights, const uint8_t *texel, uint8_t *blend_layers,
                       uint8_t *blend_weights) {
    // The renderer's pages come through here, and nearly every texel sums to 255 as it stands.
    ranking ranks = {0};
    if (weights_are_dense(weights)) {
        for (uint32_t layer = 0; layer < weights->layer_count; layer++) {
            rank_share(&ranks, layer, texel[layer]);
        }
    } else {
        for (int slot = 0; slot < BLEND_SLOTS; slot++) {
            rank_share(&ranks, texel[BLEND_SLOTS + slot], slot_weight(weights, texel, slot));
        }
        rank_share(&ranks, weights->fallback, (uint8_t)(255 - ranks.total));
    }
    if (ranks.total == 255) {
        write_ranking(&ranks, weights->fallback, blend_layers, blend_weights);
        return;
    }
    karst_shares shares = karst_texel_shares(weights, texel);
    scale_shares(&shares, 255);
    keep_strongest(weights, &shares, blend_layers, blend_weights);
}

void karst_texel_set_layer(const karst_weights *weights, uint8_t *texel, uint32_t layer, uint8_t weight) {
    const karst_shares before = karst_texel_shares(weights, texel);
    karst_shares after = {0};
    for (uint32_t i = 0; i < before.count; i++) {
        add_share(&after, before.layers[i], before.layers[i] == layer ? 0 : before.weights[i]);
    }
    const bool fallback_alone = after.count == 0 && layer == weights->fallback;
    if (after.count == 0 && !fallback_alone) {
        add_share(&after, weights->fallback, 255);
    }
    scale_shares(&after, 255U - weight);
    add_share(&after, layer, fallback_alone ? 255 : weight);

    if (!weights_are_dense(weights)) {
        keep_strongest(weights, &after, texel + BLEND_SLOTS, texel);
        return;
    }
    memset(texel, 0, weights->texel_bytes);
    for (uint32_t i = 0; i < after.count; i++) {
        texel[after.layers[i]] = after.weights[i];
    }
}
