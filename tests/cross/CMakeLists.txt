# Core's tests as a project of their own, which needs only a C compiler. scripts/run-cross builds it for each platform.
cmake_minimum_required(VERSION 3.21)
project(karst_cross LANGUAGES C)

get_filename_component(tests "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
set(KARST_WERROR ON)
add_subdirectory("${tests}/.." karst)
enable_testing()

set(CMAKE_C_STANDARD 11)
add_compile_options(-O2 -ffp-contract=off $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

file(GLOB support CONFIGURE_DEPENDS "${tests}/support/*.c" "${tests}/core/support/*.c")
list(FILTER support EXCLUDE REGEX "/scratch\\.c$") # It needs POSIX, and core has no files.
add_library(support STATIC ${support} cmocka.c)
target_include_directories(support PUBLIC . "${tests}" "${tests}/../src")
target_link_libraries(support PUBLIC karst::core $<$<PLATFORM_ID:Windows>:pthread>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${tests}" "${tests}/core/*_test.c")
foreach(source ${sources})
  string(REGEX REPLACE "\\.c$" "" name "${source}")
  string(REPLACE "/" "_" name "${name}")
  add_executable(${name} "${tests}/${source}")
  target_link_libraries(${name} PRIVATE support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(fingerprint fingerprint.c)
target_link_libraries(fingerprint PRIVATE karst::core)
add_custom_command(OUTPUT hashes.txt COMMAND fingerprint > hashes.txt DEPENDS fingerprint)
add_custom_target(hashes DEPENDS hashes.txt)
