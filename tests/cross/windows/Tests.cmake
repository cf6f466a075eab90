# The tests of files, the pipeline and the command, for Wine.

enable_language(RC)
add_library(manifest OBJECT windows/program.rc)
target_sources(support PRIVATE windows/posix.windows.c INTERFACE $<TARGET_OBJECTS:manifest>)
target_include_directories(support PUBLIC windows)
target_compile_options(support PUBLIC -include "${CMAKE_CURRENT_LIST_DIR}/posix.h" -Werror=implicit-function-declaration)
target_compile_definitions(support PUBLIC __USE_MINGW_ANSI_STDIO
  KARST_SOURCE_DIR="Z:${root}" KARST_BINARY_DIR="Z:${karst_BINARY_DIR}")
target_link_libraries(support PUBLIC pthread)

add_tests(files LINK karst::files PkgConfig::JANSSON PkgConfig::FILES_LIBRARIES PkgConfig::JPEG PkgConfig::WEBP
  PkgConfig::TIFF PkgConfig::OPENEXR PkgConfig::SQLITE EXCEPT _slow_)
target_include_directories(files_support SYSTEM PUBLIC "${KARST_STB_INCLUDE}")
target_link_options(files_safe_writing_test PRIVATE LINKER:--wrap=karst_entry_rename,--wrap=karst_path_sync)
add_tests(pipeline LINK karst::pipeline ws2_32 EXCEPT _slow_)

# Those that are left out need the renderer, GDAL, the examples or a shell.
add_tests(cli LINK karst::files PkgConfig::JANSSON
  EXCEPT _slow_ "/(completion|examples|game|import_terrain|multiplayer|render|wayland|view[a-z_]*)_test")
add_dependencies(cli_support karst)

# The other DLLs are found through WINEPATH, but Karst loads this one only from beside the program.
file(GLOB assimp "${KARST_DEPS}/windows-built/bin/libassimp-*.dll")
file(COPY ${assimp} DESTINATION .)
file(COPY ${assimp} DESTINATION karst/bin)
