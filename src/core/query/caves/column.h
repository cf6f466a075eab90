/** The surfaces over one cell. Positions are in grid space: X and Z in cells, and Y in local metres. */
#ifndef KARST_CORE_QUERY_CAVES_COLUMN_H
#define KARST_CORE_QUERY_CAVES_COLUMN_H

#include "core/base/vec3.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"

/** Triangles are this much larger to a ray, so that none slips between two. */
#define EDGE_SLACK 1e-9

/** Metres by which a search between two heights is widened, so that rounding loses no triangle. */
#define HEIGHT_SLACK 1e-6

/** Walks those triangles of a cell that reach between two heights. */
typedef struct karst_column {
    const karst_stack *stack;
    int32_t cell;
    karst_range heights;
    size_t next_block;
    const karst_voxel_block *block;
    uint32_t next, end;
} karst_column;

typedef struct karst_facet {
    const karst_cave_vertex *vertices[3];
    karst_vec3 corners[3];
} karst_facet;

/** A place on a cave's triangle, or with no vertices, on the heightfield. */
typedef struct karst_spot {
    const karst_cave_vertex *vertices[3];
    double shares[3];
} karst_spot;

/** What an upright line finds to each side of a point. A height is infinite where there is nothing. */
typedef struct karst_column_hits {
    double above, below; /**< `below` is of a surface that faces up. */
    bool in_rock;        /**< The surface above faces up. */
    karst_spot spot_below;
} karst_column_hits;

static inline karst_column column_of(const karst_stack *stack, int32_t x, int32_t z, karst_range heights) {
    return (karst_column){.stack = stack, .cell = stack_cell_index(x, z), .heights = heights};
}

static inline karst_facet facet_of(const karst_cave_block *mesh, size_t triangle) {
    karst_facet facet;
    for (size_t i = 0; i < 3; i++) {
        const karst_cave_vertex *vertex = &mesh->vertices[mesh->indices[3 * triangle + i]];
        facet.vertices[i] = vertex;
        facet.corners[i] =
            (karst_vec3){mesh->x * STACK_SIDE + (double)vertex->x, vertex->y, mesh->z * STACK_SIDE + (double)vertex->z};
    }
    return facet;
}

static inline bool triangle_reaches(const karst_cave_block *mesh, size_t triangle, karst_range heights) {
    const uint32_t *corners = mesh->indices + 3 * triangle;
    const float a = mesh->vertices[corners[0]].y, b = mesh->vertices[corners[1]].y, c = mesh->vertices[corners[2]].y;
    return min_float(a, min_float(b, c)) <= heights.high && max_float(a, max_float(b, c)) >= heights.low;
}

static inline bool column_next(karst_column *column, karst_facet *facet) {
    do {
        while (column->next == column->end) {
            if (!column->stack || column->next_block == column->stack->block_count) {
                return false;
            }
            const karst_voxel_block *block = column->stack->blocks[column->next_block++];
            if (block->mesh.heights.low <= column->heights.high && block->mesh.heights.high >= column->heights.low) {
                column->block = block;
                column->next = block->starts[column->cell];
                column->end = block->starts[column->cell + 1];
            }
        }
    } while (!triangle_reaches(&column->block->mesh, column->next++, column->heights));
    *facet = facet_of(&column->block->mesh, column->next - 1);
    return true;
}

/** Towards the air, and twice as long as the triangle's area. */
static inline karst_vec3 facet_normal(const karst_vec3 corners[3]) {
    return vec3_cross(vec3_subtract(corners[2], corners[0]), vec3_subtract(corners[1], corners[0]));
}

/** Where a line along `direction` meets the facet's plane, as shares of its corners. NaN when it never does. */
static inline karst_spot facet_spot(const karst_facet *facet, karst_vec3 point, karst_vec3 direction) {
    karst_spot spot = {{facet->vertices[0], facet->vertices[1], facet->vertices[2]}, {0, 0, 0}};
    const karst_vec3 first = vec3_subtract(facet->corners[1], facet->corners[0]);
    const karst_vec3 second = vec3_subtract(facet->corners[2], facet->corners[0]);
    const karst_vec3 offset = vec3_cross(vec3_subtract(point, facet->corners[0]), direction);
    const double whole = vec3_dot(vec3_cross(second, first), direction);
    spot.shares[1] = whole != 0 ? vec3_dot(second, offset) / whole : NAN;
    spot.shares[2] = whole != 0 ? -vec3_dot(first, offset) / whole : NAN;
    spot.shares[0] = 1 - spot.shares[1] - spot.shares[2];
    return spot;
}

static inline bool spot_is_within(const karst_spot *spot, double slack) {
    return spot->shares[0] >= -slack && spot->shares[1] >= -slack && spot->shares[2] >= -slack;
}

karst_column_hits karst_column_probe(const karst_terrain *terrain, const karst_stack *stack, cell_point at, double y);

/** The height down to which a stack is rock. */
double karst_stack_floor(const karst_terrain *terrain, const karst_stack *stack);

/** Whether a point over a cell that is no hole is in rock. */
bool karst_column_is_solid(const karst_terrain *terrain, const karst_stack *stack, cell_point at, double y);

/** In world space. */
karst_vec3 karst_spot_normal(const karst_terrain *terrain, const karst_spot *spot);

/** Lays the layers of a spot on a triangle over the ground's weights there. */
void karst_spot_cover(const karst_terrain *terrain, const karst_spot *spot, float *weights);

#endif
