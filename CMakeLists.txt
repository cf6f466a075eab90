cmake_minimum_required(VERSION 3.21)
project(karst VERSION 0.1.0 LANGUAGES C)

option(KARST_BUILD_TESTS "Build the tests and examples" OFF)
option(KARST_BUILD_BENCH "Build the benchmarks" OFF)
option(KARST_REQUIRE_ALL "Fail, rather than leave a component out, when its dependency is missing" OFF)
option(KARST_WERROR "Treat warnings as errors" OFF)
set(KARST_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

# In order of dependency. Each leaves itself out when something that it needs is missing.
foreach(component core wgsl files geo render pipeline cli)
  if(EXISTS "${PROJECT_SOURCE_DIR}/src/${component}/CMakeLists.txt")
    add_subdirectory(src/${component})
  endif()
endforeach()

if(KARST_BUILD_TESTS OR KARST_BUILD_BENCH)
  enable_language(CXX) # Bullet has no C interface.
endif()
if(KARST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
if(KARST_BUILD_BENCH)
  add_subdirectory(bench)
endif()
