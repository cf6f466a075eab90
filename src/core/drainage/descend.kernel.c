/** The steepest way down from each sample, give or take a quarter, so that streams on an even slope still meet. */
#include "core/base/hash.h"
#include "core/drainage/drainage.h"

enum { SPAN = 256 };

void KARST_KERNEL(karst_descend_row)(const karst_relief *relief, int32_t row, uint8_t *receivers) {
    for (int32_t first = 1; first < relief->columns - 1; first += SPAN) {
        const int32_t count = min_int(SPAN, relief->columns - 1 - first);
        const size_t start = (size_t)row * (size_t)relief->columns + (size_t)first;
        const float *restrict heights = relief->heights + start;
        uint32_t luck[SPAN];
        float steepest[SPAN];
        int32_t best[SPAN];
        for (int32_t i = 0; i < count; i++) {
            luck[i] = lattice_hash((uint32_t)(first + i), (uint32_t)row, 0);
            steepest[i] = -1;
            best[i] = DRAINS_NOWHERE;
        }
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const float *restrict neighbours = heights + relief_offset(relief, direction);
            const double east = direction_x(direction) * relief->cell.x;
            const double north = direction_z(direction) * relief->cell.z;
            const float weight = (float)(relief->cell.x / sqrt(east * east + north * north));
            for (int32_t i = 0; i < count; i++) {
                const float chance = (float)(int32_t)((luck[i] >> (4 * direction) & 15U) + 22);
                const float slope = (heights[i] - neighbours[i]) * weight * chance;
                const int32_t is_steeper = (heights[i] > neighbours[i]) & (slope > steepest[i]);
                steepest[i] = is_steeper ? slope : steepest[i];
                best[i] = is_steeper ? direction : best[i];
            }
        }
        for (int32_t i = 0; i < count; i++) {
            receivers[start + (size_t)i] = (uint8_t)best[i];
        }
    }
}
