/** Copying part of a terrain into one of its own, a patch at a time, so that the part need not fit a world's budget. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/paging/world.h"
#include "core/surface/tree.h"
#include "karst/maps.h"

#include <string.h>

typedef struct extraction {
    const karst_terrain *from;
    karst_terrain *to;
    karst_region cells;
    bool with_caves;
    float *heights; /**< For one patch. */
} extraction;

static bool copy_holes(const extraction *work, karst_region patch) {
    karst_terrain *to = work->to;
    for (int32_t z = patch.z; work->from->info.hole_count > 0 && z < patch.z + patch.depth; z++) {
        for (int32_t x = patch.x; x < patch.x + patch.width; x++) {
            karst_tile *tile = field_tile_of(&to->field, x - work->cells.x, z - work->cells.z);
            if (field_is_hole(&work->from->field, x, z)) {
                if (!karst_tile_reserve_holes(tile, &to->host)) {
                    return false;
                }
                karst_tile_set_hole(tile, x - work->cells.x, z - work->cells.z, true);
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
    const karst_vec2 own = {(double)to->texels_x / cells.width, (double)to->texels_z / cells.depth};
    const karst_vec2 source = {(double)from->texels_x / work->from->field.cells_x,
                               (double)from->texels_z / work->from->field.cells_z};
    const karst_region texels =
        region_between((int32_t)((patch.x - cells.x) * own.x + 0.5), (int32_t)((patch.z - cells.z) * own.z + 0.5),
                       (int32_t)((patch.x + patch.width - cells.x) * own.x + 0.5),
                       (int32_t)((patch.z + patch.depth - cells.z) * own.z + 0.5));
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

static karst_status copy_patch(const extraction *work, karst_region patch, karst_error *error) {
    const karst_terrain *from = work->from;
    if (from->world) {
        const karst_pinned_region pin = karst_pin_of_cells(from->world, patch);
        KARST_TRY(karst_world_wait_for_pin(from->world, pin, error));
        if (!karst_pin_is_met(from->world, &pin)) {
            return KARST_FAIL(error, KARST_IO_FAILED, KARST_CODE_WORLD_TILE,
                              "a tile of this ground is missing or damaged; bake again to mend the world");
        }
    }
    const karst_region samples = {patch.x, patch.z, patch.width + 1, patch.depth + 1};
    karst_read_heights(from, samples, 1, work->heights);
    write_heights(work->to,
                  (karst_region){samples.x - work->cells.x, samples.z - work->cells.z, samples.width, samples.depth},
                  work->heights);
    bool done = copy_holes(work, patch) && copy_weights(work, patch);
    const karst_region stacks = region_coarsen(patch, STACK_SHIFT);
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
    desc.samples_x = (uint32_t)cells.width + 1;
    desc.samples_z = (uint32_t)cells.depth + 1;
    desc.width = cells.width * from->info.spacing_x;
    desc.depth = cells.depth * from->info.spacing_z;
    desc.surface = from->info.surface;
    desc.layer_count = from->info.layer_count;
    desc.fallback_layer = from->info.fallback_layer;
    desc.layer_names = from->layer_names;
    desc.chunking = from->info.chunking;
    desc.ignifx_edges = from->ignifx_edges;
    desc.host = &from->host;
    KARST_TRY(karst_terrain_create(&desc, &work->to, error));
    karst_terrain *to = work->to;
    to->info.read_only = true;
    to->info.texels_x = texels_along(cells.width, from->field.cells_x, from->info.texels_x);
    to->info.texels_z = texels_along(cells.depth, from->field.cells_z, from->info.texels_z);
    karst_weights_release(&to->weights, &to->host);
    if (!karst_weights_init(&to->weights, &to->host, &to->info)) {
        return KARST_FAIL_MEMORY(error);
    }
    const karst_region tiles = region_coarsen(cells, TILE_SHIFT);
    for (int32_t i = 0; i < tiles.width * tiles.depth; i++) {
        const karst_tile_place place = {TILE_OF_HEIGHTS, 0, tiles.x + i % tiles.width, tiles.z + i / tiles.width};
        KARST_TRY(karst_progress(&from->host, "copying the region", (double)i / (tiles.width * tiles.depth), error));
        KARST_TRY(copy_patch(work, region_intersect(cells, place_region(&from->info, place)), error));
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

karst_status karst_terrain_extract(const karst_terrain *terrain, karst_region *cells, bool with_caves,
                                   karst_terrain **piece, karst_error *error) {
    if (!terrain || !cells || !piece) {
        return KARST_FAIL_ARGUMENT(error, "karst_terrain_extract needs a terrain, a region, and a place for the piece");
    }
    *piece = NULL;
    const karst_field *field = &terrain->field;
    if (!region_fits(*cells, field->cells_x, field->cells_z)) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1610",
                          "a region of %d x %d at (%d, %d) is not within the %d x %d cells", cells->width, cells->depth,
                          cells->x, cells->z, field->cells_x, field->cells_z);
    }
    extraction work = {.from = terrain, .cells = *cells, .with_caves = with_caves && has_caves(terrain, *cells)};
    if (work.with_caves) {
        work.cells = cells_of_stacks(region_coarsen(*cells, STACK_SHIFT), field_cells(field));
    }
    if (work.cells.width >= KARST_MAX_SAMPLES || work.cells.depth >= KARST_MAX_SAMPLES) {
        return KARST_FAIL_LIMIT(error,
                                "%d x %d samples is past the limit of %d a side in memory; take a smaller region",
                                work.cells.width + 1, work.cells.depth + 1, KARST_MAX_SAMPLES);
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
