include(CheckLanguage)
check_language(CXX)
karst_needs(COMMAND_LINE "the karst command" "karst::files, and a C++ compiler (g++)"
  TARGET karst::files AND CMAKE_CXX_COMPILER)
enable_language(CXX)

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c query/*.c)
karst_choose_platform(sources)
add_library(karst_completion_scripts OBJECT)
foreach(shell bash zsh fish)
  karst_embed_text(karst_completion_scripts completion ${shell})
endforeach()
list(APPEND sources $<TARGET_OBJECTS:karst_completion_scripts>)

add_executable(karst ${sources})
karst_compile_strictly(karst)
target_link_libraries(karst PRIVATE karst::files PkgConfig::FILES_LIBRARIES)
karst_add_cxx_source(karst decimal.cpp)
if(WIN32)
  target_link_libraries(karst PRIVATE shell32)
  # As much stack as other systems give: a walk of the deepest folders needs more than the 1 MiB of Windows.
  target_link_options(karst PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,-Wl$<COMMA>--stack=8388608>)
endif()

# The commands in `folder` are built only when all the libraries after it are. commands.c is told by KARST_WITH_FOLDER.
function(karst_add_commands folder)
  foreach(library ${ARGN})
    if(NOT TARGET ${library})
      return()
    endif()
  endforeach()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  string(TOUPPER ${folder} name)
  target_sources(karst PRIVATE ${sources})
  target_compile_definitions(karst PRIVATE KARST_WITH_${name})
  target_link_libraries(karst PRIVATE ${ARGN})
endfunction()

karst_add_commands(geo karst::geo)
karst_add_commands(render karst::render)
karst_add_commands(pipeline karst::pipeline)
if(TARGET karst::pipeline AND KARST_HAS_DEV)
  karst_add_commands(dev karst::pipeline)
endif()

karst_find(GLFW glfw3)
karst_optional(VIEW "karst view" "the renderer, karst dev and GLFW (libglfw3-dev)"
  TARGET karst::render AND TARGET karst::pipeline AND KARST_HAS_DEV AND GLFW_FOUND)
if(KARST_HAS_VIEW)
  karst_add_commands(view karst::render karst::pipeline PkgConfig::GLFW PkgConfig::DEV_LIBRARIES)
  target_link_libraries(karst PRIVATE ${KARST_SURFACE_LIBRARIES})
endif()

# The JSON Schema, the man page and shell completion come from the program's own tables, so they are never out of date.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET karst POST_BUILD WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
    COMMAND karst schema -o karst.terrain.schema.json
    COMMAND karst manual > karst.1
    COMMAND karst completion bash > karst.bash
    COMMAND karst completion zsh > karst.zsh
    COMMAND karst completion fish > karst.fish)
endif()
