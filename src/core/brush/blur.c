#include "core/brush/blur.h"

#include "core/edit/blocks.h"
#include "karst/brush.h"

karst_blur karst_blur_of(const karst_lattice *samples, double metres) {
    return (karst_blur){(int32_t)clamp_double(metres / samples->step.x + 0.5, 1, KARST_MAX_BLUR_SAMPLES),
                        (int32_t)clamp_double(metres / samples->step.z + 0.5, 1, KARST_MAX_BLUR_SAMPLES)};
}

static double tent(int32_t radius, int32_t offset) {
    return radius + 1 - (offset < 0 ? -offset : offset);
}

void karst_blur_part(karst_blur blur, const float *heights, karst_region held, karst_region part, float *blurred) {
    const karst_region columns =
        region_intersect((karst_region){part.x - blur.x, held.z, part.width + 2 * blur.x, 1}, held);
    const double total = tent(blur.x, 0) * tent(blur.x, 0) * tent(blur.z, 0) * tent(blur.z, 0);
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        double sums[BLOCK_SIDE + 2 * KARST_MAX_BLUR_SAMPLES] = {0};
        for (int32_t offset = -blur.z; offset <= blur.z; offset++) {
            const float *row =
                heights + region_index(held, columns.x, clamp_int(z + offset, held.z, held.z + held.depth - 1));
            for (int32_t i = 0; i < columns.width; i++) {
                sums[i] += tent(blur.z, offset) * row[i];
            }
        }
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            double sum = 0;
            for (int32_t offset = -blur.x; offset <= blur.x; offset++) {
                sum += tent(blur.x, offset) * sums[clamp_int(x + offset - columns.x, 0, columns.width - 1)];
            }
            *blurred++ = (float)(sum / total);
        }
    }
}
