/** What is wrong with a file, where GDAL does not notice or does not say. */
#include "core/base/path.h"
#include "geo/import/source.h"

#include <stdlib.h>
#include <string.h>

static bool starts_with(const import_source *source, const char *bytes) {
    return memcmp(source->first_bytes, bytes, strlen(bytes)) == 0;
}

const char *karst_explain_unopened(const import_source *source) {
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

/** GDAL reads on past the end of an ENVI file. */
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

karst_status karst_check_dataset(import_job *job, const import_source *source) {
    return strcmp(karst_gdal_driver_of(source->dataset), "ENVI") == 0 ? check_envi_size(job, source) : KARST_OK;
}
