/** The walk of a ray that is not in a batch. */
#ifndef KARST_CORE_QUERY_CAST_ALONE_H
#define KARST_CORE_QUERY_CAST_ALONE_H

#include "core/query/cast_walk.h"

/** A lone ray has no other to wait behind, so it guesses: it will want the sibling after the node that it is at. */
KARST_ALWAYS_INLINE void fetch_sibling(const tree_walk *at, const karst_field *field) {
    const int32_t level = lowest_set_bit(at->forks);
    int32_t x;
    int32_t z;
    find_child(at, level, at->unvisited[level], &x, &z);
    if (level == TREE_LEAF_LEVEL + 1) {
        prefetch_samples(field, x, z, 2, 1, 5);
    } else {
        prefetch_node(field, level - 1, x, z);
    }
}

/** Nor need it wait to learn of the ground where it starts, or where it ends. */
KARST_ALWAYS_INLINE void fetch_place(const karst_field *field, int32_t cell_x, int32_t cell_z) {
    const int32_t x = clamp_int(cell_x, 0, field->cells_x - 1);
    const int32_t z = clamp_int(cell_z, 0, field->cells_z - 1);
    prefetch_node(field, 3, x, z);
    prefetch_node(field, 2, x, z);
    prefetch_samples(field, x & ~3, z & ~3, 2, 1, 5);
}

KARST_ALWAYS_INLINE void cast_alone(const karst_terrain *terrain, const karst_grid_ray *given, bool shortcut,
                                    karst_grid_hit *hit) {
    const karst_field *field = &terrain->field;
    clipped_ray ray;
    double from;
    double to;
    if (!walk_clip(terrain, given, &ray, &from, &to, hit)) {
        return;
    }
    tree_walk at;
    at.segment = segment_of(terrain, &ray, from, to);
    walk_start(&at, field);
    if (ray.origin.y <= terrain->info.heights.high) {
        const cull_axis *x = &at.segment.x;
        const cull_axis *z = &at.segment.z;
        fetch_place(field, x->cell, z->cell);
        fetch_place(field, x->cell + (int32_t)x->delta, z->cell + (int32_t)z->delta);
    }
    uint32_t children;
    do {
        if (at.level == TREE_LEAF_LEVEL) {
            walk_fetch_leaf(&at, field, !shortcut);
        }
        if (at.forks) {
            fetch_sibling(&at, field);
        }
        if (at.level == TREE_LEAF_LEVEL) {
            walk_cast_cells(&at, terrain, &ray, walk_cull_leaf(&at, field), hit);
            children = 0;
        } else {
            children =
                front_to_back(walk_cull_node(&at, field, walk_held_node(&at, field), shortcut, hit), at.segment.flips);
        }
    } while (!hit->hit && walk_advance(&at, children));
}

#endif
