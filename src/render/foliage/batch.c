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
                                     .focal_pixels = (float)view->focal_pixels,
                                     .occluded = view->index == EYE_VIEW && view->culling,
                                     .foot = {info->foot.reach, info->foot.depth, info->foot.deepest}};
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

/** The tiles of a stand, as a view sees them. */
typedef struct tile_survey {
    karst_stand *stand;
    plant_batch_uniforms *uniforms;
    karst_vec3 origin, east, north; /**< The corner of tile (0, 0), and a tile's sides. */
    double level_radius, reach;
    uint64_t counts[PLANT_LEVELS]; /**< The most that each level can list. */
    double nearests[PLANT_LEVELS]; /**< And the nearest to the eye that any of them can come. */
    uint32_t instance_count;
} tile_survey;

/** Adds a job whose instances are within a sphere, if the view may see any. */
static void consider_job(tile_survey *self, plant_job job, karst_vec3 centre, double radius) {
    plant_batch_uniforms *uniforms = self->uniforms;
    for (int side = 0; side < 6; side++) {
        const float *plane = uniforms->planes[side];
        if (vec3_dot(centre, (karst_vec3){plane[0], plane[1], plane[2]}) + plane[3] < -radius) {
            return;
        }
    }
    const double distance = vec3_length(centre);
    if (distance - radius > uniforms->draw_distance) {
        return;
    }
    const double nearest = uniforms->fixed_distance > 0 ? uniforms->fixed_distance : distance - radius;
    const double farthest = uniforms->fixed_distance > 0 ? uniforms->fixed_distance : distance + radius;
    for (int level = 0; level < PLANT_LEVELS; level++) {
        if (nearest <= KARST_LOD_FADE * uniforms->ends[level] &&
            (level == 0 || farthest >= uniforms->ends[level - 1])) {
            self->counts[level] += job.count;
            self->nearests[level] = min_double(self->nearests[level], distance - radius);
        }
    }
    self->stand->jobs[uniforms->job_count++] = job;
    self->instance_count += job.count;
}

static void consider_tile(tile_survey *self, const karst_tile_slot *slot) {
    const double height_scale = self->uniforms->height_scale;
    const karst_vec3 corner = vec3_along(vec3_along(self->origin, self->east, slot->x), self->north, slot->z);
    karst_vec3 centre = vec3_along(corner, vec3_add(self->east, self->north), 0.5);
    centre.y += mix(slot->low, slot->high, 0.5) * height_scale;
    const double half_height = 0.5 * (slot->high - slot->low) * height_scale;
    plant_job job = {.first = slot->first, .count = slot->count, .seed = (uint32_t)slot->x * 7919U + (uint32_t)slot->z};
    store_vec3(job.origin, corner);
    consider_job(self, job, centre,
                 sqrt(self->level_radius * self->level_radius + half_height * half_height) + self->reach);
}

/** An instance that was placed by hand is a job of its own, which holds all of it. */
static void consider_by_hand(tile_survey *self, const karst_instance *instance, karst_vec3 eye) {
    const karst_terrain *terrain = self->stand->pool.window.terrain;
    const double turns = (instance->yaw - karst_terrain_get_info(terrain)->transform.yaw) / 360;
    plant_job job = {.first = (uint32_t)((turns - floor(turns)) * 65536) % 65536 |
                              (uint32_t)karst_instance_slot(instance->id) << 24,
                     .count = 1,
                     .seed = (uint32_t)instance->id,
                     .scale = (float)(instance->off_ground ? -instance->scale : instance->scale),
                     .height = (float)karst_point_to_local(terrain, instance->position).y};
    const karst_vec3 position = vec3_subtract(instance->position, eye);
    store_vec3(job.origin, position);
    consider_job(self, job, position, self->reach);
}

/** The index that comes `turn`th when going outward from `start`, through `count` from `first`. */
static int32_t outward(int32_t turn, int32_t start, int32_t first, int32_t count) {
    const int32_t before = start - first;
    const int32_t after = first + count - 1 - start;
    if (turn <= 2 * min_int(before, after)) {
        return turn % 2 ? start + (turn + 1) / 2 : start - turn / 2;
    }
    return before < after ? first + turn : first + count - 1 - turn;
}

/** Roughly from near to far, so that leaves hide what comes after them. */
static void survey_tiles(tile_survey *self, const plant_view *view) {
    const karst_tile_window *pool = &self->stand->pool.window;
    const double size = self->stand->info->tile_size;
    const karst_vec3 zero = karst_point_to_world(pool->terrain, (karst_vec3){0, 0, 0});
    self->origin = vec3_subtract(zero, view->eye);
    self->east = vec3_subtract(karst_point_to_world(pool->terrain, (karst_vec3){size, 0, 0}), zero);
    self->north = vec3_subtract(karst_point_to_world(pool->terrain, (karst_vec3){0, 0, size}), zero);
    self->level_radius =
        (0.5 + (double)KARST_TILE_MARGIN / KARST_TILE_STEPS) * vec3_length(vec3_add(self->east, self->north));
    store_vec3(self->uniforms->east, self->east);
    store_vec3(self->uniforms->north, self->north);

    const karst_region window = pool->tiles;
    const karst_vec3 eye = karst_point_to_local(pool->terrain, view->eye);
    const int32_t eye_x = (int32_t)clamp_double(floor(eye.x / size), window.x, window.x + window.width - 1);
    const int32_t eye_z = (int32_t)clamp_double(floor(eye.z / size), window.z, window.z + window.depth - 1);
    for (int32_t row = 0; row < window.depth; row++) {
        const int32_t z = outward(row, eye_z, window.z, window.depth);
        for (int32_t column = 0; column < window.width; column++) {
            const karst_tile_slot *slot = window_slot(pool, outward(column, eye_x, window.x, window.width), z);
            if (slot->count > 0) {
                consider_tile(self, slot);
            }
        }
    }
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
    tile_survey tiles = {
        .stand = stand, .uniforms = &uniforms, .reach = stand_reach(stand), .nearests = {NEVER, NEVER, NEVER}};
    survey_tiles(&tiles, view);
    for (size_t i = 0; i < stand->pool.window.by_hand_count; i++) {
        consider_by_hand(&tiles, &stand->pool.window.by_hand[i], view->eye);
    }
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
        const double level_start = level > 0 && view->index == EYE_VIEW ? uniforms.ends[level - 1] - tiles.reach : 0;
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
