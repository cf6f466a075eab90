/** The field of one block, and which cells it takes over from the heightfield. */
#include "core/volume/site.h"

#include "core/base/host.h"
#include "core/terrain/terrain.h"
#include "karst/maps.h"

static void read_ground(karst_site *site) {
    enum { WIDE = SITE_SIDE + 2 };
    float wide[WIDE][WIDE];
    karst_read_heights(site->terrain, (karst_region){site->first_x - 1, site->first_z - 1, WIDE, WIDE}, 1, wide[0]);
    const karst_lattice *samples = &site->grid.samples;
    site->ground_levels = no_levels();
    for (int32_t z = 0; z < SITE_SIDE; z++) {
        const karst_vec2 diagonal = lattice_point(samples, site->first_x + z, site->first_z + z);
        site->xs[z] = (float)diagonal.x;
        site->zs[z] = (float)diagonal.z;
        for (int32_t x = 0; x < SITE_SIDE; x++) {
            const double east = ((double)wide[z + 1][x + 2] - wide[z + 1][x]) / (2 * samples->step.x);
            const double north = ((double)wide[z + 2][x + 1] - wide[z][x + 1]) / (2 * samples->step.z);
            const int32_t layer = layer_under(&site->grid, wide[z + 1][x + 1]);
            site->heights[z][x] = wide[z + 1][x + 1];
            site->flatness[z][x] = (float)(1 / sqrt(1 + east * east + north * north));
            site->ground_layers[z][x] = layer;
            site->ground_levels =
                levels_union(site->ground_levels, (karst_levels){level_of_layer(layer), level_of_layer(layer)});
        }
    }
}

static karst_voxel_box points_of(const karst_site *site, int32_t low_layer, int32_t high_layer) {
    return (karst_voxel_box){{site->first_x, low_layer, site->first_z},
                             {site->first_x + SITE_SIDE - 1, high_layer, site->first_z + SITE_SIDE - 1}};
}

static karst_voxel_box points_of_block(const karst_site *site, int32_t level) {
    return points_of(site, level * STACK_SIDE - 1, level * STACK_SIDE + SITE_SIDE - 2);
}

bool karst_site_open(karst_site *site, const karst_terrain *terrain, const karst_stack *stack,
                     const karst_brush_list *brushes) {
    site->terrain = terrain;
    site->grid = voxel_grid_of(&terrain->stages.easel.lattices[CHANNEL_HEIGHTS]);
    site->first_x = stack->x * STACK_SIDE - 1;
    site->first_z = stack->z * STACK_SIDE - 1;
    site->near = NULL;
    site->near_count = site->near_capacity = 0;
    site->kinds = stack->kinds;
    read_ground(site);
    const karst_voxel_box column = points_of(site, INT32_MIN, INT32_MAX);
    for (size_t i = 0; i < brushes->count; i++) {
        const karst_solid *solid = &brushes->items[i]->solid;
        const size_t count = voxel_boxes_meet(solid->box, column) ? solid->prism_count : 0;
        for (size_t k = 0; k < count; k++) {
            if (!voxel_boxes_meet(solid->prisms[k].box, column)) {
                continue;
            }
            if (!karst_reserve(&terrain->host, &site->near, &site->near_capacity, site->near_count + 1,
                               sizeof *site->near)) {
                return false;
            }
            site->near[site->near_count++] = (karst_near_prism){solid, &solid->prisms[k]};
        }
    }
    return true;
}

static bool shapes(const karst_solid *solid) {
    return solid->desc->mode != KARST_BRUSH_PAINT3D;
}

bool karst_site_is_shaped(const karst_site *site, int32_t level) {
    const karst_voxel_box block = points_of_block(site, level);
    float x = site->xs[SITE_SIDE / 2];
    float y = layer_y(&site->grid, (level + 0.5) * STACK_SIDE);
    float z = site->zs[SITE_SIDE / 2];
    const double corner = 0.87 * SITE_SIDE * site->grid.widest;
    for (const karst_near_prism *near = site->near; near < site->near + site->near_count; near++) {
        if (shapes(near->solid) && voxel_boxes_meet(near->prism->box, block)) {
            float distance = INFINITY;
            karst_prism_measure_baseline(near->prism, &near->solid->section, &(karst_points){&x, &y, &z, 1}, &distance);
            const double slack = corner * (1 + fabsf(near->prism->flare)) + near->solid->roughness + near->solid->reach;
            if (fabsf(distance) <= slack) {
                return true;
            }
        }
    }
    return false;
}

/** Packs the points of a box within the block whose distance is not above `limit`. */
static karst_points pack(karst_site *site, karst_voxel_box box, float limit) {
    int32_t count = 0;
    for (int32_t z = box.low[2] - site->first_z; z <= box.high[2] - site->first_z; z++) {
        for (int32_t x = box.low[0] - site->first_x; x <= box.high[0] - site->first_x; x++) {
            for (int32_t y = box.low[1] - site->first_layer; y <= box.high[1] - site->first_layer; y++) {
                const int32_t index = site_index((site_point){x, y, z});
                site->packed_x[count] = site->xs[x];
                site->packed_y[count] = site->ys[y];
                site->packed_z[count] = site->zs[z];
                site->packed_indices[count] = (uint16_t)index;
                site->packed_distances[count] = site->distances[index];
                count += site->distances[index] <= limit;
            }
        }
    }
    return (karst_points){site->packed_x, site->packed_y, site->packed_z, count};
}

/** The smaller of the two, less a fillet where they are within `blend` of each other. */
static inline float smooth_min(float a, float b, float blend) {
    const float overlap = blend - fabsf(a - b);
    return overlap > 0 ? min_float(a, b) - overlap * overlap / (4 * blend) : min_float(a, b);
}

/** Leaves `distances` as it found them: all infinite. */
static void apply_brush(karst_site *site, size_t first, size_t end, karst_voxel_box block) {
    const karst_host *host = &site->terrain->host;
    const karst_solid *solid = site->near[first].solid;
    karst_voxel_box reached = no_voxels();
    for (size_t i = first; i < end; i++) {
        const karst_voxel_box box = voxel_box_intersect(site->near[i].prism->box, block);
        if (!voxel_box_is_empty(box)) {
            const karst_points points = pack(site, box, INFINITY);
            KARST_PICK_KERNEL(host, karst_prism_measure)
            (site->near[i].prism, &solid->section, &points, site->packed_distances);
            for (int32_t k = 0; k < points.count; k++) {
                const float distance = site->packed_distances[k];
                site->distances[site->packed_indices[k]] =
                    distance <= solid->reach + solid->roughness ? distance : INFINITY;
            }
            reached = voxel_box_union(reached, box);
        }
    }
    if (voxel_box_is_empty(reached)) {
        return;
    }
    const karst_points points = pack(site, reached, solid->reach + solid->roughness);
    if (solid->roughness > 0) {
        KARST_PICK_KERNEL(host, karst_solid_roughen)(solid, &points, site->packed_distances);
    }
    const float sign = solid->desc->mode == KARST_BRUSH_CARVE ? -1.0F : 1.0F;
    for (int32_t k = 0; k < points.count; k++) {
        float *value = &site->field[site->packed_indices[k]];
        *value = sign * smooth_min(sign * *value, site->packed_distances[k], (float)solid->desc->blend);
        site->distances[site->packed_indices[k]] = INFINITY;
    }
}

void karst_site_sample(karst_site *site, int32_t level) {
    const karst_voxel_box block = points_of_block(site, level);
    site->first_layer = block.low[1];
    for (int32_t y = 0; y < SITE_SIDE; y++) {
        site->ys[y] = layer_y(&site->grid, site->first_layer + y);
    }
    for (int32_t z = 0; z < SITE_SIDE; z++) {
        for (int32_t x = 0; x < SITE_SIDE; x++) {
            for (int32_t y = 0; y < SITE_SIDE; y++) {
                site->field[site_index((site_point){x, y, z})] = site_ground_value(site, (site_point){x, y, z});
                site->distances[site_index((site_point){x, y, z})] = INFINITY;
            }
        }
    }
    for (size_t first = 0, end; first < site->near_count; first = end) {
        end = site_brush_end(site, first);
        if (shapes(site->near[first].solid)) {
            apply_brush(site, first, end, block);
        }
    }
}

static bool is_disturbed(const karst_site *site, int32_t x, int32_t z) {
    const karst_levels span = site_ground_span(site, x, z);
    const int32_t last = min_int(span.high + 1 - site->first_layer, SITE_SIDE - 1);
    for (int32_t y = max_int(span.low - site->first_layer, 0); y <= last; y++) {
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
    return region_fits((karst_region){site->first_x + x, site->first_z + z, 1, 1}, field->cells_x, field->cells_z);
}

static void find_voxel_cells(karst_site *site, int32_t level) {
    bool reached = false;
    for (size_t i = 0; i < site->near_count; i++) {
        reached |= voxel_boxes_meet(site->near[i].prism->box, points_of_block(site, level));
    }
    if (!reached) {
        return;
    }
    karst_site_sample(site, level);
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
    karst_site_paint(site, corners, CORNERS * CORNERS);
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
