karst_find(FILES_LIBRARIES libpng zlib libdeflate libutf8proc)
karst_find(JANSSON jansson)
karst_needs(FILES "karst::files"
  "jansson, libpng, libdeflate and utf8proc (libjansson-dev libpng-dev libdeflate-dev libutf8proc-dev)"
  JANSSON_FOUND AND FILES_LIBRARIES_FOUND)

karst_add_library(files)
karst_embed_text(karst_files preset json)
target_link_libraries(karst_files PUBLIC karst::core
  PRIVATE karst::wgsl PkgConfig::JANSSON PkgConfig::FILES_LIBRARIES ${CMAKE_DL_LIBS})
if(WIN32)
  target_link_libraries(karst_files PRIVATE advapi32 ntdll)
endif()

# Each of the other formats is optional. left_out.c answers for those that are missing.
karst_find(JPEG libjpeg)
karst_optional(JPEG "JPEG images" "libjpeg (libjpeg-dev)" JPEG_FOUND)
karst_add_part(karst_files JPEG SOURCES image/jpeg.c LINK PkgConfig::JPEG)

karst_find(WEBP libwebp)
karst_optional(WEBP "WebP images" "libwebp (libwebp-dev)" WEBP_FOUND)
karst_add_part(karst_files WEBP SOURCES image/webp.c LINK PkgConfig::WEBP)

karst_find(TIFF libtiff-4>=4.5)
karst_optional(TIFF "TIFF images" "libtiff 4.5 or later (libtiff-dev)" TIFF_FOUND)
karst_add_part(karst_files TIFF SOURCES image/tiff.c image/tiff_samples.c LINK PkgConfig::TIFF)

find_path(KARST_STB_INCLUDE stb_image.h PATH_SUFFIXES stb)
karst_optional(STB "BMP and TGA images" "stb_image (libstb-dev)" KARST_STB_INCLUDE)
karst_add_part(karst_files STB SOURCES image/bitmap.c INCLUDE "${KARST_STB_INCLUDE}")

karst_find(OPENEXR OpenEXR>=3.1)
if(OPENEXR_FOUND)
  include(CheckLanguage)
  check_language(CXX)
endif()
karst_optional(EXR "EXR images" "OpenEXR 3.1 or later, and a C++ compiler (libopenexr-dev g++)"
  OPENEXR_FOUND AND CMAKE_CXX_COMPILER)
karst_add_part(karst_files EXR SOURCES export/exr.c LINK PkgConfig::OPENEXR)
if(KARST_HAS_EXR)
  enable_language(CXX)
  karst_add_cxx_source(karst_files image/exr.cpp PkgConfig::OPENEXR)
endif()

karst_find(SQLITE sqlite3>=3.31)
karst_optional(SAVES "saved games" "SQLite 3.31 or later (libsqlite3-dev)" SQLITE_FOUND)
karst_add_part(karst_files SAVES SOURCES save/database.c save/store.c LINK PkgConfig::SQLITE)

# Assimp is not linked, as that would slow every start: model/convert.c loads it when a .glb is read.
find_library(KARST_ASSIMP_LIBRARY NAMES assimp assimp-vc${MSVC_TOOLSET_VERSION}-mt)
find_path(KARST_ASSIMP_INCLUDE assimp/cimport.h)
karst_optional(MODELS "the reading of .glb meshes" "Assimp 5 (libassimp-dev)"
  KARST_ASSIMP_LIBRARY AND KARST_ASSIMP_INCLUDE)
karst_add_part(karst_files MODELS SOURCES model/convert.c INCLUDE "${KARST_ASSIMP_INCLUDE}")
if(KARST_HAS_MODELS)
  karst_soname("${KARST_ASSIMP_LIBRARY}" assimp_soname)
  target_compile_definitions(karst_files PRIVATE KARST_ASSIMP_SONAME="${assimp_soname}")
endif()
