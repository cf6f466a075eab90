#include "files/export/heights.h"

#include "core/base/host.h"

#include <openexr.h>

#define EXR_TRY(call)                                                                                                  \
    do {                                                                                                               \
        const exr_result_t try_result = (call);                                                                        \
        if (try_result != EXR_ERR_SUCCESS) {                                                                           \
            return try_result;                                                                                         \
        }                                                                                                              \
    } while (0)

/** The library's own handler prints. */
static void ignore_error(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    (void)message;
}

static exr_result_t write_chunk(exr_context_t context, const karst_image *image, int32_t row,
                                exr_encode_pipeline_t *encoder) {
    exr_chunk_info_t chunk;
    EXR_TRY(exr_write_scanline_chunk_info(context, 0, row, &chunk));
    EXR_TRY(row == 0 ? exr_encoding_initialize(context, 0, &chunk, encoder)
                     : exr_encoding_update(context, 0, &chunk, encoder));
    exr_coding_channel_info_t *channel = encoder->channels;
    channel->encode_from_ptr = (const uint8_t *)((const float *)image->pixels + (size_t)row * image->width);
    channel->user_pixel_stride = sizeof(float);
    channel->user_line_stride = (int32_t)(image->width * sizeof(float));
    EXR_TRY(exr_encoding_choose_default_routines(context, 0, encoder));
    return exr_encoding_run(context, 0, encoder);
}

static exr_result_t write_image(exr_context_t context, const karst_image *image) {
    int part;
    int32_t chunk_rows;
    EXR_TRY(exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part));
    // OpenEXRCore 3.1 keeps a chunk zipped when that is exactly its raw size, and readers then take it for raw.
    EXR_TRY(exr_initialize_required_attr_simple(context, part, (int32_t)image->width, (int32_t)image->height,
                                                EXR_COMPRESSION_NONE));
    EXR_TRY(exr_add_channel(context, part, "Y", EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LINEAR, 1, 1));
    EXR_TRY(exr_write_header(context));
    EXR_TRY(exr_get_scanlines_per_chunk(context, part, &chunk_rows));
    exr_encode_pipeline_t encoder = {0};
    exr_result_t result = EXR_ERR_SUCCESS;
    for (int32_t row = 0; row < (int32_t)image->height && result == EXR_ERR_SUCCESS; row += chunk_rows) {
        result = write_chunk(context, image, row, &encoder);
    }
    exr_encoding_destroy(context, &encoder);
    return result;
}

/**
 * The library is not given the path, as it opens files in ways of its own. It writes the header, leaves a gap, writes
 * the pixels in order, and at last fills the gap with where each row starts. Only that table is held back.
 */
typedef struct exr_sink {
    karst_output *output; /**< NULL in a first pass, which only gathers the table. */
    const karst_host *host;
    uint64_t end, gap_start;
    void *gap;
} exr_sink;

static int64_t write_bytes(exr_const_context_t context, void *user, const void *bytes, uint64_t size, uint64_t offset,
                           exr_stream_error_func_ptr_t on_error) {
    (void)context, (void)on_error;
    exr_sink *sink = user;
    if (offset < sink->end) {
        if (!sink->output && !sink->gap && offset == sink->gap_start) {
            sink->gap = karst_duplicate(sink->host, bytes, (size_t)size, 1);
        }
        return sink->gap && offset == sink->gap_start ? (int64_t)size : -1;
    }
    if (offset > sink->end) {
        sink->gap_start = sink->end;
    }
    if (sink->output) { // The commit reports a failure.
        karst_output_write(sink->output, sink->gap, (size_t)(offset - sink->end), NULL);
        karst_output_write(sink->output, bytes, (size_t)size, NULL);
    }
    sink->end = offset + size;
    return (int64_t)size;
}

static exr_result_t write_pass(exr_sink *sink, const char *path, const karst_image *image) {
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.error_handler_fn = ignore_error;
    options.write_fn = write_bytes;
    options.user_data = sink;
    sink->end = 0;
    exr_context_t context;
    EXR_TRY(exr_start_write(&context, path, EXR_WRITE_FILE_DIRECTLY, &options));
    const exr_result_t result = write_image(context, image), finished = exr_finish(&context);
    return result == EXR_ERR_SUCCESS ? finished : result;
}

karst_status karst_export_exr(karst_export_job *job, const char *path, const karst_image *image) {
    karst_output *output;
    KARST_TRY(karst_export_open(job, path, &output));
    exr_sink sink = {.host = &job->host};
    exr_result_t result = write_pass(&sink, path, image);
    sink.output = output;
    result = result == EXR_ERR_SUCCESS ? write_pass(&sink, path, image) : result;
    const bool has_table = sink.gap != NULL;
    karst_release(sink.host, sink.gap);
    if (result != EXR_ERR_SUCCESS) {
        return !has_table ? KARST_FAIL_MEMORY(job->error)
                          : KARST_FAIL(job->error, KARST_IO_FAILED, EXPORT_CODE_WRITE, "cannot write %s: %s", path,
                                       exr_get_default_error_message(result));
    }
    return KARST_OK;
}
