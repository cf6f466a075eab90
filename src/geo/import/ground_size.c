/** The size on the ground of a grid that knows its place, whatever its projection makes of it. */
#include "core/base/maths.h"
#include "geo/import/source.h"

enum { STEPS = 256 };

/** A projection that is this close to the truth keeps its own metres, so that its samples keep their round spacing. */
static const double TRUE_ENOUGH = 0.005;

typedef struct globe {
    const karst_gdal *gdal;
    OGRCoordinateTransformationH to_angles; /**< NULL when the coordinates are angles already. */
    double degrees_per_unit, major_axis, axis_ratio;
} globe;

/** A straight line of the map, on the ellipsoid. */
typedef struct ground_line {
    double length;       /**< NaN where the projection has no inverse. */
    double latitude;     /**< At its middle. */
    double direction[2]; /**< Likewise: a unit vector, east and north. */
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
    ground_line line = {.latitude = y[STEPS / 2] * unit};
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

static void warn_of_distortion(import_job *job, const globe *earth, const ground_line *row, const ground_line *column) {
    const karst_georeference *place = &job->georeference;
    const ground_line south = measure_line(earth, place->west, place->south, place->east, place->south);
    const ground_line north = measure_line(earth, place->west, place->north, place->east, place->north);
    const double skew = row->direction[0] * column->direction[0] + row->direction[1] * column->direction[1];
    if (min_double(south.length, north.length) < 0.9 * row->length) {
        karst_import_warn(job, NULL, CODE_SUSPECT,
                          "latitudes %.1f to %.1f cannot lie flat without stretching; --bounds keeps a smaller part",
                          south.latitude, north.latitude);
    } else if (fabs(skew) > 0.1 && fabs(row->latitude) < 89) {
        karst_import_warn(job, NULL, CODE_SUSPECT,
                          "its projection shears the ground here; bring it into the local UTM zone with gdalwarp");
    }
}

static karst_status measure_on(import_job *job, const globe *earth) {
    const karst_georeference *place = &job->georeference;
    const double x = mix(place->west, place->east, 0.5), y = mix(place->south, place->north, 0.5);
    const ground_line row = measure_line(earth, place->west, y, place->east, y);
    const ground_line column = measure_line(earth, x, place->south, x, place->north);
    if (!earth->to_angles && max_double(fabs(place->south), fabs(place->north)) * earth->degrees_per_unit > 91) {
        return IMPORT_FAIL(job, job->sources->path, CODE_PLACEMENT,
                           "it claims to be in degrees, but reaches latitude %g; give --spacing", place->north);
    }
    if (isnan(row.length + column.length)) {
        return IMPORT_FAIL(job, job->sources->path, CODE_PLACEMENT,
                           "it lies outside its own projection; give --spacing");
    }
    warn_of_distortion(job, earth, &row, &column);
    if (!earth->to_angles || fabs(row.length / job->result.width - 1) > TRUE_ENOUGH ||
        fabs(column.length / job->result.depth - 1) > TRUE_ENOUGH) {
        job->result.width = row.length;
        job->result.depth = column.length;
        karst_import_note(job,
                          "The cells are not in ground metres, so the size is the true one at latitude %.2f; "
                          "--spacing changes that.",
                          row.latitude);
    }
    return KARST_OK;
}

karst_status karst_measure_placed(import_job *job) {
    const karst_gdal *gdal = job->gdal;
    OGRSpatialReferenceH system = job->placement.system;
    const double unit = system ? gdal->OSRGetLinearUnits(system, NULL) : 1;
    job->result.width = (job->window.width - 1) * job->placement.across[0] * unit;
    job->result.depth = (job->window.height - 1) * -job->placement.down[1] * unit;
    if (!import_is_on_globe(job)) {
        return KARST_OK;
    }
    globe earth = {.gdal = gdal,
                   .degrees_per_unit = gdal->OSRGetAngularUnits(system, NULL) * 180 / KARST_PI,
                   .major_axis = gdal->OSRGetSemiMajor(system, NULL)};
    earth.axis_ratio = gdal->OSRGetSemiMinor(system, NULL) / earth.major_axis;
    if (gdal->OSRIsGeographic(system)) {
        return measure_on(job, &earth);
    }
    OGRSpatialReferenceH angles = gdal->OSRCloneGeogCS(system);
    gdal->OSRSetAxisMappingStrategy(angles, OAMS_TRADITIONAL_GIS_ORDER);
    earth.to_angles = gdal->OCTNewCoordinateTransformation(system, angles);
    // A projection that PROJ does not know keeps its own metres.
    const karst_status status = earth.to_angles ? measure_on(job, &earth) : KARST_OK;
    gdal->OCTDestroyCoordinateTransformation(earth.to_angles);
    gdal->OSRDestroySpatialReference(angles);
    return status;
}
