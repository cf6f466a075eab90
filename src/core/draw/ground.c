#include "core/draw/ground.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"

#include <string.h>

enum {
    PATCH_SIDE = PATCH_CELLS + 1,
    PATCH_INDICES = 6 * PATCH_CELLS * PATCH_CELLS,
    WALL_INDICES = 6 * PATCH_CELLS,
    /** KARST_FIRST_CUT_VERTEX in terrain.wgsl. From here on each cell has four vertices of its own, so it can collapse.
     */
    FIRST_CUT_VERTEX = 2048,
    STRIP_CELLS = 8, /**< Narrow strips of cells keep their shared vertices in the GPU's cache. */
    MAX_PATCHES = 8192,
    FINE_PATCHES = 512,    /**< Room for those below level 0, on a terrain that has few of its own. */
    LEAST_PIN_CELLS = 256, /**< Caves this near the eye stay open even when the patches do not fit. */
    ORIGIN_STEP =
        1 << (MAX_PAGE_LEVELS - 1) /**< The shaders' origin is a multiple of it, so it is on every level's grid. */
};

/** Writes a cell's two triangles, with the diagonal from south-east to north-west, and returns the end of them. */
static uint32_t *add_cell(uint32_t *indices, uint32_t south_west, uint32_t north_step) {
    const uint32_t corners[6] = {0, 1, north_step, 1, north_step + 1, north_step};
    for (int i = 0; i < 6; i++) {
        indices[i] = south_west + corners[i];
    }
    return indices + 6;
}

static karst_status upload_indices(karst_ground_list *ground, karst_error *error) {
    enum { COUNT = 2 * PATCH_INDICES + WALL_INDICES };
    const karst_pools *pools = ground->pools;
    KARST_TRY(pools->resize(pools->user, KARST_POOL_PATCH_INDICES, whole_rows(COUNT), error));
    uint32_t indices[COUNT];
    uint32_t *next = indices;
    for (uint32_t strip = 0; strip < PATCH_CELLS; strip += STRIP_CELLS) {
        for (uint32_t cell = 0; cell < STRIP_CELLS * PATCH_CELLS; cell++) {
            next = add_cell(next, cell / STRIP_CELLS * PATCH_SIDE + strip + cell % STRIP_CELLS, PATCH_SIDE);
        }
    }
    for (uint32_t cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell++) {
        next = add_cell(next, FIRST_CUT_VERTEX + 4 * cell, 2);
    }
    for (uint32_t column = 0; column < PATCH_CELLS; column++) {
        next = add_cell(next, column, PATCH_SIDE);
    }
    pools_write(pools, KARST_POOL_PATCH_INDICES, 0, indices, COUNT);
    for (uint32_t kind = 0; kind < KARST_PATCH_KINDS; kind++) {
        ground->batches[kind] =
            (karst_patch_batch){.patches = ground->patches,
                                .first_index = kind * PATCH_INDICES,
                                .index_count = kind == KARST_PATCHES_WALLS ? WALL_INDICES : PATCH_INDICES};
    }
    return KARST_OK;
}

karst_status karst_ground_list_create(karst_ground_list *ground, const karst_pools *pools, const karst_terrain *terrain,
                                      const karst_draw_list_desc *desc, karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    *ground = (karst_ground_list){.terrain = terrain, .pools = pools, .revision = info->revision};
    const karst_pages_desc heights = {terrain, karst_fill_height_page, info->samples_x - 1, info->samples_z - 1, 1,
                                      pools,   KARST_POOL_HEIGHTS,     desc->height_rows};
    KARST_TRY(karst_pages_create(&ground->heights, &heights, error));
    const karst_pages_desc blends = {terrain, karst_fill_blend_page, info->texels_x,  info->texels_z, 2,
                                     pools,   KARST_POOL_BLENDS,     desc->blend_rows};
    KARST_TRY(karst_pages_create(&ground->blends, &blends, error));
    KARST_TRY(karst_lod_create(&ground->lod, terrain, &pools->host, error));

    const karst_region finest = region_coarsen(all_cells(terrain), PATCH_SHIFT);
    ground->capacity = (size_t)min_int(finest.width * finest.depth + FINE_PATCHES, MAX_PATCHES);
    const int32_t rim = min_int(finest.width + finest.depth + FINE_PATCHES, 2 * MAX_PATCHES);
    ground->patch_capacity = ground->capacity + 2 * (size_t)rim;
    ground->chosen = karst_allocate(&pools->host, ground->capacity, sizeof *ground->chosen);
    ground->patches = karst_allocate(&pools->host, ground->patch_capacity, sizeof *ground->patches);
    return ground->chosen && ground->patches ? upload_indices(ground, error) : KARST_FAIL_MEMORY(error);
}

void karst_ground_list_destroy(karst_ground_list *ground) {
    karst_release(&ground->pools->host, ground->chosen);
    karst_release(&ground->pools->host, ground->patches);
    karst_sparse_grid_clear(&ground->masks, &ground->pools->host);
    if (ground->lod.root) {
        karst_lod_destroy(&ground->lod);
    }
    karst_pages_destroy(&ground->heights);
    karst_pages_destroy(&ground->blends);
}

typedef struct ground_update {
    karst_ground_list *ground;
    uint32_t pages_written;
} ground_update;

static void apply_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    ground_update *work = user;
    karst_ground_list *ground = work->ground;
    const int32_t coarsest = change->max_step > 0 ? ilogb(change->max_step) : MAX_PAGE_LEVELS;
    const karst_region samples = region_union(change->heights, change->holes);
    work->pages_written += karst_pages_refresh(&ground->heights, samples, coarsest) +
                           karst_pages_refresh(&ground->blends, change->weights, coarsest);
    if (!region_holds(samples, change->caves)) {
        work->pages_written += karst_pages_refresh(&ground->heights, change->caves, 0);
    }
    if (ground->listener.user) {
        ground->listener.heights_changed(ground->listener.user, change->heights, coarsest);
    }
    karst_lod_note_change(&ground->lod, change);
}

uint32_t karst_ground_list_catch_up(karst_ground_list *ground) {
    ground_update work = {.ground = ground};
    ground->revision = karst_terrain_changes(ground->terrain, ground->revision, apply_change, &work);
    return work.pages_written;
}

bool karst_ground_list_set_open(karst_ground_list *ground, karst_region cells, bool open) {
    const karst_region patches = region_coarsen(cells, PATCH_SHIFT);
    cells = cells_under(patches, PATCH_SHIFT);
    const bool was_masked = karst_masks_overlap(&ground->masks, cells);
    bool fits = true;
    for (int32_t i = 0; fits && i < patches.width * patches.depth; i++) {
        const int32_t x = patches.x + i % patches.width, z = patches.z + i / patches.width;
        if (open) {
            fits = karst_masks_update(&ground->masks, &ground->pools->host, ground->terrain, x, z);
        } else {
            karst_masks_remove(&ground->masks, &ground->pools->host, x, z);
        }
    }
    if (was_masked || karst_masks_overlap(&ground->masks, cells)) {
        karst_lod_note_masks(&ground->lod, cells);
        if (ground->listener.user) {
            ground->listener.masks_changed(ground->listener.user, cells);
        }
    }
    return fits;
}

/** One frame's choice, while it is made to fit. */
typedef struct patch_selection {
    const karst_viewpoint *viewpoint;
    karst_horizon *horizon;
    karst_lod_quality quality;
    double page_reach;
    size_t count;
} patch_selection;

/** Patches below level 0 are drawn from its pages. */
static int32_t page_level(const karst_patch *patch) {
    return max_int(patch->level, 0);
}

/** Lists the patches and their height pages. Returns false when either list is too long. */
static bool try_patches(karst_ground_list *ground, patch_selection *made) {
    karst_horizon_begin(made->horizon, made->viewpoint);
    made->count =
        karst_lod_select(&ground->lod, &ground->masks, made->horizon, made->quality, ground->chosen, ground->capacity);
    if (made->count > ground->capacity) {
        return false;
    }
    karst_horizon_finish(made->horizon);
    do {
        karst_pages_want_visible(&ground->heights, &ground->lod, made->horizon, made->page_reach);
        made->page_reach /= pages_fit(&ground->heights) ? 1 : 1.25;
    } while (!pages_fit(&ground->heights) && made->page_reach > made->viewpoint->metres.x * PAGE_SIZE);
    for (size_t i = 0; i < made->count; i++) {
        const karst_patch *patch = &ground->chosen[i].patch;
        karst_pages_want(&ground->heights, page_level(patch), patch->x, patch->z);
    }
    made->page_reach /= pages_fit(&ground->heights) ? 1 : 1.25;
    return pages_fit(&ground->heights);
}

/** While the patches do not fit, far caves close first, and then the ground coarsens. */
static void choose_patches(karst_ground_list *ground, patch_selection *made) {
    const double cell = max_double(made->viewpoint->metres.x, made->viewpoint->metres.z);
    karst_lod_quality *quality = &made->quality;
    quality->pin_distance = ground->masks.count > 0 ? 1e15 : 0;
    while (!try_patches(ground, made)) {
        if (quality->pin_distance > 1.5 * LEAST_PIN_CELLS * cell) {
            quality->pin_distance = min_double(quality->pin_distance / 2, 16 * LEAST_PIN_CELLS * cell);
        } else {
            quality->pixel_error *= 1.25;
            quality->coarsening *= 1.25;
            // Far beyond any error that can show, the pins or the vertex spacing must be what does not fit.
            quality->pin_distance *= quality->pixel_error < 1e9;
            quality->vertex_spacing *= quality->pixel_error < 1e9;
        }
    }
}

static double triangles_in_sight(const karst_ground_list *ground, size_t count) {
    double patches = 0;
    for (size_t i = 0; i < count; i++) {
        patches += ground->chosen[i].in_sight;
    }
    return patches * PATCH_INDICES / 3;
}

/** Appends what a chosen patch adds to the batch of one kind, and returns the new end. */
static karst_patch *add_to_batch(const karst_ground_list *ground, const karst_chosen_patch *chosen, int kind,
                                 karst_patch *next) {
    const karst_patch *patch = &chosen->patch;
    if (kind == (chosen->is_cut ? KARST_PATCHES_CUT : KARST_PATCHES_GROUND)) {
        *next++ = *patch;
    } else if (kind == KARST_PATCHES_WALLS) {
        const karst_region all = all_cells(ground->terrain);
        const int32_t span = patch_span(patch->level);
        const bool on_edge[4] = {patch->z == 0, patch->x + span >= all.width, patch->z + span >= all.depth,
                                 patch->x == 0};
        for (uint32_t side = 0; side < 4; side++) {
            if (on_edge[side] && next < ground->patches + ground->patch_capacity) {
                *next = *patch;
                next++->wall_side = side;
            }
        }
    }
    return next;
}

/** Returns the triangles in sight. */
static uint32_t fill_batches(karst_ground_list *ground, size_t count) {
    karst_chosen_patch *const first = ground->chosen;
    for (karst_chosen_patch *chosen = first; chosen < first + count; chosen++) {
        karst_patch *patch = &chosen->patch;
        patch->first_word = karst_pages_word(&ground->heights, page_level(patch), patch->x, patch->z);
    }
    karst_patch *next = ground->patches;
    uint32_t triangles = 0;
    for (int kind = 0; kind < KARST_PATCH_KINDS; kind++) {
        karst_patch_batch *batch = &ground->batches[kind];
        batch->patches = next;
        for (int in_sight = 1; in_sight >= 0; in_sight--) {
            for (const karst_chosen_patch *chosen = first; chosen < first + count; chosen++) {
                next = chosen->in_sight == in_sight ? add_to_batch(ground, chosen, kind, next) : next;
            }
            *(in_sight ? &batch->count : &batch->shadow_count) = (uint32_t)(next - batch->patches);
        }
        triangles += batch->count * (batch->index_count / 3);
    }
    return triangles;
}

static karst_terrain_uniforms make_uniforms(const karst_ground_list *ground, const karst_viewpoint *viewpoint) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    // Splitting the eye's place keeps nearby vertices exact on the largest terrain.
    const double whole_x = floor(clamp_double(viewpoint->eye.x, 0, info->samples_x));
    const double whole_z = floor(clamp_double(viewpoint->eye.z, 0, info->samples_z));
    karst_terrain_uniforms uniforms = {
        .eye_height = (float)viewpoint->eye.y,
        .eye_sample = {(int32_t)whole_x, (int32_t)whole_z},
        .eye_fraction = {(float)(viewpoint->eye.x - whole_x), (float)(viewpoint->eye.z - whole_z)},
        .cells = {info->samples_x - 1, info->samples_z - 1},
        .texels = {info->texels_x, info->texels_z},
        .turn = {(float)karst_cos_degrees(info->transform.yaw), (float)karst_sin_degrees(info->transform.yaw)},
        .heights = {(float)info->heights.low, (float)info->heights.high},
        .height_top = (uint32_t)ground->heights.top,
        .blend_top = (uint32_t)ground->blends.top,
        .fallback_layer = info->fallback_layer,
        .wall_foot = (float)karst_wall_foot(ground->terrain),
        .hole_share = (float)((double)info->hole_count / (info->samples_x - 1) / (info->samples_z - 1))};
    for (int axis = 0; axis < 2; axis++) {
        // A terrain of up to 4,097 samples a side keeps its origin at 0.
        uniforms.origin[axis] = (uniforms.eye_sample[axis] + ORIGIN_STEP / 4) / ORIGIN_STEP * ORIGIN_STEP;
        const double texel = (double)uniforms.origin[axis] * uniforms.texels[axis] / uniforms.cells[axis];
        uniforms.texel_origin[axis] = (int32_t)round(texel / ORIGIN_STEP) * ORIGIN_STEP;
        uniforms.texel_offset[axis] = (float)(texel - uniforms.texel_origin[axis]);
    }
    store_vec3(uniforms.metres, viewpoint->metres);
    return uniforms;
}

void karst_ground_list_choose(karst_ground_list *ground, const karst_viewpoint *viewpoint, const karst_draw_view *view,
                              bool gradual, karst_horizon *horizon, karst_draw_frame *frame) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    // A level of pages gives way to the next where its elements cover three quarters of a pixel.
    const double per_metre = viewpoint->focal_pixels / 1.5;
    patch_selection made = {.viewpoint = viewpoint, .horizon = horizon};
    budget_begin(&ground->budget, gradual);
    do {
        made.quality = (karst_lod_quality){.pixel_error = view->pixel_error * ground->budget.coarsening,
                                           .vertex_spacing = view->vertex_spacing,
                                           .coarsening = ground->budget.coarsening};
        made.page_reach = per_metre * max_double(viewpoint->metres.x, viewpoint->metres.z);
        choose_patches(ground, &made);
    } while (!budget_accepts(&ground->budget, triangles_in_sight(ground, made.count),
                             view->triangle_limit > 0 ? view->triangle_limit / 2.0 : INFINITY));
    const double texel_metres = max_double(viewpoint->metres.x * (info->samples_x - 1) / info->texels_x,
                                           viewpoint->metres.z * (info->samples_z - 1) / info->texels_z);
    double blend_reach = per_metre * texel_metres;
    while (!karst_pages_want_visible(&ground->blends, &ground->lod, horizon, blend_reach)) {
        blend_reach /= 1.25;
    }
    const uint32_t budget = view->page_budget > 0 ? view->page_budget : UINT32_MAX;
    const uint32_t blend_pages = karst_pages_load(&ground->blends, budget, NULL);
    frame->pages_uploaded +=
        blend_pages + karst_pages_load(&ground->heights, UINT32_MAX, ground->listener.user ? &ground->listener : NULL);
    ground->settled = blend_pages < budget && !ground->lod.has_delayed && !(gradual && ground->budget.has_room);
    frame->pixel_error = made.quality.pixel_error;
    frame->triangles = fill_batches(ground, made.count);
    frame->uniforms = make_uniforms(ground, viewpoint);
    frame->uniforms.height_reach = (float)made.page_reach;
    frame->uniforms.blend_reach = (float)blend_reach;
}
