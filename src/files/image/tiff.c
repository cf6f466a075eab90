/** TIFF, through libtiff. Its RGBA interface keeps 8 bits and multiplies by alpha, so plain samples go around it. */
#include "core/base/host.h"
#include "files/image/codecs.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

enum { MOST_SAMPLES_A_PIXEL = 16, MOST_TILE_OVERHANG = 2048 };

typedef struct tiff_session {
    karst_decoding *decoding;
    TIFF *file;
    uint64_t position;
    char complaint[128];
    uint32_t width, height;
    uint16_t bits, samples, sample_format, photometric, planar, orientation;
} tiff_session;

static tmsize_t read_bytes(thandle_t user, void *data, tmsize_t size) {
    tiff_session *session = user;
    const karst_decoding *decoding = session->decoding;
    if (session->position >= decoding->size) {
        return 0;
    }
    const size_t left = decoding->size - (size_t)session->position;
    const size_t count = (size_t)size < left ? (size_t)size : left;
    memcpy(data, decoding->data + session->position, count);
    session->position += count;
    return (tmsize_t)count;
}

static toff_t file_size(thandle_t user) {
    return ((const tiff_session *)user)->decoding->size;
}

static toff_t seek(thandle_t user, toff_t offset, int origin) {
    tiff_session *session = user;
    session->position = offset + (origin == SEEK_CUR ? session->position : origin == SEEK_END ? file_size(user) : 0);
    return session->position;
}

static int close_nothing(thandle_t user) {
    (void)user;
    return 0;
}

/** Keeps the first error. Warnings come with no session, and are dropped. */
static int KARST_PRINTF(4, 0)
    on_message(TIFF *file, void *user, const char *module, const char *format, va_list arguments) {
    (void)file, (void)module;
    tiff_session *session = user;
    if (session && !session->complaint[0]) {
        vsnprintf(session->complaint, sizeof session->complaint, format, arguments);
    }
    return 1;
}

static karst_status fail(const tiff_session *session) {
    return KARST_FAIL_DAMAGED(session->decoding, "TIFF", session->complaint[0] ? session->complaint : "it ends early");
}

/** One strip or tile, of all samples or of one plane of them. */
typedef struct tiff_block {
    uint32_t x, y, width, height;
    uint16_t plane;
    uint8_t *data;
} tiff_block;

static bool read_block(const tiff_session *session, const tiff_block *block) {
    TIFF *file = session->file;
    const karst_decoding *decoding = session->decoding;
    if ((TIFFIsTiled(file)
             ? TIFFReadTile(file, block->data, block->x, block->y, 0, block->plane)
             : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, block->y, block->plane), block->data, -1)) < 0) {
        return false;
    }
    const bool is_plane = session->planar == PLANARCONFIG_SEPARATE;
    const size_t sample_size = session->bits / 8;
    const size_t pixel_size = sample_size * decoding->image.channels;
    const size_t stored_size = sample_size * (is_plane ? 1 : session->samples);
    for (size_t y = 0; y < block->height && block->y + y < session->height; y++) {
        uint8_t *row = decoding->pixels + (block->y + y) * decoding->row_size + block->plane * sample_size;
        for (size_t x = 0; x < block->width && block->x + x < session->width; x++) {
            memcpy(row + (block->x + x) * pixel_size, block->data + (y * block->width + x) * stored_size,
                   is_plane ? sample_size : pixel_size);
        }
    }
    return true;
}

static karst_status read_samples(const tiff_session *session, uint32_t colors) {
    TIFF *file = session->file;
    karst_decoding *decoding = session->decoding;
    const karst_image layout = {.width = session->width,
                                .height = session->height,
                                .channels = colors + (session->samples > colors),
                                .type = session->bits == 8    ? KARST_PIXEL_U8
                                        : session->bits == 16 ? KARST_PIXEL_U16
                                                              : KARST_PIXEL_F32};
    KARST_TRY(karst_decoding_allocate(decoding, layout));
    tiff_block block = {.width = layout.width};
    if (TIFFIsTiled(file)) {
        TIFFGetField(file, TIFFTAG_TILEWIDTH, &block.width);
        TIFFGetField(file, TIFFTAG_TILELENGTH, &block.height);
    } else {
        TIFFGetFieldDefaulted(file, TIFFTAG_ROWSPERSTRIP, &block.height);
        block.height = block.height < layout.height ? block.height : layout.height;
    }
    const tmsize_t size = TIFFIsTiled(file) ? TIFFTileSize(file) : TIFFStripSize(file);
    if (size <= 0 || block.width > layout.width + MOST_TILE_OVERHANG ||
        block.height > layout.height + MOST_TILE_OVERHANG) {
        return KARST_FAIL_DAMAGED(decoding, "TIFF", "its tiles have no sensible size");
    }
    // libtiff calls some damaged blocks whole, and leaves a part of them unwritten.
    block.data = karst_allocate_zeroed(decoding->host, (size_t)size, 1);
    if (!block.data) {
        return KARST_FAIL_MEMORY(decoding->error);
    }
    const uint32_t planes = session->planar == PLANARCONFIG_SEPARATE ? layout.channels : 1;
    bool whole = true;
    for (block.plane = 0; whole && block.plane < planes; block.plane++) {
        for (block.y = 0; whole && block.y < layout.height; block.y += block.height) {
            for (block.x = 0; whole && block.x < layout.width; block.x += block.width) {
                whole = read_block(session, &block);
            }
        }
    }
    karst_release(decoding->host, block.data);
    return whole ? KARST_OK : fail(session);
}

/** Palettes, fewer than 8 bits, and other colour spaces. */
static karst_status read_as_rgb(const tiff_session *session) {
    karst_decoding *decoding = session->decoding;
    KARST_TRY(karst_decoding_allocate(
        decoding, (karst_image){.width = session->width, .height = session->height, .channels = 3}));
    const size_t count = (size_t)session->width * session->height;
    uint32_t *raster = karst_allocate_zeroed(decoding->host, count, sizeof *raster);
    if (!raster) {
        return KARST_FAIL_MEMORY(decoding->error);
    }
    // Asked for the file's own orientation, libtiff leaves the rows as they are stored.
    const bool whole =
        TIFFReadRGBAImageOriented(session->file, session->width, session->height, raster, session->orientation, 1);
    for (size_t i = 0; whole && i < 3 * count; i++) {
        decoding->pixels[i] = (uint8_t)(raster[i / 3] >> (8 * (i % 3)));
    }
    karst_release(decoding->host, raster);
    return whole ? KARST_OK : fail(session);
}

static karst_status read_image(tiff_session *session) {
    TIFF *file = session->file;
    uint16_t extra_count = 0;
    const uint16_t *extras = NULL;
    TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &session->width);
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &session->height);
    TIFFGetField(file, TIFFTAG_PHOTOMETRIC, &session->photometric);
    TIFFGetFieldDefaulted(file, TIFFTAG_BITSPERSAMPLE, &session->bits);
    TIFFGetFieldDefaulted(file, TIFFTAG_SAMPLESPERPIXEL, &session->samples);
    TIFFGetFieldDefaulted(file, TIFFTAG_SAMPLEFORMAT, &session->sample_format);
    TIFFGetFieldDefaulted(file, TIFFTAG_PLANARCONFIG, &session->planar);
    TIFFGetFieldDefaulted(file, TIFFTAG_ORIENTATION, &session->orientation);
    TIFFGetFieldDefaulted(file, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);

    uint16_t compression = COMPRESSION_NONE;
    TIFFGetFieldDefaulted(file, TIFFTAG_COMPRESSION, &compression);
    if (!TIFFIsCODECConfigured(compression)) {
        return KARST_FAIL(
            session->decoding->error, KARST_INVALID, KARST_CODE_IMAGE,
            "the TIFF image has compression number %u, which is not read here; save it with Deflate or LZW",
            compression);
    }
    const bool is_unsigned = session->sample_format == SAMPLEFORMAT_UINT;
    const uint32_t colors = session->photometric == PHOTOMETRIC_RGB ? 3 : 1;
    const bool is_plain = session->photometric <= PHOTOMETRIC_RGB && session->samples >= colors &&
                          session->samples <= MOST_SAMPLES_A_PIXEL &&
                          (is_unsigned ? session->bits == 8 || session->bits == 16
                                       : session->sample_format == SAMPLEFORMAT_IEEEFP && session->bits == 32);
    char reason[1024];
    if (!is_plain && !(is_unsigned && TIFFRGBAImageOK(file, reason))) {
        return KARST_FAIL(session->decoding->error, KARST_INVALID, KARST_CODE_IMAGE,
                          "the TIFF image has %s samples of %u bits, in a layout that is not read; save it as grey or "
                          "RGB, with 8 or 16 bits or with 32-bit floats",
                          is_unsigned ? "unsigned" : "signed", session->bits);
    }
    KARST_TRY(is_plain ? read_samples(session, colors) : read_as_rgb(session));
    const karst_tiff_tags tags = {.orientation = session->orientation,
                                  .white_is_zero = is_plain && session->photometric == PHOTOMETRIC_MINISWHITE,
                                  .premultiplied = extra_count > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA};
    return karst_tiff_apply_tags(session->decoding, tags);
}

karst_status karst_decode_tiff(karst_decoding *decoding) {
    tiff_session session = {.decoding = decoding, .photometric = PHOTOMETRIC_MINISBLACK};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return KARST_FAIL_MEMORY(decoding->error);
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, &session);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    // Opened for reading, libtiff wants a function that writes, and never calls it.
    session.file = TIFFClientOpenExt("the file", "rm", &session, read_bytes, read_bytes, seek, close_nothing, file_size,
                                     NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!session.file) {
        return fail(&session);
    }
    const karst_status status = read_image(&session);
    TIFFClose(session.file);
    return status;
}
