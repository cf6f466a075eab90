karst_find(OPENGL_EXAMPLE glfw3 gl cglm)
karst_needs(OPENGL_EXAMPLE "the OpenGL example" "OpenGL, GLFW and cglm (libgl-dev libglfw3-dev libcglm-dev)"
  OPENGL_EXAMPLE_FOUND)

add_executable(opengl_example main.c maps.c scene.c)
karst_compile_strictly(opengl_example)
target_compile_definitions(opengl_example PRIVATE SHADER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(opengl_example PRIVATE karst::files PkgConfig::OPENGL_EXAMPLE)
