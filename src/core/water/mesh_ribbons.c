/** Rivers that are too narrow for coarse ground: ribbons, which are cut along its triangles and laid on them. */
#include "core/water/mesher.h"

enum { MOST_CORNERS = 12 };

/** A convex piece of a ribbon, in fractional samples of this level. */
typedef struct polygon {
    int count;
    karst_vec2 corners[MOST_CORNERS];
} polygon;

/** The part where `normal` dotted with a point is at most `limit`. */
static polygon clip(const polygon *whole, karst_vec2 normal, double limit) {
    polygon part = {0};
    for (int i = 0; i < whole->count && part.count + 2 <= MOST_CORNERS; i++) {
        const karst_vec2 a = whole->corners[i];
        const karst_vec2 b = whole->corners[(i + 1) % whole->count];
        const double past_a = a.x * normal.x + a.z * normal.z - limit;
        const double past_b = b.x * normal.x + b.z * normal.z - limit;
        if (past_a <= 0) {
            part.corners[part.count++] = a;
        }
        if (past_a * past_b < 0) {
            const double share = past_a / (past_a - past_b);
            part.corners[part.count++] = (karst_vec2){mix(a.x, b.x, share), mix(a.z, b.z, share)};
        }
    }
    return part;
}

/** A piece that lies in one triangle of the ground, less what a lake or the sea covers there. */
static void lay_piece(water_mesher *work, const polygon *piece, const karst_river_node *from,
                      const karst_river_node *to) {
    const karst_vec2 span = {to->at.x - from->at.x, to->at.z - from->at.z};
    const double length = max_double(sqrt(span.x * span.x + span.z * span.z), 1e-9);
    const uint32_t first = work->owner->mesh.vertex_count;
    for (int i = 0; piece->count >= 3 && i < piece->count; i++) {
        const karst_vec2 at = piece->corners[i];
        const karst_vec2 grid = finest_at(work, at);
        const karst_vec2 place = water_place(work->network, grid);
        const double along =
            clamp_double(((place.x - from->at.x) * span.x + (place.z - from->at.z) * span.z) / (length * length), 0, 1);
        const double pace = mix(from->speed, to->speed, along) / length;
        karst_water_add_vertex(work, at,
                               (karst_water_vertex){.position = {0, ground_at(work, at, 1), 0},
                                                    .coarser_height = ground_at(work, at, 2),
                                                    .flow = {(float)(span.x * pace), (float)(span.z * pace)},
                                                    .slope = (float)mix(from->slope, to->slope, along),
                                                    .depth = (float)mix(from->depth, to->depth, along),
                                                    .draped = 1,
                                                    .kind = KARST_WATER_RIVER});
        if (i >= 2) {
            karst_water_add_triangle(work, first, first + (uint32_t)i - 1, first + (uint32_t)i);
        }
    }
}

/** Cuts a triangle of a ribbon along the ground's. */
static void lay_triangle(water_mesher *work, polygon whole, const karst_river_node *from, const karst_river_node *to) {
    const karst_vec2 *corners = whole.corners;
    const double turn = (corners[1].x - corners[0].x) * (corners[2].z - corners[0].z) -
                        (corners[1].z - corners[0].z) * (corners[2].x - corners[0].x);
    if (turn < 0) {
        whole = (polygon){3, {corners[0], corners[2], corners[1]}};
    }
    const karst_region cells = work->cells;
    const double west = max_double(min_double(min_double(corners[0].x, corners[1].x), corners[2].x), cells.x);
    const double east =
        min_double(max_double(max_double(corners[0].x, corners[1].x), corners[2].x), cells.x + cells.width);
    for (int32_t x = (int32_t)min_double(west, cells.x + cells.width); x < east; x++) {
        const polygon beyond = clip(&whole, (karst_vec2){-1, 0}, -x);
        const polygon column = clip(&beyond, (karst_vec2){1, 0}, x + 1);
        karst_range rows = {INFINITY, -INFINITY};
        for (int i = 0; i < column.count; i++) {
            rows = range_union(rows, (karst_range){column.corners[i].z, column.corners[i].z});
        }
        const double north = min_double(rows.high, cells.z + cells.depth);
        for (int32_t z = (int32_t)clamp_double(rows.low, cells.z, cells.z + cells.depth); z < north; z++) {
            const polygon above = clip(&column, (karst_vec2){0, -1}, -z);
            const polygon cell = clip(&above, (karst_vec2){0, 1}, z + 1);
            const polygon halves[2] = {clip(&cell, (karst_vec2){1, 1}, x + z + 1),
                                       clip(&cell, (karst_vec2){-1, -1}, -(x + z + 1))};
            lay_piece(work, &halves[0], from, to);
            lay_piece(work, &halves[1], from, to);
        }
    }
}

/** The ribbon's two edges at a node, square to the line between two others. */
static void find_edges(const water_mesher *work, const karst_river_node *node, karst_vec2 above, karst_vec2 below,
                       karst_vec2 edges[2]) {
    const karst_vec2 span = {below.x - above.x, below.z - above.z};
    const double scale =
        max_double(node->half_width, least_ribbon(work)) / max_double(sqrt(span.x * span.x + span.z * span.z), 1e-9);
    const double stride = 1 << work->lattice.level;
    for (int side = 0; side < 2; side++) {
        const double metres = side ? -scale : scale;
        const karst_vec2 grid =
            lattice_indices(&work->lattice, (karst_vec2){node->at.x - span.z * metres, node->at.z + span.x * metres});
        edges[side] = (karst_vec2){grid.x / stride, grid.z / stride};
    }
}

/** Far away a ribbon passes through only every so many nodes, about a third of a cell apart. */
void karst_water_add_ribbon(water_mesher *work, const karst_river *river, karst_area area) {
    const karst_river_node *nodes = work->network->parts.nodes + river->first;
    const uint32_t last = river->count - 1;
    const uint32_t stride = (uint32_t)clamp_double(1.5 * least_ribbon(work) * nodes[last / 2].per_metre, 1, RIVER_RUN);
    for (uint32_t i = 0; i < last; i += stride) {
        const uint32_t next = i + stride < last ? i + stride : last;
        const karst_area *runs = work->network->runs;
        if (!areas_meet(area_union(runs[(river->first + i) / RIVER_RUN], runs[(river->first + next) / RIVER_RUN]),
                        area) ||
            !is_draped(work, 0.9 * min_float(nodes[i].half_width, nodes[next].half_width), work->lattice.level)) {
            continue;
        }
        karst_vec2 start[2];
        karst_vec2 end[2];
        find_edges(work, &nodes[i], nodes[i > 0 ? i - stride : 0].at, nodes[next].at, start);
        find_edges(work, &nodes[next], nodes[i].at, nodes[next + stride < last ? next + stride : last].at, end);
        lay_triangle(work, (polygon){3, {start[0], start[1], end[1]}}, &nodes[i], &nodes[next]);
        lay_triangle(work, (polygon){3, {start[0], end[1], end[0]}}, &nodes[i], &nodes[next]);
    }
}
