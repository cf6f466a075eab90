#include "render/foliage/batch.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"

#include <string.h>

#define NEVER 1e30F

enum { MOST_MESHES = 200000, MOST_IMPOSTORS = 2000000 };

/** The four sides, and for a map both ends, with normals of unit length that point inward. */
static void find_planes(const plant_view *view, float planes[6][4]) {
    for (int side = 0; side < (view->index == EYE_VIEW ? 4 : 6) && view->culling; side++) {
        double plane[4];
        for (int column = 0; column < 4; column++) {
            const float *entries = &view->matrix[4 * (size_t)column];
            plane[column] = (side == 4 ? 0 : entries[3]) + (side % 2 ? -1.0 : 1.0) * entries[side / 2];
        }
        const double length = vec3_length((karst_vec3){plane[0], plane[1], plane[2]});
        for (int column = 0; column < 4; column++) {
            planes[side][column] = (float)(plane[column] / length);
        }
    }
}

/** A map has one level for all: that which would be drawn if its texels were pixels. */
static void choose_map_level(const karst_stand *stand, const plant_view *view, plant_batch_uniforms *uniforms) {
    double ends[KARST_MESH_LEVELS];
    karst_prototype_lod_distances(&stand->prototype.info, stand->info->entry, CANOPY_SIDE / 2.0, ends);
    const double radius = view->texel * CANOPY_SIDE / 2;
    uniforms->fixed_distance = radius < ends[0] ? 1.0F : radius < ends[1] ? 3.0F : 5.0F;
    memcpy(uniforms->ends, (float[PLANT_LEVELS]){2, 4, NEVER}, sizeof uniforms->ends);
}

/** The distances at which each level ends, and from which it is small enough for the compute rasteriser. */
static void choose_levels(const karst_stand *stand, const plant_view *view, plant_batch_uniforms *uniforms) {
    const karst_prototype *info = &stand->prototype.info;
    const splat_limits *limits = &view->splat_limits;
    double ends[KARST_MESH_LEVELS];
    karst_prototype_lod_distances(info, stand->info->entry, view->focal_pixels, ends);
    for (int level = 0; level < KARST_MESH_LEVELS; level++) {
        uniforms->ends[level] = (float)(view->lod_bias * ends[level]);
    }
    uniforms->ends[KARST_MESH_LEVELS] = NEVER;
    for (int level = 0; level < KARST_MESH_LEVELS && limits->triangle > 0; level++) {
        uniforms->splat_starts[level] = (float)(info->triangle_sizes[level] * view->focal_pixels / limits->triangle);
    }
    if (limits->solid_distance > 0) {
        uniforms->drawn_index_count = info->solid_index_count;
        uniforms->splat_starts[0] = max_float(uniforms->splat_starts[0], (float)limits->solid_distance);
    }
    const double radius_pixels = info->bounds.radius * view->focal_pixels;
    if (limits->impostor > 0) {
        uniforms->splat_starts[KARST_MESH_LEVELS] = (float)(radius_pixels / limits->impostor);
    }
    // Only what is listed can take the ground's colour.
    if (limits->tiny_impostor > 0 && !takes_ground_color(stand)) {
        uniforms->ends[KARST_MESH_LEVELS] =
            (float)max_double(radius_pixels * window_largest_scale(&stand->pool.window) / limits->tiny_impostor,
                              KARST_LOD_FADE * uniforms->ends[1]);
    }
}

static plant_batch_uniforms describe(const karst_stand *stand, const plant_view *view) {
    const karst_scatter_entry *entry = stand->info->entry;
    const karst_prototype *info = &stand->prototype.info;
    plant_batch_uniforms uniforms = {.height_scale =
                                         (float)karst_terrain_get_info(stand->pool.window.terrain)->transform.scale.y,
                                     .draw_distance = (float)min_double(stand->pool.window.draw_distance, NEVER),
                                     .sink = view->index < CANOPY_SUN_MAPS ? 0.3F * info->bounds.half_width : 0,
                                     .variation = (float)entry->color_variation,
                                     .splat_starts = {NEVER, NEVER, NEVER},
                                     .sway = (float)info->sway,
                                     .grows_upright = info->grows_upright,
                                     .scales = {(float)entry->scale.low, (float)entry->scale.high},
                                     .index_counts = {info->index_counts[0], info->index_counts[1]},
                                     .shape_count = info->shape_count,
                                     .vertex_count = info->vertex_count,
                                     .aligned = entry->align_to_normal,
                                     .wind_strength = view->index == EYE_VIEW ? (float)info->wind.strength : 0,
                                     // The gusts repeat after ten swings.
                                     .wind_phase = (float)(2 * KARST_PI * fmod(info->wind.frequency * view->time, 10)),
                                     .wind_height = (float)info->wind.height,
                                     .drawn_index_count = info->index_counts[0],
                                     .entry = stand->index,
                                     .is_built_in = !entry->model,
                                     .occluded = view->index == EYE_VIEW && view->culling,
                                     .focal_pixels = (float)view->focal_pixels,
                                     .foot_reach = info->foot.reach,
                                     .foot_depth = info->foot.depth,
                                     .foot_deepest = info->foot.deepest};
    _Static_assert(sizeof uniforms.bounds == sizeof info->bounds, "PlantBounds is karst_prototype_bounds");
    memcpy(&uniforms.bounds, &info->bounds, sizeof uniforms.bounds);
    memcpy(uniforms.ground_color, info->ground_color, sizeof uniforms.ground_color);
    memcpy(uniforms.matrix, view->matrix, sizeof uniforms.matrix);
    store_vec3(uniforms.to_light, view->to_light);
    store_vec3(uniforms.to_sun, view->to_sun);
    find_planes(view, uniforms.planes);
    (view->index == EYE_VIEW ? choose_levels : choose_map_level)(stand, view, &uniforms);
    return uniforms;
}

/** The jobs of a stand in one view. */
typedef struct job_list {
    karst_stand *stand;
    plant_batch_uniforms *uniforms;
    karst_vec3 eye;
    karst_vec3 origin, east, north; /**< The corner of tile (0, 0) less the eye, and a tile's sides. */
    uint64_t counts[PLANT_LEVELS];  /**< The most that each level can list. */
    double nearests[PLANT_LEVELS];  /**< And the nearest to the eye that any of them can come. */
    uint32_t instance_count;
} job_list;

static plant_job job_of_tile(const job_list *self, const karst_tile_slot *slot) {
    plant_job job = {.first = slot->first, .count = slot->count, .seed = (uint32_t)slot->x * 7919U + (uint32_t)slot->z};
    store_vec3(job.origin, vec3_along(vec3_along(self->origin, self->east, slot->x), self->north, slot->z));
    return job;
}

/** An instance that was placed by hand is a job of its own, which holds all of it. */
static plant_job job_by_hand(const job_list *self, const karst_instance *instance) {
    const karst_terrain *terrain = self->stand->pool.window.terrain;
    const double turns = (instance->yaw - karst_terrain_get_info(terrain)->transform.yaw) / 360;
    plant_job job = {.first = (uint32_t)((turns - floor(turns)) * 65536) % 65536 |
                              (uint32_t)karst_instance_slot(instance->id) << 24,
                     .count = 1,
                     .seed = (uint32_t)instance->id,
                     .scale = (float)(instance->off_ground ? -instance->scale : instance->scale),
                     .height = (float)karst_point_to_local(terrain, instance->position).y};
    store_vec3(job.origin, vec3_subtract(instance->position, self->eye));
    return job;
}

static void add_job(void *user, const karst_chosen_tile *chosen) {
    job_list *self = user;
    plant_batch_uniforms *uniforms = self->uniforms;
    const plant_job job = chosen->slot ? job_of_tile(self, chosen->slot) : job_by_hand(self, chosen->by_hand);
    const double nearest = uniforms->fixed_distance > 0 ? uniforms->fixed_distance : chosen->nearest;
    const double farthest = uniforms->fixed_distance > 0 ? uniforms->fixed_distance : chosen->farthest;
    for (int level = 0; level < PLANT_LEVELS; level++) {
        if (nearest <= KARST_LOD_FADE * uniforms->ends[level] &&
            (level == 0 || farthest >= uniforms->ends[level - 1])) {
            self->counts[level] += job.count;
            self->nearests[level] = min_double(self->nearests[level], chosen->nearest);
        }
    }
    self->stand->jobs[uniforms->job_count++] = job;
    self->instance_count += job.count;
}

static job_list list_jobs(karst_stand *stand, const plant_view *view, plant_batch_uniforms *uniforms) {
    const karst_tile_window *window = &stand->pool.window;
    const double size = stand->info->tile_size;
    const karst_vec3 zero = karst_point_to_world(window->terrain, (karst_vec3){0, 0, 0});
    job_list jobs = {.stand = stand,
                     .uniforms = uniforms,
                     .eye = view->eye,
                     .origin = vec3_subtract(zero, view->eye),
                     .east = vec3_subtract(karst_point_to_world(window->terrain, (karst_vec3){size, 0, 0}), zero),
                     .north = vec3_subtract(karst_point_to_world(window->terrain, (karst_vec3){0, 0, size}), zero),
                     .nearests = {NEVER, NEVER, NEVER}};
    store_vec3(uniforms->east, jobs.east);
    store_vec3(uniforms->north, jobs.north);
    karst_choose_tiles(window, &(karst_tile_choice){.prototype = &stand->prototype.info,
                                                    .viewpoint = view->viewpoint,
                                                    .horizon = view->horizon,
                                                    .draw_distance = window->draw_distance,
                                                    .least = IN_SIGHT,
                                                    .take = add_job,
                                                    .user = &jobs});
    return jobs;
}

/** What the buffer held is lost when it grows. */
static karst_status reserve_buffer(karst_gpu *gpu, WGPUBuffer *buffer, uint64_t size, uint64_t usage,
                                   karst_error *error) {
    if (*buffer && wgpuBufferGetSize(*buffer) >= size) {
        return KARST_OK;
    }
    karst_buffer_destroy(gpu, buffer);
    const karst_status status = karst_buffer_create(gpu, (size + size / 8 + 255) / 256 * 256, usage, buffer, error);
    if (status != KARST_OK) {
        karst_buffer_destroy(gpu, buffer);
    }
    return status;
}

karst_status karst_batch_prepare(karst_stand *stand, karst_gpu *gpu, const plant_view *view, karst_error *error) {
    plant_batch *batch = &stand->batches[view->index];
    const size_t most_jobs =
        (size_t)stand->pool.window.columns * (size_t)stand->pool.window.rows + stand->pool.window.by_hand_count;
    if (!karst_reserve(&gpu->host, (void *)&stand->jobs, &stand->job_capacity, most_jobs, sizeof(plant_job))) {
        return KARST_FAIL_MEMORY(error);
    }
    plant_batch_uniforms uniforms = describe(stand, view);
    const job_list tiles = list_jobs(stand, view, &uniforms);
    if (uniforms.job_count == 0) {
        return KARST_OK;
    }
    for (int level = 0; level < PLANT_LEVELS; level++) {
        const bool is_mesh = level < KARST_MESH_LEVELS;
        const double most = !is_mesh ? MOST_IMPOSTORS : uniforms.index_counts[level] > 0 ? MOST_MESHES : 0;
        const uint32_t count = (uint32_t)min_double((double)tiles.counts[level], most);
        uniforms.firsts[level + 1] = uniforms.firsts[level] + count;
        // plant_list() in plant_cull.wgsl makes the choice for each instance.
        const double start = max_double(window_largest_scale(&stand->pool.window) * uniforms.splat_starts[level], 0);
        const double level_start =
            level > 0 && view->index == EYE_VIEW ? uniforms.ends[level - 1] - stand_reach(stand) : 0;
        batch->has_draws[level] = count > 0 && max_double(tiles.nearests[level], level_start) <= start;
        batch->most_splatted[level] = uniforms.splat_starts[level] < NEVER ? count : 0;
    }
    batch->has_draws[0] &= uniforms.drawn_index_count > 0;
    batch->needs_sorting = view->index == EYE_VIEW && batch->has_draws[0] &&
                           uniforms.drawn_index_count > stand->prototype.info.solid_index_count;
    const uint64_t list_bytes = LIST_HEAD_BYTES + (uniforms.firsts[PLANT_LEVELS] + (uint64_t)1) * sizeof(plant_listed);
    const size_t job_bytes = uniforms.job_count * sizeof(plant_job);
    KARST_TRY(
        reserve_buffer(gpu, &stand->lists, list_bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect, error));
    KARST_TRY(reserve_buffer(gpu, &batch->jobs, job_bytes, WGPUBufferUsage_Storage, error));
    KARST_TRY(reserve_buffer(gpu, &batch->uniforms, sizeof uniforms, WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage,
                             error));
    wgpuQueueWriteBuffer(gpu->queue, batch->jobs, 0, stand->jobs, job_bytes);
    wgpuQueueWriteBuffer(gpu->queue, batch->uniforms, 0, &uniforms, sizeof uniforms);
    batch->job_count = uniforms.job_count;
    batch->instance_count = tiles.instance_count;
    return KARST_OK;
}
