#include "files/model/embed.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "files/disk/paths.h"
#include "files/disk/privacy.h"
#include "files/model/gltf.h"

#include <string.h>

typedef struct embedding {
    const karst_loader *loader;
    const char *path;
    karst_gltf gltf;
    karst_arena arena;
    karst_bytes binary; /**< The new binary chunk. */
    size_t capacity;
    karst_error *error;
} embedding;

/** Gives where the data starts in the binary chunk, which is on a whole word. */
static karst_status append(embedding *self, const uint8_t *data, size_t size, size_t *offset) {
    *offset = self->binary.size;
    const size_t end = (*offset + size + 4) / 4 * 4;
    if (end > KARST_MAX_MODEL_BYTES) {
        return KARST_FAIL_LIMIT(self->error, "with the files that it names, the model is past the limit of %zu MiB",
                                KARST_MAX_MODEL_BYTES >> 20);
    }
    if (!karst_reserve(&self->loader->host, (void *)&self->binary.data, &self->capacity, end, 1)) {
        return KARST_FAIL_MEMORY(self->error);
    }
    memset(self->binary.data + *offset, 0, end - *offset);
    if (size > 0) {
        memcpy(self->binary.data + *offset, data, size);
    }
    self->binary.size = end;
    return KARST_OK;
}

/** Models come from anywhere, and what they name ends up in bakes and exports. So none may name a private file. */
static karst_status locate(embedding *self, const char *uri, const char **path) {
    char *address = karst_arena_text(&self->arena, uri, strcspn(uri, "?#"));
    if (address) {
        karst_percent_decode(address);
    }
    *path = address ? karst_path_resolve(&self->arena, self->path, address) : NULL;
    if (!*path) {
        return KARST_FAIL_MEMORY(self->error);
    }
    if (!karst_uri_is_relative(address)) {
        return KARST_FAIL(self->error, KARST_INVALID, KARST_CODE_MODEL,
                          "it names %.300s, which is no relative path; export the model with its files beside it", uri);
    }
    karst_file_path folder;
    const karst_privacy privacy = karst_privacy_of_file(*path, karst_path_folder(&folder, self->path), NULL);
    return privacy == PRIVACY_PUBLIC
               ? KARST_OK
               : KARST_FAIL(self->error, KARST_INVALID, KARST_CODE_PRIVATE,
                            "it names %.300s, which %s; if it is no secret, copy it beside the model", uri,
                            karst_privacy_reason(privacy));
}

static karst_status read_file(embedding *self, const char *uri, karst_bytes *bytes) {
    const karst_load_options *options = &self->loader->options;
    const char *path;
    KARST_TRY(locate(self, uri, &path));
    if (options->depends_on) {
        options->depends_on(options->user, path);
    }
    karst_error failure;
    const karst_status status = karst_loader_read(self->loader, path, KARST_MAX_MODEL_BYTES, bytes, &failure);
    return status == KARST_OK
               ? KARST_OK
               : KARST_FAIL(self->error, status, failure.code, "it names %.300s: %.400s", path, failure.message);
}

karst_status karst_model_read_beside(const karst_loader *loader, const char *path, const char *uri, karst_bytes *bytes,
                                     karst_error *error) {
    embedding self = {.loader = loader, .path = path, .arena.host = &loader->host, .error = error};
    const karst_status status = read_file(&self, uri, bytes);
    karst_arena_release(&self.arena);
    return status;
}

static karst_status append_file(embedding *self, const char *uri, size_t *offset, size_t *size) {
    karst_bytes bytes;
    KARST_TRY(read_file(self, uri, &bytes));
    *size = bytes.size;
    const karst_status status = append(self, bytes.data, bytes.size, offset);
    karst_bytes_release(&bytes, &self->loader->host);
    return status;
}

/** Where a buffer's data has gone. */
typedef struct buffer_place {
    size_t buffer, offset, size;
} buffer_place;

static karst_status move_views(embedding *self, const buffer_place *places, size_t count) {
    const json_t *views = json_object_get(self->gltf.root, "bufferViews");
    for (size_t i = 0; i < json_array_size(views); i++) {
        json_t *view = json_array_get(views, i);
        const size_t buffer = (size_t)json_integer_value(json_object_get(view, "buffer"));
        const size_t offset = (size_t)json_integer_value(json_object_get(view, "byteOffset"));
        const size_t size = (size_t)json_integer_value(json_object_get(view, "byteLength"));
        if (!json_is_object(view) || buffer >= count || offset > places[buffer].size ||
            size > places[buffer].size - offset) {
            return KARST_FAIL(self->error, KARST_INVALID, KARST_CODE_MODEL,
                              "its buffer %zu is missing or cut short; copy or export the model again", buffer);
        }
        if (json_object_set_new(view, "buffer", json_integer((json_int_t)places[buffer].buffer)) != 0 ||
            json_object_set_new(view, "byteOffset",
                                json_integer((json_int_t)places[buffer].offset + (json_int_t)offset)) != 0) {
            return KARST_FAIL_MEMORY(self->error);
        }
    }
    return KARST_OK;
}

/** The binary chunk becomes the first of `kept`. Buffers that are written out in the JSON stay there, after it. */
static karst_status embed_buffers(embedding *self, json_t *kept) {
    const json_t *buffers = json_object_get(self->gltf.root, "buffers");
    const size_t count = json_array_size(buffers);
    buffer_place *places = karst_arena_allocate(&self->arena, count + 1, sizeof *places);
    if (!places) {
        return KARST_FAIL_MEMORY(self->error);
    }
    for (size_t i = 0; i < count; i++) {
        json_t *buffer = json_array_get(buffers, i);
        const char *uri = karst_gltf_external_uri(buffer);
        if (uri) {
            KARST_TRY(append_file(self, uri, &places[i].offset, &places[i].size));
        } else if (json_object_get(buffer, "uri")) {
            places[i] = (buffer_place){json_array_size(kept), 0,
                                       (size_t)json_integer_value(json_object_get(buffer, "byteLength"))};
            KARST_TRY(json_array_append(kept, buffer) == 0 ? KARST_OK : KARST_FAIL_MEMORY(self->error));
        } else if (i == 0) {
            places[i].size = self->gltf.binary_size;
            KARST_TRY(append(self, self->gltf.binary, self->gltf.binary_size, &places[i].offset));
        }
    }
    return move_views(self, places, count);
}

static json_t *drawn_image(const karst_gltf *gltf, size_t material) {
    const json_t *reference =
        karst_gltf_color_texture(json_array_get(json_object_get(gltf->root, "materials"), material));
    const json_t *texture = karst_gltf_item(gltf, "textures", json_object_get(reference, "index"));
    return karst_gltf_item(gltf, "images", json_object_get(texture, "source"));
}

static karst_status embed_image(embedding *self, json_t *image) {
    size_t offset, size;
    KARST_TRY(append_file(self, karst_gltf_external_uri(image), &offset, &size));
    json_t *views = json_object_get(self->gltf.root, "bufferViews");
    const json_int_t index = (json_int_t)json_array_size(views);
    const bool is_jpeg = karst_image_format_of(self->binary.data + offset, size) == KARST_IMAGE_JPEG;
    json_t *view =
        json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)offset, "byteLength", (json_int_t)size);
    json_object_del(image, "uri");
    return json_array_append_new(views, view) == 0 &&
                   json_object_set_new(image, "bufferView", json_integer(index)) == 0 &&
                   json_object_set_new(image, "mimeType", json_string(is_jpeg ? "image/jpeg" : "image/png")) == 0
               ? KARST_OK
               : KARST_FAIL_MEMORY(self->error);
}

static size_t count_of(const karst_gltf *gltf, const char *list) {
    return json_array_size(json_object_get(gltf->root, list));
}

static bool needs_other_files(const karst_gltf *gltf) {
    bool needs = false;
    for (size_t i = 0; i < count_of(gltf, "buffers"); i++) {
        needs |= karst_gltf_external_uri(json_array_get(json_object_get(gltf->root, "buffers"), i)) != NULL;
    }
    for (size_t i = 0; i < count_of(gltf, "materials"); i++) {
        needs |= karst_gltf_external_uri(drawn_image(gltf, i)) != NULL;
    }
    return needs && count_of(gltf, "bufferViews") > 0;
}

static karst_status embed(embedding *self, json_t *buffers, karst_bytes *bytes) {
    KARST_TRY(buffers ? embed_buffers(self, buffers) : KARST_FAIL_MEMORY(self->error));
    for (size_t i = 0; i < count_of(&self->gltf, "materials"); i++) {
        json_t *image = drawn_image(&self->gltf, i);
        KARST_TRY(karst_gltf_external_uri(image) ? embed_image(self, image) : KARST_OK);
    }
    if (json_object_set_new(json_array_get(buffers, 0), "byteLength", json_integer((json_int_t)self->binary.size)) !=
            0 ||
        json_object_set(self->gltf.root, "buffers", buffers) != 0) {
        return KARST_FAIL_MEMORY(self->error);
    }
    karst_bytes_release(bytes, &self->loader->host);
    const karst_gltf whole = {.root = self->gltf.root, .binary = self->binary.data, .binary_size = self->binary.size};
    return karst_gltf_write(&whole, &self->loader->host, bytes, self->error);
}

karst_status karst_model_embed(const karst_loader *loader, const char *path, karst_bytes *bytes, karst_error *error) {
    embedding self = {.loader = loader, .path = path, .arena.host = &loader->host, .error = error};
    KARST_TRY(karst_gltf_parse(bytes->data, bytes->size, &self.gltf, error));
    json_t *buffers = json_pack("[{}]");
    const karst_status status = needs_other_files(&self.gltf) ? embed(&self, buffers, bytes) : KARST_OK;
    json_decref(buffers);
    json_decref(self.gltf.root);
    karst_bytes_release(&self.binary, &loader->host);
    karst_arena_release(&self.arena);
    return status;
}
