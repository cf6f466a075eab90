/**
 * The surface of water over one level of the ground. Where that ground has the water's bed, the surface is a sheet on
 * the same triangles, and the shore is where the two cross. A river that is too narrow for that is a ribbon, cut along
 * the ground's triangles and laid on them.
 */
#include "core/water/mesh.h"
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"
#include "core/water/network.h"
#include "karst/maps.h"

enum { MOST_LEVEL = 20, PART_SHIFT = 5, PART_CELLS = 1 << PART_SHIFT, PART_PITCH = PART_CELLS + 1, MOST_CORNERS = 12 };
enum { LEAST_FAN = 4 };       /**< Cells a side. */
enum { MOST_POOL_LEVEL = 6 }; /**< Coarser ground is too far away for its caves to show. */
#define OPEN_DEPTH 2.0F       /**< Metres. */
#define NO_VERTEX UINT32_MAX

KARST_DEFINE_DEFAULT(karst_water_mesh_desc, 0)

typedef struct owned_water_mesh {
    karst_water_mesh mesh;
    karst_host host;
    karst_water_vertex *vertices;
    uint32_t *indices;
    size_t vertex_capacity, index_capacity;
} owned_water_mesh;

/** Meshing goes by parts of the level's cells, which are aligned so that each holds whole cells of the next level. */
typedef struct water_mesher {
    const karst_terrain *terrain;
    const karst_water_network *network;
    karst_water_mesh_desc desc;
    karst_ground_copy copy;
    karst_lattice lattice;
    owned_water_mesh *owner;
    karst_vec2 origin;
    bool lacks_memory;

    karst_region cells;  /**< Of this part, to mesh. */
    bool has_flood;      /**< Over those cells. */
    karst_region cell;   /**< The one whose pools are being meshed. */
    karst_region square; /**< The samples that the arrays below hold. */
    float ground[PART_PITCH * PART_PITCH];
    karst_water_sample waters[PART_PITCH * PART_PITCH];
    bool is_draped_next[PART_PITCH * PART_PITCH]; /**< It is in a river that is a ribbon at the next level. */
    uint32_t numbers[PART_PITCH * PART_PITCH];    /**< Of the sheet's vertices. */
} water_mesher;

/** A river needs about three samples across its bed. */
static bool is_draped(const water_mesher *work, double half_width, int32_t level) {
    return level > 0 && half_width < least_half_width(work->lattice.step) * (1 << level);
}

/** The ground at fractional samples of this level, on its own triangles or, with a stride of 2, on the next level's. */
static float ground_at(const water_mesher *work, karst_vec2 at, int32_t stride) {
    const karst_vec2 within = {(at.x - work->square.x) / stride, (at.z - work->square.z) / stride};
    const int32_t x = clamp_int((int32_t)within.x, 0, PART_CELLS / stride - 1);
    const int32_t z = clamp_int((int32_t)within.z, 0, PART_CELLS / stride - 1);
    const float *corner = work->ground + (ptrdiff_t)(z * PART_PITCH + x) * stride;
    const float south[2] = {corner[0], corner[stride]};
    const float north[2] = {corner[(ptrdiff_t)stride * PART_PITCH], corner[(ptrdiff_t)stride * (PART_PITCH + 1)]};
    return (float)corners_height(south, north, KARST_SURFACE_TRIANGLES, within.x - x, within.z - z);
}

/** From fractional samples of this level to those of level 0. The last cell may be narrower than the others. */
static karst_vec2 finest_at(const water_mesher *work, karst_vec2 at) {
    const karst_lattice *lattice = &work->lattice;
    const int32_t x = min_int((int32_t)at.x, lattice->grid.width - 2);
    const int32_t z = min_int((int32_t)at.z, lattice->grid.depth - 2);
    return (karst_vec2){mix(lattice_finest_x(lattice, x), lattice_finest_x(lattice, x + 1), at.x - x),
                        mix(lattice_finest_z(lattice, z), lattice_finest_z(lattice, z + 1), at.z - z)};
}

/** `vertex` has all but its place on the map. */
static uint32_t add_vertex(water_mesher *work, karst_vec2 at, karst_water_vertex vertex) {
    owned_water_mesh *owner = work->owner;
    const uint32_t number = owner->mesh.vertex_count;
    work->lacks_memory |= number == NO_VERTEX || !karst_reserve(&owner->host, &owner->vertices, &owner->vertex_capacity,
                                                                (size_t)number + 1, sizeof vertex);
    if (!work->lacks_memory) {
        const float northward = work->desc.conventions & KARST_RIGHT_HANDED ? -1.0F : 1.0F;
        const karst_vec2 finest = finest_at(work, at);
        vertex.position[0] = (float)((finest.x - work->origin.x) * work->lattice.step.x);
        vertex.position[2] = (float)((finest.z - work->origin.z) * work->lattice.step.z) * northward;
        vertex.flow[1] *= northward;
        owner->vertices[owner->mesh.vertex_count++] = vertex;
    }
    return number;
}

/** Anticlockwise on a map with north up. */
static void add_triangle(water_mesher *work, uint32_t a, uint32_t b, uint32_t c) {
    owned_water_mesh *owner = work->owner;
    const size_t first = 3 * (size_t)owner->mesh.triangle_count;
    work->lacks_memory |= !karst_reserve(&owner->host, &owner->indices, &owner->index_capacity, first + 3, sizeof a);
    if (!work->lacks_memory) {
        const bool is_clockwise = work->desc.conventions & KARST_CLOCKWISE;
        owner->indices[first] = a;
        owner->indices[first + 1] = is_clockwise ? c : b;
        owner->indices[first + 2] = is_clockwise ? b : c;
        owner->mesh.triangle_count++;
    }
}

/** What the sheet has at a sample: the table, less the rivers that are ribbons and a sea that is not wanted. */
static void read_sample(water_mesher *work, int32_t x, int32_t z) {
    const karst_terrain *terrain = work->terrain;
    const size_t index = region_index(work->square, x, z);
    const karst_vec2 grid = {lattice_finest_x(&work->lattice, x), lattice_finest_z(&work->lattice, z)};
    karst_water_sample water = karst_water_table_at(work->network, terrain->sea_level, grid);
    work->is_draped_next[index] = false;
    if (water.kind == KARST_WATER_RIVER) {
        const uint32_t *record = water_record_at(work->network, grid);
        const karst_river_sample river = karst_rivers_at(work->network, record, water_place(work->network, grid));
        const double half_width = river.weight > 0 ? river.half_width : INFINITY; // The flood has no ribbons.
        work->is_draped_next[index] = is_draped(work, half_width, work->lattice.level + 1);
        if (is_draped(work, half_width, work->lattice.level)) {
            const bool is_lake = record_lake_level(record) > terrain->sea_level;
            water = (karst_water_sample){is_lake ? record_lake_level(record) : (float)terrain->sea_level,
                                         .kind = is_lake ? KARST_WATER_LAKE : KARST_WATER_SEA};
            work->is_draped_next[index] = false;
        }
    }
    work->waters[index] = water;
    work->numbers[index] = NO_VERTEX;
    const bool may_be_dug =
        work->lattice.level == 0 ||
        (work->has_flood && !work->copy.piece &&
         flood_square(&work->network->flood, (int32_t)grid.x >> FLOOD_SHIFT, (int32_t)grid.z >> FLOOD_SHIFT));
    if (terrain->has_caves && may_be_dug && water.level > -INFINITY) {
        // A pit that was dug is not in the heights.
        const karst_vec2 world = placement_to_world(&terrain->placement, grid.x, grid.z);
        const double top = terrain->height(terrain, world.x, world.z);
        work->ground[index] = (float)((top - terrain->placement.position.y) / terrain->placement.scale_y);
    }
}

static bool is_drawn(const water_mesher *work, size_t index) {
    const karst_water_sample *water = &work->waters[index];
    return water->level > work->ground[index] && (water->kind != KARST_WATER_SEA || work->desc.with_sea);
}

/** Past the water's reach the sheet stays level under higher ground, and comes down on to lower ground. */
static uint32_t sheet_vertex(water_mesher *work, size_t index, const karst_water_sample *beside) {
    const karst_water_sample *own = &work->waters[index];
    const float ground = work->ground[index];
    const bool is_reached = own->level > ground || (own->level > -INFINITY && own->kind != KARST_WATER_SEA);
    if (work->numbers[index] != NO_VERTEX) {
        return work->numbers[index];
    }
    const karst_water_sample *water = is_reached ? own : beside;
    const float level = is_reached ? own->level : min_float(beside->level, ground);
    const karst_region sample = region_part(work->square, 0, index);
    const karst_vec2 at = {sample.x, sample.z};
    const uint32_t number =
        add_vertex(work, at,
                   (karst_water_vertex){.position = {0, level, 0},
                                        .coarser_height = work->is_draped_next[index] ? ground_at(work, at, 2) : level,
                                        .flow = {water->flow[0], water->flow[1]},
                                        .slope = water->slope,
                                        .depth = level - ground,
                                        .kind = (float)water->kind});
    work->numbers[index] =
        is_reached || beside->kind != KARST_WATER_RIVER || work->lattice.level > 0 ? number : NO_VERTEX;
    return number;
}

static void add_cells(water_mesher *work, karst_region cells) {
    static const size_t TRIANGLES[2][3] = {{0, 1, PART_PITCH}, {1, PART_PITCH + 1, PART_PITCH}};
    for (size_t i = 0; i < 2 * region_area(cells); i++) {
        const size_t first = region_index(work->square, cells.x + (int32_t)(i / 2) % cells.width,
                                          cells.z + (int32_t)(i / 2) / cells.width);
        const size_t *corners = TRIANGLES[i % 2];
        const karst_water_sample *wet = NULL;
        for (int k = 0; k < 3; k++) {
            wet = is_drawn(work, first + corners[k]) ? &work->waters[first + corners[k]] : wet;
        }
        uint32_t numbers[3];
        for (int k = 0; wet && k < 3; k++) {
            numbers[k] = sheet_vertex(work, first + corners[k], wet);
        }
        if (wet) {
            add_triangle(work, numbers[0], numbers[1], numbers[2]);
        }
    }
}

/** Whether one lake covers all these cells, deeply enough that no shore is near. */
static bool is_open_water(const water_mesher *work, karst_region cells) {
    const float level = work->waters[region_index(work->square, cells.x, cells.z)].level;
    for (int32_t z = cells.z; z <= cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x <= cells.x + cells.width; x++) {
            const size_t index = region_index(work->square, x, z);
            const karst_water_sample *water = &work->waters[index];
            if (water->kind != KARST_WATER_LAKE || water->level != level || level - work->ground[index] < OPEN_DEPTH) {
                return false;
            }
        }
    }
    return true;
}

/** It has every sample of its outline, so that it meets its neighbours with no cracks. */
static void add_fan(water_mesher *work, karst_region cells) {
    const size_t middle = region_index(work->square, cells.x + cells.width / 2, cells.z + cells.depth / 2);
    const karst_water_sample *lake = &work->waters[middle];
    const uint32_t hub = sheet_vertex(work, middle, lake);
    static const ptrdiff_t STEPS[4] = {1, PART_PITCH, -1, -PART_PITCH};
    size_t index = region_index(work->square, cells.x, cells.z);
    for (int side = 0; side < 4; side++) {
        for (int32_t i = 0; i < (side % 2 ? cells.depth : cells.width); i++) {
            const uint32_t from = sheet_vertex(work, index, lake);
            index += (size_t)STEPS[side];
            add_triangle(work, hub, from, sheet_vertex(work, index, lake));
        }
    }
}

/** Open water is level, and needs far fewer triangles than its bed. */
static void add_block(water_mesher *work, karst_region cells) {
    if (min_int(cells.width, cells.depth) < LEAST_FAN) {
        add_cells(work, cells);
    } else if (is_open_water(work, cells)) {
        add_fan(work, cells);
    } else {
        const int32_t width = cells.width / 2, depth = cells.depth / 2;
        for (int i = 0; i < 4; i++) {
            add_block(work, (karst_region){cells.x + i % 2 * width, cells.z + i / 2 * depth,
                                           i % 2 ? cells.width - width : width, i / 2 ? cells.depth - depth : depth});
        }
    }
}

static void add_sheet(water_mesher *work) {
    const karst_region cells = work->cells;
    for (int32_t z = cells.z; z <= cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x <= cells.x + cells.width; x++) {
            read_sample(work, x, z);
        }
    }
    add_block(work, cells);
}

static void add_pool(void *user, const karst_cave_pool *pool) {
    water_mesher *work = user;
    const double stride = 1 << work->lattice.level;
    uint32_t numbers[4];
    for (int i = 0; i < 4; i++) {
        const karst_vec2 corner = {i & 1, i >> 1};
        const karst_water_sample water = karst_pool_sample(pool, &work->lattice, corner);
        numbers[i] =
            add_vertex(work, (karst_vec2){(work->cell.x + corner.x) / stride, (work->cell.z + corner.z) / stride},
                       (karst_water_vertex){.position = {0, water.level, 0},
                                            .coarser_height = water.level,
                                            .flow = {water.flow[0], water.flow[1]},
                                            .slope = water.slope,
                                            .depth = water.level - pool->floors[i],
                                            .kind = (float)water.kind});
    }
    add_triangle(work, numbers[0], numbers[1], numbers[2]);
    add_triangle(work, numbers[1], numbers[3], numbers[2]);
}

/** The surfaces in caves, over cells of level 0. They have no coarser form. */
static void add_pools(water_mesher *work, karst_region cells) {
    const karst_flood *flood = &work->network->flood;
    const karst_region squares = region_intersect(region_coarsen(cells, FLOOD_SHIFT), flood->extent);
    for (size_t i = 0; i < region_area(squares); i++) {
        const karst_region square = region_part(squares, 0, i);
        const karst_region part = cells_of_stacks(square, cells);
        for (size_t k = 0, count = flood_square(flood, square.x, square.z) ? region_area(part) : 0; k < count; k++) {
            work->cell = region_part(part, 0, k);
            karst_flood_visit_pools(flood, work->cell.x, work->cell.z, add_pool, work);
        }
    }
}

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
        add_vertex(work, at,
                   (karst_water_vertex){.position = {0, ground_at(work, at, 1), 0},
                                        .coarser_height = ground_at(work, at, 2),
                                        .flow = {(float)(span.x * pace), (float)(span.z * pace)},
                                        .slope = (float)mix(from->slope, to->slope, along),
                                        .depth = (float)mix(from->depth, to->depth, along),
                                        .draped = 1,
                                        .kind = KARST_WATER_RIVER});
        if (i >= 2) {
            add_triangle(work, first, first + (uint32_t)i - 1, first + (uint32_t)i);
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

static double least_ribbon(const water_mesher *work) {
    return 0.25 * max_double(work->lattice.step.x, work->lattice.step.z) * (1 << work->lattice.level);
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
static void add_ribbon(water_mesher *work, const karst_river *river, karst_area area) {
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

static void read_ground(water_mesher *work) {
    const int32_t stride = 1 << work->lattice.level;
    const karst_terrain *copy = work->copy.piece;
    const karst_region cells = work->copy.cells;
    const karst_region samples = {work->square.x * stride, work->square.z * stride, PART_PITCH * stride,
                                  PART_PITCH * stride};
    if (!copy || region_is_empty(cells)) {
        karst_read_heights(work->terrain, samples, stride, work->ground);
        return;
    }
    for (int32_t z = 0; z < PART_PITCH; z++) {
        for (int32_t x = 0; x < PART_PITCH; x++) {
            const karst_vec2 grid = {((double)samples.x + x * stride - cells.x) * copy->field.cells_x / cells.width,
                                     ((double)samples.z + z * stride - cells.z) * copy->field.cells_z / cells.depth};
            work->ground[z * PART_PITCH + x] = (float)field_height(&copy->field, KARST_SURFACE_TRIANGLES, grid);
        }
    }
}

static void mesh_part(water_mesher *work, karst_region cells) {
    const karst_lattice *lattice = &work->lattice;
    const karst_vec2 low = lattice_point(lattice, cells.x, cells.z);
    const karst_vec2 high = lattice_point(lattice, cells.x + cells.width, cells.z + cells.depth);
    const double margin = least_ribbon(work);
    const karst_area area = {low.x - margin, low.z - margin, high.x + margin, high.z + margin};
    const karst_water_network *network = work->network;
    const bool is_reached = network && karst_water_reaches(network, karst_water_cells_in(network, area));
    const int32_t stride = 1 << lattice->level;
    const karst_region finest = {cells.x * stride, cells.z * stride, cells.width * stride, cells.depth * stride};
    work->has_flood = network && karst_flood_adds_to(&network->flood, NULL, finest);
    if (!is_reached && !work->has_flood && !(work->desc.with_sea && work->terrain->sea_level > -INFINITY)) {
        return;
    }
    work->cells = cells;
    work->square = (karst_region){cells.x & -PART_CELLS, cells.z & -PART_CELLS, PART_PITCH, PART_PITCH};
    read_ground(work);
    for (size_t i = 0; is_reached && lattice->level > 0 && i < network->parts.river_count; i++) {
        add_ribbon(work, &network->parts.rivers[i], area);
    }
    add_sheet(work);
    if (work->has_flood && lattice->level <= MOST_POOL_LEVEL) {
        add_pools(work, finest);
    }
}

karst_status karst_water_mesh_over(const karst_terrain *terrain, const karst_water_mesh_desc *given,
                                   karst_ground_copy copy, karst_water_mesh **mesh, karst_error *error) {
    if (!terrain || !mesh) {
        return KARST_FAIL_ARGUMENT(error, "karst_water_mesh_create needs a terrain, and a place for the mesh");
    }
    *mesh = NULL;
    karst_water_mesh_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_water_mesh_desc, &desc, given, error));
    const karst_region all = field_cells(&terrain->field);
    const bool is_whole = (desc.cells.x | desc.cells.z | desc.cells.width | desc.cells.depth) == 0;
    const karst_region cells = is_whole ? all : region_clip(desc.cells, all);
    if (desc.level < 0 || desc.level > MOST_LEVEL || ((cells.x | cells.z) & ((1 << desc.level) - 1))) {
        return KARST_FAIL_ARGUMENT(
            error, "a water mesh needs a level from 0 to %d, and cells that start on a multiple of 2^level",
            MOST_LEVEL);
    }
    owned_water_mesh *owner = karst_allocate_zeroed(&terrain->host, 1, sizeof *owner);
    water_mesher *work = owner ? karst_allocate_zeroed(&terrain->host, 1, sizeof *work) : NULL;
    if (!work) {
        karst_release(&terrain->host, owner);
        return KARST_FAIL_MEMORY(error);
    }
    owner->host = terrain->host;
    work->terrain = terrain;
    work->network = terrain->water;
    work->desc = desc;
    work->copy = copy;
    work->lattice = lattice_of(&terrain->info, CHANNEL_HEIGHTS, desc.level);
    work->owner = owner;
    work->origin = (karst_vec2){cells.x, cells.z};
    const karst_region coarse = region_coarsen(cells, desc.level);
    for (size_t i = 0; !work->lacks_memory && i < region_part_count(coarse, PART_SHIFT); i++) {
        mesh_part(work, region_part(coarse, PART_SHIFT, i));
    }
    const karst_vec2 corner = lattice_point(&work->lattice, coarse.x, coarse.z);
    owner->mesh.origin = (karst_vec3){corner.x, 0, desc.conventions & KARST_RIGHT_HANDED ? -corner.z : corner.z};
    owner->mesh.vertices = owner->vertices;
    owner->mesh.indices = owner->indices;
    const bool lacks_memory = work->lacks_memory;
    karst_release(&terrain->host, work);
    if (lacks_memory) {
        karst_water_mesh_destroy(&owner->mesh);
        return KARST_FAIL_MEMORY(error);
    }
    *mesh = &owner->mesh;
    return KARST_OK;
}

karst_status karst_water_mesh_create(const karst_terrain *terrain, const karst_water_mesh_desc *desc,
                                     karst_water_mesh **mesh, karst_error *error) {
    return karst_water_mesh_over(terrain, desc, (karst_ground_copy){0}, mesh, error);
}

void karst_water_mesh_destroy(karst_water_mesh *mesh) {
    if (mesh) {
        const owned_water_mesh *owner = (const owned_water_mesh *)mesh;
        const karst_host host = owner->host;
        karst_release(&host, owner->vertices);
        karst_release(&host, owner->indices);
        karst_release(&host, owner);
    }
}
