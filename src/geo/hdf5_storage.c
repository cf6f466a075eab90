/**
 * An HDF5 file, as netCDF-4 and BAG are, can keep its samples in any other file, and GDAL does not tell. So this asks
 * the HDF5 library that GDAL loaded. Its few functions are declared here, as Karst is built without its headers.
 */
#include "geo/gdal_library.h"

#include <string.h>

typedef int64_t hdf5_id; /**< hid_t, since HDF5 1.10. */
typedef int link_visitor(hdf5_id group, const char *name, const int *link_type, void *user);

enum { READ_ONLY = 0, DEFAULTS = 0, EXTERNAL_LINKS_FROM = 64, VIRTUAL_LAYOUT = 3, BY_NAME = 0, ANY_ORDER = 2 };

typedef struct hdf5_library {
    int (*set_error_printer)(hdf5_id stack, void *printer, void *user);
    hdf5_id (*open_file)(const char *path, unsigned flags, hdf5_id access);
    int (*visit_links)(hdf5_id group, int index, int order, link_visitor *visit, void *user);
    hdf5_id (*open_dataset)(hdf5_id group, const char *name, hdf5_id access);
    hdf5_id (*get_creation_properties)(hdf5_id dataset);
    int (*count_external_files)(hdf5_id properties);
    int (*get_layout)(hdf5_id properties);
    int (*release)(hdf5_id id);
} hdf5_library;

static bool load(hdf5_library *hdf5) {
    return karst_gdal_find_function("H5Eset_auto2", (void *)&hdf5->set_error_printer) &&
           karst_gdal_find_function("H5Fopen", (void *)&hdf5->open_file) &&
           (karst_gdal_find_function("H5Lvisit2", (void *)&hdf5->visit_links) || // Its name from HDF5 1.12 on.
            karst_gdal_find_function("H5Lvisit", (void *)&hdf5->visit_links)) &&
           karst_gdal_find_function("H5Dopen2", (void *)&hdf5->open_dataset) &&
           karst_gdal_find_function("H5Dget_create_plist", (void *)&hdf5->get_creation_properties) &&
           karst_gdal_find_function("H5Pget_external_count", (void *)&hdf5->count_external_files) &&
           karst_gdal_find_function("H5Pget_layout", (void *)&hdf5->get_layout) &&
           karst_gdal_find_function("H5Idec_ref", (void *)&hdf5->release);
}

/** Ends the visit with 1 at a link or a dataset that leads to another file. The type opens the record of a link. */
static int leads_outside(hdf5_id group, const char *name, const int *link_type, void *user) {
    const hdf5_library *hdf5 = user;
    if (*link_type >= EXTERNAL_LINKS_FROM) {
        return 1;
    }
    const hdf5_id dataset = hdf5->open_dataset(group, name, DEFAULTS);
    if (dataset < 0) {
        return 0; // It is a group.
    }
    const hdf5_id properties = hdf5->get_creation_properties(dataset);
    const bool is_outside =
        hdf5->count_external_files(properties) != 0 || hdf5->get_layout(properties) == VIRTUAL_LAYOUT;
    hdf5->release(properties);
    hdf5->release(dataset);
    return is_outside;
}

static bool is_classic_netcdf(const karst_gdal *gdal, const char *location) {
    char mark[3] = {0};
    VSILFILE *file = gdal->VSIFOpenL(location, "rb");
    if (file) {
        gdal->VSIFReadL(mark, 1, sizeof mark, file);
        gdal->VSIFCloseL(file);
    }
    return memcmp(mark, "CDF", sizeof mark) == 0;
}

bool karst_hdf5_is_self_contained(const char *location) {
    const karst_gdal *gdal;
    hdf5_library hdf5;
    if (karst_gdal_load(&gdal, NULL) != KARST_OK) {
        return false;
    }
    hdf5_id file = -1;
    if (load(&hdf5)) {
        hdf5.set_error_printer(DEFAULTS, NULL, NULL);
        file = hdf5.open_file(location, READ_ONLY, DEFAULTS);
    }
    if (file < 0) {
        return is_classic_netcdf(gdal, location);
    }
    const int found = hdf5.visit_links(file, BY_NAME, ANY_ORDER, leads_outside, &hdf5);
    hdf5.release(file);
    return found == 0;
}
