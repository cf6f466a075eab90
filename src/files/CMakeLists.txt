karst_find(JANSSON jansson)
karst_find(IMAGE_CODECS libpng zlib libjpeg libwebp)
karst_needs("karst::files" JANSSON_FOUND "jansson (libjansson-dev)")
karst_needs("karst::files" IMAGE_CODECS_FOUND "libpng, libjpeg and libwebp (libpng-dev libjpeg-dev libwebp-dev)")

karst_find(OPENEXR OpenEXR>=3.1)
karst_needs("karst::files" OPENEXR_FOUND "OpenEXR 3.1 or later (libopenexr-dev)")

karst_add_library(files)
karst_embed_text(karst_files preset json)
target_link_libraries(karst_files PUBLIC karst::core PRIVATE PkgConfig::JANSSON PkgConfig::IMAGE_CODECS PkgConfig::OPENEXR)
