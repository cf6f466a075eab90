karst_find(GLFW glfw3)
karst_needs(GAME_EXAMPLE "the example game" "the renderer and GLFW (libglfw3-dev)"
  TARGET karst::render AND TARGET karst::files AND GLFW_FOUND)

add_executable(camp main.c play.c)
karst_compile_strictly(camp)
target_link_libraries(camp PRIVATE karst::files karst::render PkgConfig::GLFW ${KARST_SURFACE_LIBRARIES})
