#include "core/base/heights.h"

#include "core/base/error.h"

#include <math.h>

karst_status karst_heights_check(const float *heights, karst_region samples, karst_error *error) {
    for (int32_t z = 0; z < samples.depth; z++) {
        const float *row = heights + (size_t)z * (size_t)samples.width;
        int32_t good = 0;
        for (int32_t x = 0; x < samples.width; x++) {
            good += fabsf(row[x]) <= (float)KARST_MAX_METRES;
        }
        for (int32_t x = 0; good < samples.width && x < samples.width; x++) {
            if (!(fabsf(row[x]) <= (float)KARST_MAX_METRES)) {
                return KARST_FAIL(
                    error, KARST_INVALID, "KST-0010",
                    "the height at sample (%d, %d) is %g; heights must be numbers within %.10g metres of 0, "
                    "so fill missing data first",
                    samples.x + x, samples.z + z, row[x], KARST_MAX_METRES);
            }
        }
    }
    return KARST_OK;
}
