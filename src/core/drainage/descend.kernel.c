/** The steepest way down from each sample, give or take a quarter, so that streams on an even slope still meet. */
#include "core/base/hash.h"
#include "core/drainage/drainage.h"

enum { SPAN = 256 };

/** The best way down so far, from each of some samples in a row. */
typedef struct descents {
    uint32_t luck[SPAN];
    float steepest[SPAN];
    int32_t best[SPAN];
} descents;

/** Apart, because GCC would join the loops of two directions and then not vectorise them. */
KARST_NEVER_INLINE void try_direction(const karst_relief *relief, int direction, const float *heights, int32_t count,
                                      descents *restrict found) {
    const float *neighbours = heights + relief_offset(relief, direction);
    const double east = direction_x(direction) * relief->cell.x;
    const double north = direction_z(direction) * relief->cell.z;
    const float weight = (float)(relief->cell.x / sqrt(east * east + north * north));
    for (int32_t i = 0; i < count; i++) {
        const float chance = (float)(int32_t)((found->luck[i] >> (4 * direction) & 15U) + 22);
        const float slope = heights[i] > neighbours[i] ? (heights[i] - neighbours[i]) * weight * chance : -1;
        found->best[i] += (slope > found->steepest[i]) * (direction - found->best[i]);
        found->steepest[i] = max_float(slope, found->steepest[i]);
    }
}

void KARST_KERNEL(karst_descend_row)(const karst_relief *relief, int32_t row, uint8_t *receivers) {
    for (int32_t first = 1; first < relief->columns - 1; first += SPAN) {
        const int32_t count = min_int(SPAN, relief->columns - 1 - first);
        const size_t start = (size_t)row * (size_t)relief->columns + (size_t)first;
        descents found;
        for (int32_t i = 0; i < count; i++) {
            found.luck[i] = lattice_hash((uint32_t)(first + i), (uint32_t)row, 0);
            found.steepest[i] = -1;
            found.best[i] = DRAINS_NOWHERE;
        }
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            try_direction(relief, direction, relief->heights + start, count, &found);
        }
        for (int32_t i = 0; i < count; i++) {
            receivers[start + (size_t)i] = (uint8_t)found.best[i];
        }
    }
}
