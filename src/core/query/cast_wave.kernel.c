/**
 * A step through the tree waits for memory, and then for a long chain of arithmetic. So a batch takes a step of all its
 * rays at a time, in short loops without branches, in which the processor overlaps the waits of several rays.
 */
#include "core/query/cast_clip.h"
#include "core/query/cast_packet.h"

/** Clips the rays of one vector. Returns a bit for each that has a part to walk. */
KARST_ALWAYS_INLINE uint32_t clip_vector(clipped_wave *restrict wave, const karst_terrain *restrict terrain,
                                         const karst_grid_rays *restrict rays, size_t i) {
    wide_ray ray = {
        .origin = {wide_load(rays->origin_x + i), wide_load(rays->origin_y + i), wide_load(rays->origin_z + i)},
        .direction = {wide_load(rays->direction_x + i), wide_load(rays->direction_y + i),
                      wide_load(rays->direction_z + i)},
        .end = wide_load(rays->reach + i)};
    const uint32_t walking = clip_rays(terrain, &ray);
    wide_store(wave->clipped.inverse_x + i, ray.inverse.x);
    wide_store(wave->clipped.inverse_z + i, ray.inverse.z);
    wide_store(wave->clipped.start + i, ray.start);
    wide_store(wave->clipped.end + i, ray.end);
    const wide_segment segment = segment_of(terrain, &ray);
    wide_store_floats(wave->segments.x + i, segment.x.start);
    wide_store_floats(wave->segments.y + i, segment.y);
    wide_store_floats(wave->segments.z + i, segment.z.start);
    wide_store_floats(wave->segments.delta_x + i, segment.x.delta);
    wide_store_floats(wave->segments.fall + i, segment.fall);
    wide_store_floats(wave->segments.delta_z + i, segment.z.delta);
    wide_store_floats(wave->segments.inverse_x + i, segment.x.inverse);
    wide_store_floats(wave->segments.inverse_fall + i, segment.inverse_fall);
    wide_store_floats(wave->segments.inverse_z + i, segment.z.inverse);
    wide_store_floats(wave->segments.drift + i, segment.drift);
    wide_store_floats(wave->segments.margin + i, segment.margin);
    wide_store_ints(wave->segments.flips + i,
                    wide_pick(ray.direction.x < 0, wide_all(flips_of(-1, 0)), wide_all(0)) +
                        wide_pick(ray.direction.z < 0, wide_all(flips_of(0, -1)), wide_all(0)));
    wide_store_ints(wave->cells.first_x + i, segment.x.first);
    wide_store_ints(wave->cells.first_z + i, segment.z.first);
    wide_store_ints(wave->cells.last_x + i, segment.x.last);
    wide_store_ints(wave->cells.last_z + i, segment.z.last);
    return walking;
}

/**
 * A node, packed so that a step to a child is one sum. From the lowest bit it has a payload, the node's level, and the
 * X and Z of its south-west cell. In a turn the payload is a ray; on a stack, the children that are yet to be visited.
 */
typedef uint64_t packed_node;

enum { PAYLOAD = 0xFFFF, LEVEL_BIT = 16, X_BIT = 22, Z_BIT = 43 };

KARST_ALWAYS_INLINE int32_t level_of(packed_node node) {
    return (int32_t)(node >> LEVEL_BIT & 15);
}
KARST_ALWAYS_INLINE int32_t x_of(packed_node node) {
    return (int32_t)(node >> X_BIT & ((1U << (Z_BIT - X_BIT)) - 1));
}
KARST_ALWAYS_INLINE int32_t z_of(packed_node node) {
    return (int32_t)(node >> Z_BIT);
}

/** The node of a level that lies over a cell. */
KARST_ALWAYS_INLINE packed_node pack_node(int32_t level, int32_t x, int32_t z) {
    return (packed_node)level << LEVEL_BIT | (packed_node)(x & -tree_span(level)) << X_BIT |
           (packed_node)(z & -tree_span(level)) << Z_BIT;
}

/** What takes a node of each level to each of its children. */
#define STEP(level, child)                                                                                             \
    ((((packed_node)(child) % 4 << X_BIT | (packed_node)(child) / 4 << Z_BIT) << (2 * (level)-2)) - (1U << LEVEL_BIT))
#define ROW(level, row)                                                                                                \
    STEP(level, 4 * (row)), STEP(level, 4 * (row) + 1), STEP(level, 4 * (row) + 2), STEP(level, 4 * (row) + 3)
#define STEPS(level)                                                                                                   \
    { ROW(level, 0), ROW(level, 1), ROW(level, 2), ROW(level, 3) }
static const packed_node CHILD_STEPS[TREE_MAX_LEVEL + 2][16] = {{0},      STEPS(1), STEPS(2),  STEPS(3),
                                                                STEPS(4), STEPS(5), STEPS(6),  STEPS(7),
                                                                STEPS(8), STEPS(9), STEPS(10), STEPS(11)};
#undef STEPS
#undef ROW
#undef STEP

/** The rays that are still walking, sorted by the kind of their next step. Each list has room for one more. */
typedef struct turn {
    packed_node nodes[CAST_WAVE + 1], leaves[CAST_WAVE + 1];
} turn;

/** Where the lists of a turn end. */
typedef struct turn_ends {
    packed_node *nodes, *leaves;
} turn_ends;

/** Samples are asked for this many rays before their use. A whole wave's at once would overflow the CPU's queue. */
enum { CAST_LOOKAHEAD = KARST_PREFETCHES ? 6 : CAST_WAVE };

typedef struct walks {
    clipped_wave wave;
    bool shortcut; /**< Passing under the whole of a child is proof of a hit. */
    packed_node first_tiles[CAST_WAVE];
    packed_node *tops[CAST_WAVE];
    packed_node stacks[CAST_WAVE]
                      [TREE_MAX_LEVEL + 3]; /**< Each rests on a node whose child is of level 0, which ends the walk. */
} walks;

KARST_ALWAYS_INLINE void join_turn(turn_ends *next, packed_node step) {
    *next->nodes = *next->leaves = step;
    next->nodes += level_of(step) > TREE_LEAF_LEVEL;
    next->leaves += level_of(step) == TREE_LEAF_LEVEL;
}

/** Moves a ray on from a node with these children, or from a leaf with none. */
KARST_ALWAYS_INLINE void advance(walks *all, packed_node from, uint32_t children, turn_ends *next) {
    const size_t i = from & PAYLOAD;
    packed_node *top = all->tops[i];
    top[1] = from - i + children;
    top += children != 0;
    const packed_node parent = *top;
    *top = parent & (parent - 1);
    all->tops[i] = top - ((*top & PAYLOAD) == 0);
    const packed_node step = CHILD_STEPS[level_of(parent)][lowest_set_bit64(parent) ^ all->wave.segments.flips[i]];
    join_turn(next, (parent & ~(packed_node)PAYLOAD) + step + i);
}

KARST_ALWAYS_INLINE void start_walk(walks *all, size_t i, cell_box cells, turn_ends *next) {
    const uint32_t flips = (uint32_t)all->wave.segments.flips[i];
    const walk_plan plan = plan_walk(cells, flips);
    packed_node *stack = all->stacks[i];
    stack[1] = pack_node(1, 0, 0) | 1;
    // The root is reached as the south-west child of a node in its own place.
    stack[2] = pack_node(plan.root_level, plan.start_x, plan.start_z) + (1U << LEVEL_BIT) + (1U << flips);
    all->tops[i] = stack + 1 + (plan.root_level > TREE_TILE_LEVEL);
    all->first_tiles[i] = pack_node(min_int(plan.root_level, TREE_TILE_LEVEL), plan.start_x, plan.start_z);
    join_turn(next, all->first_tiles[i] + i);
}

/** The children of a node above the tiles, less the tile that the ray started with. */
KARST_ALWAYS_INLINE uint32_t without_first_tile(const walks *all, packed_node at, uint32_t children) {
    const size_t i = at & PAYLOAD;
    const int32_t x = x_of(all->first_tiles[i]);
    const int32_t z = z_of(all->first_tiles[i]);
    const uint32_t is_parent = at == pack_node(TREE_TILE_LEVEL + 1, x, z) + i;
    return children & ~(is_parent << (child_over(TREE_TILE_LEVEL + 1, x, z) ^ (uint32_t)all->wave.segments.flips[i]));
}

/** NULL where the tile is absent. */
KARST_ALWAYS_INLINE const float *ask_for_leaf(const karst_field *field, packed_node leaf) {
    const float *corner = field_held_corner(field, x_of(leaf), z_of(leaf));
    for (ptrdiff_t row = 0; corner && row < 5; row++) {
        KARST_PREFETCH(corner + row * TILE_PITCH);
        KARST_PREFETCH(corner + row * TILE_PITCH + 4);
    }
    return corner;
}

KARST_ALWAYS_INLINE void visit_nodes(walks *all, const turn *now, size_t count, size_t leaf_count,
                                     const float **corners, turn_ends *next) {
    const karst_field *field = &all->wave.terrain->field;
    const bool shortcut = all->shortcut;
    const karst_tree_node *held[CAST_WAVE];
    for (size_t k = 0; k < count; k++) {
        held[k] = tree_held_node(field, level_of(now->nodes[k]), x_of(now->nodes[k]), z_of(now->nodes[k]));
        KARST_PREFETCH(held[k]);
        if (shortcut && held[k]) {
            KARST_PREFETCH(held[k]->low);
        }
    }
    read_ahead((const float *const *)held, count, 0, 16, 1, 0);
    uint32_t children[CAST_WAVE];
    for (size_t k = 0; k < count; k++) {
        // The leaves' samples are asked for one by one, among other work.
        if (KARST_PREFETCHES && k < leaf_count) {
            corners[k] = ask_for_leaf(field, now->leaves[k]);
        }
        const packed_node at = now->nodes[k];
        const size_t i = at & PAYLOAD;
        const int32_t level = level_of(at);
        karst_tree_node spare;
        const karst_tree_node *node = KARST_RARELY(!held[k]) ? karst_pyramid_node(field, level, x_of(at) >> (2 * level),
                                                                                  z_of(at) >> (2 * level), &spare)
                                                             : held[k];
        const cull_segment segment = wave_segment(&all->wave, i);
        children[k] = cull_node(&segment, node, level, x_of(at), z_of(at));
        if (level == TREE_TILE_LEVEL + 1) {
            children[k] = without_first_tile(all, at, children[k]);
        }
        if (shortcut) {
            const cull_segment copy = segment; // In a page this is a call, and only the copy need go to memory for it.
            const bool buried = all->wave.hits[i].hit = is_buried(&copy, node, level, x_of(at), z_of(at));
            all->tops[i] = buried ? all->stacks[i] + 1 : all->tops[i];
            children[k] &= buried - 1U;
        }
    }
    for (size_t k = 0; k < count; k++) {
        advance(all, now->nodes[k], children[k], next);
    }
}

/** The first `fetched` of them have their `corners`. */
KARST_ALWAYS_INLINE void visit_leaves(walks *all, const turn *now, size_t count, size_t fetched, const float **corners,
                                      turn_ends *next) {
    const karst_terrain *terrain = all->wave.terrain;
    uint32_t cells[CAST_WAVE];
    uint8_t near[CAST_WAVE];
    packed_node passed[CAST_WAVE];
    size_t near_count = 0;
    size_t passed_count = 0;
    karst_window spare;
    for (size_t k = 0; k < count; k++) {
        for (; fetched < count && fetched < k + CAST_LOOKAHEAD; fetched++) {
            corners[fetched] = ask_for_leaf(&terrain->field, now->leaves[fetched]);
        }
        if (k == 0) {
            read_ahead(corners, count, 0, 5, 5, TILE_PITCH);
        }
        const packed_node at = passed[passed_count] = now->leaves[k];
        const float *corner =
            KARST_RARELY(!corners[k]) ? karst_pyramid_corner(&terrain->field, x_of(at), z_of(at), &spare) : corners[k];
        const cull_segment segment = wave_segment(&all->wave, at & PAYLOAD);
        cells[k] = cull_leaf(&segment, corner, x_of(at), z_of(at));
        near[near_count] = (uint8_t)k;
        near_count += cells[k] != 0;
        passed_count += cells[k] == 0;
    }
    for (size_t j = 0; j < near_count; j++) {
        const size_t k = near[j];
        const packed_node at = passed[passed_count] = now->leaves[k];
        const size_t i = at & PAYLOAD;
        const float *corner =
            KARST_RARELY(!corners[k]) ? karst_pyramid_corner(&terrain->field, x_of(at), z_of(at), &spare) : corners[k];
        const clipped_ray ray = wave_ray(&all->wave, i);
        passed_count += !cast_leaf(terrain, &ray, corner, x_of(at), z_of(at), cells[k],
                                   (uint32_t)all->wave.segments.flips[i], &all->wave.hits[i]);
    }
    for (size_t k = 0; k < passed_count; k++) {
        advance(all, passed[k], 0, next);
    }
}

/** Returns the rays that have a part to walk, and have not come up through the floor. */
KARST_ALWAYS_INLINE uint64_t clip_wave(clipped_wave *wave, uint64_t wanted) {
    uint64_t walking = 0;
    uint64_t below = 0;
    for (size_t i = 0; i < CAST_WAVE; i += WIDTH) {
        if (wanted >> i & ((1U << WIDTH) - 1)) {
            walking |= (uint64_t)clip_vector(wave, wave->terrain, wave->rays, i) << i;
            below |= (uint64_t)wide_bits(wide_load(wave->rays->origin_y + i) < wave->terrain->info.heights.low) << i;
        }
    }
    walking &= wanted;
    for (below &= walking; below; below &= below - 1) {
        const size_t i = (size_t)lowest_set_bit64(below);
        const clipped_ray ray = wave_ray(wave, i);
        walking ^= (uint64_t)enters_from_below(wave->terrain, &ray, &wave->hits[i]) << i;
    }
    return walking;
}

void KARST_KERNEL(karst_cast_wave)(const karst_terrain *terrain, const karst_grid_rays *rays, uint64_t wanted, bool any,
                                   karst_grid_hit *hits) {
    walks all;
    all.wave.terrain = terrain;
    all.wave.rays = rays;
    all.wave.hits = hits;
    all.shortcut = any && terrain->info.hole_count == 0;
    uint64_t walking = clip_wave(&all.wave, wanted);
    for (size_t i = 0; i < CAST_WAVE; i += PACKET_RAYS) {
        if ((walking >> i & PACKET_BITS) == PACKET_BITS && run_side_by_side(&all.wave, i)) {
            cast_packet(&all.wave, i);
            walking ^= (uint64_t)PACKET_BITS << i;
        }
    }
    turn turns[2];
    turn_ends next = {turns[0].nodes, turns[0].leaves};
    for (; walking; walking &= walking - 1) {
        const size_t i = (size_t)lowest_set_bit64(walking);
        const cell_box cells = wave_cells(&all.wave, i);
        if (are_few(cells)) {
            const clipped_ray ray = wave_ray(&all.wave, i);
            cast_few(terrain, &ray, cells, (uint32_t)all.wave.segments.flips[i], &hits[i]);
        } else {
            start_walk(&all, i, cells, &next);
        }
    }
    for (size_t n = 0; next.nodes != turns[n].nodes || next.leaves != turns[n].leaves; n ^= 1) {
        const size_t node_count = (size_t)(next.nodes - turns[n].nodes);
        const size_t leaf_count = (size_t)(next.leaves - turns[n].leaves);
        next = (turn_ends){turns[n ^ 1].nodes, turns[n ^ 1].leaves};
        const float *corners[CAST_WAVE];
        visit_nodes(&all, &turns[n], node_count, leaf_count, corners, &next);
        visit_leaves(&all, &turns[n], leaf_count, KARST_PREFETCHES ? node_count : 0, corners, &next);
    }
}
