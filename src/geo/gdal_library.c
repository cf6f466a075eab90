#include "geo/gdal_library.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "files/disk/platform.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

// GDAL forgets a file system's handler when another replaces it. That happens once, and is no leak of Karst's.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define FORGIVING_LEAKS(call) (__lsan_disable(), (call), __lsan_enable())
#else
#define FORGIVING_LEAKS(call) (call)
#endif

#define CODE_NO_GDAL "KST-0401"

static const char *const NETWORK_DRIVERS[] = {
    "DAAS",   "DODS",   "EEDAI", "GeoRaster", "HTTP",     "JPIPKAK",       "KMLSUPEROVERLAY",
    "NGW",    "OGCAPI", "RDA",   "PLMOSAIC",  "PLSCENES", "PostGISRaster", "STACIT",
    "STACTA", "TileDB", "WCS",   "WMS",       "WMTS"};
static const char *const LOCAL_FILE_SYSTEMS[] = {"/vsimem/", "/vsizip/", "/vsigzip/", "/vsitar/", "/vsisubfile/"};

/** Their own libraries fetch URLs, so they see only the files that the user names, and none that a VRT does. */
static const char *const DIRECT_DRIVERS[] = {"netCDF", "FITS", NULL};

// GDAL's own state belongs to the process, and so does this.
static void *handle;
static karst_gdal library;
static karst_file_path load_failure;
static GDALDriverH direct_drivers[ARRAY_COUNT(DIRECT_DRIVERS) - 1];
static pthread_once_t load_once = PTHREAD_ONCE_INIT;
static pthread_mutex_t open_lock = PTHREAD_MUTEX_INITIALIZER;

static CPLHTTPResult *refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_user, CPLHTTPFetchWriteFunc write, void *write_user, void *user) {
    (void)url, (void)options, (void)progress, (void)progress_user, (void)write, (void)write_user, (void)user;
    CPLHTTPResult *result = library.CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = library.CPLStrdup("Karst reads local files only");
    return result;
}

static void *refuse_open(void *user, const char *path, const char *access) {
    (void)user, (void)path, (void)access;
    return NULL;
}

static int refuse_stat(void *user, const char *path, VSIStatBufL *facts, int flags) {
    (void)user, (void)path, (void)facts, (void)flags;
    return -1;
}

static bool is_local(const char *prefix) {
    for (size_t i = 0; i < ARRAY_COUNT(LOCAL_FILE_SYSTEMS); i++) {
        if (strcmp(prefix, LOCAL_FILE_SYSTEMS[i]) == 0) {
            return true;
        }
    }
    return false;
}

/** A local file, such as a VRT, can name remote ones. GDAL cannot remove a file system, so each gets an empty one. */
static void disable_remote_file_systems(void) {
    static char **prefixes; // GDAL keeps pointers to them.
    prefixes = library.VSIGetFileSystemsPrefixes();
    VSIFilesystemPluginCallbacksStruct *empty = library.VSIAllocFilesystemPluginCallbacksStruct();
    empty->open = refuse_open;
    empty->stat = refuse_stat;
    for (char **prefix = prefixes; prefix && *prefix; prefix++) {
        if (!is_local(*prefix)) {
            library.VSIInstallPluginHandler(*prefix, empty);
        }
    }
    library.VSIInstallPluginHandler("/vsicurl?", empty); // Missing from the list.
    library.VSIFreeFilesystemPluginCallbacksStruct(empty);
}

static GDALDriverH withdraw_driver(const char *name) {
    GDALDriverH driver = library.GDALGetDriverByName(name);
    if (driver) {
        library.GDALDeregisterDriver(driver);
    }
    return driver;
}

static void configure(void) {
    library.CPLSetErrorHandler(library.CPLQuietErrorHandler);
    library.CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
    library.CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES"); // The vertical system has the heights' unit.
    library.CPLSetConfigOption("GTIFF_DIRECT_IO", "YES");       // Uncompressed strips need no block cache.
    library.CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    library.CPLSetConfigOption("AAIGRID_DATATYPE", "Float32"); // In a grid of integers, "nan" would read as 0.
    library.GDALAllRegister();
    for (size_t i = 0; i < ARRAY_COUNT(NETWORK_DRIVERS); i++) {
        withdraw_driver(NETWORK_DRIVERS[i]);
    }
    for (size_t i = 0; i < ARRAY_COUNT(direct_drivers); i++) {
        direct_drivers[i] = withdraw_driver(DIRECT_DRIVERS[i]);
    }
    disable_remote_file_systems();
    library.CPLHTTPSetFetchCallback(refuse_fetch, NULL);
    library.OSRSetPROJEnableNetwork(0);
}

bool karst_gdal_find_function(const char *name, void *function) {
    return handle && karst_library_find(handle, name, function);
}

static void load(void) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define LIST_FUNCTION(name) {#name, offsetof(karst_gdal, name)},
        KARST_GDAL_FUNCTIONS(LIST_FUNCTION)
#undef LIST_FUNCTION
    };
    handle = karst_library_load(KARST_GDAL_SONAME, &load_failure);
    if (!handle) {
        return;
    }
    for (size_t i = 0; i < ARRAY_COUNT(functions); i++) {
        if (!karst_gdal_find_function(functions[i].name, (char *)&library + functions[i].offset)) {
            snprintf(load_failure.text, sizeof load_failure.text, "it has no %s", functions[i].name);
            return;
        }
    }
    FORGIVING_LEAKS(configure());
}

karst_status karst_gdal_load(const karst_gdal **gdal, karst_error *error) {
    pthread_once(&load_once, load);
    if (load_failure.text[0]) {
        return KARST_FAIL(error, KARST_UNAVAILABLE, CODE_NO_GDAL,
                          "this format needs GDAL, which did not load (%.256s); install GDAL (libgdal-dev)",
                          load_failure.text);
    }
    *gdal = &library;
    return KARST_OK;
}

static GDALDatasetH open_directly(const char *path) {
    for (size_t i = 0; i < ARRAY_COUNT(direct_drivers); i++) {
        if (direct_drivers[i]) {
            library.GDALRegisterDriver(direct_drivers[i]);
        }
    }
    GDALDatasetH dataset = library.GDALOpenEx(path, GDAL_OF_RASTER, DIRECT_DRIVERS, NULL, NULL);
    for (size_t i = 0; i < ARRAY_COUNT(direct_drivers); i++) {
        withdraw_driver(DIRECT_DRIVERS[i]);
    }
    return dataset;
}

GDALDatasetH karst_gdal_open(const char *location) {
    pthread_mutex_lock(&open_lock);
    GDALDatasetH dataset = open_directly(location);
    if (!dataset) {
        library.CPLErrorReset();
        dataset = library.GDALOpenEx(location, GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, NULL, NULL, NULL);
    }
    pthread_mutex_unlock(&open_lock);
    return dataset;
}

const char *karst_gdal_driver_of(GDALDatasetH dataset) {
    return library.GDALGetDriverShortName(library.GDALGetDatasetDriver(dataset));
}

OGRSpatialReferenceH karst_system_named(const karst_gdal *gdal, const char *name) {
    // The name comes from a document, and GDAL would also take it for a file to read.
    VSIStatBufL facts;
    OGRSpatialReferenceH system = gdal->OSRNewSpatialReference(NULL);
    if (gdal->VSIStatL(name, &facts) == 0 || gdal->OSRSetFromUserInput(system, name) != OGRERR_NONE) {
        gdal->OSRDestroySpatialReference(system);
        return NULL;
    }
    gdal->OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}
