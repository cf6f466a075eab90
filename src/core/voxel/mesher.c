/** The field of one block, and which cells it takes over from the heightfield. */
#include "core/voxel/mesher.h"

#include "core/base/host.h"

static void read_ground(karst_mesher *mesher) {
    enum { WIDE = MESHER_SIDE + 2 };
    float wide[WIDE][WIDE];
    for (int32_t i = 0; i < WIDE * WIDE; i++) {
        wide[i / WIDE][i % WIDE] =
            mesher_height(mesher, mesher->sampler.first_x - 1 + i % WIDE, mesher->sampler.first_z - 1 + i / WIDE);
    }
    const karst_lattice *samples = &mesher->sampler.grid.samples;
    mesher->ground_levels = no_levels();
    for (int32_t z = 0; z < MESHER_SIDE; z++) {
        for (int32_t x = 0; x < MESHER_SIDE; x++) {
            const double east = ((double)wide[z + 1][x + 2] - wide[z + 1][x]) / (2 * samples->step.x);
            const double north = ((double)wide[z + 2][x + 1] - wide[z][x + 1]) / (2 * samples->step.z);
            const int32_t layer = layer_under(&mesher->sampler.grid, wide[z + 1][x + 1]);
            mesher->heights[z][x] = wide[z + 1][x + 1];
            mesher->flatness[z][x] = (float)(1 / sqrt(1 + east * east + north * north));
            mesher->ground_layers[z][x] = layer;
            mesher->ground_levels =
                levels_union(mesher->ground_levels, (karst_levels){level_of_layer(layer), level_of_layer(layer)});
        }
    }
}

karst_mesher *karst_mesher_open(const karst_cave_inputs *inputs, int32_t x, int32_t z) {
    karst_mesher *mesher = karst_allocate(inputs->host, 1, sizeof *mesher);
    if (!mesher) {
        return NULL;
    }
    *mesher = (karst_mesher){.inputs = inputs, .x = x, .z = z, .sampled_layer = INT32_MIN};
    karst_sampler *sampler = &mesher->sampler;
    bool done = karst_sampler_open(sampler, inputs->host, voxel_grid_of(&inputs->samples), 1);
    karst_sampler_move(sampler, x, 0, z);
    karst_sampler_find_edits(sampler, inputs->edits);
    read_ground(mesher);
    const karst_voxel_box column = voxel_box_over(voxel_box_columns(sampler_box(sampler)));
    for (size_t i = 0; done && i < inputs->brushes->count; i++) {
        done = karst_sampler_add(sampler, &inputs->brushes->items[i]->solid, column);
    }
    if (!done) {
        karst_mesher_close(mesher);
    }
    return done ? mesher : NULL;
}

void karst_mesher_close(karst_mesher *mesher) {
    if (mesher) {
        karst_sampler_close(&mesher->sampler);
        karst_release(mesher->inputs->host, mesher);
    }
}

void karst_mesher_sample_unedited(karst_mesher *mesher) {
    float *restrict field = mesher->sampler.field;
    for (int32_t z = 0; z < MESHER_SIDE; z++) {
        for (int32_t x = 0; x < MESHER_SIDE; x++) {
            for (int32_t y = 0; y < MESHER_SIDE; y++) {
                field[mesher_index((mesher_point){x, y, z})] = mesher_ground_value(mesher, (mesher_point){x, y, z});
            }
        }
    }
    karst_sampler_apply_brushes(&mesher->sampler);
}

void karst_mesher_sample(karst_mesher *mesher) {
    // The block that holds the ground is sampled to classify its cells, and often meshed next.
    if (mesher->sampled_layer != mesher->sampler.first_layer) {
        karst_mesher_sample_unedited(mesher);
        karst_sampler_apply_edits(&mesher->sampler);
        mesher->sampled_layer = mesher->sampler.first_layer;
    }
}

static bool is_disturbed(const karst_mesher *mesher, int32_t x, int32_t z) {
    const karst_levels span = mesher_ground_span(mesher, x, z);
    const int32_t last = min_int(span.high + 1 - mesher->sampler.first_layer, MESHER_SIDE - 1);
    for (int32_t y = max_int(span.low - mesher->sampler.first_layer, 0); y <= last; y++) {
        for (int32_t corner = 0; corner < 4; corner++) {
            if (!mesher_is_untouched(mesher, (mesher_point){x + corner % 2, y, z + corner / 2})) {
                return true;
            }
        }
    }
    return false;
}

static void find_voxel_cells(karst_mesher *mesher, int32_t level) {
    karst_sampler_move(&mesher->sampler, mesher->x, level, mesher->z);
    bool reached = karst_sampler_is_edited(&mesher->sampler);
    for (size_t i = 0; i < mesher->sampler.near_count; i++) {
        reached |= voxel_boxes_meet(mesher->sampler.near[i].prism->box, sampler_box(&mesher->sampler));
    }
    if (!reached) {
        return;
    }
    karst_mesher_sample(mesher);
    for (int32_t z = 0; z < STACK_SIDE + 2; z++) {
        for (int32_t x = 0; x < STACK_SIDE + 2; x++) {
            if (mesher_has_cell(mesher, x, z) && is_disturbed(mesher, x, z)) {
                mesher->kinds.at[z][x] = CELL_VOXELS;
            }
        }
    }
}

void karst_mesher_classify(karst_mesher *mesher) {
    mesher->kinds = (karst_cell_kinds){0};
    for (int32_t level = mesher->ground_levels.low; level <= mesher->ground_levels.high; level++) {
        find_voxel_cells(mesher, level);
    }
    // Paint from 3D brushes lives on vertices, so ground that takes any joins the collar.
    enum { CORNERS = STACK_SIDE + 1 };
    karst_cave_vertex corners[CORNERS * CORNERS];
    for (int32_t i = 0; i < CORNERS * CORNERS; i++) {
        corners[i] = (karst_cave_vertex){.x = (float)(i % CORNERS),
                                         .y = mesher->heights[i / CORNERS + 1][i % CORNERS + 1],
                                         .z = floorf((float)i / CORNERS)};
    }
    karst_sampler_paint(&mesher->sampler, corners, CORNERS * CORNERS);
    uint8_t(*kinds)[STACK_SIDE + 2] = mesher->kinds.at;
    for (int32_t z = 1; z <= STACK_SIDE; z++) {
        for (int32_t x = 1; x <= STACK_SIDE; x++) {
            const karst_cave_vertex *corner = &corners[(z - 1) * CORNERS + x - 1];
            const bool painted = corner[0].cover | corner[1].cover | corner[CORNERS].cover | corner[CORNERS + 1].cover;
            const bool borders = (kinds[z][x - 1] | kinds[z][x + 1] | kinds[z - 1][x] | kinds[z + 1][x]) & CELL_VOXELS;
            if (kinds[z][x] == CELL_GROUND && (painted || borders) && mesher_has_cell(mesher, x, z)) {
                kinds[z][x] = CELL_COLLAR;
            }
        }
    }
}
