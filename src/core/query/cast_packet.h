/**
 * Rays that run side by side, as a camera's or a lidar's do, share their way down the tree. Each lane has a ray, and
 * they meet the children of a node one at a time. At a leaf each ray finds its own cells, and tests them
 * beside its neighbours.
 */
#ifndef KARST_CORE_QUERY_CAST_PACKET_H
#define KARST_CORE_QUERY_CAST_PACKET_H

#include "core/query/cast_cells.h"
#include "core/query/cast_wave.h"

enum { PACKET_RAYS = LANE_COUNT, PACKET_BITS = (1 << PACKET_RAYS) - 1 };

typedef struct packet {
    const clipped_wave *wave;
    size_t first; /**< Of its rays in the wave. */
    uint32_t flips;
    walk_plan plan;
    bool shares_cell_tests; /**< cast_cells() can take its rays. */
} packet;

/** Both ends of every segment are near those of the first, by the measure of its length. */
KARST_ALWAYS_INLINE bool run_side_by_side(const clipped_wave *wave, size_t first) {
    const float *const numbers[4] = {wave->segments.x + first, wave->segments.z + first, wave->segments.delta_x + first,
                                     wave->segments.delta_z + first};
    lanes apart = lanes_all(0);
    KARST_UNROLLED
    for (int k = 0; k < 4; k++) {
        apart = lanes_add(apart, lanes_abs(lanes_subtract(lanes_load(numbers[k]), lanes_all(numbers[k][0]))));
    }
    const float length = fabsf(numbers[2][0]) + fabsf(numbers[3][0]);
    if (lanes_at_most(apart, lanes_all(length / 4)) != PACKET_BITS) {
        return false;
    }
    const int32_t *flips = wave->segments.flips + first;
    return memcmp(flips, flips + 1, (PACKET_RAYS - 1) * sizeof *flips) == 0;
}

/** As cast_leaf(), for the WIDTH rays from `first`, of which those in `near` have some `cells`. Returns those that hit.
 */
KARST_ALWAYS_INLINE uint32_t packet_cast_leaf(const packet *rays, size_t first, const float *corner, int32_t x,
                                              int32_t z, uint32_t *cells, uint32_t near) {
    const clipped_wave *wave = rays->wave;
    const karst_grid_rays *grid = wave->rays;
    const wide_ray some = {
        .origin = {wide_load(grid->origin_x + first), wide_load(grid->origin_y + first),
                   wide_load(grid->origin_z + first)},
        .direction = {wide_load(grid->direction_x + first), wide_load(grid->direction_y + first),
                      wide_load(grid->direction_z + first)},
        .inverse = {wide_load(wave->clipped.inverse_x + first), wide_load(wave->clipped.inverse_z + first)},
        .start = wide_load(wave->clipped.start + first),
        .end = wide_load(wave->clipped.end + first)};
    uint32_t done = 0;
    while (near) {
        const float *corners[WIDTH];
        wide_int next = {0};
        uint32_t more = 0;
        KARST_UNROLLED
        for (int lane = 0; lane < WIDTH; lane++) {
            const int32_t cell = lowest_set_bit(cells[lane] | 1U << 15) ^ (int32_t)rays->flips;
            cells[lane] &= cells[lane] - 1;
            more |= (uint32_t)(cells[lane] != 0) << lane;
            corners[lane] = corner + (cell >> 2) * TILE_PITCH + (cell & 3);
            WIDE_LANE(next, lane) = cell;
        }
        const wide_hit found =
            cast_cells(&some, wide_read_cells(corners), wide_of_ints(x + (next & 3)), wide_of_ints(z + (next >> 2)));
        const uint32_t hits = wide_bits(found.hit) & near;
        const uint32_t inside = wide_bits(found.clearance < -INSIDE_DEPTH);
        KARST_UNROLLED
        for (int lane = 0; lane < WIDTH; lane++) {
            karst_grid_hit unwanted;
            *(hits >> lane & 1 ? &wave->hits[first + (size_t)lane] : &unwanted) =
                (karst_grid_hit){WIDE_LANE(found.t, lane), true, inside >> lane & 1};
        }
        done |= hits;
        near &= more & ~hits;
    }
    return done;
}

/** Returns those of the `rays` that hit in the leaf at (x, z). */
static uint32_t packet_visit_leaf(const packet *rays, int32_t x, int32_t z, uint32_t active) {
    const clipped_wave *wave = rays->wave;
    karst_window spare;
    const float *corner = field_corner(&wave->terrain->field, x, z, &spare);
    uint32_t cells[PACKET_RAYS] = {0};
    uint32_t near = 0;
    for (; active; active &= active - 1) {
        const int32_t lane = lowest_set_bit(active);
        const cull_segment segment = wave_segment(wave, rays->first + (size_t)lane);
        cells[lane] = cull_leaf(&segment, corner, x, z);
        near |= (uint32_t)(cells[lane] != 0) << lane;
    }
    uint32_t done = 0;
    // Two lanes are too few to gain by it.
    if (WIDTH > 2 && rays->shares_cell_tests && x + 4 <= wave->terrain->field.cells_x &&
        z + 4 <= wave->terrain->field.cells_z) {
        while (near) {
            const int32_t lane = min_int(lowest_set_bit(near), PACKET_RAYS - WIDTH);
            const uint32_t some = near >> lane & ((1U << WIDTH) - 1);
            done |= packet_cast_leaf(rays, rays->first + (size_t)lane, corner, x, z, cells + lane, some) << lane;
            near ^= some << lane;
        }
    }
    for (; near; near &= near - 1) {
        const int32_t lane = lowest_set_bit(near);
        const size_t i = rays->first + (size_t)lane;
        const clipped_ray ray = wave_ray(wave, i);
        done |= (uint32_t)cast_leaf(wave->terrain, &ray, corner, x, z, cells[lane], rays->flips, &wave->hits[i])
                << lane;
    }
    return done;
}

/** Gives a bit for each ray that dips into each child, in the rays' order, and returns the children that some do. */
KARST_ALWAYS_INLINE uint32_t packet_cull(const packet *rays, const karst_tree_node *node, int32_t level, int32_t x,
                                         int32_t z, uint32_t active, uint32_t dipping[16]) {
    const wave_segments *all = &rays->wave->segments;
    const size_t i = rays->first;
    const lanes half = widened_half(level, lanes_load(all->drift + i));
    const lanes west = lanes_subtract(lanes_of_int(x), lanes_load(all->x + i));
    const lanes south = lanes_subtract(lanes_of_int(z), lanes_load(all->z + i));
    cull_times columns[4];
    KARST_UNROLLED
    for (int column = 0; column < 4; column++) {
        columns[column] = within_segment(cross_strip(lanes_add(west, lanes_all(CHILD_MIDDLES[level][column])), half,
                                                     lanes_load(all->inverse_x + i)));
    }
    const lanes y = lanes_load(all->y + i);
    const lanes inverse_fall = lanes_load(all->inverse_fall + i);
    const lanes inverse_z = lanes_load(all->inverse_z + i);
    int32_t bits[16];
    KARST_UNROLLED
    for (int row = 0; row < 4; row++) {
        const cull_times times = cross_strip(lanes_add(south, lanes_all(CHILD_MIDDLES[level][row])), half, inverse_z);
        KARST_UNROLLED
        for (int column = 0; column < 4; column++) {
            const lanes dips = lanes_max(lanes_max(times.enter, columns[column].enter),
                                         time_down_to(y, inverse_fall, lanes_all(node->high[row * 4 + column])));
            bits[row * 4 + column] = (int32_t)lanes_at_most(dips, lanes_min(times.leave, columns[column].leave));
        }
    }
    float counts[16];
    KARST_LANE_LOOP
    for (int child = 0; child < 16; child++) {
        dipping[child] = (uint32_t)bits[child];
        counts[child] = (float)(bits[child] & (int32_t)active);
    }
    lanes ones[NODE_PARTS];
    lanes found[NODE_PARTS];
    for (int part = 0; part < NODE_PARTS; part++) {
        ones[part] = lanes_all(1);
        found[part] = lanes_load(counts + part * LANE_COUNT);
    }
    return lanes_grid_at_most(ones, found, rays->flips);
}

/** Returns those of the `active` rays that hit in the node at (x, z). */
static uint32_t packet_visit(const packet *rays, int32_t level, int32_t x, int32_t z, uint32_t active) {
    karst_tree_node spare;
    const karst_tree_node *node =
        tree_node(&rays->wave->terrain->field, level, x >> (2 * level), z >> (2 * level), &spare);
    uint32_t dipping[16];
    uint32_t left = active;
    const int32_t span = tree_span(level - 1);
    for (uint32_t children = packet_cull(rays, node, level, x, z, active, dipping); children && left;
         children &= children - 1) {
        const int32_t child = lowest_set_bit(children) ^ (int32_t)rays->flips;
        const int32_t child_x = x + (child & 3) * span;
        const int32_t child_z = z + (child >> 2) * span;
        const uint32_t entering = dipping[child] & left;
        if (entering && level - 1 == TREE_LEAF_LEVEL) {
            left ^= packet_visit_leaf(rays, child_x, child_z, entering);
        } else if (entering && !(level - 1 == TREE_TILE_LEVEL && is_first_tile(&rays->plan, child_x, child_z))) {
            left ^= packet_visit(rays, level - 1, child_x, child_z, entering);
        }
    }
    return active ^ left;
}

/** For PACKET_RAYS rays that all have a part to walk, and run side by side. */
static inline void cast_packet(const clipped_wave *wave, size_t first) {
    cell_box cells = wave_cells(wave, first);
    for (size_t i = first + 1; i < first + PACKET_RAYS; i++) {
        const cell_box more = wave_cells(wave, i);
        cells = (cell_box){min_int(cells.first_x, more.first_x), min_int(cells.first_z, more.first_z),
                           max_int(cells.last_x, more.last_x), max_int(cells.last_z, more.last_z)};
    }
    const uint32_t flips = (uint32_t)wave->segments.flips[first];
    const karst_terrain_info *info = &wave->terrain->info;
    bool shares_cell_tests = info->surface == KARST_SURFACE_TRIANGLES && info->hole_count == 0;
    for (size_t i = first; i < first + PACKET_RAYS; i += WIDTH) {
        shares_cell_tests &=
            !wide_bits((wide_load(wave->clipped.inverse_x + i) == 0) | (wide_load(wave->clipped.inverse_z + i) == 0));
    }
    const packet rays = {wave, first, flips, plan_walk(cells, flips), shares_cell_tests};
    const int32_t level = clamp_int(rays.plan.root_level, TREE_LEAF_LEVEL + 1, TREE_TILE_LEVEL);
    const uint32_t left = PACKET_BITS ^ packet_visit(&rays, level, rays.plan.start_x & -tree_span(level),
                                                     rays.plan.start_z & -tree_span(level), PACKET_BITS);
    const int32_t root_span = tree_span(rays.plan.root_level);
    if (left && root_span > TILE_CELLS) {
        packet_visit(&rays, rays.plan.root_level, rays.plan.start_x & -root_span, rays.plan.start_z & -root_span, left);
    }
}

#endif
