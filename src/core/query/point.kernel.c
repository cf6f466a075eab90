/**
 * Heights and normals on plain ground: away from the edge, in a tile that is in memory, and with no caves over it. One
 * place has both its axes in one vector. A batch has a wave of places in each loop, and only its loads go one by one.
 */
#include "core/query/point.h"

#include "core/query/gradient.h"

enum { WAVE = 64 };

/** The south-west corner of a cell of plain ground, or NULL. */
KARST_ALWAYS_INLINE const float *plain_corner(const karst_terrain *terrain, uint32_t x, uint32_t z) {
    const karst_tile *tile = terrain->field.tiles.rows[z >> TILE_SHIFT][x >> TILE_SHIFT];
    if (!tile || (terrain->has_caves && tile_may_have_caves(tile, (int32_t)x, (int32_t)z))) {
        return NULL;
    }
    return tile_sample(tile, 0, 0) + ((z & TILE_MASK) * TILE_PITCH + (x & TILE_MASK));
}

KARST_ALWAYS_INLINE const float *locate_one(const karst_terrain *terrain, double x, double z, karst_vec2 *within) {
    const karst_placement *placement = &terrain->placement;
    const pair offset = pair_subtract((pair){x, z}, (pair){placement->position.x, placement->position.z});
    const pair unturned = pair_add(pair_multiply(offset, (pair){placement->cosine, placement->cosine}),
                                   pair_multiply(pair_swap(offset), (pair){-placement->sine, placement->sine}));
    const pair grid = pair_divide(pair_add(unturned, (pair){placement->half_width, placement->half_depth}),
                                  (pair){placement->cell_width, placement->cell_depth});
    const karst_vec2 at = {PAIR_LANE(grid, 0), PAIR_LANE(grid, 1)};
    if (!placement_is_inland(placement, at)) {
        return NULL;
    }
    const int32_t cell_x = (int32_t)at.x;
    const int32_t cell_z = (int32_t)at.z;
    *within = (karst_vec2){at.x - cell_x, at.z - cell_z};
    return plain_corner(terrain, (uint32_t)cell_x, (uint32_t)cell_z);
}

double KARST_KERNEL(karst_one_height)(const karst_terrain *terrain, double x, double z) {
    karst_vec2 within;
    const float *corner = locate_one(terrain, x, z, &within);
    return corner ? placement_world_height(&terrain->placement,
                                           cell_height(corner, terrain->info.surface, within.x, within.z))
                  : karst_height_anywhere(terrain, x, z);
}

karst_vec3 KARST_KERNEL(karst_one_normal)(const karst_terrain *terrain, double x, double z) {
    karst_vec2 within;
    const float *corner = locate_one(terrain, x, z, &within);
    return corner ? world_normal(terrain,
                                 rise_over_cells(&terrain->placement, cell_rise(corner, within.x, within.z), 2, 2))
                  : karst_normal_anywhere(terrain, x, z);
}

typedef struct wave {
    double u[WAVE], v[WAVE];
    const float *corners[WAVE]; /**< Level ground stands in where a place is not plain. */
    uint8_t others[WAVE];       /**< Those places. */
    size_t other_count;
} wave;

static const float LEVEL_GROUND[4 * TILE_PITCH];

/** Also asks for the samples: two rows of them for heights, and four for normals. */
KARST_ALWAYS_INLINE void locate_wave(const karst_terrain *restrict terrain, const karst_vec2 *restrict points,
                                     size_t count, ptrdiff_t margin, wave *restrict all) {
    const karst_placement placement = terrain->placement;
    const karst_vec2 last = {terrain->field.cells_x - 1, terrain->field.cells_z - 1};
    int32_t cells_x[WAVE];
    int32_t cells_z[WAVE];
    for (size_t i = 0; i < count; i++) {
        // A place that is not inland, or no number, lands in the first or the last cell.
        const karst_vec2 grid = placement_to_grid(&placement, points[i].x, points[i].z);
        cells_x[i] = (int32_t)clamp_double(grid.x, 0, last.x);
        cells_z[i] = (int32_t)clamp_double(grid.z, 0, last.z);
        all->u[i] = grid.x - cells_x[i];
        all->v[i] = grid.z - cells_z[i];
    }
    const uint32_t inland_x = (uint32_t)max_int(terrain->field.cells_x - 2, 0);
    const uint32_t inland_z = (uint32_t)max_int(terrain->field.cells_z - 2, 0);
    size_t other_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t x = (uint32_t)cells_x[i];
        const uint32_t z = (uint32_t)cells_z[i];
        const float *corner = x - 1 < inland_x && z - 1 < inland_z ? plain_corner(terrain, x, z) : NULL;
        if (!corner) {
            corner = LEVEL_GROUND + TILE_PITCH + 1;
            all->others[other_count++] = (uint8_t)i;
        }
        all->corners[i] = corner;
        for (ptrdiff_t row = -margin; row < 2 + margin; row++) {
            KARST_PREFETCH(corner + row * TILE_PITCH);
        }
    }
    all->other_count = other_count;
}

KARST_ALWAYS_INLINE void find_heights(const karst_terrain *restrict terrain, const wave *restrict all, size_t count,
                                      karst_surface surface, double *restrict heights) {
    const karst_placement placement = terrain->placement;
    float south[WAVE][2];
    float north[WAVE][2];
    for (size_t i = 0; i < count; i++) {
        memcpy(south[i], all->corners[i], sizeof south[i]);
        memcpy(north[i], all->corners[i] + TILE_PITCH, sizeof north[i]);
    }
    for (size_t i = 0; i < count; i++) {
        heights[i] =
            placement_world_height(&placement, corners_height(south[i], north[i], surface, all->u[i], all->v[i]));
    }
}

void KARST_KERNEL(karst_many_heights)(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                      double *heights) {
    for (size_t first = 0; first < count; first += WAVE) {
        const size_t size = count - first < WAVE ? count - first : WAVE;
        wave all;
        locate_wave(terrain, points + first, size, 0, &all);
        // Each call with a constant is inlined with it.
        if (terrain->info.surface == KARST_SURFACE_BILINEAR) {
            find_heights(terrain, &all, size, KARST_SURFACE_BILINEAR, heights + first);
        } else {
            find_heights(terrain, &all, size, KARST_SURFACE_TRIANGLES, heights + first);
        }
        for (size_t k = 0; k < all.other_count; k++) {
            const size_t i = first + all.others[k];
            heights[i] = karst_height_anywhere(terrain, points[i].x, points[i].z);
        }
    }
}

void KARST_KERNEL(karst_many_normals)(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                      karst_vec3 *normals) {
    const karst_placement placement = terrain->placement;
    for (size_t first = 0; first < count; first += WAVE) {
        const size_t size = count - first < WAVE ? count - first : WAVE;
        wave all;
        locate_wave(terrain, points + first, size, 1, &all);
        karst_vec2 rises[WAVE];
        for (size_t i = 0; i < size; i++) {
            rises[i] = cell_rise(all.corners[i], all.u[i], all.v[i]);
        }
        double axes[3][WAVE];
        for (size_t i = 0; i < size; i++) {
            const karst_vec2 gradient = rise_over_cells(&placement, rises[i], 2, 2);
            const karst_vec3 normal = gradient_normal(placement_turn(&placement, gradient.x, gradient.z));
            axes[0][i] = normal.x;
            axes[1][i] = normal.y;
            axes[2][i] = normal.z;
        }
        for (size_t i = 0; i < size; i++) {
            normals[first + i] = (karst_vec3){axes[0][i], axes[1][i], axes[2][i]};
        }
        for (size_t k = 0; k < all.other_count; k++) {
            const size_t i = first + all.others[k];
            normals[i] = karst_normal_anywhere(terrain, points[i].x, points[i].z);
        }
    }
}
