/** From rules to texels, a row at a time, in plain loops that the compiler vectorises. */
#include "core/base/lanes.h"
#include "core/base/pixels.h"
#include "core/layers/measures.h"

#include <string.h>

/** Aspect means little on ground flatter than this many degrees. */
#define LEVEL_SLOPE 5.0

/** The layers that a row's texels may keep: all of up to 8, or the four strongest of more. */
typedef struct contest {
    KARST_VECTOR_ALIGNED float strengths[DENSE_LAYERS][RULE_SPAN];
    int32_t layers[BLEND_SLOTS][RULE_SPAN];
    int32_t claimants[RULE_SPAN]; /**< Counted only among more than 8 layers. */
    double totals[RULE_SPAN];
    uint32_t entered; /**< A bit for each slot of `strengths` that is in use. The others count as 0. */
} contest;

/** smooth_step(), whose bounds come from unseen(). */
KARST_ALWAYS_INLINE double fade_in(double t, double zero, double one) {
    const double u = clamp_double(t, zero, one);
    return u * u * (3 - 2 * u);
}

static void fade_aspect(const karst_rule_band *band, measured_row *row, double *restrict weights) {
    measure_aspect(row);
    const double half_width = (band->high - band->low) / 2;
    const double centre = band->low + half_width - (band->low + half_width >= 360 ? 360 : 0);
    const double steepness = 0.5 / max_double(band->feather, 1e-9), zero = unseen(0), one = unseen(1);
    for (int32_t i = 0; i < row->count; i++) {
        const double apart = fabs(row->values[MEASURE_ASPECT][i] - centre);
        const double off_centre = min_double(apart, 360 - apart) + row->noise[i] * band->noise;
        const double facing = fade_in((half_width - off_centre) * steepness + 0.5, zero, one);
        weights[i] *= mix(half_width / 180, facing, fade_in(row->values[MEASURE_SLOPE][i] / LEVEL_SLOPE, zero, one));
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
    const double steepness = 0.5 / b.feather, zero = unseen(0), one = unseen(1);
    if (isinf(b.low) || isinf(b.high)) {
        const bool rises = isinf(b.high);
        const double start = (rises ? b.low : b.high) - b.feather;
        for (int32_t i = 0; i < row->count; i++) {
            const double step = fade_in((values[i] + row->noise[i] * b.noise - start) * steepness, zero, one);
            weights[i] *= rises ? step : 1 - step;
        }
        return;
    }
    for (int32_t i = 0; i < row->count; i++) {
        const double value = values[i] + row->noise[i] * b.noise;
        weights[i] *= fade_in((value - (b.low - b.feather)) * steepness, zero, one) *
                      (1 - fade_in((value - (b.high - b.feather)) * steepness, zero, one));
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

/**
 * Raises `strengths` to the rule's weight wherever that is more, or sets them if they `are_unset`. Returns false, with
 * nothing written, if the rule is 0 all along the row.
 */
static bool apply_rule(const karst_rule_ground *ground, const karst_rule *rule, measured_row *row, bool are_unset,
                       float *strengths) {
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
    KARST_VECTOR_ALIGNED double weights[RULE_SPAN];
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
        strengths[i] = are_unset ? (float)weights[i] : max_float(strengths[i], (float)weights[i]);
    }
    return true;
}

/** Sinks a layer, whose strengths are in the slot after them, through the four sorted slots of each texel. */
static void enter_strongest(contest *restrict entries, uint32_t layer, int32_t count) {
    float *strengths = entries->strengths[BLEND_SLOTS];
    int32_t layers[RULE_SPAN];
    for (int32_t i = 0; i < count; i++) {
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
    entries->entered = dense ? 0 : (1U << BLEND_SLOTS) - 1;
    if (!dense) {
        memset(entries->claimants, 0, sizeof entries->claimants);
        memset(entries->strengths, 0, BLEND_SLOTS * sizeof *entries->strengths);
        memset(entries->layers, 0, sizeof entries->layers);
    }
    const karst_rule *end = ground->rules->by_layer + ground->rules->count;
    for (const karst_rule *rule = ground->rules->by_layer; rule < end;) {
        const uint32_t layer = rule->layer;
        float *strengths = entries->strengths[dense ? layer : BLEND_SLOTS];
        bool applies = false;
        for (; rule < end && rule->layer == layer; rule++) {
            applies |= apply_rule(ground, rule, row, !applies, strengths);
        }
        if (!applies) {
            continue;
        }
        for (int32_t i = 0; i < row->count; i++) {
            entries->totals[i] += strengths[i];
        }
        if (dense) {
            entries->entered |= 1U << layer;
        } else {
            enter_strongest(entries, layer, row->count);
        }
    }
}

/** A row's texels in words, each of which holds four slots. */
typedef uint32_t texel_words[TEXEL_MAX_BYTES / 4][RULE_SPAN];

/** The lowest bit of a slot's byte in its word, whatever the machine's byte order. */
static uint32_t slot_shift(uint32_t slot) {
    uint32_t shifts;
    memcpy(&shifts, (const uint8_t[]){0, 8, 16, 24}, sizeof shifts);
    return shifts >> slot % 4 * 8 & 255;
}

/** 1 in the slot's byte, with the index of its word in the top bit. */
static uint32_t slot_unit(uint32_t slot) {
    return 1U << slot_shift(slot) | slot / 4 << 31;
}

/**
 * Shares 255 among the slots, rounding down. The strongest gets what is left, unless layers were dropped: that goes to
 * the fallback. With no claim at all, the fallback has everything.
 */
static void share_out(const karst_weights *weights, contest *restrict entries, int32_t count, texel_words words) {
    const bool dense = weights_are_dense(weights);
    KARST_VECTOR_ALIGNED uint32_t left[RULE_SPAN], winner[RULE_SPAN];
    KARST_VECTOR_ALIGNED float best[RULE_SPAN];
    const uint32_t unclaimed = dense ? slot_unit(weights->fallback) : 0;
    const double least = unseen(1e-300);
    for (int32_t i = 0; i < count; i++) {
        entries->totals[i] = max_double(entries->totals[i], least);
        left[i] = 255;
        winner[i] = unclaimed;
        best[i] = 0;
        words[0][i] = words[1][i] = 0;
    }
    for (uint32_t slots = entries->entered; slots; slots &= slots - 1) {
        const uint32_t slot = (uint32_t)lowest_set_bit(slots), shift = slot_shift(slot), unit = slot_unit(slot);
        for (int32_t i = 0; i < count; i++) {
            const float strength = entries->strengths[slot][i];
            const uint32_t share = (uint32_t)(int32_t)(strength / entries->totals[i] * 255);
            words[slot / 4][i] += share << shift;
            left[i] -= share;
            winner[i] = strength > best[i] ? unit : winner[i];
            best[i] = max_float(strength, best[i]);
        }
    }
    for (int32_t i = 0; !dense && i < count; i++) {
        left[i] = entries->claimants[i] <= BLEND_SLOTS ? left[i] : 0;
    }
    for (int32_t i = 0; i < count; i++) {
        const uint32_t rest = left[i] * (winner[i] & INT32_MAX), in_second = 0 - (winner[i] >> 31);
        words[0][i] += rest & ~in_second;
        words[1][i] += rest & in_second;
    }
}

static void write_texels(const karst_weights *weights, contest *entries, int32_t count, uint8_t *restrict texels) {
    KARST_VECTOR_ALIGNED texel_words words;
    share_out(weights, entries, count, words);
    for (uint32_t slot = 0; !weights_are_dense(weights) && slot < BLEND_SLOTS; slot++) {
        for (int32_t i = 0; i < count; i++) {
            const uint32_t layer = (uint32_t)entries->layers[slot][i];
            words[1][i] |= (words[0][i] >> slot_shift(slot) & 255 ? layer : weights->fallback) << slot_shift(slot);
        }
    }
    if (weights->texel_bytes == 4) {
        memcpy(texels, words[0], (size_t)count * 4);
        return;
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        memcpy(texels + i * TEXEL_MAX_BYTES, &words[0][i], 4);
        memcpy(texels + i * TEXEL_MAX_BYTES + 4, &words[1][i], 4);
    }
}

void KARST_KERNEL(karst_rules_weigh)(const karst_rule_ground *ground, karst_region cells) {
    measured_row row = {0};
    start_measuring(ground, cells, &row);
    contest entries;
    for (row.z = cells.z; row.z < cells.z + cells.depth; row.z++) {
        measure_row(ground, &row);
        hold_contest(ground, &row, &entries);
        write_texels(ground->layout, &entries, row.count,
                     ground->texels + region_index(ground->cells, row.x, row.z) * ground->layout->texel_bytes);
    }
}
