#include "files/image/decoders.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

typedef struct jpeg_session {
    struct jpeg_decompress_struct reader;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
} jpeg_session;

static void on_error(j_common_ptr reader) {
    jpeg_session *session = reader->client_data;
    longjmp(session->escape, 1);
}

/** libjpeg only warns when data is missing, and paints the rest grey. */
static void on_message(j_common_ptr reader, int level) {
    const int code = reader->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE)) {
        on_error(reader);
    }
}

static karst_status read_image(struct jpeg_decompress_struct *reader, karst_decoding *decoding) {
    jpeg_create_decompress(reader);
    jpeg_mem_src(reader, decoding->data, (unsigned long)decoding->size);
    jpeg_read_header(reader, TRUE);
    if (reader->out_color_space != JCS_GRAYSCALE && reader->out_color_space != JCS_RGB) {
        return KARST_FAIL(decoding->error, KARST_INVALID, KARST_CODE_IMAGE, "the JPEG image is CMYK; save it as RGB");
    }
    const karst_image layout = {.width = reader->image_width,
                                .height = reader->image_height,
                                .channels = reader->out_color_space == JCS_GRAYSCALE ? 1 : 3};
    KARST_TRY(karst_decoding_allocate(decoding, layout));
    jpeg_start_decompress(reader);
    while (reader->output_scanline < layout.height) {
        JSAMPROW row = decoding->pixels + reader->output_scanline * decoding->row_size;
        jpeg_read_scanlines(reader, &row, 1);
    }
    return KARST_OK;
}

static karst_status try_reading(jpeg_session *session, karst_decoding *decoding) {
    if (setjmp(session->escape)) {
        if (session->errors.msg_code == JERR_OUT_OF_MEMORY) {
            return KARST_FAIL_MEMORY(decoding->error);
        }
        char complaint[JMSG_LENGTH_MAX];
        session->errors.format_message((j_common_ptr)&session->reader, complaint);
        return KARST_FAIL_DAMAGED(decoding, "JPEG", complaint);
    }
    return read_image(&session->reader, decoding);
}

karst_status karst_decode_jpeg(karst_decoding *decoding) {
    jpeg_session session = {0};
    session.reader.err = jpeg_std_error(&session.errors);
    session.reader.client_data = &session;
    session.errors.error_exit = on_error;
    session.errors.emit_message = on_message;
    const karst_status status = try_reading(&session, decoding);
    jpeg_destroy_decompress(&session.reader);
    return status;
}
