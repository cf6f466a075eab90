/** Turns a glTF file into a karst_model, through Assimp. This file is built only where Assimp is installed. */
#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/base/model.h"
#include "core/base/pixels.h"
#include "core/base/threads.h"
#include "core/base/vec3.h"
#include "files/disk/platform.h"
#include "files/model/actor/gltf_enums.h"
#include "files/model/gltf.h"
#include "karst/error.h"

#include <assimp/GltfMaterial.h>
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/** The functions of Assimp. It is loaded on first use, because linking it would slow the start of every program. */

typedef struct karst_assimp {
    const struct aiScene *(*import)(const char *data, unsigned size, unsigned steps, const char *format);
    void (*release)(const struct aiScene *scene);
    enum aiReturn (*get_numbers)(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                                 ai_real *numbers, unsigned *count);
    enum aiReturn (*get_text)(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                              struct aiString *text);
    const char *(*last_error)(void);
} karst_assimp;

// Assimp keeps its last error for the whole process, so one import runs at a time.
static monitor lock = MONITOR_INITIALIZER;
static karst_assimp assimp;

static karst_status load(karst_error *error) {
    static const struct {
        const char *name;
        size_t offset;
    } FUNCTIONS[] = {{"aiImportFileFromMemory", offsetof(karst_assimp, import)},
                     {"aiReleaseImport", offsetof(karst_assimp, release)},
                     {"aiGetMaterialFloatArray", offsetof(karst_assimp, get_numbers)},
                     {"aiGetMaterialString", offsetof(karst_assimp, get_text)},
                     {"aiGetErrorString", offsetof(karst_assimp, last_error)}};
    karst_file_path reason;
    void *handle = karst_library_load(KARST_ASSIMP_SONAME, &reason);
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        if (!handle || !karst_library_find(handle, FUNCTIONS[i].name, (char *)&assimp + FUNCTIONS[i].offset)) {
            return KARST_FAIL(error, KARST_UNAVAILABLE, KARST_CODE_NO_ASSIMP,
                              "a .glb needs Assimp, which did not load (%.300s); install libassimp-dev",
                              handle ? "it is another version" : reason.text);
        }
    }
    return KARST_OK;
}

/** Reads a `.glb` as triangles in one space, with normals. Release the scene with `assimp.release`. */
static karst_status import_scene(const void *data, size_t size, const struct aiScene **scene, karst_error *error) {
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                           aiProcess_PreTransformVertices | aiProcess_GenNormals | aiProcess_JoinIdenticalVertices;
    monitor_enter(&lock);
    karst_status status = assimp.last_error ? KARST_OK : load(error);
    if (status == KARST_OK) {
        *scene = assimp.import(data, (unsigned)size, steps, "glb");
        status = *scene
                     ? KARST_OK
                     : KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                                  "the model is damaged or has no mesh (%.300s); export it again", assimp.last_error());
    }
    monitor_leave(&lock);
    return status;
}

enum { LEVELS = 2 };

/** Assimp gives the geometry, the colours and the images. How an image is laid on comes from the file's own JSON. */
typedef struct model_conversion {
    const karst_gltf *gltf;
    const struct aiScene *scenes[GLTF_COLLISION_LEVEL + 1]; /**< All but the first may be NULL. */
    karst_arena arena;
    karst_model draft;
    karst_image *images; /**< One for each of the file's, once a part has asked for it. */
} model_conversion;

static karst_status decode_texture(model_conversion *self, const struct aiTexture *texture, karst_image *rgba,
                                   karst_error *error) {
    karst_image image;
    KARST_TRY(
        karst_image_decode(texture->pcData, texture->mWidth, KARST_MAX_TEXTURE_SIDE, self->arena.host, &image, error));
    uint8_t *pixels = karst_arena_allocate(&self->arena, (size_t)image.width * image.height, 4);
    for (uint32_t i = 0; pixels && i < image.width * image.height; i++) {
        karst_image_rgba(&image, i % image.width, i / image.width, 255, pixels + 4 * (size_t)i);
    }
    *rgba = (karst_image){image.width, image.height, 4, KARST_PIXEL_U8, pixels};
    karst_image_release(&image, self->arena.host);
    return pixels ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static void read_colors(const struct aiMaterial *material, karst_model_part *part) {
    part->color[0] = part->color[1] = part->color[2] = 1;
    assimp.get_numbers(material, AI_MATKEY_COLOR_DIFFUSE, part->color, &(unsigned){3});
    struct aiString text;
    if (assimp.get_text(material, AI_MATKEY_GLTF_ALPHAMODE, &text) == aiReturn_SUCCESS &&
        strcmp(text.data, "OPAQUE") != 0) {
        part->alpha_cutoff = 0.5F;
        part->translucency = 1;
        assimp.get_numbers(material, AI_MATKEY_GLTF_ALPHACUTOFF, &part->alpha_cutoff, &(unsigned){1});
    }
}

static karst_status read_image(model_conversion *self, const struct aiMaterial *material, const json_t *texture,
                               karst_model_part *part, karst_error *error) {
    const json_t *source = json_object_get(texture, "source");
    struct aiString text;
    if (!karst_gltf_item(self->gltf, "images", source) ||
        assimp.get_text(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &text) != aiReturn_SUCCESS) {
        return KARST_OK;
    }
    // Assimp calls an embedded image "*" and its number.
    const struct aiScene *scene = self->scenes[part->level];
    const unsigned long index = text.data[0] == '*' ? strtoul(text.data + 1, NULL, 10) : scene->mNumTextures;
    if (index >= scene->mNumTextures) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "its image %.200s is a file apart; read the model with karst_model_load()", text.data);
    }
    karst_image *image = &self->images[json_integer_value(source)];
    if (!image->pixels) {
        KARST_TRY(decode_texture(self, scene->mTextures[index], image, error));
    }
    part->image = *image;
    return KARST_OK;
}

static karst_wrap read_wrap(const json_t *sampler, const char *key) {
    return wrap_of_gltf((double)json_integer_value(json_object_get(sampler, key)));
}

static karst_model_sampler read_sampler(const json_t *sampler) {
    return (karst_model_sampler){read_wrap(sampler, "wrapS"), read_wrap(sampler, "wrapT"),
                                 json_integer_value(json_object_get(sampler, "magFilter")) == GL_NEAREST};
}

/** A texture's set of coordinates, and its KHR_texture_transform. */
typedef struct uv_mapping {
    const struct aiVector3D *coordinates;
    double offset[2], scale[2], sine, cosine;
} uv_mapping;

static uv_mapping read_mapping(const struct aiMesh *mesh, const json_t *reference) {
    const json_t *transform = json_object_get(json_object_get(reference, "extensions"), "KHR_texture_transform");
    const json_t *chooser = json_object_get(transform, "texCoord") ? transform : reference;
    const size_t set = (size_t)json_integer_value(json_object_get(chooser, "texCoord"));
    const double degrees = json_number_value(json_object_get(transform, "rotation")) * 180 / KARST_PI;
    uv_mapping mapping = {
        .coordinates =
            mesh->mTextureCoords[set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set] ? set : 0],
        .sine = karst_sin_degrees(degrees),
        .cosine = karst_cos_degrees(degrees)};
    for (size_t axis = 0; axis < 2; axis++) {
        const json_t *scale = json_array_get(json_object_get(transform, "scale"), axis);
        mapping.offset[axis] = json_number_value(json_array_get(json_object_get(transform, "offset"), axis));
        mapping.scale[axis] = scale ? json_number_value(scale) : 1;
    }
    return mapping;
}

/** glTF is right-handed, and Assimp turns its V upward. */
static karst_model_vertex read_vertex(const struct aiMesh *mesh, const uv_mapping *mapping, uint32_t index) {
    const struct aiVector3D position = mesh->mVertices[index];
    const struct aiVector3D given = mesh->mNormals ? mesh->mNormals[index] : (struct aiVector3D){0, 1, 0};
    const struct aiVector3D uv = mapping->coordinates ? mapping->coordinates[index] : (struct aiVector3D){0};
    const double u = mapping->scale[0] * uv.x;
    const double v = mapping->scale[1] * (1 - uv.y);
    const struct aiColor4D color = mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    karst_model_vertex vertex = {.position = {position.x, position.y, -position.z},
                                 .uv = {(float)(mapping->offset[0] + mapping->cosine * u + mapping->sine * v),
                                        (float)(mapping->offset[1] + mapping->cosine * v - mapping->sine * u)},
                                 .openness = 255};
    const karst_vec3 normal = vec3_normalize((karst_vec3){given.x, given.y, -given.z});
    store_vec3(vertex.normal, vec3_is_finite(normal) ? normal : (karst_vec3){0, 1, 0});
    const float channels[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        vertex.color[i] = unit_to_byte(channels[i]);
    }
    return vertex;
}

static bool has_triangles(const struct aiMesh *mesh) {
    return mesh->mNumFaces > 0 && mesh->mFaces[0].mNumIndices == 3;
}

/** Assimp orders materials its own way, so import_level() has named each by its index. */
static const json_t *written_material(const model_conversion *self, const struct aiMaterial *material) {
    struct aiString name;
    return assimp.get_text(material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS && name.data[0] == '#'
               ? json_array_get(json_object_get(self->gltf->root, "materials"), strtoul(name.data + 1, NULL, 10))
               : NULL;
}

static karst_status add_part(model_conversion *self, const struct aiMesh *mesh, uint32_t level, karst_error *error) {
    karst_model *draft = &self->draft;
    const struct aiMaterial *material = self->scenes[level]->mMaterials[mesh->mMaterialIndex];
    const json_t *reference = karst_gltf_color_texture(written_material(self, material));
    const json_t *texture = karst_gltf_item(self->gltf, "textures", json_object_get(reference, "index"));
    draft->samplers[draft->part_count] =
        read_sampler(karst_gltf_item(self->gltf, "samplers", json_object_get(texture, "sampler")));
    karst_model_part *part = &draft->parts[draft->part_count++];
    *part = (karst_model_part){.first_vertex = draft->vertex_count,
                               .vertex_count = mesh->mNumVertices,
                               .first_index = draft->index_count,
                               .index_count = 3 * mesh->mNumFaces,
                               .level = level};
    const uv_mapping mapping = read_mapping(mesh, reference);
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        draft->vertices[draft->vertex_count++] = read_vertex(mesh, &mapping, i);
    }
    for (uint32_t i = 0; i < part->index_count; i++) {
        draft->indices[draft->index_count++] = mesh->mFaces[i / 3].mIndices[i % 3];
    }
    read_colors(material, part);
    return read_image(self, material, texture, part, error);
}

static bool add_collision(model_conversion *self, const struct aiScene *scene) {
    karst_model *draft = &self->draft;
    size_t face_count = 0;
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        face_count += scene->mMeshes[i]->mNumFaces;
    }
    float *next = draft->collision_positions = karst_arena_allocate(&self->arena, face_count + 1, 9 * sizeof(float));
    for (uint32_t i = 0; next && i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        const uv_mapping mapping = read_mapping(mesh, NULL);
        for (uint32_t k = 0; has_triangles(mesh) && k < 3 * mesh->mNumFaces; k++, next += 3) {
            memcpy(next, read_vertex(mesh, &mapping, mesh->mFaces[k / 3].mIndices[k % 3]).position, 3 * sizeof *next);
        }
        draft->collision_triangle_count += has_triangles(mesh) ? mesh->mNumFaces : 0;
    }
    return next != NULL;
}

static karst_status convert(model_conversion *self, karst_model **model, karst_error *error) {
    size_t vertex_count = 0;
    size_t face_count = 0;
    size_t part_count = 0;
    for (uint32_t level = 0; level < LEVELS && self->scenes[level]; level++) {
        for (uint32_t i = 0; i < self->scenes[level]->mNumMeshes; i++, part_count++) {
            vertex_count += self->scenes[level]->mMeshes[i]->mNumVertices;
            face_count += self->scenes[level]->mMeshes[i]->mNumFaces;
        }
    }
    karst_model *draft = &self->draft;
    draft->vertices = karst_arena_allocate(&self->arena, vertex_count + 1, sizeof *draft->vertices);
    draft->indices = karst_arena_allocate(&self->arena, 3 * face_count + 1, sizeof *draft->indices);
    draft->parts = karst_arena_allocate(&self->arena, part_count + 1, sizeof *draft->parts);
    draft->samplers = karst_arena_allocate(&self->arena, part_count + 1, sizeof *draft->samplers);
    self->images = karst_arena_allocate(&self->arena, json_array_size(json_object_get(self->gltf->root, "images")) + 1,
                                        sizeof *self->images);
    if (!draft->vertices || !draft->indices || !draft->parts || !draft->samplers || !self->images) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t level = 0; level < LEVELS && self->scenes[level]; level++) {
        for (uint32_t i = 0; i < self->scenes[level]->mNumMeshes; i++) {
            const struct aiMesh *mesh = self->scenes[level]->mMeshes[i];
            KARST_TRY(has_triangles(mesh) ? add_part(self, mesh, level, error) : KARST_OK);
        }
    }
    const struct aiScene *colliders = self->scenes[GLTF_COLLISION_LEVEL];
    KARST_TRY(!colliders || add_collision(self, colliders) ? KARST_OK : KARST_FAIL_MEMORY(error));
    draft->struct_size = sizeof *draft;
    KARST_TRY(karst_model_check(draft, error));
    *model = karst_model_pack(draft, self->arena.host);
    return *model ? KARST_OK : KARST_FAIL_MEMORY(error);
}

/** Assimp merges a file's nodes, so each level is imported from a copy that has only its own. `copy` is changed. */
static karst_status import_level(model_conversion *self, karst_gltf *copy, uint32_t level, karst_error *error) {
    const json_t *materials = json_object_get(copy->root, "materials");
    for (size_t i = 0; i < json_array_size(materials); i++) {
        json_object_set_new(json_array_get(materials, i), "name", json_sprintf("#%zu", i));
    }
    bool exists;
    KARST_TRY(karst_gltf_keep_level(copy, level, self->arena.host, &exists, error));
    if (!exists) {
        return KARST_OK;
    }
    karst_bytes bytes;
    KARST_TRY(karst_gltf_write(copy, self->arena.host, &bytes, error));
    const karst_status status = import_scene(bytes.data, bytes.size, &self->scenes[level], error);
    karst_bytes_release(&bytes, self->arena.host);
    return status;
}

karst_status karst_convert_gltf(const karst_gltf *gltf, const karst_host *host, karst_model **model,
                                karst_error *error) {
    model_conversion self = {.gltf = gltf, .arena.host = host};
    karst_status status = KARST_OK;
    for (uint32_t level = 0; level <= GLTF_COLLISION_LEVEL && status == KARST_OK; level++) {
        karst_gltf copy = {
            .root = json_deep_copy(gltf->root), .binary = gltf->binary, .binary_size = gltf->binary_size};
        status = copy.root ? import_level(&self, &copy, level, error) : KARST_FAIL_MEMORY(error);
        json_decref(copy.root);
    }
    if (status == KARST_OK) {
        status = convert(&self, model, error);
    }
    for (uint32_t level = 0; level <= GLTF_COLLISION_LEVEL; level++) {
        if (self.scenes[level]) {
            assimp.release(self.scenes[level]);
        }
    }
    karst_arena_release(&self.arena);
    return status;
}
