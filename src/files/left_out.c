/** What stands in for each file format whose library is not in the build. CMakeLists.txt names those that are. */
#include "files/export/heights.h"
#include "files/image/codecs.h"

#define REFUSE(error, format, library, instead)                                                                        \
    KARST_FAIL(error, KARST_UNAVAILABLE, "KST-0902",                                                                   \
               format " was left out of this build of Karst; use " instead ", or build again with " library)

#ifndef KARST_WITH_JPEG
karst_status karst_decode_jpeg(karst_decoding *decoding) {
    return REFUSE(decoding->error, "JPEG", "libjpeg", "PNG");
}

karst_status karst_jpeg_encode(const karst_image *image, uint32_t step, const karst_host *host, karst_bytes *bytes,
                               karst_error *error) {
    (void)image, (void)step, (void)host, (void)bytes;
    return REFUSE(error, "JPEG", "libjpeg", "textures of your own");
}
#endif

#ifndef KARST_WITH_WEBP
karst_status karst_decode_webp(karst_decoding *decoding) {
    return REFUSE(decoding->error, "WebP", "libwebp", "PNG");
}
#endif

#ifndef KARST_WITH_TIFF
karst_status karst_decode_tiff(karst_decoding *decoding) {
    return REFUSE(decoding->error, "TIFF", "libtiff", "PNG");
}
#endif

#ifndef KARST_WITH_STB
karst_status karst_decode_bitmap(karst_decoding *decoding, karst_image_format format) {
    (void)format;
    return REFUSE(decoding->error, "the reader of BMP and TGA", "stb_image", "PNG");
}
#endif

#ifndef KARST_WITH_EXR
karst_status karst_decode_exr(karst_decoding *decoding) {
    return REFUSE(decoding->error, "EXR", "OpenEXR", ".r32 for heights and .hdr for a sky");
}

karst_status karst_export_exr(karst_export_job *job, const char *path, const karst_image *image) {
    (void)path, (void)image;
    return REFUSE(job->error, "EXR", "OpenEXR", ".r32 or .r16");
}
#endif

#ifndef KARST_WITH_SAVES
karst_status karst_save_open(karst_terrain *terrain, const char *path, karst_save_mode mode, karst_error *error) {
    (void)terrain, (void)path, (void)mode;
#ifdef KARST_NODE
    return KARST_FAIL(error, KARST_UNAVAILABLE, "KST-0902", "--save needs the native command");
#else
    return REFUSE(error, "the file of saved games", "SQLite", "a karst_record_store of your own");
#endif
}

karst_status karst_save_hand_over(karst_terrain *from, karst_terrain *to, karst_error *error) {
    (void)from;
    return karst_save_open(to, NULL, KARST_SAVE_WRITE, error);
}
#endif
