karst_add_library(wgsl)
target_link_libraries(karst_wgsl PUBLIC karst::core)
