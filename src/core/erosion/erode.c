#include "core/erosion/erode.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/erosion/simulate.h"

#include <math.h>
#include <string.h>

#define CODE_BAD_EROSION "KST-0750"
#define CODE_NO_EROSION "KST-0751"
#define FINEST_SPACING 1e-6

KARST_DEFINE_DEFAULT(karst_erosion_desc, .seed = 1, .hydraulic = 0.5, .gullies = 0.5, .deposition = 0.3, .thermal = 0.3,
                     .talus = 42, .crags = 0.3, .base_level = -INFINITY)

karst_status karst_erosion_check_rule(const karst_terrain_desc *terrain, const karst_rule_desc *rule, uint32_t index,
                                      karst_error *error) {
    const bool reads_flow = isfinite(rule->flow.low) || isfinite(rule->flow.high);
    if (terrain->erosion || !(reads_flow || isfinite(rule->sediment.low) || isfinite(rule->sediment.high))) {
        return KARST_OK;
    }
    const char *key = reads_flow ? "flow" : "sediment";
    karst_error_set(error, KARST_INVALID, CODE_NO_EROSION,
                    "%s comes from erosion, and there is none; add \"erosion\": {}, or remove this band", key);
    karst_error_set_pointer(error, "/splatRules/%u/%s", index, key);
    return KARST_INVALID;
}

static karst_status check_settings(const karst_erosion_desc *erosion, karst_error *error) {
    const struct {
        const char *key;
        double value, low, high;
    } fields[] = {
        {"scale", erosion->scale, 0, KARST_MAX_METRES},
        {"hydraulic", erosion->hydraulic, 0, 1},
        {"gullies", erosion->gullies, 0, 1},
        {"deposition", erosion->deposition, 0, 1},
        {"thermal", erosion->thermal, 0, 1},
        {"talus", erosion->talus, 1, 89},
        {"crags", erosion->crags, 0, 1},
        {"strata", erosion->strata, 0, KARST_MAX_METRES},
        {"baseLevel", erosion->base_level == -INFINITY ? 0 : erosion->base_level, -KARST_MAX_METRES, KARST_MAX_METRES},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (!(fields[i].value >= fields[i].low && fields[i].value <= fields[i].high)) {
            karst_error_set(error, KARST_INVALID, CODE_BAD_EROSION, "erosion's %s must be from %.0f to %.0f",
                            fields[i].key, fields[i].low, fields[i].high);
            karst_error_set_pointer(error, "/erosion/%s", fields[i].key);
            return KARST_INVALID;
        }
    }
    return KARST_OK;
}

static bool side_fits(double metres, int32_t samples) {
    return metres <= KARST_MAX_METRES && metres / (samples - 1) >= FINEST_SPACING;
}

karst_status karst_erosion_check_spacing(karst_grid grid, karst_error *error) {
    if (!side_fits(grid.width, grid.samples_x) || !side_fits(grid.depth, grid.samples_z)) {
        return KARST_FAIL_VALUE(error, "/size", CODE_BAD_EROSION,
                                "erosion needs a size of at most 1e9 m, and samples at least 1e-6 m apart");
    }
    return KARST_OK;
}

static karst_status check_ground(karst_grid grid, const float *heights, karst_error *error) {
    if (!heights || grid.samples_x < 2 || grid.samples_z < 2) {
        return KARST_FAIL_ARGUMENT(error, "erosion needs heights, at least 2 along each side");
    }
    if (grid.samples_x > KARST_MAX_SAMPLES || grid.samples_z > KARST_MAX_SAMPLES) {
        return KARST_FAIL_LIMIT(error, "erosion needs the whole field in memory, so at most %d samples a side",
                                KARST_MAX_SAMPLES);
    }
    KARST_TRY(karst_erosion_check_spacing(grid, error));
    const size_t columns = (size_t)grid.samples_x;
    for (size_t i = 0; i < columns * (size_t)grid.samples_z; i++) {
        if (!(fabsf(heights[i]) <= KARST_MAX_METRES)) {
            return KARST_FAIL_ARGUMENT(error, "the height in column %zu of row %zu is not a number within 1e9 m of 0",
                                       i % columns, i / columns);
        }
    }
    return KARST_OK;
}

/** Two lanes that each see every word. It guards against accidents, which is all that a private cache meets. */
static void absorb(uint64_t lanes[2], uint64_t word) {
    lanes[0] = (lanes[0] ^ word) * 0x9E3779B97F4A7C15U;
    lanes[0] ^= lanes[0] >> 29;
    lanes[1] = (lanes[1] + word) * 0xD6E8FEB86659FD93U;
    lanes[1] ^= lanes[1] >> 32;
}

static karst_cache_key name_result(const karst_erosion_desc *erosion, karst_grid grid, const float *heights) {
    const double settings[] = {
        KARST_EROSION_VERSION, grid.samples_x, grid.samples_z,     grid.width,       grid.depth,
        erosion->seed,         erosion->scale, erosion->hydraulic, erosion->gullies, erosion->deposition,
        erosion->thermal,      erosion->talus, erosion->crags,     erosion->strata,  erosion->base_level};
    uint64_t lanes[2] = {1, 2};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        uint64_t bits;
        memcpy(&bits, &settings[i], sizeof bits);
        absorb(lanes, bits);
    }
    for (size_t i = 0; i < (size_t)grid.samples_x * (size_t)grid.samples_z; i++) {
        uint32_t bits;
        memcpy(&bits, &heights[i], sizeof bits);
        absorb(lanes, bits);
    }
    karst_cache_key key;
    memcpy(key.bytes, lanes, sizeof key.bytes);
    return key;
}

/** `result` is one block of `size` bytes, which starts with its heights. */
static karst_status recall_or_simulate(const karst_erosion_desc *erosion, karst_grid grid, const float *heights,
                                       eroded_ground result, size_t size, const karst_host *host, karst_error *error) {
    const karst_cache *cache = host->cache;
    if (!cache) {
        return karst_simulate_erosion(erosion, grid, heights, result, host, error);
    }
    const karst_cache_key key = name_result(erosion, grid, heights);
    if (cache->read && cache->read(cache->user, &key, result.heights, size)) {
        return KARST_OK;
    }
    KARST_TRY(karst_simulate_erosion(erosion, grid, heights, result, host, error));
    if (cache->write) {
        cache->write(cache->user, &key, result.heights, size);
    }
    return KARST_OK;
}

karst_status karst_erode(const karst_erosion_desc *erosion, karst_grid grid, const karst_host *host, float *heights,
                         uint8_t *flow, uint8_t *sediment, karst_error *error) {
    karst_erosion_desc full;
    karst_host full_host;
    KARST_TRY(KARST_READ_DESC(karst_erosion_desc, &full, erosion, error));
    KARST_TRY(karst_host_read(&full_host, host, error));
    KARST_TRY(check_settings(&full, error));
    KARST_TRY(check_ground(grid, heights, error));

    const size_t count = (size_t)grid.samples_x * (size_t)grid.samples_z;
    const size_t bytes_a_sample = sizeof *heights + 2;
    float *block = karst_allocate(&full_host, count, bytes_a_sample);
    if (!block) {
        return KARST_FAIL_MEMORY(error);
    }
    const eroded_ground result = {block, (uint8_t *)(block + count), (uint8_t *)(block + count) + count};
    const karst_status status =
        recall_or_simulate(&full, grid, heights, result, count * bytes_a_sample, &full_host, error);
    if (status == KARST_OK) {
        memcpy(heights, result.heights, count * sizeof *heights);
        if (flow) {
            memcpy(flow, result.flow, count);
        }
        if (sediment) {
            memcpy(sediment, result.sediment, count);
        }
    }
    karst_release(&full_host, block);
    return status;
}
