#include "render/light/light_maps.h"

#include "core/base/error.h"
#include "core/base/region.h"
#include "core/base/vec3.h"
#include "render/light/dome.h"

/** As in light_maps.wgsl. */
enum { SWEEP_GROUP = 32, OCCLUSION_GROUP = 8, OCCLUSION_RADIUS = 56, SPARE_LINES = 2 };

static karst_region grid_at(const karst_terrain_info *info, int32_t level) {
    return (karst_region){0, 0, divide_up(info->samples_x - 1, 1 << level) + 1,
                          divide_up(info->samples_z - 1, 1 << level) + 1};
}

static int32_t occlusion_level(const karst_ground *ground) {
    const karst_region grid = grid_at(karst_terrain_get_info(ground->terrain), ground->light_level);
    return ground->light_level + (max_int(grid.width, grid.depth) > 769);
}

WGPUBindGroupLayout karst_light_maps_layout(karst_gpu *gpu) {
    static const karst_binding_kind KINDS[] = {BIND_UNIFORM, BIND_OUTPUT_R32U, BIND_OUTPUT_RGBA8, BIND_STORAGE};
    return karst_bind_layout(gpu, KINDS, ARRAY_COUNT(KINDS));
}

karst_status karst_light_maps_create(karst_light_maps *maps, karst_gpu *gpu, const karst_ground *ground,
                                     karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    const karst_region fine = grid_at(info, ground->light_level);
    const karst_region coarse = grid_at(info, occlusion_level(ground));
    const karst_texture_desc shadows = {.width = (uint32_t)fine.width + SPARE_LINES,
                                        .height = (uint32_t)fine.depth + SPARE_LINES,
                                        .format = WGPUTextureFormat_R32Uint,
                                        .usage = WGPUTextureUsage_StorageBinding};
    const karst_texture_desc occlusion = {.width = (uint32_t)coarse.width,
                                          .height = (uint32_t)coarse.depth,
                                          .format = WGPUTextureFormat_RGBA8Unorm,
                                          .usage = WGPUTextureUsage_StorageBinding};
    *maps = (karst_light_maps){0};
    KARST_TRY(karst_texture_create(gpu, &shadows, &maps->shadows, error));
    return karst_texture_create(gpu, &occlusion, &maps->occlusion, error);
}

void karst_light_maps_destroy(karst_light_maps *maps, karst_gpu *gpu) {
    karst_texture_destroy(gpu, &maps->shadows);
    karst_texture_destroy(gpu, &maps->occlusion);
}

static double rise_at(double degrees) {
    return tan(clamp_double(degrees, 0.05, 89.5) * KARST_PI / 180);
}

static karst_sweep plan_sweep(const karst_ground *ground, const karst_environment_desc *environment) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    const karst_vec3 scale = info->transform.scale;
    const karst_vec3 level = karst_unturn(ground->terrain, karst_compass_direction(environment->sun_azimuth, 0));
    const karst_vec3 to_sun = {level.x / (info->spacing_x * scale.x), rise_at(environment->sun_elevation) / scale.y,
                               level.z / (info->spacing_z * scale.z)};
    const bool swapped = fabs(to_sun.z) > fabs(to_sun.x);
    const double along = swapped ? to_sun.z : to_sun.x;
    const double run = (1 << ground->light_level) / fabs(along) / scale.y;
    const karst_region grid = grid_at(info, ground->light_level);
    karst_sweep sweep = {.shear = (float)(-(swapped ? to_sun.x : to_sun.z) / fabs(along)),
                         .size = {swapped ? grid.depth : grid.width, swapped ? grid.width : grid.depth},
                         .swapped = swapped,
                         .flipped = along > 0,
                         .umbra_drop = (float)(run * rise_at(environment->sun_elevation + environment->sun_size / 2)),
                         .penumbra_drop =
                             (float)(run * rise_at(environment->sun_elevation - environment->sun_size / 2)),
                         .occlusion_level = (uint32_t)occlusion_level(ground)};
    store_vec3(sweep.to_sun, to_sun);
    return sweep;
}

static bool same_sun(const karst_sweep *a, const karst_sweep *b) {
    return a->to_sun[0] == b->to_sun[0] && a->to_sun[1] == b->to_sun[1] && a->to_sun[2] == b->to_sun[2] &&
           a->umbra_drop == b->umbra_drop;
}

void karst_light_maps_update(karst_light_maps *maps, karst_ground *ground, const karst_environment_desc *environment,
                             const karst_light_pass *pass) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    if (vec3_length(vec3_subtract(maps->scale, info->transform.scale)) != 0) {
        ground->reshaped = grid_at(info, 0);
    }
    karst_sweep sweep = plan_sweep(ground, environment);
    if (region_is_empty(ground->reshaped) && same_sun(&sweep, &maps->sweep)) {
        return;
    }
    const int32_t level = occlusion_level(ground);
    const karst_region stale =
        region_intersect(region_grow(region_coarsen(ground->reshaped, level), OCCLUSION_RADIUS), grid_at(info, level));
    sweep.occlusion_origin[0] = stale.x;
    sweep.occlusion_origin[1] = stale.z;

    const karst_binding bindings[] = {{.buffer = pass->frame_uniforms},
                                      {.view = maps->shadows.view},
                                      {.view = maps->occlusion.view},
                                      {.buffer = pass->cave_pool}};
    WGPUBindGroup outputs = karst_bind_group(pass->gpu, pass->layout, bindings, ARRAY_COUNT(bindings));
    WGPUComputePassEncoder compute = karst_begin_compute_pass(pass->timer, pass->encoder, KARST_PASS_LIGHT);
    wgpuComputePassEncoderSetBindGroup(compute, 0, outputs, 0, NULL);
    wgpuComputePassEncoderSetBindGroup(compute, 1, ground->group, 0, NULL);
    wgpuComputePassEncoderSetPipeline(compute, pass->sweep);
    wgpuComputePassEncoderDispatchWorkgroups(compute, (uint32_t)divide_up(sweep.size[1] + SPARE_LINES, SWEEP_GROUP), 1,
                                             1);
    if (!region_is_empty(stale)) {
        wgpuComputePassEncoderSetPipeline(compute, pass->occlude);
        wgpuComputePassEncoderDispatchWorkgroups(compute, (uint32_t)divide_up(stale.width, OCCLUSION_GROUP),
                                                 (uint32_t)divide_up(stale.depth, OCCLUSION_GROUP), 1);
    }
    wgpuComputePassEncoderEnd(compute);
    wgpuComputePassEncoderRelease(compute);
    wgpuBindGroupRelease(outputs);
    maps->sweep = sweep;
    maps->scale = info->transform.scale;
    ground->reshaped = (karst_region){0};
}
