/** The ground that the landforms stand on. */
#include "core/detail/kernels.h"

typedef enum spline { SPLINE_SMOOTH, SPLINE_THROUGH, SPLINE_LINEAR } spline;

/** Calls a function whose first argument is a field's spline, as a constant, so that its loops are vectorised. */
#define WITH_SPLINE(field, function, ...)                                                                              \
    ((field) < FIELD_REMAINDER    ? function(SPLINE_SMOOTH, __VA_ARGS__)                                               \
     : (field) == FIELD_REMAINDER ? function(SPLINE_THROUGH, __VA_ARGS__)                                              \
                                  : function(SPLINE_LINEAR, __VA_ARGS__))

/** From b to c. */
KARST_ALWAYS_INLINE float interpolate(spline kind, float a, float b, float c, float d, float t, float slack) {
    const float rise = c - b, s = 1 - t;
    if (kind == SPLINE_SMOOTH) {
        const float to_a = s * s * s * (1.0F / 6), to_d = t * t * t * (1.0F / 6);
        return b + ((a - b) * to_a + rise * (t + to_a - 2 * to_d) + (d - b) * to_d);
    }
    const float bend_b = rise - (b - a), bend_c = (d - c) - rise;
    const float most = 3 * min_float(fabsf(bend_b), fabsf(bend_c)) + slack;
    const float from = clamp_float(bend_b, -most, most), to = clamp_float(bend_c, -most, most);
    return kind == SPLINE_LINEAR ? b + rise * t : b + t * (rise - s / 2 * (from + (to - from) * t));
}

KARST_ALWAYS_INLINE void along_row(spline kind, const detail_row *row, const float *at, float slack,
                                   float *restrict values) {
    const int32_t cell = 1 << row->detail->halvings, per_cell = cell / row->step, count = row->count;
    const int32_t skipped = (row->x & (cell - 1)) / row->step;
    const float per_sample = 1 / (float)per_cell;
    if (per_cell >= 8) {
        for (int32_t first = -skipped; first < count; first += per_cell, at++) {
            const float a = at[-1], b = at[0], c = at[1], d = at[2];
            for (int32_t i = max_int(first, 0); i < min_int(first + per_cell, count); i++) {
                values[i] = interpolate(kind, a, b, c, d, (float)(i - first) * per_sample, slack);
            }
        }
        return;
    }
    // A cell is narrower than a vector, so each loop takes the same place in every cell.
    for (int32_t first = 0; first < min_int(per_cell, count); first++) {
        const float *west = at + (first + skipped) / per_cell;
        const float t = (float)((first + skipped) % per_cell) * per_sample;
        const int32_t cells = divide_up(count - first, per_cell);
        float strided[DETAIL_ROW];
        for (int32_t i = 0; i < cells; i++) {
            strided[i] = interpolate(kind, west[i - 1], west[i], west[i + 1], west[i + 2], t, slack);
        }
        for (int32_t i = 0; i < cells; i++) {
            values[first + i * per_cell] = strided[i];
        }
    }
}

void KARST_KERNEL(karst_detail_widen)(const detail_row *row, detail_field field, const float *samples, float slack,
                                      float *values) {
    WITH_SPLINE(field, along_row, row, samples, slack, values);
    for (int32_t i = row->count; i < padded_count(row); i++) {
        values[i] = 0;
    }
}

KARST_ALWAYS_INLINE void between_rows(spline kind, const float *const rows[4], float t, float slack, int32_t count,
                                      float *restrict values) {
    const float *a = rows[0], *b = rows[1], *c = rows[2], *d = rows[3];
    for (int32_t i = 0; i < count; i++) {
        values[i] = interpolate(kind, a[i], b[i], c[i], d[i], t, slack);
    }
}

void KARST_KERNEL(karst_detail_interpolate)(detail_field field, const float *const rows[4], float t, float slack,
                                            int32_t count, float *values) {
    WITH_SPLINE(field, between_rows, rows, t, slack, count, values);
}

void KARST_KERNEL(karst_detail_finish)(const detail_row *row, float *restrict heights) {
    for (int32_t i = 0; i < padded_count(row); i++) {
        const float sample = row->fields[FIELD_SAMPLE][i], leeway = row->fields[FIELD_LEEWAY][i];
        const float offset = row->fields[FIELD_REMAINDER][i] - sample + heights[i];
        // A soft limit: it does next to nothing up to half of the leeway, and levels off at all of it.
        const float used = clamp_float(offset / (leeway + 1e-12F), -1.25F, 1.25F), squared = used * used;
        heights[i] = sample + leeway * (used - used * squared * squared * 0.08192F);
    }
}
