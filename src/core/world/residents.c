/** Putting tiles where queries find them, and taking them away. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/world/world.h"

#include <stdio.h>

size_t karst_resident_cost(const karst_world *world, karst_tile_place place, karst_tile_link link) {
    const karst_terrain *terrain = world->terrain;
    // Its children that fail stay on record, and the list of wishes holds thrice its size while it grows.
    size_t bytes = 5 * sizeof(karst_resident) + 12 * sizeof(karst_wish);
    bytes += place.kind == TILE_OF_HEIGHTS ? sizeof(karst_tile) + CACHE_LINE + HOLE_BYTES
                                           : TILE_TEXELS * terrain->weights.texel_bytes;
    // It may be the only one in its row of the table, and in its block of the caves' directory.
    const size_t row = (size_t)tiles_of_level(&terrain->info, place.kind, 0).width * sizeof(void *);
    bytes += place.level == 0 ? row : 0;
    return bytes + (link.cave_bytes > 0 ? link.cave_bytes + row + BLOCK_AREA * sizeof(void *) : 0);
}

static void charge(karst_world *world, karst_resident *resident, size_t bytes) {
    world->info.memory += bytes - resident->charge;
    resident->charge = bytes;
}

karst_resident *karst_resident_add(karst_world *world, karst_resident *parent, karst_tile_place place,
                                   karst_tile_link link) {
    karst_resident *resident = karst_allocate(&world->host, 1, sizeof *resident);
    if (resident) {
        *resident = (karst_resident){.tile = tile_at_place(place, link.id), .parent = parent, .wanted_in = world->plan};
        resident->tile.link = link;
        charge(world, resident, karst_resident_cost(world, place, link) + loading_cost(link));
        if (parent) {
            parent->children[quarter_of(place)] = resident;
        }
    }
    return resident;
}

static void announce(karst_world *world, const karst_world_tile *tile) {
    karst_terrain *terrain = world->terrain;
    const karst_region region = place_region(&terrain->info, place_of_tile(tile));
    const karst_region none = {0};
    karst_change change = {.max_step = 1 << tile->page.level};
    if (tile->kind == TILE_OF_HEIGHTS) {
        change.heights = (karst_region){region.x, region.z, region.width + 1, region.depth + 1};
        change.holes = tile->census.hole_count > 0 ? region : none;
        change.caves = tile->stack_count > 0 ? region : none;
    } else {
        change.weights = region;
    }
    change = karst_journal_record(terrain, change);
    if (terrain->journal.callback) {
        terrain->journal.callback(terrain->journal.user, terrain, &change);
    }
}

static karst_table *table_of(karst_terrain *terrain, karst_tile_kind kind) {
    return kind == TILE_OF_HEIGHTS ? &terrain->field.tiles : &terrain->weights.tiles;
}

static void withdraw_from_tables(karst_world *world, const karst_world_tile *tile) {
    karst_caves *caves = world->terrain->caves;
    karst_table_remove(table_of(world->terrain, tile->kind), &world->host, tile->page.x, tile->page.z);
    if (caves && tile->stack_count > 0) {
        for (const karst_stack *stack = tile->stacks; stack < tile->stacks + tile->stack_count; stack++) {
            const karst_stack *none = NULL;
            karst_blocks_write(&caves->directory, (karst_region){stack->x, stack->z, 1, 1}, (const void *)&none);
        }
        karst_blocks_trim(&caves->directory, &world->host, tile->stacks->x, tile->stacks->z);
    }
}

static bool enter_in_tables(karst_world *world, const karst_world_tile *tile) {
    karst_terrain *terrain = world->terrain;
    karst_table *table = table_of(terrain, tile->kind);
    const karst_page *page = &tile->page;
    if (!karst_table_reserve(table, &world->host, page->z, 1)) {
        return false;
    }
    table->rows[page->z][page->x] = page->tile ? (void *)page->tile : page->texels;
    for (size_t i = 0; terrain->caves && i < tile->stack_count; i++) {
        const karst_stack *stack = &tile->stacks[i];
        const karst_region place = {stack->x, stack->z, 1, 1};
        if (!karst_blocks_reserve(&terrain->caves->directory, &world->host, place)) {
            withdraw_from_tables(world, tile);
            return false;
        }
        karst_blocks_write(&terrain->caves->directory, place, (const void *)&stack);
        for (size_t k = 0; k < stack->block_count; k++) {
            stack->blocks[k]->mesh.id = ++terrain->last_cave_block_id;
        }
    }
    return true;
}

bool karst_resident_present(karst_world *world, karst_resident *resident) {
    karst_world_tile *tile = &resident->tile;
    if (tile->page.level == 0 && !enter_in_tables(world, tile)) {
        return false;
    }
    resident->state = RESIDENT_PRESENT;
    world->info.tile_count++;
    charge(world, resident, karst_resident_cost(world, place_of_tile(tile), tile->link));
    if (resident->parent) {
        resident->parent->tile.page.finer[quarter_of(place_of_tile(tile))] = &tile->page;
        announce(world, tile);
    }
    return true;
}

void karst_resident_fail(karst_world *world, karst_resident *resident, const char *reason) {
    karst_tile_empty(&resident->tile, &world->host);
    resident->state = RESIDENT_FAILED;
    charge(world, resident, 0);
    char name[TILE_NAME_SIZE];
    karst_tile_name(place_of_tile(&resident->tile), resident->tile.link.id, name);
    karst_error warning;
    karst_error_set(&warning, KARST_OK, KARST_CODE_WORLD_TILE,
                    "%s. Coarser ground stands in; baking again mends the world", reason);
    snprintf(warning.file, sizeof warning.file, "%.900s%s", world->folder, name);
    karst_warn(&world->host, &warning);
}

void karst_resident_remove(karst_world *world, karst_resident *resident) {
    if (!resident) {
        return;
    }
    karst_world_tile *tile = &resident->tile;
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        karst_resident_remove(world, resident->children[quarter]);
    }
    if (resident->parent) {
        resident->parent->children[quarter_of(place_of_tile(tile))] = NULL;
        resident->parent->tile.page.finer[quarter_of(place_of_tile(tile))] = NULL;
    }
    if (is_present(resident)) {
        if (tile->page.level == 0) {
            withdraw_from_tables(world, tile);
        }
        world->info.tile_count--;
        announce(world, tile);
    }
    charge(world, resident, 0);
    karst_tile_empty(tile, &world->host);
    karst_release(&world->host, resident);
}
