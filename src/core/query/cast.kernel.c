/**
 * Walks the tree front to back until a cell is hit.
 *
 * A step waits for memory, and then for a long chain of arithmetic. So a batch takes a step of all its rays at a time,
 * each part of the step as a short loop without branches, in which the processor overlaps the waits of several rays.
 */
#include "core/query/cast_alone.h"

/** The rays that are still walking, sorted by the kind of their next step. */
typedef struct turn {
    size_t node_count, leaf_count;
    uint8_t *nodes, *leaves;
} turn;

/** Samples are asked for this many rays before their use. A whole wave's at once would overflow the CPU's queue. */
enum { CAST_LOOKAHEAD = 8 };

/** front_to_back() runs over whole vectors of this many. */
enum { ORDERED_AT_ONCE = 8 };

typedef struct wave {
    const karst_terrain *terrain;
    karst_grid_hit *hits;
    tree_walk walks[CAST_WAVE];
    clipped_ray rays[CAST_WAVE];
    const karst_tree_node *held[CAST_WAVE]; /**< These three are in the order of a turn's `nodes`. */
    uint32_t children[CAST_WAVE], flips[CAST_WAVE];
} wave;

KARST_ALWAYS_INLINE void join_turn(turn *next, uint8_t index, bool goes_on, int32_t level) {
    next->nodes[next->node_count] = next->leaves[next->leaf_count] = index;
    next->node_count += goes_on & (level > TREE_LEAF_LEVEL);
    next->leaf_count += goes_on & (level == TREE_LEAF_LEVEL);
}

static turn start_wave(wave *all, const karst_grid_ray *rays, size_t count, turn first) {
    double from[CAST_WAVE];
    double to[CAST_WAVE];
    uint8_t walking[CAST_WAVE];
    size_t walking_count = 0;
    for (size_t i = 0; i < count; i++) {
        walking[walking_count] = (uint8_t)i;
        walking_count += walk_clip(all->terrain, &rays[i], &all->rays[i], &from[i], &to[i], &all->hits[i]);
    }
    for (size_t k = 0; k < walking_count; k++) {
        const size_t i = walking[k];
        all->walks[i].segment = segment_of(all->terrain, &all->rays[i], from[i], to[i]);
    }
    for (size_t k = 0; k < walking_count; k++) {
        tree_walk *at = &all->walks[walking[k]];
        walk_start(at, &all->terrain->field);
        join_turn(&first, walking[k], true, at->level);
    }
    return first;
}

static void fetch_nodes(wave *all, turn now, bool shortcut) {
    const karst_field *field = &all->terrain->field;
    for (size_t k = 0; k < now.node_count; k++) {
        const karst_tree_node *node = all->held[k] = walk_held_node(&all->walks[now.nodes[k]], field);
        if (node) {
            KARST_PREFETCH(node->high);
            KARST_PREFETCH(shortcut ? node->low : node->high);
        }
    }
}

#ifdef __wasm__
/** WebAssembly has no prefetch. Next best is to read a turn's data in a tight loop, where the waits overlap. */
static void touch_turn(const wave *all, turn now) {
    for (size_t k = 0; k < now.node_count; k++) {
        if (all->held[k]) {
            (void)*(const volatile float *)all->held[k]->high;
        }
    }
    for (size_t k = 0; k < now.leaf_count; k++) {
        const tree_walk *at = &all->walks[now.leaves[k]];
        const volatile float *corner = field_held_corner(&all->terrain->field, at->x, at->z);
        for (ptrdiff_t row = 0; corner && row < 5; row++) {
            (void)corner[row * TILE_PITCH];
            (void)corner[row * TILE_PITCH + 4];
        }
    }
}
#endif

KARST_ALWAYS_INLINE void cull_nodes(wave *all, turn now, bool shortcut) {
    const karst_field *field = &all->terrain->field;
    karst_grid_hit *hits = all->hits;
    for (size_t k = 0; k < now.node_count; k++) {
        // The leaves' samples are asked for one by one, among other work.
        if (k < now.leaf_count) {
            walk_fetch_leaf(&all->walks[now.leaves[k]], field, false);
        }
        const size_t index = now.nodes[k];
        all->children[k] = walk_cull_node(&all->walks[index], field, all->held[k], shortcut, &hits[index]);
        all->flips[k] = all->walks[index].segment.flips;
    }
}

static void visit_leaves(wave *all, turn now) {
    const karst_field *field = &all->terrain->field;
    uint32_t cells[CAST_WAVE];
    uint8_t near[CAST_WAVE];
    size_t near_count = 0;
    for (size_t k = 0, fetched = now.node_count; k < now.leaf_count; k++) {
        for (; fetched < now.leaf_count && fetched < k + CAST_LOOKAHEAD; fetched++) {
            walk_fetch_leaf(&all->walks[now.leaves[fetched]], field, false);
        }
        near[near_count] = now.leaves[k];
        cells[near_count] = walk_cull_leaf(&all->walks[now.leaves[k]], field);
        near_count += cells[near_count] != 0;
    }
    for (size_t k = 0; k < near_count; k++) {
        walk_cast_cells(&all->walks[near[k]], all->terrain, &all->rays[near[k]], cells[k], &all->hits[near[k]]);
    }
}

static turn advance_wave(wave *all, turn now, turn next) {
    for (size_t k = 0; k < (now.node_count + ORDERED_AT_ONCE - 1) / ORDERED_AT_ONCE * ORDERED_AT_ONCE; k++) {
        all->children[k] = front_to_back(all->children[k], all->flips[k]);
    }
    const karst_grid_hit *hits = all->hits;
    for (size_t k = 0; k < now.node_count; k++) {
        const uint8_t index = now.nodes[k];
        const bool has_next = walk_advance(&all->walks[index], all->children[k]);
        join_turn(&next, index, has_next & !hits[index].hit, all->walks[index].level);
    }
    for (size_t k = 0; k < now.leaf_count; k++) {
        const uint8_t index = now.leaves[k];
        const bool has_next = walk_advance(&all->walks[index], 0);
        join_turn(&next, index, has_next & !hits[index].hit, all->walks[index].level);
    }
    return next;
}

static void cast_wave(const karst_terrain *terrain, const karst_grid_ray *rays, size_t count, bool shortcut,
                      karst_grid_hit *hits) {
    wave all;
    all.terrain = terrain;
    all.hits = hits;
    memset(all.children, 0, sizeof all.children);
    memset(all.flips, 0, sizeof all.flips);
    uint8_t lists[2][2][CAST_WAVE];
    turn now = start_wave(&all, rays, count, (turn){.nodes = lists[0][0], .leaves = lists[0][1]});
    for (size_t unused = 1; now.node_count + now.leaf_count > 0; unused ^= 1) {
        fetch_nodes(&all, now, shortcut);
#ifdef __wasm__
        touch_turn(&all, now);
#endif
        if (shortcut) {
            cull_nodes(&all, now, true);
        } else {
            cull_nodes(&all, now, false);
        }
        visit_leaves(&all, now);
        now = advance_wave(&all, now, (turn){.nodes = lists[unused][0], .leaves = lists[unused][1]});
    }
}

void KARST_KERNEL(karst_cast)(const karst_terrain *terrain, const karst_grid_ray *rays, size_t count, bool any,
                              karst_grid_hit *hits) {
    // Each call with a constant is inlined with it.
    const bool shortcut = any && terrain->info.hole_count == 0;
    if (count == 1 && shortcut) {
        cast_alone(terrain, rays, true, hits);
    } else if (count == 1) {
        cast_alone(terrain, rays, false, hits);
    } else {
        cast_wave(terrain, rays, count, shortcut, hits);
    }
}
