/** Changing the values of the user's shaders between frames, without compiling anything. */
#include "render/passes/renderer.h"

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
