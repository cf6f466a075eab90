#include "core/layers/rules.h"

#include "core/base/desc.h"
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/pixels.h"
#include "core/detail/settings.h"
#include "core/erosion/erode.h"

#include <string.h>

#define OPEN_BAND                                                                                                      \
    { -INFINITY, INFINITY, -1 }
KARST_DEFINE_DEFAULT(karst_rule_desc, .height = OPEN_BAND, .slope = OPEN_BAND, .aspect = OPEN_BAND,
                     .curvature = OPEN_BAND, .flow = OPEN_BAND, .sediment = OPEN_BAND, .water_depth = OPEN_BAND,
                     .water_distance = OPEN_BAND)

static const struct {
    const char *key;
    size_t offset;
    double least_feather;
} MEASURES[MEASURE_COUNT] = {
    [MEASURE_HEIGHT] = {"height", offsetof(karst_rule_desc, height), 0.5},
    [MEASURE_SLOPE] = {"slope", offsetof(karst_rule_desc, slope), 2},
    [MEASURE_ASPECT] = {"aspect", offsetof(karst_rule_desc, aspect), 10},
    [MEASURE_CURVATURE] = {"curvature", offsetof(karst_rule_desc, curvature), 1},
    [MEASURE_FLOW] = {"flow", offsetof(karst_rule_desc, flow), 0.03},
    [MEASURE_SEDIMENT] = {"sediment", offsetof(karst_rule_desc, sediment), 0.03},
    [MEASURE_WATER_DEPTH] = {"waterDepth", offsetof(karst_rule_desc, water_depth), 0.1},
    [MEASURE_WATER_DISTANCE] = {"waterDistance", offsetof(karst_rule_desc, water_distance), 0.5},
};

static karst_band band_of(const karst_rule_desc *rule, karst_measure measure) {
    karst_band band;
    memcpy(&band, (const char *)rule + MEASURES[measure].offset, sizeof band);
    return band;
}

/** What is wrong with a band, or NULL. */
static const char *band_fault(karst_band band, karst_measure measure) {
    if (!(band.low < INFINITY && band.high > -INFINITY && band.feather < INFINITY)) {
        return "a band's ends and feather must be numbers";
    }
    if (measure == MEASURE_ASPECT) {
        return !isinf(band.low) == !isinf(band.high) ? NULL : "an aspect needs both its bearings, such as [315, 45]";
    }
    return band.low <= band.high ? NULL : "the band's first number is above its second; swap them";
}

static karst_status check_rule(const karst_rule_desc *rule, uint32_t index, uint32_t layer_count, karst_error *error) {
    const char *key = "layer";
    const char *fault = rule->layer < layer_count ? NULL : "the rule names a layer that the terrain does not have";
    const char *code = fault ? "IGX-1611" : "IGX-1601";
    for (karst_measure measure = 0; !fault && measure < MEASURE_COUNT; measure++) {
        key = MEASURES[measure].key;
        fault = band_fault(band_of(rule, measure), measure);
    }
    if (!fault && !(rule->noise >= 0 && isfinite(rule->noise) && rule->noise_scale >= 0)) {
        key = "noise";
        fault = "the noise and its scale must be numbers from 0";
    }
    if (!fault && rule->mask && !karst_image_is_usable(rule->mask)) {
        key = "mask";
        fault = "the mask has no pixels";
    }
    if (fault) {
        karst_error_set(error, KARST_INVALID, code, "%s", fault);
        karst_error_set_pointer(error, "/splatRules/%u/%s", index, key);
        return KARST_INVALID;
    }
    return KARST_OK;
}

static karst_rule_band compile_band(const karst_rule_desc *rule, karst_measure measure, bool ignifx_edges) {
    karst_band band = band_of(rule, measure);
    double width = band.high - band.low;
    if (measure == MEASURE_SLOPE && !ignifx_edges) {
        width = min_double(band.high, 90) - max_double(band.low, 0);
        band.low = band.low <= 0 ? -INFINITY : band.low;
        band.high = band.high >= 90 ? INFINITY : band.high;
    }
    if (measure == MEASURE_WATER_DISTANCE) {
        width = band.high - max_double(band.low, 0);
        band.low = band.low <= 0 ? -INFINITY : band.low;
    }
    if (measure == MEASURE_ASPECT && width < 360) {
        width -= 360 * floor(width / 360);
        band.low -= 360 * floor(band.low / 360);
        band.high = band.low + width;
    } else if (measure == MEASURE_ASPECT) {
        band = (karst_band)OPEN_BAND;
    }
    const double least = MEASURES[measure].least_feather;
    const double feather = band.feather >= 0 ? band.feather : isfinite(width) ? max_double(least, width * 0.1) : least;
    return (karst_rule_band){measure, band.low, band.high, feather, rule->noise * max_double(feather, least)};
}

static bool compile_rule(karst_rules *rules, const karst_rule_desc *given, const karst_terrain_desc *desc,
                         karst_arena *arena) {
    karst_rule rule = {.layer = given->layer};
    for (karst_measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const karst_rule_band band = compile_band(given, measure, desc->ignifx_edges);
        if (isfinite(band.low) || isfinite(band.high)) {
            rule.bands[rule.band_count++] = band;
            rules->needs[measure] = true;
        }
    }
    if (given->noise > 0) {
        // Rags smaller than a sample would only alias.
        const double spacing = grid_widest_spacing(karst_terrain_desc_grid(desc));
        rule.noise_frequency = 1 / (given->noise_scale > 0 ? max_double(given->noise_scale, spacing) : 16 * spacing);
    }
    if (given->mask) {
        void *pixels = karst_arena_allocate(arena, karst_image_byte_count(given->mask), 1);
        if (!pixels) {
            return false;
        }
        rule.mask = *given->mask;
        rule.mask.pixels = memcpy(pixels, given->mask->pixels, karst_image_byte_count(given->mask));
    }
    uint32_t place = rules->count++;
    for (; place > 0 && rules->by_layer[place - 1].layer > rule.layer; place--) {
        rules->by_layer[place] = rules->by_layer[place - 1];
    }
    rules->by_layer[place] = rule;
    return true;
}

static uint8_t find_rock_layer(const karst_rules *rules, uint32_t fallback) {
    uint32_t layer = fallback;
    double steepest = 0;
    for (const karst_rule *rule = rules->by_layer; rule < rules->by_layer + rules->count; rule++) {
        for (const karst_rule_band *band = rule->bands; band < rule->bands + rule->band_count; band++) {
            if (band->measure == MEASURE_SLOPE && band->low > steepest) {
                steepest = band->low;
                layer = rule->layer;
            }
        }
    }
    return (uint8_t)layer;
}

karst_status karst_rules_compile(karst_rules *rules, const karst_terrain_desc *desc, bool has_erosion_maps,
                                 karst_arena *arena, karst_error *error) {
    if (desc->rule_count > KARST_MAX_RULES) {
        const karst_status status =
            KARST_FAIL_LIMIT(error, "%u rules is past the limit of %d", desc->rule_count, KARST_MAX_RULES);
        karst_error_set_pointer(error, "/splatRules");
        return status;
    }
    if (desc->rule_count > 0 && !desc->rules) {
        return KARST_FAIL_ARGUMENT(error, "rule_count is %u, but rules is NULL", desc->rule_count);
    }
    *rules = (karst_rules){.by_layer = karst_arena_allocate(arena, desc->rule_count, sizeof(karst_rule))};
    if (!rules->by_layer) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < desc->rule_count; i++) {
        karst_rule_desc rule;
        KARST_TRY(KARST_READ_DESC_AT(karst_rule_desc, &rule, desc->rules, i, error));
        KARST_TRY(check_rule(&rule, i, desc->layer_count, error));
        KARST_TRY(has_erosion_maps ? KARST_OK : karst_erosion_check_rule(desc, &rule, i, error));
        if (!compile_rule(rules, &rule, desc, arena)) {
            return KARST_FAIL_MEMORY(error);
        }
    }
    rules->rock_layer = find_rock_layer(rules, desc->fallback_layer);
    return KARST_OK;
}

uint64_t karst_rules_hash(const karst_rules *rules, uint64_t hash) {
    for (uint32_t i = 0; i < rules->count; i++) {
        const karst_rule *rule = &rules->by_layer[i];
        hash = karst_hash_image(HASH_NUMBERS(hash, rule->layer, rule->band_count, rule->noise_frequency), &rule->mask);
        for (const karst_rule_band *band = rule->bands; band < rule->bands + rule->band_count; band++) {
            hash = HASH_NUMBERS(hash, band->measure, band->low, band->high, band->feather, band->noise);
        }
    }
    return hash;
}

void karst_rules_apply(const karst_rule_ground *ground, const karst_host *host) {
    const karst_region cells = ground->cells;
    for (int32_t x = cells.x; x < cells.x + cells.width; x += RULE_SPAN) {
        KARST_PICK_KERNEL(host, karst_rules_weigh)
        (ground, region_intersect(cells, (karst_region){x, cells.z, RULE_SPAN, cells.depth}));
    }
}
