/** Copying part of a terrain into one of its own, a patch at a time, so that the part need not fit a world's budget. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/paging/world.h"
#include "core/surface/tree.h"
#include "karst/maps.h"

#include <string.h>

enum { MOST_LEVELS = 20 };

typedef struct extraction {
    const karst_terrain *from;
    karst_terrain *to;
    karst_region cells;   /**< Of the source. */
    int32_t level;        /**< Of the source, from which the piece is taken. */
    int32_t width, depth; /**< The piece's cells. */
    bool with_caves;
    float *heights; /**< For one patch. */
} extraction;

/** Where a place in the piece's cells is in the source's. */
static karst_vec2 source_place(const extraction *work, double x, double z) {
    return (karst_vec2){work->cells.x + x * work->cells.width / work->width,
                        work->cells.z + z * work->cells.depth / work->depth};
}

static bool copy_holes(const extraction *work, karst_region patch) {
    karst_terrain *to = work->to;
    for (int32_t z = patch.z; work->from->info.hole_count > 0 && z < patch.z + patch.depth; z++) {
        for (int32_t x = patch.x; x < patch.x + patch.width; x++) {
            karst_tile *tile = field_tile_of(&to->field, x, z);
            const karst_vec2 centre = source_place(work, x + 0.5, z + 0.5);
            if (field_is_hole(&work->from->field, (int32_t)centre.x, (int32_t)centre.z)) {
                if (!karst_tile_reserve_holes(tile, &to->host)) {
                    return false;
                }
                karst_tile_set_hole(tile, x, z, true);
                to->info.hole_count++;
            }
        }
    }
    return true;
}

/** The texel of the source that holds the centre of one of the piece's. */
static int32_t source_texel(int32_t texel, int32_t texels, int32_t first_cell, int32_t cells, double per_cell) {
    return (int32_t)((first_cell + (texel + 0.5) * cells / texels) * per_cell);
}

/** Those whose centres lie in the patch. */
static bool copy_weights(const extraction *work, karst_region patch) {
    const karst_weights *from = &work->from->weights;
    karst_weights *to = &work->to->weights;
    const karst_region cells = work->cells;
    const karst_vec2 own = {(double)to->texels_x / work->width, (double)to->texels_z / work->depth};
    const karst_vec2 source = {(double)from->texels_x / work->from->field.cells_x,
                               (double)from->texels_z / work->from->field.cells_z};
    const karst_region texels = region_between((int32_t)(patch.x * own.x + 0.5), (int32_t)(patch.z * own.z + 0.5),
                                               (int32_t)((patch.x + patch.width) * own.x + 0.5),
                                               (int32_t)((patch.z + patch.depth) * own.z + 0.5));
    if (from->layer_count == 1 && !from->pyramid && from->tiles.reserved_rows == 0) {
        return true;
    }
    for (size_t i = 0; i < region_part_count(texels, TILE_SHIFT); i++) {
        const karst_region tile = region_coarsen(region_part(texels, TILE_SHIFT, i), TILE_SHIFT);
        void **slot =
            karst_table_reserve(&to->tiles, &work->to->host, tile.z, 1) ? &to->tiles.rows[tile.z][tile.x] : NULL;
        if (slot && !*slot) {
            *slot = karst_weights_allocate(to, &work->to->host);
        }
        if (!slot || !*slot) {
            return false;
        }
    }
    for (int32_t z = texels.z; z < texels.z + texels.depth; z++) {
        const int32_t row = source_texel(z, to->texels_z, cells.z, cells.depth, source.z);
        for (int32_t x = texels.x; x < texels.x + texels.width; x++) {
            const int32_t column = source_texel(x, to->texels_x, cells.x, cells.width, source.x);
            memcpy(weights_writable(to, x, z), weights_texel(from, column, row), to->texel_bytes);
        }
    }
    return true;
}

static bool copy_block(karst_stack *stack, const karst_voxel_block *from, const karst_host *host) {
    karst_voxel_block *block = karst_voxel_block_allocate(host, from->mesh.vertex_count, from->mesh.triangle_count);
    if (!block) {
        return false;
    }
    const karst_cave_block room = block->mesh;
    memcpy(block->starts, from->starts, sizeof block->starts);
    block->mesh = from->mesh;
    block->mesh.x = stack->x;
    block->mesh.z = stack->z;
    block->mesh.id = 0;
    block->mesh.vertices =
        memcpy((void *)room.vertices, from->mesh.vertices, from->mesh.vertex_count * sizeof *room.vertices);
    block->mesh.indices =
        memcpy((void *)room.indices, from->mesh.indices, 3 * (size_t)from->mesh.triangle_count * sizeof *room.indices);
    return karst_stack_append(stack, host, block);
}

static bool copy_stack(const extraction *work, const karst_stack *from) {
    karst_terrain *to = work->to;
    karst_stack *stack =
        karst_stack_allocate(&to->host, from->x - work->cells.x / STACK_SIDE, from->z - work->cells.z / STACK_SIDE);
    karst_tile *tile = stack ? field_tile_of(&to->field, stack->x * STACK_SIDE, stack->z * STACK_SIDE) : NULL;
    bool done = tile && karst_tile_reserve_stacks(tile, &to->host);
    for (size_t i = 0; done && i < from->block_count; i++) {
        done = copy_block(stack, from->blocks[i], &to->host);
    }
    if (!done) {
        karst_stack_release(stack, &to->host);
        return false;
    }
    stack->kinds = from->kinds;
    karst_tile_swap_stack(tile, stack->x, stack->z, stack);
    karst_caves_add_stack(to, stack);
    return true;
}

static void write_heights(karst_terrain *to, karst_region samples, const float *heights) {
    const karst_field *field = &to->field;
    const karst_region tiles = region_coarsen(cells_reading(samples, field_cells(field)), TILE_SHIFT);
    for (size_t i = 0; i < region_area(tiles); i++) {
        const karst_region at = region_part(tiles, 0, i);
        karst_tile_write(field->tiles.rows[at.z][at.x], at.x, at.z, field_samples(field), samples, heights, samples);
        karst_tree_refit_tile(field->tiles.rows[at.z][at.x], at.x, at.z, field_samples(field), samples, &to->host);
    }
}

/** Between the samples of the level, of which the last may be nearer than the others. */
static float level_height(const extraction *work, karst_vec2 place) {
    const karst_field *field = &work->from->field;
    const int32_t step = 1 << work->level;
    const int32_t west = min_int((int32_t)place.x, field->cells_x - 1) & -step,
                  east = min_int(west + step, field->cells_x);
    const int32_t south = min_int((int32_t)place.z, field->cells_z - 1) & -step,
                  north = min_int(south + step, field->cells_z);
    const double across = (place.x - west) / (east - west);
    return (float)mix(mix(field_sample_height(field, west, south), field_sample_height(field, east, south), across),
                      mix(field_sample_height(field, west, north), field_sample_height(field, east, north), across),
                      (place.z - south) / (north - south));
}

/** `patch` is in the piece's cells. */
static karst_status copy_patch(const extraction *work, karst_region patch, karst_error *error) {
    const karst_terrain *from = work->from;
    const karst_vec2 low = source_place(work, patch.x, patch.z);
    const karst_vec2 high = source_place(work, patch.x + patch.width, patch.z + patch.depth);
    const karst_region under =
        region_between((int32_t)low.x, (int32_t)low.z, (int32_t)ceil(high.x), (int32_t)ceil(high.z));
    if (from->world) {
        karst_pinned_region pin = karst_pin_of_cells(from->world, under);
        pin.level = work->level;
        KARST_TRY(karst_world_wait_for_pin(from->world, pin, error));
        if (!karst_pin_is_met(from->world, &pin)) {
            return KARST_FAIL(error, KARST_IO_FAILED, KARST_CODE_WORLD_TILE,
                              "a tile of this ground is missing or damaged; bake again to mend the world");
        }
    }
    const karst_region samples = {patch.x, patch.z, patch.width + 1, patch.depth + 1};
    if (work->level == 0) {
        karst_read_heights(from, (karst_region){under.x, under.z, samples.width, samples.depth}, 1, work->heights);
    }
    for (size_t i = 0; work->level > 0 && i < region_area(samples); i++) {
        const karst_region at = region_part(samples, 0, i);
        work->heights[i] = level_height(work, source_place(work, at.x, at.z));
    }
    write_heights(work->to, samples, work->heights);
    bool done = copy_holes(work, patch) && copy_weights(work, patch);
    const karst_region stacks = region_coarsen(under, STACK_SHIFT);
    for (int32_t i = 0; work->with_caves && done && i < stacks.width * stacks.depth; i++) {
        const karst_stack *stack = stack_at(from, stacks.x + i % stacks.width, stacks.z + i / stacks.width);
        done = !stack || copy_stack(work, stack);
    }
    return done ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static int32_t texels_along(int32_t cells, int32_t all_cells, int32_t all_texels) {
    return max_int((int32_t)((double)cells * all_texels / all_cells + 0.5), 1);
}

static karst_status fill(extraction *work, karst_error *error) {
    const karst_terrain *from = work->from;
    const karst_region cells = work->cells;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = (uint32_t)work->width + 1;
    desc.samples_z = (uint32_t)work->depth + 1;
    desc.width = cells.width * from->info.spacing_x;
    desc.depth = cells.depth * from->info.spacing_z;
    desc.surface = from->info.surface;
    desc.layer_count = from->info.layer_count;
    desc.fallback_layer = from->info.fallback_layer;
    desc.layer_names = from->layer_names;
    desc.chunking = from->info.chunking;
    desc.ignifx_edges = from->ignifx_edges;
    desc.host = &from->host;
    desc.sea_level = from->sea_level;
    KARST_TRY(karst_terrain_create(&desc, &work->to, error));
    karst_terrain *to = work->to;
    to->info.read_only = true;
    to->info.texels_x = texels_along(work->width, from->field.cells_x, from->info.texels_x);
    to->info.texels_z = texels_along(work->depth, from->field.cells_z, from->info.texels_z);
    karst_weights_release(&to->weights, &to->host);
    if (!karst_weights_init(&to->weights, &to->host, &to->info)) {
        return KARST_FAIL_MEMORY(error);
    }
    // Patches follow the source's tiles, so that each needs few of them.
    const karst_region shifted = {cells.x >> work->level, cells.z >> work->level, work->width, work->depth};
    const size_t count = region_part_count(shifted, TILE_SHIFT);
    for (size_t i = 0; i < count; i++) {
        const karst_region part = region_part(shifted, TILE_SHIFT, i);
        KARST_TRY(karst_progress(&from->host, "copying the region", (double)i / (double)count, error));
        KARST_TRY(
            copy_patch(work, (karst_region){part.x - shifted.x, part.z - shifted.z, part.width, part.depth}, error));
    }
    karst_tree_fit_upper(&to->field, field_cells(&to->field));
    to->info.heights = karst_tree_range(&to->field, field_samples(&to->field));
    karst_transform transform = from->info.transform;
    const karst_vec2 centre =
        placement_to_world(&from->placement, cells.x + cells.width / 2.0, cells.z + cells.depth / 2.0);
    transform.position = (karst_vec3){centre.x, transform.position.y, centre.z};
    return karst_terrain_set_transform(to, &transform, error);
}

static bool has_caves(const karst_terrain *terrain, karst_region cells) {
    return karst_caves_are_over(terrain, cells) ||
           (terrain->world && karst_world_survey_over(terrain->world, cells, 0).has_caves);
}

static karst_status extract(karst_terrain *terrain, karst_region *cells, int32_t level, bool with_caves,
                            karst_terrain **piece, karst_error *error) {
    if (!terrain || !cells || !piece || level < 0 || level > MOST_LEVELS) {
        return KARST_FAIL_ARGUMENT(
            error, "extracting needs a terrain, a region, a level from 0 to %d, and a place for the piece",
            MOST_LEVELS);
    }
    *piece = NULL;
    const karst_field *field = &terrain->field;
    if (!region_fits(*cells, field->cells_x, field->cells_z)) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1610",
                          "a region of %d x %d at (%d, %d) is not within the %d x %d cells", cells->width, cells->depth,
                          cells->x, cells->z, field->cells_x, field->cells_z);
    }
    extraction work = {
        .from = terrain, .cells = *cells, .level = level, .with_caves = with_caves && has_caves(terrain, *cells)};
    if (work.with_caves) {
        work.cells = cells_of_stacks(region_coarsen(*cells, STACK_SHIFT), field_cells(field));
    }
    work.width = divide_up(work.cells.width, 1 << level);
    work.depth = divide_up(work.cells.depth, 1 << level);
    if (work.width >= KARST_MAX_SAMPLES || work.depth >= KARST_MAX_SAMPLES) {
        return KARST_FAIL_LIMIT(error,
                                "%d x %d samples is past the limit of %d a side in memory; take a smaller region",
                                work.width + 1, work.depth + 1, KARST_MAX_SAMPLES);
    }
    work.heights = karst_allocate(&terrain->host, (size_t)(TILE_CELLS + 1) * (TILE_CELLS + 1), sizeof(float));
    const karst_status status = work.heights ? fill(&work, error) : KARST_FAIL_MEMORY(error);
    karst_release(&terrain->host, work.heights);
    if (status != KARST_OK) {
        karst_terrain_destroy(work.to);
        return status;
    }
    *cells = work.cells;
    *piece = work.to;
    return KARST_OK;
}

karst_status karst_terrain_extract(karst_terrain *terrain, karst_region *cells, bool with_caves, karst_terrain **piece,
                                   karst_error *error) {
    return extract(terrain, cells, 0, with_caves, piece, error);
}

karst_status karst_terrain_extract_level(karst_terrain *terrain, karst_region cells, int32_t level,
                                         karst_terrain **piece, karst_error *error) {
    return extract(terrain, &cells, level, false, piece, error);
}
