#include "core/draw/list.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"

/** How long a patch takes to morph into the detail that a new tile brings. */
#define SPLIT_SECONDS 0.15

/** Within this many metres of the origin, a float is exact to a quarter of a millimetre. */
#define ORIGIN_REACH 4096.0

/** Fewer rows would not hold the coarsest pages of every terrain. */
enum { LEAST_POOL_ROWS = 256 };

KARST_DEFINE_DEFAULT(karst_draw_list_desc, .height_rows = 4096, .blend_rows = 4096, .cave_rows = 2048, .water = true)
KARST_DEFINE_DEFAULT(karst_draw_view, .far_distance = INFINITY, .picture_height = 1080, .pixel_error = 2,
                     .frustum_culling = true, .horizon_culling = true, .triangle_limit = 1500000)

static bool is_pool_size(uint32_t rows) {
    return rows >= LEAST_POOL_ROWS && rows <= MOST_POOL_ROWS;
}

karst_status karst_draw_list_create(const karst_terrain *terrain, const karst_draw_list_desc *given,
                                    karst_draw_list **made, karst_error *error) {
    *made = NULL;
    karst_draw_list_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_draw_list_desc, &desc, given, error));
    if (!terrain || !desc.resize || !desc.write) {
        return KARST_FAIL_ARGUMENT(error, "a draw list needs a terrain, and callbacks to resize and write its pools");
    }
    if (!is_pool_size(desc.height_rows) || !is_pool_size(desc.blend_rows) || !is_pool_size(desc.cave_rows)) {
        return KARST_FAIL_ARGUMENT(error, "a draw list's pools must have from %d to %d rows", LEAST_POOL_ROWS,
                                   MOST_POOL_ROWS);
    }
    karst_pools pools = {.resize = desc.resize, .write = desc.write, .user = desc.user};
    KARST_TRY(karst_host_read(&pools.host, desc.host, error));
    karst_draw_list *list = karst_allocate_zeroed(&pools.host, 1, sizeof *list);
    if (!list) {
        return KARST_FAIL_MEMORY(error);
    }
    list->terrain = terrain;
    list->pools = pools;
    list->lists_water = desc.water;
    list->view.time = INFINITY;
    list->caves = karst_cave_pager_make(&list->pools, &desc);
    list->frame.patches = list->ground.batches;
    const karst_status status = karst_ground_list_create(&list->ground, &list->pools, terrain, &desc, error);
    if (status != KARST_OK) {
        karst_draw_list_destroy(list);
        return status;
    }
    *made = list;
    return KARST_OK;
}

void karst_draw_list_destroy(karst_draw_list *list) {
    if (list) {
        const karst_host host = list->pools.host;
        karst_instance_list_destroy(&list->instances);
        karst_water_list_destroy(&list->water, &host);
        karst_cave_pager_destroy(&list->caves);
        karst_ground_list_destroy(&list->ground);
        karst_release(&host, list);
    }
}

karst_status karst_draw_list_set_scatter(karst_draw_list *list, const karst_scatter *scatter,
                                         const karst_prototype *const *prototypes, karst_error *error) {
    if (scatter && !prototypes) {
        return KARST_FAIL_ARGUMENT(error, "a scatter needs an array of prototypes, with one for each entry");
    }
    karst_instance_list made;
    const karst_status status =
        karst_instance_list_create(&made, &list->pools.host, list->terrain, scatter, prototypes, error);
    karst_instance_list_destroy(status == KARST_OK ? &list->instances : &made);
    if (status == KARST_OK) {
        list->instances = made;
        list->frame.instance_batch_count = 0;
        list->chosen = false;
    }
    return status;
}

/** Apart from their times. */
static bool views_are_equal(const karst_draw_view *a, const karst_draw_view *b) {
    bool equal = a->conventions == b->conventions && vec3_equal(a->eye, b->eye) && a->far_distance == b->far_distance &&
                 a->picture_height == b->picture_height && a->pixel_error == b->pixel_error &&
                 a->frustum_culling == b->frustum_culling && a->horizon_culling == b->horizon_culling &&
                 a->shadow_distance == b->shadow_distance && vec3_equal(a->to_sun, b->to_sun) &&
                 a->displacement == b->displacement && a->vertex_spacing == b->vertex_spacing &&
                 a->triangle_limit == b->triangle_limit && a->hidden_entries == b->hidden_entries;
    for (int i = 0; i < 16; i++) {
        equal &= a->matrix[i] == b->matrix[i];
    }
    return equal;
}

/** Follows the terrain's transform and the eye. Returns true when all that lies in world space must be made again. */
static bool follow_world_space(karst_draw_list *list) {
    const karst_transform now = karst_terrain_get_info(list->terrain)->transform, then = list->transform;
    const karst_vec3 eye = list->viewpoint.world_eye;
    const karst_vec3 offset = vec3_subtract(list->frame.origin, eye);
    const bool has_strayed = max_double(fabs(offset.x), fabs(offset.z)) > ORIGIN_REACH;
    if (has_strayed) {
        list->frame.origin = (karst_vec3){round(eye.x), 0, round(eye.z)};
    }
    list->transform = now;
    return has_strayed || !transforms_are_equal(now, then);
}

static karst_status catch_up(karst_draw_list *list, const karst_draw_view *given, karst_error *error) {
    karst_draw_view view;
    KARST_TRY(KARST_READ_DESC(karst_draw_view, &view, given, error));
    KARST_TRY(karst_viewpoint_make(&list->viewpoint, list->terrain, &view, error));
    if (follow_world_space(list)) {
        karst_instance_list_forget(&list->instances);
        list->water.is_joined = false;
        list->chosen = false;
    }
    list->chosen &= views_are_equal(&view, &list->view) &&
                    karst_terrain_get_info(list->terrain)->revision == list->ground.revision && list->ground.settled &&
                    !list->caves.has_work && !list->instances.unsettled;
    list->gradual = view.time > list->view.time;
    const double clock_step = list->gradual ? min_double((view.time - list->view.time) / SPLIT_SECONDS, 1) : 1;
    list->view = view;
    list->frame.pages_uploaded = karst_ground_list_catch_up(&list->ground);
    KARST_TRY(karst_cave_pager_update(&list->caves, &list->ground, list->viewpoint.eye, list->gradual, error));
    KARST_TRY(karst_lod_refresh(&list->ground.lod, &list->ground.masks, error));
    list->ground.lod.clock += list->chosen ? 0 : clock_step;
    return KARST_OK;
}

/** Leaves nothing to draw after a failure, as the pools may no longer hold what the last frame drew. */
static karst_status clear_on_failure(karst_draw_list *list, karst_status status) {
    if (status != KARST_OK) {
        for (int kind = 0; kind < KARST_PATCH_KINDS; kind++) {
            list->ground.batches[kind].count = list->ground.batches[kind].shadow_count = 0;
        }
        list->frame = (karst_draw_frame){
            .version = list->frame.version + 1, .patches = list->ground.batches, .origin = list->frame.origin};
        list->chosen = false;
    }
    return status;
}

karst_status karst_draw_list_catch_up(karst_draw_list *list, const karst_draw_view *view, karst_error *error) {
    return clear_on_failure(list, catch_up(list, view, error));
}

karst_status karst_draw_list_choose(karst_draw_list *list, karst_error *error) {
    if (list->chosen) {
        return KARST_OK;
    }
    karst_draw_frame *frame = &list->frame;
    frame->version++;
    frame->focal_pixels = list->viewpoint.focal_pixels;
    frame->focus = karst_focus_for_picture(list->terrain, list->viewpoint.world_eye, list->viewpoint.focal_pixels);
    karst_ground_list_choose(&list->ground, &list->viewpoint, &list->view, list->gradual, &list->horizon, frame);
    karst_cave_pager_choose(&list->caves, &list->horizon, frame);
    store_vec3(frame->origin_offset, vec3_subtract(frame->origin, list->viewpoint.world_eye));
    list->chosen = true;
    if (list->lists_water) {
        KARST_TRY(clear_on_failure(list, karst_water_list_choose(&list->water, &list->ground, frame, error)));
    }
    return clear_on_failure(
        list, karst_instance_list_choose(&list->instances, &list->horizon, &list->view, list->gradual, frame, error));
}

karst_status karst_draw_list_update(karst_draw_list *list, const karst_draw_view *view, karst_error *error) {
    KARST_TRY(karst_draw_list_catch_up(list, view, error));
    return karst_draw_list_choose(list, error);
}

const karst_draw_frame *karst_draw_list_get_frame(const karst_draw_list *list) {
    return &list->frame;
}
