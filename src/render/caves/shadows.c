#include "render/caves/shadows.h"

/** How many cells each map covers to each side of the eye. */
static const double RADII[CAVE_MAPS] = {48, 240, 2400};

karst_status karst_cave_shadows_create(karst_cave_shadows *shadows, karst_gpu *gpu, karst_error *error) {
    const karst_texture_desc depth = {.width = CAVE_MAP_SIDE,
                                      .height = CAVE_MAP_SIDE,
                                      .format = CAVE_MAP_FORMAT,
                                      .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc};
    return karst_texture_create(gpu, &depth, &shadows->depth, error);
}

/** In world space, around a box of field space. */
static karst_sphere sphere_around(const karst_terrain *terrain, karst_box box) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_vec3 spacing = {info->spacing_x, 1, info->spacing_z};
    const karst_vec3 half = vec3_multiply(vec3_scale(vec3_subtract(box.max, box.min), 0.5), spacing);
    const karst_vec3 corner =
        vec3_subtract(vec3_multiply(box.min, spacing), (karst_vec3){info->width / 2, 0, info->depth / 2});
    return (karst_sphere){karst_point_to_world(terrain, vec3_add(corner, half)),
                          vec3_length(vec3_multiply(half, info->transform.scale))};
}

void karst_cave_shadows_lay_out(karst_cave_shadows *shadows, const karst_terrain *terrain, karst_box field_box,
                                karst_vec3 eye, karst_vec3 to_sun, karst_canopy_uniforms uniforms[CAVE_MAPS]) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const double cell =
        min_double(info->spacing_x * info->transform.scale.x, info->spacing_z * info->transform.scale.z);
    const karst_sphere all = sphere_around(terrain, field_box);
    const karst_transform now = info->transform, then = shadows->transform;
    if (now.yaw != then.yaw || !vec3_equal(now.position, then.position) || !vec3_equal(now.scale, then.scale)) {
        karst_cave_shadows_invalidate(shadows);
    }
    shadows->transform = now;
    bool all_covered = field_box.min.x > field_box.max.x;
    for (int i = 0; i < CAVE_MAPS; i++) {
        karst_canopy_map *map = &shadows->wanted[i];
        const double radius = RADII[i] * cell;
        if (all_covered) {
            *map = (karst_canopy_map){0};
        } else if (all.radius <= radius) {
            *map = karst_canopy_map_at(to_sun, all.centre, 1.02 * all.radius);
            all_covered = true;
        } else {
            *map = karst_canopy_map_following(to_sun, eye, radius);
            map->reach = i + 1 < CAVE_MAPS ? 0.88 * radius : map->reach;
        }
        uniforms[i] = karst_canopy_uniforms_of(map, eye);
        uniforms[i].texel = (float)(2 * map->radius / CAVE_MAP_SIDE);
    }
}

static bool casts_into(const karst_canopy_map *map, const karst_terrain *terrain, karst_box box) {
    const karst_sphere around = sphere_around(terrain, box);
    const double off_centre = max_double(fabs(vec3_dot(around.centre, map->axes[0]) - map->centre.x),
                                         fabs(vec3_dot(around.centre, map->axes[1]) - map->centre.y));
    return off_centre <= map->radius + around.radius;
}

void karst_cave_shadows_invalidate_box(karst_cave_shadows *shadows, const karst_terrain *terrain, karst_box box) {
    for (int i = 0; i < CAVE_MAPS && box.min.x <= box.max.x; i++) {
        shadows->drawn[i].radius = casts_into(&shadows->drawn[i], terrain, box) ? 0 : shadows->drawn[i].radius;
    }
}

/** The instance tells the shader which map it draws. */
static void draw_casters(const karst_gpu_ground *ground, const karst_canopy_map *map, uint32_t instance,
                         WGPURenderPassEncoder pass) {
    const karst_cave_chunks *chunks = &ground->list->caves.chunks;
    const double half_texel = map->radius / CAVE_MAP_SIDE / karst_terrain_get_info(ground->terrain)->transform.scale.y;
    wgpuRenderPassEncoderSetIndexBuffer(pass, ground->pools->buffers[KARST_POOL_CAVE_INDICES], WGPUIndexFormat_Uint32,
                                        0, WGPU_WHOLE_SIZE);
    for (size_t i = 0; i < chunks->resident_count; i++) {
        const karst_cave_draw draw = cave_chunk_draw(chunks->resident[i], half_texel);
        if (draw.index_count > 0 && casts_into(map, ground->terrain, chunks->resident[i]->box)) {
            wgpuRenderPassEncoderDrawIndexed(pass, draw.index_count, 1, draw.first_index, 0, instance);
        }
    }
}

static bool is_drawn(const karst_canopy_map *wanted, const karst_canopy_map *drawn) {
    return wanted->radius == drawn->radius && vec3_equal(wanted->centre, drawn->centre) &&
           vec3_equal(wanted->axes[2], drawn->axes[2]);
}

void karst_cave_shadows_encode(karst_cave_shadows *shadows, const karst_gpu_ground *ground, const karst_frame *frame,
                               const karst_pipeline *pipeline) {
    for (uint32_t i = 0; i < CAVE_MAPS; i++) {
        const karst_canopy_map *map = &shadows->wanted[i];
        if (map->radius == 0 || is_drawn(map, &shadows->drawn[i])) {
            continue;
        }
        const WGPURenderPassDepthStencilAttachment depth = depth_attachment(shadows->depth.view, true);
        WGPURenderPassEncoder drawing =
            karst_frame_begin_render(frame, &(WGPURenderPassDescriptor){.depthStencilAttachment = &depth});
        karst_frame_use(frame, drawing, pipeline, NULL);
        draw_casters(ground, map, i, drawing);
        karst_frame_end_render(drawing);
        karst_gpu_copy_to_buffer(frame->encoder, shadows->depth.texture, karst_frame_cave_pool(frame),
                                 (uint64_t)4 * i * CAVE_MAP_WORDS, 2 * CAVE_MAP_SIDE);
        shadows->drawn[i] = *map;
    }
}
