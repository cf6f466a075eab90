/**
 * A ray that is not in a batch walks the tree front to back until a cell is hit. It waits on one long chain of
 * arithmetic, so each level within a tile has its own copy of the step, with the level as a constant.
 */
#define MATHS_BRANCHLESS
#define WIDE_SINGLE
#include "core/query/cast_clip.h"
#include "core/query/cast_walk.h"

typedef struct ground_search {
    const karst_terrain *terrain;
    clipped_ray ray;
    cull_segment segment;
    walk_plan plan;
    bool shortcut; /**< Passing under the whole of a child is proof of a hit. */
    karst_grid_hit *hit;
} ground_search;

/** Visits the node whose south-west cell is (x, z), and returns whether the ray has hit. `tile` is NULL where it is
 * absent. */
typedef bool visitor(const ground_search *work, const cull_segment *segment, const karst_tile *tile, int32_t x,
                     int32_t z);

/** Asks for the node of level 2 over a cell. */
KARST_ALWAYS_INLINE void fetch_node(const karst_tile *tile, int32_t x, int32_t z) {
    KARST_PREFETCH(&tile->nodes[tile_node_index(2, x >> 4, z >> 4)]);
}

/** A lone ray has no other to wait behind, so while it waits for such a node, it asks for all the samples under it. */
KARST_ALWAYS_INLINE void fetch_square(const karst_tile *tile, int32_t x, int32_t z) {
    fetch_node(tile, x, z);
    const float *corner = tile_sample(tile, x & TILE_MASK, z & TILE_MASK);
    // The 17 rows go in fours and then the last, so that the compiler leaves no loop.
    KARST_UNROLLED
    for (ptrdiff_t first = 0; first < 16; first += 4) {
        KARST_UNROLLED
        for (ptrdiff_t row = first; row < first + 4; row++) {
            KARST_PREFETCH(corner + row * TILE_PITCH);
            KARST_PREFETCH(corner + row * TILE_PITCH + 16);
        }
    }
    KARST_PREFETCH(corner + 16 * TILE_PITCH);
    KARST_PREFETCH(corner + 16 * TILE_PITCH + 16);
}

KARST_ALWAYS_INLINE void fetch_leaf(const karst_tile *tile, int32_t x, int32_t z) {
    for (int32_t row = 0; row < 5; row++) {
        KARST_PREFETCH(tile_sample(tile, (x & TILE_MASK) + 2, (z & TILE_MASK) + row));
    }
}

KARST_ALWAYS_INLINE bool visit_leaf(const ground_search *work, const cull_segment *segment, const karst_tile *tile,
                                    int32_t x, int32_t z) {
    karst_window spare;
    const float *corner = KARST_RARELY(!tile) ? karst_pyramid_corner(&work->terrain->field, x, z, &spare)
                                              : tile_sample(tile, x & TILE_MASK, z & TILE_MASK);
    // The normal at a hit reads one row more on each side.
    KARST_PREFETCH(corner - TILE_PITCH + 2);
    KARST_PREFETCH(corner + 5 * TILE_PITCH + 2);
    return cast_leaf(work->terrain, &work->ray, corner, x, z, cull_leaf(segment, corner, x, z), segment->flips,
                     work->hit);
}

/** Sets `*children`, and returns whether the ray is proved to hit. */
KARST_ALWAYS_INLINE bool cull(const ground_search *work, const cull_segment *segment, const karst_tree_node *node,
                              int32_t level, int32_t x, int32_t z, uint32_t *children) {
    *children = cull_node(segment, node, level, x, z);
    return work->shortcut && is_buried(&work->segment, node, level, x, z) && (work->hit->hit = true);
}

KARST_ALWAYS_INLINE bool visit_in_tile(const ground_search *work, const cull_segment *segment, const karst_tile *tile,
                                       int32_t level, int32_t x, int32_t z, visitor *visit_child) {
    uint32_t children;
    if (level > work->plan.root_level) {
        children = 1U << (child_over(level, work->plan.start_x, work->plan.start_z) ^ segment->flips);
    } else {
        karst_tree_node spare;
        const karst_tree_node *node =
            KARST_RARELY(!tile)
                ? karst_pyramid_node(&work->terrain->field, level, x >> (2 * level), z >> (2 * level), &spare)
                : &tile->nodes[tile_node_index(level, x >> (2 * level), z >> (2 * level))];
        if (cull(work, segment, node, level, x, z, &children)) {
            return true;
        }
    }
    const int32_t span = tree_span(level - 1);
    while (children) {
        const int32_t child = lowest_set_bit(children) ^ (int32_t)segment->flips;
        children &= children - 1;
        if (level == TREE_LEAF_LEVEL + 2 && tile) {
            const int32_t next = children ? lowest_set_bit(children) ^ (int32_t)segment->flips : child;
            fetch_square(tile, x + (child & 3) * span, z + (child >> 2) * span);
            fetch_node(tile, x + (next & 3) * span, z + (next >> 2) * span);
        }
        if (visit_child(work, segment, tile, x + (child & 3) * span, z + (child >> 2) * span)) {
            return true;
        }
    }
    return false;
}

KARST_ALWAYS_INLINE bool visit_level_2(const ground_search *work, const cull_segment *segment, const karst_tile *tile,
                                       int32_t x, int32_t z) {
    return visit_in_tile(work, segment, tile, 2, x, z, visit_leaf);
}

KARST_ALWAYS_INLINE bool visit_level_3(const ground_search *work, const cull_segment *segment, const karst_tile *tile,
                                       int32_t x, int32_t z) {
    return visit_in_tile(work, segment, tile, 3, x, z, visit_level_2);
}

KARST_NEVER_INLINE bool visit_tile(const ground_search *work, int32_t x, int32_t z) {
    const karst_tile *tile = field_tile_of(&work->terrain->field, x, z);
    const cull_segment segment = work->segment; // A copy can stay in registers.
    return visit_in_tile(work, &segment, tile, TREE_TILE_LEVEL, x, z, visit_level_3);
}

static bool visit_above_tiles(const ground_search *work, int32_t level, int32_t x, int32_t z) {
    karst_tree_node spare;
    const karst_tree_node *node = tree_node(&work->terrain->field, level, x >> (2 * level), z >> (2 * level), &spare);
    uint32_t children;
    if (cull(work, &work->segment, node, level, x, z, &children)) {
        return true;
    }
    for (const int32_t span = tree_span(level - 1); children; children &= children - 1) {
        const int32_t child = lowest_set_bit(children) ^ (int32_t)work->segment.flips;
        const int32_t child_x = x + (child & 3) * span;
        const int32_t child_z = z + (child >> 2) * span;
        if (level - 1 > TREE_TILE_LEVEL
                ? visit_above_tiles(work, level - 1, child_x, child_z)
                : !is_first_tile(&work->plan, child_x, child_z) && visit_tile(work, child_x, child_z)) {
            return true;
        }
    }
    return false;
}

void KARST_KERNEL(karst_cast)(const karst_terrain *terrain, const karst_grid_ray *given, bool any,
                              karst_grid_hit *hit) {
    wide_ray ray = {.origin = {given->origin.x, given->origin.y, given->origin.z},
                    .direction = {given->direction.x, given->direction.y, given->direction.z},
                    .end = given->reach};
    *hit = (karst_grid_hit){0};
    if (!clip_rays(terrain, &ray)) {
        return;
    }
    ground_search work;
    work.ray = (clipped_ray){{ray.origin.x, ray.origin.y, ray.origin.z},
                             {ray.direction.x, ray.direction.y, ray.direction.z},
                             {ray.inverse.x, ray.inverse.z},
                             ray.start,
                             ray.end};
    if (enters_from_below(terrain, &work.ray, hit)) {
        return;
    }
    const wide_segment part = segment_of(terrain, &ray);
    const uint32_t flips = flips_of(ray.direction.x, ray.direction.z);
    const cell_box cells = {(int32_t)part.x.first, (int32_t)part.z.first, (int32_t)part.x.last, (int32_t)part.z.last};
    if (are_few(cells)) {
        cast_few(terrain, &work.ray, cells, flips, hit);
        return;
    }
    work.terrain = terrain;
    work.segment =
        (cull_segment){(float)part.x.start,   (float)part.y,       (float)part.z.start,   (float)part.x.delta,
                       (float)part.fall,      (float)part.z.delta, (float)part.x.inverse, (float)part.inverse_fall,
                       (float)part.z.inverse, (float)part.drift,   (float)part.margin,    flips};
    work.plan = plan_walk(cells, flips);
    work.shortcut = any && terrain->info.hole_count == 0;
    work.hit = hit;
    const int32_t x = work.plan.start_x;
    const int32_t z = work.plan.start_z;
    // It need not wait to learn of the ground where it starts.
    const karst_tile *tile = field_tile_of(&terrain->field, x, z);
    if (tile && ray.from == 0) {
        fetch_node(tile, x, z);
        fetch_leaf(tile, x & -4, z & -4);
    }
    const int32_t root_span = tree_span(work.plan.root_level);
    if (!visit_tile(&work, x & -TILE_CELLS, z & -TILE_CELLS) && root_span > TILE_CELLS) {
        visit_above_tiles(&work, work.plan.root_level, x & -root_span, z & -root_span);
    }
}
