/** Sources that GDAL reads. */
#include "core/base/host.h"
#include "core/base/path.h"
#include "geo/import/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const import_source *source, const char *bytes) {
    return memcmp(source->first_bytes, bytes, strlen(bytes)) == 0;
}

/** Says why a file did not open, where GDAL's own message would not help. */
static const char *explain_unopened(const import_source *source) {
    if (karst_path_ends_with(source->name, ".hgt")) {
        return "it is truncated, or has lost its name: an SRTM tile must be called as N44W072.hgt is";
    }
    if (starts_with(source, "\xFF\xFE") || starts_with(source, "\xFE\xFF")) {
        return "it starts with the byte-order mark of UTF-16; save it as UTF-8";
    }
    if (starts_with(source, "PK\3\4") || starts_with(source, "\x1F\x8B")) {
        return "it is an archive that does not end in .zip or .gz, or lies within another; unpack it first";
    }
    return "it is truncated, or is no elevation data in a local file; a headerless file must end in .raw, .r16 or .r32";
}

static double envi_number(const import_job *job, const import_source *source, const char *key) {
    const char *text = job->gdal->GDALGetMetadataItem(source->dataset, key, "ENVI");
    return text ? (double)strtoll(text, NULL, 10) : 0;
}

/** GDAL does not notice that an ENVI file is cut short, and reads on past its end. */
static karst_status check_envi_size(import_job *job, const import_source *source) {
    const karst_gdal *gdal = job->gdal;
    const GDALDataType type = gdal->GDALGetRasterDataType(gdal->GDALGetRasterBand(source->dataset, 1));
    const double samples = (double)source->width * source->height * gdal->GDALGetRasterCount(source->dataset);
    const double needed = envi_number(job, source, "header_offset") + samples * gdal->GDALGetDataTypeSizeBytes(type);
    if (envi_number(job, source, "file_compression") == 0 && (double)source->size < needed) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                           "it is truncated, with %.0f of the %.0f bytes that its header names; download it again",
                           (double)source->size, needed);
    }
    return KARST_OK;
}

karst_status karst_fail_with_gdal(import_job *job, const import_source *source, const char *cause) {
    const char *detail = job->gdal->CPLGetLastErrorMsg();
    return IMPORT_FAIL(job, source->path, CODE_UNREADABLE, "%s%s%.400s%s", cause, detail[0] ? " (GDAL: " : "", detail,
                       detail[0] ? ")" : "");
}

static karst_status fail_reading(import_job *job, const import_source *source) {
    return karst_fail_with_gdal(job, source,
                                "it is truncated or damaged, or a file that it names is not here; download it again");
}

static bool read_band(const karst_gdal *gdal, GDALRasterBandH band, int32_t x, int32_t y, const height_grid *rows) {
    gdal->CPLErrorReset();
    // A VRT reports a missing source, and goes on.
    return gdal->GDALRasterIO(band, GF_Read, x, y, rows->width, rows->height, rows->values, rows->width, rows->height,
                              GDT_Float32, 0, 0) == CE_None &&
           gdal->CPLGetLastErrorType() < CE_Failure;
}

static karst_status apply_mask(import_job *job, const import_source *source, GDALRasterBandH mask, int32_t x, int32_t y,
                               const height_grid *rows) {
    height_grid opacity;
    KARST_TRY(karst_height_grid_allocate(job, &opacity, rows->width, rows->height));
    const bool is_read = read_band(job->gdal, mask, x, y, &opacity);
    for (size_t i = 0; is_read && i < grid_area(rows); i++) {
        rows->values[i] = opacity.values[i] > 0 ? rows->values[i] : NAN;
    }
    karst_release(&job->host, opacity.values);
    return is_read ? KARST_OK : fail_reading(job, source);
}

static karst_status read_dataset(import_job *job, import_source *source, int channel, int32_t x, int32_t y,
                                 const height_grid *rows) {
    const karst_gdal *gdal = job->gdal;
    KARST_TRY(source->dataset ? KARST_OK : karst_open_with_gdal(job, source));
    GDALRasterBandH band = gdal->GDALGetRasterBand(source->dataset, channel + 1);
    if (!read_band(gdal, band, x, y, rows)) {
        return fail_reading(job, source);
    }
    // GDAL makes a mask of an alpha band only when that holds 8 or 16 bits.
    if (source->alpha_channel) {
        KARST_TRY(
            apply_mask(job, source, gdal->GDALGetRasterBand(source->dataset, source->alpha_channel + 1), x, y, rows));
    }
    const bool has_mask = (gdal->GDALGetMaskFlags(band) & (GMF_PER_DATASET | GMF_ALPHA)) == GMF_PER_DATASET;
    return has_mask ? apply_mask(job, source, gdal->GDALGetMaskBand(band), x, y, rows) : KARST_OK;
}

karst_status karst_open_with_gdal(import_job *job, import_source *source) {
    KARST_TRY(karst_gdal_load(&job->gdal, job->error));
    KARST_TRY(karst_open_confined(job, source));
    return source->dataset ? KARST_OK : karst_fail_with_gdal(job, source, explain_unopened(source));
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
    for (int i = 1; i < band_count && job->desc.encoding != KARST_ENCODING_RED; i++) {
        const GDALColorInterp role =
            gdal->GDALGetRasterColorInterpretation(gdal->GDALGetRasterBand(source->dataset, i + 1));
        source->alpha_channel = role == GCI_AlphaBand ? i : source->alpha_channel;
    }
    KARST_TRY(karst_describe_dataset(job, source, source->dataset));
    if (band_count > 1 + (source->alpha_channel > 0) && source->channel_count == 1) {
        karst_import_note(job, "Of the %d bands, the first is taken as heights.", band_count);
    }
    return strcmp(karst_gdal_driver_of(source->dataset), "ENVI") == 0 ? check_envi_size(job, source) : KARST_OK;
}

static karst_status read_palette(import_job *job, import_source *source, int channel, int32_t x, int32_t y,
                                 const height_grid *rows) {
    const karst_gdal *gdal = job->gdal;
    KARST_TRY(read_dataset(job, source, 0, x, y, rows));
    GDALRasterBandH band = gdal->GDALGetRasterBand(source->dataset, 1);
    GDALColorTableH palette = gdal->GDALGetRasterColorTable(band);
    int has_nodata = 0;
    const double nodata = gdal->GDALGetRasterNoDataValue(band, &has_nodata);
    for (float *value = rows->values; value < rows->values + grid_area(rows); value++) {
        const GDALColorEntry *colour =
            isnan(*value) || (has_nodata && *value == nodata) ? NULL : gdal->GDALGetColorEntry(palette, (int)*value);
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
    source->nodata =
        is_painted_grey ? NAN : source->nodata; // That value is an index into the palette, not a grey level.
    source->channel_count = 1;
    return KARST_OK;
}
