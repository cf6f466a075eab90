/** What is wrong with a file, where GDAL does not notice or does not say. */
#include "core/base/path.h"
#include "files/disk/failure.h"
#include "geo/import/source.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool starts_with(const import_source *source, const char *bytes) {
    return memcmp(source->first_bytes, bytes, strlen(bytes)) == 0;
}

const char *karst_explain_unopened(const import_source *source, const char *complaint) {
    if (strstr(complaint, "Ungridded dataset")) {
        return "its points are not sorted, or lie on no regular grid; sort the lines by Y and then by X, or make a "
               "grid "
               "of scattered points with gdal_grid";
    }
    if (karst_path_ends_with(source->path, ".hgt")) {
        return "it is truncated, or has lost its name: an SRTM tile must be called as N44W072.hgt is";
    }
    if (starts_with(source, "\xEF\xBB\xBF") || starts_with(source, "\xFF\xFE") || starts_with(source, "\xFE\xFF")) {
        return "it starts with a byte-order mark; save it as ASCII, or as UTF-8 without one";
    }
    if (starts_with(source, "PK\3\4") || starts_with(source, "\x1F\x8B")) {
        return "it is an archive; unpack it first";
    }
    return "it is truncated, or is no elevation data in a local file; a headerless file must end in .raw, .r16 or .r32";
}

static bool is_header_key(const char *word) {
    static const char *const keys[] = {"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                       "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        if (strcasecmp(word, keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

/** With a decimal point or a decimal comma. */
static bool is_grid_value(const char *word) {
    const char *digits = word + strspn(word, "+-.,");
    const char *mark = strpbrk(word, ".,");
    return (isdigit((unsigned char)*digits) && !digits[strspn(digits, "0123456789+-.,eE")] &&
            !(mark && strpbrk(mark + 1, ".,"))) ||
           strcasecmp(word, "nan") == 0;
}

/** In an ESRI ASCII grid, GDAL reads any word, such as "NA", as a height of 0, and shears rows that are too long. */
static karst_status check_ascii_grid(import_job *job, const import_source *source) {
    FILE *file = fopen(source->path, "r");
    if (!file) {
        return KARST_FAIL_READ(job->error, source->path, errno);
    }
    karst_status status = KARST_OK;
    char word[64];
    int64_t count = 0;
    const int64_t expected = (int64_t)source->width * source->height;
    while (status == KARST_OK && fscanf(file, "%63s", word) == 1) {
        if (is_grid_value(word)) {
            count++;
        } else if (count >= expected) {
            break;
        } else if (count == 0 && is_header_key(word)) {
            status = fscanf(file, "%63s", word) == 1 ? KARST_OK : KARST_FAIL_READ(job->error, source->path, EIO);
        } else {
            status = IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                                 "value %d of row %d is \"%s\", which is no number; put spaces between values, and "
                                 "write the NODATA_value for missing data",
                                 (int)(count % source->width) + 1, (int)(count / source->width) + 1, word);
        }
    }
    fclose(file);
    if (status == KARST_OK && count > expected) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                           "it holds %lld values, but its header says %d x %d; correct ncols and nrows",
                           (long long)count, source->width, source->height);
    }
    return status;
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
        return check_ascii_grid(job, source);
    }
    return strcmp(driver, "ENVI") == 0 ? check_envi_size(job, source) : KARST_OK;
}
