/** Which candidates of a tile become instances. Nothing here depends on what was worked out for another tile. */
#include "core/base/hash.h"
#include "core/base/pixels.h"
#include "core/query/caves/body_search.h"
#include "core/query/layers.h"
#include "core/scatter/scatter.h"
#include "core/surface/cell.h"
#include "core/surface/tree.h"
#include "core/water/distance.h"
#include "core/water/table.h"

static karst_vec2 local_to_grid(const karst_terrain_info *info, karst_vec2 local) {
    return (karst_vec2){(local.x + info->width / 2) / info->spacing_x, (local.z + info->depth / 2) / info->spacing_z};
}

static bool within(double value, karst_range band) {
    return value >= band.low && value <= band.high;
}

/** Gradient noise. What each corner adds on one side it takes from the other, so large areas keep their density. */
static double swell(double x, double z, uint32_t seed) {
    const double west = floor(x);
    const double south = floor(z);
    double corners[4];
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t east = i % 2;
        const uint32_t north = i / 2;
        const uint32_t bits = lattice_hash((uint32_t)(int64_t)west + east, (uint32_t)(int64_t)south + north, seed);
        corners[i] =
            ((bits & 0xFFFF) / 32767.5 - 1) * (x - west - east) + ((bits >> 16) / 32767.5 - 1) * (z - south - north);
    }
    const double along = lattice_fade(x - west);
    return mix(mix(corners[0], corners[1], along), mix(corners[2], corners[3], along), lattice_fade(z - south));
}

/** The share of the candidates that clumping and the density map keep at a place. */
static double kept_share(const karst_terrain_info *info, const karst_prepared_entry *prepared, karst_vec2 local) {
    const karst_scatter_entry *entry = &prepared->entry;
    double share = 1;
    if (prepared->clumping > 0) {
        const double size = 1.5 * max_double(entry->clump_size, prepared->info.tile_size / TILE_PLOTS);
        // Turned, so that clumps line up neither with the map nor with each other.
        const double u = (0.8 * local.x + 0.6 * local.z) / size;
        const double v = (0.8 * local.z - 0.6 * local.x) / size;
        const double noise =
            swell(u, v, entry->seed) + 0.45 * swell(2.1 * u + 0.9 * v, 2.1 * v - 0.9 * u, ~entry->seed);
        share = (1 + prepared->clumping * clamp_double(7 * noise, -1, 1)) / (1 + prepared->clumping);
    }
    if (entry->density_map) {
        const double u = local.x / info->width + 0.5;
        share *= clamp_double(karst_image_sample(entry->density_map, u, local.z / info->depth + 0.5, 0), 0, 1);
    }
    return share;
}

/** From 0 up to 1, and spread evenly over any few plots: Roberts's R2 sequence. Thinning by it leaves no gaps. */
static double plot_rank(uint32_t column, uint32_t row, uint32_t seed) {
    return (column * 0xC13FA9A9U + row * 0x91E10DA6U + seed * 0x9E3779B9U) * (1.0 / 4294967296.0);
}

static double local_slope(const karst_terrain *terrain, const float *corner, cell_point at) {
    const karst_vec2 rise = cell_rise(corner, at.u, at.v);
    const double span_x = rise_span(at.x + at.u, terrain->field.cells_x, terrain->ignifx_edges);
    const double span_z = rise_span(at.z + at.v, terrain->field.cells_z, terrain->ignifx_edges);
    return gradient_slope(
        (karst_vec2){rise.x / (span_x * terrain->info.spacing_x), rise.z / (span_z * terrain->info.spacing_z)});
}

static bool is_on_layer(const karst_terrain *terrain, const karst_scatter_entry *entry, karst_vec2 grid,
                        bool unedited) {
    if (entry->layer_count == 0) {
        return true;
    }
    float weights[KARST_MAX_LAYERS];
    (unedited ? karst_unedited_weights_at_sample : karst_weights_at_sample)(terrain, grid, weights);
    for (uint32_t i = 0; i < entry->layer_count; i++) {
        // Blending four full texels can round to just under 1.
        if (weights[entry->layers[i]] >= min_double(entry->layer_threshold, 1 - 1e-6)) {
            return true;
        }
    }
    return false;
}

/** False where the ground has been carved away or buried. Otherwise it settles `height` on what is drawn. */
static bool outlasts_caves(const karst_terrain *terrain, const karst_stack *stack, cell_point at, float *height) {
    if (!stack_masks(stack, at.x, at.z)) {
        return true;
    }
    const double slack = min_double(terrain->info.spacing_x, terrain->info.spacing_z) / 4;
    const karst_column_hits probe = karst_column_probe(terrain, stack, at, *height - slack);
    const bool remains = probe.in_rock && probe.above <= *height + slack;
    *height = (float)probe.above;
    return remains;
}

static bool is_in_a_volume(const karst_terrain *terrain, karst_vec2 grid, float height, bool unedited) {
    const karst_bodies *bodies = &terrain->caves.bodies;
    const karst_grid_ray point = {{grid.x, height, grid.z}, {0, 1, 0}, 0};
    bool is_inside = false;
    for (size_t i = 0; !is_inside && i < bodies->count; i++) {
        karst_body *body = unedited && bodies->unedited[i].is_kept ? &bodies->unedited[i] : &bodies->items[i];
        is_inside = karst_bodies_cast(&(karst_bodies){.items = body, .count = 1}, &point).inside;
    }
    return is_inside;
}

static bool suits_water(const karst_scatter *scatter, const karst_scatter_entry *entry, karst_vec2 grid, double ground,
                        bool unedited) {
    const karst_water_network *network = unedited ? scatter->terrain->edits->original_water : scatter->terrain->water;
    const double depth =
        max_double(network ? karst_table_level(network, scatter->terrain->info.surface, grid) : -INFINITY,
                   scatter->sea_level) -
        ground;
    const bool is_measured = depth <= 0 && entry_measures_water(entry) && network && network->parts.shores;
    const double distance = depth > 0     ? 0
                            : is_measured ? max_double(karst_water_shore_distance(network, grid), 1e-3)
                                          : KARST_MAX_WATER_DISTANCE;
    return within(depth > 0 ? depth : -distance, entry->water_depth) && within(distance, entry->water_distance);
}

/** For the ground as it is, or with `unedited`, as the terrain was created. */
static bool suits(const karst_scatter *scatter, const karst_scatter_entry *entry, karst_vec2 local, bool unedited,
                  float *height) {
    const karst_terrain *terrain = scatter->terrain;
    const karst_vec2 grid = local_to_grid(&terrain->info, local);
    const cell_point at = field_locate(&terrain->field, grid);
    karst_window spare;
    karst_ground_cell cell;
    if (!unedited || !karst_unedited_cell(terrain, at.x, at.z, &spare, &cell)) {
        cell = (karst_ground_cell){field_corner(&terrain->field, at.x, at.z, &spare),
                                   terrain->has_caves ? stack_over(terrain, at.x, at.z) : NULL,
                                   field_is_hole(&terrain->field, at.x, at.z)};
    }
    const double ground = cell_height(cell.corner, terrain->info.surface, at.u, at.v);
    *height = (float)ground;
    return within(ground, entry->height) && suits_water(scatter, entry, grid, ground, unedited) && !cell.is_hole &&
           within(local_slope(terrain, cell.corner, at), entry->slope) && is_on_layer(terrain, entry, grid, unedited) &&
           outlasts_caves(terrain, cell.stack, at, height) && !is_in_a_volume(terrain, grid, *height, unedited);
}

bool karst_has_full_detail(const karst_terrain *terrain, karst_vec3 local) {
    const karst_region cell = karst_cell_under(&terrain->info, local.x, local.z);
    const karst_weights *weights = &terrain->weights;
    const karst_region texel =
        region_rescale(cell, field_cells(&terrain->field), (karst_region){0, 0, weights->texels_x, weights->texels_z});
    return field_tile_of(&terrain->field, cell.x, cell.z) &&
           (!weights->pyramid || pyramid_find(weights->pyramid, texel.x, texel.z, 0)->level == 0);
}

/** False when all the ground under a tile is too high or too low, as most of a sea is. */
static bool may_suit(const karst_scatter *scatter, const karst_prepared_entry *prepared, karst_vec2 low,
                     karst_vec2 high) {
    const karst_terrain *terrain = scatter->terrain;
    const double deepest = scatter->sea_level > -INFINITY
                               ? scatter->sea_level - max_double(prepared->entry.water_depth.high, 0)
                               : -INFINITY;
    const karst_range band = {max_double(prepared->entry.height.low, deepest), prepared->entry.height.high};
    if (within(terrain->info.heights.low, band) && within(terrain->info.heights.high, band)) {
        return true;
    }
    const cell_point first = field_locate(&terrain->field, local_to_grid(&terrain->info, low));
    const cell_point last = field_locate(&terrain->field, local_to_grid(&terrain->info, high));
    const karst_range ground =
        karst_tree_range(&terrain->field, region_between(first.x, first.z, last.x + 2, last.z + 2));
    return ground.high >= band.low && ground.low <= band.high;
}

static plot_offset offset_in_plot(const karst_prepared_entry *prepared, uint32_t column, uint32_t row, uint32_t bits) {
    return prepared->spaced ? prepared->spaced[row % SPACED_PLOTS * SPACED_PLOTS + column % SPACED_PLOTS]
                            : (plot_offset){(int16_t)(bits % PLOT_STEPS), (int16_t)((bits >> 16) % PLOT_STEPS)};
}

karst_candidate karst_candidate_of(const karst_prepared_entry *prepared, int32_t column, int32_t row) {
    const int32_t east = column & (TILE_PLOTS - 1), north = row & (TILE_PLOTS - 1);
    const uint32_t bits = lattice_hash((uint32_t)column, (uint32_t)row, prepared->entry.seed);
    const uint32_t traits = lattice_hash(bits, (uint32_t)column, (uint32_t)row);
    const plot_offset offset = offset_in_plot(prepared, (uint32_t)column, (uint32_t)row, bits);
    const karst_packed_instance packed = {.x = (uint16_t)(KARST_TILE_MARGIN + east * PLOT_STEPS + offset.x),
                                          .z = (uint16_t)(KARST_TILE_MARGIN + north * PLOT_STEPS + offset.z),
                                          .yaw = prepared->entry.random_yaw ? (uint16_t)traits : 0,
                                          .scale = (uint8_t)(traits >> 16),
                                          .slot = (uint8_t)(north * TILE_PLOTS + east)};
    return (karst_candidate){
        column, row, unpack_place(prepared, column >> TILE_PLOTS_SHIFT, row >> TILE_PLOTS_SHIFT, packed), packed};
}

bool karst_candidate_is_kept(const karst_terrain_info *info, const karst_prepared_entry *prepared,
                             const karst_candidate *candidate) {
    return fabs(candidate->place.x) < info->width / 2 && fabs(candidate->place.z) < info->depth / 2 &&
           plot_rank((uint32_t)candidate->column, (uint32_t)candidate->row, prepared->entry.seed) <
               kept_share(info, prepared, candidate->place);
}

bool karst_candidate_was_placed(const karst_scatter *scatter, const karst_prepared_entry *prepared,
                                karst_candidate *candidate) {
    const karst_edits *edits = scatter->terrain->edits;
    const bool regrows = prepared->entry.regrows;
    return karst_candidate_is_kept(&scatter->terrain->info, prepared, candidate) &&
           suits(scatter, &prepared->entry, candidate->place, !regrows, &candidate->packed.y) &&
           karst_clear_tile(regrows ? &edits->brushes : &edits->original_brushes, prepared,
                            candidate->column >> TILE_PLOTS_SHIFT, candidate->row >> TILE_PLOTS_SHIFT,
                            &candidate->packed, 1) > 0;
}

karst_region karst_plots_over(const karst_prepared_entry *prepared, karst_area area) {
    const karst_region all = entry_plots(prepared);
    const double per_metre = TILE_PLOTS / prepared->info.tile_size;
    const double stray = prepared->spaced ? 0.5001 : 0.0001;
    return region_between((int32_t)floor(clamp_double(area.west * per_metre - stray, all.x, all.x + all.width)),
                          (int32_t)floor(clamp_double(area.south * per_metre - stray, all.z, all.z + all.depth)),
                          (int32_t)floor(clamp_double(area.east * per_metre + stray + 1, all.x, all.x + all.width)),
                          (int32_t)floor(clamp_double(area.north * per_metre + stray + 1, all.z, all.z + all.depth)));
}

/** Takes out of a tile's instances those that were removed, and those that only play has made room for. */
static uint32_t keep_unedited(const karst_scatter *scatter, const karst_prepared_entry *prepared, int32_t tile_x,
                              int32_t tile_z, karst_packed_instance *instances, uint32_t count) {
    const karst_terrain *terrain = scatter->terrain;
    const bool checks_ground =
        !prepared->entry.regrows && (terrain->unedited.bytes > 0 || terrain->caves.bodies.unedited_count > 0 ||
                                     terrain->water != terrain->edits->original_water);
    if (!prepared->entry.regrows && terrain->edits->hash != 0) {
        count = karst_clear_tile(&terrain->edits->original_brushes, prepared, tile_x, tile_z, instances, count);
    }
    if (!checks_ground && terrain->edits->instances.count == 0) {
        return count;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const karst_vec2 place = unpack_place(prepared, tile_x, tile_z, instances[i]);
        if ((!checks_ground || suits(scatter, &prepared->entry, place, true, &(float){0})) &&
            !karst_is_removed(scatter, prepared, unpack_id(tile_x, tile_z, instances[i]), place)) {
            instances[kept++] = instances[i];
        }
    }
    return kept;
}

uint32_t karst_place_tile(const karst_scatter *scatter, const karst_prepared_entry *prepared, int32_t tile_x,
                          int32_t tile_z, karst_area area, karst_packed_instance *instances) {
    const karst_region plots =
        region_intersect(karst_plots_over(prepared, area),
                         (karst_region){tile_x * TILE_PLOTS, tile_z * TILE_PLOTS, TILE_PLOTS, TILE_PLOTS});
    const karst_vec2 low = {unpack_coordinate(prepared, tile_x, 0), unpack_coordinate(prepared, tile_z, 0)};
    const karst_vec2 high = {unpack_coordinate(prepared, tile_x, TILE_REACH),
                             unpack_coordinate(prepared, tile_z, TILE_REACH)};
    if (region_area(plots) > KARST_TILE_INSTANCES / 2 && !may_suit(scatter, prepared, low, high)) {
        return 0;
    }
    uint32_t count = 0;
    for (int32_t row = plots.z; row < plots.z + plots.depth; row++) {
        for (int32_t column = plots.x; column < plots.x + plots.width; column++) {
            karst_candidate candidate = karst_candidate_of(prepared, column, row);
            if (area_holds(area, candidate.place) &&
                karst_candidate_is_kept(&scatter->terrain->info, prepared, &candidate) &&
                suits(scatter, &prepared->entry, candidate.place, false, &candidate.packed.y)) {
                instances[count++] = candidate.packed;
            }
        }
    }
    count = karst_clear_tile(&scatter->terrain->edits->brushes, prepared, tile_x, tile_z, instances, count);
    count = keep_unedited(scatter, prepared, tile_x, tile_z, instances, count);
    return karst_keep_clear(scatter, prepared, tile_x, tile_z, instances, count);
}
