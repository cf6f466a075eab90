/** The true size of the ground, or a likely one where the input does not say. */
#include "core/base/maths.h"
#include "geo/import/source.h"

/** The mean rise over run of ordinary mountains, and the most that is believable. */
static const double LIKELY_GRADIENT = 0.45, STEEPEST_GRADIENT = 1.5;
/** Metres. Terrarium read as Terrain-RGB lies above this range, and the reverse below it. No planet's ground does. */
static const karst_range PLANETARY = {-30000, 100000};
enum { PROBED_SIDE = 256 };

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

/** A grid that names no system is in degrees if its bounds allow that, and its slopes would be absurd in metres. */
static void choose_system(import_job *job) {
    grid_placement *own = &job->sources->placement;
    const double cell = job->placement.across[0], gradient = mean_rise(job) / cell;
    const bool is_in_degrees = karst_can_be_degrees(&job->georeference) && cell < 1 &&
                               (cell < 0.001 || gradient > (cell < FINE_DEGREES ? 5 : 100));
    if (is_in_degrees && !own->system) {
        own->system = karst_system_named(job->gdal, "EPSG:4326");
    }
    job->placement.system = is_in_degrees ? own->system : NULL;
    karst_import_note(job,
                      "The file names no coordinate system; its cells of %.6g are taken as %s. --spacing changes that.",
                      cell, is_in_degrees ? "degrees, by its bounds and slopes" : "metres");
}

/** The nearest of 1, 2, 5, 10, 20 and so on, or of their fractions. */
static double round_to_1_2_5(double value) {
    const double power = floor(karst_log(value) / karst_log(10));
    double decade = 1;
    for (int i = 0; i < (int)fabs(power); i++) {
        decade *= 10;
    }
    const double leading = power < 0 ? value * decade : value / decade;
    const double rounded = leading < 1.5 ? 1 : leading < 3.3 ? 2 : leading < 7.5 ? 5 : 10;
    return power < 0 ? rounded / decade : rounded * decade;
}

static void rescale_heights(import_job *job, double scale, double offset) {
    job->height_scale *= scale;
    job->height_offset = job->height_offset * scale + offset;
    for (size_t i = 0, count = grid_area(&job->grid); i < count; i++) {
        job->grid.values[i] = (float)(job->grid.values[i] * scale + offset);
    }
    job->result.heights = (karst_range){INFINITY, -INFINITY};
    karst_import_update_range(job, &job->grid);
}

static void guess_height_scale(import_job *job, double spacing) {
    const double scale = round_to_1_2_5(LIKELY_GRADIENT * spacing / mean_rise(job));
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
        spacing = has_unit && mean_rise(job) > STEEPEST_GRADIENT ? round_to_1_2_5(mean_rise(job) / LIKELY_GRADIENT) : 1;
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

static void warn_of_flatness(import_job *job) {
    const karst_range heights = job->result.heights;
    const double relief = heights.high - heights.low, longer = max_double(job->result.width, job->result.depth);
    if (relief <= 1.01 && relief < longer / 200) {
        karst_import_warn(job, NULL, CODE_SUSPECT,
                          "the result is nearly flat, with %.3g m of relief over %.8g m; if the file holds 0 to 1, "
                          "give its real range in metres as --height-scale",
                          relief, longer);
    }
}

karst_status karst_import_measure(import_job *job) {
    const karst_range heights = job->result.heights;
    if (import_is_encoded(job) && job->desc.height_scale == 0 &&
        (heights.high < PLANETARY.low || heights.low > PLANETARY.high)) {
        return IMPORT_FAIL(job, job->sources->path, CODE_NOT_HEIGHTS,
                           "heights of %.0f to %.0f m are no planet's; try --encoding %s", heights.low, heights.high,
                           job->desc.encoding == KARST_ENCODING_TERRARIUM ? "terrain-rgb" : "terrarium");
    }
    if (job->placement.is_known) {
        job->georeference = karst_mosaic_bounds(job);
    }
    if (job->sources->lacks_system && job->desc.spacing == 0) {
        choose_system(job);
    }
    if (job->placement.system) {
        KARST_TRY(name_system(job));
    }
    if (job->sources->sidecar && job->desc.spacing == 0) {
        job->result.width = job->sources->spacing[0] * (job->window.width - 1);
        job->result.depth = job->sources->spacing[1] * (job->window.height - 1);
    } else if (job->placement.is_known && job->desc.spacing == 0) {
        KARST_TRY(karst_measure_placed(job));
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
    warn_of_flatness(job);
    return KARST_OK;
}
