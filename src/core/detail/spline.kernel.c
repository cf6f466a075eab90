/** The ground that the landforms stand on. */
#include "core/detail/kernels.h"

void KARST_KERNEL(karst_detail_interpolate)(detail_field field, const float *const rows[4], float t, float slack,
                                            int32_t count, float *restrict values) {
    const float *a = rows[0], *b = rows[1], *c = rows[2], *d = rows[3];
    // A loop for each kind of spline, so that each is vectorised.
    if (field < FIELD_REMAINDER) {
        for (int32_t i = 0; i < count; i++) {
            values[i] = spline_smooth(a[i], b[i], c[i], d[i], t);
        }
    } else if (field == FIELD_REMAINDER) {
        for (int32_t i = 0; i < count; i++) {
            values[i] = spline_through(a[i], b[i], c[i], d[i], t, slack);
        }
    } else {
        for (int32_t i = 0; i < count; i++) {
            values[i] = interpolate_field(FIELD_SAMPLE, 0, b[i], c[i], 0, t, slack);
        }
    }
}

void KARST_KERNEL(karst_detail_finish)(const detail_row *row, float *restrict heights) {
    for (int32_t i = 0; i < row->count; i++) {
        const float sample = row->fields[FIELD_SAMPLE][i], leeway = row->fields[FIELD_LEEWAY][i];
        const float offset = row->fields[FIELD_REMAINDER][i] - sample + heights[i];
        // A soft limit: it does next to nothing up to half of the leeway, and levels off at all of it.
        const float used = clamp_float(offset / (leeway + 1e-12F), -1.25F, 1.25F), squared = used * used;
        heights[i] = sample + leeway * (used - used * squared * squared * 0.08192F);
    }
}
