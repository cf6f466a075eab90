/** A recipe's life, and its hash. */
#include "core/tile/recipe.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/brush/check.h"
#include "core/tile/baked.h"

#include <stdio.h>

/** With no `texts`, they are the default names of layers. NULL when memory runs out. */
static const char *const *copy_texts(karst_arena *arena, const char *const *texts, uint32_t count) {
    const char **copies = (const char **)karst_arena_allocate(arena, count, sizeof(char *));
    for (uint32_t i = 0; copies && i < count; i++) {
        char numbered[16];
        snprintf(numbered, sizeof numbered, "layer%u", (unsigned)i);
        const char *text = texts ? texts[i] : i == 0 ? "ground" : numbered;
        copies[i] = karst_arena_text(arena, text, strlen(text));
        if (!copies[i]) {
            return NULL;
        }
    }
    return copies;
}

static bool copy_image(karst_recipe *recipe, karst_image *copy, const karst_image *image) {
    const size_t size = karst_image_byte_count(image);
    void *pixels = karst_arena_allocate(&recipe->arena, size, 1);
    *copy = *image;
    copy->pixels = pixels ? memcpy(pixels, image->pixels, size) : NULL;
    recipe->image_bytes += pixels ? size : 0;
    return pixels != NULL;
}

static bool take_images(karst_recipe *recipe, const karst_terrain_desc *desc) {
    recipe->control_map_count = desc->control_map_count;
    recipe->control_maps = desc->control_map_count > 0 ? desc->control_maps : NULL;
    bool done = !desc->holes || copy_image(recipe, &recipe->holes, desc->holes);
    if (done && recipe->control_maps && recipe->tiling == TILES_STREAMED) {
        karst_image *copies = karst_arena_allocate(&recipe->arena, desc->control_map_count, sizeof *copies);
        recipe->control_maps = copies;
        done = copies != NULL;
        for (uint32_t i = 0; done && i < desc->control_map_count; i++) {
            done = copy_image(recipe, &copies[i], &desc->control_maps[i]);
        }
    }
    return done;
}

karst_status karst_recipe_open(const karst_terrain_desc *desc, const karst_terrain_info *info, karst_tiling tiling,
                               const karst_host *host, karst_recipe **opened, karst_error *error) {
    karst_recipe *recipe = *opened = karst_allocate_zeroed(host, 1, sizeof *recipe);
    if (!recipe) {
        return KARST_FAIL_MEMORY(error);
    }
    monitor_init(&recipe->lock);
    recipe->host = recipe->arena.host = host;
    recipe->tiling = tiling;
    recipe->sea_level = desc->sea_level;
    recipe->ignifx_edges = desc->ignifx_edges;
    karst_cube_cases_derive(&recipe->cases);
    KARST_TRY(karst_tags_check(desc->tags, desc->tag_count, error));
    KARST_TRY(karst_rules_compile(&recipe->rules, desc, tiling == TILES_BAKED, &recipe->arena, error));

    karst_edit_grid *grid = &recipe->grid;
    const karst_lattice samples = lattice_of(info, CHANNEL_HEIGHTS, 0);
    *grid = (karst_edit_grid){.info = *info, .layout = karst_weights_layout(info)};
    grid->layer_names = copy_texts(&recipe->arena, desc->layer_names, desc->layer_count);
    grid->bodies = karst_body_shapes_make(desc, &samples, &recipe->arena, &grid->body_count);
    recipe->tags = copy_texts(&recipe->arena, desc->tags, desc->tag_count);
    recipe->tag_count = desc->tag_count;
    if (!grid->layer_names || !grid->bodies || !recipe->tags || !take_images(recipe, desc)) {
        return KARST_FAIL_MEMORY(error);
    }
    recipe->covered[CHANNEL_HEIGHTS] = (karst_blocks){.grid = samples.grid, .item_bytes = sizeof(float)};
    recipe->covered[CHANNEL_PAINT] =
        (karst_blocks){.grid = lattice_of(info, CHANNEL_PAINT, 0).grid, .item_bytes = grid->layout.texel_bytes};

    const karst_source_options options = {.flow = recipe->rules.needs[MEASURE_FLOW],
                                          .sediment = recipe->rules.needs[MEASURE_SEDIMENT],
                                          .borrows = tiling != TILES_STREAMED,
                                          .is_held_whole = tiling == TILES_HELD_WHOLE};
    return tiling == TILES_BAKED ? KARST_OK : karst_source_open(desc, options, host, &recipe->source, error);
}

void karst_recipe_close(karst_recipe *recipe) {
    if (recipe) {
        karst_source_close(recipe->source);
        karst_water_release(recipe->water, recipe->host);
        if (recipe->baked) {
            karst_baked_close(recipe->baked);
        }
        karst_blocks_release(&recipe->covered[CHANNEL_HEIGHTS], recipe->host);
        karst_blocks_release(&recipe->covered[CHANNEL_PAINT], recipe->host);
        karst_arena_release(&recipe->arena);
        monitor_destroy(&recipe->lock);
        karst_release(recipe->host, recipe);
    }
}

size_t karst_recipe_memory(const karst_recipe *recipe) {
    return sizeof *recipe + recipe->arena.bytes - recipe->image_bytes +
           karst_blocks_memory(&recipe->covered[CHANNEL_HEIGHTS]) +
           karst_blocks_memory(&recipe->covered[CHANNEL_PAINT]) +
           (recipe->baked ? karst_baked_memory(recipe->baked) : 0);
}

size_t karst_recipe_source_memory(const karst_recipe *recipe) {
    return recipe->image_bytes + (recipe->source ? karst_source_memory(recipe->source) : 0);
}

bool karst_recipe_has_weights(const karst_recipe *recipe) {
    return recipe->baked ? karst_baked_has_weights(recipe->baked)
                         : recipe->rules.count > 0 || recipe->control_map_count > 0;
}

void karst_recipe_use_surface(karst_recipe *recipe, const karst_terrain *terrain) {
    recipe->surface = terrain;
    recipe->control_maps = NULL;
    karst_source_drop_heights(recipe->source);
}

uint64_t karst_recipe_hash_form(const karst_recipe *recipe) {
    const karst_terrain_info *info = &recipe->grid.info;
    uint64_t hash = HASH_NUMBERS(0, info->samples_x, info->samples_z, info->width, info->depth, info->texels_x,
                                 info->texels_z, info->layer_count, info->fallback_layer, recipe->ignifx_edges);
    for (const karst_body_shape *body = recipe->grid.bodies; body < recipe->grid.bodies + recipe->grid.body_count;
         body++) {
        const karst_volume_desc *desc = &body->desc;
        hash = HASH_NUMBERS(hash, desc->position.x, desc->position.y, desc->position.z, desc->size.x, desc->size.y,
                            desc->size.z, desc->resolution, desc->rotation, desc->tilt.x, desc->tilt.z, desc->smoothing,
                            desc->crumb_size);
        for (const karst_body_tile *tile = body->tiles; tile < body->tiles + body->tile_count; tile++) {
            hash = HASH_NUMBERS(hash, tile->box.low[0], tile->box.low[1], tile->box.low[2], tile->fill_height,
                                tile->layer);
        }
        for (uint32_t i = 0; i < desc->tag_count; i++) {
            hash = karst_hash_bytes(hash, desc->tags[i], strlen(desc->tags[i]));
        }
    }
    for (uint32_t i = 0; i < recipe->tag_count; i++) {
        hash = karst_hash_bytes(hash, recipe->tags[i], strlen(recipe->tags[i]));
    }
    return karst_rules_hash(&recipe->rules, hash);
}

/** A grid too large to hold whole is read at the first level that is not. */
static karst_status hash_channel(const karst_recipe *recipe, karst_channel channel, uint64_t *hash,
                                 karst_error *error) {
    karst_lattice lattice = lattice_of(&recipe->grid.info, channel, 0);
    while (max_int(lattice.grid.width, lattice.grid.depth) > KARST_MAX_SAMPLES) {
        lattice = lattice_of(&recipe->grid.info, channel, lattice.level + 1);
    }
    const size_t item_bytes = channel == CHANNEL_HEIGHTS ? sizeof(float) : recipe->grid.layout.texel_bytes;
    void *values = karst_allocate(recipe->host, TILE_TEXELS, item_bytes);
    karst_status status = values ? KARST_OK : KARST_FAIL_MEMORY(error);
    for (size_t i = 0; status == KARST_OK && i < region_part_count(lattice.grid, TILE_SHIFT); i++) {
        const karst_region part = region_part(lattice.grid, TILE_SHIFT, i);
        status = karst_recipe_read(recipe, channel, (karst_tile_place){.level = lattice.level}, part, values, error);
        *hash = status == KARST_OK ? karst_hash_bytes(*hash, values, region_area(part) * item_bytes) : 0;
    }
    karst_release(recipe->host, values);
    return status;
}

static karst_status hash_recipe(const karst_recipe *recipe, uint64_t *hash, karst_error *error) {
    if (!karst_source_hash(recipe->source, hash)) {
        *hash = 0;
        KARST_TRY(hash_channel(recipe, CHANNEL_HEIGHTS, hash, error));
    }
    KARST_TRY(recipe->control_map_count > 0 ? hash_channel(recipe, CHANNEL_PAINT, hash, error) : KARST_OK);
    *hash = karst_hash_image(hash_with(*hash, karst_recipe_hash_form(recipe)), &recipe->holes);
    *hash += recipe->water_hash;
    *hash = karst_hash_finish(HASH_NUMBERS(*hash, recipe->grid.info.surface, recipe->rounding));
    return KARST_OK;
}

karst_status karst_recipe_hash(karst_recipe *recipe, uint64_t *hash, karst_error *error) {
    monitor_enter(&recipe->lock);
    const karst_status status = recipe->has_hash ? KARST_OK : hash_recipe(recipe, &recipe->hash, error);
    recipe->has_hash = status == KARST_OK;
    *hash = recipe->hash;
    monitor_leave(&recipe->lock);
    return status;
}
