/** From rules to texels, a row at a time, in plain loops that the compiler vectorises. */
#include "core/base/pixels.h"
#include "core/layers/measures.h"

#include <string.h>

/** Aspect means little on ground flatter than this many degrees. */
#define LEVEL_SLOPE 5.0

/** The layers that a row's texels may keep: all of up to 8, or the four strongest of more. */
typedef struct contest {
    float strengths[DENSE_LAYERS][RULE_SPAN];
    int32_t layers[BLEND_SLOTS][RULE_SPAN];
    int32_t claimants[RULE_SPAN];
    double totals[RULE_SPAN];
    uint32_t entered; /**< A bit for each slot of `strengths` that is in use. The others count as 0. */
} contest;

static void fade_aspect(const karst_rule_band *band, measured_row *row, double *restrict weights) {
    measure_aspect(row);
    const double half_width = (band->high - band->low) / 2;
    const double centre = band->low + half_width - (band->low + half_width >= 360 ? 360 : 0);
    const double steepness = 0.5 / max_double(band->feather, 1e-9);
    for (int32_t i = 0; i < row->count; i++) {
        const double apart = fabs(row->values[MEASURE_ASPECT][i] - centre);
        const double off_centre = min_double(apart, 360 - apart) + row->noise[i] * band->noise;
        const double facing = smooth_step((half_width - off_centre) * steepness + 0.5);
        weights[i] *= mix(half_width / 180, facing, smooth_step(row->values[MEASURE_SLOPE][i] / LEVEL_SLOPE));
    }
}

static void fade_band(const karst_rule_band *band, const measured_row *row, double *restrict weights) {
    const double *values = row->values[band->measure];
    const karst_rule_band b = *band;
    if (b.feather < 1e-9) {
        for (int32_t i = 0; i < row->count; i++) {
            const double value = values[i] + row->noise[i] * b.noise;
            weights[i] = value >= b.low && value <= b.high ? weights[i] : 0;
        }
        return;
    }
    const double steepness = 0.5 / b.feather;
    if (isinf(b.low) || isinf(b.high)) {
        const bool rises = isinf(b.high);
        const double start = (rises ? b.low : b.high) - b.feather;
        for (int32_t i = 0; i < row->count; i++) {
            const double step = smooth_step((values[i] + row->noise[i] * b.noise - start) * steepness);
            weights[i] *= rises ? step : 1 - step;
        }
        return;
    }
    for (int32_t i = 0; i < row->count; i++) {
        const double value = values[i] + row->noise[i] * b.noise;
        weights[i] *= smooth_step((value - (b.low - b.feather)) * steepness) *
                      (1 - smooth_step((value - (b.high - b.feather)) * steepness));
    }
}

typedef enum band_cover { COVERS_NONE, COVERS_SOME, COVERS_ALL } band_cover;

/** Most bands are plainly 0 or 1 along a whole row, whatever the noise, and then need no fading. */
static band_cover find_cover(const karst_rule_band *band, measured_row *row) {
    if (band->measure == MEASURE_ASPECT) {
        return COVERS_SOME;
    }
    const double reach = (band->feather + fabs(band->noise)) * 1.001;
    const double low_reach = reach + 1e-9 * min_double(fabs(band->low), KARST_MAX_METRES);
    const double high_reach = reach + 1e-9 * min_double(fabs(band->high), KARST_MAX_METRES);
    const double outer_low = band->low - low_reach, outer_high = band->high + high_reach;
    const double inner_low = band->low + low_reach, inner_high = band->high - high_reach;
    const karst_range range = measure_range(row, band->measure);
    if (range.high < outer_low || range.low > outer_high) {
        return COVERS_NONE;
    }
    return range.low >= inner_low && range.high <= inner_high ? COVERS_ALL : COVERS_SOME;
}

/** Raises `strengths` to the rule's weight wherever that is more. Returns false if the rule is 0 all along the row. */
static bool apply_rule(const karst_rule_ground *ground, const karst_rule *rule, measured_row *row, float *strengths) {
    const karst_rule_band *fading[MEASURE_COUNT];
    uint32_t fading_count = 0;
    for (const karst_rule_band *band = rule->bands; band < rule->bands + rule->band_count; band++) {
        const band_cover cover = find_cover(band, row);
        if (cover == COVERS_NONE) {
            return false;
        }
        if (cover == COVERS_SOME) {
            fading[fading_count++] = band;
        }
    }
    if (fading_count > 0 && rule->noise_frequency > 0 && rule->noise_frequency != row->noise_frequency) {
        measure_noise(ground, rule->noise_frequency, row);
    }
    double weights[RULE_SPAN];
    for (int32_t i = 0; i < RULE_SPAN; i++) {
        weights[i] = 1;
    }
    for (uint32_t i = 0; i < fading_count; i++) {
        if (fading[i]->measure == MEASURE_ASPECT) {
            fade_aspect(fading[i], row, weights);
        } else {
            fade_band(fading[i], row, weights);
        }
    }
    for (int32_t i = 0; rule->mask.pixels && i < row->count; i++) {
        const double u = (row->x + i + 0.5) / ground->extent.x;
        const double v = (row->z + 0.5) / ground->extent.z;
        weights[i] *= weights[i] > 0 ? clamp_double(karst_image_sample(&rule->mask, u, v, 0), 0, 1) : 0;
    }
    for (int32_t i = 0; i < row->count; i++) {
        strengths[i] = max_float(strengths[i], (float)weights[i]);
    }
    return true;
}

/** Sinks a layer through the four sorted slots of each texel. */
static void enter_strongest(contest *restrict entries, uint32_t layer, float *restrict strengths, int32_t count) {
    int32_t layers[RULE_SPAN];
    for (int32_t i = 0; i < RULE_SPAN; i++) {
        layers[i] = (int32_t)layer;
        entries->claimants[i] += strengths[i] > 0;
    }
    for (int slot = 0; slot < BLEND_SLOTS; slot++) {
        for (int32_t i = 0; i < count; i++) {
            const float held = entries->strengths[slot][i];
            const int32_t holder = entries->layers[slot][i];
            const int32_t sinking = layers[i];
            const bool wins = strengths[i] > held;
            entries->strengths[slot][i] = max_float(strengths[i], held);
            entries->layers[slot][i] = wins ? sinking : holder;
            strengths[i] = min_float(strengths[i], held);
            layers[i] = wins ? holder : sinking;
        }
    }
}

static void hold_contest(const karst_rule_ground *ground, measured_row *row, contest *entries) {
    const bool dense = weights_are_dense(ground->layout);
    memset(entries->totals, 0, sizeof entries->totals);
    memset(entries->claimants, 0, sizeof entries->claimants);
    entries->entered = dense ? 0 : (1U << BLEND_SLOTS) - 1;
    if (!dense) {
        memset(entries->strengths, 0, BLEND_SLOTS * sizeof *entries->strengths);
        memset(entries->layers, 0, sizeof entries->layers);
    }
    const karst_rule *end = ground->rules->by_layer + ground->rules->count;
    for (const karst_rule *rule = ground->rules->by_layer; rule < end;) {
        const uint32_t layer = rule->layer;
        float strengths[RULE_SPAN] = {0};
        bool applies = false;
        for (; rule < end && rule->layer == layer; rule++) {
            applies |= apply_rule(ground, rule, row, strengths);
        }
        if (!applies) {
            continue;
        }
        for (int32_t i = 0; i < row->count; i++) {
            entries->totals[i] += strengths[i];
        }
        if (dense) {
            entries->entered |= 1U << layer;
            memcpy(entries->strengths[layer], strengths, sizeof strengths);
        } else {
            enter_strongest(entries, layer, strengths, row->count);
        }
    }
}

/**
 * Shares 255 among the slots, rounding down. The strongest gets what is left, unless layers were dropped: that goes to
 * the fallback. With no claim at all, `unclaimed_slot` has everything.
 */
static void share_out(const contest *restrict entries, uint32_t slots, int32_t unclaimed_slot, int32_t count,
                      int32_t bytes[restrict][RULE_SPAN]) {
    int32_t left[RULE_SPAN];
    int32_t winner[RULE_SPAN];
    float best[RULE_SPAN] = {0};
    for (int32_t i = 0; i < RULE_SPAN; i++) {
        left[i] = 255;
        winner[i] = unclaimed_slot;
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (!(entries->entered >> slot & 1)) {
            continue;
        }
        for (int32_t i = 0; i < count; i++) {
            const float strength = entries->strengths[slot][i];
            bytes[slot][i] = (int32_t)(strength / max_double(entries->totals[i], 1e-300) * 255);
            left[i] -= bytes[slot][i];
            winner[i] = strength > best[i] ? (int32_t)slot : winner[i];
            best[i] = max_float(strength, best[i]);
        }
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        for (int32_t i = 0; i < count; i++) {
            bytes[slot][i] += left[i] * ((winner[i] == (int32_t)slot) & (entries->claimants[i] <= BLEND_SLOTS));
        }
    }
}

static void write_texels(const karst_weights *weights, const contest *entries, int32_t count,
                         uint8_t *restrict texels) {
    const bool dense = weights_are_dense(weights);
    int32_t bytes[TEXEL_MAX_BYTES][RULE_SPAN] = {{0}};
    share_out(entries, dense ? weights->layer_count : BLEND_SLOTS, dense ? (int32_t)weights->fallback : -1, count,
              bytes);
    for (int slot = 0; !dense && slot < BLEND_SLOTS; slot++) {
        for (int32_t i = 0; i < count; i++) {
            bytes[BLEND_SLOTS + slot][i] = bytes[slot][i] > 0 ? entries->layers[slot][i] : (int32_t)weights->fallback;
        }
    }
    if (weights->texel_bytes == 4) {
        for (int32_t i = 0; i < count; i++) {
            for (int byte = 0; byte < 4; byte++) {
                texels[i * 4 + byte] = (uint8_t)bytes[byte][i];
            }
        }
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        for (int byte = 0; byte < TEXEL_MAX_BYTES; byte++) {
            texels[i * TEXEL_MAX_BYTES + byte] = (uint8_t)bytes[byte][i];
        }
    }
}

void KARST_KERNEL(karst_rules_weigh)(const karst_rule_ground *ground, karst_region cells) {
    measured_row row = {.x = cells.x, .count = cells.width};
    contest entries;
    for (row.z = cells.z; row.z < cells.z + cells.depth; row.z++) {
        measure_row(ground, &row);
        hold_contest(ground, &row, &entries);
        write_texels(ground->layout, &entries, row.count,
                     ground->texels + region_index(ground->cells, row.x, row.z) * ground->layout->texel_bytes);
    }
}
