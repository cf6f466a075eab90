karst_find(GDAL gdal>=3.2)
karst_needs(GEO "karst::geo" "GDAL 3.2 or later (libgdal-dev)" TARGET karst::files AND GDAL_FOUND AND UNIX)

# GDAL is not linked, as that would slow every start: gdal_library.c loads it by the name that the linker would record.
find_library(KARST_GDAL_LIBRARY gdal HINTS ${GDAL_LIBRARY_DIRS} REQUIRED)
karst_soname("${KARST_GDAL_LIBRARY}" gdal_soname)

karst_add_library(geo)
target_include_directories(karst_geo SYSTEM PRIVATE ${GDAL_INCLUDE_DIRS})
# GDAL describes a file with struct stat64.
target_compile_definitions(karst_geo PRIVATE _LARGEFILE64_SOURCE KARST_GDAL_SONAME="${gdal_soname}")
target_link_libraries(karst_geo PUBLIC karst::files PRIVATE PkgConfig::JANSSON ${CMAKE_DL_LIBS})
