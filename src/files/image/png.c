/** PNG through libpng's full interface: the simplified one converts gamma, which would bend heights. */
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "files/image/codecs.h"

#include <png.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

/** What libpng's callbacks share. */
typedef struct png_session {
    const karst_host *host;
    bool out_of_memory;
    char complaint[128];
    const uint8_t *unread;
    size_t unread_size;
    karst_bytes written;
    size_t written_capacity;
} png_session;

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    png_session *session = png_get_mem_ptr(png);
    void *memory = karst_allocate(session->host, size, 1);
    session->out_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, png_voidp memory) {
    const png_session *session = png_get_mem_ptr(png);
    karst_release(session->host, memory);
}

static void on_error(png_structp png, png_const_charp message) {
    png_session *session = png_get_error_ptr(png);
    snprintf(session->complaint, sizeof session->complaint, "%s", message);
    png_longjmp(png, 1);
}

/** libpng only warns when the pixels fail their checksum. */
static void on_warning(png_structp png, png_const_charp message) {
    if (strstr(message, "incorrect data check")) {
        on_error(png, message);
    }
}

static void read_bytes(png_structp png, png_bytep data, size_t size) {
    png_session *session = png_get_io_ptr(png);
    if (size > session->unread_size) {
        png_error(png, "it ends early");
    }
    memcpy(data, session->unread, size);
    session->unread += size;
    session->unread_size -= size;
}

static void write_bytes(png_structp png, png_bytep data, size_t size) {
    png_session *session = png_get_io_ptr(png);
    karst_bytes *written = &session->written;
    if (!karst_reserve(session->host, (void *)&written->data, &session->written_capacity, written->size + size, 1)) {
        png_error(png, "out of memory");
    }
    memcpy(written->data + written->size, data, size);
    written->size += size;
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void use_machine_byte_order(png_structp png) {
    const uint16_t one = 1;
    if (*(const uint8_t *)&one == 1) {
        png_set_swap(png);
    }
}

static karst_status read_image(png_structp png, png_infop info, karst_decoding *decoding) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE); // As ignifx; the pixels have their own checksum.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);

    const bool has_palette = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    const uint32_t palette_channels = png_get_valid(png, info, PNG_INFO_tRNS) ? 4 : 3;
    const karst_image layout = {.width = png_get_image_width(png, info),
                                .height = png_get_image_height(png, info),
                                .channels = has_palette ? palette_channels : png_get_channels(png, info),
                                .type = png_get_bit_depth(png, info) == 16 ? KARST_PIXEL_U16 : KARST_PIXEL_U8};
    KARST_TRY(karst_decoding_allocate(decoding, layout));

    if (has_palette) {
        png_set_palette_to_rgb(png);
    } else if (png_get_bit_depth(png, info) < 8) {
        png_set_expand_gray_1_2_4_to_8(png);
    }
    use_machine_byte_order(png);
    const int pass_count = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != decoding->row_size) {
        png_error(png, "its chunks disagree");
    }
    for (int pass = 0; pass < pass_count; pass++) {
        for (uint32_t y = 0; y < layout.height; y++) {
            png_read_row(png, decoding->pixels + y * decoding->row_size, NULL);
        }
    }
    return KARST_OK;
}

static karst_status try_reading(png_structp png, png_infop info, png_session *session, karst_decoding *decoding) {
    if (setjmp(png_jmpbuf(png))) {
        return session->out_of_memory ? KARST_FAIL_MEMORY(decoding->error)
                                      : KARST_FAIL_DAMAGED(decoding, "PNG", session->complaint);
    }
    png_set_read_fn(png, session, read_bytes);
    return read_image(png, info, decoding);
}

karst_status karst_decode_png(karst_decoding *decoding) {
    png_session session = {.host = decoding->host, .unread = decoding->data, .unread_size = decoding->size};
    png_structp png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &session, on_error, on_warning, &session, allocate, release);
    png_infop info = png_create_info_struct(png);
    const karst_status status = info ? try_reading(png, info, &session, decoding) : KARST_FAIL_MEMORY(decoding->error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

static void write_image(png_structp png, png_infop info, const karst_image *image) {
    static const int color_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                      PNG_COLOR_TYPE_RGB_ALPHA};
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Terrain data has few repeats. Skipping the search for them is far faster, and costs a few percent in size at
    // most.
    png_set_compression_strategy(png, Z_RLE);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_IHDR(png, info, image->width, image->height, image->type == KARST_PIXEL_U16 ? 16 : 8,
                 color_types[image->channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    use_machine_byte_order(png);
    const size_t row_size = png_get_rowbytes(png, info);
    for (uint32_t y = 0; y < image->height; y++) {
        png_write_row(png, (const uint8_t *)image->pixels + y * row_size);
    }
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, png_session *session, const karst_image *image) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_write_fn(png, session, write_bytes, flush_nothing);
    write_image(png, info, image);
    return true;
}

karst_status karst_png_encode(const karst_image *image, const karst_host *given_host, karst_bytes *bytes,
                              karst_error *error) {
    if (!bytes || !karst_image_is_usable(image) || image->type == KARST_PIXEL_F32) {
        return KARST_FAIL_ARGUMENT(error, "a PNG needs an image of 8 or 16 bits, with 1 to 4 channels");
    }
    *bytes = (karst_bytes){0};
    karst_host host;
    KARST_TRY(karst_host_read(&host, given_host, error));
    png_session session = {.host = &host};
    png_structp png =
        png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &session, on_error, on_warning, &session, allocate, release);
    png_infop info = png_create_info_struct(png);
    const bool written = info && try_writing(png, info, &session, image);
    png_destroy_write_struct(&png, &info);
    if (!written) {
        karst_release(&host, session.written.data);
        return KARST_FAIL_MEMORY(error);
    }
    *bytes = session.written;
    return KARST_OK;
}

karst_status karst_png_save(const char *path, const karst_image *image, const karst_host *host, karst_error *error) {
    karst_bytes bytes;
    KARST_TRY(karst_png_encode(image, host, &bytes, error));
    const karst_status status = karst_file_write(path, bytes.data, bytes.size, host, error);
    karst_bytes_release(&bytes, host);
    return status;
}
