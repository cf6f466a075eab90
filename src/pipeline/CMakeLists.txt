# SHA-256 comes with Windows, and elsewhere from OpenSSL.
if(WIN32)
  set(hashing bcrypt)
else()
  karst_find(CRYPTO libcrypto)
  set(hashing PkgConfig::CRYPTO)
endif()
karst_needs(PIPELINE "the asset pipeline" "karst::files and OpenSSL (libssl-dev)"
  TARGET karst::files AND (WIN32 OR CRYPTO_FOUND))

karst_add_library(pipeline)
target_link_libraries(karst_pipeline PUBLIC karst::files PRIVATE karst::wgsl PkgConfig::FILES_LIBRARIES ${hashing})

karst_find(DEV_LIBRARIES libuv libmicrohttpd)
karst_optional(DEV "the watcher and karst dev" "libuv and libmicrohttpd (libuv1-dev libmicrohttpd-dev)"
  DEV_LIBRARIES_FOUND)
file(GLOB dev_sources CONFIGURE_DEPENDS dev/*.c watch/*.c)
karst_add_part(karst_pipeline DEV SOURCES ${dev_sources} LINK PkgConfig::DEV_LIBRARIES)
