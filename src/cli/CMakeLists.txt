if(TARGET karst::files)
  set(has_files TRUE)
endif()
karst_needs("the karst command" has_files "karst::files")

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
add_library(karst_completion_scripts OBJECT)
foreach(shell bash zsh fish)
  karst_embed_text(karst_completion_scripts completion ${shell})
endforeach()
list(APPEND sources $<TARGET_OBJECTS:karst_completion_scripts>)

add_executable(karst ${sources})
karst_compile_strictly(karst)
target_link_libraries(karst PRIVATE karst::files)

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

# What the Vite plugin brings along: the same command, but needing no GPU, window or GDAL.
if(TARGET karst::pipeline)
  file(GLOB pipeline_sources CONFIGURE_DEPENDS pipeline/*.c)
  add_executable(karst-pipeline EXCLUDE_FROM_ALL ${sources} ${pipeline_sources})
  karst_compile_strictly(karst-pipeline)
  target_compile_definitions(karst-pipeline PRIVATE KARST_WITH_PIPELINE)
  target_link_libraries(karst-pipeline PRIVATE karst::pipeline)
endif()

function(karst_add_viewer)
  if(TARGET karst::render AND TARGET karst::pipeline AND NOT APPLE)
    set(can_view TRUE)
  endif()
  karst_needs("karst view" can_view "the renderer, the asset pipeline and X11")
  karst_find(GLFW glfw3)
  karst_needs("karst view" GLFW_FOUND "GLFW for X11 (libglfw3-dev)")
  karst_add_commands(view karst::render karst::pipeline PkgConfig::GLFW)
endfunction()
karst_add_viewer()

# The JSON Schema, the man page and shell completion come from the program's own tables, so they are never out of date.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET karst POST_BUILD WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
    COMMAND karst schema -o karst.terrain.schema.json
    COMMAND karst manual > karst.1
    COMMAND karst completion bash > karst.bash
    COMMAND karst completion zsh > karst.zsh
    COMMAND karst completion fish > karst.fish)
endif()
