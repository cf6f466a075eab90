# Where dependencies are looked for. Each component finds its own.

find_package(PkgConfig QUIET)

# scripts/install-packages puts what Debian lacks here.
if(DEFINED ENV{KARST_DEPS})
  set(KARST_DEPS "$ENV{KARST_DEPS}")
else()
  set(KARST_DEPS "$ENV{HOME}/.cache/karst")
endif()

set(KARST_WGPU_DIR "$ENV{KARST_WGPU_DIR}" CACHE PATH "A wgpu-native 27 with include/ and lib/")
find_path(KARST_WGPU_INCLUDE wgpu.h HINTS "${KARST_WGPU_DIR}" "${KARST_DEPS}/wgpu" PATH_SUFFIXES include include/webgpu)
find_library(KARST_WGPU_LIBRARY wgpu_native HINTS "${KARST_WGPU_DIR}" "${KARST_DEPS}/wgpu" PATH_SUFFIXES lib)
if(KARST_WGPU_INCLUDE AND KARST_WGPU_LIBRARY)
  set(KARST_WGPU_FOUND TRUE)
  add_library(karst_wgpu UNKNOWN IMPORTED)
  set_target_properties(karst_wgpu PROPERTIES
    IMPORTED_LOCATION "${KARST_WGPU_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${KARST_WGPU_INCLUDE}")
endif()

# Finds pkg-config modules as the target PkgConfig::NAME, and sets NAME_FOUND.
macro(karst_find name)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${ARGN})
  endif()
endmacro()
