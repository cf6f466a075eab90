#include "core/draw/water.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "karst/query.h"

/** Beyond this many, the meshes of patches out of sight are dropped. */
enum { KEPT_MESHES = 1024 };

/** A patch's vertices follow the ground's morph in steps of this much, each of which is a fraction of a pixel. */
#define MORPH_STEP 0.0625F

typedef struct wet_patch {
    karst_water_mesh *mesh;
    karst_region cells;
    uint32_t last_used; /**< A frame's version. */
    float morph;
    karst_water_range range; /**< Its place in the joined mesh; all zero without one. */
    float joined_morph;      /**< Of its vertices there. */
    bool is_shown;           /**< Its indices there are its own, and not zeros. */
} wet_patch;

typedef struct following {
    karst_water_list *list;
    const karst_host *host;
} following;

/** Without the memory to note a change, the whole mesh counts as changed. */
static void note_change(const following *work, karst_water_range range) {
    karst_water_list *list = work->list;
    list->is_joined = list->is_joined && karst_reserve(work->host, &list->changes, &list->change_capacity,
                                                       (size_t)list->change_count + 1, sizeof range);
    if (list->is_joined) {
        list->changes[list->change_count++] = range;
    }
}

static void set_shown(const following *work, wet_patch *patch, bool is_shown) {
    if (patch->is_shown == is_shown) {
        return;
    }
    patch->is_shown = is_shown;
    const karst_water_range range = patch->range;
    for (uint32_t i = 0; i < range.index_count; i++) {
        work->list->indices[range.first_index + i] = is_shown ? range.first_vertex + patch->mesh->indices[i] : 0;
    }
    note_change(work, (karst_water_range){.first_index = range.first_index, .index_count = range.index_count});
}

/** Drops the meshes over some cells, but for those used in a frame. */
static void drop_meshes(const following *work, karst_region cells, uint32_t kept_version) {
    karst_sparse_grid *patches = &work->list->patches;
    for (size_t i = patches->count; i-- > 0;) {
        wet_patch *patch = patches->entries[i].item;
        if (regions_meet(patch->cells, cells) && patch->last_used != kept_version) {
            set_shown(work, patch, false);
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
    karst_release(host, list->changes);
}

/** Makes sure of the mesh under a patch, if it is wet. Patches below level 0 share that of level 0. */
static karst_status use_patch(const following *work, const karst_terrain *terrain, const karst_patch *patch,
                              uint32_t version, karst_error *error) {
    const int32_t level = max_int(patch->level, 0), span = patch_span(level);
    const karst_region cells = {patch->x / span * span, patch->z / span * span, span, span};
    if (!karst_has_inland_water(terrain, cells)) {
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
        *wet = (wet_patch){.mesh = mesh, .cells = cells};
    }
    wet->last_used = version;
    wet->morph = patch->level < 0 ? 1 : MORPH_STEP * (float)(int32_t)(patch->morph / MORPH_STEP + 0.5F);
    return KARST_OK;
}

static void place_vertices(const following *work, const karst_terrain *terrain, wet_patch *patch, karst_vec3 origin) {
    const karst_water_mesh *mesh = patch->mesh;
    const karst_vec3 corner = karst_point_to_world(terrain, mesh->origin), start = vec3_subtract(corner, origin);
    const karst_vec3 east =
        vec3_subtract(karst_point_to_world(terrain, vec3_add(mesh->origin, (karst_vec3){1, 0, 0})), corner);
    const karst_vec3 north =
        vec3_subtract(karst_point_to_world(terrain, vec3_add(mesh->origin, (karst_vec3){0, 0, 1})), corner);
    const double rise = karst_terrain_get_info(terrain)->transform.scale.y;
    karst_water_vertex *to = work->list->vertices + patch->range.first_vertex;
    for (const karst_water_vertex *from = mesh->vertices; from < mesh->vertices + mesh->vertex_count; from++, to++) {
        *to = *from;
        karst_vec3 position = vec3_along(vec3_along(start, east, from->position[0]), north, from->position[2]);
        position.y += rise * mix(from->coarser_height, from->position[1], patch->morph);
        store_vec3(to->position, position);
        to->coarser_height = to->position[1];
        to->flow[0] = (float)(east.x * from->flow[0] + north.x * from->flow[1]);
        to->flow[1] = (float)(east.z * from->flow[0] + north.z * from->flow[1]);
        to->depth = (float)(rise * from->depth);
    }
    patch->joined_morph = patch->morph;
    note_change(work,
                (karst_water_range){.first_vertex = patch->range.first_vertex, .vertex_count = mesh->vertex_count});
}

/** Gives a patch a range at the end of the joined mesh. Returns false when memory runs out. */
static bool append_range(const following *work, wet_patch *patch) {
    karst_water_list *list = work->list;
    const karst_water_range range = {list->batch.vertex_count, patch->mesh->vertex_count, list->batch.index_count,
                                     3 * patch->mesh->triangle_count};
    if (!karst_reserve(work->host, &list->vertices, &list->vertex_capacity,
                       (size_t)range.first_vertex + range.vertex_count, sizeof *list->vertices) ||
        !karst_reserve(work->host, &list->indices, &list->index_capacity, (size_t)range.first_index + range.index_count,
                       sizeof *list->indices)) {
        return false;
    }
    patch->range = range;
    patch->joined_morph = -1;
    list->batch.vertex_count += range.vertex_count;
    list->batch.index_count += range.index_count;
    return true;
}

/** Whether more than a third of the joined mesh would be unused in this frame. */
static bool is_wasteful(const karst_water_list *list, uint32_t version) {
    uint64_t used = 0, added = 0;
    for (size_t i = 0; i < list->patches.count; i++) {
        const wet_patch *patch = list->patches.entries[i].item;
        const uint32_t count = patch->last_used == version ? 3 * patch->mesh->triangle_count : 0;
        used += count;
        added += patch->range.index_count == 0 ? count : 0;
    }
    return 2 * (list->batch.index_count + added) > 3 * used;
}

static karst_status join_meshes(const following *work, const karst_terrain *terrain, const karst_draw_frame *frame,
                                karst_error *error) {
    karst_water_list *list = work->list;
    list->is_joined = list->is_joined && !is_wasteful(list, frame->version);
    const bool starts_anew = !list->is_joined;
    if (starts_anew) {
        list->batch.vertex_count = list->batch.index_count = 0;
        for (size_t i = 0; i < list->patches.count; i++) {
            wet_patch *patch = list->patches.entries[i].item;
            patch->range = (karst_water_range){0};
            patch->is_shown = false;
        }
    }
    for (size_t i = 0; i < list->patches.count; i++) {
        wet_patch *patch = list->patches.entries[i].item;
        const bool is_used = patch->last_used == frame->version && patch->mesh->triangle_count > 0;
        if (is_used && patch->range.index_count == 0 && !append_range(work, patch)) {
            list->is_joined = false;
            return KARST_FAIL_MEMORY(error);
        }
        if (is_used && patch->joined_morph != patch->morph) {
            place_vertices(work, terrain, patch, frame->origin);
        }
        set_shown(work, patch, is_used);
    }
    if (!list->is_joined || list->change_count > 0) {
        list->batch.vertices = list->vertices;
        list->batch.indices = list->indices;
        list->batch.previous_version = list->is_joined ? list->batch.version : 0;
        list->batch.version = frame->version;
        list->batch.changes = list->changes;
        list->batch.change_count = list->is_joined ? list->change_count : 0;
    }
    list->is_joined = true;
    list->change_count = 0;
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
