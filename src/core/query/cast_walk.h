/** One ray's walk through the tree, front to back, in steps that can be taken apart. */
#ifndef KARST_CORE_QUERY_CAST_WALK_H
#define KARST_CORE_QUERY_CAST_WALK_H

#include "core/query/cast_clip.h"

typedef struct tree_walk {
    cull_segment segment;
    int32_t level, x, z;                    /**< The node to visit next, by its south-west cell. */
    uint32_t forks;                         /**< A bit for each level above it that has children left to visit. */
    uint16_t unvisited[TREE_MAX_LEVEL + 1]; /**< Those children, the nearest in the lowest bit. */
} tree_walk;

/** Finds the part of the ray to walk, from `from` to `to`. False when there is none, and `hit` is the result. */
KARST_ALWAYS_INLINE bool walk_clip(const karst_terrain *terrain, const karst_grid_ray *given, clipped_ray *clipped,
                                   double *from, double *to, karst_grid_hit *hit) {
    const karst_field *field = &terrain->field;
    clipped_ray ray = {.origin = given->origin, .direction = given->direction, .end = given->reach};
    hit->hit = false;
    if (!clip_to_side(ray.origin.x, ray.direction.x, field->cells_x, &ray.inverse.x, &ray) ||
        !clip_to_side(ray.origin.z, ray.direction.z, field->cells_z, &ray.inverse.z, &ray) ||
        !clip_to_heights(terrain->info.heights, &ray, from, to)) {
        return false;
    }
    if (enters_from_below(terrain, &ray)) {
        *hit = (karst_grid_hit){.t = ray.start, .hit = true, .inside = true};
        return false;
    }
    *clipped = ray;
    return true;
}

/** Goes to the first node of a walk that has its segment. */
KARST_ALWAYS_INLINE void walk_start(tree_walk *at, const karst_field *field) {
    at->level = starting_level(field, &at->segment);
    at->x = at->segment.x.cell & -tree_span(at->level);
    at->z = at->segment.z.cell & -tree_span(at->level);
    at->forks = 0;
    at->unvisited[TREE_MAX_LEVEL] = 0;
}

/** The south-west cell of the nearest of these children, of the node at `level` that the walk is in. */
KARST_ALWAYS_INLINE void find_child(const tree_walk *at, int32_t level, uint32_t children, int32_t *x, int32_t *z) {
    const int32_t child = lowest_set_bit(children) ^ (int32_t)at->segment.flips;
    const int32_t span = tree_span(level - 1);
    *x = (at->x & -4 * span) + (child & 3) * span;
    *z = (at->z & -4 * span) + (child >> 2) * span;
}

/**
 * Moves on from a node with these children, in the ray's order. False when there is no next node; the walk then moves
 * to no purpose, which costs less than a branch.
 */
KARST_ALWAYS_INLINE bool walk_advance(tree_walk *at, uint32_t children) {
    at->unvisited[at->level] = (uint16_t)children;
    const uint32_t forks = at->forks | (uint32_t)(children != 0) << at->level;
    const int32_t level = lowest_set_bit(forks | 1U << TREE_MAX_LEVEL);
    const uint32_t unvisited = at->unvisited[level];
    const uint32_t rest = unvisited & (unvisited - 1);
    at->unvisited[level] = (uint16_t)rest;
    at->forks = forks & (forks - (rest == 0));
    at->level = level - 1;
    find_child(at, level, unvisited | 1U << 15, &at->x, &at->z);
    return forks != 0;
}

KARST_ALWAYS_INLINE const karst_tree_node *walk_held_node(const tree_walk *at, const karst_field *field) {
    return tree_held_node(field, at->level, at->x, at->z);
}

/** With `shortcut`, passing under the whole of a child is proof of a hit. */
KARST_ALWAYS_INLINE uint32_t walk_cull_node(const tree_walk *at, const karst_field *field, const karst_tree_node *held,
                                            bool shortcut, karst_grid_hit *hit) {
    karst_tree_node spare;
    const int32_t shift = 2 * at->level;
    const karst_tree_node *node =
        held ? held : karst_pyramid_node(field, at->level, at->x >> shift, at->z >> shift, &spare);
    return cull_node(&at->segment, node, at->level, at->x, at->z, shortcut ? &hit->hit : NULL);
}

/** With `for_normal`, the leaf's neighbouring rows come too. */
KARST_ALWAYS_INLINE void walk_fetch_leaf(const tree_walk *at, const karst_field *field, bool for_normal) {
    prefetch_samples(field, at->x, at->z, -for_normal * (TILE_PITCH + 1), 5 + 2 * for_normal, 5 + 2 * for_normal);
}

KARST_ALWAYS_INLINE uint32_t walk_cull_leaf(const tree_walk *at, const karst_field *field) {
    karst_window spare;
    return cull_leaf(&at->segment, field_corner(field, at->x, at->z, &spare), at->x, at->z);
}

/** Casts at these cells of the leaf that the walk is at, nearest first, until one is hit. */
KARST_ALWAYS_INLINE void walk_cast_cells(const tree_walk *at, const karst_terrain *terrain, const clipped_ray *ray,
                                         uint32_t cells, karst_grid_hit *hit) {
    for (cells = front_to_back(cells, at->segment.flips); cells; cells &= cells - 1) {
        int32_t x;
        int32_t z;
        find_child(at, TREE_LEAF_LEVEL, cells, &x, &z);
        if (cast_cell(&terrain->field, terrain->info.surface, ray, x, z, hit)) {
            return;
        }
    }
}

#endif
