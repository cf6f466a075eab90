#include "render/passes/light_maps.h"

#include "core/base/error.h"
#include "core/base/vec3.h"
#include "render/light/dome.h"
#include "render/passes/renderer.h"

#include <string.h>

/** As in light_maps.wgsl. */
enum { SWEEP_GROUP = 32, OCCLUSION_GROUP = 8, OCCLUSION_RADIUS = 56, SPARE_LINES = 2 };

static karst_region occlusion_texels(const karst_light_map *map) {
    const int32_t step = 1 << (map->occlusion_level - map->level);
    return (karst_region){0, 0, divide_up(map->cells.width, step) + 1, divide_up(map->cells.depth, step) + 1};
}

extern const char karst_light_maps_wgsl[];

#define LIGHT_MAP_PROGRAM(entry)                                                                                       \
    {                                                                                                                  \
        .compute = (entry), .parts = {WGSL_GROUND, karst_gaps_wgsl, karst_light_maps_wgsl},                            \
        .groups = {GROUP_OWN, GROUP_GROUND}, .bindings = {BIND_UNIFORM, BIND_OUTPUT_STORAGE, BIND_STORAGE},            \
    }

static const karst_program SWEEP = LIGHT_MAP_PROGRAM("sweep_shadows");
static const karst_program OCCLUDE = LIGHT_MAP_PROGRAM("occlude_sky");

karst_status karst_light_maps_create(karst_light_maps *maps, karst_gpu *gpu, const karst_gpu_ground *ground,
                                     karst_error *error) {
    *maps = (karst_light_maps){.sweep = {.count = ground->light.count}};
    uint32_t words = 0;
    for (int32_t i = 0; i < ground->light.count; i++) {
        const karst_light_window *window = &ground->light.items[i];
        const karst_region cells = window->cells; // A window never grows beyond this size.
        const bool halved = max_int(cells.width, cells.depth) > 768;
        karst_light_map *map = &maps->sweep.maps[i];
        *map = (karst_light_map){.cells = cells,
                                 .level = (uint32_t)window->level,
                                 .occlusion_level = (uint32_t)window->level + halved,
                                 .shadow_word = words};
        map->occlusion_word = words + (uint32_t)((cells.width + 1 + SPARE_LINES) * (cells.depth + 1 + SPARE_LINES));
        words = map->occlusion_word + (uint32_t)region_area(occlusion_texels(map));
    }
    return karst_buffer_create(gpu, words * sizeof(uint32_t), WGPUBufferUsage_Storage, &maps->buffer, error);
}

void karst_light_maps_destroy(karst_light_maps *maps, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &maps->buffer);
}

static double rise_at(double degrees) {
    return tan(clamp_double(degrees, 0.05, 89.5) * KARST_PI / 180);
}

static void aim_sweep(karst_sweep *sweep, const karst_gpu_ground *ground, karst_sun sun, double sun_size) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    const karst_vec3 scale = info->transform.scale;
    const karst_vec3 level = karst_to_terrain_axes(ground->terrain, karst_compass_direction(sun.azimuth, 0));
    const karst_vec3 to_sun = {level.x / (info->spacing_x * scale.x), rise_at(sun.elevation) / scale.y,
                               level.z / (info->spacing_z * scale.z)};
    const bool swapped = fabs(to_sun.z) > fabs(to_sun.x);
    const double along = swapped ? to_sun.z : to_sun.x;
    const double run = 1 / fabs(along) / scale.y;
    sweep->shear = (float)(-(swapped ? to_sun.x : to_sun.z) / fabs(along));
    sweep->swapped = swapped;
    sweep->flipped = along > 0;
    sweep->drops[0] = (float)(run * rise_at(sun.elevation + sun_size / 2));
    sweep->drops[1] = (float)(run * rise_at(sun.elevation - sun_size / 2));
    store_vec3(sweep->to_sun, to_sun);
}

static bool same_sun(const karst_sweep *a, const karst_sweep *b) {
    return a->to_sun[0] == b->to_sun[0] && a->to_sun[1] == b->to_sun[1] && a->to_sun[2] == b->to_sun[2] &&
           a->drops[0] == b->drops[0];
}

/** The texels of a map's occlusion that some changed samples reach. */
static karst_region occluded_by(const karst_light_map *map, karst_region samples) {
    karst_region texels = region_grow(region_coarsen(samples, (int32_t)map->occlusion_level), OCCLUSION_RADIUS);
    texels.x -= map->cells.x >> (map->occlusion_level - map->level);
    texels.z -= map->cells.z >> (map->occlusion_level - map->level);
    return region_intersect(texels, occlusion_texels(map));
}

/** Marks the work of this frame. While time advances it updates one window, besides those that moved or are invalid. */
static void choose_work(karst_light_maps *maps, karst_gpu_ground *ground) {
    karst_light_windows *windows = &ground->light;
    const int32_t start = maps->next_window;
    bool may_update = true;
    for (int32_t step = 0; step < windows->count; step++) {
        const int32_t i = (start + step) % windows->count;
        karst_light_window *window = &windows->items[i];
        karst_light_map *map = &maps->sweep.maps[i];
        map->swept = false;
        map->occluded = (karst_region){0};
        if (i < windows->first) {
            continue;
        }
        if (memcmp(&map->cells, &window->cells, sizeof map->cells) != 0) {
            map->cells = window->cells;
            map->occluded = occlusion_texels(map);
        } else if (may_update || !maps->is_valid[i]) {
            map->occluded = occluded_by(map, window->changed_samples);
        } else {
            continue;
        }
        map->swept = !maps->is_valid[i] || window->shadows_stale || !region_is_empty(map->occluded);
        maps->is_valid[i] = true;
        window->changed_samples = (karst_region){0};
        window->shadows_stale = false;
        if (map->swept && ground->gradual) {
            may_update = false;
            maps->next_window = i + 1;
        }
    }
}

/** Encodes the work that changes of sun and ground call for. */
static karst_status encode_light_maps(karst_frame *frame, karst_error *error) {
    karst_scene *scene = &frame->renderer->scene;
    karst_light_maps *maps = &scene->light_maps;
    karst_gpu_ground *ground = &scene->ground;
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    const karst_vec3 scale = info->transform.scale;
    const bool same_heights = info->heights.low == maps->heights.low && info->heights.high == maps->heights.high;
    const karst_sweep before = maps->sweep;
    karst_sweep *sweep = &maps->sweep;
    aim_sweep(sweep, ground, scene->sky.shadow_suns[SHADOWS_OF_GROUND], scene->sky.environment.sun_size);
    sweep->first = ground->light.first;
    for (int32_t i = 0; i < sweep->count; i++) {
        maps->is_valid[i] &= same_heights && same_sun(sweep, &before);
        if (!vec3_equal(maps->scale, scale)) {
            sweep->maps[i].cells = (karst_region){0};
        }
    }
    maps->scale = scale;
    maps->heights = info->heights;
    choose_work(maps, ground);
    frame->uniforms.sweep = *sweep;
    int32_t lines = 0;
    karst_region stale = {0};
    for (const karst_light_map *map = sweep->maps; map < sweep->maps + sweep->count; map++) {
        const int32_t across = sweep->swapped ? map->cells.width : map->cells.depth;
        lines = max_int(lines, map->swept ? across + 1 + SPARE_LINES : 0);
        stale = region_union(stale, (karst_region){0, 0, map->occluded.width, map->occluded.depth});
    }
    const karst_binding bindings[] = {{.buffer = frame->renderer->frame_uniforms},
                                      {.buffer = maps->buffer},

                                      {.buffer = karst_frame_cave_pool(frame)}};
    if (lines > 0) {
        const uint32_t workgroups[3] = {(uint32_t)divide_up(lines, SWEEP_GROUP), 1, (uint32_t)sweep->count};
        const karst_variant variant = {.program = &SWEEP, .caves = frame->has_caves};
        KARST_TRY(karst_frame_dispatch(frame, variant, bindings, workgroups, error));
    }
    if (!region_is_empty(stale)) {
        const uint32_t workgroups[3] = {(uint32_t)divide_up(stale.width, OCCLUSION_GROUP),
                                        (uint32_t)divide_up(stale.depth, OCCLUSION_GROUP), (uint32_t)sweep->count};
        KARST_TRY(karst_frame_dispatch(frame, (karst_variant){.program = &OCCLUDE}, bindings, workgroups, error));
    }
    return KARST_OK;
}

/** A scale that no terrain has makes the next frame redo everything. */
static void forget_light_maps(karst_renderer *renderer) {
    renderer->scene.light_maps.scale = (karst_vec3){0, 0, 0};
}

const karst_frame_pass karst_light_map_pass = {
    .timed_as = KARST_PASS_LIGHT, .shaded_only = true, .encode = encode_light_maps, .abandon = forget_light_maps};
