/**
 * Walks the tree front to back until a cell is hit.
 *
 * On a large terrain a ray spends most of its time waiting for memory. So a walk goes a step at a time, and asks for
 * the data of its next step; a batch takes one step of each of its rays in turn, and none of them waits.
 */
#include "core/query/cast_clip.h"

/** A node, and those of its children that are still to be visited, nearest in the lowest bit. */
typedef struct fork {
    int32_t x, z;
    int32_t level;
    uint32_t children;
} fork;

typedef struct walk {
    cull_segment segment;
    int32_t x, z, level; /**< The node to visit next. */
    uint32_t fork_count;
    const karst_node *node; /**< That node. */
    fork forks[TREE_MAX_LEVEL];
    clipped_ray ray;
    karst_node spare;
} walk;

KARST_ALWAYS_INLINE void arrive(walk *at, const karst_field *field, int32_t level, int32_t x, int32_t z) {
    at->level = level;
    at->x = x;
    at->z = z;
    // A leaf looks up its parent for nothing, which costs less than a branch.
    const int32_t up = 2 * (level == TREE_LEAF_LEVEL);
    at->node = tree_node(field, level + up / 2, x >> up, z >> up, &at->spare);
    KARST_PREFETCH(at->node);
}

/** Moves to the next node, after visiting one with these children. False when there is none. */
KARST_ALWAYS_INLINE bool advance(walk *at, const karst_field *field, uint32_t children) {
    at->forks[at->fork_count] = (fork){at->x, at->z, at->level, children};
    const uint32_t count = at->fork_count + (children != 0);
    if (count == 0) {
        return false;
    }
    fork *last = &at->forks[count - 1];
    const int32_t child = lowest_set_bit(last->children);
    last->children &= last->children - 1;
    at->fork_count = count - (last->children == 0);
    arrive(at, field, last->level - 1, last->x * 4 + ((child & 3) ^ at->segment.x.flip),
           last->z * 4 + ((child >> 2) ^ at->segment.z.flip));
    return true;
}

/** Each step returns whether the walk goes on. When it does not, `hit` is its result. */
KARST_ALWAYS_INLINE bool begin(walk *at, const karst_terrain *terrain, const karst_grid_ray *given,
                               karst_grid_hit *hit) {
    const karst_field *field = &terrain->field;
    clipped_ray *ray = &at->ray;
    ray->origin = given->origin;
    ray->direction = given->direction;
    ray->start = 0;
    ray->end = given->reach;
    hit->hit = false;
    double from;
    double to;
    if (!clip_to_side(ray->origin.x, ray->direction.x, field->cells_x, &ray->inverse.x, ray) ||
        !clip_to_side(ray->origin.z, ray->direction.z, field->cells_z, &ray->inverse.z, ray) ||
        !clip_to_heights(terrain->info.heights, ray, &from, &to)) {
        return false;
    }
    if (enters_from_below(terrain, ray)) {
        *hit = (karst_grid_hit){.t = ray->start, .hit = true, .inside = true};
        return false;
    }
    at->segment = segment_of(terrain, ray, from, to);
    at->fork_count = 0;
    const int32_t level = starting_level(field, &at->segment);
    arrive(at, field, level, at->segment.x.cell >> (2 * level), at->segment.z.cell >> (2 * level));
    return true;
}

/** With `shortcut`, passing under the whole of a child is proof of a hit. */
KARST_ALWAYS_INLINE bool visit_node(walk *at, const karst_field *field, bool shortcut, karst_grid_hit *hit) {
    bool buried = false;
    const uint32_t children = cull_node(&at->segment, at->node, at->level, at->x, at->z, shortcut ? &buried : NULL);
    if (buried) {
        hit->hit = true;
        return false;
    }
    const bool goes_on = advance(at, field, children);
    if (shortcut) {
        KARST_PREFETCH(at->node->low);
    }
    return goes_on;
}

/** With `for_normal`, the leaf's neighbouring rows come too. */
KARST_ALWAYS_INLINE void fetch_leaf(const walk *at, const karst_field *field, bool for_normal) {
    prefetch_samples(field, at->x * 4, at->z * 4, -for_normal * (TILE_PITCH + 1), 5 + 2 * for_normal,
                     5 + 2 * for_normal);
}

KARST_ALWAYS_INLINE bool visit_leaf(walk *at, const karst_terrain *terrain, karst_grid_hit *hit) {
    const cull_segment *segment = &at->segment;
    karst_window spare;
    const float *corner = field_corner(&terrain->field, at->x * 4, at->z * 4, &spare);
    for (uint32_t cells = cull_leaf(segment, corner, at->x, at->z); cells; cells &= cells - 1) {
        const int32_t cell = lowest_set_bit(cells);
        if (cast_cell(&terrain->field, terrain->info.surface, &at->ray, at->x * 4 + ((cell & 3) ^ segment->x.flip),
                      at->z * 4 + ((cell >> 2) ^ segment->z.flip), hit)) {
            return false;
        }
    }
    return advance(at, &terrain->field, 0);
}

/** A lone ray has no other to wait behind, so it guesses: it will want the sibling after the node that it is at. */
KARST_ALWAYS_INLINE void fetch_sibling(const walk *at, const karst_field *field) {
    const fork *last = &at->forks[at->fork_count - 1];
    const int32_t child = lowest_set_bit(last->children);
    const int32_t x = last->x * 4 + ((child & 3) ^ at->segment.x.flip);
    const int32_t z = last->z * 4 + ((child >> 2) ^ at->segment.z.flip);
    if (last->level == TREE_LEAF_LEVEL + 1) {
        prefetch_samples(field, x * 4, z * 4, 2, 1, 5);
    } else {
        prefetch_node(field, last->level - 1, x, z);
    }
}

/** Nor need it wait to learn of the ground where it starts, or where it ends. */
KARST_ALWAYS_INLINE void fetch_place(const karst_field *field, int32_t cell_x, int32_t cell_z) {
    const int32_t x = clamp_int(cell_x, 0, field->cells_x - 1);
    const int32_t z = clamp_int(cell_z, 0, field->cells_z - 1);
    prefetch_node(field, 3, x >> 6, z >> 6);
    prefetch_node(field, 2, x >> 4, z >> 4);
    prefetch_samples(field, x & ~3, z & ~3, 2, 1, 5);
}

KARST_ALWAYS_INLINE void cast_one(const karst_terrain *terrain, const karst_grid_ray *ray, bool shortcut,
                                  karst_grid_hit *hit) {
    const karst_field *field = &terrain->field;
    walk at;
    bool goes_on = begin(&at, terrain, ray, hit);
    if (goes_on && ray->origin.y <= terrain->info.heights.high) {
        const cull_axis *x = &at.segment.x;
        const cull_axis *z = &at.segment.z;
        fetch_place(field, x->cell, z->cell);
        fetch_place(field, x->cell + (int32_t)x->delta, z->cell + (int32_t)z->delta);
    }
    while (goes_on) {
        if (at.level == TREE_LEAF_LEVEL) {
            fetch_leaf(&at, field, !shortcut);
        }
        if (at.fork_count > 0) {
            fetch_sibling(&at, field);
        }
        goes_on = at.level > TREE_LEAF_LEVEL ? visit_node(&at, field, shortcut, hit) : visit_leaf(&at, terrain, hit);
    }
}

/** The rays of a wave, sorted by the kind of their next step, so that each kind runs as a loop with few branches. */
typedef struct turns {
    uint32_t node_count, leaf_count;
    uint8_t nodes[CAST_WAVE + 1], leaves[CAST_WAVE + 1];
} turns;

KARST_ALWAYS_INLINE void take_turn(turns *next, size_t index, bool goes_on, int32_t level) {
    next->nodes[next->node_count] = next->leaves[next->leaf_count] = (uint8_t)index;
    next->node_count += goes_on & (level > TREE_LEAF_LEVEL);
    next->leaf_count += goes_on & (level == TREE_LEAF_LEVEL);
}

#ifdef __wasm__
/** WebAssembly has no prefetch. Next best is to read a turn's data in a tight loop, where the waits overlap. */
KARST_ALWAYS_INLINE void touch_turn(const walk *walks, const turns *now, const karst_field *field) {
    for (uint32_t i = 0; i < now->node_count; i++) {
        (void)*(const volatile float *)walks[now->nodes[i]].node->high;
    }
    for (uint32_t i = 0; i < now->leaf_count; i++) {
        const walk *at = &walks[now->leaves[i]];
        const volatile float *corner = field_held_corner(field, at->x * 4, at->z * 4);
        for (ptrdiff_t row = 0; corner && row < 5; row++) {
            (void)corner[row * TILE_PITCH];
            (void)corner[row * TILE_PITCH + 4];
        }
    }
}
#endif

KARST_ALWAYS_INLINE void cast_wave(const karst_terrain *terrain, const karst_grid_ray *rays, size_t count,
                                   bool shortcut, karst_grid_hit *hits) {
    walk walks[CAST_WAVE];
    turns next = {0};
    for (size_t i = 0; i < count; i++) {
        walks[i].level = 0;
        const bool goes_on = begin(&walks[i], terrain, &rays[i], &hits[i]);
        take_turn(&next, i, goes_on, walks[i].level);
    }
    while (next.node_count + next.leaf_count > 0) {
        const turns now = next;
        next.node_count = next.leaf_count = 0;
#ifdef __wasm__
        touch_turn(walks, &now, &terrain->field);
#endif
        // The leaves' samples are asked for one by one, among other work.
        uint32_t fetched = 0;
        for (uint32_t i = 0; i < now.node_count; i++) {
            if (fetched < now.leaf_count) {
                fetch_leaf(&walks[now.leaves[fetched++]], &terrain->field, false);
            }
            const size_t index = now.nodes[i];
            const bool goes_on = visit_node(&walks[index], &terrain->field, shortcut, &hits[index]);
            take_turn(&next, index, goes_on, walks[index].level);
        }
        for (uint32_t i = 0; i < now.leaf_count; i++) {
            while (fetched < now.leaf_count && fetched < i + CAST_LOOKAHEAD) {
                fetch_leaf(&walks[now.leaves[fetched++]], &terrain->field, false);
            }
            const size_t index = now.leaves[i];
            const bool goes_on = visit_leaf(&walks[index], terrain, &hits[index]);
            take_turn(&next, index, goes_on, walks[index].level);
        }
    }
}

void KARST_KERNEL(karst_cast)(const karst_terrain *terrain, const karst_grid_ray *rays, size_t count, bool any,
                              karst_grid_hit *hits) {
    // Each call is inlined with its own constant.
    const bool shortcut = any && terrain->info.hole_count == 0;
    if (count == 1 && shortcut) {
        cast_one(terrain, rays, true, hits);
    } else if (count == 1) {
        cast_one(terrain, rays, false, hits);
    } else if (shortcut) {
        cast_wave(terrain, rays, count, true, hits);
    } else {
        cast_wave(terrain, rays, count, false, hits);
    }
}
