karst_find(PIPELINE_LIBRARIES libuv libcrypto libmicrohttpd libutf8proc)
karst_needs("the asset pipeline" PIPELINE_LIBRARIES_FOUND
  "libuv, OpenSSL, libmicrohttpd and utf8proc (libuv1-dev libssl-dev libmicrohttpd-dev libutf8proc-dev)")

if(TARGET karst::files)
  set(has_files TRUE)
endif()
karst_needs("the asset pipeline" has_files "karst::files")

karst_add_library(pipeline)
target_link_libraries(karst_pipeline PUBLIC karst::files PRIVATE karst::wgsl PkgConfig::PIPELINE_LIBRARIES)
