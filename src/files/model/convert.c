#include "files/model/convert.h"

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/base/model.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "files/model/assimp_library.h"
#include "karst/files.h"

#include <assimp/GltfMaterial.h>
#include <stdlib.h>
#include <string.h>

typedef struct conversion {
    const karst_assimp *assimp;
    const struct aiScene *scene;
    karst_arena arena;
    karst_model draft;
    karst_image *images; /**< One for each of the scene's textures, once a part has asked for it. */
} conversion;

static karst_status decode_texture(conversion *self, const struct aiTexture *texture, karst_image *rgba,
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

static karst_status read_material(conversion *self, const struct aiMaterial *material, karst_model_part *part,
                                  karst_error *error) {
    const karst_assimp *assimp = self->assimp;
    part->color[0] = part->color[1] = part->color[2] = 1;
    assimp->get_numbers(material, AI_MATKEY_COLOR_DIFFUSE, part->color, &(unsigned){3});
    struct aiString text;
    if (assimp->get_text(material, AI_MATKEY_GLTF_ALPHAMODE, &text) == aiReturn_SUCCESS &&
        strcmp(text.data, "OPAQUE") != 0) {
        part->alpha_cutoff = 0.5F;
        part->translucency = 1;
        assimp->get_numbers(material, AI_MATKEY_GLTF_ALPHACUTOFF, &part->alpha_cutoff, &(unsigned){1});
    }
    if (assimp->get_text(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &text) != aiReturn_SUCCESS) {
        return KARST_OK;
    }
    // Assimp calls an embedded image "*" and its number.
    const unsigned long index = text.data[0] == '*' ? strtoul(text.data + 1, NULL, 10) : self->scene->mNumTextures;
    if (index >= self->scene->mNumTextures) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "its image %.200s is a file apart; export the model with its images embedded", text.data);
    }
    if (!self->images[index].pixels) {
        KARST_TRY(decode_texture(self, self->scene->mTextures[index], &self->images[index], error));
    }
    part->image = self->images[index];
    return KARST_OK;
}

/** glTF is right-handed, and Assimp turns its V upward. */
static karst_model_vertex read_vertex(const struct aiMesh *mesh, uint32_t index) {
    const struct aiVector3D position = mesh->mVertices[index];
    const struct aiVector3D given = mesh->mNormals ? mesh->mNormals[index] : (struct aiVector3D){0, 1, 0};
    const struct aiVector3D uv = mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][index] : (struct aiVector3D){0};
    const struct aiColor4D color = mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    karst_model_vertex vertex = {
        .position = {position.x, position.y, -position.z}, .uv = {uv.x, 1 - uv.y}, .openness = 255};
    const karst_vec3 normal = vec3_normalize((karst_vec3){given.x, given.y, -given.z});
    store_vec3(vertex.normal, vec3_is_finite(normal) ? normal : (karst_vec3){0, 1, 0});
    const float channels[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        vertex.color[i] = unit_to_byte(channels[i]);
    }
    return vertex;
}

/** KHR_texture_transform. Assimp gives it about the image's middle and with V upward, and applies it wrongly itself. */
static void transform_uvs(const conversion *self, const struct aiMaterial *material, const karst_model_part *part) {
    float given[5]; // Offset, scale and rotation.
    if (self->assimp->get_numbers(material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), given, &(unsigned){5}) !=
        aiReturn_SUCCESS) {
        return;
    }
    const double sine = karst_sin_degrees(-given[4] * 180 / KARST_PI);
    const double cosine = karst_cos_degrees(-given[4] * 180 / KARST_PI);
    const double offset_u = given[0] - 0.5 * given[2] * (sine - cosine + 1);
    const double offset_v = 0.5 * given[3] * (sine + cosine - 1) + 1 - given[3] - given[1];
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        float *uv = self->draft.vertices[part->first_vertex + i].uv;
        const double u = (double)given[2] * uv[0];
        const double v = (double)given[3] * uv[1];
        uv[0] = (float)(offset_u + cosine * u + sine * v);
        uv[1] = (float)(offset_v + cosine * v - sine * u);
    }
}

static bool has_triangles(const struct aiMesh *mesh) {
    return mesh->mNumFaces > 0 && mesh->mFaces[0].mNumIndices == 3;
}

static karst_status add_part(conversion *self, const struct aiMesh *mesh, karst_error *error) {
    karst_model *draft = &self->draft;
    karst_model_part *part = &draft->parts[draft->part_count++];
    *part = (karst_model_part){.first_vertex = draft->vertex_count,
                               .vertex_count = mesh->mNumVertices,
                               .first_index = draft->index_count,
                               .index_count = 3 * mesh->mNumFaces};
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        draft->vertices[draft->vertex_count++] = read_vertex(mesh, i);
    }
    for (uint32_t i = 0; i < part->index_count; i++) {
        draft->indices[draft->index_count++] = mesh->mFaces[i / 3].mIndices[i % 3];
    }
    transform_uvs(self, self->scene->mMaterials[mesh->mMaterialIndex], part);
    return read_material(self, self->scene->mMaterials[mesh->mMaterialIndex], part, error);
}

static karst_status convert(conversion *self, karst_model **model, karst_error *error) {
    const struct aiScene *scene = self->scene;
    size_t vertex_count = 1;
    size_t face_count = 1;
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        vertex_count += scene->mMeshes[i]->mNumVertices;
        face_count += scene->mMeshes[i]->mNumFaces;
    }
    karst_model *draft = &self->draft;
    draft->vertices = karst_arena_allocate(&self->arena, vertex_count, sizeof *draft->vertices);
    draft->indices = karst_arena_allocate(&self->arena, 3 * face_count, sizeof *draft->indices);
    draft->parts = karst_arena_allocate(&self->arena, scene->mNumMeshes + 1, sizeof *draft->parts);
    self->images = karst_arena_allocate(&self->arena, scene->mNumTextures + 1, sizeof *self->images);
    if (!draft->vertices || !draft->indices || !draft->parts || !self->images) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        if (has_triangles(scene->mMeshes[i])) {
            KARST_TRY(add_part(self, scene->mMeshes[i], error));
        }
    }
    draft->struct_size = sizeof *draft;
    KARST_TRY(karst_model_check(draft, error));
    *model = karst_model_pack(draft, self->arena.host);
    return *model ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_convert_glb(const void *data, size_t size, const karst_host *host, karst_model **model,
                               karst_error *error) {
    conversion self = {.arena.host = host};
    KARST_TRY(karst_assimp_import(data, size, &self.assimp, &self.scene, error));
    const karst_status status = convert(&self, model, error);
    self.assimp->release(self.scene);
    karst_arena_release(&self.arena);
    return status;
}
