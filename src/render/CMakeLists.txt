karst_needs(RENDER "the renderer" "wgpu-native 27 (run scripts/install-packages, or set KARST_WGPU_DIR)"
  KARST_WGPU_FOUND)

karst_add_library(render)
target_link_libraries(karst_render PUBLIC karst::core karst::wgsl karst_wgpu)
karst_embed_text(karst_render shaders wgsl)
karst_share_shader_layouts(karst_render)

if(KARST_BUILD_TESTS)
  add_library(mesa_leaks OBJECT "${PROJECT_SOURCE_DIR}/tests/sanitizers/mesa_leaks.c")
  if(KARST_SANITIZE MATCHES address)
    target_link_libraries(karst_render INTERFACE mesa_leaks $<TARGET_OBJECTS:mesa_leaks>)
  endif()
endif()
