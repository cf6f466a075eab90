/** The smooth gradient behind normals and slopes. */
#ifndef KARST_CORE_QUERY_GRID_GRADIENT_H
#define KARST_CORE_QUERY_GRID_GRADIENT_H

#include "core/surface/cell.h"
#include "core/surface/terrain.h"

/** From a rise over so many cells to world metres a metre, along the terrain's own axes. */
static inline karst_vec2 rise_over_cells(const karst_placement *placement, karst_vec2 rise, double span_x,
                                         double span_z) {
    return (karst_vec2){rise.x * placement->scale_y / (span_x * placement->cell_width),
                        rise.z * placement->scale_y / (span_z * placement->cell_depth)};
}

/** The same for the rise across a place in the field. */
static inline karst_vec2 rise_to_gradient(const karst_terrain *terrain, karst_vec2 rise, cell_point at) {
    const double span_x = rise_span(at.x + at.u, terrain->field.cells_x, terrain->ignifx_edges);
    const double span_z = rise_span(at.z + at.v, terrain->field.cells_z, terrain->ignifx_edges);
    return rise_over_cells(&terrain->placement, rise, span_x, span_z);
}

/** Asks for all that the height and gradient at a place will read. */
static inline void prefetch_around(const karst_terrain *terrain, cell_point at) {
    prefetch_samples(&terrain->field, at.x, at.z, -TILE_PITCH - 1, 4, 4);
}

static inline karst_vec2 gradient_at(const karst_terrain *terrain, cell_point at) {
    return rise_to_gradient(terrain, field_rise_at(&terrain->field, at), at);
}

static inline karst_vec3 world_normal(const karst_terrain *terrain, karst_vec2 gradient) {
    return gradient_normal(placement_turn(&terrain->placement, gradient.x, gradient.z));
}

/** As gradient_at(), from the rise at a place in a cell that is not on the terrain's edge. */
KARST_ALWAYS_INLINE pair inland_gradient(const karst_placement *placement, pair rise) {
    // Halving is exact, so this is the rise over two cells.
    return placement_pair_in_cells(placement, pair_multiply(rise, pair_of(&placement->pairs.half_scale_y)));
}

/** The world normal at such a place. */
KARST_INLINE_NATIVELY karst_vec3 normal_of_rise(const karst_placement *placement, pair rise) {
    pair turned = inland_gradient(placement, rise);
    if (KARST_RARELY(placement->is_turned)) {
        turned = placement_turn_pair(placement, turned);
    }
    const pair squares = pair_multiply(turned, turned);
    const double scale = 1 / sqrt(PAIR_LANE(squares, 0) + 1 + PAIR_LANE(squares, 1));
    const pair level = pair_subtract(pair_all(0), pair_multiply(turned, pair_all(scale)));
    // A caller copies X and Y as one, which stalls unless they were stored as one.
    const pair first = {PAIR_LANE(level, 0), scale};
    karst_vec3 normal;
    memcpy(&normal, &first, sizeof first);
    normal.z = PAIR_LANE(level, 1);
    return normal;
}

KARST_INLINE_NATIVELY karst_vec3 inland_normal(const karst_placement *placement, const float *corner, pair within) {
    return normal_of_rise(placement, cell_rise_pair(corner, PAIR_LANE(within, 0), PAIR_LANE(within, 1)));
}

/** The normal at a sample, in local space. `sample` is what field_sample() gives for it. */
static inline karst_vec3 sample_normal(const karst_terrain *terrain, const float *sample, int32_t x, int32_t z) {
    const double run_x = rise_span(x, terrain->field.cells_x, terrain->ignifx_edges) * terrain->info.spacing_x;
    const double run_z = rise_span(z, terrain->field.cells_z, terrain->ignifx_edges) * terrain->info.spacing_z;
    return gradient_normal((karst_vec2){((double)sample[1] - sample[-1]) / run_x,
                                        ((double)sample[TILE_PITCH] - sample[-TILE_PITCH]) / run_z});
}

#endif
