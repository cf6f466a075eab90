cmake_minimum_required(VERSION 3.21)
project(karst VERSION 0.2.0 DESCRIPTION "Game terrain without the game engine" LANGUAGES C)

option(KARST_BUILD_TESTS "Build the tests and examples" OFF)
option(KARST_BUILD_BENCH "Build the benchmarks" OFF)
option(KARST_INSTALL "Build the shared library too, and make rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(KARST_REQUIRE_ALL "Fail, rather than leave a component out, when its dependency is missing" OFF)
option(KARST_WERROR "Treat warnings as errors" OFF)
set(KARST_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

if(KARST_BUILD_TESTS OR KARST_BUILD_BENCH)
  set(KARST_REQUIRE_ALL ON)
endif()

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

# In order of dependency. Each leaves itself out when something that it needs is missing.
# A project that includes Karst builds only the ones that it links.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT KARST_INSTALL)
  set(on_demand EXCLUDE_FROM_ALL)
else()
  set(on_demand "")
endif()
foreach(component core wgsl files geo render pipeline cli)
  add_subdirectory(src/${component} ${on_demand})
endforeach()

if(KARST_INSTALL)
  include(cmake/SharedLibrary.cmake)
  include(cmake/Install.cmake)
  include(cmake/Packages.cmake)
endif()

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
