/**
 * Values that mark missing data although the file does not declare them. One counts as missing when its gap to all the
 * other heights is over:
 *
 *     beyond +-1e30                                              always
 *     +-9999                                                     an eighth of their range, and 1,000
 *     longer rows of nines, +-32767, -32768, 65535, +-2^31       their range, and 1,000
 *     -99, +-999, 255                                            their range, and 90
 *     any other, such as a border of 0                           four times their range, and 300 m
 *
 * In 16-bit heights with no place on a map, only the customary values count, and at four times the range. Terragen
 * and Leveller files, and exports with their document beside them, have no missing data.
 */
#include "core/base/maths.h"
#include "geo/import/source.h"

#include <string.h>

/** No height is this large, so these need no second look. They are written with all kinds of rounding. */
#define ABSURD 1e30F

/** Metres. A value this far from all others is too far to be a cliff, so it marks missing data. */
static const double NO_CLIFF = 300;

enum { BLOCK = 64, MOST_AT_ONE_END = 3 };

void karst_sentinels_start(sentinel_search *search) {
    *search = (sentinel_search){.valid_low = -ABSURD, .valid_high = ABSURD};
    for (int i = 0; i < EXTREME_COUNT; i++) {
        search->lowest[i] = INFINITY;
        search->highest[i] = -INFINITY;
    }
}

/** `sign` is 1 for the list of the lowest, and -1 for that of the highest. */
static void keep_extreme(float list[EXTREME_COUNT], float sign, float value) {
    int at = EXTREME_COUNT;
    while (at > 0 && sign * value < sign * list[at - 1]) {
        at--;
    }
    if (at < EXTREME_COUNT && (at == 0 || list[at - 1] != value)) {
        memmove(list + at + 1, list + at, (size_t)(EXTREME_COUNT - 1 - at) * sizeof *list);
        list[at] = value;
    }
}

static void update_extremes(sentinel_search *search, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (values[i] < search->valid_low || values[i] > search->valid_high) {
            search->dropped = values[i];
            search->has_dropped = true;
            values[i] = NAN;
        } else if (i == 0 || values[i] != values[i - 1]) {
            keep_extreme(search->lowest, 1, values[i]);
            keep_extreme(search->highest, -1, values[i]);
        }
    }
}

void karst_sentinels_watch(sentinel_search *search, float *values, size_t count) {
    for (size_t start = 0; start < count; start += BLOCK) {
        const size_t length = count - start < BLOCK ? count - start : BLOCK;
        const float low = max_float(search->lowest[EXTREME_COUNT - 1], search->valid_low);
        const float high = min_float(search->highest[EXTREME_COUNT - 1], search->valid_high);
        int is_extreme = 0;
        for (size_t i = start; i < start + length; i++) {
            is_extreme |= (values[i] < low) | (values[i] > high);
        }
        if (is_extreme) {
            update_extremes(search, values + start, length);
        }
    }
}

/** The numbers that programs choose: rows of nines, and the ends of the types of integers. */
static bool is_customary(double value) {
    const double size = floor(fabs(value));
    for (int64_t nines = value < 0 ? 99 : 999; nines < 100000000; nines = nines * 10 + 9) {
        if (size == (double)nines) {
            return true;
        }
    }
    return value == 255 || size == 32767 || value == -32768 || value == 65535 || size == 0x1p31 || value == 0x1p32;
}

/** `rest` is the range of the other values, and `is_varied` says that there are many of them. */
static bool is_sentinel(const import_source *source, double value, karst_range rest, bool is_varied) {
    const double gap = max_double(rest.low - value, value - rest.high), relief = rest.high - rest.low;
    if (source->bits > 0 && !source->placement.is_known) {
        // A painted heightmap often has a black floor, and may use its whole range.
        return source->bits > 8 && is_customary(value) && is_varied && gap > 4 * relief;
    }
    const bool is_unearthly = fabs(value) >= 9999;
    // The highest peaks and the deepest trenches come near to 9999.
    const double least_gap = max_double(floor(fabs(value)) == 9999 ? relief / 8 : relief, is_unearthly ? 1000 : 90);
    if (is_customary(value) && gap > least_gap && (is_unearthly || is_varied)) {
        return true;
    }
    return is_varied && gap > 4 * relief && gap * fabs(source->scale) > NO_CLIFF;
}

/** Puts the distinct extremes in ascending order, and returns how many. */
static int list_extremes(const sentinel_search *search, float values[2 * EXTREME_COUNT]) {
    int count = 0;
    for (int i = 0; i < 2 * EXTREME_COUNT; i++) {
        const float value = i < EXTREME_COUNT ? search->lowest[i] : search->highest[2 * EXTREME_COUNT - 1 - i];
        if (isfinite(value) && (count == 0 || value > values[count - 1])) {
            values[count++] = value;
        }
    }
    return count;
}

bool karst_sentinels_choose(const import_job *job, import_source *source) {
    if (source->has_no_voids || job->desc.keep_outliers) {
        return false;
    }
    sentinel_search *search = &source->sentinels;
    float values[2 * EXTREME_COUNT];
    const int count = list_extremes(search, values);
    if (count == 1 && (source->placement.is_known || source->bits == 0) && is_customary(values[0]) &&
        fabsf(values[0]) >= 9999) {
        search->valid_low = search->valid_high = 0; // A tile that is all void.
        return true;
    }
    // One sentinel would hide another, so each choice of a few values from both ends is tried.
    int most = 0;
    for (int below = 0; below <= MOST_AT_ONE_END; below++) {
        for (int above = 0; above <= MOST_AT_ONE_END && below + above < count; above++) {
            const karst_range rest = {values[below], values[count - 1 - above]};
            bool are_all = below + above > most;
            for (int i = 0; i < below + above; i++) {
                const float value = values[i < below ? i : count - 1 - (i - below)];
                are_all &= is_sentinel(source, value, rest, count - below - above >= EXTREME_COUNT);
            }
            if (are_all) {
                most = below + above;
                search->valid_low = below ? values[below] : -ABSURD;
                search->valid_high = above ? values[count - 1 - above] : ABSURD;
            }
        }
    }
    return most > 0;
}
