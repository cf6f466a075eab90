#include "karst/lod.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/surface/terrain.h"

KARST_DEFINE_DEFAULT(karst_chunk_camera, .lod_bias = 1)

typedef struct chunk_state {
    float min[3], max[3]; /**< Its local box. */
    uint32_t level;
} chunk_state;

struct karst_chunk_view {
    const karst_terrain *terrain;
    uint64_t revision; /**< That the boxes were taken from. */
    chunk_state *chunks;
    karst_chunk *visible;
    karst_chunk_list list;
};

/** Points with dot(normal, p) + offset below 0 are outside. */
typedef struct plane {
    karst_vec3 normal;
    double offset;
} plane;

uint32_t karst_lod_choose(const karst_chunking *chunking, double distance, double bias, uint32_t current) {
    const double first = chunking->lod_distance * (bias > 0 ? bias : 1);
    uint32_t level = current < chunking->lod_levels ? current : 0;
    while (level + 1 < chunking->lod_levels && distance >= ldexp(first, (int)level) * 1.1) {
        level++;
    }
    while (level > 0 && distance < ldexp(first, (int)level - 1) * 0.9) {
        level--;
    }
    return level;
}

static void refresh_boxes(void *user, const karst_terrain *terrain, const karst_change *change) {
    karst_chunk_view *view = user;
    for (int32_t z = change->chunks.z; z < change->chunks.z + change->chunks.depth; z++) {
        for (int32_t x = change->chunks.x; x < change->chunks.x + change->chunks.width; x++) {
            const karst_box box = karst_chunk_bounds(terrain, x, z);
            chunk_state *chunk = &view->chunks[z * terrain->info.chunks_x + x];
            *chunk = (chunk_state){{(float)box.min.x, (float)box.min.y, (float)box.min.z},
                                   {(float)box.max.x, (float)box.max.y, (float)box.max.z},
                                   chunk->level};
        }
    }
}

karst_status karst_chunk_view_create(const karst_terrain *terrain, karst_chunk_view **view, karst_error *error) {
    *view = NULL;
    karst_chunk_view *made = karst_allocate_zeroed(&terrain->host, 1, sizeof *made);
    if (!made) {
        return KARST_FAIL_MEMORY(error);
    }
    const int32_t columns = terrain->info.chunks_x;
    const uint32_t count = (uint32_t)(columns * terrain->info.chunks_z);
    made->terrain = terrain;
    made->chunks = karst_allocate_zeroed(&terrain->host, count, sizeof *made->chunks);
    made->visible = karst_allocate(&terrain->host, count, sizeof *made->visible);
    if (!made->chunks || !made->visible) {
        karst_chunk_view_destroy(made);
        return KARST_FAIL_MEMORY(error);
    }
    for (int32_t i = 0; i < (int32_t)count; i++) {
        made->visible[i] = (karst_chunk){i % columns, i / columns, 0};
    }
    made->list = (karst_chunk_list){count, count, count, made->visible};
    *view = made;
    return KARST_OK;
}

void karst_chunk_view_destroy(karst_chunk_view *view) {
    if (view) {
        const karst_host *host = &view->terrain->host;
        karst_release(host, view->chunks);
        karst_release(host, view->visible);
        karst_release(host, view);
    }
}

/** The frustum in local space (Gribb and Hartmann, 2001). Returns the number of planes: 0 turns culling off. */
static int local_frustum(const karst_terrain *terrain, const karst_chunk_camera *camera, plane planes[6]) {
    const float *matrix = camera->view_projection;
    int count = 0;
    for (int side = 0; matrix && side < 6; side++) {
        const bool near_at_zero = side == 4 && !(camera->conventions & KARST_CLIP_MINUS_ONE_TO_ONE);
        double row[4];
        for (int column = 0; column < 4; column++) {
            const double along = matrix[column * 4 + side / 2];
            row[column] = (near_at_zero ? 0 : matrix[column * 4 + 3]) + (side % 2 ? -along : along);
        }
        const karst_vec3 normal = {row[0], row[1], camera->conventions & KARST_RIGHT_HANDED ? -row[2] : row[2]};
        if (!vec3_is_finite(normal) || !isfinite(row[3]) || vec3_length(normal) < 1e-12) {
            // An infinite far plane is simply absent; any other such plane means that the matrix is no camera.
            if (side >= 4 && isfinite(row[3]) && row[3] > 0) {
                continue;
            }
            return 0;
        }
        const karst_vec3 scale = terrain->info.transform.scale;
        const karst_vec2 unturned = placement_unturn(&terrain->placement, normal.x, normal.z);
        planes[count++] = (plane){{unturned.x * scale.x, normal.y * scale.y, unturned.z * scale.z},
                                  row[3] + vec3_dot(normal, terrain->placement.position)};
    }
    return count;
}

static bool is_outside(const chunk_state *chunk, const plane *side) {
    const karst_vec3 innermost = {side->normal.x < 0 ? chunk->min[0] : chunk->max[0],
                                  side->normal.y < 0 ? chunk->min[1] : chunk->max[1],
                                  side->normal.z < 0 ? chunk->min[2] : chunk->max[2]};
    return vec3_dot(side->normal, innermost) + side->offset < 0;
}

static double world_distance(const chunk_state *chunk, karst_vec3 eye, karst_vec3 scale) {
    return vec3_length((karst_vec3){(eye.x - clamp_double(eye.x, chunk->min[0], chunk->max[0])) * scale.x,
                                    (eye.y - clamp_double(eye.y, chunk->min[1], chunk->max[1])) * scale.y,
                                    (eye.z - clamp_double(eye.z, chunk->min[2], chunk->max[2])) * scale.z});
}

karst_status karst_chunk_view_update(karst_chunk_view *view, const karst_chunk_camera *camera, karst_error *error) {
    karst_chunk_camera full;
    KARST_TRY(KARST_READ_DESC(karst_chunk_camera, &full, camera, error));
    if (!camera || !vec3_is_finite(full.eye)) {
        return KARST_FAIL_ARGUMENT(error, "the view needs a camera with a finite eye");
    }
    const karst_terrain *terrain = view->terrain;
    const karst_terrain_info *info = &terrain->info;
    view->revision = karst_terrain_changes(terrain, view->revision, refresh_boxes, view);

    full.eye.z *= full.conventions & KARST_RIGHT_HANDED ? -1 : 1;
    const karst_vec3 eye = karst_point_to_local(terrain, full.eye);
    plane planes[6];
    const int plane_count = local_frustum(terrain, &full, planes);
    uint32_t visible = 0;
    for (int32_t i = 0; i < (int32_t)view->list.chunk_count; i++) {
        chunk_state *chunk = &view->chunks[i];
        const double distance = world_distance(chunk, eye, info->transform.scale);
        chunk->level = karst_lod_choose(&info->chunking, distance, full.lod_bias, chunk->level);
        int passed = 0;
        while (passed < plane_count && !is_outside(chunk, &planes[passed])) {
            passed++;
        }
        if (passed == plane_count) {
            view->visible[visible++] = (karst_chunk){i % info->chunks_x, i / info->chunks_x, chunk->level};
        }
    }
    view->list.visible_chunks = view->list.draw_calls = visible;
    return KARST_OK;
}

const karst_chunk_list *karst_chunk_view_get_list(const karst_chunk_view *view) {
    return &view->list;
}

uint32_t karst_chunk_view_level(const karst_chunk_view *view, int32_t x, int32_t z) {
    const karst_terrain_info *info = &view->terrain->info;
    return region_fits((karst_region){x, z, 1, 1}, info->chunks_x, info->chunks_z)
               ? view->chunks[z * info->chunks_x + x].level
               : 0;
}
