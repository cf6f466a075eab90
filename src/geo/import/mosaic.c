/** The sources on one north-up grid, which is the first one's own wherever it can be. */
#include "core/base/host.h"
#include "core/base/maths.h"
#include "geo/import/source.h"

#include <string.h>

/** In cells. Text formats round the corner and the size of a cell. */
static const double ALIGNED = 0.01;
static const double MOST_CELLS = 1 << 20;
enum { EDGE_POINTS = 17 };

static void locate(const grid_placement *place, double column, double row, double *x, double *y) {
    *x = place->origin[0] + column * place->across[0] + row * place->down[0];
    *y = place->origin[1] + column * place->across[1] + row * place->down[1];
}

static void index_of(const grid_placement *place, double x, double y, double *column, double *row) {
    const double east = x - place->origin[0], north = y - place->origin[1];
    const double area = place->across[0] * place->down[1] - place->across[1] * place->down[0];
    *column = (east * place->down[1] - north * place->down[0]) / area;
    *row = (north * place->across[0] - east * place->across[1]) / area;
}

/** How far X runs once round the globe, for the systems whose maps join up there; otherwise 0. */
static double period_of(const import_job *job, OGRSpatialReferenceH system) {
    if (system && job->gdal->OSRIsGeographic(system)) {
        return floor(2 * KARST_PI / job->gdal->OSRGetAngularUnits(system, NULL) + 0.5);
    }
    const char *code = system ? job->gdal->OSRGetAuthorityCode(system, NULL) : NULL;
    return code && strcmp(code, "3857") == 0 ? 2 * MERCATOR_HALF_WORLD : 0;
}

/** What to add to `x`, in whole turns of the globe, to bring it nearest to `near`. */
static double turns_toward(double near, double x, double period) {
    return period > 0 ? period * floor((near - x) / period + 0.5) : 0;
}

static double middle_of(const import_source *source) {
    double x, y;
    locate(&source->placement, (source->width - 1) / 2.0, (source->height - 1) / 2.0, &x, &y);
    return x;
}

static bool shares_system(const import_job *job, const import_source *source) {
    OGRSpatialReferenceH own = source->placement.system, common = job->placement.system;
    return own == common || (own && common && job->gdal->OSRIsSame(own, common));
}

/** Moves sources across the 180th meridian, to the first one's side of it, if that makes the mosaic narrower. */
static void join_across_antimeridian(import_job *job) {
    const double period = period_of(job, job->placement.system), first = middle_of(job->sources);
    karst_range given = {first, first}, joined = given;
    import_source *end = job->sources + (period > 0 ? job->source_count : 0);
    for (const import_source *source = job->sources; source < end; source++) {
        const double x = shares_system(job, source) ? middle_of(source) : first;
        const double moved = x + turns_toward(first, x, period);
        given = (karst_range){min_double(given.low, x), max_double(given.high, x)};
        joined = (karst_range){min_double(joined.low, moved), max_double(joined.high, moved)};
    }
    const bool is_narrower = joined.high - joined.low < given.high - given.low - job->placement.across[0];
    for (import_source *source = job->sources; is_narrower && source < end; source++) {
        source->placement.origin[0] += shares_system(job, source) ? turns_toward(first, middle_of(source), period) : 0;
    }
}

/** Finds where the source lies, counted from the first source's first sample. */
static karst_status find_extent(import_job *job, import_source *source, OGRCoordinateTransformationH to_mosaic) {
    karst_range columns = {INFINITY, -INFINITY}, rows = columns;
    double first[2] = {0};
    const double period = to_mosaic ? period_of(job, job->placement.system) : 0;
    source->is_aligned = !to_mosaic;
    for (int i = 0; i < EDGE_POINTS * EDGE_POINTS; i++) {
        const int across = i % EDGE_POINTS, down = i / EDGE_POINTS;
        const double own_column = (double)source->width * across / (EDGE_POINTS - 1) - 0.5;
        const double own_row = (double)source->height * down / (EDGE_POINTS - 1) - 0.5;
        double x, y, column, row;
        locate(&source->placement, own_column, own_row, &x, &y);
        const bool is_placed = !to_mosaic || job->gdal->OCTTransform(to_mosaic, 1, &x, &y, NULL);
        x += turns_toward(middle_of(job->sources), x, period);
        index_of(&job->placement, x, y, &column, &row);
        if (!is_placed || !(fabs(column) < MOST_CELLS && fabs(row) < MOST_CELLS)) {
            return IMPORT_FAIL(job, source->path, CODE_PLACEMENT,
                               "it reaches over a million samples from the corner of %s; import it in parts, or apart",
                               job->sources->path);
        }
        if (i == 0) {
            first[0] = floor(column - own_column + 0.5);
            first[1] = floor(row - own_row + 0.5);
        }
        source->is_aligned &=
            fabs(column - own_column - first[0]) < ALIGNED && fabs(row - own_row - first[1]) < ALIGNED;
        columns = (karst_range){min_double(columns.low, column), max_double(columns.high, column)};
        rows = (karst_range){min_double(rows.low, row), max_double(rows.high, row)};
    }
    // It reaches to the edges of its outer cells, so that neighbours on another grid leave no seam.
    sample_window *extent = &source->extent;
    extent->x = (int32_t)ceil(columns.low - ALIGNED);
    extent->y = (int32_t)ceil(rows.low - ALIGNED);
    extent->width = (int32_t)floor(columns.high + ALIGNED) - extent->x + 1;
    extent->height = (int32_t)floor(rows.high + ALIGNED) - extent->y + 1;
    return KARST_OK;
}

static karst_status place_source(import_job *job, import_source *source) {
    OGRSpatialReferenceH own = source->placement.system, common = job->placement.system;
    if (!source->placement.is_known || !own != !common) {
        return IMPORT_FAIL(job, (own && source->placement.is_known ? job->sources : source)->path, CODE_PLACEMENT,
                           MOSAIC_NEEDS);
    }
    if (shares_system(job, source)) {
        return find_extent(job, source, NULL);
    }
    OGRCoordinateTransformationH to_mosaic = job->gdal->OCTNewCoordinateTransformation(own, common);
    source->to_source = job->gdal->OCTNewCoordinateTransformation(common, own);
    const karst_status status =
        to_mosaic && source->to_source
            ? find_extent(job, source, to_mosaic)
            : IMPORT_FAIL(job, source->path, CODE_PLACEMENT, "its coordinate system cannot be turned into that of %s",
                          job->sources->path);
    job->gdal->OCTDestroyCoordinateTransformation(to_mosaic);
    return status;
}

static karst_status place_on_map(import_job *job) {
    grid_placement *place = &job->placement;
    *place = job->sources->placement;
    place->across[0] = sqrt(place->across[0] * place->across[0] + place->across[1] * place->across[1]);
    place->down[1] = -sqrt(place->down[0] * place->down[0] + place->down[1] * place->down[1]);
    place->across[1] = place->down[0] = 0;
    join_across_antimeridian(job);
    for (uint32_t i = 0; i < job->source_count; i++) {
        KARST_TRY(place_source(job, &job->sources[i]));
    }
    return KARST_OK;
}

static karst_status place_sources(import_job *job) {
    import_source *first = job->sources;
    if (first->placement.is_known) {
        KARST_TRY(place_on_map(job));
    } else if (job->source_count > 1) {
        KARST_TRY(karst_place_named_tiles(job));
    } else {
        first->is_aligned = true;
        first->extent = (sample_window){0, 0, first->width, first->height};
    }
    if (!first->placement.is_known && !first->sidecar && !job->desc.south_row_first) {
        karst_import_note(job, "The file does not say where it lies, so its first row is taken as north; "
                               "--first-row changes that.");
    }
    int32_t west = INT32_MAX, north = INT32_MAX, east = INT32_MIN, south = INT32_MIN;
    for (import_source *source = first; source < first + job->source_count; source++) {
        west = min_int(west, source->extent.x);
        north = min_int(north, source->extent.y);
        east = max_int(east, source->extent.x + source->extent.width);
        south = max_int(south, source->extent.y + source->extent.height);
    }
    job->window = (sample_window){west, north, east - west, south - north};
    return KARST_OK;
}

static karst_status keep_bounds(import_job *job) {
    const double *bounds = job->desc.bounds;
    sample_window *window = &job->window;
    if (!job->placement.is_known || job->desc.crop[2] > 0) {
        return IMPORT_FAIL(job, job->sources->path, CODE_PLACEMENT,
                           "--bounds needs a file that says where it lies, and no --crop beside it");
    }
    double left, top, right, bottom;
    // Across the 180th meridian, the western bound is the greater.
    const karst_georeference whole = karst_mosaic_bounds(job);
    const double period = period_of(job, job->placement.system),
                 east = bounds[2] + (bounds[2] < bounds[0] ? period : 0);
    const double shift = turns_toward(mix(whole.west, whole.east, 0.5), mix(bounds[0], east, 0.5), period);
    index_of(&job->placement, bounds[0] + shift, bounds[3], &left, &top);
    index_of(&job->placement, east + shift, bounds[1], &right, &bottom);
    left = max_double(ceil(left - ALIGNED), window->x);
    top = max_double(ceil(top - ALIGNED), window->y);
    right = min_double(floor(right + ALIGNED), window->x + window->width - 1);
    bottom = min_double(floor(bottom + ALIGNED), window->y + window->height - 1);
    if (!(right > left && bottom > top)) {
        return IMPORT_FAIL(job, job->sources->path, CODE_PLACEMENT,
                           "--bounds keeps nothing of the input, whose own are %.10g,%.10g,%.10g,%.10g", whole.west,
                           whole.south, whole.east, whole.north);
    }
    *window = (sample_window){(int32_t)left, (int32_t)top, (int32_t)(right - left) + 1, (int32_t)(bottom - top) + 1};
    return KARST_OK;
}

karst_georeference karst_mosaic_bounds(const import_job *job) {
    const sample_window *window = &job->window;
    karst_georeference bounds = {0};
    locate(&job->placement, window->x, window->y, &bounds.west, &bounds.north);
    locate(&job->placement, window->x + window->width - 1, window->y + window->height - 1, &bounds.east, &bounds.south);
    return bounds;
}

/** No spacing undoes a shear, so such a mosaic is resampled onto a grid that covers the same ground. */
static karst_status undo_shear(import_job *job) {
    import_source kept = {.path = job->sources->path,
                          .width = job->window.width,
                          .height = job->window.height,
                          .placement = job->placement};
    locate(&job->placement, job->window.x, job->window.y, &kept.placement.origin[0], &kept.placement.origin[1]);
    grid_placement grid;
    if (!karst_find_unsheared_grid(job, &grid)) {
        return KARST_OK;
    }
    job->placement = grid;
    job->own_system = grid.system;
    karst_status status = place_source(job, &kept);
    job->gdal->OCTDestroyCoordinateTransformation(kept.to_source);
    job->window = kept.extent;
    for (uint32_t i = 0; i < job->source_count && status == KARST_OK; i++) {
        job->gdal->OCTDestroyCoordinateTransformation(job->sources[i].to_source);
        status = place_source(job, &job->sources[i]);
    }
    karst_import_note(job, "Its projection shears the ground here, so it is resampled; --spacing keeps its samples.");
    return status;
}

karst_status karst_import_lay_mosaic(import_job *job) {
    KARST_TRY(place_sources(job));
    sample_window *window = &job->window;
    const uint32_t *crop = job->desc.crop;
    const double *bounds = job->desc.bounds;
    if (bounds[0] != 0 || bounds[1] != 0 || bounds[2] != 0 || bounds[3] != 0) {
        KARST_TRY(keep_bounds(job));
    } else if (crop[0] || crop[1] || crop[2] || crop[3]) {
        if ((int64_t)crop[0] + crop[2] > window->width || (int64_t)crop[1] + crop[3] > window->height) {
            return IMPORT_FAIL(job, job->sources->path, CODE_PLACEMENT,
                               "--crop reaches past the input's %dx%d samples; it counts samples, and --bounds takes "
                               "map coordinates",
                               window->width, window->height);
        }
        *window = (sample_window){window->x + (int32_t)crop[0], window->y + (int32_t)crop[1], (int32_t)crop[2],
                                  (int32_t)crop[3]};
    }
    if (window->width < 2 || window->height < 2) {
        return IMPORT_FAIL(job, job->sources->path, CODE_NO_RELIEF, "%dx%d samples are too few; a terrain needs 2x2",
                           window->width, window->height);
    }
    return job->desc.spacing == 0 ? undo_shear(job) : KARST_OK;
}

/** Bilinear among the neighbours that are not missing, out to the edge of the outer cells. */
static float interpolate(const height_grid *grid, double column, double row) {
    if (!(column > -0.5 - ALIGNED && column < grid->width - 0.5 + ALIGNED && row > -0.5 - ALIGNED &&
          row < grid->height - 0.5 + ALIGNED)) {
        return NAN;
    }
    // Rounded, so that a grid which is only mirrored keeps its samples untouched.
    column = clamp_double(floor(column * 1024 + 0.5) / 1024, 0, grid->width - 1);
    row = clamp_double(floor(row * 1024 + 0.5) / 1024, 0, grid->height - 1);
    double sum = 0, total = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int32_t x = (int32_t)column + corner % 2, y = (int32_t)row + corner / 2;
        const double weight = (1 - fabs(column - x)) * (1 - fabs(row - y));
        if (weight > 0 && !isnan(grid_row(grid, y)[x])) {
            sum += weight * grid_row(grid, y)[x];
            total += weight;
        }
    }
    return total >= 0.5 ? (float)(sum / total) : NAN;
}

static karst_status resample_source(import_job *job, import_source *source, int32_t left, int32_t top,
                                    const height_grid *part) {
    if (!source->whole.values) {
        if (source->width > KARST_MAX_SAMPLES || source->height > KARST_MAX_SAMPLES) {
            return KARST_FAIL_LIMIT(job->error,
                                    "%s has to be turned or resampled, for which the limit is %d samples a "
                                    "side; use gdalwarp first",
                                    source->path, KARST_MAX_SAMPLES);
        }
        KARST_TRY(karst_height_grid_allocate(job, &source->whole, source->width, source->height));
        KARST_TRY(karst_import_read_source(job, source, 0, 0, &source->whole));
    }
    const double period = source->to_source ? period_of(job, source->placement.system) : 0, middle = middle_of(source);
    for (int32_t j = 0; j < part->height; j++) {
        for (int32_t i = 0; i < part->width; i++) {
            double x, y, column, row;
            locate(&job->placement, left + i, top + j, &x, &y);
            const bool is_placed = !source->to_source || job->gdal->OCTTransform(source->to_source, 1, &x, &y, NULL);
            index_of(&source->placement, x + turns_toward(middle, x, period), y, &column, &row);
            grid_row(part, j)[i] = is_placed ? interpolate(&source->whole, column, row) : NAN;
        }
    }
    return KARST_OK;
}

static karst_status read_part(import_job *job, import_source *source, int32_t left, int32_t top,
                              const height_grid *part) {
    return source->is_aligned
               ? karst_import_read_source(job, source, left - source->extent.x, top - source->extent.y, part)
               : resample_source(job, source, left, top, part);
}

static karst_status paste(import_job *job, import_source *source, int32_t first_row, const height_grid *rows) {
    const sample_window *extent = &source->extent;
    const int32_t left = max_int(extent->x, job->window.x), top = max_int(extent->y, first_row);
    const int32_t width = min_int(extent->x + extent->width, job->window.x + rows->width) - left;
    const int32_t height = min_int(extent->y + extent->height, first_row + rows->height) - top;
    if (width <= 0 || height <= 0) {
        return KARST_OK;
    }
    height_grid part;
    KARST_TRY(karst_height_grid_allocate(job, &part, width, height));
    const karst_status status = read_part(job, source, left, top, &part);
    for (int32_t y = 0; y < height && status == KARST_OK; y++) {
        const float *from = grid_row(&part, y);
        float *to = grid_row(rows, top - first_row + y) + (left - job->window.x);
        for (int32_t x = 0; x < width; x++) {
            to[x] = isnan(from[x]) ? to[x] : from[x];
        }
    }
    karst_release(&job->host, part.values);
    return status;
}

karst_status karst_mosaic_read(import_job *job, int32_t first_row, const height_grid *rows) {
    if (job->source_count == 1) {
        return read_part(job, job->sources, job->window.x, job->window.y + first_row, rows);
    }
    for (size_t i = 0; i < grid_area(rows); i++) {
        rows->values[i] = NAN;
    }
    for (uint32_t i = 0; i < job->source_count; i++) {
        import_source *source = &job->sources[i];
        const int32_t top = job->window.y + first_row, end = top + rows->height;
        KARST_TRY(paste(job, source, top, rows));
        // Only the sources that go on into the next band are held.
        if (source->extent.y >= end || source->extent.y + source->extent.height <= end) {
            karst_source_suspend(job, source);
        }
    }
    return KARST_OK;
}
