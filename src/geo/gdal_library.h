/** GDAL, loaded on first use, silent, and confined to local files. */
#ifndef KARST_GEO_GDAL_LIBRARY_H
#define KARST_GEO_GDAL_LIBRARY_H

#include "karst/error.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_srs_api.h>

/** The functions that Karst calls. To call another, add it here. */
// clang-format off
#define KARST_GDAL_FUNCTIONS(F) \
    F(CPLErrorReset) F(CPLGetLastErrorMsg) F(CPLGetLastErrorType) F(CPLQuietErrorHandler) F(CPLSetErrorHandler) \
    F(CPLSetConfigOption) F(CPLHTTPSetFetchCallback) F(CPLCalloc) F(CPLStrdup) F(VSIFree) \
    F(VSIGetFileSystemsPrefixes) F(VSIInstallPluginHandler) F(VSIAllocFilesystemPluginCallbacksStruct) \
    F(VSIFreeFilesystemPluginCallbacksStruct) F(GDALAllRegister) F(GDALGetDriverByName) F(GDALRegisterDriver) \
    F(GDALDeregisterDriver) F(GDALOpenEx) F(GDALCreate) F(GDALClose) F(GDALFlushCache) F(GDALGetDatasetDriver) \
    F(GDALGetDriverShortName) F(GDALGetRasterXSize) F(GDALGetRasterYSize) F(GDALGetRasterCount) F(GDALGetRasterBand) \
    F(GDALGetGeoTransform) F(GDALSetGeoTransform) F(GDALGetSpatialRef) F(GDALSetSpatialRef) F(GDALGetRasterDataType) \
    F(GDALGetRasterNoDataValue) F(GDALGetRasterScale) F(GDALGetRasterOffset) F(GDALGetRasterUnitType) \
    F(GDALGetRasterColorInterpretation) F(GDALGetMaskFlags) F(GDALGetMaskBand) F(GDALGetBlockSize) F(GDALRasterIO) \
    F(GDALSetRasterUnitType) F(OSRNewSpatialReference) F(OSRDestroySpatialReference) F(OSRSetFromUserInput) \
    F(OSRExportToWkt) F(OSRSetPROJEnableNetwork) F(OSRSetAxisMappingStrategy) F(OSRIsSame) F(OSRIsGeographic) \
    F(OSRIsProjected) F(OSRIsVertical) F(OSRGetLinearUnits) F(OSRGetTargetLinearUnits) F(OSRGetAngularUnits) \
    F(OSRGetSemiMajor) F(OSRGetSemiMinor) F(OSRGetAuthorityName) F(OSRGetAuthorityCode) F(OSRCloneGeogCS) \
    F(OSRClone) F(OSRGetAttrValue) F(OCTNewCoordinateTransformation) F(OCTDestroyCoordinateTransformation) \
    F(OCTTransform) F(GDALGetRasterColorTable) F(GDALGetColorEntry) F(GDALGetMetadataItem) F(GDALGetDataTypeSizeBytes)
// clang-format on

typedef struct karst_gdal {
#define KARST_DECLARE_FUNCTION(name) __typeof__(name) *(name);
    KARST_GDAL_FUNCTIONS(KARST_DECLARE_FUNCTION)
#undef KARST_DECLARE_FUNCTION
} karst_gdal;

/** Any thread. GDAL stays loaded until the process ends. */
karst_status karst_gdal_load(const karst_gdal **gdal, karst_error *error);

/** Opens a raster for reading, after karst_gdal_load(). NULL on failure, which CPLGetLastErrorMsg explains. */
GDALDatasetH karst_gdal_open(const char *path);

#endif
