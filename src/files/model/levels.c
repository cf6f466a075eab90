#include "files/model/levels.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/model/node_names.h"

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
