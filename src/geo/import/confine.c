/**
 * Keeps a downloaded file from copying other files into the heights.
 *
 * Many of GDAL's formats name further files. So only formats whose ways of doing that are known are opened, and before
 * any sample is read every file that the input leads to is checked: it has to lie in the input's folder or below it,
 * and bytes without a header of their own have to be named as that input's data.
 */
#include "core/base/path.h"
#include "files/disk/system.h"
#include "geo/import/source.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Lists of GDAL's drivers, and of the parts of a VRT. */
#define SELF_CONTAINED                                                                                                 \
    "GTiff HFA AIG AAIGrid GRASSASCIIGrid ISG XYZ SRTMHGT DTED USGSDEM JDEM ACE2 BT HF2 Terragen Leveller SIGDEM BLX " \
    "GSAG GSBG GS7BG GXF ZMap NWT_GRD SAGA RST RRASTER PCRaster RMF LAN LCP GTX BYN KRO GRIB FITS NITF GPKG PNG JPEG " \
    "JP2OpenJPEG WEBP GIF BIGGIF BMP TGA SGI PNM"
#define LABELS "ERS ISIS2 ISIS3 PDS PDS4 VICAR"    /**< They name the file that has their samples. */
#define HEADERLESS "ENVI EHdr GenBin ISCE ROI_PAC" /**< They read any file that has a header beside it. */
#define HDF5_BASED "netCDF HDF5 HDF5Image BAG"
#define VRT_CLASSES "VRTSourcedRasterBand VRTDerivedRasterBand VRTWarpedDataset VRTWarpedRasterBand"
#define VRT_FILE_NAMES "SourceFilename SourceDataset"
#define VRT_OTHER_WAYS_OUT                                                                                             \
    "OpenOptions DestinationDataset RPCTransformer GeoLocTransformer VerticalShiftGrids ArraySource"

enum { DEEPEST_NESTING = 16 };

typedef struct confinement {
    import_job *job;
    const import_source *source;
    char folders[2][PATH_MAX]; /**< Where the input is named, and where it really is, which differ for a link. */
    CPLHashSet *checked;       /**< The names of datasets. */
    int depth;
} confinement;

static karst_status open_checked(confinement *limits, const char *location, GDALDatasetH *dataset);

static karst_status refuse(const confinement *limits, const char *name, const char *reason) {
    return IMPORT_FAIL(limits->job, limits->source->path, CODE_UNREADABLE, "it leads to %.250s, %s", name, reason);
}

/** The real path of the file on the disk that is, or that holds, what GDAL calls `location`. */
static bool find_on_disk(const char *location, char real[PATH_MAX]) {
    static const char *const archives[] = {"/vsizip/", "/vsigzip/", "/vsitar/"};
    const char *path = location;
    for (size_t i = 0; i < sizeof archives / sizeof archives[0]; i++) {
        path += strncmp(location, archives[i], strlen(archives[i])) == 0 ? strlen(archives[i]) : 0;
    }
    if (strncmp(path, "/vsi", 4) == 0 || (path != location && (strncmp(path, "vsi", 3) == 0 || path[0] == '{'))) {
        return false;
    }
    for (const char *slash = strchr(path, '/'); path != location && slash; slash = strchr(slash + 1, '/')) {
        char start[PATH_MAX];
        snprintf(start, sizeof start, "%.*s", (int)(slash - path), path);
        if (karst_entry_behind(start, NULL) == ENTRY_FILE) {
            return !strstr(slash, "..") && realpath(start, real);
        }
    }
    return realpath(path, real) != NULL;
}

/** The part of the real path that lies below the input's folder; NULL if it lies elsewhere. */
static const char *below_folder(const confinement *limits, const char *real) {
    for (int i = 0; i < 2; i++) {
        const size_t length = strlen(limits->folders[i]);
        if (strncmp(real, limits->folders[i], length) == 0 && (real[length] == '/' || real[length] == '\0')) {
            return real + length;
        }
    }
    return NULL;
}

static karst_status check_place(const confinement *limits, const char *location, bool may_be_hidden,
                                char real[PATH_MAX]) {
    if (!find_on_disk(location, real)) {
        return refuse(limits, location, "which is not here; Karst reads local files only");
    }
    const char *rest = below_folder(limits, real);
    if (!rest || (!may_be_hidden && strstr(rest, "/."))) {
        return refuse(limits, real,
                      "which is hidden or outside its folder; if you trust it, move it to a folder above the files "
                      "that it names, or import those");
    }
    return KARST_OK;
}

static karst_status check_nested(confinement *limits, const char *location, bool is_named_by_vrt) {
    const karst_gdal *gdal = limits->job->gdal;
    GDALDatasetH dataset = NULL;
    karst_status status = open_checked(limits, location, &dataset);
    if (status == KARST_OK && !dataset && is_named_by_vrt) {
        status = refuse(limits, location, "which is truncated, or is no elevation data");
    }
    if (status == KARST_OK && is_named_by_vrt && karst_list_has_word(karst_gdal_driver_of(dataset), HEADERLESS) &&
        !ENDS_WITH_ANY(location, ".bil", ".bip", ".bsq", ".flt", ".dem", ".img", ".raw", ".dat", ".bin", ".hgt")) {
        status = refuse(limits, location, "whose bytes it would take as heights; if they are, import that file itself");
    }
    if (dataset) {
        gdal->GDALClose(dataset);
    }
    return status;
}

static karst_status check_vrt_source(confinement *limits, const char *vrt, const CPLXMLNode *node) {
    const karst_gdal *gdal = limits->job->gdal;
    const char *name = gdal->CPLGetXMLValue(node, "", "");
    if (strpbrk(name, ":<\\")) {
        return refuse(limits, name, "which is no plain path; Karst reads local files only");
    }
    // Names are relative to where the VRT really is, when it is reached through a link.
    char real[PATH_MAX], location[2 * PATH_MAX];
    const char *base = realpath(vrt, real) ? real : vrt, *slash = strrchr(base, '/');
    const bool is_relative = strtol(gdal->CPLGetXMLValue(node, "relativeToVRT", "0"), NULL, 10) && name[0] != '/';
    snprintf(location, sizeof location, "%.*s%s", is_relative && slash ? (int)(slash + 1 - base) : 0, base, name);
    KARST_TRY(check_place(limits, location, false, real));
    return gdal->CPLHashSetLookup(limits->checked, location) ? KARST_OK : check_nested(limits, location, true);
}

/** GDAL takes an attribute for an element of the same name, so both are looked at. */
static karst_status check_vrt_nodes(confinement *limits, const char *vrt, const CPLXMLNode *node) {
    for (; node; node = node->psNext) {
        if (node->eType != CXT_Element && node->eType != CXT_Attribute) {
            continue;
        }
        const char *value = limits->job->gdal->CPLGetXMLValue(node, "", "");
        const bool is_class = karst_list_has_word(node->pszValue, "subClass");
        if (is_class ? !karst_list_has_word(value, VRT_CLASSES)
                     : karst_list_has_word(node->pszValue, VRT_OTHER_WAYS_OUT)) {
            return refuse(limits, is_class ? value : node->pszValue,
                          "by which a VRT can copy any file into the heights; import the data itself, or if you trust "
                          "the VRT, make a GeoTIFF of it with gdal_translate");
        }
        KARST_TRY(karst_list_has_word(node->pszValue, VRT_FILE_NAMES) ? check_vrt_source(limits, vrt, node) : KARST_OK);
        KARST_TRY(check_vrt_nodes(limits, vrt, node->psChild));
    }
    return KARST_OK;
}

/** This runs before the file is opened, because opening some formats already reads, or writes, other files. */
static karst_status check_format(confinement *limits, const char *location, const char *driver) {
    const karst_gdal *gdal = limits->job->gdal;
    if (strcmp(driver, "VRT") == 0) {
        CPLXMLNode *tree = gdal->CPLParseXMLFile(location);
        const karst_status status =
            tree ? check_vrt_nodes(limits, location, tree) : refuse(limits, location, "which is truncated or damaged");
        gdal->CPLDestroyXMLNode(tree);
        return status;
    }
    if (!karst_list_has_word(driver, SELF_CONTAINED " " LABELS " " HEADERLESS " " HDF5_BASED)) {
        return IMPORT_FAIL(limits->job, limits->source->path, CODE_UNREADABLE,
                           "%.250s is in the format %s, which could make GDAL read other files; if you trust it, make "
                           "a GeoTIFF of it with gdal_translate",
                           location, driver);
    }
    return KARST_OK;
}

/** Whether the data is named after its label, as valley.img and valley are after valley.lbl. */
static bool shares_stem(const char *label, const char *data) {
    const char *name = karst_path_name(label), *dot = strrchr(name, '.'), *other = karst_path_name(data);
    const size_t length = dot ? (size_t)(dot - name) : strlen(name);
    return strncasecmp(name, other, length) == 0 && (other[length] == '.' || other[length] == '\0');
}

/** A file that GDAL uses with `owner`: a header, a projection, a mask, overviews, or the samples of a label. */
static karst_status check_companion(confinement *limits, const char *owner, bool is_label, const char *location) {
    const karst_gdal *gdal = limits->job->gdal;
    if (gdal->CPLHashSetLookup(limits->checked, location)) {
        return KARST_OK;
    }
    char real[PATH_MAX];
    KARST_TRY(check_place(limits, location, !is_label, real));
    if (is_label && !shares_stem(owner, strncmp(location, "/vsi", 4) == 0 ? location : real)) {
        return refuse(limits, location, "whose bytes it would take as heights; a label's data must share its name");
    }
    const bool is_dataset = is_label || ENDS_WITH_ANY(location, ".msk", ".ovr", ".vrt");
    return is_dataset ? check_nested(limits, location, false) : KARST_OK;
}

static karst_status check_opened(confinement *limits, const char *location, GDALDatasetH dataset) {
    const karst_gdal *gdal = limits->job->gdal;
    const char *driver = karst_gdal_driver_of(dataset);
    const char *overviews = gdal->GDALGetMetadataItem(dataset, "OVERVIEW_FILE", "OVERVIEWS");
    if (overviews) {
        return refuse(limits, overviews, "as its overviews; remove OVERVIEW_FILE from its metadata");
    }
    if (karst_list_has_word(driver, HDF5_BASED) && !karst_hdf5_is_self_contained(location)) {
        return IMPORT_FAIL(
            limits->job, limits->source->path, CODE_UNREADABLE,
            "%.250s keeps data in other files, or is packed so that this cannot be ruled out; unpack it, "
            "or if you trust it, make a GeoTIFF of it with gdal_translate",
            location);
    }
    char **files = gdal->GDALGetFileList(dataset);
    karst_status status = KARST_OK;
    for (char **file = files; file && *file && status == KARST_OK; file++) {
        status = check_companion(limits, location, karst_list_has_word(driver, LABELS), *file);
    }
    gdal->CSLDestroy(files);
    return status;
}

/** The caller closes `dataset` whatever the result. */
static karst_status open_checked(confinement *limits, const char *location, GDALDatasetH *dataset) {
    const karst_gdal *gdal = limits->job->gdal;
    if (++limits->depth > DEEPEST_NESTING) {
        return refuse(limits, location, "through more than 16 other files");
    }
    gdal->CPLHashSetInsert(limits->checked, gdal->CPLStrdup(location));
    GDALDriverH expected = gdal->GDALIdentifyDriverEx(location, GDAL_OF_RASTER, NULL, NULL);
    KARST_TRY(expected ? check_format(limits, location, gdal->GDALGetDriverShortName(expected)) : KARST_OK);
    *dataset = karst_gdal_open(location);
    if (*dataset && gdal->GDALGetDatasetDriver(*dataset) != expected) {
        KARST_TRY(check_format(limits, location, karst_gdal_driver_of(*dataset)));
    }
    KARST_TRY(*dataset ? check_opened(limits, location, *dataset) : KARST_OK);
    limits->depth--;
    return KARST_OK;
}

static bool find_folders(confinement *limits) {
    const import_source *source = limits->source;
    char *real = limits->folders[0], named[PATH_MAX];
    if (!find_on_disk(source->location, real)) {
        return false;
    }
    const bool is_archive = source->is_packed && source->name == source->location;
    if (source->is_folder || is_archive) {
        memcpy(limits->folders[1], real, PATH_MAX);
        return true;
    }
    *strrchr(real, '/') = '\0';
    snprintf(named, sizeof named, "%.*s.", (int)(karst_path_name(source->path) - source->path), source->path);
    return realpath(named, limits->folders[1]) != NULL;
}

karst_status karst_open_confined(import_job *job, import_source *source) {
    const karst_gdal *gdal = job->gdal;
    confinement limits = {.job = job, .source = source};
    if (!find_folders(&limits)) {
        return refuse(&limits, source->location, "which is not here");
    }
    limits.checked = gdal->CPLHashSetNew(gdal->CPLHashSetHashStr, gdal->CPLHashSetEqualStr, gdal->VSIFree);
    const karst_status status = open_checked(&limits, source->location, &source->dataset);
    gdal->CPLHashSetDestroy(limits.checked);
    return status;
}
