/** Instances by tile and by region. */
#include "karst/query.h"
#include "core/base/vec3.h"
#include "core/scatter/scatter.h"

#include <string.h>

static int32_t tile_at(double tiles, int32_t first, int32_t count) {
    return (int32_t)floor(clamp_double(tiles, first - 1, first + count));
}

karst_region karst_tiles_over(const karst_sowing *sowing, karst_vec2 low, karst_vec2 high) {
    const karst_region all = sowing->info.tiles;
    const double size = sowing->info.tile_size;
    const double margin = (double)KARST_TILE_MARGIN / KARST_TILE_STEPS;
    return region_intersect(all, region_between(tile_at(low.x / size - margin, all.x, all.width),
                                                tile_at(low.z / size - margin, all.z, all.depth),
                                                tile_at(high.x / size + margin, all.x, all.width) + 1,
                                                tile_at(high.z / size + margin, all.z, all.depth) + 1));
}

/** For part of a grid that cuts the terrain into so many columns and rows. Blending reaches one element further. */
static karst_region tiles_reading(const karst_sowing *sowing, const karst_terrain_info *info, karst_region changed,
                                  double columns, double rows) {
    if (region_is_empty(changed)) {
        return (karst_region){0, 0, 0, 0};
    }
    const karst_region reach = region_grow(changed, 1);
    return karst_tiles_over(sowing,
                            (karst_vec2){(reach.x / columns - 0.5) * info->width, (reach.z / rows - 0.5) * info->depth},
                            (karst_vec2){((reach.x + reach.width) / columns - 0.5) * info->width,
                                         ((reach.z + reach.depth) / rows - 0.5) * info->depth});
}

karst_region karst_scatter_changed_tiles(const karst_scatter *scatter, uint32_t entry, const karst_change *change) {
    if (entry >= scatter->sowing_count) {
        return (karst_region){0, 0, 0, 0};
    }
    const karst_sowing *sowing = &scatter->sowings[entry];
    const karst_terrain_info *info = karst_terrain_get_info(scatter->terrain);
    const karst_region cells =
        region_union(region_union(change->normals, change->holes), region_union(change->cleared, change->caves));
    return region_union(tiles_reading(sowing, info, cells, info->samples_x - 1, info->samples_z - 1),
                        tiles_reading(sowing, info, change->weights, info->texels_x, info->texels_z));
}

uint32_t karst_scatter_read_tile(const karst_scatter *scatter, uint32_t entry, int32_t x, int32_t z,
                                 karst_packed_instance *instances) {
    if (entry >= scatter->sowing_count) {
        return 0;
    }
    const karst_sowing *sowing = &scatter->sowings[entry];
    const karst_region all = sowing->info.tiles;
    if (x < all.x || z < all.z || x >= all.x + all.width || z >= all.z + all.depth) {
        return 0;
    }
    if (!sowing->held || scatter->revision != karst_terrain_get_info(scatter->terrain)->revision) {
        return karst_place_tile(scatter, sowing, x, z, instances);
    }
    const held_tile *tile = &sowing->held[region_index(all, x, z)];
    if (tile->count > 0) {
        memcpy(instances, tile->instances, tile->count * sizeof *instances);
    }
    return tile->count;
}

void karst_instance_axes(const karst_instance *instance, karst_vec3 axes[3]) {
    const karst_vec3 heading = {karst_sin_degrees(instance->yaw), 0, karst_cos_degrees(instance->yaw)};
    axes[0] = vec3_normalize(vec3_cross(instance->up, heading));
    axes[1] = instance->up;
    axes[2] = vec3_cross(axes[0], instance->up);
}

typedef struct visit {
    const karst_scatter *scatter;
    karst_vec2 low, high;
    karst_instance_callback *callback;
    void *user;
    uint64_t count;
} visit;

/** Fills in all but the position on the map. */
static void unpack(const karst_scatter *scatter, karst_packed_instance packed, int32_t tile_x, int32_t tile_z,
                   karst_instance *instance) {
    const karst_terrain *terrain = scatter->terrain;
    const karst_scatter_entry *entry = &scatter->sowings[instance->entry].entry;
    const karst_vec3 at = instance->position;
    instance->position.y = karst_height_at(terrain, at.x, at.z);
    instance->up = entry->align_to_normal ? karst_normal_at(terrain, at.x, at.z) : (karst_vec3){0, 1, 0};
    const double yaw = packed.yaw * (360.0 / 65536) + karst_terrain_get_info(terrain)->transform.yaw;
    instance->yaw = yaw - 360 * floor(yaw / 360);
    instance->scale = min_double(mix(entry->scale.low, entry->scale.high, packed.scale / 255.0), entry->scale.high);
    const uint32_t column = (uint32_t)(tile_x * TILE_PLOTS + packed.slot % TILE_PLOTS);
    const uint32_t row = (uint32_t)(tile_z * TILE_PLOTS + packed.slot / TILE_PLOTS);
    instance->id = (uint64_t)row << 32 | column;
}

static bool visit_tile(visit *self, uint32_t entry, int32_t tile_x, int32_t tile_z) {
    const karst_sowing *sowing = &self->scatter->sowings[entry];
    karst_packed_instance packed[KARST_TILE_INSTANCES];
    const uint32_t count = karst_scatter_read_tile(self->scatter, entry, tile_x, tile_z, packed);
    for (uint32_t i = 0; i < count; i++) {
        const karst_vec3 local = {unpack_coordinate(sowing, tile_x, packed[i].x), 0,
                                  unpack_coordinate(sowing, tile_z, packed[i].z)};
        const karst_vec3 at = karst_local_to_world(self->scatter->terrain, local);
        if (at.x < self->low.x || at.x >= self->high.x || at.z < self->low.z || at.z >= self->high.z) {
            continue;
        }
        self->count++;
        if (self->callback) {
            karst_instance instance = {.position = at, .entry = entry};
            unpack(self->scatter, packed[i], tile_x, tile_z, &instance);
            if (!self->callback(self->user, &instance)) {
                return false;
            }
        }
    }
    return true;
}

static karst_box local_bounds(const visit *self) {
    const karst_terrain *terrain = self->scatter->terrain;
    const karst_box ground = karst_terrain_bounds(terrain);
    karst_box bounds = {{INFINITY, 0, INFINITY}, {-INFINITY, 0, -INFINITY}};
    for (int corner = 0; corner < 4; corner++) {
        const karst_vec3 world = {clamp_double(corner % 2 ? self->high.x : self->low.x, ground.min.x, ground.max.x), 0,
                                  clamp_double(corner / 2 ? self->high.z : self->low.z, ground.min.z, ground.max.z)};
        const karst_vec3 local = karst_world_to_local(terrain, world);
        bounds = (karst_box){vec3_min(bounds.min, local), vec3_max(bounds.max, local)};
    }
    return bounds;
}

uint64_t karst_scatter_visit(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner, karst_vec2 opposite,
                             karst_instance_callback *callback, void *user) {
    if (isnan(corner.x) || isnan(corner.z) || isnan(opposite.x) || isnan(opposite.z)) {
        return 0;
    }
    visit self = {.scatter = scatter,
                  .low = {min_double(corner.x, opposite.x), min_double(corner.z, opposite.z)},
                  .high = {max_double(corner.x, opposite.x), max_double(corner.z, opposite.z)},
                  .callback = callback,
                  .user = user};
    const karst_box bounds = local_bounds(&self);
    for (uint32_t i = 0; i < scatter->sowing_count; i++) {
        if (entry != i && entry != KARST_ALL_ENTRIES) {
            continue;
        }
        const karst_region tiles = karst_tiles_over(&scatter->sowings[i], (karst_vec2){bounds.min.x, bounds.min.z},
                                                    (karst_vec2){bounds.max.x, bounds.max.z});
        for (int32_t z = tiles.z; z < tiles.z + tiles.depth; z++) {
            for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
                if (!visit_tile(&self, i, x, z)) {
                    return self.count;
                }
            }
        }
    }
    return self.count;
}

typedef struct collection {
    karst_instance *instances;
    size_t count, capacity;
} collection;

static bool collect(void *user, const karst_instance *instance) {
    collection *self = user;
    if (self->count < self->capacity) {
        self->instances[self->count++] = *instance;
    }
    return true;
}

uint64_t karst_scatter_query(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner, karst_vec2 opposite,
                             karst_instance *instances, size_t capacity) {
    collection found = {instances, 0, capacity};
    return karst_scatter_visit(scatter, entry, corner, opposite, instances && capacity > 0 ? collect : NULL, &found);
}
