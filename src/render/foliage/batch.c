#include "render/foliage/batch.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"

#include <string.h>

/** Radii on screen, in pixels, below which the next level takes over. */
#define FULL_MESH_PIXELS 170.0
#define SIMPLE_MESH_PIXELS 50.0
/** A level gives way sooner where it would otherwise put more triangles than this around the eye. */
#define TRIANGLE_BUDGET 2e6
/** Levels cross-fade up to this multiple of their distance: PLANT_FADE in plant.wgsl. */
#define FADE 1.15
/** Nearer than this, a speck's depth cannot be stored: PLANT_NEAREST_SPECK in plant.wgsl, with room to spare. */
#define NEAREST_SPECK 200.0

enum { LISTED_BYTES = 48, MOST_MESHES = 200000, MOST_IMPOSTORS = 2000000 };

/** PlantJob in plant.wgsl: one tile. */
typedef struct plant_job {
    float origin[3];
    uint32_t first, count, seed, unused[2];
} plant_job;

/** PlantBatch in plant.wgsl. */
typedef struct batch_uniforms {
    float matrix[16];
    float planes[6][4];
    figure_shape shape;
    float east[3], height_scale;
    float north[3], draw_distance;
    float to_light[3], sink;
    float to_sun[3], variation;
    float ends[PLANT_LEVELS], fixed_distance;
    uint32_t firsts[PLANT_LEVELS + 1];
    float scales[2], wind_strength, wind_phase;
    float wind_height;
    uint32_t aligned, job_count, occluded;
    uint32_t index_counts[MESH_LEVELS];
    float sway, padding;
    karst_model_foot foot;
    float end_padding;
} batch_uniforms;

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

static double budget_distance(const karst_stand *stand, uint32_t level) {
    const karst_scatter_entry *entry = stand->info->entry;
    const double triangles = stand->figure.index_counts[level] / 3.0;
    return sqrt(TRIANGLE_BUDGET / (KARST_PI * entry->density * triangles));
}

/** The distances at which each level ends. A map has one level for all, by the size of its texels. */
static void choose_levels(const karst_stand *stand, const plant_view *view, batch_uniforms *uniforms) {
    const karst_scatter_entry *entry = stand->info->entry;
    const double radius = stand->figure.shape.radius * mix(entry->scale.low, entry->scale.high, 0.5);
    const bool for_eye = view->index == EYE_VIEW;
    const double focal = for_eye ? view->focal_pixels : 1;
    const double bias = for_eye ? view->lod_bias : 1;
    double full = radius * focal / FULL_MESH_PIXELS;
    double simple = radius * focal / SIMPLE_MESH_PIXELS;
    const bool has_simple = stand->figure.index_counts[1] > 0;
    // A map's texels stand in for pixels, as if seen from their own size away.
    const double reach_to_distance = for_eye ? 1 : 2.0 / CANOPY_SIDE;
    full = min_double(full, budget_distance(stand, 0) * reach_to_distance);
    simple = max_double(min_double(simple, budget_distance(stand, has_simple) * reach_to_distance), full);
    if (for_eye && entry->lod_distance > 0) {
        full = entry->lod_distance;
        simple = max_double(simple, has_simple ? 2 * full : full);
    }
    uniforms->ends[0] = (float)(bias * (has_simple ? full : simple));
    uniforms->ends[1] = (float)(bias * simple);
    const double speck = view->speck_pixels > 0 ? radius * focal / view->speck_pixels : 1e30;
    uniforms->ends[2] = (float)max_double(max_double(speck, NEAREST_SPECK), FADE * bias * simple);
    if (!for_eye) {
        const float texel = (float)view->texel;
        uniforms->fixed_distance = texel < uniforms->ends[0] ? 1.0F : texel < uniforms->ends[1] ? 3.0F : 5.0F;
        memcpy(uniforms->ends, (float[PLANT_LEVELS]){2, 4, 1e30F}, sizeof uniforms->ends);
    }
}

static batch_uniforms describe(const karst_stand *stand, const plant_view *view) {
    const karst_scatter_entry *entry = stand->info->entry;
    const karst_wind wind = stand->figure.wind;
    batch_uniforms uniforms = {.shape = stand->figure.shape,
                               .foot = stand->figure.foot,
                               .height_scale = (float)karst_terrain_get_info(stand->pool.terrain)->transform.scale.y,
                               .draw_distance = (float)min_double(stand->pool.draw_distance, 1e30),
                               .sink = view->index < CANOPY_SUN_MAPS ? 0.3F * stand->figure.shape.half_width : 0,
                               .variation = (float)entry->color_variation,
                               .scales = {(float)entry->scale.low, (float)entry->scale.high},
                               .wind_strength = view->index == EYE_VIEW ? (float)wind.strength : 0,
                               // The gusts repeat after ten swings.
                               .wind_phase = (float)(2 * KARST_PI * fmod(wind.frequency * view->time, 10)),
                               .wind_height = (float)wind.height,
                               .sway = (float)stand->figure.sway,
                               .aligned = entry->align_to_normal,
                               .occluded = view->index == EYE_VIEW && view->culling,
                               .index_counts = {stand->figure.index_counts[0], stand->figure.index_counts[1]}};
    memcpy(uniforms.matrix, view->matrix, sizeof uniforms.matrix);
    store_vec3(uniforms.to_light, view->to_light);
    store_vec3(uniforms.to_sun, view->to_sun);
    find_planes(view, uniforms.planes);
    choose_levels(stand, view, &uniforms);
    return uniforms;
}

/** The tiles of a stand, as a view sees them. */
typedef struct survey {
    karst_stand *stand;
    batch_uniforms *uniforms;
    karst_vec3 origin, east, north; /**< The corner of tile (0, 0), and a tile's sides. */
    double level_radius, reach;
    uint64_t counts[PLANT_LEVELS]; /**< The most that each level can list. */
    uint32_t instance_count;
} survey;

static void consider_tile(survey *self, const tile_slot *slot) {
    batch_uniforms *uniforms = self->uniforms;
    const karst_vec3 corner = vec3_along(vec3_along(self->origin, self->east, slot->x), self->north, slot->z);
    karst_vec3 centre = vec3_along(corner, vec3_add(self->east, self->north), 0.5);
    centre.y += mix(slot->low, slot->high, 0.5) * uniforms->height_scale;
    const double half_height = 0.5 * (slot->high - slot->low) * uniforms->height_scale;
    const double radius = sqrt(self->level_radius * self->level_radius + half_height * half_height) + self->reach;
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
        if (nearest <= FADE * uniforms->ends[level] && (level == 0 || farthest >= uniforms->ends[level - 1])) {
            self->counts[level] += slot->count;
        }
    }
    plant_job *job = &self->stand->jobs[uniforms->job_count++];
    *job =
        (plant_job){.first = slot->first, .count = slot->count, .seed = (uint32_t)slot->x * 7919U + (uint32_t)slot->z};
    store_vec3(job->origin, corner);
    self->instance_count += slot->count;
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
static void survey_tiles(survey *self, const plant_view *view) {
    const karst_tile_pool *pool = &self->stand->pool;
    const double size = self->stand->info->tile_size;
    const karst_vec3 zero = karst_local_to_world(pool->terrain, (karst_vec3){0, 0, 0});
    self->origin = vec3_subtract(zero, view->eye);
    self->east = vec3_subtract(karst_local_to_world(pool->terrain, (karst_vec3){size, 0, 0}), zero);
    self->north = vec3_subtract(karst_local_to_world(pool->terrain, (karst_vec3){0, 0, size}), zero);
    self->level_radius =
        (0.5 + (double)KARST_TILE_MARGIN / KARST_TILE_STEPS) * vec3_length(vec3_add(self->east, self->north));
    store_vec3(self->uniforms->east, self->east);
    store_vec3(self->uniforms->north, self->north);

    const karst_region window = pool->window;
    const karst_vec3 eye = karst_world_to_local(pool->terrain, view->eye);
    const int32_t eye_x = (int32_t)clamp_double(floor(eye.x / size), window.x, window.x + window.width - 1);
    const int32_t eye_z = (int32_t)clamp_double(floor(eye.z / size), window.z, window.z + window.depth - 1);
    for (int32_t row = 0; row < window.depth; row++) {
        const int32_t z = outward(row, eye_z, window.z, window.depth);
        for (int32_t column = 0; column < window.width; column++) {
            const tile_slot *slot = pool_slot(pool, outward(column, eye_x, window.x, window.width), z);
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
    const size_t tile_count = (size_t)stand->pool.columns * (size_t)stand->pool.rows;
    if (!karst_reserve(&gpu->host, (void *)&stand->jobs, &stand->job_capacity, tile_count, sizeof(plant_job))) {
        return KARST_FAIL_MEMORY(error);
    }
    batch_uniforms uniforms = describe(stand, view);
    survey tiles = {.stand = stand, .uniforms = &uniforms, .reach = stand_reach(stand)};
    survey_tiles(&tiles, view);
    if (uniforms.job_count == 0) {
        return KARST_OK;
    }
    for (int level = 0; level < PLANT_LEVELS; level++) {
        const double most = level < MESH_LEVELS ? MOST_MESHES : MOST_IMPOSTORS;
        uniforms.firsts[level + 1] = uniforms.firsts[level] + (uint32_t)min_double((double)tiles.counts[level], most);
        batch->lists[level] = tiles.counts[level] > 0 && (level == MESH_LEVELS || uniforms.index_counts[level] > 0);
    }
    const uint64_t list_bytes = LIST_HEAD_BYTES + (uniforms.firsts[PLANT_LEVELS] + (uint64_t)1) * LISTED_BYTES;
    const size_t job_bytes = uniforms.job_count * sizeof(plant_job);
    KARST_TRY(
        reserve_buffer(gpu, &stand->lists, list_bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect, error));
    KARST_TRY(reserve_buffer(gpu, &batch->jobs, job_bytes, WGPUBufferUsage_Storage, error));
    KARST_TRY(reserve_buffer(gpu, &batch->uniforms, sizeof uniforms, WGPUBufferUsage_Uniform, error));
    wgpuQueueWriteBuffer(gpu->queue, batch->jobs, 0, stand->jobs, job_bytes);
    wgpuQueueWriteBuffer(gpu->queue, batch->uniforms, 0, &uniforms, sizeof uniforms);
    batch->job_count = uniforms.job_count;
    batch->instance_count = tiles.instance_count;
    return KARST_OK;
}
