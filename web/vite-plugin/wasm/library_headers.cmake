# Writes into OUT the headers that each library in SOURCES would make when it is configured, with WebAssembly's answers.

file(COPY_FILE "${SOURCES}/libpng/scripts/pnglibconf.h.prebuilt" "${OUT}/pnglibconf.h")

file(WRITE "${OUT}/jansson_private_config.h" "")

configure_file("${SOURCES}/libjpeg-turbo/jversion.h.in" "${OUT}/jversion.h")
set(INLINE inline)
set(THREAD_LOCAL _Thread_local)
set(SIZE_T 4)
configure_file("${SOURCES}/libjpeg-turbo/jconfigint.h.in" "${OUT}/jconfigint.h")
set(JPEG_LIB_VERSION 62)
set(LIBJPEG_TURBO_VERSION_NUMBER 0)
set(BITS_IN_JSAMPLE 8)
foreach(feature D_ARITH_CODING MEM_SRCDST)
  set(${feature}_SUPPORTED 1)
endforeach()
configure_file("${SOURCES}/libjpeg-turbo/jconfig.h.in" "${OUT}/jconfig.h")

foreach(bits 8 16 32 64)
  set(TIFF_INT${bits}_T int${bits}_t)
  set(TIFF_UINT${bits}_T uint${bits}_t)
endforeach()
foreach(feature CCITT JPEG LOGLUV LZW NEXT OJPEG PACKBITS PIXARLOG THUNDER ZIP LIBDEFLATE SUBIFD MDI
    LERC LZMA WEBP ZSTD)
  set(${feature}_SUPPORT 1)
endforeach()
foreach(fact HAVE_IEEEFP HAVE_ASSERT_H HAVE_FCNTL_H HAVE_STRINGS_H HAVE_SYS_TYPES_H HAVE_UNISTD_H STRIPCHOP_DEFAULT
    DEFAULT_EXTRASAMPLE_AS_ALPHA CHECK_JPEG_YCBCR_SUBSAMPLING)
  set(${fact} 1)
endforeach()
set(TIFF_SSIZE_T int32_t)
set(SIZEOF_SIZE_T 4)
set(HOST_FILLORDER FILLORDER_LSB2MSB)
set(HOST_BIG_ENDIAN 0)
set(STRIP_SIZE_DEFAULT 8192)
set(TIFF_MAX_DIR_COUNT 1048576)
foreach(name tiffconf tif_config)
  configure_file("${SOURCES}/tiff/libtiff/${name}.h.cmake.in" "${OUT}/${name}.h")
endforeach()

set(OPENEXR_IMF_HAVE_COMPLETE_IOMANIP 1)
foreach(name OpenEXRConfigInternal IexConfigInternal)
  configure_file("${SOURCES}/openexr/cmake/${name}.h.in" "${OUT}/${name}.h")
endforeach()
set(ILMTHREAD_INTERNAL_NAMESPACE_CUSTOM 0)
set(ILMTHREAD_NAMESPACE_CUSTOM 0)
set(ILMTHREAD_INTERNAL_NAMESPACE IlmThread_single)
set(ILMTHREAD_NAMESPACE IlmThread)
configure_file("${SOURCES}/openexr/cmake/IlmThreadConfig.h.in" "${OUT}/IlmThreadConfig.h")

foreach(number GIT_COMMIT_HASH ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH ASSIMP_PACKAGE_VERSION)
  set(${number} 0)
endforeach()
configure_file("${SOURCES}/assimp/revision.h.in" "${OUT}/revision.h")
configure_file("${SOURCES}/assimp/include/assimp/config.h.in" "${OUT}/assimp/config.h")

set(features "")
foreach(feature MESH_COMPRESSION POINT_CLOUD_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER
    BACKWARDS_COMPATIBILITY)
  string(APPEND features "#define DRACO_${feature}_SUPPORTED\n")
endforeach()
file(WRITE "${OUT}/draco/draco_features.h" "${features}")

# These are the same for every system, so they come from the packages that the native build uses.
set(system /usr/include)
file(COPY ${system}/jansson_config.h ${system}/Imath/ImathConfig.h ${system}/OpenEXR/IexConfig.h
  ${system}/OpenEXR/OpenEXRConfig.h ${system}/stb/stb_image.h DESTINATION "${OUT}")
file(COPY ${system}/utf8cpp/ DESTINATION "${OUT}")
