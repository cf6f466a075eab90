/** How much of the ground over a region is in memory, and what is known of the rest. */
#include "core/paging/world.h"
#include "core/tile/format/squares.h"

/** A caller's region, which may hold any numbers. Beyond the terrain, its edge answers. */
static karst_region clamp_to_grid(double west, double south, double east, double north, karst_region grid) {
    const int32_t x = (int32_t)clamp_double(west, 0, grid.width - 1);
    const int32_t z = (int32_t)clamp_double(south, 0, grid.depth - 1);
    return region_between(x, z, (int32_t)clamp_double(ceil(east), x + 1, grid.width),
                          (int32_t)clamp_double(ceil(north), z + 1, grid.depth));
}

static karst_region clamp_cells(const karst_world *world, karst_region cells) {
    return clamp_to_grid(cells.x, cells.z, (double)cells.x + cells.width, (double)cells.z + cells.depth,
                         field_cells(&world->terrain->field));
}

static karst_region texels_over(const karst_world *world, karst_region cells, int32_t margin) {
    const karst_field *field = &world->terrain->field;
    const karst_region grid = grid_of_kind(&world->terrain->info, TILE_OF_WEIGHTS);
    const double along_x = (double)grid.width / field->cells_x;
    const double along_z = (double)grid.depth / field->cells_z;
    return clamp_to_grid(cells.x * along_x - margin, cells.z * along_z - margin,
                         (cells.x + cells.width) * along_x + margin, (cells.z + cells.depth) * along_z + margin, grid);
}

karst_pinned_region karst_pin_of_cells(const karst_world *world, karst_region cells) {
    const karst_region around = clamp_cells(world, region_grow(cells, 1));
    return (karst_pinned_region){.regions = {around, texels_over(world, cells, 1)}, .under_bodies = around};
}

karst_pinned_region karst_pin_of_area(const karst_world *world, karst_vec2 corner, karst_vec2 opposite) {
    karst_region cells = {0};
    for (int i = 0; i < 4; i++) {
        const double x = clamp_double(i % 2 ? corner.x : opposite.x, -1e30, 1e30);
        const double z = clamp_double(i / 2 ? corner.z : opposite.z, -1e30, 1e30);
        const karst_vec2 grid = placement_to_grid(&world->terrain->placement, x, z);
        cells = region_union(cells, clamp_to_grid(grid.x, grid.z, grid.x, grid.z, field_cells(&world->terrain->field)));
    }
    return karst_pin_of_cells(world, cells);
}

static int32_t coarsest_level(const karst_terrain_info *info, const karst_resident *resident, karst_region region) {
    int32_t level = 0;
    for (int32_t quarter = 0; resident && resident->tile.page.level > 0 && quarter < 4; quarter++) {
        const karst_region part = place_region(info, child_place(place_of_tile(&resident->tile), quarter));
        if (region_is_empty(region_intersect(part, region))) {
            continue;
        }
        if (!resident->tile.page.finer[quarter]) {
            return resident->tile.page.level;
        }
        level = max_int(level, coarsest_level(info, resident->children[quarter], region));
    }
    return level;
}

bool karst_pin_is_met(const karst_world *world, const karst_pinned_region *pin) {
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        if (coarsest_level(&world->terrain->info, world->roots[kind], pin->regions[kind]) > pin->level) {
            return false;
        }
    }
    const karst_bodies *bodies = &world->terrain->caves.bodies;
    for (size_t i = 0; i < bodies->count; i++) {
        if (regions_meet(bodies->items[i].cells, pin->under_bodies) && !is_present(world->bodies[i].resident)) {
            return false;
        }
    }
    return true;
}

bool karst_world_has_area(const karst_world *world, karst_vec2 corner, karst_vec2 opposite) {
    const karst_pinned_region pin = karst_pin_of_area(world, corner, opposite);
    return karst_pin_is_met(world, &pin);
}

bool karst_world_has_box(const karst_world *world, karst_box box) {
    karst_pinned_region pin =
        karst_pin_of_area(world, (karst_vec2){box.min.x, box.min.z}, (karst_vec2){box.max.x, box.max.z});
    if (karst_pin_is_met(world, &pin)) {
        return true;
    }
    // A focus above this height asks for less detail, so waiting up there might never end.
    const double top = karst_world_survey_over(world, pin.regions[TILE_OF_HEIGHTS], 0).heights.high;
    pin.level = WORLD_MAX_LEVEL;
    return box.min.y > placement_world_height(&world->terrain->placement, top) && karst_pin_is_met(world, &pin);
}

bool karst_world_has_point(const karst_world *world, double x, double z) {
    return karst_world_has_area(world, (karst_vec2){x, z}, (karst_vec2){x, z});
}

karst_world_levels karst_world_levels_over(const karst_world *world, karst_region cells) {
    const karst_terrain_info *info = &world->terrain->info;
    cells = clamp_cells(world, cells);
    return (karst_world_levels){coarsest_level(info, world->roots[TILE_OF_HEIGHTS], cells),
                                coarsest_level(info, world->roots[TILE_OF_WEIGHTS], texels_over(world, cells, 0))};
}

static void survey_squares(const karst_world_tile *tile, karst_region cells, karst_world_survey *survey) {
    const karst_region squares = region_coarsen(cells, SQUARE_SHIFT + tile->page.level);
    for (int32_t z = squares.z; z < squares.z + squares.depth; z++) {
        for (int32_t x = squares.x; x < squares.x + squares.width; x++) {
            const int32_t square = square_index(x, z);
            survey->heights = range_union(survey->heights, karst_square_range(tile->page.tile, square));
            survey->error = max_double(survey->error, tile->errors[square]);
            survey->has_caves |= (square_marks(tile, square) & MARK_CAVES) != 0;
        }
    }
    survey->level = max_int(survey->level, tile->page.level);
}

static void survey_tile(const karst_terrain_info *info, const karst_resident *resident, karst_region cells,
                        int32_t level, karst_world_survey *survey) {
    const karst_world_tile *tile = &resident->tile;
    if (tile->page.level <= level) {
        survey_squares(tile, cells, survey);
        return;
    }
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        const karst_region part =
            region_intersect(cells, place_region(info, child_place(place_of_tile(tile), quarter)));
        if (!region_is_empty(part) && tile->page.finer[quarter]) {
            survey_tile(info, resident->children[quarter], part, level, survey);
        } else if (!region_is_empty(part)) {
            survey_squares(tile, part, survey);
        }
    }
}

karst_world_survey karst_world_survey_over(const karst_world *world, karst_region cells, int32_t level) {
    karst_world_survey survey = {.heights = {INFINITY, -INFINITY}};
    survey_tile(&world->terrain->info, world->roots[TILE_OF_HEIGHTS], clamp_cells(world, cells), max_int(level, 0),
                &survey);
    return survey;
}
