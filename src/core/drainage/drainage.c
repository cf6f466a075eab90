#include "core/drainage/drainage.h"

#include "core/base/host.h"

#include <string.h>

/** A pit, while basins are being found; and a flag on the receivers of a flat that were chosen in this pass. */
enum { PIT = DRAINS_NOWHERE + 1, FRESH = 16 };
#define NO_BASIN UINT32_MAX

static void descend(karst_drainage *drainage, const uint8_t *outlets, const karst_host *host) {
    const karst_relief *relief = &drainage->relief;
    memset(drainage->receivers, DRAINS_OUT, relief_size(relief));
    for (int32_t row = 1; row < relief->rows - 1; row++) {
        KARST_PICK_KERNEL(host, karst_descend_row)(relief, row, drainage->receivers);
    }
    for (size_t i = 0; outlets && i < relief_size(relief); i++) {
        drainage->receivers[i] = outlets[i] ? DRAINS_OUT : drainage->receivers[i];
    }
}

/** Leads the level ground around the queued samples to them, by the shortest way. None is on the edge. */
static void drain_flat(karst_drainage *drainage, uint32_t *queue, size_t count) {
    static const int STRAIGHT_FIRST[DIRECTIONS] = {0, 2, 4, 6, 1, 3, 5, 7};
    const float *heights = drainage->relief.heights;
    uint8_t *receivers = drainage->receivers;
    for (size_t next = 0; next < count; next++) {
        const int32_t sample = (int32_t)queue[next];
        receivers[sample] &= (uint8_t)~FRESH;
        for (int k = 0; k < DIRECTIONS; k++) {
            const int32_t neighbour = sample - drainage->offsets[STRAIGHT_FIRST[k]];
            if (receivers[neighbour] == DRAINS_NOWHERE && heights[neighbour] == heights[sample]) {
                receivers[neighbour] = (uint8_t)STRAIGHT_FIRST[k];
                queue[count++] = (uint32_t)neighbour;
            }
        }
    }
}

/** The next sample from `first` that has no receiver, or the grid's size. */
static size_t find_undrained(const karst_drainage *drainage, size_t first) {
    const size_t size = relief_size(&drainage->relief);
    const uint8_t *found = memchr(drainage->receivers + first, DRAINS_NOWHERE, size - first);
    return found ? (size_t)(found - drainage->receivers) : size;
}

/** A flat drains over its rim where it can, and otherwise to one pit. */
static void drain_flats(karst_drainage *drainage, uint32_t *queue) {
    const size_t size = relief_size(&drainage->relief);
    const float *heights = drainage->relief.heights;
    uint8_t *receivers = drainage->receivers;
    size_t count = 0;
    for (size_t i = find_undrained(drainage, 0); i < size; i = find_undrained(drainage, i + 1)) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const int32_t neighbour = (int32_t)i + drainage->offsets[direction];
            if (heights[neighbour] == heights[i] && receivers[neighbour] <= DRAINS_OUT) {
                receivers[i] = (uint8_t)(direction | FRESH);
                queue[count++] = (uint32_t)i;
                break;
            }
        }
    }
    drain_flat(drainage, queue, count);
    for (size_t i = find_undrained(drainage, 0); i < size; i = find_undrained(drainage, i + 1)) {
        receivers[i] = PIT;
        queue[0] = (uint32_t)i;
        drain_flat(drainage, queue, 1);
    }
}

/** Returns how many there are. */
static uint32_t label_basins(karst_drainage *drainage) {
    const int32_t size = (int32_t)relief_size(&drainage->relief);
    uint32_t *basins = drainage->basins;
    uint32_t count = 1;
    for (int32_t i = 0; i < size; i++) {
        const uint8_t receiver = drainage->receivers[i];
        basins[i] = receiver == DRAINS_OUT ? 0 : receiver == PIT ? count : NO_BASIN;
        count += receiver == PIT;
    }
    for (int32_t i = 0; i < size; i++) {
        int32_t end = i;
        while (basins[end] == NO_BASIN) {
            end = drainage_next(drainage, end);
        }
        for (int32_t sample = i; sample != end; sample = drainage_next(drainage, sample)) {
            basins[sample] = basins[end];
        }
    }
    return count;
}

bool karst_drainage_route(karst_drainage *drainage, const uint8_t *outlets, const karst_host *host) {
    const size_t size = relief_size(&drainage->relief);
    drainage->receivers = karst_allocate(host, size, 1);
    drainage->basins = karst_allocate(host, size, sizeof *drainage->basins);
    if (!drainage->receivers || !drainage->basins) {
        return false;
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        drainage->offsets[direction] = relief_offset(&drainage->relief, direction);
    }
    descend(drainage, outlets, host);
    drain_flats(drainage, drainage->basins);
    return karst_drainage_join_basins(drainage, label_basins(drainage), host);
}

bool karst_drainage_accumulate(karst_drainage *drainage, const karst_host *host) {
    enum { PASSED_ON = UINT8_MAX };
    const int32_t size = (int32_t)relief_size(&drainage->relief);
    const uint8_t *receivers = drainage->receivers;
    uint32_t *counts = drainage->counts = karst_allocate(host, (size_t)size, sizeof *counts);
    uint8_t *awaited = karst_allocate_zeroed(host, (size_t)size, 1); // Donors that have yet to pass their counts on.
    const bool has_room = counts && awaited;
    for (int32_t i = 0; has_room && i < size; i++) {
        counts[i] = 1;
        if (receivers[i] != DRAINS_OUT) {
            awaited[drainage_next(drainage, i)]++;
        }
    }
    for (int32_t i = 0; has_room && i < size; i++) {
        for (int32_t sample = i; awaited[sample] == 0 && receivers[sample] != DRAINS_OUT;) {
            const int32_t next = drainage_next(drainage, sample);
            awaited[sample] = PASSED_ON;
            counts[next] += counts[sample];
            awaited[next]--;
            sample = next;
        }
    }
    karst_release(host, awaited);
    return has_room;
}

void karst_drainage_release(karst_drainage *drainage, const karst_host *host) {
    karst_release(host, drainage->receivers);
    karst_release(host, drainage->basins);
    karst_release(host, drainage->spills);
    karst_release(host, drainage->counts);
    *drainage = (karst_drainage){.relief = drainage->relief};
}

void karst_spread_distances(const karst_relief *relief, float *metres) {
    const float along_x = (float)relief->cell.x;
    const float along_z = (float)relief->cell.z;
    const float diagonal = sqrtf(along_x * along_x + along_z * along_z);
    const int32_t last = relief->columns - 1;
    for (int32_t pass = 0; pass < 2 * relief->rows; pass++) {
        const bool northward = pass < relief->rows;
        float *row = metres + (ptrdiff_t)(northward ? pass : 2 * relief->rows - 1 - pass) * relief->columns;
        const float *before = pass % relief->rows == 0 ? row
                              : northward              ? row - relief->columns
                                                       : row + relief->columns;
        for (int32_t x = 0; before != row && x <= last; x++) {
            const float aside = min_float(before[max_int(x - 1, 0)], before[min_int(x + 1, last)]) + diagonal;
            row[x] = min_float(row[x], min_float(before[x] + along_z, aside));
        }
        for (int32_t step = 1; step <= last; step++) {
            const int32_t x = northward ? step : last - step;
            row[x] = min_float(row[x], row[northward ? x - 1 : x + 1] + along_x);
        }
    }
}
