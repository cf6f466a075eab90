#include "core/base/error.h"
#include "geo/gdal_library.h"
#include "karst/export.h"

#include <stdio.h>

#define CODE_WRITE "KST-0454"

/** Without it, a reader could take a small terrain's metres for degrees. */
#define LOCAL_METRES "LOCAL_CS[\"Local metres\",UNIT[\"metre\",1]]"

static bool fill_dataset(const karst_gdal *gdal, GDALDatasetH dataset, const karst_image *heights,
                         const karst_georeference *place, OGRSpatialReferenceH system) {
    const int width = (int)heights->width;
    const int height = (int)heights->height;
    const double step_x = (place->east - place->west) / (width - 1);
    const double step_z = (place->north - place->south) / (height - 1);
    double transform[6] = {place->west - step_x / 2, step_x, 0, place->north + step_z / 2, 0, -step_z};
    GDALRasterBandH band = gdal->GDALGetRasterBand(dataset, 1);
    return gdal->GDALSetGeoTransform(dataset, transform) == CE_None &&
           gdal->GDALSetSpatialRef(dataset, system) == CE_None && gdal->GDALSetRasterUnitType(band, "m") == CE_None &&
           gdal->GDALRasterIO(band, GF_Write, 0, 0, width, height, (void *)heights->pixels, width, height, GDT_Float32,
                              0, 0) == CE_None;
}

static bool write_dataset(const karst_gdal *gdal, const char *path, const karst_image *heights,
                          const karst_georeference *place, OGRSpatialReferenceH system) {
    // GDAL takes some relative names for other things than files.
    char name[4200];
    snprintf(name, sizeof name, "%s%s", path[0] == '/' ? "" : "./", path);
    // In strips, as Blender misreads tiles.
    const char *options[] = {"COMPRESS=DEFLATE", "PREDICTOR=3", NULL};
    GDALDatasetH dataset = gdal->GDALCreate(gdal->GDALGetDriverByName("GTiff"), name, (int)heights->width,
                                            (int)heights->height, 1, GDT_Float32, (char **)options);
    if (!dataset) {
        return false;
    }
    const bool filled = fill_dataset(gdal, dataset, heights, place, system);
    gdal->GDALClose(dataset);
    return filled && gdal->CPLGetLastErrorType() < CE_Failure;
}

karst_status karst_geotiff_write(const char *path, const karst_image *heights, const karst_georeference *place,
                                 karst_error *error) {
    if (!path || !place || !heights || !heights->pixels || heights->type != KARST_PIXEL_F32 || heights->channels != 1 ||
        heights->width < 2 || heights->height < 2) {
        return KARST_FAIL_ARGUMENT(error, "a GeoTIFF needs a path, a place, and at least 2 by 2 float heights");
    }
    const karst_gdal *gdal;
    KARST_TRY(karst_gdal_load(&gdal, error));
    gdal->CPLErrorReset();
    OGRSpatialReferenceH system = karst_system_named(gdal, place->crs ? place->crs : LOCAL_METRES);
    karst_status status = KARST_OK;
    if (!system) {
        status = KARST_FAIL(error, KARST_INVALID, CODE_WRITE,
                            "the georeference's crs names no coordinate system; write it as \"EPSG:32612\" or as WKT");
    } else if (!write_dataset(gdal, path, heights, place, system)) {
        status =
            KARST_FAIL(error, KARST_IO_FAILED, CODE_WRITE, "cannot write the GeoTIFF: %s", gdal->CPLGetLastErrorMsg());
    }
    gdal->OSRDestroySpatialReference(system);
    return status;
}
