/** The true size of the ground, or a likely one where the input does not say. */
#include "core/base/maths.h"
#include "geo/import/source.h"

#include <string.h>

/** The mean rise over run of ordinary mountains, and the most that is believable. */
static const double LIKELY_GRADIENT = 0.45, STEEPEST_GRADIENT = 1.5;
/** Metres from sea level that no peak or trench reaches. */
static const double BEYOND_EARTH = 12000;
enum { MERIDIAN_STEPS = 64, PROBED_SIDE = 256 };

/** On the system's ellipsoid: along the middle parallel, and along a meridian. */
static void measure_degrees(import_job *job, double longitudes, double south, double middle, double north) {
    const double major = job->gdal->OSRGetSemiMajor(job->placement.system, NULL);
    const double ratio = job->gdal->OSRGetSemiMinor(job->placement.system, NULL) / major;
    const double eccentricity_squared = 1 - ratio * ratio, degree = major * KARST_PI / 180;
    const double sine = karst_sin_degrees(middle);
    job->result.width = longitudes * degree * karst_cos_degrees(middle) / sqrt(1 - eccentricity_squared * sine * sine);
    job->result.depth = 0;
    for (int i = 0; i < MERIDIAN_STEPS; i++) {
        const double step_sine = karst_sin_degrees(mix(south, north, (i + 0.5) / MERIDIAN_STEPS));
        const double factor = 1 - eccentricity_squared * step_sine * step_sine;
        job->result.depth += (north - south) / MERIDIAN_STEPS * degree * ratio * ratio / (factor * sqrt(factor));
    }
    karst_import_note(job,
                      "The cells are not in ground metres, so the size is the true one at latitude %.2f; "
                      "--spacing changes that.",
                      middle);
    if (karst_cos_degrees(max_double(fabs(south), fabs(north))) < 0.9 * karst_cos_degrees(middle)) {
        karst_import_warn(job, NULL, CODE_SUSPECT,
                          "latitudes %.1f to %.1f cannot lie flat without stretching; --bounds keeps a smaller part",
                          south, north);
    }
}

/** Projections of the whole world, whose metres are far from those on the ground. */
static bool is_stretched(const import_job *job) {
    const char *method = job->gdal->OSRGetAttrValue(job->placement.system, "PROJECTION", 0);
    return method && (strncmp(method, "Mercator", 8) == 0 || strstr(method, "Pseudo_Mercator") ||
                      strcmp(method, "Equirectangular") == 0);
}

static karst_status measure_stretched(import_job *job) {
    const karst_gdal *gdal = job->gdal;
    const karst_georeference *place = &job->georeference;
    OGRSpatialReferenceH globe = gdal->OSRCloneGeogCS(job->placement.system);
    gdal->OSRSetAxisMappingStrategy(globe, OAMS_TRADITIONAL_GIS_ORDER);
    OGRCoordinateTransformationH to_degrees = gdal->OCTNewCoordinateTransformation(job->placement.system, globe);
    // A quarter of the width, so that even the whole world spans less than half a turn.
    double x[] = {mix(place->west, place->east, 0.375), mix(place->west, place->east, 0.625), place->west};
    double y[] = {place->south, mix(place->south, place->north, 0.5), place->north};
    const bool is_placed = to_degrees && gdal->OCTTransform(to_degrees, 3, x, y, NULL);
    gdal->OCTDestroyCoordinateTransformation(to_degrees);
    gdal->OSRDestroySpatialReference(globe);
    if (!is_placed) {
        return IMPORT_FAIL(job, job->sources->path, CODE_PLACEMENT,
                           "it lies outside its own projection; give --spacing");
    }
    measure_degrees(job, 4 * fmod(x[1] - x[0] + 360, 360), y[0], y[1], y[2]);
    return KARST_OK;
}

static karst_status measure_placed(import_job *job) {
    const karst_georeference *place = &job->georeference;
    OGRSpatialReferenceH system = job->placement.system;
    if (system && job->gdal->OSRIsGeographic(system)) {
        const double unit = job->gdal->OSRGetAngularUnits(system, NULL) * 180 / KARST_PI;
        if (max_double(fabs(place->south), fabs(place->north)) * unit > 91) {
            return IMPORT_FAIL(job, job->sources->path, CODE_PLACEMENT,
                               "it claims to be in degrees, but reaches latitude %g; give --spacing", place->north);
        }
        measure_degrees(job, (place->east - place->west) * unit, place->south * unit,
                        mix(place->south, place->north, 0.5) * unit, place->north * unit);
        return KARST_OK;
    }
    if (system && is_stretched(job)) {
        return measure_stretched(job);
    }
    const double unit = system ? job->gdal->OSRGetLinearUnits(system, NULL) : 1;
    job->result.width = (job->window.width - 1) * job->placement.across[0] * unit;
    job->result.depth = (job->window.height - 1) * -job->placement.down[1] * unit;
    return KARST_OK;
}

static karst_status name_system(import_job *job) {
    const karst_gdal *gdal = job->gdal;
    const char *authority = gdal->OSRGetAuthorityName(job->placement.system, NULL);
    const char *code = gdal->OSRGetAuthorityCode(job->placement.system, NULL);
    char *text = NULL;
    if (authority && code) {
        job->georeference.crs = karst_import_text(job, "%s:%s", authority, code);
    } else if (gdal->OSRExportToWkt(job->placement.system, &text) == OGRERR_NONE) {
        job->georeference.crs = karst_import_text(job, "%s", text);
    } else {
        job->georeference.crs = "";
    }
    gdal->VSIFree(text);
    return job->georeference.crs ? KARST_OK : KARST_FAIL_MEMORY(job->error);
}

/** The mean rise between neighbouring samples of the input. */
static double mean_rise(const import_job *job) {
    const height_grid *grid = &job->grid;
    const double across = (grid->width - 1.0) / (job->window.width - 1),
                 down = (grid->height - 1.0) / (job->window.height - 1);
    double sum = 0;
    int count = 0;
    for (int32_t y = 0; y + 1 < grid->height; y += divide_up(grid->height, PROBED_SIDE)) {
        const float *row = grid_row(grid, y), *below = grid_row(grid, y + 1);
        for (int32_t x = 0; x + 1 < grid->width; x++, count++) {
            const double east = (row[x + 1] - row[x]) * across, south = (below[x] - row[x]) * down;
            sum += sqrt(east * east + south * south);
        }
    }
    // A plain with one hill must not turn the hill into a needle.
    const double relief = job->result.heights.high - job->result.heights.low;
    return max_double(sum / max_double(count, 1), 2 * relief / max_int(job->window.width, job->window.height));
}

/** The nearest of 1, 2, 5, 10, 20 and so on, or of their fractions. */
static double round_figure(double value) {
    const double power = floor(karst_log(value) / karst_log(10));
    double decade = 1;
    for (int i = 0; i < (int)fabs(power); i++) {
        decade *= 10;
    }
    const double leading = power < 0 ? value * decade : value / decade;
    const double figure = leading < 1.5 ? 1 : leading < 3.3 ? 2 : leading < 7.5 ? 5 : 10;
    return power < 0 ? figure / decade : figure * decade;
}

static void rescale_heights(import_job *job, double scale, double offset) {
    job->height_scale *= scale;
    job->height_offset = job->height_offset * scale + offset;
    for (size_t i = 0, count = grid_area(&job->grid); i < count; i++) {
        job->grid.values[i] = (float)(job->grid.values[i] * scale + offset);
    }
    job->result.heights = (karst_range){INFINITY, -INFINITY};
    karst_import_survey(job, &job->grid);
}

static void guess_height_scale(import_job *job, double spacing) {
    const double scale = round_figure(LIKELY_GRADIENT * spacing / mean_rise(job));
    rescale_heights(job, scale, 0);
    karst_import_note(job,
                      "The file has no unit of height, so a stored 1 is taken as %g m, which gives natural slopes; "
                      "--height-scale changes that.",
                      scale);
}

static void measure_unplaced(import_job *job) {
    const import_source *source = job->sources;
    const karst_range heights = job->result.heights;
    const bool is_normalised = heights.low >= -1.01 && heights.high <= 1.01;
    const bool has_unit = source->has_unit || (source->bits == 0 && !is_normalised);
    double spacing = job->desc.spacing;
    if (spacing == 0) {
        spacing = has_unit && mean_rise(job) > STEEPEST_GRADIENT ? round_figure(mean_rise(job) / LIKELY_GRADIENT) : 1;
        karst_import_note(job, "Samples are taken to be %g m apart; --spacing changes that.", spacing);
    }
    if (!has_unit) {
        guess_height_scale(job, spacing);
    } else if (job->desc.height_scale == 0 && !source->placement.is_known && !source->sidecar &&
               !import_is_encoded(job)) {
        karst_import_note(job, "Heights are taken as metres; --height-scale changes that.");
    }
    job->result.width = spacing * (job->window.width - 1);
    job->result.depth = spacing * (job->window.height - 1);
}

static void warn_of_unlikely_heights(import_job *job) {
    const karst_range heights = job->result.heights;
    const double relief = heights.high - heights.low, longer = max_double(job->result.width, job->result.depth);
    if (relief <= 1.01 && relief < longer / 200) {
        karst_import_warn(job, NULL, CODE_SUSPECT,
                          "the result is nearly flat, with %.3g m of relief over %.8g m; if the file holds 0 to 1, "
                          "give its real range in metres as --height-scale",
                          relief, longer);
    }
    if (import_is_encoded(job) && (heights.low < -BEYOND_EARTH || heights.high > BEYOND_EARTH)) {
        karst_import_warn(job, NULL, CODE_SUSPECT, "heights of %.0f to %.0f m are not Earth's; try --encoding %s",
                          heights.low, heights.high,
                          job->desc.encoding == KARST_ENCODING_TERRARIUM ? "terrain-rgb" : "terrarium");
    }
}

karst_status karst_import_measure(import_job *job) {
    if (job->placement.is_known) {
        job->georeference = karst_mosaic_bounds(job);
    }
    if (job->placement.system) {
        KARST_TRY(name_system(job));
    }
    if (job->sources->sidecar && job->desc.spacing == 0) {
        job->result.width = job->sources->spacing[0] * (job->window.width - 1);
        job->result.depth = job->sources->spacing[1] * (job->window.height - 1);
    } else if (job->placement.is_known && job->desc.spacing == 0) {
        KARST_TRY(measure_placed(job));
    } else {
        measure_unplaced(job);
    }
    if (job->desc.has_height_offset) {
        rescale_heights(job, 1, job->desc.height_offset);
    }
    if (job->is_large) {
        const karst_import_result *full = &job->in_full;
        job->result.samples_x = full->samples_x;
        job->result.samples_z = full->samples_z;
        job->result.heights.low = (float)(full->heights.low * job->height_scale + job->height_offset);
        job->result.heights.high = (float)(full->heights.high * job->height_scale + job->height_offset);
        job->result.missing_count = full->missing_count;
    }
    const karst_import_result *result = &job->result;
    const double shorter = min_double(result->width, result->depth), longer = max_double(result->width, result->depth);
    if (!(shorter >= 1e-3 && longer <= KARST_MAX_METRES && fabs(result->heights.low) <= KARST_MAX_METRES &&
          fabs(result->heights.high) <= KARST_MAX_METRES)) {
        return KARST_FAIL_LIMIT(job->error,
                                "the ground would measure %g by %g m, and reach %g m; the limits are 1 mm "
                                "and 1e9 m, so give another --spacing",
                                result->width, result->depth, result->heights.high);
    }
    warn_of_unlikely_heights(job);
    return KARST_OK;
}
