/** The ASCII grids of ESRI and GRASS: a few lines of header, and then every height from the north-west corner on. */
#include "core/base/host.h"
#include "geo/import/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MOST_HEADER_LINES = 32 };

bool karst_is_ascii_grid(const import_source *source) {
    static const char *const keys[] = {
        "ncols", "nrows", "xllc", "yllc", "cellsize", "north:", "south:", "east:", "west:", "rows:", "cols:"};
    const char *start = (const char *)source->first_bytes;
    start += strspn(start, "\xEF\xBB\xBF \t\r\n");
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        if (strncasecmp(start, keys[i], strlen(keys[i])) == 0) {
            return true;
        }
    }
    return false;
}

/** Leaves the reader on the first line of heights. If `copy` is given, it gets the lines before that. */
static karst_status pass_header(text_reader *reader, VSILFILE *copy) {
    for (int i = 0; i < MOST_HEADER_LINES; i++) {
        KARST_TRY(karst_text_next(reader));
        if (!reader->line) {
            break;
        }
        karst_text_split(reader, reader->line, ' ');
        const char *key = reader->field_count > 0 ? reader->fields[0] : "";
        if (!isalpha((unsigned char)key[0]) || reader->field_count > 2 || karst_text_is_missing(key)) {
            break;
        }
        if (copy) {
            reader->job->gdal->VSIFPrintfL(copy, "%s %s\n", key, reader->field_count > 1 ? reader->fields[1] : "");
        }
    }
    return KARST_OK;
}

static karst_status read_heights(text_reader *reader, float *heights) {
    const import_source *source = reader->source;
    const long long expected = (long long)source->width * source->height;
    long long count = 0;
    KARST_TRY(pass_header(reader, NULL));
    while (reader->line) {
        karst_text_split(reader, reader->line, ' ');
        for (char **field = reader->fields; *field; field++) {
            double value = NAN;
            if (count >= expected) { // A remark may follow the heights.
                count += karst_text_is_number(reader, *field);
                continue;
            }
            KARST_TRY(karst_text_is_missing(*field) ? KARST_OK : karst_text_number(reader, *field, "a value", &value));
            heights[count++] = (float)value;
        }
        KARST_TRY(karst_text_next(reader));
    }
    if (count != expected) {
        return IMPORT_FAIL(reader->job, source->path, CODE_UNREADABLE,
                           "it holds %lld values, but its header says %d x %d; it is truncated, or the header is wrong",
                           count, source->width, source->height);
    }
    return KARST_OK;
}

static karst_status load_heights(import_job *job, import_source *source) {
    const uint64_t count = (uint64_t)source->width * (uint64_t)source->height;
    if (count > source->size / 2) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE, "it is truncated: too short for %d x %d values",
                           source->width, source->height);
    }
    height_grid grid;
    KARST_TRY(karst_height_grid_allocate(job, &grid, source->width, source->height));
    source->image = (karst_image){(uint32_t)grid.width, (uint32_t)grid.height, 1, KARST_PIXEL_F32, grid.values};
    text_reader reader;
    karst_status status = karst_text_open(job, source, &reader);
    status = status == KARST_OK ? read_heights(&reader, grid.values) : status;
    karst_text_close(&reader);
    return status;
}

static void copy_lines(const karst_gdal *gdal, const char *from, const char *to) {
    const char *const quietly[] = {"EMIT_ERROR_IF_CANNOT_OPEN_FILE=NO", NULL};
    char **lines = gdal->CSLLoad2(from, -1, -1, (char **)quietly);
    gdal->CSLSave(lines, to);
    gdal->CSLDestroy(lines);
}

/**
 * GDAL interprets the header, the .prj and the .aux.xml. It is given copies in `folder`, without the heights, because
 * version 3.6 takes rows that start with "nan" for more of the header.
 */
static karst_status describe(text_reader *reader, import_source *source, const char *folder) {
    import_job *job = reader->job;
    const karst_gdal *gdal = job->gdal;
    const char *header = karst_import_text(job, "%s/grid.asc", folder);
    const char *metadata[] = {karst_import_text(job, "%s.aux.xml", source->name),
                              karst_import_text(job, "%s/grid.asc.aux.xml", folder)};
    VSILFILE *copy = header && metadata[0] && metadata[1] ? gdal->VSIFOpenL(header, "wb") : NULL;
    if (!copy) {
        return KARST_FAIL_MEMORY(job->error);
    }
    karst_status status = pass_header(reader, copy);
    gdal->VSIFPrintfL(copy, "%-40s\n", "0.5");
    gdal->VSIFCloseL(copy);
    KARST_TRY(status);
    copy_lines(gdal, metadata[0], metadata[1]);
    copy_lines(gdal, gdal->CPLResetExtension(source->name, "PRJ"), gdal->CPLResetExtension(header, "prj"));
    copy_lines(gdal, gdal->CPLResetExtension(source->name, "prj"), gdal->CPLResetExtension(header, "prj"));
    gdal->CPLErrorReset();
    GDALDatasetH dataset =
        gdal->GDALOpenEx(header, GDAL_OF_RASTER, (const char *[]){"AAIGrid", "GRASSASCIIGrid", NULL}, NULL, NULL);
    if (!dataset) {
        return karst_fail_with_gdal(job, source, "it is truncated, or its header lacks the size, corner or cell size");
    }
    source->width = gdal->GDALGetRasterXSize(dataset);
    source->height = gdal->GDALGetRasterYSize(dataset);
    status = karst_describe_dataset(job, source, dataset);
    gdal->GDALClose(dataset);
    return status;
}

karst_status karst_open_ascii_grid(import_job *job, import_source *source) {
    source->read = karst_read_image;
    source->load_image = load_heights;
    text_reader reader;
    karst_status status = karst_text_open(job, source, &reader);
    if (status == KARST_OK) {
        char folder[64];
        snprintf(folder, sizeof folder, "/vsimem/karst-%p", (void *)source);
        job->gdal->VSIMkdir(folder, 0);
        status = describe(&reader, source, folder);
        job->gdal->VSIRmdirRecursive(folder);
    }
    karst_text_close(&reader);
    return status;
}
