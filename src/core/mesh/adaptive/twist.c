/**
 * An edge that spans shares du and dv of a cell misses it by twist * |du * dv| / 4, and a triangle is worst on an edge.
 * So one vertex at the centre quarters the error of the diagonal, and a ladder of n steps divides it by n.
 */
#include "core/mesh/adaptive/twist.h"

#include "core/base/error.h"
#include "core/base/region.h"
#include "core/base/vec3.h"
#include "core/surface/terrain.h"

#include <stdlib.h>
#include <string.h>

enum { SOUTH_WEST, SOUTH_EAST, NORTH_WEST, NORTH_EAST };
enum { CENTRE_GAIN = 4, MOST_ADDED_TRIANGLES = 1 << 23 };

/** One of the two triangles of a twisted cell. */
typedef struct cell_half {
    karst_sample cell;
    uint32_t triangle;
    uint32_t steps; /**< Of the ladder; 1 for a centre. */
} cell_half;

typedef struct splitter {
    const karst_terrain *terrain;
    double tolerance, max_slope;
    karst_sample_mesh *mesh;
    karst_vec2 *between;
    uint32_t *indices;
    uint32_t triangle_count;
} splitter;

static bool is_twisted_half(const splitter *work, uint32_t triangle, cell_half *half) {
    const uint32_t *corners = work->mesh->indices + 3 * (size_t)triangle;
    const karst_sample *all = work->mesh->vertices;
    const karst_sample a = all[corners[0]], b = all[corners[1]], c = all[corners[2]];
    const karst_sample cell = {min_int(a.x, min_int(b.x, c.x)), min_int(a.z, min_int(b.z, c.z))};
    if (max_int(a.x, max_int(b.x, c.x)) > cell.x + 1 || max_int(a.z, max_int(b.z, c.z)) > cell.z + 1) {
        return false;
    }
    karst_window spare;
    const float *h = field_corner(&work->terrain->field, cell.x, cell.z, &spare);
    const double gain = fabs((double)h[0] - h[1] - h[TILE_PITCH] + h[TILE_PITCH + 1]) / 4 / work->tolerance;
    *half = (cell_half){cell, triangle, gain > CENTRE_GAIN ? (uint32_t)ceil(min_double(gain, 1e9)) : 1};
    return gain > 1;
}

static int compare_halves(const void *one, const void *other) {
    const karst_sample a = ((const cell_half *)one)->cell, b = ((const cell_half *)other)->cell;
    return a.z != b.z ? a.z - b.z : a.x - b.x;
}

static uint32_t add_vertex(const splitter *work, karst_sample cell, double u, double v) {
    work->between[work->mesh->between_count] = (karst_vec2){cell.x + u, cell.z + v};
    return work->mesh->vertex_count + work->mesh->between_count++;
}

static bool is_too_steep(const splitter *work, const uint32_t corners[3]) {
    karst_vec3 points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = karst_grid_position(work->terrain, sample_mesh_place(work->mesh, corners[i]));
    }
    const karst_vec3 up = vec3_cross(vec3_subtract(points[2], points[0]), vec3_subtract(points[1], points[0]));
    return slope_of_normal(up) > work->max_slope;
}

static void add_triangle(splitter *work, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[3] = {a, b, c};
    if (work->max_slope >= 90 || !is_too_steep(work, corners)) {
        memcpy(work->indices + 3 * (size_t)work->triangle_count++, corners, sizeof corners);
    }
}

/** Rungs cross the cell from west to east, and a fan joins each rail to a corner. */
static void add_ladder(splitter *work, const cell_half *half, const uint32_t corners[4]) {
    const double step = 1.0 / half->steps;
    uint32_t west = corners[SOUTH_WEST], east = corners[SOUTH_EAST];
    for (uint32_t rung = 1; rung <= half->steps; rung++) {
        const bool is_last = rung == half->steps;
        const uint32_t next_west = is_last ? corners[NORTH_WEST] : add_vertex(work, half->cell, step, rung * step);
        const uint32_t next_east = is_last ? corners[NORTH_EAST] : add_vertex(work, half->cell, 1 - step, rung * step);
        add_triangle(work, west, east, next_west);
        add_triangle(work, east, next_east, next_west);
        if (rung > 1) {
            add_triangle(work, corners[SOUTH_WEST], west, next_west);
            add_triangle(work, corners[SOUTH_EAST], next_east, east);
        }
        west = next_west;
        east = next_east;
    }
}

static void split_cell(splitter *work, const cell_half halves[2]) {
    uint32_t corners[4] = {0};
    for (size_t i = 0; i < 6; i++) {
        const uint32_t vertex = work->mesh->indices[3 * (size_t)halves[i / 3].triangle + i % 3];
        const karst_sample at = work->mesh->vertices[vertex];
        corners[2 * (at.z - halves->cell.z) + at.x - halves->cell.x] = vertex;
    }
    if (halves->steps > 1) {
        add_ladder(work, halves, corners);
        return;
    }
    const uint32_t centre = add_vertex(work, halves->cell, 0.5, 0.5);
    add_triangle(work, corners[SOUTH_WEST], corners[SOUTH_EAST], centre);
    add_triangle(work, corners[SOUTH_EAST], corners[NORTH_EAST], centre);
    add_triangle(work, corners[NORTH_EAST], corners[NORTH_WEST], centre);
    add_triangle(work, corners[NORTH_WEST], corners[SOUTH_WEST], centre);
}

karst_status karst_split_twisted_cells(const karst_terrain *terrain, double tolerance, double max_slope,
                                       karst_sample_mesh *mesh, karst_arena *arena, karst_error *error) {
    splitter work = {.terrain = terrain, .tolerance = tolerance, .max_slope = max_slope, .mesh = mesh};
    size_t half_count = 0;
    uint64_t added = 0;
    cell_half half;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (is_twisted_half(&work, i, &half)) {
            half_count++;
            added += half.steps > 1 ? 2 * (half.steps - 1) : 1;
        }
    }
    if (added == 0) {
        return KARST_OK;
    }
    if (added > MOST_ADDED_TRIANGLES) {
        return KARST_FAIL_LIMIT(error,
                                "to follow the bilinear surface so closely takes %llu triangles inside its cells, and "
                                "the limit is %d; allow a larger error, or 0 for the drawn triangles",
                                (unsigned long long)added, MOST_ADDED_TRIANGLES);
    }
    cell_half *halves = karst_arena_allocate(arena, half_count, sizeof *halves);
    work.indices = karst_arena_allocate(arena, mesh->triangle_count + (size_t)added, 3 * sizeof *work.indices);
    work.between = karst_arena_allocate(arena, (size_t)added / 2 + 1, sizeof *work.between);
    if (halves == NULL || work.indices == NULL || work.between == NULL) {
        return KARST_FAIL_MEMORY(error);
    }
    mesh->between = work.between;
    half_count = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        if (is_twisted_half(&work, (uint32_t)i, &half)) {
            halves[half_count++] = half;
        } else {
            memcpy(work.indices + 3 * (size_t)work.triangle_count++, mesh->indices + 3 * i, 3 * sizeof *work.indices);
        }
    }
    // A half is alone only when the other was too steep to keep, and it then goes too.
    qsort(halves, half_count, sizeof *halves, compare_halves);
    for (size_t i = 0; i + 1 < half_count; i++) {
        if (compare_halves(&halves[i], &halves[i + 1]) == 0) {
            split_cell(&work, &halves[i]);
        }
    }
    mesh->indices = work.indices;
    mesh->triangle_count = work.triangle_count;
    return KARST_OK;
}
