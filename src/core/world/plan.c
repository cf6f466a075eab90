/**
 * Which tiles should be in memory.
 *
 * Tiles are ranked by their distance from the nearest focus, in radii of their own level, so a parent always comes
 * before its children. As many are wanted as the budget holds. The others stay until their room is needed.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/world/world.h"

#include <stdlib.h>

karst_status karst_world_set_focus(karst_world *world, const karst_focus *focuses, size_t count, karst_error *error) {
    if (!world || (count > 0 && !focuses)) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_set_focus needs a world, and the focuses that it counts");
    }
    for (size_t i = 0; i < count; i++) {
        if (!vec3_is_finite(focuses[i].position) || !(focuses[i].radius > 0)) {
            return KARST_FAIL_ARGUMENT(error, "focus %zu needs a finite position, and a radius above 0", i);
        }
    }
    // The second half is for the same ones in grid space.
    if (!karst_reserve(&world->host, &world->focuses, &world->focus_capacity, 2 * count, sizeof *focuses)) {
        return KARST_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        world->focuses[i] = focuses[i];
    }
    world->focus_count = count;
    return KARST_OK;
}

/** X and Z in cells, and Y in metres above the highest ground within its radius. */
static karst_focus focus_on_grid(const karst_world *world, karst_focus focus) {
    const karst_placement *placement = &world->terrain->placement;
    const karst_field *field = &world->terrain->field;
    const karst_vec2 grid = placement_to_grid(placement, focus.position.x, focus.position.z);
    const double radius = min_double(focus.radius, 1e30);
    const double reach = radius / min_double(placement->cell_width, placement->cell_depth);
    const karst_region near = region_between((int32_t)clamp_double(grid.x - reach, 0, field->cells_x - 1),
                                             (int32_t)clamp_double(grid.z - reach, 0, field->cells_z - 1),
                                             (int32_t)clamp_double(grid.x + reach, 0, field->cells_x - 1) + 1,
                                             (int32_t)clamp_double(grid.z + reach, 0, field->cells_z - 1) + 1);
    // From a level that is coarse enough to be quick.
    int32_t level = 0;
    while (level < WORLD_MAX_LEVEL && reach > 1 << (SQUARE_SHIFT + level)) {
        level++;
    }
    const double top = placement_world_height(placement, karst_world_survey_over(world, near, level).heights.high);
    return (karst_focus){{grid.x, max_double(focus.position.y - top, 0), grid.z}, radius};
}

static double distance_of(const karst_world *world, karst_tile_place place, karst_region region) {
    for (const karst_hold *hold = world->holds; hold < world->holds + world->hold_count; hold++) {
        if (place.level >= hold->level && !region_is_empty(region_intersect(hold->regions[place.kind], region))) {
            return -1;
        }
    }
    const karst_terrain *terrain = world->terrain;
    const karst_region grid = grid_of_kind(&terrain->info, place.kind);
    const double cells_x = (double)terrain->field.cells_x / grid.width;
    const double cells_z = (double)terrain->field.cells_z / grid.depth;
    // One more all round, as an answer near a tile's edge reads its neighbour.
    region = region_grow(region, 2);
    double least = INFINITY;
    for (size_t i = 0; i < world->focus_count; i++) {
        const karst_focus *focus = &world->focuses[world->focus_count + i];
        const karst_vec3 at = focus->position;
        const double x = at.x - clamp_double(at.x, region.x * cells_x, (region.x + region.width) * cells_x);
        const double z = at.z - clamp_double(at.z, region.z * cells_z, (region.z + region.depth) * cells_z);
        const karst_vec3 gap = {x * terrain->placement.cell_width, at.y, z * terrain->placement.cell_depth};
        least = min_double(vec3_dot(gap, gap) / (focus->radius * focus->radius), least);
    }
    return sqrt(least) / (1 << place.level);
}

static bool gather_wishes(karst_world *world, karst_resident *parent) {
    for (int32_t quarter = 0; is_present(parent) && parent->tile.page.level > 0 && quarter < 4; quarter++) {
        const karst_tile_place place = child_place(place_of_tile(&parent->tile), quarter);
        const karst_region region = place_region(&world->terrain->info, place);
        const double distance = region_is_empty(region) ? INFINITY : distance_of(world, place, region);
        if (distance > 1) {
            continue;
        }
        if (!karst_reserve(&world->host, &world->wishes, &world->wish_capacity, world->wish_count + 1,
                           sizeof *world->wishes)) {
            return false;
        }
        world->wishes[world->wish_count++] = (karst_wish){distance, place, parent};
        if (!gather_wishes(world, parent->children[quarter])) {
            return false;
        }
    }
    return true;
}

static int compare_wishes(const void *first, const void *second) {
    const karst_wish *a = first;
    const karst_wish *b = second;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    const int32_t differences[] = {b->place.level - a->place.level, a->place.z - b->place.z, a->place.x - b->place.x};
    for (int i = 0; i < 3; i++) {
        if (differences[i] != 0) {
            return differences[i];
        }
    }
    return (int)a->place.kind - (int)b->place.kind;
}

/** Keeps the wishes that fit the budget, with room left to read the largest of them, and counts what they lack. */
static void grant_wishes(karst_world *world) {
    karst_world_info *info = &world->info;
    uint64_t total = world->fixed_memory;
    size_t reading = 0;
    size_t granted = 0;
    info->missing_count = info->failed_count = world->held_missing = 0;
    for (; granted < world->wish_count; granted++) {
        const karst_wish *wish = &world->wishes[granted];
        const karst_tile_link link = wish->parent->tile.children[quarter_of(wish->place)];
        karst_resident *resident = wish->parent->children[quarter_of(wish->place)];
        if (resident && resident->state == RESIDENT_FAILED) {
            info->failed_count++;
            continue;
        }
        total += karst_resident_cost(world, wish->place, link);
        reading = loading_cost(link) > reading ? loading_cost(link) : reading;
        if (total + reading > info->budget) {
            break;
        }
        if (resident) {
            resident->wanted_in = world->plan;
        }
        info->missing_count += !is_present(resident);
        world->held_missing += !is_present(resident) && wish->distance < 0;
    }
    info->short_of_memory = granted < world->wish_count;
    world->holds_are_too_wide = info->short_of_memory && world->wishes[granted].distance < 0;
    world->wish_count = granted;
}

/** Of the present tiles that no finer one depends on, the one that was wanted longest ago. */
static void find_stalest(karst_resident *resident, karst_resident **stalest, uint64_t *wanted_in) {
    if (!resident || resident->state != RESIDENT_PRESENT) {
        return;
    }
    bool is_leaf = resident->parent != NULL;
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        karst_resident *child = resident->children[quarter];
        is_leaf &= !child || child->state == RESIDENT_FAILED;
        find_stalest(child, stalest, wanted_in);
    }
    if (is_leaf && resident->wanted_in < *wanted_in) {
        *stalest = resident;
        *wanted_in = resident->wanted_in;
    }
}

static bool make_room(karst_world *world, size_t bytes) {
    while (bytes > world->info.budget - world->info.memory) {
        karst_resident *stalest = NULL;
        uint64_t wanted_in = world->plan;
        for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
            find_stalest(world->roots[kind], &stalest, &wanted_in);
        }
        if (!stalest) {
            return false;
        }
        karst_resident_remove(world, stalest);
    }
    return true;
}

static bool ask_for_missing(karst_world *world, size_t room) {
    karst_resident *asked[MAX_LOADS];
    size_t count = 0;
    bool has_memory = true;
    for (size_t i = 0; i < world->wish_count && count < room && has_memory; i++) {
        const karst_wish *wish = &world->wishes[i];
        const karst_tile_link link = wish->parent->tile.children[quarter_of(wish->place)];
        if (wish->parent->children[quarter_of(wish->place)]) {
            continue;
        }
        if (!make_room(world, karst_resident_cost(world, wish->place, link) + loading_cost(link))) {
            break;
        }
        asked[count] = karst_resident_add(world, wish->parent, wish->place, link);
        has_memory = asked[count] != NULL;
        count += has_memory;
    }
    karst_loads_queue(world, asked, count);
    return has_memory;
}

karst_status karst_world_plan(karst_world *world, karst_error *error) {
    size_t room;
    KARST_TRY(karst_loads_collect(world, &room, error));
    for (size_t i = 0; i < world->focus_count; i++) {
        world->focuses[world->focus_count + i] = focus_on_grid(world, world->focuses[i]);
    }
    world->plan++;
    world->wish_count = 0;
    if (!gather_wishes(world, world->roots[TILE_OF_HEIGHTS]) || !gather_wishes(world, world->roots[TILE_OF_WEIGHTS])) {
        return KARST_FAIL_MEMORY(error);
    }
    if (world->wish_count > 1) {
        qsort(world->wishes, world->wish_count, sizeof *world->wishes, compare_wishes);
    }
    grant_wishes(world);
    return ask_for_missing(world, room) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_world_update(karst_world *world, karst_error *error) {
    if (!world) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_update needs a world");
    }
    world->hold_count = 0;
    return karst_world_plan(world, error);
}

static void forget_failures(karst_world *world, karst_resident *resident) {
    if (resident && resident->state == RESIDENT_FAILED) {
        karst_resident_remove(world, resident);
        return;
    }
    for (int32_t quarter = 0; resident && quarter < 4; quarter++) {
        forget_failures(world, resident->children[quarter]);
    }
}

void karst_world_retry(karst_world *world) {
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        forget_failures(world, world->roots[kind]);
    }
}
