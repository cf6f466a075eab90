/** A file's meshes and skins. All the triangles of one material become one part. */
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/model/node_names.h"
#include "files/model/actor/gltf_enums.h"
#include "files/model/actor/reader.h"

#include <string.h>

/** Of all drawn nodes. Each is looked at once for each material, and a small file can repeat a mesh many times. */
enum { MOST_PRIMITIVES = 1 << 16 };

/** A node whose mesh is drawn. */
typedef struct drawn_node {
    const karst_json *primitives;
    uint32_t own_bone;               /**< For vertices that no skin moves. */
    uint32_t first_bone, bone_count; /**< Of its skin. */
    bool mirrored;
} drawn_node;

typedef struct mesh_builder {
    gltf_reader *reader;
    drawn_node *drawn;
    uint32_t drawn_count;
    karst_actor_vertex *vertices;
    uint32_t *indices;
    karst_bone *bones;
    size_t vertex_capacity, index_capacity, bone_capacity;
} mesh_builder;

static karst_status add_bone(mesh_builder *self, uint32_t node, const float *columns) {
    karst_actor_model *model = self->reader->model;
    if (model->bone_count == UINT16_MAX) {
        return KARST_FAIL_LIMIT(self->reader->error, "the model is past the limit of %d bones", UINT16_MAX);
    }
    if (!karst_reserve(self->reader->scratch.host, (void *)&self->bones, &self->bone_capacity, model->bone_count + 1,
                       sizeof *self->bones)) {
        return KARST_FAIL_MEMORY(self->reader->error);
    }
    karst_bone *bone = &self->bones[model->bone_count++];
    bone->node = node;
    for (int i = 0; i < 12; i++) {
        bone->inverse_bind[i % 3][i / 3] = columns ? columns[i / 3 * 4 + i % 3] : (float)(i % 3 == i / 3);
    }
    return KARST_OK;
}

static karst_status add_skin(mesh_builder *self, const karst_json *skin) {
    gltf_reader *reader = self->reader;
    const karst_json *joints = karst_json_member(skin, "joints");
    gltf_numbers matrices;
    KARST_TRY(karst_gltf_accessor(reader, skin, "inverseBindMatrices", &reader->scratch, &matrices));
    if (matrices.values && (matrices.width != 16 || matrices.count < gltf_count(joints))) {
        return GLTF_DAMAGED(reader, "a skin lacks some of its matrices");
    }
    for (size_t i = 0; i < gltf_count(joints); i++) {
        KARST_TRY(add_bone(self, gltf_index(&joints->items[i]), matrices.values ? matrices.values + 16 * i : NULL));
    }
    return KARST_OK;
}

static bool is_mirror(const karst_affine *matrix) {
    return vec3_dot(load_vec3(matrix->rows[0]), vec3_cross(load_vec3(matrix->rows[1]), load_vec3(matrix->rows[2]))) < 0;
}

/** Gives each node what karst_node_level() says, or KARST_NODE_NEVER_DRAWN outside the scene. Returns the finest. */
static int32_t find_levels(const gltf_reader *reader, const uint16_t *order, int32_t *levels) {
    const karst_actor_model *model = reader->model;
    const karst_json *scene = gltf_item(reader, "scenes", reader->source->root, "scene");
    const karst_json *roots = karst_json_member(scene ? scene : gltf_at(gltf_list(reader, "scenes"), 0), "nodes");
    bool in_scene[KARST_MAX_ACTOR_NODES] = {false};
    for (uint32_t i = 0; i < gltf_count(roots); i++) {
        const uint32_t root = gltf_index(gltf_at(roots, i));
        if (root < model->node_count) {
            in_scene[root] = true;
        }
    }
    int32_t finest = INT32_MAX;
    for (const uint16_t *node = order; node < order + model->node_count; node++) {
        const karst_actor_node *each = &model->nodes[*node];
        const karst_json *mesh = gltf_item(reader, "meshes", gltf_at(gltf_list(reader, "nodes"), *node), "mesh");
        in_scene[*node] |= each->parent < 0 ? !roots : in_scene[each->parent];
        const int32_t level = karst_node_level(each->name[0] ? each->name : gltf_text(karst_json_member(mesh, "name")),
                                               each->parent < 0 ? KARST_NODE_AT_EVERY_LEVEL : levels[each->parent]);
        levels[*node] = in_scene[*node] ? level : KARST_NODE_NEVER_DRAWN;
        finest = mesh && levels[*node] >= 0 ? min_int(finest, level) : finest;
    }
    return finest;
}

static karst_status find_drawn_nodes(mesh_builder *self) {
    gltf_reader *reader = self->reader;
    const karst_actor_model *model = reader->model;
    const uint32_t count = model->node_count;
    uint16_t *order = karst_arena_allocate(&reader->scratch, count + 1, sizeof *order);
    int32_t *levels = karst_arena_allocate(&reader->scratch, count + 1, sizeof *levels);
    karst_affine *matrices = karst_arena_allocate(&reader->scratch, count + 1, sizeof *matrices);
    uint32_t *skin_ends =
        karst_arena_allocate(&reader->scratch, gltf_count(gltf_list(reader, "skins")) + 1, sizeof *skin_ends);
    self->drawn = karst_arena_allocate(&reader->scratch, count + 1, sizeof *self->drawn);
    if (!order || !levels || !matrices || !skin_ends || !self->drawn) {
        return KARST_FAIL_MEMORY(reader->error);
    }
    if (!karst_order_nodes(model->nodes, count, order)) {
        return GLTF_DAMAGED(reader, "a node is its own ancestor");
    }
    karst_pose_nodes(model->nodes, order, count, model->rest_pose, matrices);
    const int32_t finest = find_levels(reader, order, levels);
    for (uint32_t i = 0; i < count; i++) {
        const karst_json *node = gltf_at(gltf_list(reader, "nodes"), i);
        const karst_json *mesh = gltf_item(reader, "meshes", node, "mesh"),
                         *skin = gltf_item(reader, "skins", node, "skin");
        if (!mesh || (levels[i] != finest && levels[i] != KARST_NODE_AT_EVERY_LEVEL)) {
            continue;
        }
        drawn_node *drawn = &self->drawn[self->drawn_count++];
        *drawn = (drawn_node){.primitives = karst_json_member(mesh, "primitives"),
                              .own_bone = model->bone_count,
                              .bone_count = gltf_count(karst_json_member(skin, "joints")),
                              .mirrored = !skin && is_mirror(&matrices[i])};
        KARST_TRY(add_bone(self, i, NULL));
        if (skin) { // Meshes that share a skin share its bones.
            uint32_t *end = &skin_ends[gltf_index(karst_json_member(node, "skin"))];
            KARST_TRY(*end == 0 ? add_skin(self, skin) : KARST_OK);
            *end = *end == 0 ? model->bone_count : *end;
            drawn->first_bone = *end - drawn->bone_count;
        }
    }
    return KARST_OK;
}

/** Copies an attribute, if the primitive has it, to `width` floats at `offset` in each vertex. */
static karst_status copy_attribute(gltf_reader *reader, const karst_json *attributes, const char *name,
                                   karst_actor_vertex *vertices, uint32_t count, size_t offset, uint32_t width) {
    gltf_numbers numbers;
    KARST_TRY(karst_gltf_accessor(reader, attributes, name, &reader->scratch, &numbers));
    if (numbers.values && (numbers.count != count || numbers.width > width)) {
        return GLTF_DAMAGED(reader, "a mesh's attributes do not match");
    }
    for (size_t i = 0; numbers.values && i < numbers.count; i++) {
        memcpy((char *)&vertices[i] + offset, numbers.values + i * numbers.width, numbers.width * sizeof(float));
    }
    return KARST_OK;
}

static karst_status read_vertices(gltf_reader *reader, const drawn_node *node, const karst_json *attributes,
                                  karst_actor_vertex *vertices, uint32_t count) {
    static const struct {
        const char *name;
        size_t offset;
        uint32_t width;
    } ATTRIBUTES[] = {{"POSITION", offsetof(karst_actor_vertex, position), 3},
                      {"NORMAL", offsetof(karst_actor_vertex, normal), 3},
                      {"TEXCOORD_0", offsetof(karst_actor_vertex, uv[0]), 2},
                      {"TEXCOORD_1", offsetof(karst_actor_vertex, uv[1]), 2},
                      {"COLOR_0", offsetof(karst_actor_vertex, color), 4}};
    for (uint32_t i = 0; i < count; i++) {
        vertices[i] = (karst_actor_vertex){.color = {1, 1, 1, 1}, .bones = {(uint16_t)node->own_bone}, .weights = {1}};
    }
    for (size_t i = 0; i < sizeof ATTRIBUTES / sizeof *ATTRIBUTES; i++) {
        KARST_TRY(copy_attribute(reader, attributes, ATTRIBUTES[i].name, vertices, count, ATTRIBUTES[i].offset,
                                 ATTRIBUTES[i].width));
    }
    gltf_numbers joints;
    KARST_TRY(karst_gltf_accessor(reader, attributes, "JOINTS_0", &reader->scratch, &joints));
    if (node->bone_count == 0 || !joints.values) {
        return KARST_OK;
    }
    KARST_TRY(
        copy_attribute(reader, attributes, "WEIGHTS_0", vertices, count, offsetof(karst_actor_vertex, weights), 4));
    if (joints.count != count || joints.width != 4) {
        return GLTF_DAMAGED(reader, "a mesh's attributes do not match");
    }
    for (size_t i = 0; i < 4 * (size_t)count; i++) {
        const float joint = vertices[i / 4].weights[i % 4] > 0 ? joints.values[i] : 0;
        if (!(joint >= 0 && joint < (float)node->bone_count)) {
            return GLTF_DAMAGED(reader, "a vertex names a joint that its skin lacks");
        }
        vertices[i / 4].bones[i % 4] = (uint16_t)(node->first_bone + (uint32_t)joint);
    }
    return KARST_OK;
}

/** Which of a primitive's listed vertices is a corner of a triangle. */
static uint32_t listed_corner(uint32_t mode, uint32_t triangle, uint32_t corner) {
    return mode == GL_TRIANGLES      ? 3 * triangle + corner
           : mode == GL_TRIANGLE_FAN ? (corner == 0 ? 0 : triangle + corner)
                                     : triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
}

static karst_status add_primitive(mesh_builder *self, const drawn_node *node, const karst_json *primitive) {
    gltf_reader *reader = self->reader;
    karst_actor_model *model = reader->model;
    const karst_json *attributes = karst_json_member(primitive, "attributes");
    const uint32_t mode =
        karst_json_member(primitive, "mode") ? gltf_index(karst_json_member(primitive, "mode")) : GL_TRIANGLES;
    if (mode < GL_TRIANGLES || mode > GL_TRIANGLE_FAN || !karst_json_member(attributes, "POSITION")) {
        return KARST_OK; // Points and lines are not drawn.
    }
    const uint32_t count =
        gltf_index(karst_json_member(gltf_item(reader, "accessors", attributes, "POSITION"), "count"));
    gltf_numbers given;
    KARST_TRY(count == 0 || count == UINT32_MAX
                  ? GLTF_DAMAGED(reader, "a mesh has no positions")
                  : karst_gltf_accessor(reader, primitive, "indices", &reader->scratch, &given));
    const uint32_t listed = given.values ? given.count : count;
    const uint32_t triangles = mode == GL_TRIANGLES ? listed / 3 : listed < 2 ? 0 : listed - 2;
    if ((uint64_t)model->vertex_count + count > KARST_MAX_ACTOR_VERTICES ||
        model->index_count / 3 + triangles > KARST_MAX_MODEL_TRIANGLES) {
        return KARST_FAIL_LIMIT(reader->error, "the model is past the limit of %d triangles or %d vertices",
                                KARST_MAX_MODEL_TRIANGLES, KARST_MAX_ACTOR_VERTICES);
    }
    if (!karst_reserve(reader->scratch.host, (void *)&self->vertices, &self->vertex_capacity,
                       model->vertex_count + count, sizeof *self->vertices) ||
        !karst_reserve(reader->scratch.host, (void *)&self->indices, &self->index_capacity,
                       model->index_count + 3 * triangles + 1, sizeof *self->indices)) {
        return KARST_FAIL_MEMORY(reader->error);
    }
    KARST_TRY(read_vertices(reader, node, attributes, self->vertices + model->vertex_count, count));
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        const uint32_t at = listed_corner(mode, i / 3, node->mirrored ? 2 - i % 3 : i % 3);
        const double index = given.values ? given.values[at] : (double)at;
        if (!(index >= 0 && index < count)) {
            return GLTF_DAMAGED(reader, "a triangle names a vertex that its mesh lacks");
        }
        self->indices[model->index_count++] = model->vertex_count + (uint32_t)index;
    }
    model->vertex_count += count;
    return KARST_OK;
}

/** `material` is NULL for the primitives that have none. */
static karst_status add_part(mesh_builder *self, const karst_json *material, karst_actor_part *parts) {
    gltf_reader *reader = self->reader;
    karst_actor_model *model = reader->model;
    const uint32_t first = model->index_count;
    for (const drawn_node *node = self->drawn; node < self->drawn + self->drawn_count; node++) {
        for (uint32_t i = 0; i < gltf_count(node->primitives); i++) {
            const karst_json *primitive = gltf_at(node->primitives, i);
            const karst_arena_mark mark = karst_arena_now(&reader->scratch);
            KARST_TRY(gltf_item(reader, "materials", primitive, "material") == material
                          ? add_primitive(self, node, primitive)
                          : KARST_OK);
            karst_arena_rewind(&reader->scratch, mark);
        }
    }
    if (model->index_count > first) {
        karst_actor_part *part = &parts[model->part_count++];
        KARST_TRY(karst_gltf_material(reader, material, part));
        part->first_index = first;
        part->index_count = model->index_count - first;
    }
    return KARST_OK;
}

static void *keep(gltf_reader *reader, const void *items, size_t count, size_t size) {
    void *copy = karst_arena_allocate(reader->kept, count + 1, size);
    return copy && items ? memcpy(copy, items, count * size) : copy;
}

static karst_status build(mesh_builder *self) {
    gltf_reader *reader = self->reader;
    karst_actor_model *model = reader->model;
    const karst_json *materials = gltf_list(reader, "materials");
    if (gltf_count(materials) >= KARST_MAX_ACTOR_PARTS) {
        return KARST_FAIL_LIMIT(reader->error, "the model is past the limit of %d materials",
                                KARST_MAX_ACTOR_PARTS - 1);
    }
    karst_actor_part *parts = karst_arena_allocate(reader->kept, gltf_count(materials) + 1, sizeof *parts);
    KARST_TRY(parts ? find_drawn_nodes(self) : KARST_FAIL_MEMORY(reader->error));
    uint64_t primitive_count = 0;
    for (uint32_t i = 0; i < self->drawn_count; i++) {
        primitive_count += gltf_count(self->drawn[i].primitives);
    }
    if (primitive_count > MOST_PRIMITIVES) {
        return KARST_FAIL_LIMIT(reader->error, "the model is past the limit of %d primitives; join its meshes",
                                MOST_PRIMITIVES);
    }
    for (uint32_t i = 0; i <= gltf_count(materials); i++) {
        KARST_TRY(add_part(self, gltf_at(materials, i), parts));
    }
    model->parts = parts;
    model->vertices = keep(reader, self->vertices, model->vertex_count, sizeof *self->vertices);
    model->indices = keep(reader, self->indices, model->index_count, sizeof *self->indices);
    model->bones = keep(reader, self->bones, model->bone_count, sizeof *self->bones);
    return model->vertices && model->indices && model->bones ? KARST_OK : KARST_FAIL_MEMORY(reader->error);
}

karst_status karst_gltf_meshes(gltf_reader *self) {
    mesh_builder builder = {.reader = self};
    const karst_status status = build(&builder);
    karst_release(self->scratch.host, builder.vertices);
    karst_release(self->scratch.host, builder.indices);
    karst_release(self->scratch.host, builder.bones);
    return status;
}
