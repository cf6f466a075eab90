/** Sweeps search the tree nearest first, in world metres along the terrain's own axes, from the shape's centre. */
#define MATHS_BRANCHLESS
#include "karst/sweep.h"

#include "core/base/lanes.h"
#include "core/query/caves/body_search.h"
#include "core/query/contact.h"
#include "core/query/grid/direction.h"
#include "core/query/grid/gradient.h"
#include "core/query/quad_bounds.h"
#include "core/query/saddle.h"
#include "core/surface/tree.h"

/** A piece of a bilinear cell counts as its two triangles once it is this near them, in metres. */
#define FLAT_ENOUGH 1e-4

/** Quick bounds guide a sweep through this many splits of bilinear patches. On ground that needs more, they are too
 * loose. */
enum { QUICK_SPLITS = 16 };

/** One vector bounds this many cells, so ruling some out first gains nothing. */
enum { FEW_CELLS = 4 };

/** Up to this many pieces of a patch each way are tried one by one. */
enum { FEW_PIECES = 4 };

typedef struct sweep {
    const karst_terrain *terrain;
    karst_mover mover;
    karst_bound_quads_fn *bound_quads;
    karst_vec3 corner; /**< Of the terrain: sample (0, 0) at height 0. */
    double floor;
    karst_contact best; /**< Starts as the end of the path, with a depth of -1. */
    bool underside;     /**< The best is on a wall or the floor. */
    uint32_t patches_split;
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

/** The `likelier` triangle, 0 for the south-west and 1 for the north-east, goes first: its contact cuts the other
 * short. */
static karst_contact touch_quad(const karst_mover *mover, const quad *face, int likelier, double reach) {
    const karst_vec3 *c = face->corners;
    const karst_vec3 triangles[2][3] = {{c[0], c[1], c[2]}, {c[1], c[3], c[2]}};
    const karst_contact first = karst_contact_triangle(mover, triangles[likelier], reach);
    const karst_contact second = karst_contact_triangle(mover, triangles[!likelier], min_double(reach, first.distance));
    if (KARST_RARELY(second.distance < INFINITY) &&
        (likelier ? !contact_precedes(&first, &second) : contact_precedes(&second, &first))) {
        return second;
    }
    return first;
}

static void try_quad(sweep *search, const quad *face, int likelier, bool underside) {
    const karst_contact contact = touch_quad(&search->mover, face, likelier, search->best.distance);
    if (contact.distance < INFINITY && contact_precedes(&contact, &search->best)) {
        search->best = contact;
        // A wall's top edge belongs to the surface, and is the only part of it that can push upwards.
        search->underside = underside && contact.normal.y < 1e-6;
    }
}

/** Something to search. No contact with it precedes one at this distance and depth. */
typedef struct sweep_candidate {
    double distance, depth;
    int32_t x, z;
    int likelier; /**< Of a quad, as touch_quad() takes it. */
} sweep_candidate;

static bool may_precede(const sweep_candidate *entry, double distance, double depth) {
    return entry->distance < distance || (entry->distance == distance && entry->depth > depth);
}

static bool is_worth_trying(const sweep *search, const sweep_candidate *entry) {
    return entry->distance < INFINITY && may_precede(entry, search->best.distance, search->best.depth);
}

static void insert_in_order(const sweep *search, sweep_candidate *list, int *count, sweep_candidate entry) {
    if (is_worth_trying(search, &entry)) {
        int place = (*count)++;
        for (; place > 0 && may_precede(&entry, list[place - 1].distance, list[place - 1].depth); place--) {
            list[place] = list[place - 1];
        }
        list[place] = entry;
    }
}

/** The quads' columns and rows count from (x, z). No quad is within reach for the first `skipped` metres. */
KARST_INLINE_NATIVELY int list_quads(const sweep *search, karst_quads *quads, int32_t x, int32_t z, double skipped,
                                     sweep_candidate *list) {
    karst_mover mover = search->mover;
    mover.radius += 1e-12 * skipped;
    quads->origin = vec3_along(quads->origin, mover.direction, -skipped);
    memset(quads->columns + quads->count, 0, QUAD_LANES * sizeof *quads->columns);
    memset(quads->rows + quads->count, 0, QUAD_LANES * sizeof *quads->rows);
    for (int k = 0; k < 4; k++) {
        memset(quads->heights[k] + quads->count, 0, QUAD_LANES * sizeof(float));
    }
    uint64_t near = search->bound_quads(&mover, search->best.distance - skipped, false, quads);
    // A bilinear patch takes long to try, so closer bounds pay where there is a choice.
    if (search->terrain->info.surface == KARST_SURFACE_BILINEAR && (near & (near - 1)) != 0) {
        near = search->bound_quads(&mover, search->best.distance - skipped, true, quads);
    }
    int count = 0;
    for (; near; near &= near - 1) {
        const int32_t i = lowest_set_bit64(near);
        insert_in_order(search, list, &count,
                        (sweep_candidate){skipped + quads->distance[i], quads->depth[i], x + quads->columns[i],
                                          z + quads->rows[i], quads->side[i] > 0});
    }
    return count;
}

KARST_NEVER_INLINE int list_quarters(const sweep *search, const quad *patch, sweep_candidate list[4]) {
    const karst_vec3 *c = patch->corners;
    const double south = mix(c[0].y, c[1].y, 0.5);
    const double north = mix(c[2].y, c[3].y, 0.5);
    const double heights[9] = {
        c[0].y, south, c[1].y, mix(c[0].y, c[2].y, 0.5), mix(south, north, 0.5), mix(c[1].y, c[3].y, 0.5),
        c[2].y, north, c[3].y};
    karst_quads parts;
    parts.origin = c[0];
    parts.scale = (karst_vec3){(c[3].x - c[0].x) / 2, 1, (c[3].z - c[0].z) / 2};
    parts.count = 4;
    KARST_UNROLLED
    for (int32_t i = 0; i < 4; i++) {
        parts.columns[i] = i & 1;
        parts.rows[i] = i >> 1;
        KARST_UNROLLED
        for (int32_t k = 0; k < 4; k++) {
            parts.heights[k][i] = (float)(heights[((i >> 1) + (k >> 1)) * 3 + (i & 1) + (k & 1)] - c[0].y);
        }
    }
    // From far away, floats could not tell small quarters apart.
    const double size = 2 * (parts.scale.x + parts.scale.z) + fabs(c[1].y - c[0].y) + fabs(c[2].y - c[0].y) +
                        fabs(c[3].y - c[0].y) + vec3_length(search->mover.half_axis) + search->mover.radius;
    return list_quads(search, &parts, 0, 0, max_double(vec3_dot(c[0], search->mover.direction) * (1 - 1e-9) - size, 0),
                      list);
}

/** One of the pieces that are each this `share` of a patch's sides. */
static quad piece_of(const quad *whole, int32_t east, int32_t north, double share) {
    const karst_vec3 *c = whole->corners;
    quad part;
    for (int32_t i = 0; i < 4; i++) {
        const double u = (east + (i & 1)) * share;
        const double v = (north + (i >> 1)) * share;
        part.corners[i] = (karst_vec3){mix(c[0].x, c[1].x, u), mix(mix(c[0].y, c[1].y, u), mix(c[2].y, c[3].y, u), v),
                                       mix(c[0].z, c[2].z, v)};
    }
    return part;
}

/** The same as list_quarters(), but slow and close: by the quarters' triangles, and a shape that is this much
 * `thicker`. */
static int list_quarters_closely(const sweep *search, const quad *patch, double thicker, sweep_candidate list[4]) {
    karst_mover swollen = search->mover;
    swollen.radius += thicker;
    int count = 0;
    for (int32_t i = 0; i < 4; i++) {
        const quad part = piece_of(patch, i & 1, i >> 1, 0.5);
        const karst_contact bound = touch_quad(&swollen, &part, 0, search->best.distance);
        insert_in_order(search, list, &count, (sweep_candidate){bound.distance, bound.depth, i & 1, i >> 1, 0});
    }
    return count;
}

/**
 * A patch strays from its triangles by a quarter of its twist, and halving it quarters the twist. Both span the same
 * heights, so on a cliff it strays by no more than its breadth.
 */
typedef struct patch_size {
    double bulge, breadth;
} patch_size;

static patch_size halved(patch_size size) {
    return (patch_size){size.bulge / 4, size.breadth / 2};
}

/** Searches a patch that is still to be halved so many times, by quarters, nearest first. */
static void try_quarters(sweep *search, const quad *patch, patch_size size, int halvings, int likelier) {
    if (halvings == 0) {
        try_quad(search, patch, likelier, false);
        return;
    }
    size = halved(size);
    sweep_candidate quarters[4];
    const int count = search->patches_split++ < QUICK_SPLITS
                          ? list_quarters(search, patch, quarters)
                          : list_quarters_closely(search, patch, min_double(size.bulge, size.breadth), quarters);
    for (int i = 0; i < count && is_worth_trying(search, &quarters[i]); i++) {
        const quad part = piece_of(patch, quarters[i].x, quarters[i].z, 0.5);
        try_quarters(search, &part, size, halvings - 1, quarters[i].likelier);
    }
}

/** Goes straight to the few flat pieces that the shape can touch. Returns false if it cannot tell which they are. */
static bool try_pieces(sweep *search, const quad *patch, double stray, int halvings) {
    const karst_vec3 *c = patch->corners;
    const int32_t side = 1 << halvings;
    const double share = 1.0 / side;
    const karst_vec2 per_piece = {side / (c[3].x - c[0].x), side / (c[3].z - c[0].z)};
    const karst_saddle saddle = karst_saddle_near(&search->mover, c, search->best.distance);
    const karst_vec2 guess = {(saddle.point.x - c[0].x) * per_piece.x, (saddle.point.z - c[0].z) * per_piece.z};
    int32_t tried_x = -1, tried_z = -1;
    if (saddle.is_touch && guess.x >= 0 && guess.x < side && guess.z >= 0 && guess.z < side) {
        tried_x = (int32_t)guess.x;
        tried_z = (int32_t)guess.z;
        const quad piece = piece_of(patch, tried_x, tried_z, share);
        try_quad(search, &piece, guess.x - tried_x + guess.z - tried_z > 1, false);
    }
    const karst_touch_bounds bounds = karst_saddle_bound(&search->mover, &saddle, stray, search->best.distance);
    if (bounds.low.x > bounds.high.x) {
        return true;
    }
    const karst_region pieces =
        region_between((int32_t)clamp_double((bounds.low.x - c[0].x) * per_piece.x, 0, side),
                       (int32_t)clamp_double((bounds.low.z - c[0].z) * per_piece.z, 0, side),
                       side - (int32_t)clamp_double((c[3].x - bounds.high.x) * per_piece.x, 0, side),
                       side - (int32_t)clamp_double((c[3].z - bounds.high.z) * per_piece.z, 0, side));
    if (pieces.width > FEW_PIECES || pieces.depth > FEW_PIECES) {
        return region_is_empty(pieces);
    }
    for (int32_t z = pieces.z; z < pieces.z + pieces.depth; z++) {
        for (int32_t x = pieces.x; x < pieces.x + pieces.width; x++) {
            if (x != tried_x || z != tried_z) {
                const quad piece = piece_of(patch, x, z, share);
                try_quad(search, &piece, 0, false);
            }
        }
    }
    return true;
}

static void try_patch(sweep *search, const quad *patch, int likelier) {
    const karst_vec3 *c = patch->corners;
    const patch_size whole = {fabs(c[0].y - c[1].y - c[2].y + c[3].y) / 4, (c[3].x - c[0].x) + (c[3].z - c[0].z)};
    patch_size piece = whole;
    int halvings = 0;
    for (; min_double(piece.bulge, piece.breadth) > FLAT_ENOUGH + 1e-12 * fabs(c[0].y); halvings++) {
        piece = halved(piece);
    }
    if (halvings == 0 || halvings > 30 || !try_pieces(search, patch, piece.bulge, halvings)) {
        try_quarters(search, patch, whole, halvings, likelier);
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

/** Whether the shape starts so low that it could meet the terrain's floor. */
static bool starts_under_floor(const sweep *search) {
    return -fabs(search->mover.half_axis.y) < search->floor;
}

/** Whether some cells have nothing to touch but the heightfield: no wall, no floor and no cave. */
static bool are_plain(const sweep *search, karst_region cells) {
    const karst_terrain *terrain = search->terrain;
    const karst_region around = region_grow(cells, 1);
    if (starts_under_floor(search) || !region_fits(around, terrain->field.cells_x, terrain->field.cells_z) ||
        (terrain->has_caves && karst_caves_are_over(terrain, cells))) {
        return false;
    }
    for (int32_t z = around.z; terrain->info.hole_count > 0 && z < around.z + around.depth; z++) {
        for (int32_t x = around.x; x < around.x + around.width; x++) {
            if (field_is_hole(&terrain->field, x, z)) {
                return false;
            }
        }
    }
    return true;
}

static void try_cell(sweep *search, const sweep_candidate *cell, bool is_plain) {
    const int32_t x = cell->x;
    const int32_t z = cell->z;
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
        try_patch(search, &top, cell->likelier);
    } else {
        try_quad(search, &top, cell->likelier, false);
    }
    if (is_plain || is_hollow) {
        return; // Walls and a floor would close a cave off.
    }
    static const struct {
        int32_t x, z, from, to;
    } SIDES[4] = {{0, -1, 0, 1}, {1, 0, 1, 3}, {0, 1, 3, 2}, {-1, 0, 2, 0}};
    for (int side = 0; side < 4; side++) {
        if (!is_solid_cell(field, x + SIDES[side].x, z + SIDES[side].z)) {
            const int32_t from = SIDES[side].from;
            const int32_t to = SIDES[side].to;
            try_quad(search, &(quad){{bottom.corners[from], bottom.corners[to], top.corners[from], top.corners[to]}}, 0,
                     true);
        }
    }
    if (starts_under_floor(search)) {
        const karst_vec3 *c = bottom.corners;
        try_quad(search, &(quad){{c[0], c[2], c[1], c[3]}}, 0, true);
    }
}

/** The cells under the shape's path, as far as its best contact yet. */
KARST_INLINE_NATIVELY karst_region cells_in_reach(const sweep *search) {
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

/** Lists the nodes of a level by their boxes. Cells are level 0. */
static int list_boxes(const sweep *search, int32_t level, karst_region nodes, sweep_candidate *list) {
    const int32_t span = tree_span(level);
    int count = 0;
    for (int32_t z = nodes.z; z < nodes.z + nodes.depth; z++) {
        for (int32_t x = nodes.x; x < nodes.x + nodes.width; x++) {
            const karst_range heights = heights_in(search->terrain, level, x, z);
            const karst_box box = {point_of(search, x * span, heights.low, z * span),
                                   point_of(search, (x + 1) * span, heights.high, (z + 1) * span)};
            const karst_contact bound = karst_contact_box_bound(&search->mover, box, search->best.distance);
            insert_in_order(search, list, &count, (sweep_candidate){bound.distance, bound.depth, x, z, 0});
        }
    }
    return count;
}

/**
 * How low the shape can come over a cell, in local metres: no lower than `least`, nor than a plane that falls along its
 * path, as it has gone only so far when it leaves that cell behind.
 */
typedef struct underside {
    double least;
    double at_corner, per_column, per_row;
} underside;

static underside underside_of(const sweep *search, karst_region cells) {
    const karst_placement *placement = &search->terrain->placement;
    const karst_mover *mover = &search->mover;
    const karst_vec3 way = mover->direction;
    const double slack = FLAT_ENOUGH + 1e-14 * fabs(search->corner.y);
    const double start = -fabs(mover->half_axis.y) - mover->radius - slack - search->corner.y;
    underside under = {(start + min_double(way.y * search->best.distance, 0)) / placement->scale_y, -INFINITY, 0, 0};
    const double level = way.x * way.x + way.z * way.z;
    if (region_area(cells) > FEW_CELLS && way.y < 0 && level > 0.01) {
        const karst_vec3 corner = point_of(search, cells.x + (way.x > 0), 0, cells.z + (way.z > 0));
        const double behind =
            fabs(mover->half_axis.x * way.x + mover->half_axis.z * way.z) + (mover->radius + FLAT_ENOUGH) * sqrt(level);
        const double fall = way.y / level;
        under.at_corner = (start + fall * (corner.x * way.x + corner.z * way.z + behind)) / placement->scale_y;
        under.per_column = fall * way.x * placement->cell_width / placement->scale_y;
        under.per_row = fall * way.z * placement->cell_depth / placement->scale_y;
    }
    return under;
}

/** Lists plain cells by their surfaces, which on a slope are far closer bounds than boxes. */
static int list_surfaces(const sweep *search, karst_region cells, sweep_candidate *list) {
    const karst_placement *placement = &search->terrain->placement;
    const underside under = underside_of(search, cells);
    karst_window spare;
    const float base = *field_corner(&search->terrain->field, cells.x, cells.z, &spare);
    karst_quads quads;
    quads.origin = point_of(search, cells.x, base, cells.z);
    quads.scale = (karst_vec3){placement->cell_width, placement->scale_y, placement->cell_depth};
    int count = 0;
    const float *first = region_area(region_coarsen(cells, TILE_SHIFT)) == 1
                             ? field_held_corner(&search->terrain->field, cells.x, cells.z)
                             : NULL;
    // It is one loop, as the end of each short row would be a branch that the processor cannot foresee.
    for (int32_t left = cells.width * cells.depth, x = 0, z = 0; left > 0; left--) {
        const float *corner = first ? first + z * TILE_PITCH + x
                                    : field_corner(&search->terrain->field, cells.x + x, cells.z + z, &spare);
        const float highest =
            max_float(max_float(corner[0], corner[1]), max_float(corner[TILE_PITCH], corner[TILE_PITCH + 1]));
        KARST_UNROLLED
        for (int32_t k = 0; k < 4; k++) {
            quads.heights[k][count] = corner[(k >> 1) * TILE_PITCH + (k & 1)] - base;
        }
        quads.columns[count] = x;
        quads.rows[count] = z;
        count += highest >= max_double(under.at_corner + under.per_row * z + under.per_column * x, under.least);
        const int32_t ends_row = ++x == cells.width;
        z += ends_row;
        x &= ends_row - 1;
    }
    if (count == 0) {
        return 0;
    }
    if (count == 1) { // With nothing to put in order, a bound would cost more than it spares.
        const int32_t x = cells.x + quads.columns[0], z = cells.z + quads.rows[0];
        const karst_vec3 middle = point_of(search, x + 0.5, 0, z + 0.5);
        const int likelier = middle.x * placement->cell_depth + middle.z * placement->cell_width < 0;
        list[0] = (sweep_candidate){0, INFINITY, x, z, likelier};
        return 1;
    }
    quads.count = count;
    return list_quads(search, &quads, cells.x, cells.z, 0, list);
}

/** Of no more than MOST_QUADS. */
static void try_cells(sweep *search, karst_region cells) {
    const bool is_plain = are_plain(search, cells);
    sweep_candidate list[MOST_QUADS];
    const int count = is_plain ? list_surfaces(search, cells, list) : list_boxes(search, 0, cells, list);
    for (int i = 0; i < count && is_worth_trying(search, &list[i]); i++) {
        if (is_plain || !field_is_hole(&search->terrain->field, list[i].x, list[i].z)) {
            try_cell(search, &list[i], is_plain);
        }
    }
}

/** Few cells need no tree. More are searched through the finest level of it that has few nodes over them. */
static void try_region(sweep *search, karst_region cells) {
    if (region_is_empty(cells)) {
        return;
    }
    if (region_area(cells) <= MOST_QUADS) {
        try_cells(search, cells);
        return;
    }
    int32_t level = TREE_LEAF_LEVEL;
    while (region_area(region_coarsen(cells, 2 * level)) > 16) {
        level++;
    }
    sweep_candidate list[16];
    const int count = list_boxes(search, level, region_coarsen(cells, 2 * level), list);
    const int32_t span = tree_span(level);
    for (int i = 0; i < count && is_worth_trying(search, &list[i]); i++) {
        const karst_region node = {list[i].x * span, list[i].z * span, span, span};
        try_region(search, region_intersect(region_intersect(cells, node), cells_in_reach(search)));
    }
}

/** An axis that reaches into solid ground has no nearest face to go by, so it is pushed straight out of the top. */
static bool starts_buried(const karst_terrain *terrain, karst_vec3 centre, karst_vec3 half_axis, karst_hit *hit) {
    const karst_vec3 down = vec3_scale(half_axis, half_axis.y > 0 ? -1 : 1);
    const karst_vec3 ends[2] = {vec3_add(centre, down), vec3_subtract(centre, down)};
    double top = 0;
    for (int i = 0; i < 2; i++) {
        if (i == 0 || half_axis.x != 0 || half_axis.z != 0) {
            top = terrain->height(terrain, ends[i].x, ends[i].z) + FLAT_ENOUGH;
        }
        if (ends[i].y < top && karst_raycast(terrain, &(karst_ray){ends[i], {0, -1, 0}, 0}, hit) && hit->inside) {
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
        !(vec3_dot(capsule->half_axis, capsule->half_axis) <= KARST_MAX_METRES * KARST_MAX_METRES)) {
        return (karst_hit){0};
    }
    // This comes first, so that the ground is on its way from memory while the search is set up.
    if (starts_buried(terrain, path->origin, capsule->half_axis, &hit)) {
        return hit;
    }
    const karst_placement *placement = &terrain->placement;
    sweep search; // Set by member, as clearing it all is slow.
    search.terrain = terrain;
    search.mover = (karst_mover){unturned(placement, capsule->half_axis), unturned(placement, unit), capsule->radius};
    search.bound_quads = KARST_PICK_KERNEL(&terrain->host, karst_bound_quads);
    search.corner = vec3_subtract(unturned(placement, vec3_subtract(placement->position, path->origin)),
                                  (karst_vec3){placement->half_width, 0, placement->half_depth});
    search.best = (karst_contact){.distance = path->max_distance, .depth = -1};
    search.underside = false;
    search.patches_split = 0;
    search.floor = point_of(&search, 0, terrain->info.heights.low, 0).y;
    const karst_region cells = cells_in_reach(&search);
    if (!region_is_empty(cells) && region_area(cells) <= MOST_QUADS) {
        prefetch_samples(&terrain->field, cells.x, cells.z, 0,
                         min_int(cells.width, TILE_CELLS - cells.x % TILE_CELLS) + 1,
                         min_int(max_int(cells.depth, 2), TILE_CELLS - cells.z % TILE_CELLS) + 1);
    }
    try_region(&search, cells);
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
