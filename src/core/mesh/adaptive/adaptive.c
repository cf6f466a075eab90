// Cuts a region into plots, meshes them in parallel, and welds the pieces.
#include "karst/adaptive.h"

#include "core/base/arena.h"
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/base/vec3.h"
#include "core/base/workers.h"
#include "core/mesh/adaptive/piece.h"
#include "core/mesh/adaptive/twist.h"
#include "core/mesh/mesh.h"
#include "core/query/caves/queries.h"
#include "core/surface/terrain.h"
#include "karst/maps.h"

#include <float.h>

KARST_DEFINE_DEFAULT(karst_adaptive_desc, .max_error = 0.5, .max_slope = 90)

typedef struct adaptive_mesher {
    const karst_terrain *terrain;
    karst_adaptive_desc desc;
    karst_host host;
    karst_arena arena;
    float tolerance;
    int32_t plots_x, plots_z;
    karst_piece *pieces;
    /** For each sample on the lines between plots, its vertex plus 1, or 0 while it has none. */
    uint32_t *on_rows, *on_columns;
    karst_sample *vertices;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
} adaptive_mesher;

/** Heights closer than this are the same but for rounding. */
static double rounding_of(const karst_terrain *terrain) {
    const karst_range heights = karst_terrain_get_info(terrain)->heights;
    return max_double(-heights.low, heights.high) * FLT_EPSILON;
}

static karst_status read_desc(adaptive_mesher *m, const karst_adaptive_desc *given, karst_error *error) {
    karst_adaptive_desc *desc = &m->desc;
    KARST_TRY(KARST_READ_DESC(karst_adaptive_desc, desc, given, error));
    KARST_TRY(karst_host_read(&m->host, desc->host == NULL ? &m->terrain->host : desc->host, error));
    const karst_terrain_info *info = karst_terrain_get_info(m->terrain);
    const karst_region whole = {0, 0, info->samples_x - 1, info->samples_z - 1};
    if ((desc->cells.x | desc->cells.z | desc->cells.width | desc->cells.depth) == 0) {
        desc->cells = whole;
    }
    if (!region_fits(desc->cells, whole.width, whole.depth)) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1610", "the region to mesh must be a part of the %d x %d cells",
                          whole.width, whole.depth);
    }
    if (!(desc->max_error >= 0 && desc->max_error <= KARST_MAX_METRES)) {
        return KARST_FAIL_ARGUMENT(error, "max_error must be a number of metres from 0 to 1e9");
    }
    if (!(desc->max_slope >= 0 && desc->max_slope <= 90)) {
        return KARST_FAIL_ARGUMENT(error, "max_slope must be from 0 to 90 degrees");
    }
    if (!vec3_is_finite(desc->origin)) {
        return KARST_FAIL_ARGUMENT(error, "the origin must be finite");
    }
    return KARST_OK;
}

static bool build_piece(void *job, uint32_t index) {
    const adaptive_mesher *m = job;
    const karst_region all = m->desc.cells;
    const int32_t x = (int32_t)index % m->plots_x;
    const int32_t z = (int32_t)index / m->plots_x;
    m->pieces[index].cells =
        region_between(all.x + all.width * x / m->plots_x, all.z + all.depth * z / m->plots_z,
                       all.x + all.width * (x + 1) / m->plots_x, all.z + all.depth * (z + 1) / m->plots_z);
    return karst_piece_build(&m->pieces[index], m->terrain, m->tolerance, m->desc.max_slope, &m->host);
}

/** The vertex's number in the whole mesh. One that a neighbouring piece has brought already is not added again. */
static uint32_t weld_vertex(adaptive_mesher *m, int32_t plot, plot_point point) {
    const karst_region all = m->desc.cells;
    const karst_region cells = m->pieces[plot].cells;
    const karst_sample sample = {cells.x + point.x, cells.z + point.z};
    uint32_t unshared = 0;
    uint32_t *number = &unshared;
    if (point.z == 0 || point.z == cells.depth) {
        number = &m->on_rows[(plot / m->plots_x + (point.z != 0)) * (all.width + 1) + sample.x - all.x];
    } else if (point.x == 0 || point.x == cells.width) {
        number = &m->on_columns[(plot % m->plots_x + (point.x != 0)) * (all.depth + 1) + sample.z - all.z];
    }
    if (*number == 0) {
        m->vertices[m->vertex_count++] = sample;
        *number = m->vertex_count;
    }
    return *number - 1;
}

static karst_status weld(adaptive_mesher *m, karst_error *error) {
    const int32_t count = m->plots_x * m->plots_z;
    size_t vertices = 0;
    size_t triangles = 0;
    size_t largest = 0;
    for (const karst_piece *piece = m->pieces; piece < m->pieces + count; piece++) {
        vertices += piece->vertex_count;
        triangles += piece->triangle_count;
        largest = piece->vertex_count > largest ? piece->vertex_count : largest;
    }
    const karst_region all = m->desc.cells;
    uint32_t *numbers = karst_arena_allocate(&m->arena, largest, sizeof *numbers);
    m->on_rows = karst_arena_allocate(&m->arena, (size_t)m->plots_z + 1, ((size_t)all.width + 1) * sizeof *numbers);
    m->on_columns = karst_arena_allocate(&m->arena, (size_t)m->plots_x + 1, ((size_t)all.depth + 1) * sizeof *numbers);
    m->vertices = karst_arena_allocate(&m->arena, vertices, sizeof *m->vertices);
    m->indices = karst_arena_allocate(&m->arena, triangles, 3 * sizeof *m->indices);
    if (numbers == NULL || m->on_rows == NULL || m->on_columns == NULL || m->vertices == NULL || m->indices == NULL) {
        return KARST_FAIL_MEMORY(error);
    }
    for (int32_t plot = 0; plot < count; plot++) {
        karst_piece *piece = &m->pieces[plot];
        for (uint32_t i = 0; i < piece->vertex_count; i++) {
            numbers[i] = weld_vertex(m, plot, piece->vertices[i]);
        }
        uint32_t *indices = m->indices + 3 * (size_t)m->triangle_count;
        for (uint32_t i = 0; i < 3 * piece->triangle_count; i++) {
            indices[i] = numbers[piece->indices[i]];
        }
        m->triangle_count += piece->triangle_count;
        karst_piece_release(piece, &m->host);
    }
    return KARST_OK;
}

static karst_status triangulate(adaptive_mesher *m, double bound, karst_error *error) {
    // Errors are measured in floats, so a little of the bound is held back for their rounding.
    const double rounding = rounding_of(m->terrain);
    m->tolerance = (float)max_double(bound * (1 - 1.0 / 1024), 2 * rounding);
    m->plots_x = divide_up(m->desc.cells.width, PLOT_MAX_CELLS);
    m->plots_z = divide_up(m->desc.cells.depth, PLOT_MAX_CELLS);
    const uint32_t count = (uint32_t)(m->plots_x * m->plots_z);
    m->pieces = karst_arena_allocate(&m->arena, count, sizeof *m->pieces);
    if (m->pieces == NULL) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_workers workers = {.host = &m->host};
    karst_status status = karst_workers_run(&workers, "meshing", build_piece, m, count, error);
    karst_workers_stop(&workers);
    status = status == KARST_OK ? weld(m, error) : status;
    for (uint32_t i = 0; i < count; i++) {
        karst_piece_release(&m->pieces[i], &m->host);
    }
    return status;
}

/** How far the diagonals that end at a sample rise above their bilinear cells. */
static double diagonal_overshoot(const karst_terrain *terrain, karst_sample sample) {
    float h[3][3];
    karst_read_heights(terrain, (karst_region){sample.x - 1, sample.z - 1, 3, 3}, 1, h[0]);
    const double north_west = (double)h[1][1] + h[2][0] - h[1][0] - h[2][1];
    const double south_east = (double)h[1][1] + h[0][2] - h[0][1] - h[1][2];
    return max_double(north_west, south_east) / 4;
}

/** Sinks a mesh by its own error. Each vertex goes by the ground around it alone, so that tiles still meet. */
static void sink(const adaptive_mesher *m, karst_mesh *mesh) {
    const bool bilinear = karst_terrain_get_info(m->terrain)->surface == KARST_SURFACE_BILINEAR;
    const double margin = m->desc.max_error / 100 + 4 * rounding_of(m->terrain);
    for (size_t i = 0; i < m->vertex_count; i++) {
        const double overshoot =
            max_double(bilinear ? diagonal_overshoot(m->terrain, m->vertices[i]) : 0, m->tolerance);
        const double height = karst_sample_position(m->terrain, m->vertices[i], 0).y;
        mesh->positions[3 * i + 1] = (float)(height - overshoot - margin - mesh->origin.y);
    }
}

static karst_status build(const karst_terrain *terrain, const karst_adaptive_desc *desc, bool occludes,
                          karst_mesh **mesh, karst_error *error) {
    if (terrain == NULL || mesh == NULL) {
        return KARST_FAIL_ARGUMENT(error, "meshing needs a terrain, and somewhere to put the mesh");
    }
    *mesh = NULL;
    adaptive_mesher m = {.terrain = terrain};
    KARST_TRY(read_desc(&m, desc, error));
    m.arena.host = &m.host;
    karst_status status = triangulate(&m, m.desc.max_error * (occludes ? 0.49 : 1), error);
    karst_sample_mesh source = {.vertices = m.vertices,
                                .indices = m.indices,
                                .vertex_count = m.vertex_count,
                                .triangle_count = m.triangle_count,
                                .conventions = m.desc.conventions,
                                .origin = m.desc.origin};
    if (status == KARST_OK && !occludes && m.desc.max_error > 0 && terrain->info.surface == KARST_SURFACE_BILINEAR) {
        status = karst_split_twisted_cells(terrain, m.tolerance, m.desc.max_slope, &source, &m.arena, error);
    }
    status = status == KARST_OK ? karst_mesh_from_samples(terrain, &source, mesh, error) : status;
    if (status == KARST_OK && occludes) {
        sink(&m, *mesh);
    } else if (status == KARST_OK && terrain->has_caves) {
        status = karst_caves_join_mesh(terrain, m.desc.cells, m.desc.conventions, m.desc.max_slope, mesh, error);
    }
    karst_arena_release(&m.arena);
    return status;
}

karst_status karst_adaptive_mesh(const karst_terrain *terrain, const karst_adaptive_desc *desc, karst_mesh **mesh,
                                 karst_error *error) {
    return build(terrain, desc, false, mesh, error);
}

karst_status karst_occluder_mesh(const karst_terrain *terrain, const karst_adaptive_desc *desc, karst_mesh **mesh,
                                 karst_error *error) {
    return build(terrain, desc, true, mesh, error);
}
