#include "files/export/cave_textures.h"

#include "core/base/host.h"
#include "core/base/vec3.h"

#include <string.h>

karst_status karst_cave_texture(const karst_texture_bake *bake, uint32_t layer, uint32_t largest_side,
                                export_surface *surface) {
    karst_export_job *job = bake->job;
    const karst_layer_desc *desc = &job->material.layers[layer];
    const karst_image *source = desc->wall_albedo ? desc->wall_albedo : desc->albedo;
    if (source == NULL) {
        return KARST_OK;
    }
    surface->repeat = desc->tiling;
    surface->aspect = (double)source->width / source->height;
    surface->color = vec3_min(bake->layers[layer].tint, (karst_vec3){1, 1, 1});
    karst_image image = {0};
    const uint32_t side = source->width < largest_side ? source->width : largest_side;
    karst_status status = karst_layer_image_resize(job, source, TEXTURE_COLOR, side, &image);
    status = status == KARST_OK ? karst_png_encode(&image, &job->host, &surface->color_png, job->error) : status;
    karst_image_release(&image, &job->host);
    return status;
}

typedef struct vertex_use {
    uint32_t mapping; /**< 0 while nothing uses it. */
    uint32_t copy;    /**< The next vertex at the same place, or 0. */
} vertex_use;

/** The vertex at the place of `vertex` that has this mapping, which is made if there is none. */
static uint32_t vertex_with_mapping(karst_mesh *mesh, vertex_use *uses, uint32_t vertex, uint32_t mapping) {
    while (uses[vertex].mapping != 0 && uses[vertex].mapping != mapping) {
        if (uses[vertex].copy == 0) {
            const size_t copy = uses[vertex].copy = mesh->vertex_count++;
            memcpy(mesh->positions + 3 * copy, mesh->positions + 3 * (size_t)vertex, sizeof(float[3]));
            memcpy(mesh->normals + 3 * copy, mesh->normals + 3 * (size_t)vertex, sizeof(float[3]));
        }
        vertex = uses[vertex].copy;
    }
    uses[vertex].mapping = mapping;
    return vertex;
}

static karst_vec3 position_of(const karst_mesh *mesh, size_t vertex) {
    return load_vec3(mesh->positions + 3 * vertex);
}

static void project(karst_mesh *mesh, vertex_use *uses, uint32_t corners[3], uint32_t first_mapping,
                    const export_surface *surface) {
    const karst_vec3 first = position_of(mesh, corners[0]);
    const karst_vec3 normal = vec3_cross(vec3_subtract(position_of(mesh, corners[1]), first),
                                         vec3_subtract(position_of(mesh, corners[2]), first));
    const bool level = fabs(normal.y) >= max_double(fabs(normal.x), fabs(normal.z));
    const uint32_t axis = level ? 1 : fabs(normal.x) > fabs(normal.z) ? 0 : 2;
    for (int i = 0; i < 3; i++) {
        corners[i] = vertex_with_mapping(mesh, uses, corners[i], first_mapping + axis);
        const karst_vec3 at = position_of(mesh, corners[i]);
        float *uv = mesh->uvs + 2 * (size_t)corners[i];
        uv[0] = (float)((axis == 0 ? -at.z : at.x) / surface->repeat);
        uv[1] = (float)((axis == 1 ? at.z : at.y) * surface->aspect / surface->repeat);
    }
}

karst_status karst_cave_uvs(karst_export_job *job, const export_part *part, karst_mesh *mapped) {
    const karst_mesh *mesh = part->mesh;
    const export_surface *end = part->surfaces + part->surface_count;
    size_t room = mesh->vertex_count;
    for (const export_surface *surface = part->surfaces; surface < end; surface++) {
        room += surface->repeat > 0 ? 3 * (size_t)surface->triangle_count : 0;
    }
    *mapped = *mesh;
    mapped->positions = karst_allocate(&job->host, room, sizeof(float[3]));
    mapped->normals = karst_allocate(&job->host, room, sizeof(float[3]));
    mapped->uvs = karst_allocate(&job->host, room, sizeof(float[2]));
    vertex_use *uses = karst_allocate_zeroed(&job->host, room, sizeof *uses);
    if (!mapped->positions || !mapped->normals || !mapped->uvs || !uses) {
        karst_release(&job->host, uses);
        return KARST_FAIL_MEMORY(job->error);
    }
    memcpy(mapped->positions, mesh->positions, mesh->vertex_count * sizeof(float[3]));
    memcpy(mapped->normals, mesh->normals, mesh->vertex_count * sizeof(float[3]));
    memcpy(mapped->uvs, mesh->uvs, mesh->vertex_count * sizeof(float[2]));
    // Only the ground, which comes first, needs to keep its UVs.
    for (size_t i = 0; part->surfaces[0].normal_png.data && i < 3 * (size_t)part->surfaces[0].triangle_count; i++) {
        uses[mesh->indices[i]].mapping = UINT32_MAX;
    }
    for (const export_surface *surface = part->surfaces; surface < end; surface++) {
        for (size_t i = 0; surface->repeat > 0 && i < surface->triangle_count; i++) {
            project(mapped, uses, mesh->indices + 3 * (surface->first_triangle + i),
                    1 + 3 * (uint32_t)(surface - part->surfaces), surface);
        }
    }
    karst_release(&job->host, uses);
    return KARST_OK;
}

void karst_cave_uvs_release(karst_export_job *job, karst_mesh *mapped) {
    karst_release(&job->host, mapped->positions);
    karst_release(&job->host, mapped->normals);
    karst_release(&job->host, mapped->uvs);
}
