#include "core/base/error.h"
#include "core/base/host.h"
#include "files/image/codecs.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Reading */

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

/* Writing, for the textures that Karst paints */

typedef struct jpeg_writing {
    struct jpeg_compress_struct writer;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    const karst_host *host;
    uint8_t *data;
    size_t capacity;
} jpeg_writing;

static void on_write_error(j_common_ptr writer) {
    longjmp(((jpeg_writing *)writer->client_data)->escape, 1);
}

static boolean grow_buffer(j_compress_ptr writer) {
    jpeg_writing *self = writer->client_data;
    const size_t used = self->capacity;
    if (!karst_reserve(self->host, &self->data, &self->capacity, used + 65536, 1)) {
        on_write_error((j_common_ptr)writer);
    }
    self->destination.next_output_byte = self->data + used;
    self->destination.free_in_buffer = self->capacity - used;
    return TRUE;
}

static void start_buffer(j_compress_ptr writer) {
    grow_buffer(writer);
}

static void end_buffer(j_compress_ptr writer) {
    (void)writer;
}

static void write_image(jpeg_writing *self, const karst_image *image, uint32_t step) {
    struct jpeg_compress_struct *writer = &self->writer;
    jpeg_create_compress(writer);
    writer->dest = &self->destination;
    writer->image_width = image->width;
    writer->image_height = image->height;
    writer->input_components = (int)image->channels;
    writer->in_color_space = image->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(writer);
    unsigned int steps[DCTSIZE2];
    for (int i = 0; i < DCTSIZE2; i++) {
        steps[i] = step;
    }
    jpeg_add_quant_table(writer, 0, steps, 100, TRUE);
    jpeg_add_quant_table(writer, 1, steps, 100, TRUE);
    writer->comp_info[0].h_samp_factor = writer->comp_info[0].v_samp_factor = 1;
    writer->optimize_coding = TRUE;
    jpeg_start_compress(writer, TRUE);
    while (writer->next_scanline < image->height) {
        JSAMPROW row = (JSAMPROW)image->pixels + (size_t)writer->next_scanline * image->width * image->channels;
        jpeg_write_scanlines(writer, &row, 1);
    }
    jpeg_finish_compress(writer);
}

static bool try_writing(jpeg_writing *self, const karst_image *image, uint32_t step) {
    if (setjmp(self->escape)) {
        return false;
    }
    write_image(self, image, step);
    return true;
}

karst_status karst_jpeg_encode(const karst_image *image, uint32_t step, const karst_host *host, karst_bytes *bytes,
                               karst_error *error) {
    jpeg_writing self = {.destination = {NULL, 0, start_buffer, grow_buffer, end_buffer}, .host = host};
    self.writer.err = jpeg_std_error(&self.errors);
    self.writer.client_data = &self;
    self.errors.error_exit = on_write_error;
    const bool is_written = try_writing(&self, image, step);
    jpeg_destroy_compress(&self.writer);
    if (!is_written) {
        karst_release(host, self.data);
        return KARST_FAIL_MEMORY(error);
    }
    *bytes = (karst_bytes){self.data, self.capacity - self.destination.free_in_buffer};
    return KARST_OK;
}
