/** Putting tiles where queries find them, and taking them away. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/paging/world.h"
#include "core/surface/tree.h"
#include "core/tile/baked.h"
#include "core/tile/format/squares.h"
#include "core/water/tile_water.h"

#include <stdio.h>

/** A tile's share of bookkeeping: its own record, those of four children that fail, and theirs in the list of
 * candidates, which takes three times its size while it grows. */
static const size_t BOOKKEEPING_BYTES = 5 * sizeof(karst_resident) + 12 * sizeof(karst_tile_candidate);

static const size_t PLAIN_TILE_BYTES = sizeof(karst_tile) + CACHE_LINE + HOLE_BYTES + TILE_SQUARES * sizeof(void *);

static size_t *remembered_cost(karst_world *world, karst_resident *parent, karst_tile_place place) {
    return place.kind == TILE_OF_BODY ? &world->bodies[place.x].cost
           : parent                   ? &parent->child_costs[quarter_of(place)]
                                      : NULL;
}

static karst_tile_link link_of(const karst_resident *parent, karst_tile_place place) {
    return parent ? parent->tile.children[quarter_of(place)] : (karst_tile_link){0};
}

size_t karst_resident_cost(karst_world *world, karst_resident *parent, karst_tile_place place) {
    const karst_terrain *terrain = world->terrain;
    const karst_resident *resident = *resident_slot(world, parent, place);
    if (!is_present(resident) && remembered_cost(world, parent, place) && *remembered_cost(world, parent, place) > 0) {
        return *remembered_cost(world, parent, place);
    }
    if (place.kind == TILE_OF_BODY) {
        return BOOKKEEPING_BYTES + karst_body_memory(&terrain->caves.bodies, (size_t)place.x);
    }
    size_t bytes = 0;
    if (place.kind == TILE_OF_HEIGHTS) {
        const karst_tile *tile = is_present(resident) ? resident->tile.page.tile : NULL;
        bytes = PLAIN_TILE_BYTES + (tile ? tile->cave_bytes + tile->water.bytes : link_of(parent, place).cave_bytes);
    } else if (is_present(resident) ? resident->tile.page.texels != NULL : karst_recipe_has_weights(terrain->recipe)) {
        bytes = TILE_TEXELS * terrain->weights.texel_bytes;
    }
    // It may be the only one in its row of the table.
    const size_t row = (size_t)tiles_of_level(&terrain->info, place.kind, 0).width * sizeof(void *);
    return BOOKKEEPING_BYTES + bytes + (place.level == 0 && bytes > 0 ? row : 0);
}

size_t karst_coming_cost(const karst_world *world, const karst_resident *parent, karst_tile_place place) {
    const size_t file_size = link_of(parent, place).size;
    const bool is_blank = place.kind == TILE_OF_WEIGHTS && !karst_recipe_has_weights(world->terrain->recipe);
    return file_size > 0 ? 3 * file_size : is_blank ? 0 : 3 * PLAIN_TILE_BYTES;
}

static void charge(karst_world *world, karst_resident *resident, size_t bytes) {
    world->tile_memory += bytes - resident->charge;
    resident->charge = bytes;
}

karst_resident *karst_resident_add(karst_world *world, karst_resident *parent, karst_tile_place place) {
    karst_resident *resident = karst_allocate(&world->terrain->host, 1, sizeof *resident);
    if (resident) {
        *resident =
            (karst_resident){.tile = tile_at_place(place, 0), .parent = parent, .last_wanted = world->update_count};
        resident->tile.link = link_of(parent, place);
        charge(world, resident, karst_resident_cost(world, parent, place) + karst_coming_cost(world, parent, place));
        *resident_slot(world, parent, place) = resident;
    }
    return resident;
}

static void announce(karst_terrain *terrain, karst_change change) {
    change = karst_journal_record(terrain, change);
    karst_journal_announce(terrain, &change);
}

static void announce_tile(karst_world *world, const karst_resident *resident) {
    const karst_world_tile *tile = &resident->tile;
    const karst_region region = place_region(&world->terrain->info, place_of_tile(tile));
    // Under a pit or a smoothing brush a coarse tile's samples are not quite the ground's, so any read may differ.
    const int32_t first = square_index(tile->page.x * SQUARES_A_SIDE / 2, tile->page.z * SQUARES_A_SIDE / 2);
    bool is_marked = false;
    for (int32_t i = 0; i < TILE_SQUARES / 4; i++) {
        is_marked |= resident->parent->tile
                         .marks[first + i / (SQUARES_A_SIDE / 2) * SQUARES_A_SIDE + i % (SQUARES_A_SIDE / 2)] != 0;
    }
    const bool is_exact = !is_marked || (world->terrain->recipe->baked && world->terrain->edits->hash == 0);
    karst_change change = {.max_step = is_exact ? 1 << tile->page.level : 0};
    if (tile->kind == TILE_OF_HEIGHTS) {
        const bool has_holes = tile->page.tile->holes || resident->parent->tile.page.tile->holes;
        change.heights = (karst_region){region.x, region.z, region.width + 1, region.depth + 1};
        change.holes = has_holes ? region : (karst_region){0};
        change.caves = tile->page.tile->cave_bytes > 0 ? region : (karst_region){0};
    } else if (tile->page.texels || resident->parent->tile.page.texels) {
        change.weights = region;
    } else {
        return;
    }
    announce(world->terrain, change);
}

static karst_table *table_of(karst_terrain *terrain, karst_tile_kind kind) {
    return kind == TILE_OF_HEIGHTS ? &terrain->field.tiles : &terrain->weights.tiles;
}

/** Keeps the terrain's totals, which hold a bake's own counts for the tiles that are not in memory. */
static void count_tile(karst_terrain *terrain, const karst_world_tile *tile, bool comes) {
    const uint64_t sign = comes ? 1 : UINT64_MAX;
    terrain->info.hole_count += sign * (tile->page.tile->hole_count - tile->census.hole_count);
    terrain->info.cave_triangle_count -= sign * tile->census.cave_triangle_count;
    for (int32_t square = 0; tile->page.tile->stacks && square < TILE_SQUARES; square++) {
        if (comes) {
            karst_caves_add_stack(terrain, tile->page.tile->stacks[square]);
        } else {
            karst_caves_drop_stack(terrain, tile->page.tile->stacks[square]);
        }
    }
}

static void mark_brush(const karst_terrain *terrain, karst_world_tile *tile, const karst_brush *brush) {
    const karst_region cells = field_cells(&terrain->field);
    for (size_t i = 0; i < brush->solid.prism_count; i++) {
        karst_squares_mark(&terrain->info, tile, cells_reading(voxel_box_columns(brush->solid.prisms[i].box), cells),
                           MARK_CAVES);
    }
    const bool reshapes = brush->changes[CHANNEL_HEIGHTS] || brush->changes[CHANNEL_HOLES];
    for (int32_t i = 0; reshapes && i < shape_piece_count(&brush->shape); i++) {
        const karst_region samples =
            lattice_within(&terrain->edits->context.lattices[CHANNEL_HEIGHTS], shape_piece(&brush->shape, i));
        karst_squares_mark(&terrain->info, tile, cells_reading(samples, cells), MARK_RESHAPED);
    }
}

/** Marks what the brushes and edits may have done to the ground beneath a coarse tile. */
static karst_status mark_tile(karst_terrain *terrain, karst_world_tile *tile, karst_error *error) {
    const karst_brush_set *brushes = &terrain->edits->brushes;
    for (size_t i = 0; i < brushes->count; i++) {
        if (!brushes->ordered[i]->is_baked) {
            mark_brush(terrain, tile, brushes->ordered[i]);
        }
    }
    const karst_region squares = {tile->page.x * SQUARES_A_SIDE, tile->page.z * SQUARES_A_SIDE, SQUARES_A_SIDE,
                                  SQUARES_A_SIDE};
    uint8_t marks[TILE_SQUARES];
    karst_draft draft = {.edits = terrain->edits};
    const karst_status status =
        karst_draft_read(&draft, (karst_block_range){BLOCK_MARKS, tile->page.level, squares}, marks, error);
    karst_draft_release(&draft);
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        tile->marks[square] |= marks[square];
    }
    return status;
}

void karst_resident_lift(karst_world *world, karst_resident *resident, karst_region cells) {
    karst_terrain *terrain = world->terrain;
    for (; resident->parent; resident = resident->parent) {
        karst_squares_lift(&terrain->info, &resident->tile, &resident->parent->tile, cells, &terrain->host);
    }
    terrain->info.heights = karst_tree_range(&terrain->field, field_samples(&terrain->field));
}

static void mark_present(karst_world *world, karst_resident *resident) {
    resident->state = RESIDENT_PRESENT;
    charge(world, resident, karst_resident_cost(world, resident->parent, place_of_tile(&resident->tile)));
}

karst_status karst_resident_present(karst_world *world, karst_resident *resident, karst_body *mesh,
                                    karst_error *error) {
    karst_terrain *terrain = world->terrain;
    karst_world_tile *tile = &resident->tile;
    karst_page *page = &tile->page;
    if (tile->kind == TILE_OF_BODY) {
        const karst_region cells = karst_caves_swap_body(terrain, (size_t)page->x, mesh);
        mark_present(world, resident);
        announce(terrain, (karst_change){.caves = cells, .max_step = 1});
        return KARST_OK;
    }
    KARST_TRY(page->tile && page->level > 0 ? mark_tile(terrain, tile, error) : KARST_OK);
    if (page->level == 0 && page->tile &&
        !tile_add_water(page->tile, page->x, page->z, terrain->water, &terrain->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    if (page->level == 0 && (page->tile || page->texels)) {
        karst_table *table = table_of(terrain, tile->kind);
        if (!karst_table_reserve(table, &terrain->host, page->z, 1)) {
            return KARST_FAIL_MEMORY(error);
        }
        table->rows[page->z][page->x] = page->tile ? (void *)page->tile : page->texels;
    }
    if (page->level == 0 && page->tile) {
        field_note_water(&terrain->field, page->x, page->z);
        count_tile(terrain, tile, true);
        karst_caves_mark_bodies(terrain, page->x, page->z);
    }
    if (terrain->recipe->baked) {
        karst_baked_remember(terrain->recipe->baked, tile);
    }
    karst_tile_drop_extras(tile, &terrain->host);
    mark_present(world, resident);
    if (resident->parent) {
        resident->parent->tile.page.finer[quarter_of(place_of_tile(tile))] = page;
    } else {
        *(tile->kind == TILE_OF_HEIGHTS ? &terrain->field.pyramid : &terrain->weights.pyramid) = page;
    }
    // A bake's coarse tiles know all about the ground beneath them, until that is edited.
    if (page->tile && !(resident->parent && terrain->recipe->baked && terrain->edits->hash == 0)) {
        karst_resident_lift(world, resident, place_region(&terrain->info, place_of_tile(tile)));
    }
    if (resident->parent) {
        announce_tile(world, resident);
    }
    return KARST_OK;
}

void karst_resident_fail(karst_world *world, karst_resident *resident, const char *reason) {
    const karst_terrain *terrain = world->terrain;
    karst_tile_empty(&resident->tile, &terrain->host);
    resident->state = RESIDENT_FAILED;
    charge(world, resident, 0);
    char name[TILE_NAME_SIZE];
    karst_tile_name(place_of_tile(&resident->tile), resident->tile.link.id, name);
    karst_error warning;
    karst_error_set(&warning, KARST_OK, KARST_CODE_WORLD_TILE, "%s. Coarser ground stands in%s", reason,
                    terrain->recipe->baked ? "; baking again mends the world" : "");
    snprintf(warning.file, sizeof warning.file, "%.900s%s", world->folder, terrain->recipe->baked ? name : "");
    karst_warn(&terrain->host, &warning);
}

static void withdraw(karst_world *world, karst_resident *resident) {
    karst_terrain *terrain = world->terrain;
    const karst_world_tile *tile = &resident->tile;
    size_t *remembered = remembered_cost(world, resident->parent, place_of_tile(tile));
    if (remembered) {
        *remembered = resident->charge;
    }
    if (tile->kind == TILE_OF_BODY) {
        karst_body mesh = {0};
        const karst_region cells = karst_caves_swap_body(terrain, (size_t)tile->page.x, &mesh);
        karst_body_release(&mesh, &terrain->host);
        announce(terrain, (karst_change){.caves = cells, .max_step = 1});
        return;
    }
    if (tile->page.level == 0) {
        karst_table_remove(table_of(terrain, tile->kind), &terrain->host, tile->page.x, tile->page.z);
    }
    if (tile->page.level == 0 && tile->page.tile) {
        count_tile(terrain, tile, false);
    }
    if (resident->parent) {
        resident->parent->tile.page.finer[quarter_of(place_of_tile(tile))] = NULL;
        announce_tile(world, resident);
    }
}

void karst_resident_remove(karst_world *world, karst_resident *resident) {
    if (!resident) {
        return;
    }
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        karst_resident_remove(world, resident->children[quarter]);
    }
    *resident_slot(world, resident->parent, place_of_tile(&resident->tile)) = NULL;
    if (is_present(resident)) {
        withdraw(world, resident);
    }
    const karst_page *page = &resident->tile.page;
    if (resident->tile.kind != TILE_OF_BODY) {
        karst_region forgotten[TILE_KIND_COUNT] = {0};
        forgotten[resident->tile.kind] = tile_cells(page->x, page->z);
        karst_unedited_forget(world->terrain, page->level, forgotten[TILE_OF_HEIGHTS], forgotten[TILE_OF_WEIGHTS]);
    } else {
        karst_bodies_forget_unedited(&world->terrain->caves.bodies, (size_t)page->x, &world->terrain->host);
    }
    charge(world, resident, 0);
    karst_tile_empty(&resident->tile, &world->terrain->host);
    karst_release(&world->terrain->host, resident);
}

static bool visit_beneath(karst_world *world, karst_resident *resident, const karst_dirty_region *dirty,
                          karst_resident_visitor *visit, void *user) {
    if (!is_present(resident)) {
        return true;
    }
    const karst_tile_place place = place_of_tile(&resident->tile);
    if (!regions_meet(karst_change_reach(world->terrain->recipe, place.kind, place.level, dirty),
                      place_region(&world->terrain->info, place))) {
        return true;
    }
    bool goes_on = visit(user, resident);
    for (int32_t quarter = 0; goes_on && quarter < 4; quarter++) {
        goes_on = visit_beneath(world, resident->children[quarter], dirty, visit, user);
    }
    return goes_on;
}

bool karst_visit_changed_tiles(karst_world *world, const karst_dirty_region *dirty, karst_resident_visitor *visit,
                               void *user) {
    return visit_beneath(world, world->roots[TILE_OF_HEIGHTS], dirty, visit, user) &&
           visit_beneath(world, world->roots[TILE_OF_WEIGHTS], dirty, visit, user);
}

typedef struct change_note {
    karst_world *world;
    const karst_dirty_region *dirty;
} change_note;

static bool note_in_tile(void *user, karst_resident *resident) {
    const change_note *note = user;
    const karst_terrain *terrain = note->world->terrain;
    if (resident->tile.page.tile && resident->tile.page.level > 0) {
        karst_squares_mark(&terrain->info, &resident->tile,
                           cells_reading(note->dirty->region, field_cells(&terrain->field)),
                           note->dirty->what == DIRTY_VOXELS ? MARK_CAVES : MARK_RESHAPED);
    }
    mark_present(note->world, resident);
    return true;
}

void karst_world_note_change(karst_world *world, const karst_dirty_region *dirty) {
    karst_visit_changed_tiles(world, dirty, note_in_tile, &(change_note){world, dirty});
    if (dirty->tier > 0 && is_present(world->bodies[dirty->tier - 1].resident)) {
        mark_present(world, world->bodies[dirty->tier - 1].resident);
    }
    karst_jobs_note_change(world, dirty);
}
