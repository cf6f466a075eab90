/** An actor's model from a file or from bytes: finds its buffers and images for actor/reader.h. */
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "files/disk/paths.h"
#include "files/model/actor/reader.h"
#include "files/model/embed.h"
#include "files/model/gltf.h"

#include <string.h>

typedef struct model_file {
    karst_loader loader;
    const char *path; /**< NULL for bytes that have no files beside them. */
    karst_json *root;
    karst_bytes *buffers;
    uint32_t buffer_count;
} model_file;

static karst_status decode_base64(const char *text, const karst_host *host, karst_bytes *bytes, karst_error *error) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t length = strspn(text, DIGITS);
    *bytes = (karst_bytes){karst_allocate(host, length + 1, 1), 0};
    uint32_t bits = 0;
    for (size_t i = 0; bytes->data && i < length; i++) {
        bits = (bits & 0xFFFF) << 6 | (uint32_t)(strchr(DIGITS, text[i]) - DIGITS);
        if (i % 4 > 0) {
            bytes->data[bytes->size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return bytes->data ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static karst_status read_uri(const model_file *file, const karst_json *item, karst_bytes *bytes, karst_error *error) {
    const char *uri = gltf_text(karst_json_member(item, "uri"));
    const char *data = karst_starts_with(uri, "data:") ? strstr(uri, ";base64,") : NULL;
    if (data) {
        return decode_base64(data + strlen(";base64,"), &file->loader.host, bytes, error);
    }
    if (!file->path) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "it names %.300s, which is a file apart; read the model with karst_actor_model_load()", uri);
    }
    return karst_model_read_beside(&file->loader, file->path, uri, bytes, error);
}

static karst_status read_image(const void *user, uint32_t index, karst_bytes embedded, karst_arena *arena,
                               karst_image *image, karst_error *error) {
    const model_file *file = user;
    const karst_host *host = &file->loader.host;
    karst_bytes apart = {0};
    KARST_TRY(embedded.data ? KARST_OK
                            : read_uri(file, gltf_at(karst_json_member(file->root, "images"), index), &apart, error));
    const karst_bytes encoded = embedded.data ? embedded : apart;
    karst_image decoded;
    const karst_status status =
        karst_image_decode(encoded.data, encoded.size, KARST_MAX_TEXTURE_SIDE, host, &decoded, error);
    karst_bytes_release(&apart, host);
    KARST_TRY(status);
    void *pixels = karst_arena_allocate(arena, karst_image_byte_count(&decoded), 1);
    *image = decoded;
    image->pixels = pixels ? memcpy(pixels, decoded.pixels, karst_image_byte_count(&decoded)) : NULL;
    karst_image_release(&decoded, host);
    return pixels ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static karst_status read_model(model_file *file, const karst_gltf *gltf, karst_actor_model **model,
                               karst_error *error) {
    const karst_host *host = &file->loader.host;
    KARST_TRY(karst_json_parse(gltf->text, gltf->text_size, host, &file->root, error));
    const karst_json *list = karst_json_member(file->root, "buffers");
    file->buffers = karst_allocate_zeroed(host, gltf_count(list) + 1, sizeof *file->buffers);
    if (!file->buffers) {
        return KARST_FAIL_MEMORY(error);
    }
    size_t total = 0;
    while (file->buffer_count < gltf_count(list)) {
        const karst_json *item = gltf_at(list, file->buffer_count);
        karst_bytes *buffer = &file->buffers[file->buffer_count++];
        if (karst_json_member(item, "uri")) {
            KARST_TRY(read_uri(file, item, buffer, error));
        } else if (buffer == file->buffers && gltf->binary_size > 0) {
            *buffer = (karst_bytes){karst_duplicate(host, gltf->binary, gltf->binary_size, 1), gltf->binary_size};
            KARST_TRY(buffer->data ? KARST_OK : KARST_FAIL_MEMORY(error));
        }
        total += buffer->size;
        if (total > KARST_MAX_MODEL_BYTES) {
            return KARST_FAIL_LIMIT(error, "the model's buffers are past the limit of %zu MiB",
                                    KARST_MAX_MODEL_BYTES >> 20);
        }
    }
    return karst_actor_model_read(&(karst_gltf_source){file->root, file->buffers, read_image, file}, host, model,
                                  error);
}

static karst_status decode(model_file *file, const void *data, size_t size, karst_actor_model **model,
                           karst_error *error) {
    karst_gltf gltf;
    KARST_TRY(karst_gltf_parse(data, size, &gltf, error));
    json_decref(gltf.root);
    const karst_status status = read_model(file, &gltf, model, error);
    for (uint32_t i = 0; i < file->buffer_count; i++) {
        karst_bytes_release(&file->buffers[i], &file->loader.host);
    }
    karst_release(&file->loader.host, file->buffers);
    karst_json_release(file->root, &file->loader.host);
    return status;
}

karst_status karst_actor_model_decode(const void *data, size_t size, const karst_host *host, karst_actor_model **model,
                                      karst_error *error) {
    if (!model || (!data && size > 0)) {
        return KARST_FAIL_ARGUMENT(error, "karst_actor_model_decode needs bytes, and a place for the model");
    }
    *model = NULL;
    model_file file = {0};
    KARST_TRY(karst_host_read(&file.loader.host, host, error));
    return decode(&file, data, size, model, error);
}

karst_status karst_actor_model_load(const char *path, const karst_host *host, karst_actor_model **model,
                                    karst_error *error) {
    if (!path || !model) {
        return KARST_FAIL_ARGUMENT(error, "karst_actor_model_load needs a path, and a place for the model");
    }
    *model = NULL;
    model_file file = {.path = path};
    KARST_TRY(karst_host_read(&file.loader.host, host, error));
    karst_bytes bytes;
    KARST_TRY(karst_loader_read(&file.loader, path, KARST_MAX_MODEL_BYTES, &bytes, error));
    const karst_status status = decode(&file, bytes.data, bytes.size, model, error);
    karst_bytes_release(&bytes, &file.loader.host);
    if (status != KARST_OK) {
        karst_error_set_file(error, path, 0);
    }
    return status;
}
