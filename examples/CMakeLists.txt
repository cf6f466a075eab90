# The examples use the public API alone.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_subdirectory(game)
add_subdirectory(multiplayer)
add_subdirectory(opengl)

add_executable(quickstart quickstart.c)
karst_compile_strictly(quickstart)
target_link_libraries(quickstart PRIVATE karst::files)

karst_find(BULLET bullet)
if(BULLET_FOUND)
  add_executable(bullet_drop bullet/drop.cpp)
  karst_compile_strictly(bullet_drop)
  target_link_libraries(bullet_drop PRIVATE karst::core PkgConfig::BULLET)
endif()
