#include "core/brush/blur.h"

#include "core/base/blocks.h"
#include "karst/brush.h"

#include <string.h>

karst_blur karst_blur_of(const karst_lattice *samples, double metres) {
    return (karst_blur){(int32_t)clamp_double(metres / samples->step.x + 0.5, 1, KARST_MAX_BLUR_SAMPLES),
                        (int32_t)clamp_double(metres / samples->step.z + 0.5, 1, KARST_MAX_BLUR_SAMPLES)};
}

enum { MOST_COLUMNS = BLOCK_SIDE + 2 * KARST_MAX_BLUR_SAMPLES };

/** Up to this radius, summing afresh is quicker than running sums. */
enum { SMALL_RADIUS = 4 };

/** Taps are added four at a time, in order, which spares three trips of each sum to memory. */
enum { TAP_GROUP = 4 };

/** 0 past the radius. */
static double tent(int32_t radius, int32_t offset) {
    return max_int(radius + 1 - (offset < 0 ? -offset : offset), 0);
}

/** The columns of heights that one part reads. */
typedef struct column_view {
    const float *heights;
    karst_region held;
    int32_t x, width;
} column_view;

static const float *row_of(const column_view *view, int32_t z) {
    const karst_region held = view->held;
    return view->heights + region_index(held, view->x, clamp_int(z, held.z, held.z + held.depth - 1));
}

/** Blurs the columns along Z, at row `z`, into zeroed sums. */
static void blur_columns(int32_t radius, const column_view *view, int32_t z, double *restrict sums) {
    for (int32_t offset = -radius; offset <= radius; offset += TAP_GROUP) {
        const float *rows[TAP_GROUP];
        double weights[TAP_GROUP];
        for (int32_t k = 0; k < TAP_GROUP; k++) {
            rows[k] = row_of(view, z + offset + k);
            weights[k] = tent(radius, offset + k);
        }
        for (int32_t i = 0; i < view->width; i++) {
            sums[i] = sums[i] + weights[0] * rows[0][i] + weights[1] * rows[1][i] + weights[2] * rows[2][i] +
                      weights[3] * rows[3][i];
        }
    }
}

/**
 * Whether no sum down a column can be rounded, so that any way of summing gives the same bits. Of a double's 53 bits, a
 * float takes 24 and the tent's weights 13, which leaves 16 for the ratio of the largest height to the smallest.
 */
static bool sums_are_exact(const column_view *view, int32_t first_row, int32_t last_row) {
    _Static_assert((KARST_MAX_BLUR_SAMPLES + 1) * (KARST_MAX_BLUR_SAMPLES + 1) <= 1 << 13, "the weights take 13 bits");
    float smallest[MOST_COLUMNS];
    float largest[MOST_COLUMNS];
    for (int32_t i = 0; i < view->width; i++) {
        smallest[i] = INFINITY;
        largest[i] = 0;
    }
    for (int32_t z = first_row; z <= last_row; z++) {
        const float *row = row_of(view, z);
        for (int32_t i = 0; i < view->width; i++) {
            smallest[i] = min_float(row[i] == 0 ? INFINITY : fabsf(row[i]), smallest[i]);
            largest[i] = max_float(fabsf(row[i]), largest[i]);
        }
    }
    bool is_exact = true;
    for (int32_t i = 0; i < view->width; i++) {
        is_exact &= largest[i] <= smallest[i] * 65536;
    }
    return is_exact;
}

/** A tent's second difference has three taps, so summing that twice slides the tent north at a fixed cost a row. */
typedef struct running_tent {
    int32_t first_row, next_row; /**< Rows before the first count as 0. */
    double slopes[MOST_COLUMNS], sums[MOST_COLUMNS];
} running_tent;

/** Leaves in `sums` what blur_columns() gives at row `z`, if sums_are_exact(). */
static void slide_tent(int32_t radius, const column_view *view, int32_t z, running_tent *restrict running) {
    static const float nothing[MOST_COLUMNS] = {0};
    for (; running->next_row <= z + radius; running->next_row++) {
        const float *rows[3];
        for (int32_t k = 0; k < 3; k++) {
            const int32_t row = running->next_row - k * (radius + 1);
            rows[k] = row < running->first_row ? nothing : row_of(view, row);
        }
        for (int32_t i = 0; i < view->width; i++) {
            running->slopes[i] += (double)rows[0][i] - 2.0 * rows[1][i] + rows[2][i];
            running->sums[i] += running->slopes[i];
        }
    }
}

/** Blurs `width` values along X. `values` starts `radius` before the first, and runs past the last group of taps. */
static void blur_row(int32_t radius, const double *values, int32_t width, double *restrict sums) {
    for (int32_t offset = -radius; offset <= radius; offset += TAP_GROUP, values += TAP_GROUP) {
        const double weights[TAP_GROUP] = {tent(radius, offset), tent(radius, offset + 1), tent(radius, offset + 2),
                                           tent(radius, offset + 3)};
        for (int32_t i = 0; i < width; i++) {
            sums[i] = sums[i] + weights[0] * values[i] + weights[1] * values[i + 1] + weights[2] * values[i + 2] +
                      weights[3] * values[i + 3];
        }
    }
}

void karst_blur_part(karst_blur blur, const float *heights, karst_region held, karst_region part, float *blurred) {
    const karst_region wanted = {part.x - blur.x, held.z, part.width + 2 * blur.x, 1};
    const karst_region columns = region_intersect(wanted, held);
    const int32_t first = columns.x - wanted.x;
    const int32_t last = first + columns.width - 1;
    const double total = tent(blur.x, 0) * tent(blur.x, 0) * tent(blur.z, 0) * tent(blur.z, 0);
    const column_view view = {heights, held, columns.x, columns.width};
    running_tent running = {.first_row = part.z - blur.z, .next_row = part.z - blur.z};
    const bool slides =
        blur.z > SMALL_RADIUS && sums_are_exact(&view, running.first_row, part.z + part.depth - 1 + blur.z);
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        double along_z[MOST_COLUMNS + TAP_GROUP] = {0};
        if (slides) {
            slide_tent(blur.z, &view, z, &running);
            memcpy(along_z + first, running.sums, (size_t)view.width * sizeof *along_z);
        } else {
            blur_columns(blur.z, &view, z, along_z + first);
        }
        for (int32_t i = 0; i < first; i++) {
            along_z[i] = along_z[first];
        }
        for (int32_t i = last + 1; i < wanted.width; i++) {
            along_z[i] = along_z[last];
        }
        double sums[BLOCK_SIDE] = {0};
        blur_row(blur.x, along_z, part.width, sums);
        for (int32_t i = 0; i < part.width; i++) {
            *blurred++ = (float)(sums[i] / total);
        }
    }
}
