# Karst's tests as a project of their own, which includes Karst as a game would. scripts/run-cross builds it for each
# platform. Core's tests need only a C compiler; Windows adds the rest that runs there.
cmake_minimum_required(VERSION 3.21)
project(karst_cross LANGUAGES C)

get_filename_component(tests "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
get_filename_component(root "${tests}" DIRECTORY)
set(KARST_WERROR ON)
add_subdirectory("${root}" karst)
enable_testing()

set(CMAKE_C_STANDARD 11)
add_compile_options(-ffp-contract=off $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

add_executable(fingerprint fingerprint.c)
target_link_libraries(fingerprint PRIVATE karst::core)
add_custom_command(OUTPUT hashes.txt COMMAND fingerprint > hashes.txt DEPENDS fingerprint)
add_custom_target(hashes DEPENDS hashes.txt)

# Makes a program of each test that the patterns match, linked with FOLDER/support and the libraries after LINK.
function(add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "LINK;EXCEPT")
  file(GLOB support CONFIGURE_DEPENDS "${tests}/${folder}/support/*.c")
  karst_choose_platform(support)
  add_library(${folder}_support STATIC ${support})
  target_link_libraries(${folder}_support PUBLIC support ${given_LINK})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${tests}" "${tests}/${folder}/*_test.c")
  foreach(pattern ${given_EXCEPT})
    list(FILTER sources EXCLUDE REGEX "${pattern}")
  endforeach()
  foreach(source ${sources})
    string(REGEX REPLACE "\\.c$" "" name "${source}")
    string(REPLACE "/" "_" name "${name}")
    add_executable(${name} "${tests}/${source}")
    target_link_libraries(${name} PRIVATE ${folder}_support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
  endforeach()
endfunction()

if(APPLE)
  include(Unlinked.cmake)
  return()
endif()

file(GLOB support CONFIGURE_DEPENDS "${tests}/support/*.c")
if(NOT WIN32)
  list(FILTER support EXCLUDE REGEX "/scratch\\.c$") # Core has no files.
endif()
add_library(support STATIC ${support} cmocka.c)
target_include_directories(support PUBLIC . "${tests}" "${root}/src")
target_compile_options(support PUBLIC -O1)
target_link_libraries(support PUBLIC karst::core)

add_tests(core)
if(WIN32)
  include(windows/Tests.cmake)
  include(Unlinked.cmake)
endif()
