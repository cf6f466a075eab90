// Scatter in a .glb: a mesh for each shape of each entry, and its instances as plain nodes or by
// EXT_mesh_gpu_instancing.
#include "core/base/host.h"
#include "core/base/model.h"
#include "core/base/vec3.h"
#include "files/export/glb.h"

#include <stdio.h>
#include <string.h>

/** Metres between a leaf and each of its two sides. Where they coincide, a ray tracer has each shade the other. */
#define LEAF_HALF_THICKNESS 0.002

static karst_vec3 mirrored(const float *vector) {
    return (karst_vec3){vector[0], vector[1], -vector[2]};
}

/**
 * A double-sided material turns the normals of back faces around. Those of leaves are bent to show the shape of the
 * crown, and would then point into its shade. So leaves are written twice, back to back, with the same normals.
 */
static uint32_t side_count(const karst_model_part *part) {
    return part->translucency > 0 ? 2 : 1;
}

/** As long as twice the triangle's area. */
static karst_vec3 face_normal(const karst_model_vertex *vertices, const uint32_t corners[3]) {
    const karst_vec3 corner = mirrored(vertices[corners[0]].position);
    return vec3_cross(vec3_subtract(mirrored(vertices[corners[1]].position), corner),
                      vec3_subtract(mirrored(vertices[corners[2]].position), corner));
}

static bool faces_from_its_normals(const karst_model_vertex *vertices, const uint32_t corners[3]) {
    return vec3_dot(face_normal(vertices, corners), mirrored(vertices[corners[0]].normal)) < 0;
}

/** For each vertex of leaves, the way that their first side faces; zero for other parts. NULL without memory. */
static karst_vec3 *find_fronts(glb *g, const karst_model *model, const karst_model_part *part) {
    const karst_model_vertex *vertices = model->vertices + part->first_vertex;
    karst_vec3 *fronts = karst_glb_allocate(g, part->vertex_count, sizeof *fronts);
    for (uint32_t i = 0; fronts && side_count(part) == 2 && i < part->index_count; i++) {
        const uint32_t *corners = model->indices + part->first_index + (i - i % 3);
        karst_vec3 *front = &fronts[corners[i % 3]];
        *front = vec3_along(*front, face_normal(vertices, corners), faces_from_its_normals(vertices, corners) ? -1 : 1);
    }
    return fronts;
}

/** The first side is wound to face the way of its normals. */
static int add_indices(glb *g, const karst_model *model, const karst_model_part *part) {
    const karst_model_vertex *vertices = model->vertices + part->first_vertex;
    const uint32_t count = side_count(part) * part->index_count;
    uint32_t *indices = karst_glb_allocate(g, count, sizeof *indices);
    for (uint32_t i = 0; indices && i < count; i += 3) {
        const uint32_t side = i / part->index_count, first = side * part->vertex_count;
        const uint32_t *given = model->indices + part->first_index + i % part->index_count;
        const int turned = faces_from_its_normals(vertices, given) != (side == 1);
        memcpy(indices + i, (uint32_t[3]){first + given[0], first + given[1 + turned], first + given[2 - turned]},
               sizeof(uint32_t[3]));
    }
    return karst_glb_add_indices(g, indices, count);
}

static json_t *add_attributes(glb *g, const karst_model *model, const karst_model_part *part) {
    const uint32_t count = side_count(part) * part->vertex_count;
    float *positions = karst_glb_allocate(g, count, sizeof(float[3 + 3 + 3 + 2]));
    const karst_vec3 *fronts = find_fronts(g, model, part);
    if (!positions || !fronts) {
        return NULL;
    }
    float *normals = positions + 3 * (size_t)count;
    float *colors = normals + 3 * (size_t)count;
    float *uvs = colors + 3 * (size_t)count;
    for (size_t i = 0; i < count; i++) {
        const karst_model_vertex *vertex = &model->vertices[part->first_vertex + i % part->vertex_count];
        // glTF passes no light through a leaf. Leaning its normal toward the sky stands in for that.
        const karst_vec3 normal =
            vec3_normalize(vec3_add(mirrored(vertex->normal), (karst_vec3){0, 1.1 * part->translucency, 0}));
        const double shade = mix(mix(0.5, 0.8, part->translucency), 1, vertex->openness / 255.0);
        const karst_vec3 color = {vertex->color[0], vertex->color[1], vertex->color[2]};
        const karst_vec3 front = fronts[i % part->vertex_count];
        const double length = vec3_length(front) * (i < part->vertex_count ? 1 : -1);
        store_vec3(positions + 3 * i,
                   vec3_along(mirrored(vertex->position), front, length != 0 ? LEAF_HALF_THICKNESS / length : 0));
        store_vec3(normals + 3 * i, vec3_is_finite(normal) ? normal : (karst_vec3){0, 1, 0});
        store_vec3(colors + 3 * i, vec3_scale(color, shade / 255));
        memcpy(uvs + 2 * i, vertex->uv, sizeof vertex->uv);
    }
    const int position = karst_glb_add_positions(g, positions, count);
    const int normal = karst_glb_add_vectors(g, normals, count, 3, NULL, NULL);
    const int color = karst_glb_add_vectors(g, colors, count, 3, NULL, NULL);
    json_t *uv = part->image.pixels ? json_integer(karst_glb_add_vectors(g, uvs, count, 2, NULL, NULL)) : NULL;
    return json_pack("{si si si so*}", "POSITION", position, "NORMAL", normal, "COLOR_0", color, "TEXCOORD_0", uv);
}

/** `texture` is -1 for none. */
static int add_material(glb *g, const export_entry *group, const karst_model_part *part, int texture) {
    double color[3];
    for (int i = 0; i < 3; i++) {
        const double tint =
            model_part_takes_tint(group->shapes.model, part) ? karst_srgb_to_linear(group->entry->tint[i]) : 1;
        color[i] = clamp_double(part->color[i] * tint, 0, 1);
    }
    const bool cut_out = part->alpha_cutoff > 0;
    const double cutoff = group->entry->alpha_cutoff > 0 ? group->entry->alpha_cutoff : part->alpha_cutoff;
    // With bent normals, a highlight would lie over the whole crown as a grey film.
    json_t *extensions = side_count(part) == 2 ? json_pack("{s{sf}}", GLB_SPECULAR, "specularFactor", 0.0) : NULL;
    g->uses_specular |= extensions != NULL;
    return karst_glb_add(g, MATERIALS,
                         json_pack("{s{s[ffff] so* sf sf} sb ss so* so*}", "pbrMetallicRoughness", "baseColorFactor",
                                   color[0], color[1], color[2], 1.0, "baseColorTexture",
                                   texture < 0 ? NULL : json_pack("{si}", "index", texture), "metallicFactor", 0.0,
                                   "roughnessFactor", 1.0, "doubleSided", side_count(part) == 1, "alphaMode",
                                   cut_out ? "MASK" : "OPAQUE", "alphaCutoff", cut_out ? json_real(cutoff) : NULL,
                                   "extensions", extensions));
}

static int add_texture(glb *g, int image, karst_model_sampler sampler) {
    json_t *texture = json_pack("{si}", "source", image);
    if (sampler.wrap_u || sampler.wrap_v || sampler.nearest) {
        json_t *written =
            json_pack("{si si so*}", "wrapS", wrap_to_gltf(sampler.wrap_u), "wrapT", wrap_to_gltf(sampler.wrap_v),
                      "magFilter", sampler.nearest ? json_integer(GL_NEAREST) : NULL);
        json_object_set_new(texture, "sampler", json_integer(karst_glb_add(g, SAMPLERS, written)));
    }
    return karst_glb_add(g, TEXTURES, texture);
}

/** Adds a mesh for each of the first `shape_count` shapes, in a row, and returns the first. They share materials. */
static int add_model(glb *g, const export_entry *group, uint32_t shape_count) {
    const karst_model *model = group->shapes.model;
    int images[KARST_MAX_MODEL_PARTS];
    memset(images, -1, sizeof images);
    json_t *primitives[KARST_BUILT_IN_SHAPES];
    for (uint32_t shape = 0; shape < shape_count; shape++) {
        primitives[shape] = json_array();
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        const karst_model_part *part = &model->parts[i];
        const uint32_t owner = model_image_owner(model, i);
        if (part->level != 0) {
            continue;
        }
        if (part->image.pixels && images[owner] < 0) {
            images[owner] = karst_glb_add_image(g, &group->pngs[owner]);
        }
        const int texture = part->image.pixels ? add_texture(g, images[owner], model_sampler(model, part)) : -1;
        const int material = add_material(g, group, part, texture);
        for (uint32_t shape = 0; shape < shape_count; shape++) {
            const karst_model shaped = model_shape(&group->shapes, shape);
            json_t *attributes = add_attributes(g, &shaped, part);
            karst_export_json_append(&primitives[shape],
                                     json_pack("{so si si}", "attributes", attributes, "indices",
                                               add_indices(g, &shaped, part), "material", material));
        }
    }
    int last = 0;
    for (uint32_t shape = 0; shape < shape_count; shape++) {
        last =
            karst_glb_add(g, MESHES, json_pack("{ss so}", "name", group->entry->name, "primitives", primitives[shape]));
    }
    return last + 1 - (int)shape_count;
}

/** Adds one member of every instance as a packed array, since glTF allows a stride only for vertex attributes. */
static int add_column(glb *g, const export_entry *group, size_t offset, uint32_t width) {
    float *values = karst_glb_allocate(g, group->count, width * sizeof *values);
    for (size_t i = 0; values && i < group->count; i++) {
        memcpy(values + i * width, (const char *)&group->instances[i] + offset, width * sizeof *values);
    }
    const int view = karst_glb_add_view(g, values, group->count * width * sizeof *values, 0);
    return karst_glb_add(g, ACCESSORS,
                         json_pack("{si si sI ss}", "bufferView", view, "componentType", GL_FLOAT, "count",
                                   (json_int_t)group->count, "type", width == 3 ? "VEC3" : "VEC4"));
}

/** A node's member, such as `,"scale":[1,2,1]`. Returns its length. */
static size_t write_vector(char *text, const char *key, const float *values, int width) {
    int length = sprintf(text, ",\"%s\":", key);
    for (int i = 0; i < width; i++) {
        length += sprintf(text + length, "%c%s%s", i == 0 ? '[' : ',', DECIMAL(values[i]), i + 1 == width ? "]" : "");
    }
    return (size_t)length;
}

static int add_instance_nodes(glb *g, const export_entry *group, int first_mesh) {
    const size_t longest_node = 80 + 10 * sizeof(decimal_text);
    json_t *children = json_array();
    for (const export_instance *instance = group->instances; instance < group->instances + group->count; instance++) {
        if (!karst_reserve(&g->job->host, (void *)&g->instance_text, &g->instance_text_capacity,
                           g->instance_text_size + longest_node, 1)) {
            g->job->out_of_memory = true;
            break;
        }
        char *text = g->instance_text + g->instance_text_size;
        text += sprintf(text, ",{\"mesh\":%d", first_mesh + (int)instance->shape);
        text += write_vector(text, "translation", instance->translation, 3);
        text += write_vector(text, "rotation", instance->rotation, 4);
        text += write_vector(text, "scale", instance->scale, 3);
        *text++ = '}';
        g->instance_text_size = (size_t)(text - g->instance_text);
        karst_export_json_append(&children, json_integer(g->next_instance_node++));
    }
    return karst_glb_add(g, NODES, json_pack("{ss so}", "name", group->entry->name, "children", children));
}

int karst_glb_add_entry(glb *g, const export_entry *group) {
    if (!g->job->desc.gpu_instancing) {
        return add_instance_nodes(g, group, add_model(g, group, group->shapes.count));
    }
    // An instanced node has one mesh.
    const int mesh = add_model(g, group, 1);
    g->uses_instancing = true;
    const int translation = add_column(g, group, offsetof(export_instance, translation), 3);
    const int rotation = add_column(g, group, offsetof(export_instance, rotation), 4);
    const int scale = add_column(g, group, offsetof(export_instance, scale), 3);
    return karst_glb_add(g, NODES,
                         json_pack("{ss si s{s{s{si si si}}}}", "name", group->entry->name, "mesh", mesh, "extensions",
                                   GLB_INSTANCING, "attributes", "TRANSLATION", translation, "ROTATION", rotation,
                                   "SCALE", scale));
}
