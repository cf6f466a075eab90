/** Water whose bed the ground has: a sheet on the ground's own triangles, with fewer of them over open water. */
#include "core/water/mesher.h"

enum { LEAST_FAN = 4 }; /**< Cells a side. */
#define OPEN_DEPTH 2.0F /**< Metres. */

/** What the sheet has at a sample: the table, less the rivers that are ribbons and a sea that is not wanted. */
static void read_sample(water_mesher *work, int32_t x, int32_t z) {
    const karst_terrain *terrain = work->terrain;
    const size_t index = region_index(work->square, x, z);
    const karst_vec2 grid = {lattice_finest_x(&work->lattice, x), lattice_finest_z(&work->lattice, z)};
    karst_water_sample water = table_sample(work->network, terrain->sea_level, (int32_t)grid.x, (int32_t)grid.z);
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
    const uint32_t number = karst_water_add_vertex(
        work, at,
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
            karst_water_add_triangle(work, numbers[0], numbers[1], numbers[2]);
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
            karst_water_add_triangle(work, hub, from, sheet_vertex(work, index, lake));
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

void karst_water_add_sheet(water_mesher *work) {
    const karst_region cells = work->cells;
    for (int32_t z = cells.z; z <= cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x <= cells.x + cells.width; x++) {
            read_sample(work, x, z);
        }
    }
    add_block(work, cells);
}
