#include "core/noise/noise.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/noise/gradient.h"
#include "core/noise/value.h"

KARST_DEFINE_DEFAULT(karst_noise_desc, .seed = 1, .octaves = 6, .height = 80, .frequency = 0.004, .lacunarity = 2,
                     .persistence = 0.5, .island = {.depth = 30}, .canyons = {.width = 400, .spacing = 2000},
                     .dunes = {.spacing = 150, .wind = 270})

/** Refuses a factor that is not positive, or that overflows `start` when applied `times` over. */
static karst_status check_growth(double start, double factor, uint32_t times, const char *pointer, karst_error *error) {
    double value = start;
    for (uint32_t i = 0; i < times; i++) {
        value *= factor;
    }
    if (!(factor > 0 && isfinite(factor))) {
        return KARST_FAIL_VALUE(error, pointer, "IGX-1601", "this is %g; it must be finite and above 0", factor);
    }
    if (!(value < 1e300)) {
        return KARST_FAIL_VALUE(error, pointer, "IGX-1601", "%g overflows over the octaves; make it smaller", factor);
    }
    return KARST_OK;
}

karst_status karst_noise_read(karst_noise_desc *noise, const karst_noise_desc *given, karst_grid grid,
                              karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_noise_desc, noise, given, error));
    if (!(noise->height > 0 && noise->height <= KARST_MAX_METRES / 2)) {
        return KARST_FAIL_VALUE(error, "/size/height", "IGX-1601",
                                "the height must be above 0, and at most %.10g metres", KARST_MAX_METRES / 2);
    }
    if (noise->octaves < 1 || noise->octaves > NOISE_MAX_OCTAVES) {
        return KARST_FAIL_VALUE(error, "/noise/octaves", "IGX-1601", "there must be from 1 to %d octaves, not %u",
                                NOISE_MAX_OCTAVES, noise->octaves);
    }
    const double extent = max_double(grid.width, grid.depth);
    KARST_TRY(check_growth(extent, noise->frequency, 1, "/noise/frequency", error));
    KARST_TRY(
        check_growth(extent * noise->frequency, noise->lacunarity, noise->octaves - 1, "/noise/lacunarity", error));
    KARST_TRY(check_growth(1, noise->persistence, noise->octaves - 1, "/noise/persistence", error));
    return karst_gradient_check(noise, grid, error);
}

karst_status karst_noise_fill(const karst_noise_desc *noise, const karst_terrain_info *grid, float *heights,
                              karst_workers *workers, karst_error *error) {
    if (noise->type == KARST_NOISE_GRADIENT) {
        const karst_region whole = {0, 0, grid->samples_x, grid->samples_z};
        return karst_gradient_fill(noise, karst_grid_of(grid), whole, heights, workers, error);
    }
    karst_range raw;
    return karst_value_measure(noise, karst_grid_of(grid), 0, heights, &raw, workers, error);
}

static bool is_extent(double metres) {
    return metres > 0 && metres <= KARST_MAX_METRES;
}

karst_status karst_noise_heights(const karst_noise_desc *noise, karst_grid grid, karst_region region,
                                 const karst_host *host, float *heights, karst_error *error) {
    if (grid.samples_x < 2 || grid.samples_z < 2 || !is_extent(grid.width) || !is_extent(grid.depth)) {
        return KARST_FAIL_ARGUMENT(error, "a grid needs 2 samples along each side, and a size above 0 and up to 1e9 m");
    }
    if (!heights || region.width < 1 || region.depth < 1) {
        return KARST_FAIL_ARGUMENT(error, "karst_noise_heights needs a region with samples, and a place for them");
    }
    karst_noise_desc full;
    karst_host full_host;
    KARST_TRY(karst_noise_read(&full, noise, grid, error));
    KARST_TRY(karst_host_read(&full_host, host, error));
    if (full.type != KARST_NOISE_GRADIENT) {
        return KARST_FAIL_ARGUMENT(error, "value noise depends on its whole field; set type to KARST_NOISE_GRADIENT");
    }
    karst_workers workers = {.host = &full_host};
    const karst_status status = karst_gradient_fill(&full, grid, region, heights, &workers, error);
    karst_workers_stop(&workers);
    return status;
}
