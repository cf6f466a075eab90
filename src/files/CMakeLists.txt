karst_needs("karst::files" UNIX "a POSIX system, such as Linux or macOS")
karst_find(JANSSON jansson)
karst_find(IMAGE_CODECS libpng zlib libjpeg libwebp libtiff-4>=4.5)
karst_needs("karst::files" JANSSON_FOUND "jansson (libjansson-dev)")
karst_needs("karst::files" IMAGE_CODECS_FOUND
  "libpng, libjpeg, libwebp and libtiff 4.5 (libpng-dev libjpeg-dev libwebp-dev libtiff-dev)")

find_path(KARST_STB_INCLUDE stb_image.h PATH_SUFFIXES stb)
karst_needs("karst::files" KARST_STB_INCLUDE "stb_image (libstb-dev)")

karst_find(OPENEXR OpenEXR>=3.1)
karst_needs("karst::files" OPENEXR_FOUND "OpenEXR 3.1 or later (libopenexr-dev)")

karst_find(LIBDEFLATE libdeflate)
karst_needs("karst::files" LIBDEFLATE_FOUND "libdeflate (libdeflate-dev)")

karst_find(UTF8PROC libutf8proc)
karst_needs("karst::files" UTF8PROC_FOUND "utf8proc (libutf8proc-dev)")

include(CheckLanguage)
check_language(CXX)
karst_needs("karst::files" CMAKE_CXX_COMPILER "a C++ compiler, for OpenEXR's reader (g++)")
enable_language(CXX)

karst_add_library(files)
karst_add_cxx_source(karst_files image/exr.cpp PkgConfig::OPENEXR)
karst_embed_text(karst_files preset json)
target_include_directories(karst_files SYSTEM PRIVATE "${KARST_STB_INCLUDE}")
target_link_libraries(karst_files PUBLIC karst::core PRIVATE karst::wgsl PkgConfig::JANSSON PkgConfig::IMAGE_CODECS PkgConfig::OPENEXR
  PkgConfig::LIBDEFLATE PkgConfig::UTF8PROC)

# Assimp is not linked, as that would slow every start: model/assimp_library.c loads it when a .glb is read.
find_library(KARST_ASSIMP_LIBRARY assimp)
find_path(KARST_ASSIMP_INCLUDE assimp/cimport.h)
if(KARST_ASSIMP_LIBRARY AND KARST_ASSIMP_INCLUDE)
  set(has_assimp TRUE)
else()
  set_source_files_properties(model/assimp_library.c model/convert.c PROPERTIES HEADER_FILE_ONLY TRUE)
endif()
karst_needs("the reading of .glb meshes" has_assimp "Assimp 5 (libassimp-dev)")
karst_soname("${KARST_ASSIMP_LIBRARY}" assimp_soname)
set_source_files_properties(model/assimp_library.c model/load.c PROPERTIES
  COMPILE_DEFINITIONS KARST_ASSIMP_SONAME="${assimp_soname}")
target_include_directories(karst_files SYSTEM PRIVATE "${KARST_ASSIMP_INCLUDE}")
target_link_libraries(karst_files PRIVATE ${CMAKE_DL_LIBS})
