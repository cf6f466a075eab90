/** A scene's scatter: its life, and the choice of what each frame draws. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/base/vec3.h"
#include "render/passes/renderer.h"

#include <string.h>

void karst_foliage_destroy(karst_foliage *foliage, karst_gpu *gpu) {
    for (uint32_t i = 0; i < foliage->stand_count; i++) {
        karst_stand *stand = &foliage->stands[i];
        karst_gpu_prototype_destroy(&stand->prototype, gpu);
        karst_tile_pool_destroy(&stand->pool, gpu);
        for (int view = 0; view < PLANT_VIEWS; view++) {
            karst_buffer_destroy(gpu, &stand->batches[view].uniforms);
            karst_buffer_destroy(gpu, &stand->batches[view].jobs);
        }
        karst_buffer_destroy(gpu, &stand->lists);
        karst_release(&gpu->host, stand->jobs);
    }
    for (int i = 0; i < CANOPY_MAPS; i++) {
        GPU_RELEASE(TextureView, foliage->canopy_layers[i]);
    }
    karst_texture_destroy(gpu, &foliage->canopy);
    karst_release(&gpu->host, foliage->stands);
    karst_scatter_destroy(foliage->scatter);
    *foliage = (karst_foliage){0};
}

static karst_status create_canopy(karst_foliage *foliage, karst_gpu *gpu, karst_error *error) {
    const karst_texture_desc maps = {.width = CANOPY_SIDE,
                                     .height = CANOPY_SIDE,
                                     .layers = CANOPY_MAPS,
                                     .format = CANOPY_FORMAT,
                                     .usage = WGPUTextureUsage_RenderAttachment};
    KARST_TRY(karst_texture_create(gpu, &maps, &foliage->canopy, error));
    for (uint32_t i = 0; i < CANOPY_MAPS; i++) {
        foliage->canopy_layers[i] = karst_texture_layer(&foliage->canopy, i);
    }
    return KARST_OK;
}

/** So many are in memory together. */
enum { PROTOTYPES_AT_ONCE = 12 };

/** For the stands from `first`. */
static karst_status create_prototypes(karst_foliage *foliage, karst_gpu *gpu, uint32_t first, karst_error *error) {
    karst_stand *stands = foliage->stands + first;
    const uint32_t count = (uint32_t)min_int((int32_t)(foliage->stand_count - first), PROTOTYPES_AT_ONCE);
    const karst_scatter_entry *entries[PROTOTYPES_AT_ONCE] = {0};
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = stands[i].info->entry;
    }
    karst_prototype *prepared[PROTOTYPES_AT_ONCE];
    karst_prototypes_prepare(entries, count, &gpu->host, prepared);
    karst_status status = KARST_OK;
    for (uint32_t i = 0; i < count; i++) {
        status = status == KARST_OK
                     ? karst_gpu_prototype_create(&stands[i].prototype, gpu, entries[i], prepared[i], error)
                     : status;
        karst_prototype_destroy(prepared[i]);
    }
    return status;
}

karst_status karst_foliage_create(karst_foliage *foliage, karst_gpu *gpu, const karst_terrain *terrain,
                                  const karst_scatter_desc *given, karst_error *error) {
    *foliage = (karst_foliage){.terrain = terrain};
    karst_scatter_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_scatter_desc, &desc, given, error));
    desc.on_demand = true; // The GPU holds them.
    desc.host = &gpu->host;
    KARST_TRY(karst_scatter_create(foliage->terrain, &desc, &foliage->scatter, error));
    foliage->stands = karst_allocate_zeroed(&gpu->host, desc.entry_count + 1, sizeof *foliage->stands);
    if (!foliage->stands) {
        return KARST_FAIL_MEMORY(error);
    }
    bool casts = false;
    for (uint32_t i = 0; i < desc.entry_count; i++) {
        const karst_scatter_info *info = karst_scatter_get_info(foliage->scatter, i);
        if (info->entry->model || info->entry->mesh) {
            karst_stand *stand = &foliage->stands[foliage->stand_count++];
            stand->index = i;
            stand->info = info;
            stand->pool.window = (karst_tile_window){
                .terrain = foliage->terrain, .scatter = foliage->scatter, .entry = i, .host = &gpu->host};
            KARST_TRY(karst_tile_window_fit(&stand->pool.window, error));
            casts |= info->entry->cast_shadows;
        }
    }
    for (uint32_t first = 0; first < foliage->stand_count; first += PROTOTYPES_AT_ONCE) {
        KARST_TRY(create_prototypes(foliage, gpu, first, error));
    }
    return casts ? create_canopy(foliage, gpu, error) : KARST_OK;
}

karst_status karst_renderer_set_scatter(karst_renderer *renderer, const karst_scatter_desc *desc, karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    karst_gpu *gpu = renderer->gpu;
    karst_foliage foliage;
    karst_gpu_watch(gpu);
    const karst_status status =
        karst_gpu_check(gpu, karst_foliage_create(&foliage, gpu, renderer->scene.ground.terrain, desc, error), error);
    karst_foliage_destroy(status == KARST_OK ? &renderer->scene.foliage : &foliage, gpu);
    if (status == KARST_OK) {
        renderer->scene.foliage = foliage;
    }
    return status;
}

void karst_foliage_forget(karst_foliage *foliage) {
    memset(foliage->drawn, 0, sizeof foliage->drawn);
}

static bool casts_into(const karst_stand *stand, const karst_canopy_map *map) {
    return stand->info->entry->cast_shadows && stand->pool.window.draw_distance > map->nearest &&
           stand_reach(stand) > 2 * map->radius / CANOPY_SIDE;
}

static canopy_key key_of(const karst_foliage *foliage, const karst_canopy_map *map, karst_vec3 eye) {
    double step = INFINITY;
    uint64_t version = 0;
    for (uint32_t i = 0; i < foliage->stand_count; i++) {
        const karst_stand *stand = &foliage->stands[i];
        step = casts_into(stand, map) ? min_double(step, stand->pool.window.draw_distance / 8 + 1) : step;
        version += casts_into(stand, map) ? stand->pool.window.version : 0;
    }
    const karst_terrain_info *info = karst_terrain_get_info(foliage->terrain);
    // Adding zero turns -0 into 0.
    return (canopy_key){*map,
                        info->transform,
                        {floor(eye.x / step) + 0.0, floor(eye.y / step) + 0.0, floor(eye.z / step) + 0.0},
                        karst_terrain_get_world(foliage->terrain) ? version : info->revision};
}

static karst_status prepare_map(karst_foliage *foliage, karst_gpu *gpu, const karst_canopy_map *map, plant_view view,
                                karst_error *error) {
    const karst_canopy_uniforms uniforms = karst_canopy_uniforms_of(map, view.eye);
    const canopy_key key = key_of(foliage, map, view.eye);
    foliage->canopy_uniforms[view.index] = uniforms;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): unequal bits only cost a redraw.
    if (map->radius <= 0 || memcmp(&key, &foliage->drawn[view.index], sizeof key) == 0) {
        return KARST_OK;
    }
    foliage->drawn[view.index] = key;
    foliage->stale[view.index] = true;
    karst_canopy_matrix(&uniforms, view.matrix);
    karst_draw_view camera = karst_draw_view_default();
    camera.eye = view.eye;
    memcpy(camera.matrix, view.matrix, sizeof camera.matrix);
    karst_viewpoint viewpoint;
    KARST_TRY(karst_viewpoint_make(&viewpoint, foliage->terrain, &camera, error));
    view.viewpoint = &viewpoint;
    view.to_light = map->axes[2];
    view.texel = uniforms.texel;
    for (uint32_t i = 0; i < foliage->stand_count; i++) {
        if (casts_into(&foliage->stands[i], map)) {
            KARST_TRY(karst_batch_prepare(&foliage->stands[i], gpu, &view, error));
        }
    }
    return KARST_OK;
}

static karst_status prepare_views(const karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    karst_foliage *foliage = &renderer->scene.foliage;
    karst_gpu *gpu = renderer->gpu;
    const karst_lens *lens = &frame->lens;
    const float *sun = renderer->scene.sky.uniforms.sun_direction;
    plant_view view = {.eye = lens->eye, .to_sun = {sun[0], sun[1], sun[2]}, .culling = true, .time = frame->desc.time};
    karst_canopy_map maps[CANOPY_MAPS];
    karst_vec3 to_suns[CANOPY_SUN_MAPS];
    for (int i = 0; i < CANOPY_SUN_MAPS; i++) {
        to_suns[i] = sun_direction(renderer->scene.sky.shadow_suns[SHADOWS_OF_SCATTER + i]);
    }
    karst_canopy_lay_out(maps, foliage->terrain, view.eye, to_suns);
    for (; foliage->canopy.texture && frame->desc.receive_shadows && view.index < CANOPY_MAPS; view.index++) {
        KARST_TRY(prepare_map(foliage, gpu, &maps[view.index], view, error));
    }

    view.index = EYE_VIEW;
    view.viewpoint = &renderer->scene.ground.list->viewpoint;
    view.horizon = &renderer->scene.ground.list->horizon;
    view.culling = frame->desc.frustum_culling;
    view.focal_pixels = renderer->canvas.desc.height / (2 * lens->half_height);
    view.lod_bias = frame->desc.lod_bias > 0 ? frame->desc.lod_bias : 1;
    if (renderer->foliage_resources.has_splats) {
        view.splat_limits = renderer->foliage_resources.splat_limits;
    }
    karst_lens_matrix(lens, (const double[2]){0, lens->near_distance}, view.matrix);
    for (uint32_t i = 0; i < foliage->stand_count; i++) {
        KARST_TRY(karst_batch_prepare(&foliage->stands[i], gpu, &view, error));
        renderer->stats.instances += foliage->stands[i].batches[EYE_VIEW].instance_count;
    }
    return KARST_OK;
}

karst_status karst_foliage_prepare(karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    karst_foliage *foliage = &renderer->scene.foliage;
    renderer->stats.instances = 0;
    memset(foliage->stale, 0, sizeof foliage->stale);
    memset(foliage->canopy_uniforms, 0, sizeof foliage->canopy_uniforms);
    for (uint32_t i = 0; i < foliage->stand_count; i++) {
        karst_stand *stand = &foliage->stands[i];
        for (int view = 0; view < PLANT_VIEWS; view++) {
            plant_batch *batch = &stand->batches[view];
            *batch = (plant_batch){.uniforms = batch->uniforms, .jobs = batch->jobs};
        }
        KARST_TRY(karst_tile_pool_update(&stand->pool, renderer->gpu, frame->lens.eye, stand_reach(stand),
                                         renderer->scene.ground.gradual, error));
    }
    if (foliage->stand_count == 0 || frame->desc.view != KARST_VIEW_SHADED) {
        return KARST_OK;
    }
    KARST_TRY(karst_foliage_resources_fit(&renderer->foliage_resources, renderer->gpu, renderer->canvas.desc, error));
    KARST_TRY(prepare_views(frame, error));
    memcpy(frame->uniforms.canopy, foliage->canopy_uniforms, sizeof frame->uniforms.canopy);
    return KARST_OK;
}
