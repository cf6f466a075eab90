/**
 * Which tiles should be in memory.
 *
 * Tiles are ranked by their distance from the nearest focus, in radii of their own level, so a parent always comes
 * before its children. As many are wanted as the budget holds. The others stay until their room is needed.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/paging/world.h"
#include "core/tile/baked.h"

#include <stdlib.h>

/** A body is wanted from as far away as a tile of this level, since nothing stands in for it. */
enum { BODY_LEVEL = 3 };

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
    if (!karst_reserve(&world->terrain->host, &world->focuses, &world->focus_capacity, 2 * count, sizeof *focuses)) {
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
    const bool is_body = place.kind == TILE_OF_BODY;
    for (const karst_pinned_region *pin = world->pins; pin < world->pins + world->pin_count; pin++) {
        if (is_body ? regions_meet(pin->under_bodies, region)
                    : place.level >= pin->level && regions_meet(pin->regions[place.kind], region)) {
            return -1;
        }
    }
    const karst_terrain *terrain = world->terrain;
    const karst_region grid = grid_of_kind(&terrain->info, is_body ? TILE_OF_HEIGHTS : place.kind);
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
        const karst_vec3 gap = {x * terrain->placement.cell_width, is_body ? 0 : at.y,
                                z * terrain->placement.cell_depth};
        least = min_double(vec3_dot(gap, gap) / (focus->radius * focus->radius), least);
    }
    return sqrt(least) / (1 << (is_body ? BODY_LEVEL : place.level));
}

static bool add_children(karst_world *world, karst_resident *parent);

/** Adds a place if it is wanted, and then those beneath it. False when memory runs out. */
static bool add_candidates(karst_world *world, karst_resident *parent, karst_tile_place place, karst_region region) {
    const double distance = region_is_empty(region) ? INFINITY : distance_of(world, place, region);
    if (distance > 1) {
        return true;
    }
    if (!karst_reserve(&world->terrain->host, &world->candidates, &world->candidate_capacity,
                       world->candidate_count + 1, sizeof *world->candidates)) {
        return false;
    }
    world->candidates[world->candidate_count++] = (karst_tile_candidate){distance, place, parent};
    return add_children(world, *resident_slot(world, parent, place));
}

static bool add_children(karst_world *world, karst_resident *parent) {
    bool done = true;
    for (int32_t quarter = 0; done && is_present(parent) && parent->tile.page.level > 0 && quarter < 4; quarter++) {
        const karst_tile_place place = child_place(place_of_tile(&parent->tile), quarter);
        done = add_candidates(world, parent, place, place_region(&world->terrain->info, place));
    }
    return done;
}

static int compare_candidates(const void *first, const void *second) {
    const karst_tile_candidate *a = first;
    const karst_tile_candidate *b = second;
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

static bool list_candidates(karst_world *world) {
    const karst_bodies *bodies = &world->terrain->caves.bodies;
    for (size_t i = 0; i < world->focus_count; i++) {
        world->focuses[world->focus_count + i] = focus_on_grid(world, world->focuses[i]);
    }
    world->candidate_count = 0;
    bool done =
        add_children(world, world->roots[TILE_OF_HEIGHTS]) && add_children(world, world->roots[TILE_OF_WEIGHTS]);
    for (size_t i = 0; done && i < bodies->count; i++) {
        done = add_candidates(world, NULL, (karst_tile_place){TILE_OF_BODY, 0, (int32_t)i, 0}, bodies->items[i].cells);
    }
    if (world->candidate_count > 1) {
        qsort(world->candidates, world->candidate_count, sizeof *world->candidates, compare_candidates);
    }
    return done;
}

size_t karst_world_excess_memory(const karst_world *world) {
    const karst_edits *edits = world->terrain->edits;
    const size_t bytes = edits->original_block_bytes + map_memory(&edits->original_blocks) +
                         edits->unsaved_block_bytes + map_memory(&edits->unsaved_blocks) +
                         instance_index_memory(&edits->instances);
    return bytes > world->info.budget / 2 ? bytes - world->info.budget / 2 : 0;
}

size_t karst_world_fixed_memory(const karst_world *world) {
    const karst_terrain *terrain = world->terrain;
    const karst_table *heights = &terrain->field.tiles;
    const karst_table *weights = &terrain->weights.tiles;
    // The rows of the tables are charged to their tiles.
    const size_t tables = (size_t)(heights->width + heights->depth + weights->width + weights->depth) * sizeof(void *);
    return sizeof *world + sizeof *terrain + tables + karst_recipe_memory(terrain->recipe) +
           karst_edits_memory(terrain->edits) + unedited_memory(&terrain->unedited) +
           terrain->caves.bodies.count * (2 * sizeof(karst_body) + sizeof(karst_body_slot));
}

/** Keeps the candidates that fit the budget, with room left to make the largest of them, and counts what they lack. */
static void grant_candidates(karst_world *world, size_t fixed_memory) {
    karst_world_info *info = &world->info;
    uint64_t total = fixed_memory + world->roots[TILE_OF_HEIGHTS]->charge + world->roots[TILE_OF_WEIGHTS]->charge;
    size_t largest_transient = 0;
    size_t granted = 0;
    info->missing_count = info->failed_count = world->pinned_missing = 0;
    for (; granted < world->candidate_count; granted++) {
        const karst_tile_candidate *next = &world->candidates[granted];
        karst_resident *resident = *resident_slot(world, next->parent, next->place);
        if (resident && resident->state == RESIDENT_FAILED) {
            info->failed_count++;
            continue;
        }
        const size_t coming = karst_coming_cost(world, next->parent, next->place);
        total += is_present(resident) ? resident->charge : karst_resident_cost(world, next->parent, next->place);
        largest_transient = coming > largest_transient ? coming : largest_transient;
        if (total + largest_transient > info->budget) {
            break;
        }
        if (resident) {
            resident->last_wanted = world->update_count;
            resident->urgency = info->missing_count;
        }
        info->missing_count += !is_present(resident);
        world->pinned_missing += !is_present(resident) && next->distance < 0;
    }
    info->short_of_memory = granted < world->candidate_count;
    world->pins_exceed_budget = info->short_of_memory && world->candidates[granted].distance < 0;
    world->candidate_count = granted;
}

typedef struct eviction {
    karst_resident *stalest;
    uint64_t last_wanted;
    uint32_t tile_count; /**< Of those that hold any ground. */
} eviction;

/** Of the present tiles that no finer one depends on, the one that was wanted longest ago. */
static void find_stalest(karst_resident *resident, eviction *found) {
    if (!resident || resident->state != RESIDENT_PRESENT) {
        return;
    }
    bool is_leaf = resident->parent || resident->tile.kind == TILE_OF_BODY;
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        karst_resident *child = resident->children[quarter];
        is_leaf &= !child || child->state == RESIDENT_FAILED;
        find_stalest(child, found);
    }
    found->tile_count += resident->tile.page.tile || resident->tile.page.texels;
    if (is_leaf && resident->last_wanted < found->last_wanted) {
        found->stalest = resident;
        found->last_wanted = resident->last_wanted;
    }
}

static eviction find_eviction(const karst_world *world) {
    eviction found = {.last_wanted = world->update_count};
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        find_stalest(world->roots[kind], &found);
    }
    for (size_t i = 0; i < world->terrain->caves.bodies.count; i++) {
        find_stalest(world->bodies[i].resident, &found);
    }
    return found;
}

/** `bytes` is all that must fit the budget besides the tiles that there are. */
static bool make_room(karst_world *world, size_t bytes) {
    while ((uint64_t)bytes + world->tile_memory > world->info.budget) {
        karst_resident *stalest = find_eviction(world).stalest;
        if (!stalest) {
            return false;
        }
        karst_resident_remove(world, stalest);
    }
    return true;
}

/**
 * Tiles on their way cannot be dropped, so when ground in memory has grown, those that are wanted least make way. Each
 * candidate comes after its parent, and one whose children are still coming must stay.
 */
static void shed_wanted_tiles(karst_world *world, size_t fixed_memory) {
    while ((uint64_t)fixed_memory + world->tile_memory > world->info.budget && world->candidate_count > 0 &&
           world->candidates[world->candidate_count - 1].distance >= 0) {
        const karst_tile_candidate *last = &world->candidates[--world->candidate_count];
        karst_resident *resident = *resident_slot(world, last->parent, last->place);
        if (is_present(resident)) {
            resident->last_wanted = 0;
            world->info.short_of_memory = true;
            make_room(world, fixed_memory);
        }
    }
}

static size_t cost_to_make(karst_world *world, const karst_tile_candidate *candidate) {
    return karst_resident_cost(world, candidate->parent, candidate->place) +
           karst_coming_cost(world, candidate->parent, candidate->place);
}

/** Rules need the heights, so the two tiles of a place are built together. They rank side by side. */
static const karst_tile_candidate *other_pyramid_of(karst_world *world, const karst_tile_candidate *candidate) {
    const karst_recipe *recipe = world->terrain->recipe;
    const karst_tile_candidate *next = candidate + 1;
    karst_tile_place place = candidate->place;
    place.kind = TILE_OF_WEIGHTS;
    const bool is_twin = recipe->rules.count > 0 && !recipe->baked && !world->takes_requests &&
                         candidate->place.kind == TILE_OF_HEIGHTS &&
                         next < world->candidates + world->candidate_count &&
                         tile_key(next->place) == tile_key(place) && !*resident_slot(world, next->parent, place);
    return is_twin ? next : NULL;
}

static karst_status ask_for_missing(karst_world *world, size_t fixed_memory, karst_error *error) {
    size_t room = karst_jobs_rank(world);
    size_t urgency = 0;
    for (size_t i = 0; i < world->candidate_count && room > 0 && urgency < MAX_JOBS; i++) {
        const karst_tile_candidate *next = &world->candidates[i];
        const karst_resident *known = *resident_slot(world, next->parent, next->place);
        if (known) {
            urgency += known->state == RESIDENT_COMING;
            continue;
        }
        const karst_tile_candidate *twin = other_pyramid_of(world, next);
        if (twin && !make_room(world, fixed_memory + cost_to_make(world, next) + cost_to_make(world, twin))) {
            twin = NULL;
        }
        if (!make_room(world, fixed_memory + cost_to_make(world, next))) {
            break;
        }
        karst_resident *resident = karst_resident_add(world, next->parent, next->place);
        if (!resident) {
            return KARST_FAIL_MEMORY(error);
        }
        resident->urgency = urgency++;
        room--;
        KARST_TRY(
            karst_jobs_add(world, resident, twin ? karst_resident_add(world, twin->parent, twin->place) : NULL, error));
    }
    return KARST_OK;
}

karst_status karst_world_plan(karst_world *world, karst_error *error) {
    karst_baked_tiles *baked = world->terrain->recipe->baked;
    KARST_TRY(karst_jobs_collect(world, error));
    world->update_count++;
    if (!list_candidates(world)) {
        return KARST_FAIL_MEMORY(error);
    }
    const size_t fixed_memory = karst_world_fixed_memory(world) - karst_world_excess_memory(world);
    grant_candidates(world, fixed_memory);
    const karst_status status = ask_for_missing(world, fixed_memory, error);
    // Edits, and the caves of a tile that was built, may have taken more than was set aside.
    make_room(world, fixed_memory);
    shed_wanted_tiles(world, fixed_memory);
    if (baked && !world->commit_waits && !karst_jobs_are_busy(world)) {
        karst_baked_trim(baked, false);
    }
    world->info.memory = karst_world_fixed_memory(world) + world->tile_memory;
    world->info.tile_count = find_eviction(world).tile_count;
    return status;
}

karst_status karst_world_update(karst_world *world, karst_error *error) {
    if (!world) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_update needs a world");
    }
    world->pin_count = 0;
    if (world->thread_count == 0 && (world->takes_requests || !world->terrain->recipe->baked)) {
        karst_jobs_help(world, false);
    }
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
    for (size_t i = 0; i < world->terrain->caves.bodies.count; i++) {
        forget_failures(world, world->bodies[i].resident);
    }
    if (world->terrain->recipe->baked && !world->commit_waits) {
        karst_baked_trim(world->terrain->recipe->baked, true);
    }
}
