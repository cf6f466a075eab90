#include "files/model/gltf.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "files/disk/paths.h"

#include <string.h>

/** A .glb starts with "glTF", its version and its length. Each chunk starts with its length and its type. */
enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, JSON_AT = HEADER_SIZE + CHUNK_HEADER_SIZE };

static uint32_t word_at(const uint8_t *bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

static karst_status parse_json(const uint8_t *text, size_t size, karst_gltf *gltf, karst_error *error) {
    json_error_t problem;
    gltf->root = json_loadb((const char *)text, size, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &problem);
    gltf->text = (const char *)text;
    gltf->text_size = gltf->root ? (size_t)problem.position : 0;
    return gltf->root ? KARST_OK
                      : KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL, "the model is damaged (%s); export it again",
                                   problem.text);
}

static karst_status parse_binary(const uint8_t *bytes, size_t size, karst_gltf *gltf, karst_error *error) {
    const uint32_t length = word_at(bytes, 8);
    if (length > size) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "it is cut short, at %zu of %u bytes; copy or export it again", size, length);
    }
    if (length < JSON_AT || word_at(bytes, HEADER_SIZE) > length - JSON_AT) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "the model is damaged (its JSON runs past its end); export it again");
    }
    const size_t json_size = word_at(bytes, HEADER_SIZE);
    const size_t binary_at = JSON_AT + padded(json_size) + CHUNK_HEADER_SIZE;
    if (binary_at <= length && memcmp(bytes + binary_at - 4, "BIN", 4) == 0) {
        const size_t stated = word_at(bytes, binary_at - CHUNK_HEADER_SIZE);
        gltf->binary = bytes + binary_at;
        gltf->binary_size = stated < length - binary_at ? stated : length - binary_at;
    }
    return parse_json(bytes + JSON_AT, json_size, gltf, error);
}

karst_status karst_gltf_parse(const void *data, size_t size, karst_gltf *gltf, karst_error *error) {
    const uint8_t *bytes = data;
    *gltf = (karst_gltf){0};
    if (size >= HEADER_SIZE && memcmp(bytes, "glTF", 4) == 0 && word_at(bytes, 4) == 2) {
        return parse_binary(bytes, size, gltf, error);
    }
    size_t first = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (first < size && bytes[first] <= ' ') {
        first++;
    }
    return first < size && bytes[first] == '{'
               ? parse_json(bytes + first, size - first, gltf, error)
               : KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                            "it is not binary glTF 2.0, nor its text form; export the model as .glb");
}

karst_status karst_gltf_write(const karst_gltf *gltf, const karst_host *host, karst_bytes *bytes, karst_error *error) {
    const size_t text_size = json_dumpb(gltf->root, NULL, 0, JSON_COMPACT);
    const size_t json_size = padded(text_size);
    const size_t binary_size = padded(gltf->binary_size);
    const size_t size = JSON_AT + json_size + (binary_size ? CHUNK_HEADER_SIZE + binary_size : 0);
    uint8_t *file = text_size ? karst_allocate_zeroed(host, size, 1) : NULL;
    if (!file) {
        return KARST_FAIL_MEMORY(error);
    }
    memcpy(file, (uint32_t[]){0x46546C67, 2, (uint32_t)size, (uint32_t)json_size, 0x4E4F534A}, JSON_AT);
    json_dumpb(gltf->root, memset(file + JSON_AT, ' ', json_size), text_size, JSON_COMPACT);
    if (binary_size) {
        memcpy(file + JSON_AT + json_size, (uint32_t[]){(uint32_t)binary_size, 0x004E4942}, CHUNK_HEADER_SIZE);
        memcpy(file + size - binary_size, gltf->binary, gltf->binary_size);
    }
    *bytes = (karst_bytes){file, size};
    return KARST_OK;
}

json_t *karst_gltf_item(const karst_gltf *gltf, const char *list, const json_t *index) {
    return json_is_integer(index) ? json_array_get(json_object_get(gltf->root, list), (size_t)json_integer_value(index))
                                  : NULL;
}

json_t *karst_gltf_color_texture(const json_t *material) {
    const json_t *older =
        json_object_get(json_object_get(material, "extensions"), "KHR_materials_pbrSpecularGlossiness");
    json_t *diffuse = json_object_get(older, "diffuseTexture");
    return diffuse ? diffuse : json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorTexture");
}

const char *karst_gltf_external_uri(const json_t *item) {
    const char *uri = json_string_value(json_object_get(item, "uri"));
    return uri && !karst_starts_with(uri, "data:") ? uri : NULL;
}
