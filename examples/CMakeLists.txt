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

karst_find_jolt(QUIET)
if(Jolt_FOUND)
  add_executable(jolt_follow jolt/follow.cpp)
  karst_compile_strictly(jolt_follow)
  target_compile_options(jolt_follow PRIVATE -O0 -fno-rtti) # Jolt's library has no RTTI, and does all the work.
  target_link_libraries(jolt_follow PRIVATE karst::core Jolt::Jolt)
endif()
