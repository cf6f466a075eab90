karst_add_library(wgsl)
target_link_libraries(karst_wgsl PUBLIC karst::core)

# The shader libraries for other engines, in share/karst/shaders. The target karst_shaders writes them.
find_program(KARST_NODE node)
karst_optional(SHADERS "the shader libraries for other engines" "Node.js and naga-wasm (run scripts/install-packages build)"
  KARST_NODE AND EXISTS "${KARST_DEPS}/naga/node_modules/naga-wasm")
if(KARST_HAS_SHADERS)
  set(folder "${PROJECT_BINARY_DIR}/share/karst/shaders")
  file(GLOB sources CONFIGURE_DEPENDS translate/* ../render/shaders/*.wgsl)
  add_custom_command(OUTPUT shaders.stamp DEPENDS ${sources} VERBATIM
    COMMAND "${KARST_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/translate/write.mjs" "${KARST_DEPS}/naga" "${folder}"
    COMMAND "${CMAKE_COMMAND}" -E touch shaders.stamp)
  add_custom_target(karst_shaders ALL DEPENDS shaders.stamp)
endif()
