#include "core/query/caves/column.h"

#include "core/query/grid/cast_cell.h"
#include "core/surface/terrain.h"

static void offer(karst_column_hits *probe, double y, double height, bool faces_up, karst_spot spot) {
    if (height >= y && height < probe->above) {
        probe->above = height;
        probe->in_rock = faces_up;
    } else if (height < y && height > probe->below && faces_up) {
        probe->below = height;
        probe->spot_below = spot;
    }
}

karst_column_hits karst_column_probe(const karst_terrain *terrain, const karst_stack *stack, cell_point at, double y) {
    karst_column_hits probe = {.above = INFINITY, .below = -INFINITY};
    if (!stack_masks(stack, at.x, at.z) || field_is_hole(&terrain->field, at.x, at.z)) {
        offer(&probe, y, field_height_at(&terrain->field, terrain->info.surface, at), true, (karst_spot){0});
    }
    // Round places lie on the lattice, where a line would graze the edges that a floor shares with a roof.
    const karst_vec3 point = {at.x + (at.u * (1 - 3e-9) + 1e-9), 0, at.z + (at.v * (1 - 4e-9) + 2.3e-9)};
    // Nothing beyond the heightfield can be nearer than it is.
    const karst_range between = {probe.below - HEIGHT_SLACK, probe.above + HEIGHT_SLACK};
    karst_column column = column_of(stack, at.x, at.z, between);
    for (karst_facet facet; column_next(&column, &facet);) {
        const karst_spot spot = facet_spot(&facet, point, (karst_vec3){0, 1, 0});
        if (spot_is_within(&spot, 1e-12)) {
            const karst_vec3 *c = facet.corners;
            const double height = c[0].y + (c[1].y - c[0].y) * spot.shares[1] + (c[2].y - c[0].y) * spot.shares[2];
            offer(&probe, y, height, facet_normal(c).y > 0, spot);
        }
    }
    return probe;
}

double karst_stack_floor(const karst_terrain *terrain, const karst_stack *stack) {
    const double thickness = STACK_SIDE * min_double(terrain->info.spacing_x, terrain->info.spacing_z);
    return min_double(stack->heights.low, terrain->info.heights.low) - thickness;
}

bool karst_column_is_solid(const karst_terrain *terrain, const karst_stack *stack, cell_point at, double y) {
    const karst_column_hits probe = karst_column_probe(terrain, stack, at, y);
    return probe.in_rock && probe.above - y > INSIDE_DEPTH && y >= karst_stack_floor(terrain, stack);
}

karst_vec3 karst_spot_normal(const karst_terrain *terrain, const karst_spot *spot) {
    karst_vec3 sum = {0, 1e-9, 0};
    for (int i = 0; i < 3; i++) {
        const int16_t *normal = spot->vertices[i]->normal;
        sum = vec3_along(sum, (karst_vec3){normal[0], normal[1], normal[2]}, spot->shares[i]);
    }
    const karst_vec3 scale = terrain->info.transform.scale;
    const karst_vec2 level = placement_turn(&terrain->placement, sum.x / scale.x, sum.z / scale.z);
    return vec3_normalize((karst_vec3){level.x, sum.y / scale.y, level.z});
}

void karst_spot_cover(const karst_terrain *terrain, const karst_spot *spot, float *weights) {
    double covers[3];
    for (int i = 0; i < 3; i++) {
        covers[i] = max_double(spot->shares[i], 0) * spot->vertices[i]->cover / 255;
    }
    for (uint32_t layer = 0; layer < terrain->info.layer_count; layer++) {
        weights[layer] *= (float)max_double(1 - covers[0] - covers[1] - covers[2], 0);
    }
    for (int i = 0; i < 3; i++) {
        for (int slot = 0; slot < BLEND_SLOTS; slot++) {
            float *weight = &weights[spot->vertices[i]->layers[slot]];
            *weight = min_float(*weight + (float)(covers[i] * spot->vertices[i]->weights[slot] / 255), 1);
        }
    }
}
