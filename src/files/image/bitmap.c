/** TGA and BMP, through stb_image. WebAssembly compiles this file too, and so gets the same pixels. */
#include "files/image/codecs.h"

#include <string.h>

// Its functions are static, so that they cannot clash with a game's own copy. Most of them go unused.
#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang_analyzer__ // The linter is for Karst's own code.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_SIMD
#define STBI_ASSERT(condition) ((void)0)
#include <stb_image.h>

enum { MOST_PIXELS_A_BYTE = 128 }; // The longest run in a TGA.

/** stb_image takes a file that is cut short for a whole one, so the reader keeps watch. */
typedef struct byte_reader {
    const uint8_t *next, *end;
    const char *buffer; /**< stb_image's own, which it fills ahead of need. The first read goes there. */
    bool ran_out;
} byte_reader;

static int read_bytes(void *user, char *data, int size) {
    byte_reader *reader = user;
    reader->buffer = reader->buffer ? reader->buffer : data;
    const int count = reader->end - reader->next < size ? (int)(reader->end - reader->next) : size;
    memcpy(data, reader->next, (size_t)count);
    reader->next += count;
    reader->ran_out |= count == 0 || (count < size && data != reader->buffer);
    return count;
}

static void skip_bytes(void *user, int count) {
    byte_reader *reader = user;
    reader->next = count < 0 || count > reader->end - reader->next ? reader->end : reader->next + count;
}

static int is_at_end(void *user) {
    const byte_reader *reader = user;
    return reader->next == reader->end;
}

karst_status karst_decode_bitmap(karst_decoding *decoding, karst_image_format format) {
    static const stbi_io_callbacks CALLBACKS = {read_bytes, skip_bytes, is_at_end};
    const char *name = format == KARST_IMAGE_TGA ? "TGA" : "BMP";
    int width = 0, height = 0, channels = 0;
    if (decoding->size > INT32_MAX ||
        !stbi_info_from_memory(decoding->data, (int)decoding->size, &width, &height, &channels)) {
        return KARST_FAIL(decoding->error, KARST_INVALID, KARST_CODE_IMAGE,
                          "the %s image is damaged, or of a kind that is not read%s; save it as PNG", name,
                          format == KARST_IMAGE_BMP ? ", such as a compressed one" : "");
    }
    // A BMP whose first row is the top has a negative height.
    const karst_image layout = {.width = (uint32_t)width,
                                .height = height < 0 ? 0 - (uint32_t)height : (uint32_t)height,
                                .channels = (uint32_t)channels};
    if (width <= 0 || height == 0 || (uint64_t)layout.width * layout.height / MOST_PIXELS_A_BYTE > decoding->size) {
        return KARST_FAIL_DAMAGED(decoding, name, "it is too short for its size");
    }
    KARST_TRY(karst_decoding_allocate(decoding, layout));

    byte_reader reader = {.next = decoding->data, .end = decoding->data + decoding->size};
    stbi_uc *pixels = stbi_load_from_callbacks(&CALLBACKS, &reader, &width, &height, &(int){0}, channels);
    const bool is_whole =
        pixels && !reader.ran_out && (uint32_t)width == layout.width && (uint32_t)height == layout.height;
    if (is_whole) {
        memcpy(decoding->pixels, pixels, decoding->row_size * layout.height);
    }
    const char *cause = pixels || reader.ran_out ? "it ends early" : stbi_failure_reason();
    stbi_image_free(pixels);
    return is_whole ? KARST_OK : KARST_FAIL_DAMAGED(decoding, name, cause ? cause : "its pixels are unreadable");
}
