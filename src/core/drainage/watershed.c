#include "core/drainage/watershed.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"

#include <stdlib.h>

#define CODE_LAKE_SPILLS "KST-1401"

/** Metres. A river cuts through the sill of a shallower hollow on its way, and fills a deeper one. */
#define DEEPEST_CUT 10

/** The samples of one hollow. */
typedef struct hollow {
    int32_t *samples;
    size_t count, capacity;
} hollow;

/** Gives a level to all that connects to `start` below it and has a lower one. False when memory runs out. */
static bool flood(karst_watershed *watershed, int32_t start, float level, hollow *found) {
    const karst_relief *relief = &watershed->drainage.relief;
    found->count = 0;
    for (size_t next = 0; next == 0 || next < found->count; next++) {
        if (!karst_reserve(watershed->host, &found->samples, &found->capacity, found->count + DIRECTIONS + 1,
                           sizeof start)) {
            return false;
        }
        if (next == 0) {
            watershed->lake_levels[found->samples[found->count++] = start] = level;
        }
        const int32_t x = found->samples[next] % relief->columns;
        const int32_t z = found->samples[next] / relief->columns;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const int32_t neighbour = relief_neighbour(relief, x, z, direction);
            if (neighbour >= 0 && relief->heights[neighbour] < level && watershed->lake_levels[neighbour] < level) {
                watershed->lake_levels[found->samples[found->count++] = neighbour] = level;
            }
        }
    }
    return true;
}

typedef struct named_lake {
    int32_t sample;
    float level;
} named_lake;

/** The highest first. */
static int compare_lakes(const void *first, const void *second) {
    const named_lake *a = first;
    const named_lake *b = second;
    return a->level != b->level ? (a->level < b->level) - (a->level > b->level) : a->sample - b->sample;
}

/** The lowest corner of the cell that a point is in, or the sample that it is on. */
static int32_t sample_under(const karst_relief *relief, karst_vec2 point) {
    const karst_vec2 at = relief_indices(relief, point);
    int32_t lowest = (int32_t)at.z * relief->columns + (int32_t)at.x;
    for (int corner = 1; corner < 4; corner++) {
        const int32_t sample =
            (int32_t)(corner / 2 ? ceil(at.z) : at.z) * relief->columns + (int32_t)(corner % 2 ? ceil(at.x) : at.x);
        lowest = relief->heights[sample] < relief->heights[lowest] ? sample : lowest;
    }
    return lowest;
}

/** Levels are written rounded down, so that they hold when they are copied into the document. */
static karst_status check_level(karst_lake_desc lake, uint32_t index, double ground, double spill, double sea_level,
                                karst_error *error) {
    const double highest = floor(spill * 1000) / 1000;
    if (spill <= max_double(ground, sea_level)) {
        karst_error_set(error, KARST_INVALID, CODE_LAKE_SPILLS,
                        "no lake holds at (%.10g, %.10g): the highest level that holds is %.10g m, which is %s; "
                        "move it into a hollow, or make one with a brush",
                        lake.at.x, lake.at.z, highest, spill > ground ? "under the sea" : "the ground itself");
    } else if (lake.level != INFINITY && (float)lake.level > spill) {
        karst_error_set(error, KARST_INVALID, CODE_LAKE_SPILLS,
                        "the highest level that holds here is %.10g m, and above that the lake spills; "
                        "lower its level, or leave it out",
                        highest);
    } else if ((float)lake.level <= ground) {
        karst_error_set(
            error, KARST_INVALID, CODE_LAKE_SPILLS,
            "the highest level that holds here is %.10g m, but this one is not above the ground, at %.2f m; "
            "raise it, or leave it out",
            highest, ground);
    } else {
        return KARST_OK;
    }
    karst_error_set_pointer(error, "/water/lakes/%u/%s", index,
                            spill <= max_double(ground, sea_level) ? "at" : "level");
    return KARST_INVALID;
}

static karst_status name_lakes(karst_watershed *watershed, named_lake *lakes, bool is_for_erosion, hollow *scratch,
                               karst_error *error) {
    const karst_water_desc *desc = watershed->desc;
    karst_drainage *drainage = &watershed->drainage;
    const float *heights = drainage->relief.heights;
    // The sea is no outlet here, so that a crater whose floor is below it can hold a lake.
    KARST_TRY(lakes && karst_drainage_route(drainage, NULL, watershed->host) ? KARST_OK : KARST_FAIL_MEMORY(error));
    for (uint32_t i = 0; i < desc->lake_count; i++) {
        karst_lake_desc lake;
        KARST_TRY(KARST_READ_DESC_AT(karst_lake_desc, &lake, desc->lakes, i, error));
        const int32_t sample = sample_under(&drainage->relief, lake.at);
        const float spill = drainage_filled(drainage, (size_t)sample);
        KARST_TRY(is_for_erosion ? KARST_OK
                                 : check_level(lake, i, heights[sample], spill, watershed->sea_level, error));
        lakes[i] =
            (named_lake){sample, is_for_erosion && !lake.spared ? -INFINITY : min_float((float)lake.level, spill)};
    }
    qsort(lakes, desc->lake_count, sizeof *lakes, compare_lakes);
    for (const named_lake *lake = lakes; lake < lakes + desc->lake_count; lake++) {
        const bool is_new = lake->level > max_float(heights[lake->sample], watershed->lake_levels[lake->sample]);
        KARST_TRY(!is_new || flood(watershed, lake->sample, lake->level, scratch) ? KARST_OK
                                                                                  : KARST_FAIL_MEMORY(error));
    }
    return KARST_OK;
}

karst_status karst_watershed_name_lakes(karst_watershed *watershed, bool is_for_erosion, karst_error *error) {
    const size_t size = relief_size(&watershed->drainage.relief);
    watershed->lake_levels = karst_allocate(watershed->host, size, sizeof(float));
    KARST_TRY(watershed->lake_levels ? KARST_OK : KARST_FAIL_MEMORY(error));
    for (size_t i = 0; i < size; i++) {
        watershed->lake_levels[i] = -INFINITY;
    }
    if (watershed->desc->lake_count == 0) {
        return KARST_OK;
    }
    named_lake *lakes = karst_allocate(watershed->host, watershed->desc->lake_count, sizeof *lakes);
    hollow scratch = {0};
    const karst_status status = name_lakes(watershed, lakes, is_for_erosion, &scratch, error);
    karst_release(watershed->host, scratch.samples);
    karst_release(watershed->host, lakes);
    return status;
}

static bool is_lake(const karst_watershed *watershed, const hollow *found, float level) {
    const karst_drainage *drainage = &watershed->drainage;
    const double area = (double)found->count * drainage->relief.cell.x * drainage->relief.cell.z;
    const double river_count = watershed_river_count(watershed);
    bool has_river = false;
    bool is_deep = false;
    for (size_t i = 0; drainage->counts && i < found->count; i++) {
        has_river |= drainage->counts[found->samples[i]] >= river_count;
        is_deep |= drainage->relief.heights[found->samples[i]] < level - DEEPEST_CUT;
    }
    return (watershed->desc->basin_area > 0 && area >= watershed->desc->basin_area) || (has_river && is_deep);
}

/** `is_seen` has a zero for each sample. */
static bool flood_basins(karst_watershed *watershed, uint8_t *is_seen) {
    const karst_drainage *drainage = &watershed->drainage;
    hollow found = {0};
    bool done = true;
    for (size_t i = 0; done && i < relief_size(&drainage->relief); i++) {
        const float level = drainage_filled(drainage, i);
        if (level > drainage->relief.heights[i] && !is_seen[i] && watershed->lake_levels[i] == -INFINITY) {
            done = flood(watershed, (int32_t)i, level, &found);
            const bool stays_dry = !is_lake(watershed, &found, level);
            for (size_t k = 0; stays_dry && k < found.count; k++) {
                watershed->lake_levels[found.samples[k]] = -INFINITY;
                is_seen[found.samples[k]] = true;
            }
        }
    }
    karst_release(watershed->host, found.samples);
    return done;
}

bool karst_watershed_drain(karst_watershed *watershed) {
    const karst_host *host = watershed->host;
    karst_drainage *drainage = &watershed->drainage;
    const size_t size = relief_size(&drainage->relief);
    const bool has_rivers = watershed->desc->river_catchment > 0;
    if (!has_rivers && watershed->desc->basin_area == 0) {
        return true;
    }
    // Water ends in the sea, and in a lake that is too low to spill. Within a centimetre of that, a lake is full.
    uint8_t *outlets = karst_allocate(host, size, 1);
    for (size_t i = 0; outlets && i < size; i++) {
        const float level = watershed->lake_levels[i];
        outlets[i] = level > -INFINITY ? drainage->basins && level < drainage_filled(drainage, i) - 0.01F
                                       : drainage->relief.heights[i] < watershed->sea_level;
    }
    karst_drainage_release(drainage, host);
    bool done = outlets && karst_drainage_route(drainage, outlets, host) &&
                (!has_rivers || karst_drainage_accumulate(drainage, host));
    for (size_t i = 0; done && i < size; i++) {
        outlets[i] = 0;
    }
    done = done && flood_basins(watershed, outlets);
    karst_release(host, outlets);
    return done;
}

void karst_watershed_release(karst_watershed *watershed) {
    karst_drainage_release(&watershed->drainage, watershed->host);
    karst_release(watershed->host, watershed->lake_levels);
    watershed->lake_levels = NULL;
}

karst_status karst_lake_distances(karst_relief relief, karst_water_desc water, double sea_level, const karst_host *host,
                                  float **metres, karst_error *error) {
    water.river_catchment = 0;
    karst_watershed watershed = {.host = host, .desc = &water, .sea_level = sea_level, .drainage = {.relief = relief}};
    // A lake that holds nothing here may have a hollow that a brush makes.
    karst_status status = karst_watershed_name_lakes(&watershed, true, error);
    status = status == KARST_OK && !karst_watershed_drain(&watershed) ? KARST_FAIL_MEMORY(error) : status;
    float *values = watershed.lake_levels;
    bool has_lakes = false;
    for (size_t i = 0; status == KARST_OK && i < relief_size(&relief); i++) {
        has_lakes |= values[i] > -INFINITY;
        values[i] = values[i] > -INFINITY ? -1e-6F : INFINITY;
    }
    *metres = has_lakes ? values : NULL;
    if (has_lakes) {
        karst_spread_distances(&relief, values);
        watershed.lake_levels = NULL;
    }
    karst_watershed_release(&watershed);
    return status;
}
