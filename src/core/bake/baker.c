/** Opening and closing a baker, and its use of the host's store. */
#include "core/bake/baker.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/terrain/start.h"
#include "core/tile/check.h"
#include "core/tile/format/parts.h"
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

/* The tiles in the host's store. */

karst_status karst_baker_load(const karst_baker *baker, karst_world_tile *tile, uint8_t **bytes, karst_error *error) {
    char name[TILE_NAME_SIZE];
    karst_tile_name(place_of_tile(tile), tile->link.id, name);
    size_t size = 0;
    if (baker->io.load(baker->io.user, name, bytes, &size) == KARST_OUT_OF_MEMORY) {
        return KARST_FAIL_MEMORY(error);
    }
    if (karst_tile_verify(tile, *bytes, size, NULL) == KARST_OK) {
        return KARST_OK;
    }
    karst_release(&baker->host, *bytes);
    *bytes = NULL;
    return KARST_FAIL(error, KARST_IO_FAILED, KARST_CODE_WORLD_TILE,
                      "%s was baked and cannot be read back; let no other bake finish in this folder meanwhile", name);
}

bool karst_task_is_stored(karst_bake_task *task, karst_tile_kind kind) {
    karst_world_tile tile = tile_at_place(task_place(task, kind), task->ids[kind]);
    uint8_t *bytes;
    const bool is_done = karst_baker_load(task->baker, &tile, &bytes, NULL) == KARST_OK;
    karst_release(&task->baker->host, bytes);
    task->counts.kept += is_done;
    return is_done;
}

karst_status karst_task_store(karst_bake_task *task, karst_world_tile *tile) {
    const karst_baker *baker = task->baker;
    char name[TILE_NAME_SIZE];
    karst_tile_name(place_of_tile(tile), tile->link.id, name);
    if (karst_stacks_allowance(tile->page.tile) > TILE_MAX_CAVE_BYTES) {
        return KARST_FAIL_LIMIT(&task->error, "the caves of %s take more than the limit for a tile, 512 MiB", name);
    }
    uint8_t *bytes = karst_tile_encode(tile, &baker->terrain->weights, &baker->host);
    const karst_status status = bytes ? baker->io.store(baker->io.user, name, bytes, tile->link.size, &task->error)
                                      : KARST_FAIL_MEMORY(&task->error);
    karst_release(&baker->host, bytes);
    task->counts.baked += status == KARST_OK;
    return status;
}

karst_name_use karst_baker_name_use(const karst_baker *baker, const char *name) {
    karst_tile_place place;
    uint64_t id;
    if (!karst_tile_parse_name(name, &place, &id)) {
        return NAME_FOREIGN;
    }
    return baker_has_tile(baker, place) && *baker_id(baker, place) == id ? NAME_USED : NAME_STALE;
}
