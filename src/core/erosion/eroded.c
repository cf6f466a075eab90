#include "core/erosion/eroded.h"

#include "core/base/host.h"
#include "core/erosion/packed.h"
#include "core/erosion/resample.h"
#include "core/noise/grid.h"
#include "karst/terrain.h"

/** A region is read in strips of so many columns. A spline passes through four samples each way. */
enum { STRIP = 64, SPLINE = 4 };

/** Where a sample of a level lies along one side of a coarser grid, whose outer samples are the terrain's. */
static axis_place place_sample(int32_t index, int32_t level, int32_t samples, int32_t coarse_samples) {
    const float step = (float)(coarse_samples - 1) / (float)(samples - 1);
    return axis_locate((float)grid_fine_index(index, level, samples) * step, coarse_samples);
}

static packed_floats view_plane(const karst_eroded *eroded, eroded_part part) {
    return packed_view(eroded->parts[part], eroded->summary.columns + 2, eroded->summary.rows + 2);
}

/** The columns of a plane that one strip of samples reads. The border makes a cell's number its first column's. */
typedef struct column_strip {
    int32_t width, column_count;
    uint32_t columns[STRIP * SPLINE]; /**< Rising, each once. */
    int32_t first[STRIP];             /**< For each sample, where its four start in `columns`. */
    float east[STRIP];
} column_strip;

static void plan_strip(const karst_eroded *eroded, int32_t level, int32_t x, int32_t width, column_strip *plan) {
    plan->width = width;
    plan->column_count = 0;
    int32_t unlisted = 0;
    for (int32_t i = 0; i < width; i++) {
        const axis_place at = place_sample(x + i, level, eroded->terrain.samples_x, eroded->summary.columns);
        for (unlisted = max_int(unlisted, at.cell); unlisted < at.cell + SPLINE; unlisted++) {
            plan->columns[plan->column_count++] = (uint32_t)unlisted;
        }
        plan->first[i] = plan->column_count - SPLINE;
        plan->east[i] = at.across;
    }
}

/** The last four rows that were unpacked of a strip's columns. Row z is kept at z % SPLINE. */
typedef struct row_window {
    packed_floats plane;
    int32_t end_row; /**< Just past the last one. */
    float rows[SPLINE][STRIP * SPLINE];
} row_window;

/** level_bicubic() for one row of a strip, with the same bits. No row may lie south of the one before. */
static void interpolate_row(row_window *window, const column_strip *plan, axis_place at, float *restrict values) {
    for (int32_t z = max_int(window->end_row, at.cell); z < at.cell + SPLINE; z++) {
        for (int32_t k = 0; k < plan->column_count; k++) {
            window->rows[z % SPLINE][k] = packed_at(window->plane, plan->columns[k], (uint32_t)z);
        }
    }
    window->end_row = at.cell + SPLINE;
    const float *rows[SPLINE];
    for (int32_t z = 0; z < SPLINE; z++) {
        rows[z] = window->rows[(at.cell + z) % SPLINE];
    }
    float columns[STRIP * SPLINE];
    for (int32_t k = 0; k < plan->column_count; k++) {
        columns[k] = catmull_rom(rows[0][k], rows[1][k], rows[2][k], rows[3][k], at.across);
    }
    for (int32_t i = 0; i < plan->width; i++) {
        const float *four = columns + plan->first[i];
        values[i] = catmull_rom(four[0], four[1], four[2], four[3], plan->east[i]);
    }
}

static void add_change(const karst_eroded *eroded, int32_t level, karst_region samples, float *heights) {
    row_window after;
    row_window before;
    after.plane = view_plane(eroded, ERODED_AFTER);
    before.plane = view_plane(eroded, ERODED_BEFORE);
    for (int32_t x = 0; x < samples.width; x += STRIP) {
        column_strip plan;
        plan_strip(eroded, level, samples.x + x, min_int(STRIP, samples.width - x), &plan);
        after.end_row = before.end_row = 0;
        for (int32_t z = 0; z < samples.depth; z++) {
            const axis_place at = place_sample(samples.z + z, level, eroded->terrain.samples_z, eroded->summary.rows);
            float worn[STRIP];
            float unworn[STRIP];
            interpolate_row(&after, &plan, at, worn);
            interpolate_row(&before, &plan, at, unworn);
            float *row = heights + (size_t)z * (size_t)samples.width + x;
            for (int32_t i = 0; i < plan.width; i++) {
                row[i] += worn[i] - unworn[i];
            }
        }
    }
}

void karst_eroded_read(const karst_eroded *eroded, int32_t level, karst_region samples, float *heights) {
    if (eroded_adds_change(eroded)) {
        add_change(eroded, level, samples, heights);
        return;
    }
    const packed_floats plane = view_plane(eroded, ERODED_AFTER);
    for (int32_t z = samples.z; z < samples.z + samples.depth; z++) {
        const uint32_t row = (uint32_t)grid_fine_index(z, level, eroded->terrain.samples_z) + 1;
        for (int32_t x = samples.x; x < samples.x + samples.width; x++) {
            *heights++ = packed_at(plane, (uint32_t)grid_fine_index(x, level, eroded->terrain.samples_x) + 1, row);
        }
    }
}

void karst_eroded_read_map(const karst_eroded *eroded, eroded_part map, karst_grid terrain, int32_t level,
                           karst_region samples, uint8_t *bytes) {
    const int32_t columns = eroded->summary.map_columns;
    const int32_t rows = eroded->summary.map_rows;
    const uint8_t *coarse = eroded->parts[map];
    if (columns == terrain.samples_x && rows == terrain.samples_z) {
        for (int32_t z = samples.z; z < samples.z + samples.depth; z++) {
            const uint8_t *row = coarse + (size_t)grid_fine_index(z, level, rows) * (size_t)columns;
            for (int32_t x = samples.x; x < samples.x + samples.width; x++) {
                *bytes++ = row[grid_fine_index(x, level, columns)];
            }
        }
        return;
    }
    for (int32_t x = 0; x < samples.width; x += STRIP) {
        const int32_t width = min_int(STRIP, samples.width - x);
        axis_place along[STRIP];
        for (int32_t i = 0; i < width; i++) {
            along[i] = place_sample(samples.x + x + i, level, terrain.samples_x, columns);
        }
        // The two rows of the map that a row lies between are interpolated along X once, for all such rows.
        float south[STRIP], north[STRIP];
        int32_t held_row = 0;
        for (int32_t z = 0; z < samples.depth; z++) {
            const axis_place up = place_sample(samples.z + z, level, terrain.samples_z, rows);
            for (int32_t i = 0; (z == 0 || up.cell != held_row) && i < width; i++) {
                const uint8_t *corner = coarse + (size_t)up.cell * (size_t)columns + along[i].cell;
                const float east = along[i].across;
                south[i] = (float)corner[0] * (1 - east) + (float)corner[1] * east;
                north[i] = (float)corner[columns] * (1 - east) + (float)corner[columns + 1] * east;
            }
            held_row = up.cell;
            uint8_t *row = bytes + (size_t)z * (size_t)samples.width + x;
            for (int32_t i = 0; i < width; i++) {
                row[i] = (uint8_t)(south[i] * (1 - up.across) + north[i] * up.across + 0.5F);
            }
        }
    }
}

static bool is_side(int32_t samples) {
    return samples >= 2 && samples <= KARST_MAX_SAMPLES;
}

static bool plane_is_sound(const karst_eroded *eroded, eroded_part part) {
    const eroded_summary *summary = &eroded->summary;
    return karst_packed_is_sound(eroded->parts[part], (size_t)summary->sizes[part], summary->columns + 2,
                                 summary->rows + 2, (float)KARST_MAX_METRES);
}

bool karst_eroded_is_sound(const karst_eroded *eroded) {
    const eroded_summary *summary = &eroded->summary;
    const uint64_t map_size = (uint64_t)summary->map_columns * (uint64_t)summary->map_rows;
    return is_side(summary->columns) && is_side(summary->rows) && is_side(summary->map_columns) &&
           is_side(summary->map_rows) && summary->sizes[ERODED_FLOW] == map_size &&
           summary->sizes[ERODED_SEDIMENT] == map_size && fabs(summary->highest) <= KARST_MAX_METRES &&
           fabs(summary->rise) <= KARST_MAX_METRES && plane_is_sound(eroded, ERODED_AFTER) &&
           (!eroded_adds_change(eroded) || plane_is_sound(eroded, ERODED_BEFORE));
}

void karst_eroded_release(karst_eroded *eroded, eroded_part part, const karst_host *host) {
    karst_release(host, eroded->parts[part]);
    eroded->parts[part] = NULL;
}
