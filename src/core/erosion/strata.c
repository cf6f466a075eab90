#include "core/erosion/steps.h"

#include "core/base/hash.h"

#define MOST_BEDS 1e9 /**< Thinner beds could not show in a float. */

typedef struct strata_job {
    const erosion_level *level;
    double thickness, base;
    uint32_t seed;
} strata_job;

/** Where a bed starts, in mean thicknesses above the base. */
static double bed_floor(int64_t bed, uint32_t seed) {
    return bed <= 0 ? 0 : (double)bed + 0.7 * (lattice_value((uint32_t)bed, 0, seed) - 0.5);
}

/** Within each bed: a slope of debris, a cliff, and the bench on top. In and out are in mean thicknesses. */
static double weather_beds(double height, uint32_t seed) {
    int64_t bed = (int64_t)(height + 0.5);
    bed -= height < bed_floor(bed, seed);
    const double floor = bed_floor(bed, seed);
    const double thickness = bed_floor(bed + 1, seed) - floor;
    const double up = clamp_double((height - floor) / thickness, 0, 1);
    const double cliff = 0.25 + 0.3 * lattice_value((uint32_t)bed, 1, seed);
    const double debris = min_double(up / 0.62, 1);
    const double shape =
        0.14 * up + (0.86 - cliff) * debris * (0.3 + 0.7 * debris) + cliff * smooth_step((up - 0.58) / 0.17);
    return floor + thickness * shape;
}

static void expose_row(const void *job, int32_t row) {
    const strata_job *strata = job;
    float *heights = strata->level->height + level_index(strata->level, 0, row);
    for (int32_t x = 0; x < strata->level->columns; x++) {
        const double height = (heights[x] - strata->base) / strata->thickness;
        if (height > 0 && height < MOST_BEDS) {
            // Thinner beds within the thick ones make ledges.
            const double ledged = mix(height, weather_beds(height * 3.7, strata->seed + 1) / 3.7, 0.45);
            heights[x] = (float)(strata->base + weather_beds(ledged, strata->seed) * strata->thickness);
        }
    }
}

void karst_expose_strata(erosion_level *level, double thickness, float base, uint32_t seed, karst_workers *workers) {
    const strata_job job = {level, thickness, base, seed};
    karst_each_row(workers, level->columns, level->rows, expose_row, &job);
}
