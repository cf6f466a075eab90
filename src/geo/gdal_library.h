/** GDAL, loaded on first use, silent, and confined to local files. */
#ifndef KARST_GEO_GDAL_LIBRARY_H
#define KARST_GEO_GDAL_LIBRARY_H

#include "karst/error.h"

#include <cpl_conv.h>
#include <cpl_hash_set.h>
#include <cpl_http.h>
#include <cpl_minixml.h>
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
    F(OSRClone) F(OCTNewCoordinateTransformation) F(OCTDestroyCoordinateTransformation) \
    F(OCTTransform) F(GDALGetRasterColorTable) F(GDALGetColorEntry) F(GDALGetMetadataItem) F(GDALGetDataTypeSizeBytes) \
    F(GDALIdentifyDriverEx) F(GDALGetFileList) F(OSRIsLocal) F(OSRGetAxis) F(OSRGetAxesCount) F(OSRExportToProj4) \
    F(VSIStatL) F(VSIFOpenL) F(VSIFCloseL) F(VSIFSeekL) F(VSIFTellL) F(VSIFReadL) F(VSIFPrintfL) F(VSIMkdir) \
    F(VSIRmdirRecursive) F(VSIReadDirRecursive) F(CPLReadLineL) F(CPLStrtodDelim) F(CPLResetExtension) \
    F(CSLTokenizeString2) F(CSLCount) F(CSLDestroy) F(CSLLoad2) F(CSLSave) F(CPLParseXMLFile) F(CPLGetXMLValue) \
    F(CPLDestroyXMLNode) F(CPLHashSetNew) F(CPLHashSetDestroy) F(CPLHashSetInsert) F(CPLHashSetLookup) \
    F(CPLHashSetHashStr) F(CPLHashSetEqualStr) F(OSRSetTM) F(GDALDatasetGetLayerCount) F(GDALDatasetGetLayer) \
    F(GDALDatasetGetNextFeature) F(OGR_L_SetAttributeFilter) F(OGR_F_Destroy) F(OGR_F_GetFieldIndex) \
    F(OGR_F_GetFieldAsString) F(OGR_F_GetGeometryRef) F(OGR_G_GetSpatialReference) F(OGR_G_GetLinearGeometry) \
    F(OGR_G_DestroyGeometry) F(OGR_G_GetGeometryType) F(OGR_GT_Flatten) F(OGR_G_GetGeometryCount) \
    F(OGR_G_GetGeometryRef) F(OGR_G_GetPointCount) F(OGR_G_GetPoint)
// clang-format on

typedef struct karst_gdal {
#define KARST_DECLARE_FUNCTION(name) __typeof__(name) *(name);
    KARST_GDAL_FUNCTIONS(KARST_DECLARE_FUNCTION)
#undef KARST_DECLARE_FUNCTION
} karst_gdal;

/** Any thread. GDAL stays loaded until the process ends. */
karst_status karst_gdal_load(const karst_gdal **gdal, karst_error *error);

/* The rest are for use after karst_gdal_load(). */

/** Opens a raster for reading. NULL on failure, which CPLGetLastErrorMsg explains. */
GDALDatasetH karst_gdal_open(const char *location);

/** Its short name, such as "GTiff". */
const char *karst_gdal_driver_of(GDALDatasetH dataset);

/** With longitude or easting first, for the caller to destroy. NULL if `name` is no code, WKT or PROJ string. */
OGRSpatialReferenceH karst_system_named(const karst_gdal *gdal, const char *name);

/** Sets the function pointer at `function` from GDAL, or from a library that it uses. Returns whether there is one. */
bool karst_gdal_find_function(const char *name, void *function);

/** Whether a netCDF or HDF5 file is known to keep all of its data in itself. */
bool karst_hdf5_is_self_contained(const char *location);

#endif
