#include "core/base/error.h"
#include "core/base/host.h"
#include "core/paging/world.h"
#include "rules.h"

/** The revision has no files, so its masks are the document's. */
static karst_status compile(karst_recipe *recipe, const karst_terrain_desc *loaded, karst_terrain_desc revised,
                            karst_rules *rules) {
    karst_rule_desc *copies = karst_duplicate(recipe->host, revised.rules, revised.rule_count, sizeof *copies);
    if (!copies) {
        return KARST_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < revised.rule_count; i++) {
        copies[i].mask = i < loaded->rule_count ? loaded->rules[i].mask : NULL;
    }
    revised.rules = copies;
    const karst_status status = karst_rules_compile(rules, &revised, false, &recipe->arena, NULL);
    karst_release(recipe->host, copies);
    return status;
}

/** Erosion's maps and the distances to water were kept only if the first rules read them. */
static bool can_replace(const karst_rules *old, const karst_rules *rules) {
    return old->count > 0 && rules->count > 0 && rules->rock_layer == old->rock_layer &&
           rules->needs[MEASURE_FLOW] <= old->needs[MEASURE_FLOW] &&
           rules->needs[MEASURE_SEDIMENT] <= old->needs[MEASURE_SEDIMENT] &&
           rules_need_water(rules) == rules_need_water(old);
}

/** Fills a page's texels, or makes them. Returns false when memory runs out. */
static bool weigh(karst_terrain *terrain, karst_edits *edits, karst_page *page, bool *is_edited) {
    karst_tile_patch *patch = karst_patch_allocate(terrain->recipe, page->level, page->x, page->z);
    if (!patch) {
        return false;
    }
    karst_patch_include_tile(patch, TILE_OF_WEIGHTS);
    karst_draft draft = {.edits = edits};
    const bool done = karst_patch_gather(patch, &draft, NULL) == KARST_OK &&
                      karst_patch_fill(patch, &page->tile, &page->texels, NULL) == KARST_OK;
    *is_edited = patch->is_edited || lacks_original_brush(edits, &edits->brushes);
    karst_draft_release(&draft);
    karst_patch_release(patch, terrain->edits); // The view from edits_as_created() cannot free brushes.
    return done;
}

/** Also the copies from which scatter knows the ground as it was before any edit. */
static bool weigh_again(karst_terrain *terrain, karst_page page) {
    const karst_region texels =
        region_intersect(tile_cells(page.x, page.z), lattice_of(&terrain->info, CHANNEL_PAINT, page.level).grid);
    karst_unedited_forget(terrain, page.level, (karst_region){0}, texels);
    bool is_edited;
    bool done = weigh(terrain, terrain->edits, &page, &is_edited);
    if (done && is_edited) {
        karst_edits original = edits_as_created(terrain->edits);
        karst_page unedited = {.level = page.level, .x = page.x, .z = page.z};
        done = weigh(terrain, &original, &unedited, &is_edited) &&
               karst_unedited_keep(terrain, &unedited, (karst_region){0}, texels, &page);
        karst_release(&terrain->host, unedited.texels);
    }
    return done;
}

static bool weigh_whole(karst_terrain *terrain) {
    const karst_region tiles = tiles_of_level(&terrain->info, TILE_OF_WEIGHTS, 0);
    bool done = true;
    for (int32_t i = 0; done && i < tiles.width * tiles.depth; i++) {
        const int32_t x = i % tiles.width, z = i / tiles.width;
        done = weigh_again(terrain, (karst_page){.x = x, .z = z, .texels = terrain->weights.tiles.rows[z][x]});
    }
    return done;
}

/** So many tiles go that their changes would overrun the journal, whose readers would then redo the heights too. */
static bool weigh_world(karst_world *world) {
    karst_terrain *terrain = world->terrain;
    karst_journal *journal = karst_duplicate(&terrain->host, &terrain->journal, 1, sizeof *journal);
    if (!journal) {
        return false;
    }
    const uint64_t revision = terrain->info.revision;
    karst_resident *root = world->roots[TILE_OF_WEIGHTS];
    terrain->journal.callback = NULL;
    karst_jobs_drop(world);
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        karst_resident_remove(world, root->children[quarter]);
    }
    terrain->journal = *journal;
    terrain->info.revision = revision;
    karst_release(&terrain->host, journal);
    return weigh_again(terrain, root->tile.page);
}

bool web_rules_replace(karst_terrain *terrain, const karst_document *document, const karst_document *revision) {
    karst_recipe *recipe = terrain->recipe;
    karst_rules rules;
    if (recipe->baked ||
        compile(recipe, karst_document_get_info(document)->terrain, *karst_document_get_info(revision)->terrain,
                &rules) != KARST_OK ||
        !can_replace(&recipe->rules, &rules)) {
        return false;
    }
    recipe->rules = rules;
    recipe->has_hash = false;
    const bool done = terrain->world ? weigh_world(terrain->world) : weigh_whole(terrain);
    // In a world it counts as the coming of a tile, so plants stay until their turn to be placed again.
    const int32_t level = terrain->world ? terrain->world->roots[TILE_OF_WEIGHTS]->tile.page.level : 0;
    const karst_change change =
        karst_journal_record(terrain, (karst_change){.weights = {0, 0, terrain->info.texels_x, terrain->info.texels_z},
                                                     .max_step = terrain->world ? 1 << level : 0});
    karst_journal_announce(terrain, &change);
    return done;
}
