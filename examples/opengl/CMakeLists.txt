karst_find(OPENGL_EXAMPLE glfw3 gl cglm)
karst_needs(OPENGL_EXAMPLE "the OpenGL example"
  "OpenGL, GLFW and cglm (libgl-dev libglfw3-dev libcglm-dev), and the shader libraries"
  OPENGL_EXAMPLE_FOUND AND KARST_HAS_SHADERS)

add_executable(opengl_example draw.c main.c resources.c)
karst_compile_strictly(opengl_example)
target_compile_definitions(opengl_example PRIVATE EXAMPLE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
  LIBRARY_FOLDER="${PROJECT_BINARY_DIR}/share/karst/shaders")
add_dependencies(opengl_example karst_shaders)
target_link_libraries(opengl_example PRIVATE karst::files karst::wgsl PkgConfig::OPENGL_EXAMPLE)
