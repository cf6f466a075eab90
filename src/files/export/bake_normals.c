// A tangent-space normal map is relative to the mesh that wears it, so each pixel needs the triangle over it.
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "files/export/bake.h"

typedef struct mesh_cover {
    const karst_bake *bake;
    const export_grid *grid;
    const karst_mesh *mesh;
    uint32_t *triangles; /**< For each pixel from the south-west, its triangle plus 1, or 0 for none. */
} mesh_cover;

static const float *corner_uv(const karst_mesh *mesh, uint32_t triangle, uint32_t corner) {
    return mesh->uvs + 2 * (size_t)mesh->indices[3 * (size_t)triangle + corner];
}

/** The weights of a triangle's corners at (u, v). */
static inline void weigh_corners(const karst_mesh *mesh, uint32_t triangle, double u, double v, double weights[3]) {
    double total = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const float *a = corner_uv(mesh, triangle, (i + 1) % 3);
        const float *b = corner_uv(mesh, triangle, (i + 2) % 3);
        weights[i] = (a[0] - u) * (b[1] - v) - (a[1] - v) * (b[0] - u);
        total += weights[i];
    }
    for (uint32_t i = 0; i < 3; i++) {
        weights[i] /= total;
    }
}

static void cover_triangle(const mesh_cover *cover, uint32_t triangle) {
    const int32_t size[2] = {(int32_t)cover->grid->width, (int32_t)cover->grid->height};
    int32_t first[2] = {size[0], size[1]};
    int32_t last[2] = {-1, -1};
    for (uint32_t i = 0; i < 6; i++) {
        const double pixel = (double)corner_uv(cover->mesh, triangle, i / 2)[i % 2] * size[i % 2] - 0.5;
        first[i % 2] = min_int(first[i % 2], max_int((int32_t)ceil(pixel), 0));
        last[i % 2] = max_int(last[i % 2], min_int((int32_t)floor(pixel), size[i % 2] - 1));
    }
    for (int32_t y = first[1]; y <= last[1]; y++) {
        for (int32_t x = first[0]; x <= last[0]; x++) {
            double weights[3];
            weigh_corners(cover->mesh, triangle, (x + 0.5) / size[0], (y + 0.5) / size[1], weights);
            if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0) {
                cover->triangles[y * size[0] + x] = triangle + 1;
            }
        }
    }
}

static void paint_normal(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    (void)job;
    const mesh_cover *cover = context;
    const export_grid *grid = cover->grid;
    const double u = (place.x - grid->cells.x) / grid->cells.width;
    const double v = (place.z - grid->cells.z) / grid->cells.depth;
    const uint32_t covering =
        cover->triangles[(uint32_t)(v * grid->height) * grid->width + (uint32_t)(u * grid->width)];
    if (covering == 0) {
        encode_normal((karst_vec3){0, 0, 1}, pixel);
        return;
    }
    double weights[3];
    weigh_corners(cover->mesh, covering - 1, u, v, weights);
    karst_vec3 normal = {0, 0, 0};
    karst_vec3 tangent = {0, 0, 0};
    for (uint32_t i = 0; i < 3; i++) {
        const float *stored = cover->mesh->normals + 3 * (size_t)cover->mesh->indices[3 * (size_t)(covering - 1) + i];
        const karst_vec3 corner = {stored[0], stored[1], stored[2]};
        normal = vec3_along(normal, corner, weights[i]);
        tangent = vec3_along(tangent, karst_bake_tangent(corner), weights[i]);
    }
    normal = vec3_normalize(normal);
    const karst_vec3 bitangent = vec3_normalize(vec3_cross(normal, tangent));
    karst_vec3 wanted = karst_bake_normal_at(cover->bake, place);
    wanted.z = -wanted.z;
    encode_normal((karst_vec3){vec3_dot(wanted, vec3_cross(bitangent, normal)), vec3_dot(wanted, bitangent),
                               vec3_dot(wanted, normal)},
                  pixel);
}

karst_status karst_bake_normals(const karst_bake *bake, const export_grid *grid, const karst_mesh *mesh,
                                karst_image *image) {
    karst_export_job *job = bake->job;
    mesh_cover cover = {bake, grid, mesh, NULL};
    cover.triangles = karst_allocate_zeroed(&job->host, (size_t)grid->width * grid->height, sizeof *cover.triangles);
    if (cover.triangles == NULL) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        cover_triangle(&cover, triangle);
    }
    const karst_status status =
        karst_export_paint(job, grid, (export_painter){paint_normal, &cover, 3, KARST_PIXEL_U8}, image);
    karst_release(&job->host, cover.triangles);
    return status;
}
