/**
 * Daylight diffuses from the open air into the gaps, through the height that each shares with its neighbours, and rock
 * absorbs it. So it fades over about a passage's own height: soon in a burrow, and hardly at all under a high arch.
 */
#include "core/base/maths.h"
#include "core/base/region.h"
#include "render/caves/gaps.h"

#define FLOOR_LOSS 1.1F /**< The square of how many times it falls by e over that height. */
#define WALL_LOSS 0.01F
#define SETTLED 2e-4F

/** Under a vast roof it would take long to settle, so there the light ends sooner than it should. */
enum { MOST_SWEEPS = 300, LEAST_SWEEPS = 20, MOST_SQUARES_SWEPT = 1 << 17 };

static const int32_t SIDES[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

typedef struct neighbour {
    float top;
    const karst_gap *gaps;
    uint32_t gap_count;
} neighbour;

/** A cell of `square`, or just past it in `next`. */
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
    const float haste = min_float(2 / (1 + sqrtf(max_float(1 - kept * kept, 0))), 1.85F);
    const float before = gap->daylight;
    gap->daylight = min_float(max_float(before + haste * (inflow / total - before), 0), 1);
    return fabsf(gap->daylight - before);
}

static bool sweep_square(const karst_gaps *gaps, int32_t square_x, int32_t square_z, float cell_metres) {
    karst_gap_square *square = gap_square_at(gaps, square_x, square_z);
    if (!square || !square->restless) {
        return false;
    }
    karst_gap_square *next[4];
    for (int side = 0; side < 4; side++) {
        next[side] = gap_square_at(gaps, square_x + SIDES[side][0], square_z + SIDES[side][1]);
    }
    float moved = 0;
    for (uint32_t i = 0; i < SQUARE_CELLS * square->gap_count; i++) {
        if (square->gaps[i].roof > square->gaps[i].floor) {
            const int32_t cell = (int32_t)(i / square->gap_count);
            neighbour around[4];
            for (int side = 0; side < 4; side++) {
                around[side] = neighbour_at(square, next[side], cell % SQUARE_SIDE + SIDES[side][0],
                                            cell / SQUARE_SIDE + SIDES[side][1]);
            }
            moved = max_float(moved, relax(&square->gaps[i], around, cell_metres));
        }
    }
    square->unwritten |= moved > 0;
    square->restless = moved > SETTLED;
    for (int side = 0; square->restless && side < 4; side++) {
        if (next[side]) {
            next[side]->restless = true;
        }
    }
    return square->restless;
}

void karst_gaps_spread_daylight(const karst_gaps *gaps, karst_region changed, double cell_metres) {
    karst_region busy = region_intersect(region_grow(changed, 1), gaps->extent);
    // What a neighbour of the change has may have come through it.
    for (int32_t i = 0; (size_t)i < region_area(busy); i++) {
        karst_gap_square *square = gap_square_at(gaps, busy.x + i % busy.width, busy.z + i / busy.width);
        if (square) {
            square->restless = true;
        }
    }
    size_t swept = 0;
    for (int sweep = 0; sweep < (swept < MOST_SQUARES_SWEPT ? MOST_SWEEPS : LEAST_SWEEPS) && !region_is_empty(busy);
         sweep++) {
        karst_region still_busy = {0};
        for (int32_t i = 0; (size_t)i < region_area(busy); i++) {
            const karst_region square = {busy.x + i % busy.width, busy.z + i / busy.width, 1, 1};
            if (sweep_square(gaps, square.x, square.z, (float)cell_metres)) {
                swept++;
                still_busy = region_union(still_busy, region_grow(square, 1));
            }
        }
        busy = still_busy;
    }
}
