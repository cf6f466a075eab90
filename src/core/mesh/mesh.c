#include "core/mesh/mesh.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/query/grid/gradient.h"
#include "core/query/layers.h"

#include <string.h>

typedef struct owned_mesh {
    karst_mesh mesh;
    karst_host host;
} owned_mesh;

karst_mesh *karst_mesh_allocate(const karst_host *host, uint32_t vertex_count, uint32_t triangle_count) {
    owned_mesh *owned = karst_allocate(host, 1, sizeof *owned);
    if (!owned) {
        return NULL;
    }
    owned->host = *host;
    karst_mesh *mesh = &owned->mesh;
    *mesh = (karst_mesh){.vertex_count = vertex_count,
                         .triangle_count = triangle_count,
                         .positions = karst_allocate(host, vertex_count, 3 * sizeof(float)),
                         .normals = karst_allocate(host, vertex_count, 3 * sizeof(float)),
                         .uvs = karst_allocate(host, vertex_count, 2 * sizeof(float)),
                         .indices = karst_allocate(host, triangle_count, 3 * sizeof(uint32_t)),
                         .layers = karst_allocate(host, triangle_count, 1)};
    if (!mesh->positions || !mesh->normals || !mesh->uvs || !mesh->indices || !mesh->layers) {
        karst_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

void karst_mesh_destroy(karst_mesh *mesh) {
    if (mesh) {
        const karst_host host = ((owned_mesh *)mesh)->host;
        karst_release(&host, mesh->positions);
        karst_release(&host, mesh->normals);
        karst_release(&host, mesh->uvs);
        karst_release(&host, mesh->indices);
        karst_release(&host, mesh->layers);
        karst_release(&host, mesh);
    }
}

static inline karst_vec3 position_at(const karst_terrain_info *info, karst_sample sample, double height,
                                     uint32_t conventions) {
    const double z = -info->depth / 2 + sample.z * info->spacing_z;
    return (karst_vec3){-info->width / 2 + sample.x * info->spacing_x, height,
                        conventions & KARST_RIGHT_HANDED ? 0 - z : z};
}

karst_vec3 karst_sample_position(const karst_terrain *terrain, karst_sample sample, uint32_t conventions) {
    return position_at(&terrain->info, sample, field_sample_height(&terrain->field, sample.x, sample.z), conventions);
}

void karst_write_vertex(const karst_terrain *terrain, karst_sample sample, uint32_t conventions, karst_vec3 origin,
                        float *position, float *normal, float *uv) {
    karst_window spare;
    const float *height = field_sample(&terrain->field, sample.x, sample.z, &spare);
    if (position) {
        store_vec3(position, vec3_subtract(position_at(&terrain->info, sample, *height, conventions), origin));
    }
    if (normal) {
        const karst_vec3 smooth = sample_normal(terrain, height, sample.x, sample.z);
        normal[0] = (float)smooth.x;
        normal[1] = (float)smooth.y;
        normal[2] = (float)(conventions & KARST_RIGHT_HANDED ? 0 - smooth.z : smooth.z);
    }
    if (uv) {
        uv[0] = (float)((double)sample.x / terrain->field.cells_x);
        uv[1] = (float)((double)sample.z / terrain->field.cells_z);
    }
}

karst_vec3 karst_grid_position(const karst_terrain *terrain, karst_vec2 place) {
    const karst_terrain_info *info = &terrain->info;
    return (karst_vec3){-info->width / 2 + place.x * info->spacing_x,
                        field_height(&terrain->field, KARST_SURFACE_BILINEAR, place),
                        -info->depth / 2 + place.z * info->spacing_z};
}

static void write_vertex_between(const karst_terrain *terrain, const karst_sample_mesh *source, uint32_t vertex,
                                 karst_mesh *mesh) {
    const karst_vec2 place = sample_mesh_place(source, vertex);
    const karst_vec3 local = karst_grid_position(terrain, place);
    const karst_vec2 gradient = gradient_at(terrain, field_locate(&terrain->field, place));
    const karst_placement *placement = &terrain->placement;
    const karst_vec3 normal = gradient_normal(
        (karst_vec2){gradient.x * placement->cell_width / (placement->scale_y * terrain->info.spacing_x),
                     gradient.z * placement->cell_depth / (placement->scale_y * terrain->info.spacing_z)});
    const double north = source->conventions & KARST_RIGHT_HANDED ? -1 : 1;
    const float position[3] = {(float)(local.x - source->origin.x), (float)(local.y - source->origin.y),
                               (float)(north * local.z - source->origin.z)};
    const float direction[3] = {(float)normal.x, (float)normal.y, (float)(north * normal.z)};
    const float uv[2] = {(float)(place.x / terrain->field.cells_x), (float)(place.z / terrain->field.cells_z)};
    memcpy(mesh->positions + 3 * (size_t)vertex, position, sizeof position);
    memcpy(mesh->normals + 3 * (size_t)vertex, direction, sizeof direction);
    memcpy(mesh->uvs + 2 * (size_t)vertex, uv, sizeof uv);
}

karst_status karst_mesh_from_samples(const karst_terrain *terrain, const karst_sample_mesh *source, karst_mesh **mesh,
                                     karst_error *error) {
    karst_mesh *made =
        karst_mesh_allocate(&terrain->host, source->vertex_count + source->between_count, source->triangle_count);
    if (!made) {
        return KARST_FAIL_MEMORY(error);
    }
    made->origin = source->origin;
    for (size_t i = 0; i < source->vertex_count; i++) {
        karst_write_vertex(terrain, source->vertices[i], source->conventions, source->origin, made->positions + 3 * i,
                           made->normals + 3 * i, made->uvs + 2 * i);
    }
    for (uint32_t i = source->vertex_count; i < made->vertex_count; i++) {
        write_vertex_between(terrain, source, i, made);
    }
    const size_t turn = source->conventions & KARST_CLOCKWISE ? 2 : 1;
    for (size_t i = 0; i < source->triangle_count; i++) {
        karst_vec2 sum = {0, 0};
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = source->indices[3 * i + corner * turn % 3];
            made->indices[3 * i + corner] = vertex;
            const karst_vec2 place = sample_mesh_place(source, vertex);
            sum = (karst_vec2){sum.x + place.x, sum.z + place.z};
        }
        made->layers[i] = (uint8_t)karst_layer_at_sample(terrain, (karst_vec2){sum.x / 3, sum.z / 3});
    }
    *mesh = made;
    return KARST_OK;
}
