/** Whatever GDAL reads. */
#include "core/base/host.h"
#include "geo/import/source.h"

#include <math.h>
#include <strings.h>

static const double FOOT = 0.3048;

/** Ends the message with what GDAL said, if anything. */
static karst_status fail_with_gdal(import_job *job, const import_source *source, const char *cause) {
    const char *detail = job->gdal->CPLGetLastErrorMsg();
    return IMPORT_FAIL(job, source->path, CODE_UNREADABLE, "%s%s%.400s%s", cause, detail[0] ? " (GDAL: " : "", detail,
                       detail[0] ? ")" : "");
}

static karst_status fail_reading(import_job *job, const import_source *source) {
    return fail_with_gdal(job, source,
                          "it is truncated or damaged, or a file that it names is not here; download it again");
}

static bool read_band(const karst_gdal *gdal, GDALRasterBandH band, int32_t x, int32_t y, const height_grid *rows,
                      GDALDataType type, void *values) {
    gdal->CPLErrorReset();
    // A VRT reports a missing source, and goes on.
    return gdal->GDALRasterIO(band, GF_Read, x, y, rows->width, rows->height, values, rows->width, rows->height, type,
                              0, 0) == CE_None &&
           gdal->CPLGetLastErrorType() < CE_Failure;
}

static karst_status apply_mask(import_job *job, const import_source *source, GDALRasterBandH mask, int32_t x, int32_t y,
                               const height_grid *rows) {
    uint8_t *validity = karst_allocate(&job->host, grid_area(rows), 1);
    if (!validity) {
        return KARST_FAIL_MEMORY(job->error);
    }
    const bool is_read = read_band(job->gdal, mask, x, y, rows, GDT_Byte, validity);
    for (size_t i = 0; is_read && i < grid_area(rows); i++) {
        rows->values[i] = validity[i] ? rows->values[i] : NAN;
    }
    karst_release(&job->host, validity);
    return is_read ? KARST_OK : fail_reading(job, source);
}

void karst_drop_nodata(const import_job *job, const import_source *source, const height_grid *rows) {
    const karst_gdal *gdal = job->gdal;
    int has_nodata = 0;
    const float nodata =
        (float)gdal->GDALGetRasterNoDataValue(gdal->GDALGetRasterBand(source->dataset, 1), &has_nodata);
    if (has_nodata && source->channel_count == 1) {
        // The ends of the float range are declared with all kinds of rounding.
        const float beyond = fabsf(nodata) > 1e30F ? 1e30F : INFINITY;
        float *values = rows->values;
        for (size_t i = 0, count = grid_area(rows); i < count; i++) {
            values[i] = (values[i] == nodata) | (fabsf(values[i]) > beyond) ? NAN : values[i];
        }
    }
}

static karst_status read_dataset(import_job *job, import_source *source, int channel, int32_t x, int32_t y,
                                 const height_grid *rows) {
    const karst_gdal *gdal = job->gdal;
    GDALRasterBandH band = gdal->GDALGetRasterBand(source->dataset, channel + 1);
    if (!read_band(gdal, band, x, y, rows, GDT_Float32, rows->values)) {
        return fail_reading(job, source);
    }
    karst_drop_nodata(job, source, rows);
    const bool has_mask = gdal->GDALGetMaskFlags(band) & GMF_PER_DATASET;
    return has_mask ? apply_mask(job, source, gdal->GDALGetMaskBand(band), x, y, rows) : KARST_OK;
}

OGRSpatialReferenceH karst_system_named(import_job *job, const char *name) {
    OGRSpatialReferenceH system = job->gdal->OSRNewSpatialReference(NULL);
    job->gdal->OSRSetFromUserInput(system, name);
    job->gdal->OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

/** Cells of a few centimetres, that lie within the numbers of longitude and latitude. */
static bool can_only_be_degrees(const import_source *source) {
    const grid_placement *place = &source->placement;
    const double east = place->origin[0] + (source->width - 1) * place->across[0];
    const double last_row = place->origin[1] + (source->height - 1) * place->down[1];
    return fabs(place->across[0]) < 0.05 && fabs(place->down[1]) < 0.05 && place->origin[0] >= -181 && east <= 361 &&
           fabs(place->origin[1]) <= 90.1 && fabs(last_row) <= 90.1;
}

static void read_placement(import_job *job, import_source *source) {
    const karst_gdal *gdal = job->gdal;
    double t[6]; // From the outer corner of the first cell.
    if (gdal->GDALGetGeoTransform(source->dataset, t) != CE_None || !isnormal(t[1] * t[5] - t[2] * t[4]) ||
        !isfinite(t[0] + t[3]) || (t[0] == 0 && t[1] == 1 && t[3] == 0 && t[5] == 1)) {
        return;
    }
    source->placement = (grid_placement){.is_known = true,
                                         .origin = {t[0] + (t[1] + t[2]) / 2, t[3] + (t[4] + t[5]) / 2},
                                         .across = {t[1], t[4]},
                                         .down = {t[2], t[5]}};
    OGRSpatialReferenceH system = gdal->GDALGetSpatialRef(source->dataset);
    if (system && (gdal->OSRIsGeographic(system) || gdal->OSRIsProjected(system))) {
        source->placement.system = gdal->OSRClone(system);
        gdal->OSRSetAxisMappingStrategy(source->placement.system, OAMS_TRADITIONAL_GIS_ORDER);
    } else if (job->desc.spacing == 0) {
        const bool is_in_degrees = can_only_be_degrees(source);
        source->placement.system = is_in_degrees ? karst_system_named(job, "EPSG:4326") : NULL;
        if (source == job->sources) {
            karst_import_note(
                job, "The file names no coordinate system; its cells of %.6g are taken as %s. --spacing changes that.",
                hypot(t[1], t[4]), is_in_degrees ? "degrees, by its bounds" : "metres");
        }
    }
}

/** Metres; 0 for a name that is not known. */
static double unit_named(const char *name) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"m", 1},
                 {"metre", 1},
                 {"meter", 1},
                 {"metres", 1},
                 {"meters", 1},
                 {"dm", 0.1},
                 {"cm", 0.01},
                 {"mm", 0.001},
                 {"km", 1000},
                 {"ft", 0.3048},
                 {"foot", 0.3048},
                 {"feet", 0.3048},
                 {"international foot", 0.3048},
                 {"US survey foot", 1200.0 / 3937},
                 {"Foot_US", 1200.0 / 3937},
                 {"ftUS", 1200.0 / 3937},
                 {"us-ft", 1200.0 / 3937}};
    for (size_t i = 0; name && i < sizeof units / sizeof units[0]; i++) {
        if (strcasecmp(name, units[i].name) == 0) {
            return units[i].metres;
        }
    }
    return 0;
}

static void read_height_unit(import_job *job, import_source *source) {
    const karst_gdal *gdal = job->gdal;
    GDALRasterBandH band = gdal->GDALGetRasterBand(source->dataset, 1);
    OGRSpatialReferenceH system = source->placement.system;
    double unit = unit_named(gdal->GDALGetRasterUnitType(band));
    if (unit == 0 && system && gdal->OSRIsVertical(system)) {
        unit = gdal->OSRGetTargetLinearUnits(system, "VERT_CS", NULL);
    }
    const bool is_stated = unit > 0;
    if (!is_stated) {
        unit = system && gdal->OSRIsProjected(system) ? gdal->OSRGetLinearUnits(system, NULL) : 1;
    }
    source->scale = gdal->GDALGetRasterScale(band, NULL) * unit;
    source->offset = gdal->GDALGetRasterOffset(band, NULL) * unit;
    source->has_unit = is_stated || source->scale != 1;
    const bool is_feet = fabs(unit - FOOT) < 1e-5;
    if (source == job->sources && job->desc.height_scale == 0 &&
        (is_feet || (!is_stated && source->placement.is_known))) {
        karst_import_note(job, "Heights are %s %s; --height-scale changes that.", is_stated ? "stated in" : "taken as",
                          is_feet     ? "feet, and become metres"
                          : unit == 1 ? "metres"
                                      : "the unit of the grid");
    }
}

void karst_describe_dataset(import_job *job, import_source *source) {
    read_placement(job, source);
    if (!import_is_encoded(job)) {
        read_height_unit(job, source);
    }
}

karst_status karst_open_with_gdal(import_job *job, import_source *source) {
    KARST_TRY(karst_gdal_load(&job->gdal, job->error));
    source->dataset = karst_gdal_open(source->path);
    if (!source->dataset && karst_is_named_as_points(source)) {
        KARST_TRY(karst_check_points(job, source));
    }
    return source->dataset
               ? KARST_OK
               : fail_with_gdal(job, source, karst_explain_unopened(source, job->gdal->CPLGetLastErrorMsg()));
}

karst_status karst_open_dataset(import_job *job, import_source *source) {
    KARST_TRY(karst_open_with_gdal(job, source));
    const karst_gdal *gdal = job->gdal;
    const int band_count = gdal->GDALGetRasterCount(source->dataset);
    if (band_count == 0) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                           "it holds several grids, or none; take the heights out with gdal_translate -sds");
    }
    GDALRasterBandH band = gdal->GDALGetRasterBand(source->dataset, 1);
    const GDALDataType type = gdal->GDALGetRasterDataType(band);
    source->width = gdal->GDALGetRasterXSize(source->dataset);
    source->height = gdal->GDALGetRasterYSize(source->dataset);
    source->bits = type == GDT_Byte ? 8 : type == GDT_UInt16 ? 16 : 0;
    const bool is_colour = type == GDT_Byte || gdal->GDALGetRasterColorInterpretation(band) == GCI_RedBand;
    source->channel_count = band_count >= 3 && is_colour ? 3 : 1;
    source->read = read_dataset;
    int block_width = 0;
    gdal->GDALGetBlockSize(band, &block_width, &source->block_rows);
    karst_describe_dataset(job, source);
    if (band_count > 1 && source->channel_count == 1) {
        karst_import_note(job, "Of the %d bands, the first is taken as heights.", band_count);
    }
    return karst_check_dataset(job, source);
}

static karst_status read_palette(import_job *job, import_source *source, int channel, int32_t x, int32_t y,
                                 const height_grid *rows) {
    const karst_gdal *gdal = job->gdal;
    GDALColorTableH palette = gdal->GDALGetRasterColorTable(gdal->GDALGetRasterBand(source->dataset, 1));
    KARST_TRY(read_dataset(job, source, 0, x, y, rows));
    for (float *value = rows->values; value < rows->values + grid_area(rows); value++) {
        const GDALColorEntry *colour = isnan(*value) ? NULL : gdal->GDALGetColorEntry(palette, (int)*value);
        *value = colour ? (float)(channel == 0 ? colour->c1 : channel == 1 ? colour->c2 : colour->c3) : NAN;
    }
    return KARST_OK;
}

karst_status karst_check_palette(import_job *job, import_source *source) {
    const karst_gdal *gdal = job->gdal;
    if (job->desc.encoding != KARST_ENCODING_PLAIN || source->bits != 8 || source->channel_count != 1 ||
        !gdal->GDALGetRasterColorTable(gdal->GDALGetRasterBand(source->dataset, 1))) {
        return KARST_OK;
    }
    source->read = read_palette;
    source->channel_count = 3;
    KARST_TRY(karst_check_colour(job, source));
    // A paint program's greys come in any order, while a map's palette only colours its heights.
    const bool is_painted_grey = source->channel_count == 1 && !source->placement.is_known;
    source->read = is_painted_grey ? read_palette : read_dataset;
    source->channel_count = 1;
    return KARST_OK;
}
