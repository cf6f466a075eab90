#include "core/draw/water.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "karst/query.h"

/** Beyond this many, the meshes of patches out of sight are dropped. */
enum { KEPT_MESHES = 1024 };

typedef struct wet_patch {
    karst_water_mesh *mesh;
    karst_region cells;
    uint32_t serial;    /**< Tells its mesh from all others of the list. */
    uint32_t last_used; /**< A frame's version. */
    float morph;
} wet_patch;

typedef struct following {
    karst_water_list *list;
    const karst_host *host;
} following;

/** Drops the meshes over some cells, but for those used in a frame. */
static void drop_meshes(const following *work, karst_region cells, uint32_t kept_version) {
    karst_sparse_grid *patches = &work->list->patches;
    for (size_t i = patches->count; i-- > 0;) {
        const wet_patch *patch = patches->entries[i].item;
        if (regions_meet(patch->cells, cells) && patch->last_used != kept_version) {
            karst_water_mesh_destroy(patch->mesh);
            karst_sparse_grid_remove(patches, work->host, patches->entries[i].x, patches->entries[i].z);
        }
    }
}

static void apply_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    drop_meshes(user, region_grow(region_union(change->heights, change->caves), 1), 0);
}

void karst_water_list_destroy(karst_water_list *list, const karst_host *host) {
    for (size_t i = 0; i < list->patches.count; i++) {
        karst_water_mesh_destroy(((wet_patch *)list->patches.entries[i].item)->mesh);
    }
    karst_sparse_grid_clear(&list->patches, host);
    karst_release(host, list->vertices);
    karst_release(host, list->indices);
}

/** Makes sure of the mesh under a patch, if it is wet. Patches below level 0 share that of level 0. */
static karst_status use_patch(const following *work, const karst_terrain *terrain, const karst_patch *patch,
                              uint32_t version, karst_error *error) {
    const int32_t level = max_int(patch->level, 0), span = patch_span(level);
    const karst_region cells = {patch->x / span * span, patch->z / span * span, span, span};
    if (!karst_inland_water_over(terrain, cells)) {
        return KARST_OK;
    }
    // Corners are multiples of PATCH_CELLS, which leaves room in the key for the level.
    wet_patch *wet = karst_sparse_grid_find(&work->list->patches, cells.x + level, cells.z);
    if (!wet) {
        karst_water_mesh_desc desc = karst_water_mesh_desc_default();
        desc.cells = cells;
        desc.level = level;
        karst_water_mesh *mesh;
        KARST_TRY(karst_water_mesh_create(terrain, &desc, &mesh, error));
        wet = karst_sparse_grid_add(&work->list->patches, work->host, cells.x + level, cells.z, sizeof *wet);
        if (!wet) {
            karst_water_mesh_destroy(mesh);
            return KARST_FAIL_MEMORY(error);
        }
        *wet = (wet_patch){.mesh = mesh, .cells = cells, .serial = ++work->list->mesh_count};
    }
    wet->last_used = version;
    wet->morph = patch->level < 0 ? 1 : patch->morph;
    return KARST_OK;
}

static void append_mesh(karst_water_list *list, const karst_terrain *terrain, const wet_patch *patch,
                        karst_vec3 origin) {
    const karst_water_mesh *mesh = patch->mesh;
    const karst_vec3 corner = karst_local_to_world(terrain, mesh->origin), start = vec3_subtract(corner, origin);
    const karst_vec3 east =
        vec3_subtract(karst_local_to_world(terrain, vec3_add(mesh->origin, (karst_vec3){1, 0, 0})), corner);
    const karst_vec3 north =
        vec3_subtract(karst_local_to_world(terrain, vec3_add(mesh->origin, (karst_vec3){0, 0, 1})), corner);
    const double rise = karst_terrain_get_info(terrain)->transform.scale.y;
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        list->indices[list->batch.index_count++] = list->batch.vertex_count + mesh->indices[i];
    }
    for (const karst_water_vertex *from = mesh->vertices; from < mesh->vertices + mesh->vertex_count; from++) {
        karst_water_vertex *to = &list->vertices[list->batch.vertex_count++];
        *to = *from;
        karst_vec3 position = vec3_along(vec3_along(start, east, from->position[0]), north, from->position[2]);
        position.y += rise * mix(from->coarser_height, from->position[1], patch->morph);
        store_vec3(to->position, position);
        to->coarser_height = to->position[1];
        to->flow[0] = (float)(east.x * from->flow[0] + north.x * from->flow[1]);
        to->flow[1] = (float)(east.z * from->flow[0] + north.z * from->flow[1]);
        to->depth = (float)(rise * from->depth);
    }
}

static karst_status join_meshes(const following *work, const karst_terrain *terrain, const karst_draw_frame *frame,
                                karst_error *error) {
    karst_water_list *list = work->list;
    size_t vertex_count = 1, index_count = 1;
    uint64_t signature = 1;
    for (size_t i = 0; i < list->patches.count; i++) {
        const wet_patch *patch = list->patches.entries[i].item;
        if (patch->last_used == frame->version && patch->mesh->triangle_count > 0) {
            vertex_count += patch->mesh->vertex_count;
            index_count += 3 * (size_t)patch->mesh->triangle_count;
            signature = (signature + ((uint64_t)patch->serial << 25) + (uint64_t)(patch->morph * 0x1p24F)) *
                        0x9E3779B97F4A7C15U;
        }
    }
    if (signature == list->signature) {
        return KARST_OK;
    }
    list->signature = 0;
    if (!karst_reserve(work->host, &list->vertices, &list->vertex_capacity, vertex_count, sizeof *list->vertices) ||
        !karst_reserve(work->host, &list->indices, &list->index_capacity, index_count, sizeof *list->indices)) {
        return KARST_FAIL_MEMORY(error);
    }
    list->signature = signature;
    list->batch = (karst_water_batch){.vertices = list->vertices, .indices = list->indices, .version = frame->version};
    for (size_t i = 0; i < list->patches.count; i++) {
        const wet_patch *patch = list->patches.entries[i].item;
        if (patch->last_used == frame->version) {
            append_mesh(list, terrain, patch, frame->origin);
        }
    }
    return KARST_OK;
}

karst_status karst_water_list_choose(karst_water_list *list, const karst_ground_list *ground, karst_draw_frame *frame,
                                     karst_error *error) {
    following work = {list, &ground->pools->host};
    list->revision = karst_terrain_changes(ground->terrain, list->revision, apply_change, &work);
    for (int kind = KARST_PATCHES_GROUND; kind <= KARST_PATCHES_CUT; kind++) {
        for (uint32_t i = 0; i < ground->batches[kind].count; i++) {
            KARST_TRY(use_patch(&work, ground->terrain, &ground->batches[kind].patches[i], frame->version, error));
        }
    }
    if (list->patches.count > KEPT_MESHES) {
        drop_meshes(&work, all_cells(ground->terrain), frame->version);
    }
    KARST_TRY(join_meshes(&work, ground->terrain, frame, error));
    frame->water = list->batch;
    frame->triangles += list->batch.index_count / 3;
    return KARST_OK;
}
