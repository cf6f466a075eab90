/** Sweeps search the tree nearest first, in world metres along the terrain's own axes, from the shape's centre. */
#include "karst/sweep.h"

#include "core/query/caves/body_search.h"
#include "core/query/contact.h"
#include "core/query/direction.h"
#include "core/query/gradient.h"
#include "core/surface/tree.h"

/** A piece of a bilinear cell counts as its two triangles once it is this near them, in metres. */
#define FLAT_ENOUGH 1e-4

typedef struct sweep {
    const karst_terrain *terrain;
    karst_mover mover;
    karst_vec3 corner; /**< Of the terrain: sample (0, 0) at height 0. */
    double floor;
    karst_contact best; /**< Starts as the end of the path, with a depth of -1. */
    bool underside;     /**< The best is on a wall or the floor. */
} sweep;

/** South-west, south-east, north-west, north-east. */
typedef struct quad {
    karst_vec3 corners[4];
} quad;

static karst_vec3 point_of(const sweep *search, double x, double height, double z) {
    const karst_placement *placement = &search->terrain->placement;
    return vec3_add(search->corner,
                    (karst_vec3){x * placement->cell_width, height * placement->scale_y, z * placement->cell_depth});
}

static karst_contact touch_quad(const karst_mover *mover, const quad *face, double reach) {
    const karst_vec3 *c = face->corners;
    const karst_contact first = karst_contact_triangle(mover, (karst_vec3[]){c[0], c[1], c[2]}, reach);
    const karst_contact second =
        karst_contact_triangle(mover, (karst_vec3[]){c[1], c[3], c[2]}, min_double(reach, first.distance));
    return contact_precedes(&second, &first) ? second : first;
}

static void try_quad(sweep *search, const quad *face, bool underside) {
    const karst_contact contact = touch_quad(&search->mover, face, search->best.distance);
    if (contact.distance < INFINITY && contact_precedes(&contact, &search->best)) {
        search->best = contact;
        // A wall's top edge belongs to the surface, and is the only part of it that can push upwards.
        search->underside = underside && contact.normal.y < 1e-6;
    }
}

/** Something to search, ordered by the soonest that it could be touched. */
typedef struct candidate {
    karst_contact bound;
    int32_t x, z;
} candidate;

static void insert_in_order(const sweep *search, candidate *list, int *count, candidate entry) {
    if (entry.bound.distance < INFINITY && contact_precedes(&entry.bound, &search->best)) {
        int place = (*count)++;
        for (; place > 0 && contact_precedes(&entry.bound, &list[place - 1].bound); place--) {
            list[place] = list[place - 1];
        }
        list[place] = entry;
    }
}

static quad quarter_of(const quad *whole, int32_t east, int32_t north) {
    const karst_vec3 *c = whole->corners;
    quad part;
    for (int32_t i = 0; i < 4; i++) {
        const double u = (east + (i & 1)) * 0.5;
        const double v = (north + (i >> 1)) * 0.5;
        part.corners[i] = (karst_vec3){mix(c[0].x, c[1].x, u), mix(mix(c[0].y, c[1].y, u), mix(c[2].y, c[3].y, u), v),
                                       mix(c[0].z, c[2].z, v)};
    }
    return part;
}

/**
 * A patch strays from its triangles by a quarter of its twist, and halving it quarters the twist. Both span the same
 * heights, so on a cliff it strays by no more than its breadth.
 */
static void try_patch(sweep *search, const quad *patch) {
    const karst_vec3 *c = patch->corners;
    const double bulge = fabs(c[0].y - c[1].y - c[2].y + c[3].y) / 4;
    const double breadth = (c[3].x - c[0].x) + (c[3].z - c[0].z);
    if (min_double(bulge, breadth) <= FLAT_ENOUGH + 1e-12 * fabs(c[0].y)) {
        try_quad(search, patch, false);
        return;
    }
    karst_mover swollen = search->mover;
    swollen.radius += min_double(bulge / 4, breadth / 2);
    candidate quarters[4];
    int count = 0;
    for (int32_t i = 0; i < 4; i++) {
        const quad part = quarter_of(patch, i & 1, i >> 1);
        insert_in_order(search, quarters, &count,
                        (candidate){touch_quad(&swollen, &part, search->best.distance), i & 1, i >> 1});
    }
    for (int i = 0; i < count && contact_precedes(&quarters[i].bound, &search->best); i++) {
        const quad part = quarter_of(patch, quarters[i].x, quarters[i].z);
        try_patch(search, &part);
    }
}

static bool is_solid_cell(const karst_field *field, int32_t x, int32_t z) {
    return region_fits((karst_region){x, z, 1, 1}, field->cells_x, field->cells_z) && !field_is_hole(field, x, z);
}

static karst_vec3 from_grid(const sweep *search, karst_vec3 grid) {
    return point_of(search, grid.x, grid.y, grid.z);
}

static void try_facet(void *user, const karst_facet *facet) {
    sweep *search = user;
    const karst_vec3 corners[3] = {from_grid(search, facet->corners[0]), from_grid(search, facet->corners[1]),
                                   from_grid(search, facet->corners[2])};
    const karst_contact contact = karst_contact_triangle(&search->mover, corners, search->best.distance);
    if (contact.distance < INFINITY && contact_precedes(&contact, &search->best)) {
        search->best = contact;
        search->underside = false;
    }
}

static double soonest_in(void *user, karst_box grid) {
    const sweep *search = user;
    const karst_box box = {from_grid(search, grid.min), from_grid(search, grid.max)};
    const karst_contact bound = karst_contact_box_bound(&search->mover, box, search->best.distance);
    return contact_precedes(&bound, &search->best) ? bound.distance : INFINITY;
}

/** Returns whether the cell has any triangles of caves. */
static bool try_caves(sweep *search, const karst_stack *stack, int32_t x, int32_t z) {
    karst_column column = column_of(stack, x, z, (karst_range){-INFINITY, INFINITY});
    bool any = false;
    for (karst_facet facet; column_next(&column, &facet); any = true) {
        try_facet(search, &facet);
    }
    return any;
}

static void try_cell(sweep *search, int32_t x, int32_t z) {
    const karst_field *field = &search->terrain->field;
    const karst_stack *stack = search->terrain->has_caves ? stack_over(search->terrain, x, z) : NULL;
    const bool is_hollow = stack && try_caves(search, stack, x, z);
    if (stack_masks(stack, x, z)) {
        return;
    }
    karst_window spare;
    const float *heights = field_corner(field, x, z, &spare);
    quad top;
    quad bottom;
    for (int32_t i = 0; i < 4; i++) {
        top.corners[i] = point_of(search, x + (i & 1), heights[(i >> 1) * TILE_PITCH + (i & 1)], z + (i >> 1));
        bottom.corners[i] = (karst_vec3){top.corners[i].x, search->floor, top.corners[i].z};
    }
    if (search->terrain->info.surface == KARST_SURFACE_BILINEAR) {
        try_patch(search, &top);
    } else {
        try_quad(search, &top, false);
    }
    if (is_hollow) {
        return; // Walls and a floor would close the cave off.
    }
    static const struct {
        int32_t x, z, from, to;
    } SIDES[4] = {{0, -1, 0, 1}, {1, 0, 1, 3}, {0, 1, 3, 2}, {-1, 0, 2, 0}};
    for (int side = 0; side < 4; side++) {
        if (!is_solid_cell(field, x + SIDES[side].x, z + SIDES[side].z)) {
            const int32_t from = SIDES[side].from;
            const int32_t to = SIDES[side].to;
            try_quad(search, &(quad){{bottom.corners[from], bottom.corners[to], top.corners[from], top.corners[to]}},
                     true);
        }
    }
    if (-fabs(search->mover.half_axis.y) < search->floor) {
        const karst_vec3 *c = bottom.corners;
        try_quad(search, &(quad){{c[0], c[2], c[1], c[3]}}, true);
    }
}

/** The cells under the shape's path, as far as its best contact yet. */
static karst_region cells_in_reach(const sweep *search) {
    const karst_placement *placement = &search->terrain->placement;
    const karst_field *field = &search->terrain->field;
    const karst_mover *mover = &search->mover;
    const karst_vec3 travel = vec3_scale(mover->direction, min_double(search->best.distance, 4 * FARTHEST_ORIGIN));
    const double margin = mover->radius + FLAT_ENOUGH;
    const karst_vec3 extent = {fabs(mover->half_axis.x) + margin, 0, fabs(mover->half_axis.z) + margin};
    const karst_vec3 low =
        vec3_subtract(vec3_subtract(vec3_min(travel, (karst_vec3){0, 0, 0}), extent), search->corner);
    const karst_vec3 high = vec3_subtract(vec3_add(vec3_max(travel, (karst_vec3){0, 0, 0}), extent), search->corner);
    return region_between((int32_t)clamp_double(low.x / placement->cell_width, 0, field->cells_x),
                          (int32_t)clamp_double(low.z / placement->cell_depth, 0, field->cells_z),
                          (int32_t)clamp_double(high.x / placement->cell_width + 1, 0, field->cells_x),
                          (int32_t)clamp_double(high.z / placement->cell_depth + 1, 0, field->cells_z));
}

static float highest_in(const karst_field *field, int32_t level, int32_t x, int32_t z) {
    if (level >= TREE_LEAF_LEVEL) {
        karst_tree_node spare_node;
        return tree_node(field, level + 1, x / 4, z / 4, &spare_node)->high[(z & 3) * 4 + (x & 3)];
    }
    karst_window spare;
    const float *corner = field_corner(field, x, z, &spare);
    return max_float(max_float(corner[0], corner[1]), max_float(corner[TILE_PITCH], corner[TILE_PITCH + 1]));
}

/** Of all that is solid under a node or a cell. */
static karst_range heights_in(const karst_terrain *terrain, int32_t level, int32_t x, int32_t z) {
    const karst_range ground = {terrain->info.heights.low, highest_in(&terrain->field, level, x, z)};
    if (!terrain->has_caves) {
        return ground;
    }
    karst_range caves = terrain->caves.heights;
    if (tree_span(level) <= STACK_SIDE) {
        const karst_stack *stack = stack_over(terrain, x * tree_span(level), z * tree_span(level));
        caves = stack ? stack->heights : ground;
    }
    return (karst_range){min_double(ground.low, caves.low), max_double(ground.high, caves.high)};
}

/** Cells are level 0. */
static void try_node(sweep *search, int32_t level, int32_t node_x, int32_t node_z) {
    const karst_terrain *terrain = search->terrain;
    const int32_t span = tree_span(level - 1);
    const karst_region children = region_intersect(region_coarsen(cells_in_reach(search), 2 * (level - 1)),
                                                   (karst_region){node_x * 4, node_z * 4, 4, 4});
    candidate list[16];
    int count = 0;
    for (int32_t z = children.z; z < children.z + children.depth; z++) {
        for (int32_t x = children.x; x < children.x + children.width; x++) {
            const karst_range heights = heights_in(terrain, level - 1, x, z);
            const karst_box box = {point_of(search, x * span, heights.low, z * span),
                                   point_of(search, (x + 1) * span, heights.high, (z + 1) * span)};
            insert_in_order(search, list, &count,
                            (candidate){karst_contact_box_bound(&search->mover, box, search->best.distance), x, z});
        }
    }
    for (int i = 0; i < count && contact_precedes(&list[i].bound, &search->best); i++) {
        if (level > TREE_LEAF_LEVEL) {
            try_node(search, level - 1, list[i].x, list[i].z);
        } else if (!field_is_hole(&terrain->field, list[i].x, list[i].z)) {
            try_cell(search, list[i].x, list[i].z);
        }
    }
}

/** An axis that reaches into solid ground has no nearest face to go by, so it is pushed straight out of the top. */
static bool starts_buried(const karst_terrain *terrain, karst_vec3 centre, karst_vec3 half_axis, karst_hit *hit) {
    const karst_vec3 down = vec3_scale(half_axis, half_axis.y > 0 ? -1 : 1);
    const karst_vec3 ends[2] = {vec3_add(centre, down), vec3_subtract(centre, down)};
    for (int i = 0; i < 2; i++) {
        if (karst_raycast(terrain, &(karst_ray){ends[i], {0, -1, 0}, 0}, hit) && hit->inside) {
            hit->point.y = karst_floor_at(terrain, ends[i]);
            return true;
        }
    }
    return false;
}

static karst_vec3 turned(const karst_placement *placement, karst_vec3 v) {
    const karst_vec2 flat = placement_turn(placement, v.x, v.z);
    return (karst_vec3){flat.x, v.y, flat.z};
}

static karst_vec3 unturned(const karst_placement *placement, karst_vec3 v) {
    const karst_vec2 flat = placement_unturn(placement, v.x, v.z);
    return (karst_vec3){flat.x, v.y, flat.z};
}

static karst_hit sweep_capsule(const karst_terrain *terrain, const karst_ray *path, const karst_capsule *capsule) {
    karst_vec3 unit;
    karst_hit hit;
    if (!ray_unit_direction(path, &unit) || !(capsule->radius >= 0 && capsule->radius <= KARST_MAX_METRES) ||
        !(vec3_length(capsule->half_axis) <= KARST_MAX_METRES)) {
        return (karst_hit){0};
    }
    if (starts_buried(terrain, path->origin, capsule->half_axis, &hit)) {
        return hit;
    }
    const karst_placement *placement = &terrain->placement;
    sweep search = {.terrain = terrain,
                    .mover = {unturned(placement, capsule->half_axis), unturned(placement, unit), capsule->radius},
                    .corner = vec3_subtract(unturned(placement, vec3_subtract(placement->position, path->origin)),
                                            (karst_vec3){placement->half_width, 0, placement->half_depth}),
                    .best = {.distance = path->max_distance, .depth = -1}};
    search.floor = point_of(&search, 0, terrain->info.heights.low, 0).y;
    const karst_region cells = cells_in_reach(&search);
    int32_t level = TREE_LEAF_LEVEL;
    while (region_area(region_coarsen(cells, 2 * level)) > 1) {
        level++;
    }
    try_node(&search, level, cells.x >> (2 * level), cells.z >> (2 * level));
    if (terrain->has_caves) {
        karst_bodies_walk(&terrain->caves.bodies, &(karst_body_search){soonest_in, try_facet, &search});
    }
    if (search.best.depth < 0) {
        return (karst_hit){0};
    }
    return (karst_hit){.hit = true,
                       .inside = search.best.depth > 0 || search.underside,
                       .distance = search.best.distance,
                       .point = vec3_add(path->origin, turned(placement, search.best.point)),
                       .normal = turned(placement, search.best.normal)};
}

bool karst_sweep_capsule(const karst_terrain *terrain, const karst_ray *path, const karst_capsule *capsule,
                         karst_hit *hit) {
    const karst_hit result = sweep_capsule(terrain, path, capsule);
    if (hit) {
        *hit = result;
    }
    return result.hit;
}

bool karst_sweep_sphere(const karst_terrain *terrain, const karst_ray *path, double radius, karst_hit *hit) {
    return karst_sweep_capsule(terrain, path, &(karst_capsule){.radius = radius}, hit);
}

KARST_ALWAYS_INLINE void fetch_ahead(const karst_terrain *terrain, const karst_ray *paths, size_t index, size_t count) {
    if (index + 1 < count) {
        const karst_vec3 start = paths[index + 1].origin;
        const cell_point at = field_locate(&terrain->field, placement_to_grid(&terrain->placement, start.x, start.z));
        prefetch_around(terrain, at);
        prefetch_node(&terrain->field, TREE_LEAF_LEVEL + 1, at.x, at.z);
    }
}

size_t karst_sweep_sphere_batch(const karst_terrain *terrain, const karst_ray *paths, const double *radii, size_t count,
                                karst_hit *hits) {
    size_t hit_count = 0;
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(terrain, paths, i, count);
        hit_count += karst_sweep_sphere(terrain, &paths[i], radii[i], &hits[i]);
    }
    return hit_count;
}

size_t karst_sweep_capsule_batch(const karst_terrain *terrain, const karst_ray *paths, const karst_capsule *capsules,
                                 size_t count, karst_hit *hits) {
    size_t hit_count = 0;
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(terrain, paths, i, count);
        hit_count += karst_sweep_capsule(terrain, &paths[i], &capsules[i], &hits[i]);
    }
    return hit_count;
}
