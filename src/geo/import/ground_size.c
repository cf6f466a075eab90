/**
 * The size on the ground of a grid that knows its place, whatever its projection makes of it. A grid in degrees, or in
 * a projection that is over 0.5% from the truth there, keeps its samples and gets its true size along its middle row
 * and column. One that its projection shears by over 3 degrees is resampled into a transverse Mercator around its
 * middle, and the corners that it does not reach are missing data.
 */
#include "core/base/maths.h"
#include "geo/import/source.h"

enum { STEPS = 256 };

/** A projection that is this close to the truth keeps its own metres, so that its samples keep their round spacing. */
static const double TRUE_ENOUGH = 0.005;

/** The cosine of the angle between rows and columns on the ground, at 3 degrees from a right angle. */
static const double MOST_SKEW = 0.05;

typedef struct globe {
    const karst_gdal *gdal;
    OGRCoordinateTransformationH to_angles; /**< NULL when the coordinates are angles already. */
    double degrees_per_unit, major_axis, axis_ratio;
} globe;

/** A straight line of the map, on the ellipsoid. */
typedef struct ground_line {
    double length;              /**< NaN where the projection has no inverse. */
    double longitude, latitude; /**< At its middle. */
    double direction[2];        /**< Likewise: a unit vector, east and north. */
} ground_line;

static ground_line measure_line(const globe *earth, double x0, double y0, double x1, double y1) {
    double x[STEPS + 1], y[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        x[i] = mix(x0, x1, (double)i / STEPS);
        y[i] = mix(y0, y1, (double)i / STEPS);
    }
    const bool is_placed = !earth->to_angles || earth->gdal->OCTTransform(earth->to_angles, STEPS + 1, x, y, NULL);
    const double unit = earth->degrees_per_unit, degree = earth->major_axis * KARST_PI / 180;
    const double ratio_squared = earth->axis_ratio * earth->axis_ratio;
    ground_line line = {.longitude = x[STEPS / 2] * unit, .latitude = y[STEPS / 2] * unit};
    for (int i = 0; i < STEPS; i++) {
        if (!is_placed || !isfinite(x[i] + y[i] + x[i + 1] + y[i + 1])) {
            return (ground_line){.length = NAN};
        }
        const double latitude = mix(y[i], y[i + 1], 0.5) * unit, sine = karst_sin_degrees(latitude);
        const double factor = 1 - (1 - ratio_squared) * sine * sine;
        const double east = remainder((x[i + 1] - x[i]) * unit, 360) * karst_cos_degrees(latitude) / sqrt(factor);
        const double north = (y[i + 1] - y[i]) * unit * ratio_squared / (factor * sqrt(factor));
        const double length = sqrt(east * east + north * north);
        line.length += length * degree;
        if (i == STEPS / 2) {
            line.direction[0] = east / length;
            line.direction[1] = north / length;
        }
    }
    return line;
}

/** The middle row and column of the mosaic's window, and its outer rows. */
typedef struct ground_lines {
    bool are_known; /**< Not in a local system, nor in a projection that PROJ does not know. */
    ground_line row, column, south, north;
} ground_lines;

static ground_lines measure_window(const import_job *job) {
    if (!import_is_on_globe(job)) {
        return (ground_lines){0};
    }
    const karst_gdal *gdal = job->gdal;
    OGRSpatialReferenceH system = job->placement.system;
    globe earth = {.gdal = gdal,
                   .degrees_per_unit = gdal->OSRGetAngularUnits(system, NULL) * 180 / KARST_PI,
                   .major_axis = gdal->OSRGetSemiMajor(system, NULL)};
    earth.axis_ratio = gdal->OSRGetSemiMinor(system, NULL) / earth.major_axis;
    if (!gdal->OSRIsGeographic(system)) {
        OGRSpatialReferenceH angles = gdal->OSRCloneGeogCS(system);
        gdal->OSRSetAxisMappingStrategy(angles, OAMS_TRADITIONAL_GIS_ORDER);
        earth.to_angles = gdal->OCTNewCoordinateTransformation(system, angles);
        gdal->OSRDestroySpatialReference(angles);
        if (!earth.to_angles) {
            return (ground_lines){0};
        }
    }
    const karst_georeference place = karst_mosaic_bounds(job);
    const double x = mix(place.west, place.east, 0.5), y = mix(place.south, place.north, 0.5);
    const ground_lines lines = {.are_known = true,
                                .row = measure_line(&earth, place.west, y, place.east, y),
                                .column = measure_line(&earth, x, place.south, x, place.north),
                                .south = measure_line(&earth, place.west, place.south, place.east, place.south),
                                .north = measure_line(&earth, place.west, place.north, place.east, place.north)};
    gdal->OCTDestroyCoordinateTransformation(earth.to_angles);
    return lines;
}

bool karst_find_unsheared_grid(import_job *job, grid_placement *grid) {
    const karst_gdal *gdal = job->gdal;
    const ground_lines lines = measure_window(job);
    const ground_line *row = &lines.row, *column = &lines.column;
    const double skew = row->direction[0] * column->direction[0] + row->direction[1] * column->direction[1];
    if (!(fabs(skew) > MOST_SKEW && fabs(row->latitude) < 89)) {
        return false;
    }
    // The spacing is that between the sheared rows or columns, so that no detail is lost.
    const double spacing =
        min_double(row->length / (job->window.width - 1), column->length / (job->window.height - 1)) *
        sqrt(1 - skew * skew);
    *grid = (grid_placement){.is_known = true, .across = {spacing, 0}, .down = {0, -spacing}};
    grid->system = gdal->OSRCloneGeogCS(job->placement.system);
    gdal->OSRSetTM(grid->system, row->latitude, row->longitude, 1, 0, 0);
    gdal->OSRSetAxisMappingStrategy(grid->system, OAMS_TRADITIONAL_GIS_ORDER);
    return true;
}

karst_status karst_measure_placed(import_job *job) {
    const karst_gdal *gdal = job->gdal;
    const karst_georeference *place = &job->georeference;
    OGRSpatialReferenceH system = job->placement.system;
    const double unit = system ? gdal->OSRGetLinearUnits(system, NULL) : 1;
    job->result.width = (job->window.width - 1) * job->placement.across[0] * unit;
    job->result.depth = (job->window.height - 1) * -job->placement.down[1] * unit;
    const ground_lines lines = measure_window(job);
    if (!lines.are_known) {
        return KARST_OK;
    }
    const bool is_in_angles = gdal->OSRIsGeographic(system);
    if (is_in_angles && max_double(fabs(lines.south.latitude), fabs(lines.north.latitude)) > 91) {
        return IMPORT_FAIL(job, job->sources->path, CODE_PLACEMENT,
                           "it claims to be in degrees, but reaches latitude %g; give --spacing", place->north);
    }
    if (isnan(lines.row.length + lines.column.length)) {
        return IMPORT_FAIL(job, job->sources->path, CODE_PLACEMENT,
                           "it lies outside its own projection; give --spacing");
    }
    if (min_double(lines.south.length, lines.north.length) < 0.9 * lines.row.length) {
        karst_import_warn(job, NULL, CODE_SUSPECT,
                          "latitudes %.1f to %.1f cannot lie flat without stretching; --bounds keeps a smaller part",
                          lines.south.latitude, lines.north.latitude);
    }
    if (is_in_angles || fabs(lines.row.length / job->result.width - 1) > TRUE_ENOUGH ||
        fabs(lines.column.length / job->result.depth - 1) > TRUE_ENOUGH) {
        job->result.width = lines.row.length;
        job->result.depth = lines.column.length;
        karst_import_note(job,
                          "The cells are not in ground metres, so the size is the true one at latitude %.2f; "
                          "--spacing changes that.",
                          lines.row.latitude);
    }
    return KARST_OK;
}
