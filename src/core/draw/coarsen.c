#include "core/draw/coarsen.h"

#include "core/base/host.h"
#include "core/base/vec3.h"

enum { CUBES = 5 }; /**< Along the block's longest side. */

typedef struct cluster_vertex {
    karst_vec3 at;
    uint64_t open_edges; /**< A checksum of its edges. It is 0 when the triangles around it close, so it is not on a
                            border. */
    uint32_t cube, merged;
} cluster_vertex;

static uint64_t hash_index(uint32_t index) {
    const uint64_t mixed = (index + 1ULL) * 0x9E3779B97F4A7C15U;
    return (mixed ^ mixed >> 29) * mixed;
}

static uint32_t cube_along(double cubes) {
    return (uint32_t)clamp_double(cubes, 0, CUBES - 1);
}

static void merge_corners(const karst_cave_block *block, cluster_vertex *corners, karst_box box) {
    const karst_vec3 size = vec3_subtract(box.max, box.min);
    const double scale = CUBES / max_double(max_double(size.x, size.y), max_double(size.z, 1e-9));
    struct {
        double off_centre;
        uint32_t vertex;
        bool taken;
    } cubes[CUBES * CUBES * CUBES] = {{0}};
    for (uint32_t i = 0; i < block->vertex_count; i++) {
        const karst_vec3 at = vec3_scale(vec3_subtract(corners[i].at, box.min), scale);
        const uint32_t x = cube_along(at.x), y = cube_along(at.y), z = cube_along(at.z);
        const uint32_t cube = corners[i].cube = (z * CUBES + y) * CUBES + x;
        const double off_centre = vec3_length(vec3_subtract(at, (karst_vec3){x + 0.5, y + 0.5, z + 0.5}));
        if (!cubes[cube].taken || off_centre < cubes[cube].off_centre) {
            cubes[cube].off_centre = off_centre;
            cubes[cube].vertex = i;
            cubes[cube].taken = true;
        }
    }
    for (uint32_t i = 0; i < block->vertex_count; i++) {
        corners[i].merged =
            corners[i].open_edges != 0 || block->vertices[i].on_ground ? i : cubes[corners[i].cube].vertex;
    }
}

bool karst_coarsen_block(const karst_cave_block *block, const karst_terrain_info *info, const karst_host *host,
                         uint32_t *indices, uint32_t *index_count, float *error) {
    cluster_vertex *corners = karst_allocate_zeroed(host, block->vertex_count, sizeof *corners);
    if (!corners) {
        return false;
    }
    karst_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < block->vertex_count; i++) {
        const karst_cave_vertex *vertex = &block->vertices[i];
        corners[i].at = (karst_vec3){vertex->x * info->spacing_x, vertex->y, vertex->z * info->spacing_z};
        box = (karst_box){vec3_min(box.min, corners[i].at), vec3_max(box.max, corners[i].at)};
    }
    const uint32_t *end = block->indices + 3 * (size_t)block->triangle_count;
    for (const uint32_t *triangle = block->indices; triangle < end; triangle += 3) {
        for (int i = 0; i < 3; i++) {
            corners[triangle[i]].open_edges += hash_index(triangle[(i + 1) % 3]) - hash_index(triangle[(i + 2) % 3]);
        }
    }
    merge_corners(block, corners, box);
    *error = 0;
    for (uint32_t i = 0; i < block->vertex_count; i++) {
        const int16_t *normal = block->vertices[i].normal;
        const karst_vec3 moved = vec3_subtract(corners[corners[i].merged].at, corners[i].at);
        const double across = fabs(vec3_dot(moved, (karst_vec3){normal[0], normal[1], normal[2]})) / INT16_MAX;
        // Sliding along the surface shows too, in its light and paint.
        *error = max_float(*error, (float)max_double(across, vec3_length(moved) / 2));
    }
    *index_count = 0;
    for (const uint32_t *triangle = block->indices; triangle < end; triangle += 3) {
        uint32_t *merged = indices + *index_count;
        for (int i = 0; i < 3; i++) {
            merged[i] = corners[triangle[i]].merged;
        }
        *index_count += merged[0] != merged[1] && merged[1] != merged[2] && merged[2] != merged[0] ? 3 : 0;
    }
    karst_release(host, corners);
    return true;
}
