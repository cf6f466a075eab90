if(TARGET karst::files)
  set(has_files TRUE)
endif()
karst_needs("the karst command" has_files "karst::files")

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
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

# The JSON Schema of karst.terrain, for editors. It comes from the reader's own tables, so it is never out of date.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET karst POST_BUILD COMMAND karst schema -o "${PROJECT_BINARY_DIR}/karst.terrain.schema.json")
endif()
