/** Instances by tile and by region. */
#include "karst/query.h"
#include "core/base/vec3.h"
#include "core/scatter/scatter.h"

#include <string.h>

static int32_t tile_at(double tiles, int32_t first, int32_t count) {
    return (int32_t)floor(clamp_double(tiles, first - 1, first + count));
}

/** The tiles whose instances can lie in a local rectangle, which may be infinite. */
static karst_region tiles_over(const karst_prepared_entry *prepared, karst_vec2 low, karst_vec2 high) {
    const karst_region all = prepared->info.tiles;
    const double size = prepared->info.tile_size;
    const double margin = (double)KARST_TILE_MARGIN / KARST_TILE_STEPS;
    return region_intersect(all, region_between(tile_at(low.x / size - margin, all.x, all.width),
                                                tile_at(low.z / size - margin, all.z, all.depth),
                                                tile_at(high.x / size + margin, all.x, all.width) + 1,
                                                tile_at(high.z / size + margin, all.z, all.depth) + 1));
}

/** For part of a grid that cuts the terrain into so many columns and rows. Blending reaches one element further. */
static karst_area area_reading(const karst_prepared_entry *prepared, const karst_terrain_info *info,
                               karst_region changed, double columns, double rows) {
    if (region_is_empty(changed)) {
        return (karst_area){INFINITY, INFINITY, -INFINITY, -INFINITY};
    }
    const karst_region read = region_grow(changed, 1);
    const double reach = prepared->info.reach;
    return (karst_area){(read.x / columns - 0.5) * info->width - reach, (read.z / rows - 0.5) * info->depth - reach,
                        ((read.x + read.width) / columns - 0.5) * info->width + reach,
                        ((read.z + read.depth) / rows - 0.5) * info->depth + reach};
}

karst_area karst_changed_area(const karst_scatter *scatter, const karst_prepared_entry *prepared,
                              const karst_change *change) {
    const karst_terrain_info *info = karst_terrain_get_info(scatter->terrain);
    const karst_region cells =
        region_union(region_union(change->normals, change->holes), region_union(change->cleared, change->caves));
    return area_union(area_reading(prepared, info, cells, info->samples_x - 1, info->samples_z - 1),
                      area_reading(prepared, info, change->weights, info->texels_x, info->texels_z));
}

karst_region karst_scatter_changed_tiles(const karst_scatter *scatter, uint32_t entry, const karst_change *change) {
    if (entry >= scatter->entry_count) {
        return (karst_region){0, 0, 0, 0};
    }
    const karst_prepared_entry *prepared = &scatter->entries[entry];
    const karst_area area = karst_changed_area(scatter, prepared, change);
    return area.west > area.east
               ? (karst_region){0, 0, 0, 0}
               : tiles_over(prepared, (karst_vec2){area.west, area.south}, (karst_vec2){area.east, area.north});
}

/** NULL unless it is held, and up to date. */
static const held_tile *find_held(const karst_scatter *scatter, const karst_prepared_entry *prepared, int32_t x,
                                  int32_t z) {
    const bool is_fresh = prepared->held && scatter->revision == scatter->terrain->info.revision;
    return is_fresh ? &prepared->held[region_index(prepared->info.tiles, x, z)] : NULL;
}

uint32_t karst_scatter_read_tile(const karst_scatter *scatter, uint32_t entry, int32_t x, int32_t z,
                                 karst_packed_instance *instances) {
    if (entry >= scatter->entry_count) {
        return 0;
    }
    const karst_prepared_entry *prepared = &scatter->entries[entry];
    const karst_region all = prepared->info.tiles;
    if (x < all.x || z < all.z || x >= all.x + all.width || z >= all.z + all.depth) {
        return 0;
    }
    const held_tile *tile = find_held(scatter, prepared, x, z);
    if (!tile) {
        return karst_place_tile(scatter, prepared, x, z, area_everywhere(), instances);
    }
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

/** A visit to one entry. */
typedef struct entry_visit {
    const karst_scatter *scatter;
    uint32_t entry;
    karst_area area;  /**< Local. */
    karst_area world; /**< Without its east and north edges. */
    karst_instance_callback *callback;
    void *user;
    uint32_t which;
    uint64_t count;
} entry_visit;

/** The yaw and the scale come apart from the record, whose floats would round those of a grown instance. */
static bool report(entry_visit *self, const karst_instance_record *record, double yaw, double scale) {
    const karst_terrain *terrain = self->scatter->terrain;
    karst_vec3 at = karst_point_to_world(terrain, record->position);
    if (at.x < self->world.west || at.x >= self->world.east || at.z < self->world.south || at.z >= self->world.north) {
        return true;
    }
    self->count++;
    if (!self->callback) {
        return true;
    }
    const bool on_ground = record->state != INSTANCE_AT_HEIGHT;
    const bool leans = on_ground && self->scatter->entries[self->entry].entry.align_to_normal;
    const double top = on_ground ? karst_height_at(terrain, at.x, at.z) : at.y;
    const bool is_sheltered = (self->which & VISIT_AS_DRAWN) && record->state == INSTANCE_UNTOUCHED &&
                              terrain->has_caves && top - at.y > terrain->info.spacing_x * terrain->placement.scale_y;
    at.y = is_sheltered ? at.y : top;
    yaw += terrain->info.transform.yaw;
    const karst_instance instance = {.position = at,
                                     .up = leans ? karst_normal_at(terrain, at.x, at.z) : (karst_vec3){0, 1, 0},
                                     .yaw = yaw - 360 * floor(yaw / 360),
                                     .scale = scale,
                                     .id = record->id,
                                     .entry = self->entry,
                                     .off_ground = !on_ground};
    return self->callback(self->user, &instance);
}

static bool report_by_hand(void *user, const karst_instance_record *record) {
    return report(user, record, record->yaw, record->scale);
}

static bool visit_tile(entry_visit *self, const karst_prepared_entry *prepared, int32_t tile_x, int32_t tile_z) {
    karst_packed_instance placed[KARST_TILE_INSTANCES];
    const held_tile *held = find_held(self->scatter, prepared, tile_x, tile_z);
    const karst_packed_instance *packed = held ? held->instances : placed;
    const uint32_t count =
        held ? held->count : karst_place_tile(self->scatter, prepared, tile_x, tile_z, self->area, placed);
    for (uint32_t i = 0; i < count; i++) {
        const karst_vec2 place = unpack_place(prepared, tile_x, tile_z, packed[i]);
        const karst_instance_record record = {unpack_id(tile_x, tile_z, packed[i]),
                                              .position = {place.x, packed[i].y, place.z}};
        if (area_holds(self->area, place) &&
            !report(self, &record, packed[i].yaw * (360.0 / 65536), unpack_scale(prepared, packed[i]))) {
            return false;
        }
    }
    return true;
}

static bool visit_entry(entry_visit *self) {
    const uint32_t which = self->which;
    const karst_prepared_entry *prepared = &self->scatter->entries[self->entry];
    const karst_region tiles = which & VISIT_GROWN
                                   ? region_coarsen(karst_plots_over(prepared, self->area), TILE_PLOTS_SHIFT)
                                   : (karst_region){0};
    for (int32_t z = tiles.z; z < tiles.z + tiles.depth; z++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
            if (!visit_tile(self, prepared, x, z)) {
                return false;
            }
        }
    }
    return !(which & VISIT_PLACED) || karst_visit_by_hand(self->scatter, prepared, self->area, report_by_hand, self);
}

bool karst_visit_area(const karst_scatter *scatter, uint32_t entry, karst_area area, uint32_t which,
                      karst_instance_callback *callback, void *user) {
    return visit_entry(&(entry_visit){scatter, entry, area, area_everywhere(), callback, user, which, 0});
}

static karst_area local_area(const karst_terrain *terrain, karst_area world) {
    const karst_box ground = karst_terrain_bounds(terrain);
    // Wider by more than the way there and back can lose, since each instance is then tested against the rectangle in
    // world space.
    const double slack = 1e-9 * (vec3_length(ground.min) + vec3_length(ground.max)) /
                         min_double(terrain->info.transform.scale.x, terrain->info.transform.scale.z);
    karst_area area = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const karst_vec3 local = karst_point_to_local(
            terrain, (karst_vec3){clamp_double(corner % 2 ? world.east : world.west, ground.min.x, ground.max.x), 0,
                                  clamp_double(corner / 2 ? world.north : world.south, ground.min.z, ground.max.z)});
        area = area_union(area, area_around((karst_vec2){local.x, local.z}, slack, slack));
    }
    return area;
}

static uint64_t visit_rectangle(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner, karst_vec2 opposite,
                                uint32_t which, karst_instance_callback *callback, void *user) {
    if (isnan(corner.x) || isnan(corner.z) || isnan(opposite.x) || isnan(opposite.z)) {
        return 0;
    }
    const karst_area world = area_union(area_around(corner, 0, 0), area_around(opposite, 0, 0));
    entry_visit self = {scatter, 0, local_area(scatter->terrain, world), world, callback, user, which, 0};
    for (; self.entry < scatter->entry_count; self.entry++) {
        if ((entry == self.entry || entry == KARST_ALL_ENTRIES) && !visit_entry(&self)) {
            break;
        }
    }
    return self.count;
}

uint64_t karst_scatter_visit(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner, karst_vec2 opposite,
                             karst_instance_callback *callback, void *user) {
    return visit_rectangle(scatter, entry, corner, opposite, VISIT_ALL, callback, user);
}

uint64_t karst_scatter_visit_placed(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner,
                                    karst_vec2 opposite, karst_instance_callback *callback, void *user) {
    return visit_rectangle(scatter, entry, corner, opposite, VISIT_PLACED, callback, user);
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
