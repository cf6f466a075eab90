#include "geo/paths/lines.h"

#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/path.h"
#include "geo/gdal_library.h"
#include "geo/import/job.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CODE_NO_LINES "KST-0409"

typedef struct line_reader {
    const karst_gdal *gdal;
    const karst_import_paths_desc *desc;
    const karst_document_info *document;
    karst_line_callback *callback;
    void *user;
    karst_error *error;

    OGRSpatialReferenceH system;            /**< The document's, or NULL. */
    OGRSpatialReferenceH source;            /**< That of the last geometry. */
    OGRCoordinateTransformationH transform; /**< From there to the document's. */
    karst_map_line line;
    karst_vec2 *points;
    size_t capacity, found_count, given_count;
    karst_vec2 sample; /**< A point as the file has it, for the message when none is on the terrain. */
} line_reader;

static karst_status end_stretch(line_reader *work) {
    work->line.points = work->points;
    work->given_count += work->line.point_count > 1;
    KARST_TRY(work->line.point_count > 1 ? work->callback(work->user, &work->line, work->error) : KARST_OK);
    work->line.point_count = 0;
    return KARST_OK;
}

static karst_status add_point(line_reader *work, karst_vec2 from, karst_vec2 to, double share) {
    const karst_vec2 point = {round(10 * mix(from.x, to.x, share)) / 10, round(10 * mix(from.z, to.z, share)) / 10};
    const size_t count = work->line.point_count;
    if (count > 0 && work->points[count - 1].x == point.x && work->points[count - 1].z == point.z) {
        return KARST_OK;
    }
    if (!karst_reserve(work->desc->host, &work->points, &work->capacity, count + 1, sizeof point)) {
        return KARST_FAIL_MEMORY(work->error);
    }
    work->points[work->line.point_count++] = point;
    return KARST_OK;
}

/** Narrows the shares of a segment to those where one coordinate is within `half` of 0, as Liang and Barsky do. */
static void clip_axis(double from, double to, double half, karst_range *shares) {
    if (from == to) {
        shares->high = fabs(from) <= half ? shares->high : -1;
        return;
    }
    const double first = (-half - from) / (to - from), second = (half - from) / (to - from);
    *shares = (karst_range){max_double(shares->low, min_double(first, second)),
                            min_double(shares->high, max_double(first, second))};
}

static karst_status add_segment(line_reader *work, karst_vec2 from, karst_vec2 to) {
    karst_range shares = {0, isfinite(from.x + from.z + to.x + to.z) ? 1 : -1};
    clip_axis(from.x, to.x, work->document->terrain->width / 2, &shares);
    clip_axis(from.z, to.z, work->document->terrain->depth / 2, &shares);
    if (shares.low <= shares.high) {
        KARST_TRY(add_point(work, from, to, shares.low));
        KARST_TRY(add_point(work, from, to, shares.high));
    }
    return shares.high < 1 ? end_stretch(work) : KARST_OK;
}

/** Not finite where the document's system has no such place. */
static karst_vec2 read_point(line_reader *work, OGRGeometryH line, int index) {
    const karst_georeference *place = work->document->georeference;
    double x, y, height;
    work->gdal->OGR_G_GetPoint(line, index, &x, &y, &height);
    work->sample = (karst_vec2){x, y};
    if (work->transform && !work->gdal->OCTTransform(work->transform, 1, &x, &y, NULL)) {
        return (karst_vec2){INFINITY, INFINITY};
    }
    double east = x - (place->west + place->east) / 2;
    if (work->system && work->gdal->OSRIsGeographic(work->system)) {
        east = remainder(east, 360); // A terrain may lie across the 180th meridian.
    }
    return (karst_vec2){east / (place->east - place->west) * work->document->terrain->width,
                        ((y - place->south) / (place->north - place->south) - 0.5) * work->document->terrain->depth};
}

/** Without a system of its own, a geometry is taken to be in the document's. */
static karst_status follow_system(line_reader *work, OGRSpatialReferenceH source) {
    const karst_gdal *gdal = work->gdal;
    if (source == work->source) {
        return KARST_OK;
    }
    gdal->OCTDestroyCoordinateTransformation(work->transform);
    work->source = source;
    const bool is_placed = source && !gdal->OSRIsLocal(source);
    work->transform = is_placed && work->system ? gdal->OCTNewCoordinateTransformation(source, work->system) : NULL;
    if (is_placed && !work->transform) {
        return KARST_FAIL(work->error, KARST_INVALID, CODE_NO_LINES,
                          "its coordinates cannot be turned into the document's; give the document's \"georeference\" "
                          "a \"crs\", such as \"EPSG:32612\"");
    }
    return KARST_OK;
}

/** Points and areas are passed over. */
static karst_status read_geometry(line_reader *work, OGRGeometryH geometry) {
    const karst_gdal *gdal = work->gdal;
    const OGRwkbGeometryType type = gdal->OGR_GT_Flatten(gdal->OGR_G_GetGeometryType(geometry));
    for (int i = 0;
         (type == wkbMultiLineString || type == wkbGeometryCollection) && i < gdal->OGR_G_GetGeometryCount(geometry);
         i++) {
        KARST_TRY(read_geometry(work, gdal->OGR_G_GetGeometryRef(geometry, i)));
    }
    const int count = type == wkbLineString ? gdal->OGR_G_GetPointCount(geometry) : 0;
    work->found_count += count > 1;
    karst_vec2 from = {0};
    for (int i = 0; i < count; i++) {
        const karst_vec2 to = read_point(work, geometry, i);
        KARST_TRY(i > 0 ? add_segment(work, from, to) : KARST_OK);
        from = to;
    }
    return end_stretch(work);
}

/** NULL when the file has no such field, and empty when this feature has nothing in it. */
static const char *field_of(const karst_gdal *gdal, OGRFeatureH feature, const char *name) {
    const int index = gdal->OGR_F_GetFieldIndex(feature, name);
    return index < 0 ? NULL : gdal->OGR_F_GetFieldAsString(feature, index);
}

/** The fields are OpenStreetMap's, whose lines are also fences and power lines. */
static karst_status read_feature(line_reader *work, OGRFeatureH feature) {
    const karst_gdal *gdal = work->gdal;
    const char *waterway = field_of(gdal, feature, "waterway"), *highway = field_of(gdal, feature, "highway");
    work->line.is_waterway = waterway && waterway[0];
    work->line.is_neither = highway && !highway[0] && !work->line.is_waterway;
    OGRGeometryH geometry = gdal->OGR_F_GetGeometryRef(feature);
    if (!geometry) {
        return KARST_OK;
    }
    const char *width = field_of(gdal, feature, "width");
    char *unit = (char[]){""};
    const double metres = width ? gdal->CPLStrtodDelim(width, &unit, strchr(width, ',') ? ',' : '.') : 0;
    work->line.width = metres > 0 && metres < KARST_MAX_PATH_WIDTH && strspn(unit, " m") == strlen(unit) ? metres : 0;
    KARST_TRY(follow_system(work, gdal->OGR_G_GetSpatialReference(geometry)));
    OGRGeometryH straightened = gdal->OGR_G_GetLinearGeometry(geometry, 0, NULL);
    const karst_status status = straightened ? read_geometry(work, straightened) : KARST_FAIL_MEMORY(work->error);
    gdal->OGR_G_DestroyGeometry(straightened);
    return status;
}

static karst_status read_features(line_reader *work, GDALDatasetH dataset) {
    const karst_gdal *gdal = work->gdal;
    const char *where = work->desc->where;
    // A layer that lacks the condition's fields has nothing that meets it.
    bool is_understood = !where;
    for (int i = 0; where && i < gdal->GDALDatasetGetLayerCount(dataset); i++) {
        OGRLayerH layer = gdal->GDALDatasetGetLayer(dataset, i);
        const bool applies = gdal->OGR_L_SetAttributeFilter(layer, where) == OGRERR_NONE;
        is_understood |= applies;
        if (!applies) {
            gdal->OGR_L_SetAttributeFilter(layer, "0 = 1");
        }
    }
    if (!is_understood) {
        return KARST_FAIL(work->error, KARST_INVALID, CODE_NO_LINES, "--where does not fit it: %s",
                          gdal->CPLGetLastErrorMsg());
    }
    karst_status status = KARST_OK;
    while (status == KARST_OK) {
        gdal->CPLErrorReset();
        OGRFeatureH feature = gdal->GDALDatasetGetNextFeature(dataset, NULL, NULL, NULL, NULL);
        const bool is_damaged = gdal->CPLGetLastErrorType() >= CE_Failure;
        if (!feature && !is_damaged) {
            break;
        }
        status = is_damaged ? KARST_FAIL(work->error, KARST_INVALID, CODE_UNREADABLE, "it is truncated or damaged: %s",
                                         gdal->CPLGetLastErrorMsg())
                            : read_feature(work, feature);
        gdal->OGR_F_Destroy(feature);
    }
    return status;
}

static karst_status open_vectors(line_reader *work, GDALDatasetH *dataset) {
    const karst_gdal *gdal = work->gdal;
    // GDAL takes other names than those of files for databases to connect to.
    char real[PATH_MAX], location[PATH_MAX + sizeof "/vsizip/"];
    if (!realpath(work->desc->input, real)) {
        return KARST_FAIL(work->error, KARST_IO_FAILED, CODE_UNREADABLE, "there is no such file");
    }
    snprintf(location, sizeof location, "%s%s", karst_path_ends_with(real, ".zip") ? "/vsizip/" : "", real);
    GDALDriverH driver = gdal->GDALIdentifyDriverEx(location, GDAL_OF_VECTOR, NULL, NULL);
    if (driver && strstr(gdal->GDALGetDriverShortName(driver), "VRT")) {
        return KARST_FAIL(work->error, KARST_INVALID, CODE_UNREADABLE,
                          "a VRT can make GDAL read any file or database; import the data itself, or if you trust the "
                          "VRT, make a GeoPackage of it with ogr2ogr");
    }
    gdal->CPLErrorReset();
    const char *const drivers[] = {driver ? gdal->GDALGetDriverShortName(driver) : "", NULL};
    static const char *const options[] = {"@WRITE_GFS=NO", "@DOWNLOAD_SCHEMA=NO", NULL};
    *dataset = driver ? gdal->GDALOpenEx(location, GDAL_OF_VECTOR, drivers, options, NULL) : NULL;
    const char *reason = gdal->CPLGetLastErrorMsg();
    return *dataset ? KARST_OK
                    : KARST_FAIL(work->error, KARST_INVALID, CODE_UNREADABLE,
                                 "it is damaged, or in no vector format that GDAL reads%s%.200s", reason[0] ? ": " : "",
                                 reason);
}

static karst_status require_lines(const line_reader *work) {
    const karst_georeference *place = work->document->georeference;
    if (work->found_count == 0) {
        return KARST_FAIL(work->error, KARST_INVALID, CODE_NO_LINES,
                          "it has no lines%s; points and areas are not imported",
                          work->desc->where ? " that meet --where" : "");
    }
    if (work->given_count == 0) {
        return KARST_FAIL(work->error, KARST_INVALID, CODE_NO_LINES,
                          "none of its lines lies on the terrain: one ends at %.9g, %.9g, and the terrain runs from "
                          "%.9g, %.9g to %.9g, %.9g; "
                          "check that the file names its coordinate system, and has east before north",
                          work->sample.x, work->sample.z, place->west, place->south, place->east, place->north);
    }
    return KARST_OK;
}

karst_status karst_read_map_lines(const karst_import_paths_desc *desc, const karst_document_info *document,
                                  karst_line_callback *callback, void *user, karst_error *error) {
    line_reader work = {.desc = desc, .document = document, .callback = callback, .user = user, .error = error};
    KARST_TRY(karst_gdal_load(&work.gdal, error));
    const karst_gdal *gdal = work.gdal;
    work.system = document->georeference->crs ? karst_system_named(gdal, document->georeference->crs) : NULL;
    GDALDatasetH dataset = NULL;
    karst_status status = open_vectors(&work, &dataset);
    status = status == KARST_OK ? read_features(&work, dataset) : status;
    status = status == KARST_OK ? require_lines(&work) : status;
    if (status != KARST_OK && error && !error->file[0]) {
        karst_error_set_file(error, desc->input, 0);
    }
    gdal->OCTDestroyCoordinateTransformation(work.transform);
    gdal->OSRDestroySpatialReference(work.system);
    gdal->GDALClose(dataset);
    karst_release(desc->host, work.points);
    return status;
}
