/** The water at one place and at many. On plain ground, the water and the height share one finding of the cell. */
#include "core/water/query.h"

#include "core/query/grid/plain_ground.h"
#include "core/water/tile_water.h"

/** The fields of karst_water_corner. */
enum { LEVEL, GROUND, FLOW_X, FLOW_Z, FIELD_COUNT };

/** Each function that answers takes heights in world space, writes all of `water`, and returns whether it is wet. */
KARST_ALWAYS_INLINE bool answer_still(const karst_terrain *terrain, float lake_level, double ground,
                                      karst_water *water) {
    const bool is_lake = lake_level > terrain->table_sea_level;
    const double level = placement_world_height(&terrain->placement, is_lake ? lake_level : terrain->sea_level);
    const double depth = level - ground;
    *water = depth > 0 ? (karst_water){is_lake ? KARST_WATER_LAKE : KARST_WATER_SEA, level, depth, {0, 0}}
                       : (karst_water){0};
    return depth > 0;
}

KARST_ALWAYS_INLINE wide load_fields(const karst_water_corner *corner, ptrdiff_t bytes_on, int first) {
    return wide_load_floats((const char *)corner + bytes_on + (size_t)first * sizeof(float));
}

/**
 * Returns all ones in a cell's north-east triangle, and otherwise 0. `from_apex` gets the place measured from the
 * triangle's right-angled corner. As in cell_triangles(), the choice must not be a branch.
 */
KARST_ALWAYS_INLINE ptrdiff_t choose_triangle(pair within, pair *from_apex) {
#if defined(PAIR_SSE2) && defined(__x86_64__)
    const pair north_east = _mm_cmpgt_pd(pair_add(within, pair_swap(within)), pair_all(1));
    *from_apex = pair_abs(pair_subtract(within, _mm_and_pd(north_east, pair_all(1))));
    return _mm_cvtsi128_si64(_mm_castpd_si128(north_east));
#else
    const int north_east = PAIR_LANE(within, 0) + PAIR_LANE(within, 1) > 1;
    *from_apex = pair_abs(pair_subtract(within, pair_all(north_east)));
    return -north_east;
#endif
}

/** The water in a cell. */
typedef struct water_reading {
    double local_level;
    double fields[FIELD_COUNT]; /**< In world space, but that the flow is not turned. */
} water_reading;

/** Interpolates each field as cell_height() does the ground, to the same bits. `pitch` leads to the northern corners.
 */
KARST_ALWAYS_INLINE water_reading read_cell(const karst_terrain *terrain, const karst_water_corner *south,
                                            ptrdiff_t pitch, pair within) {
    pair from_apex;
    const ptrdiff_t far = choose_triangle(within, &from_apex);
    water_reading reading = {0};
    KARST_UNROLLED
    for (int first = 0; first < FIELD_COUNT; first += WIDTH) {
        wide local;
        if (KARST_RARELY(terrain->info.surface != KARST_SURFACE_TRIANGLES)) {
            const wide_cell cell = {load_fields(south, 0, first), load_fields(south + 1, 0, first),
                                    load_fields(south + pitch, 0, first), load_fields(south + pitch + 1, 0, first)};
            local = wide_cell_height(cell, KARST_SURFACE_BILINEAR, wide_all(PAIR_LANE(within, 0)),
                                     wide_all(PAIR_LANE(within, 1)));
        } else {
            const ptrdiff_t size = sizeof *south, across = far & (pitch - 1) * size;
            const wide apex = load_fields(south, far & (pitch + 1) * size, first);
            local = apex + (load_fields(south + 1, across, first) - apex) * PAIR_LANE(from_apex, 0) +
                    (load_fields(south + pitch, -across, first) - apex) * PAIR_LANE(from_apex, 1);
        }
        const wide world = local * wide_load(terrain->placement.water_scale + first) +
                           wide_load(terrain->placement.water_offset + first);
        reading.local_level = first == LEVEL ? WIDE_LANE(local, 0) : reading.local_level;
        KARST_UNROLLED
        for (int lane = 0; lane < WIDTH; lane++) {
            reading.fields[first + lane] = WIDE_LANE(world, lane);
        }
    }
    return reading;
}

KARST_ALWAYS_INLINE bool answer_reading(const karst_terrain *terrain, water_reading reading, karst_water_kind kind,
                                        karst_water *water) {
    pair flow = {reading.fields[FLOW_X], reading.fields[FLOW_Z]};
    // Read anew: kept from the finding of the cell, it would take a register that the kernel must save on the stack.
    if (KARST_RARELY(*(volatile const bool *)&terrain->placement.is_turned)) {
        flow = placement_turn_pair(&terrain->placement, flow);
    }
    const double sea_level = terrain->table_sea_level;
    if (KARST_RARELY(!(reading.local_level > sea_level))) {
        const bool is_wet = answer_still(terrain, -INFINITY, reading.fields[GROUND], water);
        water->flow = is_wet && reading.local_level == sea_level ? pair_to_vec2(flow) : water->flow;
        return is_wet;
    }
    const double depth = reading.fields[LEVEL] - reading.fields[GROUND];
    if (KARST_RARELY(!(depth > 0))) {
        *water = (karst_water){0};
        return false;
    }
    *water = (karst_water){kind, reading.fields[LEVEL], depth, pair_to_vec2(flow)};
    return true;
}

KARST_INLINE_NATIVELY bool answer_in_block(const karst_terrain *terrain, const karst_water_corner *south, pair within,
                                           karst_water_kind kind, karst_water *water) {
    return answer_reading(terrain, read_cell(terrain, south, WET_PITCH, within), kind, water);
}

/** It finds the cell again, so that the kernel has fewer values to keep and needs no stack. */
KARST_NEVER_INLINE bool answer_on_outline(const karst_terrain *terrain, double x, double z, karst_water *water) {
    const cell_point at = field_locate(&terrain->field, placement_to_grid(&terrain->placement, x, z));
    return answer_still(terrain, cell_lake_level(terrain->water, at.x, at.z), terrain->height(terrain, x, z), water);
}

KARST_ALWAYS_INLINE karst_tile_water *table_of(const karst_terrain *terrain, const plain_cell *cell) {
    return field_water_of(&terrain->field, cell->x, cell->z);
}

/**
 * A lone query waits for memory, and the fewer instructions it has, the more of a caller's next queries start
 * meanwhile. A mispredicted branch throws those away, so a block's rivers and lakes take the same path.
 */
KARST_ALWAYS_INLINE bool answer_plain(const karst_terrain *terrain, karst_vec2 place, const plain_cell *cell,
                                      const karst_wet_entry *entry, karst_water *water) {
    if (!(entry->highest >= terrain->table_sea_level)) {
        return answer_still(terrain, entry->still, plain_height(terrain, cell), water);
    }
    if (KARST_RARELY(entry->link == LINK_OUTLINE)) {
        return answer_on_outline(terrain, place.x, place.z, water);
    }
    const karst_wet_block *block = entry_block(table_of(terrain, cell), *entry);
    return answer_in_block(terrain, wet_block_corner(block, cell->x, cell->z), cell->within,
                           wet_block_kind(block, cell->x, cell->z), water);
}

/** Past the terrain's edge there is only the sea. */
KARST_NEVER_INLINE bool answer_anywhere(const karst_terrain *terrain, double x, double z, karst_water *water) {
    const double ground = terrain->height(terrain, x, z);
    const karst_vec2 grid = placement_to_grid(&terrain->placement, x, z);
    if (!terrain->water || !field_holds_place(&terrain->field, grid)) {
        return answer_still(terrain, -INFINITY, ground, water);
    }
    const cell_point at = field_locate(&terrain->field, grid);
    karst_water_corner corners[4];
    const bool is_river = karst_terrain_water_corners(terrain, at.x, at.z, corners);
    water_reading reading = read_cell(terrain, corners, 2, (pair){at.u, at.v});
    reading.fields[GROUND] = ground;
    return answer_reading(terrain, reading, is_river ? KARST_WATER_RIVER : KARST_WATER_LAKE, water);
}

bool KARST_KERNEL(karst_one_water)(const karst_terrain *terrain, double x, double z, karst_water *water) {
    plain_cell cell;
    return locate_one(terrain, x, z, &cell)
               ? answer_plain(terrain, (karst_vec2){x, z}, &cell,
                              tile_water_entry(table_of(terrain, &cell), cell.x, cell.z), water)
               : answer_anywhere(terrain, x, z, water);
}

/** A batch has this many places in each of three loops, so that what one loop asks of memory has come for the next. */
enum { WATER_WAVE = 64 };

KARST_ALWAYS_INLINE void prefetch_cell(const karst_terrain *terrain, const plain_cell *cell, karst_wet_entry entry) {
    const karst_wet_block *block = entry_has_block(entry) ? entry_block(table_of(terrain, cell), entry) : NULL;
    const char *south =
        block ? (const char *)wet_block_corner(block, cell->x, cell->z) : (const char *)plain_corner(cell);
    KARST_PREFETCH(south);
    KARST_PREFETCH(south + (block ? WET_PITCH * sizeof(karst_water_corner) : TILE_PITCH * sizeof(float)));
    KARST_PREFETCH(block ? (const char *)&block->river_cells : south);
}

size_t KARST_KERNEL(karst_many_waters)(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                       karst_water *waters) {
    size_t wet_count = 0;
    for (size_t first = 0; first < count; first += WATER_WAVE) {
        const size_t length = count - first < WATER_WAVE ? count - first : WATER_WAVE;
        plain_cell cells[WATER_WAVE];
        const karst_wet_entry *entries[WATER_WAVE];
        for (size_t i = 0; i < length; i++) {
            const bool is_plain = locate_one(terrain, points[first + i].x, points[first + i].z, &cells[i]);
            entries[i] = is_plain ? tile_water_entry(table_of(terrain, &cells[i]), cells[i].x, cells[i].z) : NULL;
            KARST_PREFETCH(entries[i]);
        }
        for (size_t i = 0; KARST_PREFETCHES && i < length; i++) {
            if (entries[i]) {
                prefetch_cell(terrain, &cells[i], *entries[i]);
            }
        }
        for (size_t i = 0; i < length; i++) {
            wet_count += entries[i]
                             ? answer_plain(terrain, points[first + i], &cells[i], entries[i], &waters[first + i])
                             : answer_anywhere(terrain, points[first + i].x, points[first + i].z, &waters[first + i]);
        }
    }
    return wet_count;
}
