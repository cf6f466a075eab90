/** The description of water: its defaults, its checks and its hash. */
#include "core/base/desc.h"
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/drainage/watershed.h"

#define CODE_BAD_WATER "KST-1402"

KARST_DEFINE_DEFAULT(karst_lake_desc, .level = INFINITY, .spared = true)
KARST_DEFINE_DEFAULT(karst_water_desc, .river_width = 1)

static karst_status check_lake(const karst_water_desc *water, uint32_t index, double width, double depth,
                               karst_error *error) {
    karst_lake_desc lake;
    KARST_TRY(KARST_READ_DESC_AT(karst_lake_desc, &lake, water->lakes, index, error));
    const bool is_inside = fabs(lake.at.x) <= width / 2 && fabs(lake.at.z) <= depth / 2;
    if (is_inside && (lake.level == INFINITY || fabs(lake.level) <= KARST_MAX_METRES)) {
        return KARST_OK;
    }
    karst_error_set(error, KARST_INVALID, CODE_BAD_WATER,
                    is_inside ? "a lake's level must be a number within 1e9 m of 0"
                              : "the lake is off the terrain, which reaches %.10g m from 0 along X and %.10g m along Z",
                    width / 2, depth / 2);
    karst_error_set_pointer(error, "/water/lakes/%u/%s", index, is_inside ? "level" : "at");
    return KARST_INVALID;
}

karst_status karst_water_read(karst_water_desc *water, const karst_water_desc *given, double width, double depth,
                              karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_water_desc, water, given, error));
    if (!(water->basin_area >= 0 && water->river_catchment >= 0)) {
        return KARST_FAIL_VALUE(error, water->basin_area >= 0 ? "/water/rivers/catchment" : "/water/basins/minArea",
                                CODE_BAD_WATER, "an area must be a number of square metres from 0");
    }
    if (!(water->river_width >= 0.1 && water->river_width <= 20)) {
        return KARST_FAIL_VALUE(error, "/water/rivers/width", CODE_BAD_WATER, "the width must be from 0.1 to 20");
    }
    if (water->lake_count > KARST_MAX_LAKES) {
        return KARST_FAIL_LIMIT(error, "%u lakes is past the limit of %d", water->lake_count, KARST_MAX_LAKES);
    }
    if (water->lake_count > 0 && !water->lakes) {
        return KARST_FAIL_ARGUMENT(error, "lake_count is %u, but lakes is NULL", water->lake_count);
    }
    for (uint32_t i = 0; i < water->lake_count; i++) {
        KARST_TRY(check_lake(water, i, width, depth, error));
    }
    return KARST_OK;
}

uint64_t karst_water_hash_lakes(const karst_water_desc *water, bool only_spared) {
    uint64_t hash = water->basin_area > 0 ? HASH_NUMBERS(0, water->basin_area) : 0;
    for (uint32_t i = 0; i < water->lake_count; i++) {
        karst_lake_desc lake;
        (void)KARST_READ_DESC_AT(karst_lake_desc, &lake, water->lakes, i, NULL);
        hash = lake.spared || !only_spared ? HASH_NUMBERS(hash, lake.at.x, lake.at.z, lake.level) : hash;
    }
    return hash;
}
