// Binary glTF 2.0: a JSON chunk that describes the scene, and a chunk of the arrays and images that it points into.
#include "files/export/glb.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/vec3.h"
#include "files/export/scene.h"
#include "files/export/texture_bake.h"

#include <string.h>

static const char *const list_keys[LIST_COUNT] = {"meshes",   "materials", "textures",    "images",
                                                  "samplers", "accessors", "bufferViews", "nodes"};

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

int karst_glb_add(glb *g, gltf_list list, json_t *item) {
    return karst_export_json_append(&g->lists[list], item);
}

void *karst_glb_allocate(glb *g, size_t count, size_t size) {
    void *memory = karst_arena_allocate(&g->arena, count, size);
    g->job->out_of_memory |= memory == NULL;
    return memory;
}

int karst_glb_add_view(glb *g, const void *data, size_t size, int target) {
    binary_piece *piece = karst_glb_allocate(g, 1, sizeof *piece);
    if (piece != NULL) {
        *piece = (binary_piece){data, size, NULL};
        *g->last_link = piece;
        g->last_link = &piece->next;
    }
    const json_int_t offset = (json_int_t)g->binary_size;
    g->binary_size += padded(size);
    return karst_glb_add(g, VIEWS,
                         json_pack("{si sI sI so*}", "buffer", 0, "byteOffset", offset, "byteLength", (json_int_t)size,
                                   "target", target == 0 ? NULL : json_integer(target)));
}

int karst_glb_add_vectors(glb *g, const float *values, uint32_t count, uint32_t width, json_t *low, json_t *high) {
    static const char *const types[] = {[2] = "VEC2", "VEC3", "VEC4"};
    const int view = karst_glb_add_view(g, values, (size_t)count * width * sizeof *values, GL_ARRAY_BUFFER);
    return karst_glb_add(g, ACCESSORS,
                         json_pack("{si si sI ss so* so*}", "bufferView", view, "componentType", GL_FLOAT, "count",
                                   (json_int_t)count, "type", types[width], "min", low, "max", high));
}

int karst_glb_add_positions(glb *g, const float *positions, uint32_t count) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < 3 * (size_t)count; i++) {
        low[i % 3] = min_float(low[i % 3], positions[i]);
        high[i % 3] = max_float(high[i % 3], positions[i]);
    }
    return karst_glb_add_vectors(g, positions, count, 3, json_pack("[fff]", low[0], low[1], low[2]),
                                 json_pack("[fff]", high[0], high[1], high[2]));
}

int karst_glb_add_indices(glb *g, const uint32_t *indices, size_t count) {
    const int view = karst_glb_add_view(g, indices, count * sizeof *indices, GL_ELEMENT_ARRAY_BUFFER);
    return karst_glb_add(g, ACCESSORS,
                         json_pack("{si si sI ss}", "bufferView", view, "componentType", GL_UNSIGNED_INT, "count",
                                   (json_int_t)count, "type", "SCALAR"));
}

int karst_glb_add_image(glb *g, const karst_bytes *png) {
    const int view = karst_glb_add_view(g, png->data, png->size, 0);
    return karst_glb_add(g, IMAGES, json_pack("{si ss}", "bufferView", view, "mimeType", "image/png"));
}

/** In glTF, V runs down a texture. */
static int add_uvs(glb *g, const karst_mesh *mesh) {
    float *uvs = karst_glb_allocate(g, mesh->vertex_count, 2 * sizeof *uvs);
    for (size_t i = 0; i < mesh->vertex_count && uvs != NULL; i++) {
        uvs[2 * i] = mesh->uvs[2 * i];
        uvs[2 * i + 1] = 1 - mesh->uvs[2 * i + 1];
    }
    return karst_glb_add_vectors(g, uvs, mesh->vertex_count, 2, NULL, NULL);
}

static int add_tangents(glb *g, const karst_mesh *mesh) {
    float *tangents = karst_glb_allocate(g, mesh->vertex_count, 4 * sizeof *tangents);
    for (size_t i = 0; i < mesh->vertex_count && tangents != NULL; i++) {
        const karst_vec3 tangent = karst_bake_tangent(load_vec3(mesh->normals + 3 * i));
        memcpy(tangents + 4 * i, (float[4]){(float)tangent.x, (float)tangent.y, (float)tangent.z, 1}, sizeof(float[4]));
    }
    return karst_glb_add_vectors(g, tangents, mesh->vertex_count, 4, NULL, NULL);
}

/** Returns the reference that a material holds to the texture, or NULL when there is no image. */
static json_t *add_texture(glb *g, const karst_bytes *png, bool repeats) {
    if (png->data == NULL) {
        return NULL;
    }
    if (!repeats && json_array_size(g->lists[SAMPLERS]) == 0) {
        karst_glb_add(g, SAMPLERS,
                      json_pack("{si si si si}", "magFilter", GL_LINEAR, "minFilter", GL_LINEAR_MIPMAP_LINEAR, "wrapS",
                                GL_CLAMP_TO_EDGE, "wrapT", GL_CLAMP_TO_EDGE));
    }
    const int image = karst_glb_add_image(g, png);
    // Without a sampler, a texture repeats.
    json_t *texture =
        repeats ? json_pack("{si}", "source", image) : json_pack("{si si}", "sampler", 0, "source", image);
    return json_pack("{si}", "index", karst_glb_add(g, TEXTURES, texture));
}

static int add_material(glb *g, const export_surface *surface) {
    if (surface->is_water) {
        return karst_glb_add(g, MATERIALS,
                             json_pack("{ss ss s{s[ffff] sf sf}}", "name", surface->name, "alphaMode", "BLEND",
                                       "pbrMetallicRoughness", "baseColorFactor", surface->color.x, surface->color.y,
                                       surface->color.z, 0.8, "metallicFactor", 0.0, "roughnessFactor", 0.1));
    }
    const karst_material_desc *material = &g->job->material;
    json_t *color = add_texture(g, &surface->color_png, surface->repeat > 0);
    json_t *normal = add_texture(g, &surface->normal_png, false);
    return karst_glb_add(g, MATERIALS,
                         json_pack("{ss s{s[ffff] so* sf sf} so*}", "name", surface->name, "pbrMetallicRoughness",
                                   "baseColorFactor", surface->color.x, surface->color.y, surface->color.z, 1.0,
                                   "baseColorTexture", color, "metallicFactor", clamp_double(material->metallic, 0, 1),
                                   "roughnessFactor", clamp_double(material->roughness, 0, 1), "normalTexture",
                                   normal));
}

static int add_mesh(glb *g, const export_part *part) {
    const karst_mesh *mesh = part->mesh;
    const int positions = karst_glb_add_positions(g, mesh->positions, mesh->vertex_count);
    const int normals = karst_glb_add_vectors(g, mesh->normals, mesh->vertex_count, 3, NULL, NULL);
    const int uvs = add_uvs(g, mesh);
    const int tangents = part->surfaces[0].normal_png.data == NULL ? -1 : add_tangents(g, mesh);
    json_t *primitives = json_array();
    for (const export_surface *surface = part->surfaces; surface < part->surfaces + part->surface_count; surface++) {
        const int indices = karst_glb_add_indices(g, mesh->indices + 3 * (size_t)surface->first_triangle,
                                                  3 * (size_t)surface->triangle_count);
        karst_export_json_append(&primitives, json_pack("{s{si si si so*} si si}", "attributes", "POSITION", positions,
                                                        "NORMAL", normals, "TEXCOORD_0", uvs, "TANGENT",
                                                        tangents < 0 ? NULL : json_integer(tangents), "indices",
                                                        indices, "material", add_material(g, surface)));
    }
    return karst_glb_add(g, MESHES, json_pack("{ss so}", "name", part->name, "primitives", primitives));
}

/** NULL when there are none. */
static json_t *list_extensions(glb *g, bool with_specular) {
    if (!g->uses_instancing && !with_specular) {
        return NULL;
    }
    json_t *names =
        json_pack("[s* s*]", g->uses_instancing ? GLB_INSTANCING : NULL, with_specular ? GLB_SPECULAR : NULL);
    g->job->out_of_memory |= names == NULL;
    return names;
}

static json_t *describe(glb *g, const export_scene *scene) {
    for (int list = 0; list < LIST_COUNT; list++) {
        g->lists[list] = json_array();
    }
    json_t *roots = json_array();
    for (const export_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
        const int node = karst_glb_add(g, NODES, json_pack("{ss si}", "name", part->name, "mesh", add_mesh(g, part)));
        karst_export_json_append(&roots, json_integer(node));
    }
    const export_scatter *selection = scene->selection;
    g->next_instance_node = scene->part_count;
    for (uint32_t i = 0; i < selection->entry_count; i++) {
        g->next_instance_node += selection->entries[i].count > 0;
    }
    for (uint32_t i = 0; i < selection->entry_count; i++) {
        if (selection->entries[i].count > 0) {
            karst_export_json_append(&roots, json_integer(karst_glb_add_entry(g, &selection->entries[i])));
        }
    }
    // Instancing is required, so that a reader without it says so, and does not show one tree at the origin.
    json_t *root = json_pack("{s{ss ss} si s[{so}] s[{sI}] so* so*}", "asset", "version", "2.0", "generator",
                             "Karst " KARST_VERSION, "scene", 0, "scenes", "nodes", roots, "buffers", "byteLength",
                             (json_int_t)g->binary_size, "extensionsUsed", list_extensions(g, g->uses_specular),
                             "extensionsRequired", list_extensions(g, false));
    for (int list = 0; list < LIST_COUNT; list++) {
        // glTF allows no empty list.
        if (g->lists[list] != NULL && json_array_size(g->lists[list]) == 0) {
            json_decref(g->lists[list]);
        } else if (json_object_set_new(root, list_keys[list], g->lists[list]) != 0) {
            json_decref(root);
            root = NULL;
        }
    }
    return root;
}

static karst_status write_container(glb *g, const char *path, const export_scene *scene) {
    karst_export_job *job = g->job;
    karst_bytes json;
    KARST_TRY(karst_export_json_text(job, describe(g, scene), JSON_COMPACT, &json));
    const size_t text_size = json.size + g->instance_text_size;
    const uint64_t total = 12 + 8 + padded(text_size) + 8 + g->binary_size;
    if (total > UINT32_MAX) {
        return KARST_FAIL_LIMIT(job->error, "a .glb holds at most 4 GiB; allow a larger error, or export tiles");
    }
    const uint32_t header[] = {0x46546C67, 2, (uint32_t)total, (uint32_t)padded(text_size), 0x4E4F534A}; // glTF, JSON
    const uint32_t binary_header[] = {(uint32_t)g->binary_size, 0x004E4942};                             // BIN
    karst_output *output;
    KARST_TRY(karst_export_open(job, path, &output));
    // Closing the file reports a failure.
    karst_output_write(output, header, sizeof header, NULL);
    // The nodes are the last list, so the instances go before the closing "]}".
    karst_output_write(output, json.data, json.size - 2, NULL);
    if (g->instance_text != NULL) {
        karst_output_write(output, g->instance_text, g->instance_text_size, NULL);
    }
    karst_output_write(output, "]}   ", 2 + padded(text_size) - text_size, NULL);
    karst_output_write(output, binary_header, sizeof binary_header, NULL);
    for (const binary_piece *piece = g->pieces; piece != NULL; piece = piece->next) {
        karst_output_write(output, piece->data, piece->size, NULL);
        karst_output_write(output, "\0\0", padded(piece->size) - piece->size, NULL);
    }
    return KARST_OK;
}

karst_status karst_export_glb(karst_export_job *job, const char *stem, const export_scene *scene) {
    glb g = {.job = job, .arena = {.host = &job->host}};
    g.last_link = &g.pieces;
    const karst_status status = write_container(&g, karst_export_text(job, "%s%s", stem, job->extension), scene);
    karst_release(&job->host, g.instance_text);
    karst_arena_release(&g.arena);
    return status;
}
