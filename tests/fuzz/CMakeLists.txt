# Each NAME_fuzz.c is a libFuzzer target under the fuzz preset. Elsewhere it is a test that replays seeds/NAME/.

karst_add_support(fuzz_support support core_test_support karst::geo karst::pipeline karst::wgsl PkgConfig::DEV_LIBRARIES
  PkgConfig::FILES_LIBRARIES PkgConfig::JPEG PkgConfig::WEBP PkgConfig::TIFF)
add_custom_target(fuzzers)

# Tracing the comparisons of loops over whole tiles would take most of the time, and teach the fuzzer nothing.
if(KARST_SANITIZE MATCHES fuzzer)
  set(core "${PROJECT_SOURCE_DIR}/src/core")
  file(GLOB_RECURSE loops "${core}/*.c")
  list(FILTER loops EXCLUDE REGEX "/core/document/|/(check|index|tile|stacks|packet|records|region|save|instances|.*bytes)\\.c$")
  set_source_files_properties(${loops} DIRECTORY "${core}" PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_fuzz.c)
foreach(source ${sources})
  string(REGEX REPLACE "_fuzz\\.c$" "" subject "${source}")
  set(name ${subject}_fuzz)
  add_executable(${name} ${source})
  karst_compile_plainly(${name})
  target_link_libraries(${name} PRIVATE fuzz_support)
  add_dependencies(fuzzers ${name})
  if(KARST_SANITIZE MATCHES fuzzer)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer -fsanitize-link-c++-runtime)
  else()
    target_sources(${name} PRIVATE replay.c)
    add_test(NAME ${name} COMMAND ${name} "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${subject}")
  endif()
endforeach()

# The command is no library, so this target compiles what karst query needs of it, and stands in for the console.
set(cli "${PROJECT_SOURCE_DIR}/src/cli")
file(GLOB query_sources CONFIGURE_DEPENDS "${cli}/query/*.c")
target_sources(query_fuzz PRIVATE ${query_sources} "${cli}/arguments.c" "${cli}/decimal.cpp" "${cli}/ground.c"
  "${cli}/json_output.c" "${cli}/terminal.c")
