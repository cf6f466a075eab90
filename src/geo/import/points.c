/** Lines of X, Y and Z, in any order, that lie on a regular grid. */
#include "core/base/host.h"
#include "core/base/maths.h"
#include "geo/import/text.h"

#include <stdlib.h>
#include <string.h>

#define NOT_A_GRID " make a grid of scattered points with gdal_grid"

/** In cells. Coordinates are rounded when they are written. */
static const double ON_GRID = 0.1;

/** The share of an axis below which two coordinates differ only by the errors of arithmetic. */
static const double SAME_COORDINATE = 1e-7;

enum { MOST_CELLS_PER_POINT = 100 };

typedef struct point {
    double at[2];
    float height;
    uint32_t line;
} point;

typedef struct point_list {
    point *items;
    size_t count, capacity;
} point_list;

typedef struct grid_axis {
    double first, step;
    double count;
    size_t used; /**< How many of its `count` places have a point. */
} grid_axis;

bool karst_is_points(const import_job *job, const import_source *source) {
    if (source->first_bytes[0] == 0xFF || source->first_bytes[0] == 0xFE) {
        return false; // UTF-16.
    }
    if (ENDS_WITH_ANY(source->name, ".xyz", ".csv", ".tsv")) {
        return true;
    }
    GDALDriverH driver = job->gdal->GDALIdentifyDriverEx(source->location, GDAL_OF_RASTER, NULL, NULL);
    return driver ? strcmp(job->gdal->GDALGetDriverShortName(driver), "XYZ") == 0 : ENDS_WITH_ANY(source->name, ".txt");
}

static karst_status read_point(text_reader *reader, const table_columns *columns, point_list *points) {
    import_job *job = reader->job;
    karst_text_split(reader, reader->line, columns->separator);
    int filled = reader->field_count;
    while (filled > 0 && !*reader->fields[filled - 1]) {
        filled--;
    }
    if (filled == 0 || karst_text_is_comment(reader)) {
        return KARST_OK;
    }
    if (columns->separator == ',' && filled > columns->count) {
        return IMPORT_FAIL(job, reader->source->path, CODE_UNREADABLE,
                           "line %lld has %d values, and not %d; a comma cannot also mark decimals or thousands",
                           reader->line_number, filled, columns->count);
    }
    static const char *const names[] = {"the X", "the Y", "the Z"};
    double values[AXIS_COUNT] = {0, 0, NAN};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (columns->index[axis] >= reader->field_count) {
            return IMPORT_FAIL(job, reader->source->path, CODE_UNREADABLE, "line %lld has no %c: '%.60s'",
                               reader->line_number, 'X' + axis, reader->line);
        }
        const char *field = reader->fields[columns->index[axis]];
        if (axis != AXIS_Z || !karst_text_is_missing(field)) {
            KARST_TRY(karst_text_number(reader, field, names[axis], &values[axis]));
        }
    }
    if (!karst_reserve(&job->host, (void *)&points->items, &points->capacity, points->count + 1, sizeof(point))) {
        return KARST_FAIL_MEMORY(job->error);
    }
    points->items[points->count++] =
        (point){{values[AXIS_X], values[AXIS_Y]}, (float)values[AXIS_Z], (uint32_t)reader->line_number};
    return KARST_OK;
}

static karst_status read_points(text_reader *reader, table_columns *columns, point_list *points) {
    KARST_TRY(karst_read_columns(reader, columns));
    while (reader->line) {
        KARST_TRY(read_point(reader, columns, points));
        KARST_TRY(karst_text_next(reader));
    }
    if (reader->decimal_mark == ',' && reader->may_be_thousands && columns->separator != ';') {
        return IMPORT_FAIL(reader->job, reader->source->path, CODE_UNREADABLE,
                           "the comma in a number of line %lld could mark thousands or decimals; write decimals with "
                           "a point, and no marks for thousands",
                           reader->mark_line);
    }
    return KARST_OK;
}

/** Leaves the distinct coordinates along an axis in `values`, in ascending order, and returns how many. */
static size_t list_coordinates(const point_list *points, int axis, double *values) {
    size_t count = 0, distinct = 1;
    for (size_t i = 0; i < points->count; i++) {
        values[count] = points->items[i].at[axis];
        count += count == 0 || values[count] != values[count - 1];
    }
    qsort(values, count, sizeof *values, compare_doubles);
    const double least_gap = (values[count - 1] - values[0]) * SAME_COORDINATE;
    for (size_t i = 1; i < count; i++) {
        values[distinct] = values[i];
        distinct += values[distinct] - values[distinct - 1] > least_gap;
    }
    return distinct;
}

/** The step starts as the median gap, which a stray point does not change, and grows more exact along the axis. */
static grid_axis fit_axis(const point_list *points, int axis, double *values, double *gaps) {
    const size_t count = list_coordinates(points, axis, values);
    grid_axis fit = {.first = values[0], .step = 1, .count = 1, .used = count};
    for (size_t i = 1; i < count; i++) {
        gaps[i - 1] = values[i] - values[i - 1];
    }
    qsort(gaps, count - 1, sizeof *gaps, compare_doubles);
    fit.step = count > 1 ? gaps[(count - 2) / 2] : 1;
    for (size_t i = 1; i < count; i++) {
        const double cells = (values[i] - fit.first) / fit.step, index = floor(cells + 0.5);
        fit.step = index > 0 && fabs(cells - index) < ON_GRID ? (values[i] - fit.first) / index : fit.step;
        fit.count = index + 1;
    }
    return fit;
}

static karst_status fit_grid(import_job *job, import_source *source, const point_list *points, grid_axis axes[2]) {
    double *room = karst_allocate(&job->host, points->count, 2 * sizeof(double));
    if (!room) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (int axis = 0; axis < 2; axis++) {
        axes[axis] = fit_axis(points, axis, room, room + points->count);
    }
    karst_release(&job->host, room);
    const size_t lines = axes[0].used > axes[1].used ? axes[0].used : axes[1].used;
    if (lines == points->count) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                           "its points form no rows and columns; name X, Y and Z in a header, or" NOT_A_GRID);
    }
    const double cells = axes[0].count * axes[1].count;
    if (!(cells <= MOST_CELLS_PER_POINT * (double)points->count) ||
        max_double(axes[0].count, axes[1].count) > KARST_MAX_WORLD_SAMPLES) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                           "its %zu points would fill little of a grid of %.0f x %.0f; remove those that lie far off, "
                           "or" NOT_A_GRID,
                           points->count, axes[0].count, axes[1].count);
    }
    source->width = (int32_t)axes[0].count;
    source->height = (int32_t)axes[1].count;
    return KARST_OK;
}

static karst_status fill_grid(import_job *job, import_source *source, const point_list *points,
                              const grid_axis axes[2]) {
    height_grid grid;
    KARST_TRY(karst_height_grid_allocate(job, &grid, source->width, source->height));
    source->image = (karst_image){(uint32_t)grid.width, (uint32_t)grid.height, 1, KARST_PIXEL_F32, grid.values};
    for (size_t i = 0; i < grid_area(&grid); i++) {
        grid.values[i] = NAN;
    }
    for (const point *item = points->items; item < points->items + points->count; item++) {
        int32_t index[2];
        for (int axis = 0; axis < 2; axis++) {
            const double cells = (item->at[axis] - axes[axis].first) / axes[axis].step;
            index[axis] = (int32_t)clamp_double(cells + 0.5, 0, axes[axis].count - 1);
            if (fabs(cells - index[axis]) > ON_GRID) {
                return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                                   "the %c of line %u is %.12g, off the grid of step %.6g from %.12g; correct it, "
                                   "or" NOT_A_GRID,
                                   'X' + axis, item->line, item->at[axis], axes[axis].step, axes[axis].first);
            }
        }
        float *height = grid_row(&grid, grid.height - 1 - index[1]) + index[0];
        if (fabsf(*height - item->height) > 0) {
            return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                               "line %u gives the height %.9g to a point that already has %.9g; remove one of them",
                               item->line, item->height, *height);
        }
        *height = isnan(item->height) ? *height : item->height;
    }
    return KARST_OK;
}

static karst_status place(import_job *job, import_source *source, const table_columns *columns,
                          const grid_axis axes[2]) {
    const double stated = columns->is_in_degrees ? 0 : karst_unit_named(columns->unit[AXIS_X]);
    const double unit = stated > 0 ? stated : 1;
    const double north = axes[1].first + (axes[1].count - 1) * axes[1].step;
    source->placement = (grid_placement){.is_known = true,
                                         .origin = {axes[0].first * unit, north * unit},
                                         .across = {axes[0].step * unit, 0},
                                         .down = {0, -axes[1].step * unit}};
    if (columns->is_in_degrees) {
        source->placement.system = karst_system_named(job->gdal, "EPSG:4326");
    } else if (stated == 0) {
        karst_guess_system(job, source);
    }
    source->scale = columns->is_depth ? -1 : 1;
    return karst_apply_height_unit(job, source, columns->unit[AXIS_Z], unit < 1 ? unit : 1);
}

karst_status karst_open_points(import_job *job, import_source *source) {
    source->read = karst_read_image;
    text_reader reader;
    table_columns columns;
    point_list points = {0};
    grid_axis axes[2];
    karst_status status = karst_text_open(job, source, &reader);
    status = status == KARST_OK ? read_points(&reader, &columns, &points) : status;
    karst_text_close(&reader);
    status = status == KARST_OK ? fit_grid(job, source, &points, axes) : status;
    status = status == KARST_OK ? fill_grid(job, source, &points, axes) : status;
    karst_release(&job->host, points.items);
    return status == KARST_OK ? place(job, source, &columns, axes) : status;
}
