/** Reads the ground before brushes from wherever a recipe has it. */
#include "core/base/error.h"
#include "core/base/pixels.h"
#include "core/surface/terrain.h"
#include "core/tile/baked.h"
#include "core/tile/recipe.h"
#include "karst/maps.h"

static void read_texels(const karst_recipe *recipe, int32_t level, karst_region region, uint8_t *texels) {
    const karst_weights *layout = &recipe->grid.layout;
    if (recipe->control_map_count == 0) {
        karst_weights_fill_blank(layout, texels, region_area(region));
        return;
    }
    const karst_lattice lattice = lattice_of(&recipe->grid.info, CHANNEL_PAINT, level);
    for (int32_t z = region.z; z < region.z + region.depth; z++) {
        for (int32_t x = region.x; x < region.x + region.width; x++) {
            uint8_t *texel = texels + region_index(region, x, z) * layout->texel_bytes;
            if (recipe->surface) {
                memcpy(texel, weights_texel(&recipe->surface->weights, x, z), layout->texel_bytes);
            } else {
                karst_texel_import(layout, recipe->control_maps, lattice_finest_x(&lattice, x),
                                   lattice_finest_z(&lattice, z), texel);
            }
        }
    }
    if (recipe->surface) {
        karst_blocks_read(&recipe->covered[CHANNEL_PAINT], region, texels);
    }
}

static void read_holes(const karst_recipe *recipe, int32_t level, karst_region cells, uint8_t *holes) {
    const karst_image *image = &recipe->holes;
    const karst_lattice lattice = lattice_of(&recipe->grid.info, CHANNEL_HOLES, level);
    memset(holes, 0, region_area(cells));
    for (int32_t z = cells.z; image->pixels && z < cells.z + cells.depth; z++) {
        const uint32_t row = (uint32_t)((lattice_finest_z(&lattice, z) + 0.5) / lattice.finest.depth * image->height);
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            const uint32_t column =
                (uint32_t)((lattice_finest_x(&lattice, x) + 0.5) / lattice.finest.width * image->width);
            *holes++ = karst_image_value(image, column, row, 0) > 0.5;
        }
    }
}

karst_status karst_recipe_read(const karst_recipe *recipe, karst_channel channel, karst_tile_place near,
                               karst_region region, void *values, karst_error *error) {
    if (recipe->baked && (channel != CHANNEL_PAINT || karst_baked_has_weights(recipe->baked))) {
        return karst_baked_read(recipe->baked, channel, near, region, values, error);
    }
    if (channel == CHANNEL_PAINT) {
        read_texels(recipe, near.level, region, values);
    } else if (channel == CHANNEL_HOLES) {
        read_holes(recipe, near.level, region, values);
    } else if (recipe->surface) {
        karst_read_heights(recipe->surface, region, 1, values);
        karst_blocks_read(&recipe->covered[CHANNEL_HEIGHTS], region, values);
    } else {
        return karst_source_read(recipe->source, near.level, region, values, error);
    }
    return KARST_OK;
}

karst_status karst_recipe_read_maps(const karst_recipe *recipe, karst_tile_place tile, karst_region samples,
                                    uint8_t *maps, karst_error *error) {
    if (recipe->baked) {
        return karst_baked_read_maps(recipe->baked, tile, samples, maps, error);
    }
    const bool *needs = recipe->rules.needs;
    memset(maps, 0, 2 * region_area(samples));
    karst_source_read_maps(recipe->source, tile.level, samples, needs[MEASURE_FLOW] ? maps : NULL,
                           needs[MEASURE_SEDIMENT] ? maps + region_area(samples) : NULL);
    return KARST_OK;
}

karst_status karst_recipe_keep_covered(karst_recipe *recipe, karst_channel channel, karst_region region,
                                       const void *values, karst_region held, karst_error *error) {
    karst_blocks *covered = &recipe->covered[channel];
    for (int32_t i = 0; i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        const karst_region whole = blocks_whole(covered, part.x, part.z);
        if (recipe->surface && blocks_at(covered, part.x, part.z)) {
            continue;
        }
        float source[BLOCK_AREA * TEXEL_MAX_BYTES / sizeof(float)];
        KARST_TRY(karst_recipe_read(recipe, channel, (karst_tile_place){0}, whole, source, error));
        if (!region_parts_are_equal(source, whole, values, held, part, covered->item_bytes)) {
            monitor_enter(&recipe->lock);
            const bool has_room = karst_blocks_reserve(covered, recipe->host, whole);
            karst_blocks_write(covered, whole, source);
            monitor_leave(&recipe->lock);
            KARST_TRY(has_room ? KARST_OK : KARST_FAIL_MEMORY(error));
        }
    }
    return KARST_OK;
}
