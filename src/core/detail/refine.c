#include "core/detail/refine.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/detail/survey.h"

/** A spline reads one sample before a cell, and two after its first corner. */
enum { TAPS = 4 };

/** One call's memory. */
typedef struct refinement {
    const karst_detail *detail;
    const karst_host *host;
    detail_survey survey;
    float slack; /**< For karst_detail_interpolate(). */
    /** Rows of the survey, interpolated along X. Row z is kept at z modulo TAPS. */
    KARST_VECTOR_ALIGNED float widened[TAPS][FIELD_COUNT][DETAIL_ROW];
    detail_row row;
    float heights[DETAIL_ROW]; /**< Of that row. */
    float planes[];            /**< Of the survey. */
} refinement;

static void widen_row(refinement *work, int32_t source_z, detail_field field_count) {
    karst_detail_widen_fn *widen = KARST_PICK_KERNEL(work->host, karst_detail_widen);
    const size_t first = region_index(work->survey.window, work->row.x >> work->detail->halvings, source_z);
    for (detail_field field = 0; field < field_count; field++) {
        widen(&work->row, field, work->survey.fields[field] + first, work->slack,
              work->widened[source_z & (TAPS - 1)][field]);
    }
}

/**
 * Writes a region of a level, whose rows are `pitch` apart. With every field it is the ground, and with only the
 * smoothed ones it is the landforms.
 */
static void shape_region(refinement *work, int32_t level, karst_region samples, detail_field field_count,
                         float *heights, size_t pitch) {
    karst_detail_interpolate_fn *interpolate = KARST_PICK_KERNEL(work->host, karst_detail_interpolate);
    karst_detail_landforms_fn *add_landforms = KARST_PICK_KERNEL(work->host, karst_detail_landforms);
    karst_detail_finish_fn *finish = KARST_PICK_KERNEL(work->host, karst_detail_finish);
    const int32_t halvings = work->detail->halvings;
    detail_row *row = &work->row;
    row->detail = work->detail;
    row->step = 1 << level;
    row->x = samples.x * row->step;
    row->count = samples.width;
    int32_t unwidened = INT32_MIN;
    for (int32_t z = samples.z; z < samples.z + samples.depth; z++, heights += pitch) {
        row->z = z * row->step;
        const int32_t south = (row->z >> halvings) - 1;
        const float north = (float)(row->z & ((1 << halvings) - 1)) / (float)(1 << halvings);
        for (unwidened = max_int(unwidened, south); unwidened < south + TAPS; unwidened++) {
            widen_row(work, unwidened, field_count);
        }
        for (detail_field field = 0; field < field_count; field++) {
            const float *rows[TAPS];
            for (int32_t tap = 0; tap < TAPS; tap++) {
                rows[tap] = work->widened[(south + tap) & (TAPS - 1)][field];
            }
            interpolate(field, rows, north, work->slack, padded_count(row), row->fields[field]);
        }
        add_landforms(row, work->heights);
        if (field_count == FIELD_COUNT) {
            finish(row, work->heights);
        }
        memcpy(heights, work->heights, (size_t)row->count * sizeof *heights);
    }
}

/** Past the source's edge its slopes go on: the ground there is the ground inside, turned over. */
static void extend_line(float *line, ptrdiff_t stride, int32_t first, int32_t last, int32_t count) {
    for (int32_t i = 0; i < first; i++) {
        line[i * stride] = 2 * line[first * stride] - line[min_int(2 * first - i, last) * stride];
    }
    for (int32_t i = last + 1; i < count; i++) {
        line[i * stride] = 2 * line[last * stride] - line[max_int(2 * last - i, first) * stride];
    }
}

static karst_status read_window(const refinement *work, karst_coarse_reader *read, const void *user,
                                karst_error *error) {
    const karst_grid source = work->detail->source;
    const karst_region window = work->survey.window;
    const karst_region inside = region_intersect(window, (karst_region){0, 0, source.samples_x, source.samples_z});
    float *heights = work->survey.fields[FIELD_SAMPLE];
    KARST_TRY(read(user, inside, work->survey.scratch[0], error));
    region_copy(heights, window, work->survey.scratch[0], inside, inside, sizeof *heights);
    const int32_t west = inside.x - window.x, south = inside.z - window.z;
    for (int32_t z = south; z < south + inside.depth; z++) {
        extend_line(heights + (ptrdiff_t)z * window.width, 1, west, west + inside.width - 1, window.width);
    }
    for (int32_t x = 0; x < window.width; x++) {
        extend_line(heights + x, window.width, south, south + inside.depth - 1, window.depth);
    }
    return KARST_OK;
}

/** The source's samples that a spline reads for some samples, of which `per_cell` is the logarithm of those in a cell.
 */
static karst_region spline_reach(karst_region samples, int32_t per_cell) {
    const int32_t west = (samples.x >> per_cell) - 1, south = (samples.z >> per_cell) - 1;
    return (karst_region){west, south, ((samples.x + samples.width - 1) >> per_cell) + TAPS - 1 - west,
                          ((samples.z + samples.depth - 1) >> per_cell) + TAPS - 1 - south};
}

static karst_region survey_window(karst_region samples, int32_t per_cell) {
    return region_grow(spline_reach(spline_reach(samples, per_cell), 0), SURVEY_MARGIN);
}

static karst_status refine_block(refinement *work, karst_coarse_reader *read, const void *user, int32_t level,
                                 karst_region block, float *heights, size_t pitch, karst_error *error) {
    const int32_t halvings = work->detail->halvings;
    detail_survey *survey = &work->survey;
    survey->window = survey_window(block, halvings - level);
    KARST_TRY(read_window(work, read, user, error));
    KARST_PICK_KERNEL(work->host, karst_detail_survey)(work->detail, survey);

    const karst_region knots = spline_reach(block, halvings - level);
    const size_t window_pitch = (size_t)survey->window.width, first = region_index(survey->window, knots.x, knots.z);
    float *remainders = survey->fields[FIELD_REMAINDER] + first;
    shape_region(work, halvings, knots, FIELD_REMAINDER, remainders, window_pitch);
    for (size_t z = 0; z < (size_t)knots.depth; z++) {
        for (size_t i = z * window_pitch; i < z * window_pitch + (size_t)knots.width; i++) {
            remainders[i] = survey->fields[FIELD_SAMPLE][first + i] - remainders[i];
        }
    }
    shape_region(work, level, block, FIELD_COUNT, heights, pitch);

    // Rounding may have moved the source's own samples by a bit.
    const int32_t per_cell = halvings - level;
    for (int32_t z = divide_up(block.z, 1 << per_cell); z << per_cell < block.z + block.depth; z++) {
        for (int32_t x = divide_up(block.x, 1 << per_cell); x << per_cell < block.x + block.width; x++) {
            heights[(size_t)((z << per_cell) - block.z) * pitch + (size_t)((x << per_cell) - block.x)] =
                survey->fields[FIELD_SAMPLE][region_index(survey->window, x, z)];
        }
    }
    return KARST_OK;
}

karst_status karst_detail_refine(const karst_detail *detail, karst_coarse_reader *read, const void *user, int32_t level,
                                 karst_region samples, float *heights, const karst_host *host, karst_error *error) {
    // A block that starts just before a cell's edge has the largest window.
    const karst_region widest = {-1, -1, min_int(samples.width, DETAIL_ROW), min_int(samples.depth, DETAIL_ROW)};
    const size_t plane_size = region_area(survey_window(widest, detail->halvings - level));
    const size_t alignment = _Alignof(refinement);
    char *memory =
        karst_allocate(host, 1, alignment + sizeof(refinement) + (FIELD_COUNT + 2) * plane_size * sizeof(float));
    if (!memory) {
        return KARST_FAIL_MEMORY(error);
    }
    refinement *work = (refinement *)(void *)(memory + (alignment - (uintptr_t)memory % alignment));
    work->detail = detail;
    work->host = host;
    for (size_t plane = 0; plane < FIELD_COUNT + 2; plane++) {
        *(plane < FIELD_COUNT ? &work->survey.fields[plane] : &work->survey.scratch[plane - FIELD_COUNT]) =
            work->planes + plane * plane_size;
    }
    work->slack = (float)grid_widest_spacing(detail->source) / 2;
    karst_status status = KARST_OK;
    for (int32_t z = 0; status == KARST_OK && z < samples.depth; z += DETAIL_ROW) {
        for (int32_t x = 0; status == KARST_OK && x < samples.width; x += DETAIL_ROW) {
            const karst_region block =
                region_intersect((karst_region){samples.x + x, samples.z + z, DETAIL_ROW, DETAIL_ROW}, samples);
            status = refine_block(work, read, user, level, block, heights + region_index(samples, block.x, block.z),
                                  (size_t)samples.width, error);
        }
    }
    karst_release(host, memory);
    return status;
}
