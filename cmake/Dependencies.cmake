# Where dependencies are looked for. Each component finds its own.

find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
if(NOT PKG_CONFIG_FOUND)
  message(STATUS "There is no pkg-config, so Karst finds none of the libraries that karst::files needs")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/DependencyFolder.cmake")

set(KARST_WGPU_DIR "$ENV{KARST_WGPU_DIR}" CACHE PATH "A wgpu-native 27 with include/ and lib/")
find_path(KARST_WGPU_INCLUDE wgpu.h HINTS "${KARST_WGPU_DIR}" "${KARST_DEPS}/wgpu" PATH_SUFFIXES include include/webgpu)
find_library(KARST_WGPU_LIBRARY wgpu_native HINTS "${KARST_WGPU_DIR}" "${KARST_DEPS}/wgpu" PATH_SUFFIXES lib)
if(KARST_WGPU_INCLUDE AND KARST_WGPU_LIBRARY)
  set(KARST_WGPU_FOUND TRUE)
  # Karst links a copy in a folder of its own, as installed: conda keeps its C++ runtime beside the original.
  get_filename_component(KARST_WGPU_NAME "${KARST_WGPU_LIBRARY}" NAME)
  file(COPY "${KARST_WGPU_LIBRARY}" DESTINATION "${PROJECT_BINARY_DIR}/lib/karst" FOLLOW_SYMLINK_CHAIN)
  include("${CMAKE_CURRENT_LIST_DIR}/Wgpu.cmake")
  karst_import_wgpu("${PROJECT_BINARY_DIR}/lib/karst/${KARST_WGPU_NAME}" "${KARST_WGPU_INCLUDE}")
endif()

# What karst/glfw.h needs, beside GLFW.
set(KARST_SURFACE_LIBRARIES "")
if(APPLE)
  set(KARST_SURFACE_LIBRARIES objc "-framework QuartzCore")
endif()

# Finds pkg-config modules as the target PkgConfig::NAME, and sets NAME_FOUND. The installed packages name them again.
macro(karst_find name)
  set_property(GLOBAL PROPERTY KARST_MODULES_${name} ${ARGN})
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${ARGN})
  endif()
endmacro()

# The name by which a library is loaded on demand: its soname, such as libgdal.so.32, which the system's loader looks
# for wherever the program runs. macOS knows a library by its path, and Windows by the name of its DLL.
function(karst_soname library result)
  file(REAL_PATH "${library}" path)
  string(REGEX REPLACE ".*/([^/]+\\.so(\\.[0-9]+)?)(\\.[0-9]+)*$" "\\1" name "${path}")
  if(path MATCHES "\\.dll\\.a$")
    execute_process(COMMAND "${CMAKE_DLLTOOL}" --identify "${path}" OUTPUT_VARIABLE name OUTPUT_STRIP_TRAILING_WHITESPACE)
  elseif(path MATCHES "([^/]+)\\.lib$")
    set(name "${CMAKE_MATCH_1}.dll")
  endif()
  set(${result} "${name}" PARENT_SCOPE)
endfunction()

# For the tests and the benchmarks. Takes QUIET or REQUIRED, and sets Jolt_FOUND.
macro(karst_find_jolt need)
  find_package(Jolt ${need} CONFIG HINTS "${KARST_DEPS}/jolt")
  if(Jolt_FOUND)
    # Jolt's package picks definitions by our build type, though its library was built with none of them.
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(GENEX_STRIP "${jolt_definitions}" jolt_definitions)
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};NDEBUG")
  endif()
endmacro()
