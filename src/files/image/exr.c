/** OpenEXR, as floats: R, G, B and A where it has them, and otherwise one channel. */
#include "core/base/host.h"
#include "files/image/decoders.h"

#include <openexr.h>
#include <string.h>

typedef struct exr_reader {
    karst_decoding *decoding;
    exr_context_t context;
    exr_decode_pipeline_t pipeline;
    int sources[4]; /**< The file's channel for each of the image's. */
    float *planes;  /**< One chunk, channel after channel. */
    size_t plane_capacity;
} exr_reader;

static int64_t read_bytes(exr_const_context_t context, void *user, void *buffer, uint64_t size, uint64_t offset,
                          exr_stream_error_func_ptr_t complain) {
    (void)context, (void)complain;
    const karst_decoding *decoding = user;
    if (offset >= decoding->size) {
        return 0;
    }
    const size_t count = size < decoding->size - offset ? (size_t)size : decoding->size - (size_t)offset;
    memcpy(buffer, decoding->data + offset, count);
    return (int64_t)count;
}

static int64_t count_bytes(exr_const_context_t context, void *user) {
    (void)context;
    return (int64_t)((const karst_decoding *)user)->size;
}

static void keep_quiet(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context, (void)code, (void)message;
}

static karst_status check(const exr_reader *reader, exr_result_t result) {
    karst_decoding *decoding = reader->decoding;
    switch (result) {
    case EXR_ERR_SUCCESS:
        return KARST_OK;
    case EXR_ERR_OUT_OF_MEMORY:
        return KARST_FAIL_MEMORY(decoding->error);
    case EXR_ERR_FEATURE_NOT_IMPLEMENTED:
        return KARST_FAIL(decoding->error, KARST_INVALID, KARST_CODE_IMAGE,
                          "this kind of EXR cannot be read; save it as a flat RGB or grey image, with ZIP compression");
    default:
        return KARST_FAIL_DAMAGED(decoding, "EXR", exr_get_default_error_message(result));
    }
}

static int find_channel(const exr_attr_chlist_t *channels, const char *name) {
    for (int i = 0; i < channels->num_channels; i++) {
        if (strcmp(channels->entries[i].name.str, name) == 0) {
            return i;
        }
    }
    return -1;
}

/** Returns how many. */
static uint32_t choose_channels(const exr_attr_chlist_t *channels, int sources[4]) {
    static const char *const names[] = {"R", "G", "B", "A"};
    for (int i = 0; i < 4; i++) {
        sources[i] = find_channel(channels, names[i]);
    }
    if (sources[0] >= 0 && sources[1] >= 0 && sources[2] >= 0) {
        return sources[3] >= 0 ? 4 : 3;
    }
    const int grey = sources[0] >= 0 ? sources[0] : find_channel(channels, "Y");
    sources[0] = grey >= 0 ? grey : channels->num_channels - 1; // In their alphabetical order, alpha comes first.
    return 1;
}

/** Decodes every channel: the library's fast paths assume that none is left out. */
static karst_status read_chunk(exr_reader *reader, const exr_chunk_info_t *chunk, size_t left, size_t top) {
    exr_decode_pipeline_t *pipeline = &reader->pipeline;
    const karst_image *image = &reader->decoding->image;
    const size_t width = (size_t)chunk->width, height = (size_t)chunk->height, area = width * height;
    if (left + width > image->width || top + height > image->height) {
        return check(reader, EXR_ERR_BAD_CHUNK_LEADER);
    }
    KARST_TRY(check(reader, (pipeline->channels ? exr_decoding_update : exr_decoding_initialize)(reader->context, 0,
                                                                                                 chunk, pipeline)));
    if (!karst_reserve(reader->decoding->host, (void *)&reader->planes, &reader->plane_capacity,
                       area * (size_t)pipeline->channel_count, sizeof(float))) {
        return check(reader, EXR_ERR_OUT_OF_MEMORY);
    }
    for (int i = 0; i < pipeline->channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[i];
        if (channel->x_samples != 1 || channel->y_samples != 1) {
            return check(reader, EXR_ERR_FEATURE_NOT_IMPLEMENTED);
        }
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = (int32_t)(width * sizeof(float));
        channel->decode_to_ptr = (uint8_t *)(reader->planes + (size_t)i * area);
    }
    KARST_TRY(check(reader, exr_decoding_choose_default_routines(reader->context, 0, pipeline)));
    KARST_TRY(check(reader, exr_decoding_run(reader->context, 0, pipeline)));
    for (size_t y = 0; y < height; y++) {
        float *row = (float *)(void *)reader->decoding->pixels + ((top + y) * image->width + left) * image->channels;
        for (size_t channel = 0; channel < image->channels; channel++) {
            const float *source = reader->planes + (size_t)reader->sources[channel] * area + y * width;
            for (size_t x = 0; x < width; x++) {
                row[x * image->channels + channel] = source[x];
            }
        }
    }
    return KARST_OK;
}

static karst_status read_chunks(exr_reader *reader, bool is_tiled, int first_line) {
    const karst_image *image = &reader->decoding->image;
    int32_t width = (int32_t)image->width, height = 1;
    KARST_TRY(check(reader, is_tiled ? exr_get_tile_sizes(reader->context, 0, 0, 0, &width, &height)
                                     : exr_get_scanlines_per_chunk(reader->context, 0, &height)));
    for (int top = 0; top < (int)image->height; top += height) {
        for (int left = 0; left < (int)image->width; left += width) {
            exr_chunk_info_t chunk;
            KARST_TRY(check(reader,
                            is_tiled
                                ? exr_read_tile_chunk_info(reader->context, 0, left / width, top / height, 0, 0, &chunk)
                                : exr_read_scanline_chunk_info(reader->context, 0, first_line + top, &chunk)));
            KARST_TRY(read_chunk(reader, &chunk, (size_t)left, (size_t)top));
        }
    }
    return KARST_OK;
}

static karst_status read_image(exr_reader *reader) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = keep_quiet;
    setup.user_data = reader->decoding;
    setup.read_fn = read_bytes;
    setup.size_fn = count_bytes;
    KARST_TRY(check(reader, exr_start_read(&reader->context, "image", &setup)));
    exr_storage_t storage;
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels;
    KARST_TRY(check(reader, exr_get_storage(reader->context, 0, &storage)));
    KARST_TRY(check(reader, exr_get_data_window(reader->context, 0, &window)));
    KARST_TRY(check(reader, exr_get_channels(reader->context, 0, &channels)));
    if ((storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED) || channels->num_channels < 1) {
        return check(reader, EXR_ERR_FEATURE_NOT_IMPLEMENTED);
    }
    const karst_image layout = {.width = (uint32_t)window.max.x - (uint32_t)window.min.x + 1,
                                .height = (uint32_t)window.max.y - (uint32_t)window.min.y + 1,
                                .channels = choose_channels(channels, reader->sources),
                                .type = KARST_PIXEL_F32};
    KARST_TRY(karst_decoding_allocate(reader->decoding, layout));
    return read_chunks(reader, storage == EXR_STORAGE_TILED, window.min.y);
}

karst_status karst_decode_exr(karst_decoding *decoding) {
    exr_reader reader = {.decoding = decoding};
    const karst_status status = read_image(&reader);
    if (reader.context) {
        exr_decoding_destroy(reader.context, &reader.pipeline);
        exr_finish(&reader.context);
    }
    karst_release(decoding->host, reader.planes);
    return status;
}
