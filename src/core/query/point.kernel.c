/**
 * Heights, normals and slopes on plain ground: away from the edge, in a tile that is in memory, and with no caves over
 * it. One place has both its axes in one vector. A batch has a wave of places in each loop, and only its loads go one
 * by one.
 */
#include "core/query/point.h"

#include "core/base/lanes.h"
#include "core/query/grid/gradient.h"
#include "core/query/grid/plain_ground.h"
#include "karst/query.h"

double KARST_KERNEL(karst_one_height)(const karst_terrain *terrain, double x, double z) {
    plain_cell cell;
    return locate_one(terrain, x, z, &cell) ? plain_height(terrain, &cell) : karst_height_anywhere(terrain, x, z);
}

/**
 * The bits of cell_rise_pair(), for a lone query, whose samples may have to come from memory. The fewer instructions
 * wait for them, the more of a caller's next queries the processor can start meanwhile.
 */
KARST_ALWAYS_INLINE pair awaited_rise(const float *corner, double u, double v) {
#if defined(PAIR_SSE2) && defined(__AVX512F__)
    const __m512d south = _mm512_cvtps_pd(_mm256_loadu2_m128(corner - 1, corner - TILE_PITCH - 1));
    const __m512d north = _mm512_cvtps_pd(_mm256_loadu2_m128(corner + 2 * TILE_PITCH - 1, corner + TILE_PITCH - 1));
    // Along X and along Z, at the south-west, north-west, south-east and north-east corners.
    const __m512d rises = _mm512_permutex2var_pd(south, _mm512_setr_epi64(6, 9, 10, 13, 7, 10, 11, 14), north) -
                          _mm512_permutex2var_pd(south, _mm512_setr_epi64(4, 1, 8, 5, 5, 2, 9, 6), north);
    const __m256d west = _mm512_castpd512_pd256(rises);
    const __m256d sides = west + (_mm512_extractf64x4_pd(rises, 1) - west) * u;
    return pair_mix(_mm256_castpd256_pd128(sides), _mm256_extractf128_pd(sides, 1), v);
#else
    return cell_rise_pair(corner, u, v);
#endif
}

karst_vec3 KARST_KERNEL(karst_one_normal)(const karst_terrain *terrain, double x, double z) {
    plain_cell cell;
    if (!locate_one(terrain, x, z, &cell)) {
        return karst_normal_anywhere(terrain, x, z);
    }
    return normal_of_rise(&terrain->placement,
                          awaited_rise(plain_corner(&cell), PAIR_LANE(cell.within, 0), PAIR_LANE(cell.within, 1)));
}

/** Turns squared gradients into degrees. As a loop it is vectorised, where one slope alone would get branches. */
KARST_INLINE_NATIVELY void slopes_of(double *restrict values, size_t count) {
    KARST_LANE_LOOP
    for (size_t i = 0; i < count; i++) {
        values[i] = first_quadrant_degrees(sqrt(values[i]), 1);
    }
}

KARST_INLINE_NATIVELY double squared_gradient(const karst_placement *placement, const float *corner, pair within) {
    const pair gradient =
        inland_gradient(placement, cell_rise_pair(corner, PAIR_LANE(within, 0), PAIR_LANE(within, 1)));
    const pair squares = pair_multiply(gradient, gradient);
    return PAIR_LANE(squares, 0) + PAIR_LANE(squares, 1);
}

double KARST_KERNEL(karst_one_slope)(const karst_terrain *terrain, double x, double z) {
    plain_cell cell;
    if (!locate_one(terrain, x, z, &cell)) {
        return karst_slope_anywhere(terrain, x, z);
    }
    double twice[2];
    twice[0] = twice[1] = squared_gradient(&terrain->placement, plain_corner(&cell), cell.within);
    slopes_of(twice, 2);
    return twice[0];
}

/** Samples are asked for WAVES_AHEAD waves before their use, so that they come while other waves are worked on. */
enum { WAVE = 16, WAVES_AHEAD = 2, WAVES_KEPT = 4 };

typedef struct wave {
    double u[WAVE], v[WAVE];
    const float *corners[WAVE]; /**< Level ground stands in where a place is not plain. */
    uint32_t others;            /**< A bit for each of those places. */
} wave;

static const float LEVEL_GROUND[4 * TILE_PITCH];

/** Also asks for the samples: two rows of them for heights, and four for normals. */
KARST_ALWAYS_INLINE void locate_wave(const karst_terrain *restrict terrain, const karst_vec2 *restrict points,
                                     ptrdiff_t margin, wave *restrict all) {
    uint32_t cells_x[WAVE];
    uint32_t cells_z[WAVE];
    uint32_t offsets[WAVE];
    uint32_t plain = 0;
    KARST_UNROLLED
    for (size_t i = 0; i < WAVE; i += WIDTH) {
        pair places[WIDTH];
        for (size_t lane = 0; lane < WIDTH; lane++) {
            places[lane] = pair_of(&points[i + lane]);
        }
        wide_vec2 grid;
        wide_unzip(places, &grid.x, &grid.z);
        wide_mask inland;
        grid = wide_to_grid(&terrain->placement, grid, &inland);
        plain |= wide_bits(inland) << i;
        const wide_int x = WIDE_CONVERT(wide_pick(inland, grid.x, wide_all(0)), wide_int);
        const wide_int z = WIDE_CONVERT(wide_pick(inland, grid.z, wide_all(0)), wide_int);
        const wide_int offset = (z & TILE_MASK) * TILE_PITCH + (x & TILE_MASK);
        wide_store(all->u + i, grid.x - wide_of_ints(x));
        wide_store(all->v + i, grid.z - wide_of_ints(z));
        memcpy(cells_x + i, &x, sizeof x);
        memcpy(cells_z + i, &z, sizeof z);
        memcpy(offsets + i, &offset, sizeof offset);
    }
    const karst_field field = {.tiles = terrain->field.tiles};
    const bool has_caves = terrain->has_caves;
    KARST_UNROLLED
    for (size_t i = 0; i < WAVE; i++) {
        const karst_tile *tile = plain_tile(&field, has_caves, cells_x[i], cells_z[i]);
        const float *corner = LEVEL_GROUND + TILE_PITCH + 1;
        if (tile) {
            corner = tile_sample(tile, 0, 0) + offsets[i];
        } else {
            plain &= ~(1U << i);
        }
        all->corners[i] = corner;
        for (ptrdiff_t row = -margin; row < 2 + margin; row++) {
            KARST_PREFETCH(corner + row * TILE_PITCH - margin);
            KARST_PREFETCH(corner + row * TILE_PITCH + 1 + margin);
        }
    }
    all->others = ~plain & UINT32_MAX >> (32 - WAVE);
}

KARST_ALWAYS_INLINE void find_heights(const karst_terrain *terrain, const wave *all, const karst_vec2 *points,
                                      double *heights) {
    const karst_surface surface = terrain->info.surface;
    const wide scale = wide_all(terrain->placement.scale_y);
    const wide base = wide_all(terrain->placement.position.y);
    KARST_UNROLLED
    for (size_t i = 0; i < WAVE; i += WIDTH) {
        const wide local =
            wide_cell_height(wide_read_cells(all->corners + i), surface, wide_load(all->u + i), wide_load(all->v + i));
        wide_store(heights + i, local * scale + base);
    }
    for (uint32_t others = all->others; others; others &= others - 1) {
        const int32_t i = lowest_set_bit(others);
        heights[i] = karst_height_anywhere(terrain, points[i].x, points[i].z);
    }
}

KARST_ALWAYS_INLINE void find_normals(const karst_terrain *restrict terrain, const wave *all, const karst_vec2 *points,
                                      karst_vec3 *restrict normals) {
    for (int i = 0; i < WAVE; i += WIDTH) {
        const wide_vec3 found = wide_inland_normals(&terrain->placement, all->corners + i, all->u + i, all->v + i);
        KARST_UNROLLED
        for (int lane = 0; lane < WIDTH; lane++) {
            normals[i + lane] = wide_vec3_lane(found, lane);
        }
    }
    for (uint32_t others = all->others; others; others &= others - 1) {
        const int32_t i = lowest_set_bit(others);
        normals[i] = karst_normal_anywhere(terrain, points[i].x, points[i].z);
    }
}

KARST_ALWAYS_INLINE void find_slopes(const karst_terrain *restrict terrain, const wave *all, const karst_vec2 *points,
                                     double *restrict slopes) {
    KARST_LANE_LOOP
    for (int i = 0; i < WAVE; i++) {
        slopes[i] = squared_gradient(&terrain->placement, all->corners[i], (pair){all->u[i], all->v[i]});
    }
    slopes_of(slopes, WAVE);
    for (uint32_t others = all->others; others; others &= others - 1) {
        const int32_t i = lowest_set_bit(others);
        slopes[i] = karst_slope_anywhere(terrain, points[i].x, points[i].z);
    }
}

typedef enum question { HEIGHTS, NORMALS, SLOPES } question;

/** Fills `normals` for NORMALS, and otherwise `numbers`. */
KARST_ALWAYS_INLINE void answer_many(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                     question asked, double *numbers, karst_vec3 *normals) {
    const size_t wave_count = count / WAVE;
    wave waves[WAVES_KEPT];
    for (size_t n = 0; n < wave_count + WAVES_AHEAD; n++) {
        if (n < wave_count) {
            locate_wave(terrain, points + n * WAVE, asked != HEIGHTS, &waves[n % WAVES_KEPT]);
        }
        const size_t due = n - WAVES_AHEAD;
        if (n >= WAVES_AHEAD && asked == NORMALS) {
            find_normals(terrain, &waves[due % WAVES_KEPT], points + due * WAVE, normals + due * WAVE);
        } else if (n >= WAVES_AHEAD && asked == SLOPES) {
            find_slopes(terrain, &waves[due % WAVES_KEPT], points + due * WAVE, numbers + due * WAVE);
        } else if (n >= WAVES_AHEAD) {
            find_heights(terrain, &waves[due % WAVES_KEPT], points + due * WAVE, numbers + due * WAVE);
        }
    }
    for (size_t i = wave_count * WAVE; i < count; i++) {
        if (asked == NORMALS) {
            normals[i] = terrain->normal(terrain, points[i].x, points[i].z);
        } else {
            numbers[i] = (asked == SLOPES ? karst_slope_at : terrain->height)(terrain, points[i].x, points[i].z);
        }
    }
}

/** Normals and slopes share one copy, which a web page has to download. */
KARST_INLINE_NATIVELY void answer_by_gradients(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                               double *slopes, karst_vec3 *normals) {
    answer_many(terrain, points, count, normals ? NORMALS : SLOPES, slopes, normals);
}

void KARST_KERNEL(karst_many_heights)(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                      double *heights) {
    answer_many(terrain, points, count, HEIGHTS, heights, NULL);
}

void KARST_KERNEL(karst_many_normals)(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                      karst_vec3 *normals) {
    answer_by_gradients(terrain, points, count, NULL, normals);
}

void KARST_KERNEL(karst_many_slopes)(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                     double *slopes) {
    answer_by_gradients(terrain, points, count, slopes, NULL);
}
