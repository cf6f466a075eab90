/** Rays in world space. Those that stay over one cell are settled here, and the others are left to the tree. */
#include "core/base/lanes.h"
#include "core/query/grid/cast_cell.h"
#include "core/query/grid/direction.h"
#include "core/query/grid/gradient.h"
#include "core/query/grid/places.h"

/** A ray that keeps this far from a cell's sides, in cells, touches no other however its numbers are rounded. */
#define CLEAR_OF_SIDES 1e-6

static inline bool is_vertical(const karst_ray *ray) {
    return ray->direction.x == 0 && ray->direction.z == 0 && ray->direction.y != 0 && isfinite(ray->direction.y) &&
           is_within_reach(ray->origin);
}

/** The smooth normal at the nearest place on the field. */
KARST_NEVER_INLINE karst_vec3 normal_anywhere(const karst_terrain *terrain, karst_vec2 grid) {
    return world_normal(terrain, gradient_at(terrain, field_locate(&terrain->field, grid)));
}

/** Gives the corner of the cell under a place, and the place within it. NULL by the edge, and where the tile is absent.
 */
KARST_ALWAYS_INLINE const float *inland_corner(const karst_field *field, pair grid, pair *within) {
    if (KARST_RARELY(!pair_is_below(pair_all(1), grid) ||
                     !pair_is_below(grid, (pair){field->cells_x - 1, field->cells_z - 1}))) {
        return NULL;
    }
    uint32_t x;
    uint32_t z;
    *within = pair_split(grid, &x, &z);
    return field_held_corner(field, (int32_t)x, (int32_t)z);
}

KARST_ALWAYS_INLINE karst_vec3 normal_at(const karst_terrain *terrain, pair grid) {
    pair within;
    const float *corner = inland_corner(&terrain->field, grid, &within);
    return corner ? inland_normal(&terrain->placement, corner, within) : normal_anywhere(terrain, pair_to_vec2(grid));
}

/** Straight down or up, the height of a solid column decides, and the tree has nothing to add. It sets no normal. */
KARST_ALWAYS_INLINE bool cast_column(const karst_terrain *terrain, const karst_ray *ray, double height,
                                     karst_hit *hit) {
    const karst_placement *placement = &terrain->placement;
    const double y = ray->origin.y;
    const double floor_y = placement_world_height(placement, terrain->info.heights.low);
    const double surface_y = placement_world_height(placement, height);
    // The nearest solid point of the column, if the ray heads for it.
    const double solid_y = min_double(max_double(y, floor_y), surface_y);
    const double distance = ray->direction.y < 0 ? y - solid_y : solid_y - y;
    if (!(distance >= 0 && distance <= ray->max_distance)) {
        return false;
    }
    hit->hit = true;
    hit->inside = y < floor_y || y < surface_y - INSIDE_DEPTH * placement->scale_y;
    hit->distance = distance;
    hit->point = (karst_vec3){ray->origin.x, solid_y, ray->origin.z};
    return true;
}

KARST_NEVER_INLINE bool cast_vertical(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    const karst_vec2 grid = placement_to_grid(&terrain->placement, ray->origin.x, ray->origin.z);
    const karst_vec3 normal = normal_at(terrain, (pair){grid.x, grid.z});
    const karst_field *field = &terrain->field;
    const cell_point at = field_locate(field, grid);
    *hit = (karst_hit){0};
    if (at.x + at.u == grid.x && at.z + at.v == grid.z &&
        !(terrain->info.hole_count > 0 && field_is_hole(field, at.x, at.z)) &&
        cast_column(terrain, ray, field_height_at(field, terrain->info.surface, at), hit)) {
        hit->normal = normal;
    }
    return hit->hit;
}

/**
 * Settles a ray from an inland place, if it stays over one cell and starts above the floor. Returns that cell's
 * corner, or NULL for any other ray.
 */
KARST_ALWAYS_INLINE const float *cast_short(const karst_terrain *terrain, const karst_grid_ray *ray, pair origin,
                                            pair direction, karst_grid_hit *hit) {
    uint32_t x;
    uint32_t z;
    const pair within = pair_split(origin, &x, &z);
    const pair start = pair_subtract(within, pair_all(0.5));
    const pair end = pair_add(start, pair_multiply(direction, pair_all(ray->reach)));
    const pair limit = pair_all(0.5 - CLEAR_OF_SIDES);
    if (!pair_is_below(pair_abs(end), limit) || !pair_is_below(pair_abs(start), limit) ||
        ray->origin.y < terrain->info.heights.low) {
        return NULL;
    }
    const karst_tile *tile = field_tile_of(&terrain->field, (int32_t)x, (int32_t)z);
    if (KARST_RARELY(!tile || tile_is_hole(tile, (int32_t)x, (int32_t)z))) {
        return NULL;
    }
    const float *corner = tile_sample(tile, (int32_t)x & TILE_MASK, (int32_t)z & TILE_MASK);
    cast_surface(&(clipped_ray){.direction = ray->direction}, terrain->info.surface, corner, pair_to_vec2(within),
                 ray->origin.y, 0, ray->reach, hit);
    return corner;
}

bool KARST_KERNEL(karst_one_ray)(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    const karst_placement *placement = &terrain->placement;
    karst_hit unwanted;
    karst_hit *result = hit ? hit : &unwanted;
    if (is_vertical(ray)) {
        return cast_vertical(terrain, ray, result);
    }
    karst_vec3 unit;
    if (KARST_RARELY(!ray_unit_direction(ray, &unit))) {
        *result = (karst_hit){0};
        return false;
    }
    pair origin;
    const bool is_inland = placement_pair_to_grid(placement, (pair){ray->origin.x, ray->origin.z}, &origin);
    const pair direction = placement_pair_in_cells(placement, placement_unturn_pair(placement, (pair){unit.x, unit.z}));
    pair upright = {ray->origin.y - placement->position.y, unit.y};
    if (KARST_RARELY(placement->scale_y != 1)) {
        upright = pair_divide(upright, pair_all(placement->scale_y));
    }
    const karst_grid_ray grid = {{PAIR_LANE(origin, 0), PAIR_LANE(upright, 0), PAIR_LANE(origin, 1)},
                                 {PAIR_LANE(direction, 0), PAIR_LANE(upright, 1), PAIR_LANE(direction, 1)},
                                 ray->max_distance};
    karst_grid_hit found;
    const float *corner = is_inland ? cast_short(terrain, &grid, origin, direction, &found) : NULL;
    if (!corner) {
        const karst_grid_ray copy = grid;
        karst_grid_hit walked;
        KARST_KERNEL(karst_cast)(terrain, &copy, !hit, &walked);
        found.hit = walked.hit;
        found.t = walked.t;
        found.inside = walked.inside;
    }
    if (!found.hit || !hit) {
        *result = (karst_hit){0};
        return found.hit;
    }
    const pair place = pair_add(origin, pair_multiply(direction, pair_all(found.t)));
    hit->hit = true;
    hit->inside = found.inside;
    hit->distance = found.t;
    hit->point = vec3_along(ray->origin, unit, found.t);
    hit->normal =
        corner ? inland_normal(placement, corner, pair_subtract(place, pair_whole(origin))) : normal_at(terrain, place);
    return true;
}

/** A wave of rays on their way from world space to their hits. */
typedef struct ray_wave {
    karst_grid_rays grid;
    double unit_x[CAST_WAVE], unit_y[CAST_WAVE], unit_z[CAST_WAVE];
    karst_grid_hit found[CAST_WAVE];
} ray_wave;

/** Stores the rays of one vector in grid space. Returns a bit for each that could be within one inland cell. */
KARST_ALWAYS_INLINE uint32_t store_in_grid(const karst_placement *restrict placement, wide_vec3 origin,
                                           wide_vec3 direction, wide reach, karst_grid_rays *restrict grid, size_t i) {
    wide_mask inland;
    const wide_vec2 start = wide_to_grid(placement, (wide_vec2){origin.x, origin.z}, &inland);
    wide_vec2 heading = wide_turn((wide_vec2){direction.x, direction.z}, placement->cosine, placement->pairs.sine.x);
    heading = (wide_vec2){heading.x / placement->cell_width, heading.z / placement->cell_depth};
    wide_store(grid->origin_x + i, start.x);
    wide_store(grid->origin_y + i, (origin.y - placement->position.y) / placement->scale_y);
    wide_store(grid->origin_z + i, start.z);
    wide_store(grid->direction_x + i, heading.x);
    wide_store(grid->direction_y + i, direction.y / placement->scale_y);
    wide_store(grid->direction_z + i, heading.z);
    wide_store(grid->reach + i, reach);
    return wide_bits(inland & (wide_max(wide_abs(heading.x), wide_abs(heading.z)) * reach < 1));
}

KARST_ALWAYS_INLINE wide_mask are_within_reach(wide_vec3 points) {
    return wide_abs(points.x) + wide_abs(points.y) + wide_abs(points.z) <= FARTHEST_ORIGIN;
}

/** Reads one vector from each of WIDTH structs that are `stride` bytes apart. */
KARST_ALWAYS_INLINE wide_vec3 gather_vectors(const karst_vec3 *first, size_t stride) {
    pair front[WIDTH];
    pair back[WIDTH];
    KARST_UNROLLED
    for (size_t lane = 0; lane < WIDTH; lane++) {
        memcpy(&front[lane], (const char *)first + lane * stride, sizeof(pair));
        memcpy(&back[lane], (const char *)first + lane * stride + sizeof(double), sizeof(pair));
    }
    wide_vec3 all;
    wide_unzip(front, &all.x, &all.y);
    wide_unzip(back, &all.y, &all.z);
    return all;
}

/** A bit for each ray of a wave. */
typedef struct ray_kinds {
    uint64_t oblique, vertical; /**< The rest are no rays, or have directions that must be scaled first. */
    uint64_t brief;             /**< Those that cast_short() may take. */
} ray_kinds;

KARST_ALWAYS_INLINE ray_kinds read_rays(const karst_placement *placement, const karst_ray *rays, size_t count,
                                        ray_wave *wave) {
    ray_kinds kinds = {0};
    for (size_t i = 0; i < count; i += WIDTH) {
        const wide_vec3 origin = gather_vectors(&rays[i].origin, sizeof *rays);
        const wide_vec3 direction = gather_vectors(&rays[i].direction, sizeof *rays);
        pair lengths[WIDTH];
        KARST_UNROLLED
        for (size_t lane = 0; lane < WIDTH; lane++) {
            lengths[lane] = pair_all(rays[i + lane].max_distance);
        }
        wide reach;
        wide_unzip(lengths, &reach, &reach);
        const wide squared = direction.x * direction.x + direction.y * direction.y + direction.z * direction.z;
        const wide scale = 1 / wide_sqrt(squared);
        const wide_vec3 unit = {direction.x * scale, direction.y * scale, direction.z * scale};
        wide_store(wave->unit_x + i, unit.x);
        wide_store(wave->unit_y + i, unit.y);
        wide_store(wave->unit_z + i, unit.z);
        const uint64_t usable =
            wide_bits((squared > LEAST_SQUARED) & (squared < MOST_SQUARED) & (reach >= 0) & are_within_reach(origin));
        const uint64_t vertical = wide_bits((direction.x == 0) & (direction.z == 0));
        kinds.oblique |= (usable & ~vertical) << i;
        kinds.vertical |= (usable & vertical) << i;
        kinds.brief |= (uint64_t)store_in_grid(placement, origin, unit, reach, &wave->grid, i) << i;
    }
    return kinds;
}

/** The hits of a wave that wait for their normals. */
typedef struct struck {
    size_t count;
    const float *corners[CAST_WAVE + WIDTH];
    double u[CAST_WAVE + WIDTH], v[CAST_WAVE + WIDTH];
    karst_hit *hits[CAST_WAVE + WIDTH];
} struck;

KARST_ALWAYS_INLINE void queue_normal(struck *queue, const float *corner, pair within, karst_hit *hit) {
    queue->corners[queue->count] = corner;
    queue->u[queue->count] = PAIR_LANE(within, 0);
    queue->v[queue->count] = PAIR_LANE(within, 1);
    queue->hits[queue->count++] = hit;
}

/** Answers the `vertical` rays of a wave, but for the normals that it queues. Returns the number of hits. */
KARST_ALWAYS_INLINE size_t cast_columns(const karst_terrain *terrain, const karst_ray *rays,
                                        const karst_grid_rays *grid, uint64_t vertical, karst_hit *hits,
                                        struck *queue) {
    const float *corners[CAST_WAVE];
    pair places[CAST_WAVE];
    size_t hit_count = 0;
    // Each ray's samples are asked for LOOKAHEAD turns before their use.
    for (uint64_t asking = vertical, turn = 0; vertical; turn++) {
        if (asking) {
            const int32_t i = lowest_set_bit64(asking);
            asking &= asking - 1;
            corners[i] = inland_corner(&terrain->field, (pair){grid->origin_x[i], grid->origin_z[i]}, &places[i]);
            for (ptrdiff_t row = -1; corners[i] && row < 3; row++) {
                KARST_PREFETCH(corners[i] + row * TILE_PITCH - 1);
                KARST_PREFETCH(corners[i] + row * TILE_PITCH + 2);
            }
        }
        if (turn < LOOKAHEAD) {
            continue;
        }
        const int32_t i = lowest_set_bit64(vertical);
        vertical &= vertical - 1;
        if (!corners[i] || (terrain->info.hole_count > 0 &&
                            field_is_hole(&terrain->field, (int32_t)grid->origin_x[i], (int32_t)grid->origin_z[i]))) {
            hit_count += cast_vertical(terrain, &rays[i], &hits[i]);
        } else if (cast_column(
                       terrain, &rays[i],
                       cell_height(corners[i], terrain->info.surface, PAIR_LANE(places[i], 0), PAIR_LANE(places[i], 1)),
                       &hits[i])) {
            queue_normal(queue, corners[i], places[i], &hits[i]);
            hit_count++;
        }
    }
    return hit_count;
}

KARST_ALWAYS_INLINE void find_normals(const karst_terrain *terrain, struck *queue, const karst_ray *next_rays,
                                      const karst_hit *next_hits) {
    read_ahead(queue->corners, queue->count, -TILE_PITCH, 2, 2, 3 * TILE_PITCH);
    // The last is repeated to fill its vector.
    for (size_t k = queue->count; k % WIDTH != 0; k++) {
        queue->corners[k] = queue->corners[k - 1];
        queue->u[k] = queue->u[k - 1];
        queue->v[k] = queue->v[k - 1];
        queue->hits[k] = queue->hits[k - 1];
    }
    for (size_t k = 0; k < queue->count; k += WIDTH) {
        // This is only arithmetic, so the next wave's memory can come meanwhile.
        for (size_t i = k; next_rays && i < k + WIDTH; i++) {
            KARST_PREFETCH(next_rays + i);
            KARST_PREFETCH(next_hits + i);
        }
        const wide_vec3 normals =
            wide_inland_normals(&terrain->placement, queue->corners + k, queue->u + k, queue->v + k);
        KARST_UNROLLED
        for (int lane = 0; lane < WIDTH; lane++) {
            queue->hits[k + (size_t)lane]->normal = wide_vec3_lane(normals, lane);
        }
    }
}

/** `count` is a multiple of WIDTH. With `has_next`, as many rays again follow. Returns the number of hits. */
static size_t cast_wave(const karst_terrain *terrain, const karst_ray *rays, size_t count, bool has_next,
                        karst_hit *hits) {
    ray_wave wave;
    const karst_grid_rays *grid = &wave.grid;
    const ray_kinds kinds = read_rays(&terrain->placement, rays, count, &wave);
    memset(wave.found, 0, count * sizeof *wave.found);
    memset(hits, 0, count * sizeof *hits);
    uint64_t walking = kinds.oblique;
    for (uint64_t rest = kinds.oblique & kinds.brief; rest; rest &= rest - 1) {
        const int32_t i = lowest_set_bit64(rest);
        const karst_grid_ray ray = {{grid->origin_x[i], grid->origin_y[i], grid->origin_z[i]},
                                    {grid->direction_x[i], grid->direction_y[i], grid->direction_z[i]},
                                    grid->reach[i]};
        if (cast_short(terrain, &ray, (pair){ray.origin.x, ray.origin.z}, (pair){ray.direction.x, ray.direction.z},
                       &wave.found[i])) {
            walking ^= (uint64_t)1 << i;
        }
    }
    if (walking) {
        KARST_KERNEL(karst_cast_wave)(terrain, grid, walking, false, wave.found);
    }
    uint8_t indices[CAST_WAVE];
    size_t hit_count = 0;
    for (size_t i = 0; i < count; i++) {
        indices[hit_count] = (uint8_t)i;
        hit_count += wave.found[i].hit;
    }
    struck queue;
    queue.count = 0;
    for (size_t k = 0; k < hit_count; k++) {
        const size_t i = indices[k];
        const double t = wave.found[i].t;
        hits[i].hit = true;
        hits[i].inside = wave.found[i].inside;
        hits[i].distance = t;
        hits[i].point = vec3_along(rays[i].origin, (karst_vec3){wave.unit_x[i], wave.unit_y[i], wave.unit_z[i]}, t);
        const pair place = {grid->origin_x[i] + grid->direction_x[i] * t, grid->origin_z[i] + grid->direction_z[i] * t};
        pair within;
        const float *corner = inland_corner(&terrain->field, place, &within);
        if (corner) {
            KARST_PREFETCH(corner - TILE_PITCH);
            KARST_PREFETCH(corner + 2 * TILE_PITCH);
            queue_normal(&queue, corner, within, &hits[i]);
        } else {
            hits[i].normal = normal_anywhere(terrain, pair_to_vec2(place));
        }
    }
    hit_count += cast_columns(terrain, rays, grid, kinds.vertical, hits, &queue);
    find_normals(terrain, &queue, has_next ? rays + count : NULL, hits + count);
    for (uint64_t rest = ~(kinds.oblique | kinds.vertical) & UINT64_MAX >> (CAST_WAVE - count); rest;
         rest &= rest - 1) {
        const int32_t i = lowest_set_bit64(rest);
        hit_count += terrain->raycast(terrain, &rays[i], &hits[i]);
    }
    return hit_count;
}

/** How many of the rays that are left make the next wave. Fewer than fill a vector go one by one. */
static inline size_t next_wave(size_t left) {
    return left < CAST_WAVE ? left / WIDTH * WIDTH : CAST_WAVE;
}

size_t KARST_KERNEL(karst_many_rays)(const karst_terrain *terrain, const karst_ray *rays, size_t count,
                                     karst_hit *hits) {
    size_t hit_count = 0;
    size_t done = 0;
    for (size_t size; (size = next_wave(count - done)) > 0; done += size) {
        hit_count += cast_wave(terrain, rays + done, size, count - done >= 2 * size, hits + done);
    }
    for (; done < count; done++) {
        hit_count += terrain->raycast(terrain, &rays[done], &hits[done]);
    }
    return hit_count;
}

size_t KARST_KERNEL(karst_many_sights)(const karst_terrain *terrain, const karst_vec3 *from, const karst_vec3 *to,
                                       size_t count, bool *clear) {
    size_t clear_count = 0;
    size_t done = 0;
    for (size_t size; (size = next_wave(count - done)) > 0; done += size) {
        karst_grid_rays lines;
        uint64_t usable = 0;
        for (size_t i = 0; i < size; i += WIDTH) {
            const wide_vec3 start = gather_vectors(from + done + i, sizeof *from);
            const wide_vec3 end = gather_vectors(to + done + i, sizeof *to);
            store_in_grid(&terrain->placement, start, (wide_vec3){end.x - start.x, end.y - start.y, end.z - start.z},
                          wide_all(1), &lines, i);
            usable |= (uint64_t)wide_bits(are_within_reach(start) & are_within_reach(end)) << i;
        }
        karst_grid_hit found[CAST_WAVE] = {0};
        KARST_KERNEL(karst_cast_wave)(terrain, &lines, usable, true, found);
        for (size_t i = 0; i < size; i++) {
            clear[done + i] = !found[i].hit;
            clear_count += !found[i].hit;
        }
    }
    for (; done < count; done++) {
        clear[done] = karst_line_of_sight(terrain, from[done], to[done]);
        clear_count += clear[done];
    }
    return clear_count;
}
