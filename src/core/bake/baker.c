/** A bake's life. */
#include "core/bake/baker.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/terrain/start.h"
#include "core/tile/check.h"
#include "core/water/bytes.h"

static bool has_weights(const karst_terrain *terrain) {
    const karst_edits *edits = terrain->edits;
    bool found = karst_recipe_has_weights(terrain->recipe);
    for (size_t i = 0; i < edits->brushes.count; i++) {
        found |= edits->brushes.by_id[i]->changes[CHANNEL_PAINT];
    }
    KARST_EACH_ENTRY(entry, &edits->original_blocks) {
        found |= place_of_key(entry->key).kind == BLOCK_PAINT;
    }
    return found;
}

karst_status karst_baker_open(const karst_terrain_desc *desc, double precision, const karst_bake_io *io,
                              const karst_host *host, karst_baker **opened, karst_error *error) {
    karst_baker *baker = *opened = karst_allocate(host, 1, sizeof *baker);
    if (!baker) {
        return KARST_FAIL_MEMORY(error);
    }
    *baker = (karst_baker){.desc = desc, .io = *io, .host = *host};
    const karst_terrain_info info = karst_terrain_describe(desc);
    KARST_TRY(karst_terrain_start(desc, &info, TILES_BAKING, host, &baker->terrain, error));
    karst_recipe *recipe = baker->terrain->recipe;
    // Multiples of a power of two are exact in floats, so rounding to them is the only error.
    int exponent;
    frexp(precision, &exponent);
    recipe->rounding = precision > 0 ? ldexp(1, exponent) : 0;
    KARST_TRY(karst_terrain_take_originals(baker->terrain, desc, NULL, DESC_WARNINGS_GIVEN, error));
    if (recipe->water) {
        karst_writer water = {.hash = HASH_NUMBERS(recipe->water_hash, recipe->sea_level)};
        karst_put_water(&water, recipe->water);
        const int8_t *shores = recipe->water->parts.shores;
        baker->water_hash =
            shores ? karst_hash_bytes(water.hash, shores, region_area(recipe->water->samples.grid)) : water.hash;
        karst_writer flood = {0};
        karst_put_flood(&flood, &recipe->water->flood);
        baker->flood_hash = flood.hash;
    }
    baker->has_weights = has_weights(baker->terrain);
    // Another version may make other ground from the same document.
    baker->grid_hash = HASH_NUMBERS(karst_hash_bytes(0, KARST_VERSION, strlen(KARST_VERSION)), info.samples_x,
                                    info.samples_z, info.width, info.depth);
    baker->layers_hash =
        karst_rules_hash(&recipe->rules, HASH_NUMBERS(0, info.texels_x, info.texels_z, info.layer_count,
                                                      info.fallback_layer, recipe->ignifx_edges));
    return KARST_OK;
}

void karst_baker_close(karst_baker *baker) {
    if (baker) {
        const karst_host host = baker->host;
        karst_terrain_destroy(baker->terrain);
        karst_release(&host, baker);
    }
}
