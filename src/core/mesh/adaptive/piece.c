#include "core/mesh/adaptive/piece.h"

#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/mesh/adaptive/triangulation.h"

enum { SQUARE_CELLS = 8, SQUARE_COUNT = (PLOT_MAX_CELLS / SQUARE_CELLS) * (PLOT_MAX_CELLS / SQUARE_CELLS) };

static uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 4) & 0x0F0FU;
    bits = (bits | bits << 2) & 0x3333U;
    return (bits | bits << 1) & 0x5555U;
}

/** The small square that holds a triangle's centre, numbered along a Z-order curve. */
static uint32_t square_of(const plot_point corners[3]) {
    return spread_bits((uint32_t)(corners[0].x + corners[1].x + corners[2].x) / (3 * SQUARE_CELLS)) |
           spread_bits((uint32_t)(corners[0].z + corners[1].z + corners[2].z) / (3 * SQUARE_CELLS)) << 1;
}

static double slope_of(const karst_plot *plot, const karst_terrain_info *info, const plot_point corners[3]) {
    karst_vec3 sides[2];
    for (int32_t i = 0; i < 2; i++) {
        sides[i] = (karst_vec3){(corners[i + 1].x - corners[0].x) * info->spacing_x,
                                (double)plot_height(plot, corners[i + 1]) - plot_height(plot, corners[0]),
                                (corners[i + 1].z - corners[0].z) * info->spacing_z};
    }
    const karst_vec3 up = vec3_cross(sides[1], sides[0]);
    return slope_of_normal(up);
}

/** Drops the triangles that are not wanted, and the links between the others with them. */
static void keep_ground(karst_triangulation *mesh, const karst_plot *plot, const karst_terrain_info *info,
                        double max_slope) {
    int32_t kept = 0;
    for (int32_t i = 0; i < mesh->count; i++) {
        const plot_triangle *triangle = &mesh->triangles[i];
        if (!triangle_is_removed(triangle) && !plot_triangle_is_hole(plot, triangle->corners) &&
            (max_slope >= 90 || slope_of(plot, info, triangle->corners) <= max_slope)) {
            mesh->triangles[kept++] = *triangle;
        }
    }
    mesh->count = kept;
}

/** Writes each corner as its sample's place in a packed grid. */
static void sort_triangles(const karst_triangulation *mesh, uint32_t columns, uint32_t *indices) {
    uint32_t starts[SQUARE_COUNT + 1] = {0};
    for (int32_t i = 0; i < mesh->count; i++) {
        starts[square_of(mesh->triangles[i].corners) + 1] += 3;
    }
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        starts[square + 1] += starts[square];
    }
    for (int32_t i = 0; i < mesh->count; i++) {
        const plot_point *corners = mesh->triangles[i].corners;
        uint32_t *next = &starts[square_of(corners)];
        for (int32_t corner = 0; corner < 3; corner++) {
            indices[(*next)++] = (uint32_t)corners[corner].z * columns + (uint32_t)corners[corner].x;
        }
    }
}

static bool write_out(karst_piece *piece, const karst_triangulation *mesh, size_t most_vertices,
                      const karst_host *host) {
    const uint32_t columns = (uint32_t)piece->cells.width + 1;
    uint32_t *numbers =
        karst_allocate_zeroed(host, (size_t)columns * ((size_t)piece->cells.depth + 1), sizeof *numbers);
    piece->triangle_count = (uint32_t)mesh->count;
    piece->indices = karst_allocate(host, piece->triangle_count, 3 * sizeof *piece->indices);
    piece->vertices = karst_allocate(host, most_vertices, sizeof *piece->vertices);
    const bool allocated = numbers != NULL && piece->indices != NULL && piece->vertices != NULL;
    if (allocated) {
        sort_triangles(mesh, columns, piece->indices);
    }
    for (uint32_t i = 0; allocated && i < 3 * piece->triangle_count; i++) {
        const uint32_t sample = piece->indices[i];
        if (numbers[sample] == 0) {
            piece->vertices[piece->vertex_count++] =
                (plot_point){(int16_t)(sample % columns), (int16_t)(sample / columns)};
            numbers[sample] = piece->vertex_count;
        }
        piece->indices[i] = numbers[sample] - 1;
    }
    karst_release(host, numbers);
    return allocated;
}

bool karst_piece_build(karst_piece *piece, const karst_terrain *terrain, float tolerance, double max_slope,
                       const karst_host *host) {
    karst_plot plot;
    karst_triangulation mesh = {.host = host};
    bool built = karst_plot_read(&plot, terrain, piece->cells, tolerance, host) &&
                 karst_triangulation_start(&mesh, &plot) && karst_refine(&mesh, &plot);
    if (built) {
        const size_t most_vertices = (size_t)mesh.count + 2;
        karst_thin(&mesh, &plot);
        keep_ground(&mesh, &plot, karst_terrain_get_info(terrain), max_slope);
        built = write_out(piece, &mesh, most_vertices, host);
    }
    karst_triangulation_release(&mesh);
    karst_plot_release(&plot);
    return built;
}

void karst_piece_release(karst_piece *piece, const karst_host *host) {
    karst_release(host, piece->vertices);
    karst_release(host, piece->indices);
    piece->vertices = NULL;
    piece->indices = NULL;
}
