karst_needs(RENDER "the renderer" "wgpu-native 27 (run scripts/install-packages, or set KARST_WGPU_DIR)"
  KARST_WGPU_FOUND)

karst_add_library(render)
target_link_libraries(karst_render PUBLIC karst::core karst::wgsl karst_wgpu)
karst_embed_text(karst_render shaders wgsl)

# The structs and constants that C shares with the shaders.
set(layouts "${CMAKE_CURRENT_BINARY_DIR}/generated/render/wgsl_layouts.h")
set(script "${PROJECT_SOURCE_DIR}/cmake/WgslLayouts.cmake")
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.wgsl)
add_custom_command(OUTPUT "${layouts}" DEPENDS ${shaders} "${script}" VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/shaders" "-DOUTPUT=${layouts}" -P "${script}")
target_sources(karst_render PRIVATE "${layouts}")
target_include_directories(karst_render PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/generated>")

if(KARST_BUILD_TESTS)
  add_library(mesa_leaks OBJECT "${PROJECT_SOURCE_DIR}/tests/sanitizers/mesa_leaks.c")
  if(KARST_SANITIZE MATCHES address)
    target_link_libraries(karst_render INTERFACE mesa_leaks $<TARGET_OBJECTS:mesa_leaks>)
  endif()
endif()
