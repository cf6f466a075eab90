/** A ray walks the stacks, and the cells of those that have caves. Between them the heightfield's kernel takes it. */
#include "core/query/cast_cell.h"
#include "core/query/caves/body_search.h"
#include "core/query/caves/queries.h"
#include "core/query/direction.h"
#include "core/query/gradient.h"
#include "core/surface/tree.h"

typedef struct search {
    const karst_terrain *terrain;
    clipped_ray ray;
    karst_grid_hit found;
    karst_spot spot;
} search;

/** The squares that a ray passes over, in turn. It is over square (x, z) from `start` to `end`. */
typedef struct walk {
    const clipped_ray *ray;
    karst_region squares;
    double side, limit;
    int32_t x, z;
    double start, end;
    bool leaves_along_x;
} walk;

static double leaves_at(double origin, double inverse, int32_t square, double side) {
    return inverse == 0 ? INFINITY : ((square + (inverse > 0)) * side - origin) * inverse;
}

KARST_ALWAYS_INLINE void find_exit(walk *over) {
    const double along_x = leaves_at(over->ray->origin.x, over->ray->inverse.x, over->x, over->side);
    const double along_z = leaves_at(over->ray->origin.z, over->ray->inverse.z, over->z, over->side);
    over->leaves_along_x = along_x < along_z;
    over->end = clamp_double(min_double(along_x, along_z), over->start, over->limit);
}

KARST_ALWAYS_INLINE walk start_walk(const clipped_ray *ray, karst_region squares, double side, double start,
                                    double limit) {
    const karst_vec3 entry = vec3_along(ray->origin, ray->direction, start);
    walk over = {.ray = ray,
                 .squares = squares,
                 .side = side,
                 .limit = limit,
                 .x = (int32_t)clamp_double(entry.x / side, squares.x, squares.x + squares.width - 1),
                 .z = (int32_t)clamp_double(entry.z / side, squares.z, squares.z + squares.depth - 1),
                 .start = start};
    find_exit(&over);
    return over;
}

KARST_ALWAYS_INLINE bool step_walk(walk *over) {
    if (over->end >= over->limit) {
        return false;
    }
    over->x += over->leaves_along_x * (over->ray->inverse.x > 0 ? 1 : -1);
    over->z += !over->leaves_along_x * (over->ray->inverse.z > 0 ? 1 : -1);
    over->start = over->end;
    find_exit(over);
    return (uint32_t)(over->x - over->squares.x) < (uint32_t)over->squares.width &&
           (uint32_t)(over->z - over->squares.z) < (uint32_t)over->squares.depth;
}

static double margin_at(double t) {
    return 1e-9 + 1e-13 * t;
}

static void cast_facets(search *work, const karst_stack *stack, const walk *cell) {
    const clipped_ray *ray = &work->ray;
    const karst_vec3 entry = vec3_along(ray->origin, ray->direction, cell->start);
    const double exit_y = ray->origin.y + ray->direction.y * cell->end;
    const karst_range heights = {min_double(entry.y, exit_y) - 1e-6, max_double(entry.y, exit_y) + 1e-6};
    karst_column column = column_of(stack, cell->x, cell->z, heights);
    for (karst_facet facet; column_next(&column, &facet);) {
        const karst_vec3 normal = facet_normal(facet.corners);
        const double closing = vec3_dot(normal, ray->direction);
        if (closing >= 0) {
            continue;
        }
        const double t = cell->start + vec3_dot(normal, vec3_subtract(facet.corners[0], entry)) / closing;
        if (t >= -margin_at(0) && t <= ray->end && !(work->found.hit && t >= work->found.t)) {
            const karst_spot spot = facet_spot(&facet, entry, ray->direction);
            if (spot_is_within(&spot, EDGE_SLACK)) {
                work->found = (karst_grid_hit){max_double(t, 0), true, false};
                work->spot = spot;
            }
        }
    }
}

static bool starts_in_rock(const search *work, const karst_stack *stack, const walk *cell) {
    const karst_vec3 entry = vec3_along(work->ray.origin, work->ray.direction, cell->start);
    const cell_point at = {cell->x, cell->z, clamp_double(entry.x - cell->x, 0, 1),
                           clamp_double(entry.z - cell->z, 0, 1)};
    return karst_column_is_solid(work->terrain, stack, at,
                                 max_double(entry.y, karst_stack_floor(work->terrain, stack)));
}

static bool passes_above(const clipped_ray *ray, double start, double end, double height) {
    const double fall = min_double(ray->direction.y * start, ray->direction.y * end);
    return ray->origin.y + fall > height + 1e-3 + 1e-12 * fabs(fall);
}

/** Of a stack's caves and the ground over its square. */
static double highest_of(const karst_field *field, const karst_stack *stack) {
    karst_tree_node spare;
    const karst_tree_node *node = tree_node(field, STACK_SHIFT / 2 + 1, stack->x / 4, stack->z / 4, &spare);
    return max_double(stack->heights.high, node->high[stack->z % 4 * 4 + stack->x % 4]);
}

static void cast_stack(search *work, const karst_stack *stack, double start, double end) {
    const karst_terrain *terrain = work->terrain;
    const karst_field *field = &terrain->field;
    const double top = max_double(stack->heights.high, terrain->info.heights.high) + 1;
    const double highest = highest_of(field, stack);
    if (passes_above(&work->ray, start, end, highest) ||
        !clip_axis(work->ray.origin.y, work->ray.direction.y, karst_stack_floor(terrain, stack), top, &start, &end)) {
        return;
    }
    const karst_region square = {stack->x * STACK_SIDE, stack->z * STACK_SIDE, STACK_SIDE, STACK_SIDE};
    walk cell = start_walk(&work->ray, region_intersect(square, field_cells(field)), 1, start, end);
    bool in_air = false;
    do {
        if (field_is_hole(field, cell.x, cell.z)) {
            in_air = false;
            continue;
        }
        if (passes_above(&work->ray, cell.start, cell.end, highest)) {
            in_air = true;
            continue;
        }
        if (!in_air && starts_in_rock(work, stack, &cell)) {
            work->found = (karst_grid_hit){cell.start, true, true};
            return;
        }
        in_air = true;
        karst_grid_hit ground;
        karst_window spare;
        // Under the heightfield's surface, only a cave's own walls are left to meet.
        if (!stack_masks(stack, cell.x, cell.z) &&
            cast_cell(terrain, &work->ray, field_corner(field, cell.x, cell.z, &spare), cell.x, cell.z, &ground) &&
            !ground.inside) {
            work->found = ground;
        }
        cast_facets(work, stack, &cell);
    } while (!work->found.hit && step_walk(&cell));
}

/** Over a stretch with no stack. It stops short of both ends, which may be in a cave's mouth at the terrain's rim. */
static void cast_ground(search *work, double start, double end) {
    start += margin_at(start);
    end -= end < work->ray.end ? margin_at(end) : 0;
    if (start < end) {
        const karst_grid_ray rest = {vec3_along(work->ray.origin, work->ray.direction, start), work->ray.direction,
                                     end - start};
        work->terrain->cast(work->terrain, &rest, false, &work->found);
        work->found.t += start;
    }
}

/** False when the ray meets no stack before `ground_distance`, so that the heightfield's answer stands. */
static bool cast_stacks(search *work, double ground_distance) {
    const karst_caves *caves = &work->terrain->caves;
    // With a stack to spare all round, where the walk starts cannot change the last digits of an answer.
    const karst_region cells = cells_of_stacks(region_grow(caves->extent, 1), field_cells(&work->terrain->field));
    const clipped_ray *ray = &work->ray;
    double start = 0;
    double end = ray->end;
    if (region_is_empty(cells) ||
        !clip_axis(ray->origin.x, ray->direction.x, cells.x, cells.x + cells.width, &start, &end) ||
        !clip_axis(ray->origin.z, ray->direction.z, cells.z, cells.z + cells.depth, &start, &end)) {
        return false;
    }
    const double highest = max_double(caves->heights.high, work->terrain->info.heights.high);
    double searched = -1;
    walk square = start_walk(ray, region_coarsen(cells, STACK_SHIFT), STACK_SIDE, start, end);
    do {
        const karst_stack *stack = stack_at(work->terrain, square.x, square.z);
        if (searched < 0 && ground_distance < square.start - margin_at(square.start)) {
            return false;
        }
        if (ray->direction.y >= 0 && passes_above(ray, square.start, square.start, highest)) {
            break;
        }
        if (stack && searched >= 0) {
            cast_ground(work, searched, square.start);
        }
        if (stack && !work->found.hit) {
            cast_stack(work, stack, square.start, square.end);
            searched = square.end;
        }
    } while (!work->found.hit && step_walk(&square));
    if (searched >= 0 && !work->found.hit) {
        cast_ground(work, searched, ray->end);
    }
    return searched >= 0;
}

/** True when a volume comes before what has been found. */
static bool cast_bodies(search *work, karst_grid_ray ray) {
    ray.reach = work->found.hit ? work->found.t : ray.reach;
    const karst_body_hit met = karst_bodies_cast(&work->terrain->caves.bodies, &ray);
    if (met.t == INFINITY || (work->found.hit && work->found.inside && work->found.t == 0)) {
        return false;
    }
    work->found = (karst_grid_hit){met.inside ? 0 : met.t, true, met.inside};
    work->spot = met.spot;
    return true;
}

static double invert(double rate) {
    return fabs(rate) < 1e-300 ? 0 : 1 / rate;
}

void karst_caves_recast(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit) {
    karst_vec3 unit;
    if (!ray_unit_direction(ray, &unit)) {
        return;
    }
    const karst_grid_ray grid = to_grid(&terrain->placement, ray->origin, unit, ray->max_distance);
    const karst_vec2 inverse = {invert(grid.direction.x), invert(grid.direction.z)};
    search work = {.terrain = terrain,
                   .ray = {grid.origin, grid.direction, inverse, 0, min_double(grid.reach, 4 * FARTHEST_ORIGIN)}};
    if (!cast_stacks(&work, hit->hit ? hit->distance : INFINITY)) {
        work.found = (karst_grid_hit){hit->distance, hit->hit, hit->inside};
        if (!cast_bodies(&work, grid)) {
            return;
        }
    } else {
        cast_bodies(&work, grid);
    }
    *hit = (karst_hit){0};
    if (work.found.hit) {
        const karst_vec3 end = vec3_along(grid.origin, grid.direction, work.found.t);
        const cell_point at = field_locate(&terrain->field, (karst_vec2){end.x, end.z});
        *hit = (karst_hit){true, work.found.inside, work.found.t, vec3_along(ray->origin, unit, work.found.t),
                           work.spot.vertices[0] ? karst_spot_normal(terrain, &work.spot)
                                                 : world_normal(terrain, gradient_at(terrain, at))};
    }
}
