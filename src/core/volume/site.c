/** The field of one block, and which cells it takes over from the heightfield. */
#include "core/volume/site.h"

#include "core/terrain/terrain.h"
#include "karst/maps.h"

static void read_ground(karst_site *site) {
    enum { WIDE = SITE_SIDE + 2 };
    float wide[WIDE][WIDE];
    karst_read_heights(site->terrain, (karst_region){site->sampler.first_x - 1, site->sampler.first_z - 1, WIDE, WIDE},
                       1, wide[0]);
    const karst_lattice *samples = &site->sampler.grid.samples;
    site->ground_levels = no_levels();
    for (int32_t z = 0; z < SITE_SIDE; z++) {
        for (int32_t x = 0; x < SITE_SIDE; x++) {
            const double east = ((double)wide[z + 1][x + 2] - wide[z + 1][x]) / (2 * samples->step.x);
            const double north = ((double)wide[z + 2][x + 1] - wide[z][x + 1]) / (2 * samples->step.z);
            const int32_t layer = layer_under(&site->sampler.grid, wide[z + 1][x + 1]);
            site->heights[z][x] = wide[z + 1][x + 1];
            site->flatness[z][x] = (float)(1 / sqrt(1 + east * east + north * north));
            site->ground_layers[z][x] = layer;
            site->ground_levels =
                levels_union(site->ground_levels, (karst_levels){level_of_layer(layer), level_of_layer(layer)});
        }
    }
}

/** The layer of the rule that starts at the steepest slope, or else the fallback. */
static uint8_t rock_layer(const karst_terrain *terrain) {
    uint32_t layer = terrain->info.fallback_layer;
    double steepest = 0;
    for (uint32_t i = 0; i < terrain->rules.count; i++) {
        const karst_rule *rule = &terrain->rules.by_layer[i];
        for (const karst_rule_band *band = rule->bands; band < rule->bands + rule->band_count; band++) {
            if (band->measure == MEASURE_SLOPE && band->low > steepest) {
                steepest = band->low;
                layer = rule->layer;
            }
        }
    }
    return (uint8_t)layer;
}

bool karst_site_open(karst_site *site, const karst_terrain *terrain, const karst_stack *stack,
                     const karst_brush_list *brushes) {
    karst_sampler *sampler = &site->sampler;
    *site = (karst_site){
        .terrain = terrain, .x = stack->x, .z = stack->z, .rock_layer = rock_layer(terrain), .kinds = stack->kinds};
    bool done =
        karst_sampler_open(sampler, &terrain->host, voxel_grid_of(&terrain->stages.easel.lattices[CHANNEL_HEIGHTS]), 1);
    karst_sampler_move(sampler, stack->x, 0, stack->z);
    read_ground(site);
    karst_voxel_box column = sampler_box(sampler);
    column.low[1] = INT32_MIN;
    column.high[1] = INT32_MAX;
    for (size_t i = 0; done && i < brushes->count; i++) {
        done = karst_sampler_add(sampler, &brushes->items[i]->solid, column);
    }
    return done;
}

void karst_site_sample(karst_site *site) {
    float *restrict field = site->sampler.field;
    for (int32_t z = 0; z < SITE_SIDE; z++) {
        for (int32_t x = 0; x < SITE_SIDE; x++) {
            for (int32_t y = 0; y < SITE_SIDE; y++) {
                field[site_index((site_point){x, y, z})] = site_ground_value(site, (site_point){x, y, z});
            }
        }
    }
    karst_sampler_apply(&site->sampler);
}

static bool is_disturbed(const karst_site *site, int32_t x, int32_t z) {
    const karst_levels span = site_ground_span(site, x, z);
    const int32_t last = min_int(span.high + 1 - site->sampler.first_layer, SITE_SIDE - 1);
    for (int32_t y = max_int(span.low - site->sampler.first_layer, 0); y <= last; y++) {
        for (int32_t corner = 0; corner < 4; corner++) {
            if (!site_is_untouched(site, (site_point){x + corner % 2, y, z + corner / 2})) {
                return true;
            }
        }
    }
    return false;
}

static bool is_on_terrain(const karst_site *site, int32_t x, int32_t z) {
    const karst_field *field = &site->terrain->field;
    return region_fits((karst_region){site->sampler.first_x + x, site->sampler.first_z + z, 1, 1}, field->cells_x,
                       field->cells_z);
}

static void find_voxel_cells(karst_site *site, int32_t level) {
    karst_sampler_move(&site->sampler, site->x, level, site->z);
    bool reached = false;
    for (size_t i = 0; i < site->sampler.near_count; i++) {
        reached |= voxel_boxes_meet(site->sampler.near[i].prism->box, sampler_box(&site->sampler));
    }
    if (!reached) {
        return;
    }
    karst_site_sample(site);
    for (int32_t z = 0; z < STACK_SIDE + 2; z++) {
        for (int32_t x = 0; x < STACK_SIDE + 2; x++) {
            if (is_on_terrain(site, x, z) && is_disturbed(site, x, z)) {
                site->kinds.at[z][x] = CELL_VOXELS;
            }
        }
    }
}

void karst_site_classify(karst_site *site) {
    site->kinds = (karst_cell_kinds){0};
    for (int32_t level = site->ground_levels.low; level <= site->ground_levels.high; level++) {
        find_voxel_cells(site, level);
    }
    // Paint from 3D brushes lives on vertices, so ground that takes any joins the collar.
    enum { CORNERS = STACK_SIDE + 1 };
    karst_cave_vertex corners[CORNERS * CORNERS];
    for (int32_t i = 0; i < CORNERS * CORNERS; i++) {
        corners[i] = (karst_cave_vertex){.x = (float)(i % CORNERS),
                                         .y = site->heights[i / CORNERS + 1][i % CORNERS + 1],
                                         .z = floorf((float)i / CORNERS)};
    }
    karst_sampler_paint(&site->sampler, corners, CORNERS * CORNERS);
    uint8_t(*kinds)[STACK_SIDE + 2] = site->kinds.at;
    for (int32_t z = 1; z <= STACK_SIDE; z++) {
        for (int32_t x = 1; x <= STACK_SIDE; x++) {
            const karst_cave_vertex *corner = &corners[(z - 1) * CORNERS + x - 1];
            const bool painted = corner[0].cover | corner[1].cover | corner[CORNERS].cover | corner[CORNERS + 1].cover;
            const bool borders = (kinds[z][x - 1] | kinds[z][x + 1] | kinds[z - 1][x] | kinds[z + 1][x]) & CELL_VOXELS;
            if (kinds[z][x] == CELL_GROUND && (painted || borders) && is_on_terrain(site, x, z)) {
                kinds[z][x] = CELL_COLLAR;
            }
        }
    }
}
