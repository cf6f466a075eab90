/**
 * Daylight diffuses from the open air into the gaps, through the height that each shares with its neighbours, and rock
 * absorbs it. So it fades over about a passage's own height: soon in a burrow, and hardly at all under a high arch.
 */
#include "render/caves/gaps.h"

#define FLOOR_LOSS 1.1F /**< Over a passage's own height, daylight falls by the factor exp(sqrt(FLOOR_LOSS)). */
#define WALL_LOSS 0.01F
#define SETTLED 2e-4F

enum {
    MOST_SWEEPS = 300,      /**< Of one square, after a change near it. */
    FRAME_SWEEPS = 1024,    /**< Of all squares, in a frame while time advances. */
    STILL_SWEEPS = 1 << 17, /**< The same for any other frame. Only a vast roof needs more. */
    LAST_SWEEPS = 20        /**< The sweeps that each square gets past that limit. Its light then falls short. */
};

typedef struct neighbour {
    float top;
    const karst_gap *gaps;
    uint32_t gap_count;
} neighbour;

/** Reads a cell of `square`, or a cell just past its edge in `next`. */
static neighbour neighbour_at(const karst_gap_square *square, const karst_gap_square *next, int32_t x, int32_t z) {
    const bool is_past = x < 0 || z < 0 || x == SQUARE_SIDE || z == SQUARE_SIDE;
    if (is_past && !next) {
        return (neighbour){square->tops[z + 1][x + 1], NULL, 0};
    }
    const karst_gap_square *owner = is_past ? next : square;
    x &= SQUARE_SIDE - 1;
    z &= SQUARE_SIDE - 1;
    return (neighbour){owner->tops[z + 1][x + 1], owner->gaps + (size_t)(z * SQUARE_SIDE + x) * owner->gap_count,
                       owner->gap_count};
}

/** One step of successive over-relaxation. Returns how far it moved. */
static float relax(karst_gap *gap, const neighbour around[4], float cell_metres) {
    const float floor = max_float(gap->floor, gap->roof - 1e4F * cell_metres);
    const float height = gap->roof - floor;
    float open = 0;
    float inflow = 0;
    for (const neighbour *next = around; next < around + 4; next++) {
        const float to_sky = max_float(gap->roof - max_float(floor, next->top), 0);
        open += to_sky;
        inflow += to_sky;
        for (const karst_gap *other = next->gaps; other && other < next->gaps + next->gap_count; other++) {
            const float shared = max_float(min_float(gap->roof, other->roof) - max_float(floor, other->floor), 0);
            open += shared;
            inflow += shared * other->daylight;
        }
    }
    const float total = open + FLOOR_LOSS * cell_metres * cell_metres / max_float(height, 3 * cell_metres) +
                        WALL_LOSS * (4 * height - open);
    const float kept = open / total;
    const float over_relaxation = min_float(2 / (1 + sqrtf(max_float(1 - kept * kept, 0))), 1.85F);
    const float before = gap->daylight;
    gap->daylight = min_float(max_float(before + over_relaxation * (inflow / total - before), 0), 1);
    return fabsf(gap->daylight - before);
}

/** A square with the chunk that has it. The square is NULL where there is none. */
typedef struct square_place {
    karst_cave_chunk *chunk;
    karst_gap_square *square;
} square_place;

static square_place find_square(const karst_cave_chunks *chunks, int32_t x, int32_t z) {
    karst_cave_chunk *chunk =
        x >= 0 && z >= 0 ? karst_sparse_grid_find(&chunks->index, x / CHUNK_SQUARES_A_SIDE, z / CHUNK_SQUARES_A_SIDE)
                         : NULL;
    return (square_place){chunk, chunk && chunk->attachment ? chunk->attachment->squares[square_in_chunk(x, z)] : NULL};
}

static void unsettle(square_place place, int32_t sweeps) {
    if (place.square && place.square->gap_count > 0 && sweeps > 0) {
        place.square->sweeps_left = max_int(place.square->sweeps_left, sweeps);
        place.chunk->attachment->unsettled = true;
    }
}

void karst_gaps_unsettle(const karst_cave_chunks *chunks, karst_region cells) {
    // The light in the squares around may have come through those that changed.
    const karst_region squares = region_grow(region_coarsen(cells, SQUARE_SHIFT), 1);
    for (int32_t i = 0; i < squares.width * squares.depth; i++) {
        unsettle(find_square(chunks, squares.x + i % squares.width, squares.z + i / squares.width), MOST_SWEEPS);
    }
}

bool karst_gaps_are_settled(const karst_cave_chunks *chunks) {
    for (size_t i = 0; i < chunks->resident_count; i++) {
        if (chunks->resident[i]->attachment->unsettled) {
            return false;
        }
    }
    return true;
}

/** Relaxes each gap of a square once. If the light is still moving, the square and its neighbours get another turn. */
static void sweep_square(const karst_cave_chunks *chunks, karst_cave_chunk *chunk, int32_t index, float cell_metres) {
    karst_gap_square *square = chunk->attachment->squares[index];
    const int32_t x = chunk->x * CHUNK_SQUARES_A_SIDE + index % CHUNK_SQUARES_A_SIDE;
    const int32_t z = chunk->z * CHUNK_SQUARES_A_SIDE + index / CHUNK_SQUARES_A_SIDE;
    square_place next[4];
    for (int side = 0; side < 4; side++) {
        next[side] = find_square(chunks, x + SIDE_STEPS[side][0], z + SIDE_STEPS[side][1]);
    }
    float moved = 0;
    for (uint32_t i = 0; i < SQUARE_CELLS * square->gap_count; i++) {
        if (square->gaps[i].roof > square->gaps[i].floor) {
            const int32_t cell = (int32_t)(i / square->gap_count);
            neighbour around[4];
            for (int side = 0; side < 4; side++) {
                around[side] = neighbour_at(square, next[side].square, cell % SQUARE_SIDE + SIDE_STEPS[side][0],
                                            cell / SQUARE_SIDE + SIDE_STEPS[side][1]);
            }
            moved = max_float(moved, relax(&square->gaps[i], around, cell_metres));
        }
    }
    square->needs_upload |= moved > 0;
    chunk->attachment->squares_changed |= moved > 0;
    const int32_t sweeps = moved > SETTLED ? square->sweeps_left - 1 : 0;
    square->sweeps_left = 0;
    unsettle((square_place){chunk, square}, sweeps);
    for (int side = 0; side < 4; side++) {
        unsettle(next[side], sweeps);
    }
}

/** Sweeps each unsettled square once, leaving it at most `most_sweeps`. Returns how many there were. */
static size_t sweep_all(const karst_cave_chunks *chunks, float cell_metres, int32_t most_sweeps) {
    size_t swept = 0;
    for (size_t i = 0; i < chunks->resident_count; i++) {
        karst_cave_chunk *chunk = chunks->resident[i];
        const bool unsettled = chunk->attachment->unsettled;
        chunk->attachment->unsettled = false;
        for (int32_t index = 0; unsettled && index < CHUNK_SQUARES; index++) {
            karst_gap_square *square = chunk->attachment->squares[index];
            if (square && square->sweeps_left > 0) {
                square->sweeps_left = min_int(square->sweeps_left, most_sweeps);
                sweep_square(chunks, chunk, index, cell_metres);
                swept++;
            }
        }
    }
    return swept;
}

void karst_gaps_spread_daylight(const karst_cave_chunks *chunks, karst_heap *storage, const karst_terrain *terrain,
                                bool gradual) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const float cell_metres = (float)((info->spacing_x + info->spacing_z) / 2);
    for (size_t swept = 0; !karst_gaps_are_settled(chunks) && !(gradual && swept >= FRAME_SWEEPS);) {
        swept += sweep_all(chunks, cell_metres, swept < STILL_SWEEPS ? MOST_SWEEPS : LAST_SWEEPS);
    }
    for (size_t i = 0; i < chunks->resident_count; i++) {
        karst_cave_chunk *chunk = chunks->resident[i];
        for (size_t index = 0; chunk->attachment->squares_changed && index < CHUNK_SQUARES; index++) {
            karst_gap_square *square = chunk->attachment->squares[index];
            if (square && square->needs_upload) {
                karst_heap_write(storage, square->range.first, &square->gap_count, gap_square_words(square));
                square->needs_upload = false;
            }
        }
        chunk->attachment->squares_changed = false;
    }
}
