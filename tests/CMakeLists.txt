# Each FOLDER/NAME_test.c is one cmocka program, linked with the other C files of its top folder's support/.
# Labels come from the name: *_threads_test.c also runs under ThreadSanitizer, *_slow_test.c under no sanitizer.

karst_find(CMOCKA cmocka)
if(NOT CMOCKA_FOUND)
  message(FATAL_ERROR "The tests need cmocka (libcmocka-dev)")
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_target(thread_tests)

function(karst_add_support name folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c")
  karst_choose_platform(sources)
  if(sources)
    add_library(${name} STATIC ${sources})
    karst_compile_plainly(${name})
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${name} ${scope} "${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_definitions(${name} ${scope}
    KARST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KARST_BINARY_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(${name} ${scope} ${ARGN})
endfunction()

karst_add_support(test_support support karst::core PkgConfig::CMOCKA)

# The tests of one top folder, and the libraries that they link.
function(karst_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*_test.c")
  if(NOT sources)
    return()
  endif()
  karst_add_support(${folder}_test_support ${folder}/support test_support ${ARGN})
  foreach(source ${sources})
    string(REGEX REPLACE "\\.c$" "" name "${source}")
    string(REPLACE "/" "_" name "${name}")
    add_executable(${name} ${source})
    karst_compile_plainly(${name})
    # A test that its main() does not list would never run.
    target_compile_options(${name} PRIVATE -O1 -Werror=unused-function)
    target_link_libraries(${name} PRIVATE ${folder}_test_support)
    add_test(NAME ${name} COMMAND ${name})
    # The tests' pictures are small, so Mesa's software driver would spend most of their time optimising shaders.
    set_tests_properties(${name} PROPERTIES TIMEOUT 600
      ENVIRONMENT "KARST_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache;GALLIVM_PERF=nopt")
    if(name MATCHES "_threads_test$")
      set_tests_properties(${name} PROPERTIES LABELS threads)
      add_dependencies(thread_tests ${name})
    elseif(name MATCHES "_slow_test$")
      set_tests_properties(${name} PROPERTIES LABELS slow)
    endif()
  endforeach()
endfunction()

karst_add_tests(core)

# Colliders, in the real Bullet and Jolt.
karst_find(BULLET bullet)
karst_find_jolt(QUIET)
if(BULLET_FOUND AND Jolt_FOUND)
  add_library(physics_engines STATIC physics/support/bullet.cpp physics/support/jolt.cpp)
  target_compile_options(physics_engines PRIVATE -O0 -fno-rtti)
  target_link_libraries(physics_engines PRIVATE karst::core PkgConfig::BULLET Jolt::Jolt)
  karst_add_tests(physics physics_engines core_test_support)
else()
  message(STATUS "Leaving out the tests of colliders in physics engines, which need Bullet and Jolt")
endif()

karst_add_tests(wgsl karst::wgsl)

karst_add_tests(files karst::files PkgConfig::JANSSON PkgConfig::FILES_LIBRARIES PkgConfig::JPEG PkgConfig::WEBP
  PkgConfig::TIFF PkgConfig::OPENEXR PkgConfig::SQLITE)
if(TARGET files_image_formats_test)
  target_include_directories(files_image_formats_test SYSTEM PRIVATE "${KARST_STB_INCLUDE}")
endif()

karst_add_tests(geo karst::geo PkgConfig::GDAL PkgConfig::JANSSON)

karst_add_tests(render karst::render karst::files)

karst_add_tests(pipeline karst::pipeline)

karst_add_tests(cli karst::files PkgConfig::JANSSON)
if(TARGET cli_test_support)
  add_dependencies(cli_test_support karst)
  target_compile_definitions(cli_wayland_test PRIVATE KARST_DEPS="${KARST_DEPS}")
endif()

karst_add_tests(compatibility cli_test_support karst::geo)
add_executable(freeze compatibility/freeze.c)
karst_compile_plainly(freeze)
target_link_libraries(freeze PRIVATE test_support karst::files)

# What a program that links every library can put them through.
karst_add_tests(host cli_test_support core_test_support karst::geo karst::pipeline karst::wgsl)
if(TARGET karst_shaders)
  add_dependencies(host_shading_test karst_shaders)
endif()
target_compile_definitions(host_shading_test PRIVATE KARST_DEPS="${KARST_DEPS}")

# These drive CMake and the compilers, which is the same under a sanitizer.
if(KARST_INSTALL)
  karst_add_tests(install cli_test_support)
endif()

# The web package's tests compare their answers with these programs'.
foreach(name height replay)
  add_executable(web_${name} web/${name}.c)
  karst_compile_plainly(web_${name})
  target_link_libraries(web_${name} PRIVATE karst::files)
endforeach()

# Other projects build these. The target tells clang-tidy how they are compiled.
add_library(built_elsewhere OBJECT EXCLUDE_FROM_ALL
  cross/cmocka.c cross/fingerprint.c install/game/client.cpp install/game/server.c)
target_link_libraries(built_elsewhere PRIVATE karst::render)

add_subdirectory(fuzz)
