#include "core/noise/noise.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/maths.h"
#include "core/noise/value.h"

KARST_DEFINE_DEFAULT(karst_noise_desc, .seed = 1, .octaves = 6, .height = 80, .frequency = 0.004, .lacunarity = 2,
                     .persistence = 0.5)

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

karst_status karst_noise_read(karst_noise_desc *noise, const karst_noise_desc *given, const karst_terrain_info *grid,
                              karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_noise_desc, noise, given, error));
    if (!(noise->height > 0 && noise->height <= KARST_MAX_METRES / 2)) {
        return KARST_FAIL_VALUE(error, "/size/height", "IGX-1601", "the height must be above 0, and at most %g metres",
                                KARST_MAX_METRES / 2);
    }
    if (noise->octaves < 1 || noise->octaves > NOISE_MAX_OCTAVES) {
        return KARST_FAIL_VALUE(error, "/noise/octaves", "IGX-1601", "there must be from 1 to %d octaves, not %u",
                                NOISE_MAX_OCTAVES, noise->octaves);
    }
    const double extent = max_double(grid->width, grid->depth);
    KARST_TRY(check_growth(extent, noise->frequency, 1, "/noise/frequency", error));
    KARST_TRY(
        check_growth(extent * noise->frequency, noise->lacunarity, noise->octaves - 1, "/noise/lacunarity", error));
    return check_growth(1, noise->persistence, noise->octaves - 1, "/noise/persistence", error);
}

karst_status karst_noise_fill(const karst_noise_desc *noise, const karst_terrain_info *grid, float *heights,
                              karst_workers *workers, karst_error *error) {
    return karst_value_noise_fill(noise, grid, heights, workers, error);
}
