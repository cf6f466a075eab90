#include "files/model/gltf.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/little_endian.h"
#include "core/base/model.h"
#include "core/model/node_names.h"
#include "files/disk/paths.h"

#include <string.h>

/** A .glb starts with "glTF", its version and its length. Each chunk starts with its length and its type. */
enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, JSON_AT = HEADER_SIZE + CHUNK_HEADER_SIZE };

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
    const uint32_t length = little_u32(bytes + 8);
    if (length > size) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "it is cut short, at %zu of %u bytes; copy or export it again", size, length);
    }
    if (length < JSON_AT || little_u32(bytes + HEADER_SIZE) > length - JSON_AT) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "the model is damaged (its JSON runs past its end); export it again");
    }
    const size_t json_size = little_u32(bytes + HEADER_SIZE);
    const size_t binary_at = JSON_AT + padded(json_size) + CHUNK_HEADER_SIZE;
    if (binary_at <= length && memcmp(bytes + binary_at - 4, "BIN", 4) == 0) {
        const size_t stated = little_u32(bytes + binary_at - CHUNK_HEADER_SIZE);
        gltf->binary = bytes + binary_at;
        gltf->binary_size = stated < length - binary_at ? stated : length - binary_at;
    }
    return parse_json(bytes + JSON_AT, json_size, gltf, error);
}

karst_status karst_gltf_parse(const void *data, size_t size, karst_gltf *gltf, karst_error *error) {
    const uint8_t *bytes = data;
    *gltf = (karst_gltf){0};
    if (size >= HEADER_SIZE && memcmp(bytes, "glTF", 4) == 0 && little_u32(bytes + 4) == 2) {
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

/* Levels of detail */

typedef struct visited_node {
    json_t *node;
    int32_t level; /**< From karst_node_level(). */
} visited_node;

/** The nodes of the scene, parents first. Damaged files may have cycles, so it takes no more than the file has. */
typedef struct node_queue {
    const karst_gltf *gltf;
    visited_node *nodes;
    size_t count, capacity;
} node_queue;

static const char *name_of(const json_t *item) {
    return json_string_value(json_object_get(item, "name"));
}

static void add_nodes(node_queue *queue, const json_t *indices, int32_t inherited) {
    for (size_t i = 0; i < json_array_size(indices) && queue->count < queue->capacity; i++) {
        json_t *node = karst_gltf_item(queue->gltf, "nodes", json_array_get(indices, i));
        const json_t *mesh = karst_gltf_item(queue->gltf, "meshes", json_object_get(node, "mesh"));
        queue->nodes[queue->count++] =
            (visited_node){node, karst_node_level(name_of(name_of(node) ? node : mesh), inherited)};
    }
}

/** The lowest number above `floor` that a mesh has, or INT32_MAX. */
static int32_t next_level(const node_queue *queue, int32_t floor) {
    int32_t next = INT32_MAX;
    for (const visited_node *each = queue->nodes; each < queue->nodes + queue->count; each++) {
        next = each->level > floor && each->level < next && json_object_get(each->node, "mesh") ? each->level : next;
    }
    return next;
}

karst_status karst_gltf_keep_level(karst_gltf *gltf, uint32_t level, const karst_host *host, bool *exists,
                                   karst_error *error) {
    node_queue queue = {.gltf = gltf, .capacity = json_array_size(json_object_get(gltf->root, "nodes"))};
    queue.nodes = karst_allocate(host, queue.capacity + 1, sizeof *queue.nodes);
    if (!queue.nodes) {
        return KARST_FAIL_MEMORY(error);
    }
    const size_t scene = (size_t)json_integer_value(json_object_get(gltf->root, "scene"));
    add_nodes(&queue, json_object_get(json_array_get(json_object_get(gltf->root, "scenes"), scene), "nodes"),
              KARST_NODE_AT_EVERY_LEVEL);
    for (size_t i = 0; i < queue.count; i++) {
        add_nodes(&queue, json_object_get(queue.nodes[i].node, "children"), queue.nodes[i].level);
    }
    const int32_t finest = next_level(&queue, KARST_NODE_AT_EVERY_LEVEL);
    const bool collides = level == GLTF_COLLISION_LEVEL;
    const int32_t wanted = level == 0 ? finest : next_level(&queue, collides ? INT32_MIN : finest);
    *exists = level == 0 || (collides ? wanted == KARST_NODE_COLLIDER : wanted != INT32_MAX);
    for (const visited_node *each = queue.nodes; each < queue.nodes + queue.count; each++) {
        if (each->level != wanted && (collides || each->level != KARST_NODE_AT_EVERY_LEVEL)) {
            json_object_del(each->node, "mesh");
        }
    }
    karst_release(host, queue.nodes);
    return KARST_OK;
}
