/** What is wrong with a file, where GDAL does not notice or does not say. */
#include "core/base/path.h"
#include "geo/import/source.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool starts_with(const import_source *source, const char *bytes) {
    return memcmp(source->first_bytes, bytes, strlen(bytes)) == 0;
}

static bool has_byte_order_mark(const import_source *source) {
    return starts_with(source, "\xEF\xBB\xBF") || starts_with(source, "\xFF\xFE") || starts_with(source, "\xFE\xFF");
}

static bool is_archive(const import_source *source) {
    return starts_with(source, "PK\3\4") || starts_with(source, "\x1F\x8B");
}

bool karst_is_named_as_points(const import_source *source) {
    return (karst_path_ends_with(source->path, ".xyz") || karst_path_ends_with(source->path, ".csv")) &&
           !has_byte_order_mark(source) && !is_archive(source);
}

const char *karst_explain_unopened(const import_source *source, const char *complaint) {
    if (strstr(complaint, "Ungridded dataset")) {
        return "its points are not sorted, or lie on no regular grid; sort the lines by Y and then by X, or make a "
               "grid of scattered points with gdal_grid";
    }
    if (karst_path_ends_with(source->path, ".hgt")) {
        return "it is truncated, or has lost its name: an SRTM tile must be called as N44W072.hgt is";
    }
    if (has_byte_order_mark(source)) {
        return "it starts with a byte-order mark; save it as ASCII, or as UTF-8 without one";
    }
    if (is_archive(source)) {
        return "it is an archive; unpack it first";
    }
    if (karst_is_named_as_points(source)) {
        return "it is no grid of points; keep only lines of X, Y and Z, under at most one header, which reads x,y,z";
    }
    return "it is truncated, or is no elevation data in a local file; a headerless file must end in .raw, .r16 or .r32";
}

static double envi_number(const import_job *job, const import_source *source, const char *key) {
    const char *text = job->gdal->GDALGetMetadataItem(source->dataset, key, "ENVI");
    return text ? (double)strtoll(text, NULL, 10) : 0;
}

/** GDAL reads on past the end of an ENVI file. */
static karst_status check_envi_size(import_job *job, const import_source *source) {
    const karst_gdal *gdal = job->gdal;
    const GDALDataType type = gdal->GDALGetRasterDataType(gdal->GDALGetRasterBand(source->dataset, 1));
    const double samples = (double)source->width * source->height * gdal->GDALGetRasterCount(source->dataset);
    const double needed = envi_number(job, source, "header_offset") + samples * gdal->GDALGetDataTypeSizeBytes(type);
    struct stat facts;
    if (envi_number(job, source, "file_compression") == 0 && stat(source->path, &facts) == 0 &&
        (double)facts.st_size < needed) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                           "it is truncated, with %.0f of the %.0f bytes that its header names; download it again",
                           (double)facts.st_size, needed);
    }
    return KARST_OK;
}

karst_status karst_check_dataset(import_job *job, const import_source *source) {
    const char *driver = job->gdal->GDALGetDriverShortName(job->gdal->GDALGetDatasetDriver(source->dataset));
    if (strcmp(driver, "AAIGrid") == 0) {
        return karst_check_ascii_grid(job, source);
    }
    if (strcmp(driver, "XYZ") == 0 && !is_archive(source)) {
        return karst_check_points(job, source);
    }
    return strcmp(driver, "ENVI") == 0 ? check_envi_size(job, source) : KARST_OK;
}
