/**
 * A ray walks the squares, and the cells of those whose stacks it comes near. The heightfield's answer stands unless a
 * stack has an earlier hit, or has taken that ground away. Past such a gap the heightfield's kernel takes the ray
 * again.
 */
#include "core/query/caves/body_search.h"
#include "core/query/caves/queries.h"
#include "core/query/grid/cast_cell.h"
#include "core/query/grid/direction.h"
#include "core/query/grid/gradient.h"
#include "core/surface/tree.h"

typedef struct cave_search {
    const karst_terrain *terrain;
    clipped_ray ray;
    karst_grid_hit ground; /**< What the heightfield alone answered; `t` is INFINITY for a miss. */
    karst_grid_hit found;
    karst_spot spot;
} cave_search;

/** The squares that a ray passes over, in turn. It is over square (x, z) from `start` to `end`. */
typedef struct square_walk {
    const clipped_ray *ray;
    karst_region squares;
    double side, limit;
    int32_t x, z;
    double start, end;
    bool leaves_along_x;
} square_walk;

static double leaves_at(double origin, double inverse, int32_t square, double side) {
    return inverse == 0 ? INFINITY : ((square + (inverse > 0)) * side - origin) * inverse;
}

KARST_ALWAYS_INLINE void find_exit(square_walk *over) {
    const double along_x = leaves_at(over->ray->origin.x, over->ray->inverse.x, over->x, over->side);
    const double along_z = leaves_at(over->ray->origin.z, over->ray->inverse.z, over->z, over->side);
    over->leaves_along_x = along_x < along_z;
    over->end = clamp_double(min_double(along_x, along_z), over->start, over->limit);
}

KARST_ALWAYS_INLINE square_walk start_walk(const clipped_ray *ray, karst_region squares, double side, double start,
                                           double limit) {
    const karst_vec3 entry = vec3_along(ray->origin, ray->direction, start);
    square_walk over = {.ray = ray,
                        .squares = squares,
                        .side = side,
                        .limit = limit,
                        .x = (int32_t)clamp_double(entry.x / side, squares.x, squares.x + squares.width - 1),
                        .z = (int32_t)clamp_double(entry.z / side, squares.z, squares.z + squares.depth - 1),
                        .start = start};
    find_exit(&over);
    return over;
}

KARST_ALWAYS_INLINE bool step_walk(square_walk *over) {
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

static void cast_facets(cave_search *work, const karst_stack *stack, const square_walk *cell) {
    const clipped_ray *ray = &work->ray;
    const karst_vec3 entry = vec3_along(ray->origin, ray->direction, cell->start);
    const double exit_y = ray->origin.y + ray->direction.y * cell->end;
    const karst_range heights = {min_double(entry.y, exit_y) - HEIGHT_SLACK,
                                 max_double(entry.y, exit_y) + HEIGHT_SLACK};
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

static bool starts_in_rock(const cave_search *work, const karst_stack *stack, const square_walk *cell) {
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

/** Whether the ray has yet to meet the heightfield at `t`. */
static bool is_before_ground(const cave_search *work, double t) {
    return t + margin_at(t) < work->ground.t;
}

/** Whether a stretch of the ray is higher than a stack's triangles, and than the rock that it has under the floor. */
static bool clears_stack(const cave_search *work, const karst_stack *stack, double start, double end) {
    return passes_above(&work->ray, start, end, max_double(stack->heights.high, work->terrain->info.heights.low));
}

/** Whether a stack could change the heightfield's answer for a ray that enters its square before that answer. */
static bool may_interfere(const cave_search *work, const karst_stack *stack, double start, double end) {
    if (!clears_stack(work, stack, start, min_double(end, work->ground.t))) {
        return true;
    }
    if (is_before_ground(work, end)) {
        return false;
    }
    const karst_vec3 point = vec3_along(work->ray.origin, work->ray.direction, work->ground.t);
    const cell_point at = field_locate(&work->terrain->field, (karst_vec2){point.x, point.z});
    return work->ground.inside || stack_masks(stack_over(work->terrain, at.x, at.z), at.x, at.z);
}

/** With `in_air`, the ray is known not to be in rock at `start`. */
static void cast_stack(cave_search *work, const karst_stack *stack, double start, double end, bool in_air) {
    const karst_terrain *terrain = work->terrain;
    const karst_field *field = &terrain->field;
    const double top = max_double(stack->heights.high, terrain->info.heights.high) + 1;
    const double highest = highest_of(field, stack);
    if (passes_above(&work->ray, start, end, highest) ||
        !clip_axis(work->ray.origin.y, work->ray.direction.y, karst_stack_floor(terrain, stack), top, &start, &end)) {
        return;
    }
    const karst_region square = {stack->x * STACK_SIDE, stack->z * STACK_SIDE, STACK_SIDE, STACK_SIDE};
    square_walk cell = start_walk(&work->ray, region_intersect(square, field_cells(field)), 1, start, end);
    do {
        if (field_is_hole(field, cell.x, cell.z)) {
            in_air = false;
            continue;
        }
        const bool is_over_ground = is_before_ground(work, cell.end);
        if (is_over_ground ? clears_stack(work, stack, cell.start, cell.end)
                           : passes_above(&work->ray, cell.start, cell.end, highest)) {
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
        if (!is_over_ground && !stack_masks(stack, cell.x, cell.z) &&
            cast_cell(terrain, &work->ray, field_corner(field, cell.x, cell.z, &spare), cell.x, cell.z, &ground) &&
            !ground.inside) {
            work->found = ground;
        }
        cast_facets(work, stack, &cell);
    } while (!work->found.hit && step_walk(&cell));
}

/** Over a stretch with no stack. It stops short of both ends, which may be in a cave's mouth at the terrain's rim. */
static void cast_ground(cave_search *work, double start, double end) {
    start += margin_at(start);
    end -= end < work->ray.end ? margin_at(end) : 0;
    if (start < end) {
        const karst_grid_ray rest = {vec3_along(work->ray.origin, work->ray.direction, start), work->ray.direction,
                                     end - start};
        work->terrain->cast(work->terrain, &rest, false, &work->found);
        work->found.t += start;
    }
}

/** Whether the ray ends within the square that it starts in, well clear of its sides, and that has no stack. */
static bool stays_on_plain_square(const cave_search *work) {
    const karst_vec3 from = work->ray.origin;
    const karst_vec3 to = vec3_along(from, work->ray.direction, min_double(work->ray.end, work->ground.t));
    const cell_point at = field_locate(&work->terrain->field, (karst_vec2){from.x, from.z});
    const karst_vec2 middle = {(at.x & -STACK_SIDE) + STACK_SIDE / 2.0, (at.z & -STACK_SIDE) + STACK_SIDE / 2.0};
    const double strays = max_double(max_double(fabs(from.x - middle.x), fabs(from.z - middle.z)),
                                     max_double(fabs(to.x - middle.x), fabs(to.z - middle.z)));
    return isfinite(to.x + to.z) && strays < STACK_SIDE * 0.499 && !stack_over(work->terrain, at.x, at.z);
}

/** False when the heightfield's answer stands. */
static bool cast_stacks(cave_search *work) {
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
    const karst_terrain_info *info = &work->terrain->info;
    const double highest = max_double(caves->heights.high, info->heights.high);
    if (ray->direction.y < 0) {
        // It may start two squares before it comes down to the highest cave, or to the ground.
        const double top = max_double(caves->heights.high, info->heights.low) + 1;
        const double first = min_double((top - ray->origin.y) / ray->direction.y, work->ground.t);
        const double lead = 2 * STACK_SIDE / max_double(fabs(ray->direction.x), fabs(ray->direction.z));
        start = max_double(min_double(first, end) - lead - margin_at(fabs(first)), start);
    }
    double searched = -1; // Until the ray has gone through a gap in the heightfield.
    square_walk square = start_walk(ray, region_coarsen(cells, STACK_SHIFT), STACK_SIDE, start, end);
    do {
        if (searched < 0 && work->ground.t < square.start - margin_at(square.start)) {
            return false;
        }
        if (ray->direction.y >= 0 && passes_above(ray, square.start, square.start, highest)) {
            break;
        }
        const karst_stack *stack = stack_at(work->terrain, square.x, square.z);
        if (!stack || (searched < 0 && !may_interfere(work, stack, square.start, square.end))) {
            continue;
        }
        if (searched >= 0) {
            cast_ground(work, searched, square.start);
        }
        if (!work->found.hit) {
            // Rock can be entered without crossing a triangle only from the rim, from a hole, or under the floor.
            const bool in_air = square.start > start && is_before_ground(work, square.start) && info->hole_count == 0 &&
                                passes_above(ray, square.start, square.start, info->heights.low);
            cast_stack(work, stack, square.start, square.end, in_air);
            searched = is_before_ground(work, square.end) ? -1 : square.end;
        }
    } while (!work->found.hit && step_walk(&square));
    if (searched >= 0 && !work->found.hit) {
        cast_ground(work, searched, ray->end);
    }
    return searched >= 0 || work->found.hit;
}

/** True when a volume comes before what has been found. */
static bool cast_bodies(cave_search *work, karst_grid_ray ray) {
    if (work->terrain->caves.bodies.count == 0) {
        return false;
    }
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
    cave_search work = {.terrain = terrain,
                        .ray = {grid.origin, grid.direction, inverse, 0, min_double(grid.reach, 4 * FARTHEST_ORIGIN)},
                        .ground = {hit->hit ? hit->distance : INFINITY, hit->hit, hit->inside}};
    if (stays_on_plain_square(&work) || !cast_stacks(&work)) {
        work.found = work.ground;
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
