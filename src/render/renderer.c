/** Creating and destroying a renderer, and replacing its scene or the values of its shaders. */
#include "render/passes/renderer.h"
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"

KARST_DEFINE_DEFAULT(karst_renderer_desc, .device = NULL)

static karst_status set_up(karst_renderer *renderer, karst_error *error) {
    karst_gpu *gpu = renderer->gpu;
    renderer->layouts = (karst_layouts){.ground = karst_ground_layout(gpu),
                                        .material = karst_material_layout(gpu),
                                        .actor_part = karst_actor_part_layout(gpu),
                                        .empty = karst_bind_layout(gpu, NULL, 0)};
    renderer->empty_group = karst_bind_group(gpu, renderer->layouts.empty, NULL, 0);
    KARST_TRY(karst_frame_setup(renderer, error));
    KARST_TRY(karst_steps_create(&renderer->steps, gpu, error));
    KARST_TRY(karst_foliage_resources_create(&renderer->foliage_resources, gpu, error));
    return karst_noise_texture_create(&renderer->noise, gpu, error);
}

karst_status karst_renderer_create(const karst_renderer_desc *given, karst_renderer **created, karst_error *error) {
    if (!created) {
        return KARST_FAIL_ARGUMENT(error, "karst_renderer_create needs somewhere to put the renderer");
    }
    *created = NULL;
    karst_renderer_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_renderer_desc, &desc, given, error));
    karst_gpu *gpu;
    KARST_TRY(karst_gpu_open(&desc, &gpu, error));
    karst_renderer *renderer = karst_allocate_zeroed(&gpu->host, 1, sizeof *renderer);
    if (!renderer) {
        karst_gpu_close(gpu);
        return KARST_FAIL_MEMORY(error);
    }
    renderer->gpu = gpu;
    karst_gpu_watch(gpu);
    const karst_status status = karst_gpu_check(gpu, set_up(renderer, error), error);
    if (status != KARST_OK) {
        karst_renderer_destroy(renderer);
        return status;
    }
    *created = renderer;
    return KARST_OK;
}

static void destroy_scene(karst_scene *scene, karst_gpu *gpu) {
    karst_foliage_destroy(&scene->foliage, gpu);
    karst_gpu_water_destroy(&scene->water, gpu);
    karst_cave_light_destroy(&scene->caves, gpu);
    karst_light_maps_destroy(&scene->light_maps, gpu);
    karst_ground_destroy(&scene->ground, gpu);
    karst_material_destroy(&scene->material, gpu);
    karst_sky_destroy(&scene->sky, gpu);
}

void karst_renderer_destroy(karst_renderer *renderer) {
    if (!renderer) {
        return;
    }
    karst_gpu *gpu = renderer->gpu;
    window_destroy(&renderer->window, gpu);
    destroy_scene(&renderer->scene, gpu);
    karst_foliage_resources_destroy(&renderer->foliage_resources, gpu);
    karst_gpu_models_destroy(&renderer->models, gpu);
    karst_frame_actors_destroy(&renderer->actors, gpu);
    karst_steps_destroy(&renderer->steps, gpu);
    karst_timer_destroy(&renderer->timer, gpu);
    karst_canvas_destroy(&renderer->canvas, gpu);
    karst_programs_destroy(&renderer->programs, gpu);
    karst_texture_destroy(gpu, &renderer->noise);
    karst_buffer_destroy(gpu, &renderer->frame_uniforms);
    karst_buffer_destroy(gpu, &renderer->text);
    karst_exposures_destroy(&renderer->exposures, gpu);
    GPU_RELEASE(BindGroup, renderer->empty_group);
    GPU_RELEASE(Sampler, renderer->dome_sampler);
    GPU_RELEASE(Sampler, renderer->clamping_sampler);
    GPU_RELEASE(Sampler, renderer->tiling_sampler);
    GPU_RELEASE(Sampler, renderer->shadow_sampler);
    karst_texture_destroy(gpu, &renderer->no_shadows);
    karst_release(&gpu->host, renderer->lamps);
    karst_layouts *all = &renderer->layouts;
    WGPUBindGroupLayout layouts[] = {all->frame, all->sky, all->ground, all->material, all->actor_part, all->empty};
    for (size_t i = 0; i < ARRAY_COUNT(layouts); i++) {
        GPU_RELEASE(BindGroupLayout, layouts[i]);
    }
    karst_release(&gpu->host, renderer);
    karst_gpu_close(gpu);
}

const karst_gpu_info *karst_renderer_get_gpu(const karst_renderer *renderer) {
    return &renderer->gpu->info;
}

const karst_render_stats *karst_renderer_get_stats(const karst_renderer *renderer) {
    return &renderer->stats;
}

void karst_renderer_lose_device(karst_renderer *renderer) {
    renderer->gpu->lost = true;
}

karst_status karst_require_scene(const karst_renderer *renderer, karst_error *error) {
    if (!renderer || !renderer->scene.ground.terrain) {
        return KARST_FAIL_ARGUMENT(error, "there is no terrain to draw; call karst_renderer_set_scene first");
    }
    return KARST_OK;
}

static karst_status create_scene(karst_scene *scene, const karst_renderer *renderer, const karst_terrain *terrain,
                                 const karst_material_desc *material, const karst_environment_desc *environment,
                                 karst_error *error) {
    karst_gpu *gpu = renderer->gpu;
    const karst_layouts *layouts = &renderer->layouts;
    KARST_TRY(karst_sky_create(&scene->sky, gpu, environment, error));
    KARST_TRY(karst_material_create(&scene->material, gpu, layouts, material,
                                    karst_terrain_get_info(terrain)->layer_count, error));
    const uint64_t before = gpu->bytes;
    KARST_TRY(karst_ground_create(&scene->ground, gpu, layouts->ground, terrain, error));
    KARST_TRY(karst_light_maps_create(&scene->light_maps, gpu, &scene->ground, error));
    scene->terrain_bytes = gpu->bytes - before;
    return KARST_OK;
}

/** Each setter builds the new thing, swaps it with the old if all went well, and destroys whichever is left over. */
#define SWAP_IF(condition, type, a, b)                                                                                 \
    do {                                                                                                               \
        if (condition) {                                                                                               \
            const type swapped = (a);                                                                                  \
            (a) = (b);                                                                                                 \
            (b) = swapped;                                                                                             \
        }                                                                                                              \
    } while (0)

static karst_status replace_scene(karst_renderer *renderer, const karst_terrain *terrain,
                                  const karst_material_desc *material, const karst_environment_desc *environment,
                                  const karst_scatter_desc *scatter, karst_error *error) {
    karst_scene scene = {0};
    karst_gpu_watch(renderer->gpu);
    karst_status status = create_scene(&scene, renderer, terrain, material, environment, error);
    if (status == KARST_OK && scatter) {
        status = karst_foliage_create(&scene.foliage, renderer->gpu, terrain, scatter, error);
    }
    status = karst_gpu_check(renderer->gpu, status, error);
    SWAP_IF(status == KARST_OK, karst_scene, renderer->scene, scene);
    destroy_scene(&scene, renderer->gpu);
    return status;
}

karst_status karst_renderer_set_scene(karst_renderer *renderer, const karst_terrain *terrain,
                                      const karst_material_desc *material, const karst_environment_desc *environment,
                                      karst_error *error) {
    if (!renderer || !terrain) {
        return KARST_FAIL_ARGUMENT(error, "karst_renderer_set_scene needs a renderer and a terrain");
    }
    return replace_scene(renderer, terrain, material, environment, NULL, error);
}

karst_status karst_renderer_set_document(karst_renderer *renderer, const karst_terrain *terrain,
                                         const karst_document *document, karst_error *error) {
    if (!renderer || !terrain || !document) {
        return KARST_FAIL_ARGUMENT(error, "karst_renderer_set_document needs a renderer, a terrain and a document");
    }
    const karst_document_info *info = karst_document_get_info(document);
    const karst_status status =
        replace_scene(renderer, terrain, info->material, info->environment, info->scatter, error);
    if (status != KARST_OK) {
        karst_document_locate(document, error);
    }
    return status;
}

karst_status karst_renderer_set_material(karst_renderer *renderer, const karst_material_desc *desc,
                                         karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    karst_material material;
    karst_gpu_watch(renderer->gpu);
    karst_status status = karst_material_create(&material, renderer->gpu, &renderer->layouts, desc,
                                                renderer->scene.material.layer_count, error);
    status = karst_gpu_check(renderer->gpu, status, error);
    SWAP_IF(status == KARST_OK, karst_material, renderer->scene.material, material);
    karst_material_destroy(&material, renderer->gpu);
    return status;
}

karst_status karst_renderer_set_environment(karst_renderer *renderer, const karst_environment_desc *desc,
                                            karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    karst_sky sky;
    karst_gpu_watch(renderer->gpu);
    const karst_status status =
        karst_gpu_check(renderer->gpu, karst_sky_create(&sky, renderer->gpu, desc, error), error);
    SWAP_IF(status == KARST_OK, karst_sky, renderer->scene.sky, sky);
    karst_sky_destroy(&sky, renderer->gpu);
    return status;
}

/* These two change the values of the user's shaders without compiling anything. */

karst_status karst_renderer_set_uniform(karst_renderer *renderer, const karst_uniform_value *value,
                                        karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    const karst_effects *effects = &renderer->scene.material.effects;
    KARST_TRY(karst_shader_set_check_uniform(&effects->set, value, error));
    karst_gpu_watch(renderer->gpu);
    for (uint32_t i = 0; i < effects->set.count; i++) {
        karst_values_set_uniform(&effects->each[i].values, renderer->gpu, value);
    }
    return karst_gpu_check(renderer->gpu, KARST_OK, error);
}

karst_status karst_renderer_set_texture(karst_renderer *renderer, const karst_texture_value *value,
                                        karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    karst_effects *effects = &renderer->scene.material.effects;
    karst_gpu *gpu = renderer->gpu;
    KARST_TRY(karst_shader_set_check_texture(&effects->set, value, error));
    // All are made before any is put to use, so that a failure changes nothing.
    karst_texture made[ARRAY_COUNT(effects->each)] = {0};
    const karst_shader_texture *declared[ARRAY_COUNT(effects->each)] = {0};
    karst_status status = KARST_OK;
    karst_gpu_watch(gpu);
    for (uint32_t i = 0; i < effects->set.count && status == KARST_OK; i++) {
        declared[i] = karst_shader_find_texture(effects->set.shaders[i], value->name);
        status = declared[i] ? karst_values_make_texture(gpu, declared[i], value, &made[i], error) : KARST_OK;
    }
    for (uint32_t i = 0; i < effects->set.count; i++) {
        if (declared[i] && status == KARST_OK) {
            karst_values_swap_texture(&effects->each[i].values, gpu, declared[i], &made[i]);
        }
        karst_texture_destroy(gpu, &made[i]);
    }
    return karst_gpu_check(gpu, status, error);
}
