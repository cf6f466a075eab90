/** Which squares a karst_physics keeps, when they go stale, and what it reports. */
#include "core/physics/physics.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/mesh/collider.h"
#include "core/objects/objects.h"

enum { SMALLEST_SQUARE = 16, LARGEST_SQUARE = 1024 };

/** A square stays until it is this share of its side out of reach, so a focus that wavers makes nothing twice. */
#define SLACK 0.5

KARST_DEFINE_DEFAULT(karst_physics_desc, .square_size = 32)

karst_status karst_physics_create(const karst_terrain *terrain, const karst_physics_desc *given,
                                  karst_physics **created, karst_error *error) {
    if (!terrain || !created) {
        return KARST_FAIL_ARGUMENT(error, "karst_physics_create needs a terrain, and a place for the result");
    }
    *created = NULL;
    karst_physics_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_physics_desc, &desc, given, error));
    KARST_TRY(karst_engine_check(desc.engine, error));
    if (desc.square_size < SMALLEST_SQUARE || desc.square_size > LARGEST_SQUARE) {
        return KARST_FAIL_ARGUMENT(error, "the square size is %u; it must be from %d to %d cells", desc.square_size,
                                   SMALLEST_SQUARE, LARGEST_SQUARE);
    }
    if (desc.objects && desc.objects->terrain != terrain) {
        return KARST_FAIL_ARGUMENT(error, "the objects belong to another terrain");
    }
    karst_physics *physics = *created = karst_allocate(&terrain->host, 1, sizeof *physics);
    if (!physics) {
        return KARST_FAIL_MEMORY(error);
    }
    *physics = (karst_physics){.terrain = terrain, .desc = desc, .host = terrain->host};
    return KARST_OK;
}

static void release_square(const karst_host *host, physics_square *square) {
    for (square_part part = 0; part < PART_COUNT; part++) {
        KARST_EACH_ENTRY(entry, &square->shapes[part]) {
            karst_release(host, entry->value);
        }
        karst_map_release(&square->shapes[part], host);
    }
    karst_release(host, square);
}

static void release_removed(karst_physics *physics) {
    while (physics->removed.count > 0) {
        karst_release(&physics->host, physics->removed.items[--physics->removed.count]);
    }
}

void karst_physics_destroy(karst_physics *physics) {
    if (physics) {
        const karst_host host = physics->host;
        KARST_EACH_ENTRY(entry, &physics->squares) {
            release_square(&host, entry->value);
        }
        karst_map_release(&physics->squares, &host);
        release_removed(physics);
        karst_release(&host, (void *)physics->removed.items);
        karst_release(&host, (void *)physics->added.items);
        karst_release(&host, (void *)physics->moved.items);
        karst_release(&host, physics);
    }
}

/* Following the terrain */

static bool has_same_transform(const karst_physics *physics) {
    const karst_transform *now = &physics->terrain->info.transform, *then = &physics->transform;
    return vec3_equal(now->position, then->position) && vec3_equal(now->scale, then->scale) && now->yaw == then->yaw;
}

/** The cells whose shapes of one part a change may have altered. */
static karst_region changed_cells(const karst_physics *physics, const karst_change *change, square_part part) {
    const karst_terrain *terrain = physics->terrain;
    const karst_terrain_info *info = &terrain->info;
    const karst_region all = field_cells(&terrain->field), texels = region_grow(change->weights, 1);
    const double along_x = (double)all.width / info->texels_x, along_z = (double)all.depth / info->texels_z;
    const karst_region painted = region_between((int32_t)floor(texels.x * along_x), (int32_t)floor(texels.z * along_z),
                                                (int32_t)ceil((texels.x + texels.width) * along_x),
                                                (int32_t)ceil((texels.z + texels.depth) * along_z));
    const karst_region shaped = region_union(change->normals, region_union(change->holes, change->caves));
    const karst_region ground = region_union(region_grow(shaped, 1), painted);
    const karst_objects *objects = physics->desc.objects;
    if (part == PART_GROUND || !objects) {
        return ground;
    }
    const double cell = min_double(terrain->placement.cell_width, terrain->placement.cell_depth);
    const double margin =
        karst_objects_reach(objects) / cell + objects->footprint_reach / min_double(info->spacing_x, info->spacing_z);
    return region_grow(region_union(ground, change->cleared), (int32_t)min_double(margin + 1, KARST_MAX_WORLD_SAMPLES));
}

static void mark_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    const karst_physics *physics = user;
    for (square_part part = 0; part < PART_COUNT; part++) {
        const karst_region cells = changed_cells(physics, change, part);
        KARST_EACH_ENTRY(entry, &physics->squares) {
            physics_square *square = entry->value;
            square->is_stale[part] |= regions_meet(square->cells, cells);
        }
    }
}

static void mark_moved(physics_square *square) {
    for (square_part part = 0; part < PART_COUNT; part++) {
        KARST_EACH_ENTRY(entry, &square->shapes[part]) {
            kept_shape *kept = entry->value;
            kept->news = kept->news == NEWS_NONE ? NEWS_MOVED : kept->news;
        }
    }
    square->has_news = true;
}

/** A new position or yaw only moves the shapes. A new scale changes those of the ground. */
static void follow_terrain(karst_physics *physics) {
    const karst_transform now = physics->terrain->info.transform;
    if (!has_same_transform(physics)) {
        const bool is_scaled = !vec3_equal(now.scale, physics->transform.scale);
        KARST_EACH_ENTRY(entry, &physics->squares) {
            physics_square *square = entry->value;
            square->is_stale[PART_GROUND] |= is_scaled;
            square->is_stale[PART_OBJECTS] |= is_scaled;
            mark_moved(square);
        }
        physics->transform = now;
    }
    physics->revision = karst_terrain_changes(physics->terrain, physics->revision, mark_change, physics);
}

/* Following the focuses */

static uint64_t square_key(int32_t x, int32_t z) {
    return (uint64_t)z << 32 | (uint64_t)x;
}

static double mirror_z(const karst_physics *physics, double z) {
    return physics->desc.conventions & KARST_RIGHT_HANDED ? -z : z;
}

/** In cells. A place past the edge counts as on it, as the squares there also hold the volumes that stand beyond. */
static karst_vec2 place_on_grid(const karst_physics *physics, double x, double z) {
    const karst_terrain *terrain = physics->terrain;
    const karst_vec2 grid = placement_to_grid(&terrain->placement, x, mirror_z(physics, z));
    return (karst_vec2){clamp_double(grid.x, 0, terrain->field.cells_x - 0.5),
                        clamp_double(grid.z, 0, terrain->field.cells_z - 0.5)};
}

static double metres_to(const karst_placement *placement, karst_vec2 place, karst_region cells) {
    const double x = (clamp_double(place.x, cells.x, cells.x + cells.width) - place.x) * placement->cell_width;
    const double z = (clamp_double(place.z, cells.z, cells.z + cells.depth) - place.z) * placement->cell_depth;
    return sqrt(x * x + z * z);
}

/** Stamps a square, which is made with no shapes if it is needed and absent. Counts its cells the first time. */
static karst_status want_square(karst_physics *physics, karst_region cells, bool is_needed, size_t *cell_count,
                                karst_error *error) {
    const uint64_t key = square_key(cells.x, cells.z);
    physics_square *square = karst_map_get(&physics->squares, key);
    if (!square && is_needed) {
        square = karst_map_reserve(&physics->squares, &physics->host, 1)
                     ? karst_allocate(&physics->host, 1, sizeof *square)
                     : NULL;
        KARST_TRY(square ? KARST_OK : KARST_FAIL_MEMORY(error));
        *square = (physics_square){.cells = cells, .is_stale = {true, true}};
        karst_map_put(&physics->squares, key, square);
    }
    if (square && square->last_wanted != physics->update_count) {
        square->last_wanted = physics->update_count;
        *cell_count += region_area(cells);
    }
    return *cell_count <= KARST_MAX_PHYSICS_CELLS
               ? KARST_OK
               : KARST_FAIL_LIMIT(error, "the focuses reach more than %d cells of the terrain; give them smaller radii",
                                  KARST_MAX_PHYSICS_CELLS);
}

static karst_status want_around(karst_physics *physics, const karst_focus *focus, size_t *cell_count,
                                karst_error *error) {
    if (!isfinite(focus->position.x) || !isfinite(focus->position.z) || !(focus->radius >= 0)) {
        return KARST_FAIL_ARGUMENT(error, "a focus needs a finite position, and a radius of at least 0");
    }
    const karst_placement *placement = &physics->terrain->placement;
    const karst_region all = field_cells(&physics->terrain->field);
    const int32_t side = (int32_t)physics->desc.square_size;
    const karst_vec2 place = place_on_grid(physics, focus->position.x, focus->position.z);
    // An object belongs to the square that it stands in, and may lean out of it.
    const double needed = focus->radius + (physics->desc.objects ? karst_objects_reach(physics->desc.objects) : 0);
    const double kept = needed + SLACK * side * min_double(placement->cell_width, placement->cell_depth);
    const karst_vec2 reach = {kept / placement->cell_width, kept / placement->cell_depth};
    const int32_t west = (int32_t)max_double(place.x - reach.x, 0) / side * side;
    const int32_t south = (int32_t)max_double(place.z - reach.z, 0) / side * side;
    for (int32_t z = south; z < all.depth && z <= place.z + reach.z; z += side) {
        for (int32_t x = west; x < all.width && x <= place.x + reach.x; x += side) {
            const karst_region cells = region_intersect((karst_region){x, z, side, side}, all);
            const double distance = metres_to(placement, place, cells);
            KARST_TRY(distance <= kept ? want_square(physics, cells, distance <= needed, cell_count, error) : KARST_OK);
        }
    }
    return KARST_OK;
}

/** False when memory runs out. */
static bool drop_unwanted_squares(karst_physics *physics) {
    karst_map *squares = &physics->squares;
    // A removal may move a later entry into the same slot, so that slot is looked at again.
    for (size_t slot = 0; slot < squares->capacity;) {
        physics_square *square = squares->entries[slot].value;
        if (!square || square->last_wanted == physics->update_count) {
            slot++;
            continue;
        }
        for (square_part part = 0; part < PART_COUNT; part++) {
            square->is_stale[part] = true;
            if (!karst_square_drop_shapes(physics, &square->shapes[part], 0)) {
                return false;
            }
        }
        karst_map_remove(squares, squares->entries[slot].key);
        release_square(&physics->host, square);
    }
    return true;
}

/* Reporting */

static void place_in_world(const karst_physics *physics, kept_shape *kept) {
    const karst_transform *transform = &physics->transform;
    const karst_quaternion yaw = {{0, mirror_z(physics, karst_sin_degrees(transform->yaw / 2)), 0},
                                  karst_cos_degrees(transform->yaw / 2)};
    const karst_vec3 origin = {transform->position.x, transform->position.y, mirror_z(physics, transform->position.z)};
    const karst_quaternion turn = quaternion_then(kept->pose.rotation, yaw);
    karst_physics_shape *shape = &kept->shape;
    shape->position = vec3_add(origin, quaternion_turn(yaw, kept->pose.position));
    memcpy(shape->rotation, (double[]){turn.axis.x, turn.axis.y, turn.axis.z, turn.w}, sizeof shape->rotation);
    shape->bounds = (karst_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    const karst_vec3 ends[2] = {kept->extent.min, kept->extent.max};
    for (int i = 0; i < 8; i++) {
        const karst_vec3 own = {ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z};
        const karst_vec3 corner = vec3_add(shape->position, quaternion_turn(turn, own));
        shape->bounds = (karst_box){vec3_min(shape->bounds.min, corner), vec3_max(shape->bounds.max, corner)};
    }
}

static void list_news(karst_physics *physics, physics_square *square) {
    for (square_part part = 0; part < PART_COUNT; part++) {
        KARST_EACH_ENTRY(entry, &square->shapes[part]) {
            kept_shape *kept = entry->value;
            if (kept->news != NEWS_NONE) {
                shape_list *list = kept->news == NEWS_ADDED ? &physics->added : &physics->moved;
                list->items[list->count++] = &kept->shape;
                place_in_world(physics, kept);
                kept->news = NEWS_NONE;
            }
        }
    }
    square->has_news = false;
}

/** After a failed update, a shape can be gone again before the engine has heard of it. */
static void forget_untold_removals(karst_physics *physics) {
    shape_list *removed = &physics->removed;
    const size_t count = removed->count;
    removed->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (((const kept_shape *)removed->items[i])->news == NEWS_ADDED) {
            karst_release(&physics->host, removed->items[i]);
        } else {
            removed->items[removed->count++] = removed->items[i];
        }
    }
}

/** All or nothing: false when memory runs out. */
static bool report(karst_physics *physics) {
    size_t most = 0;
    KARST_EACH_ENTRY(entry, &physics->squares) {
        const physics_square *square = entry->value;
        most += square->has_news ? square->shapes[PART_GROUND].count + square->shapes[PART_OBJECTS].count : 0;
    }
    shape_list *added = &physics->added, *moved = &physics->moved;
    if (!karst_reserve(&physics->host, (void *)&added->items, &added->capacity, most, sizeof(void *)) ||
        !karst_reserve(&physics->host, (void *)&moved->items, &moved->capacity, most, sizeof(void *))) {
        return false;
    }
    added->count = moved->count = 0;
    KARST_EACH_ENTRY(entry, &physics->squares) {
        physics_square *square = entry->value;
        if (square->has_news) {
            list_news(physics, square);
        }
    }
    forget_untold_removals(physics);
    physics->changes =
        (karst_physics_changes){(uint32_t)physics->removed.count, (uint32_t)added->count, (uint32_t)moved->count,
                                physics->removed.items,           added->items,           moved->items};
    return true;
}

karst_status karst_physics_update(karst_physics *physics, const karst_focus *focuses, size_t count,
                                  const karst_physics_changes **changes, karst_error *error) {
    if (!physics || !changes || (!focuses && count > 0)) {
        return KARST_FAIL_ARGUMENT(error, "karst_physics_update needs physics, focuses, and a place for the changes");
    }
    if (physics->is_told) {
        release_removed(physics);
    }
    physics->is_told = false;
    physics->changes = (karst_physics_changes){0};
    *changes = &physics->changes;
    physics->update_count++;

    follow_terrain(physics);
    size_t cell_count = 0;
    for (size_t i = 0; i < count; i++) {
        KARST_TRY(want_around(physics, &focuses[i], &cell_count, error));
    }
    KARST_TRY(drop_unwanted_squares(physics) ? KARST_OK : KARST_FAIL_MEMORY(error));
    KARST_EACH_ENTRY(entry, &physics->squares) {
        physics_square *square = entry->value;
        for (square_part part = 0; part < PART_COUNT; part++) {
            KARST_TRY(square->is_stale[part] ? karst_square_renew(physics, square, part, error) : KARST_OK);
        }
    }
    physics->is_told = report(physics);
    return physics->is_told ? KARST_OK : KARST_FAIL_MEMORY(error);
}

typedef struct change_search {
    const karst_physics *physics;
    karst_region cell;
    bool is_found;
} change_search;

static void find_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    change_search *search = user;
    search->is_found |= regions_meet(search->cell, changed_cells(search->physics, change, PART_OBJECTS));
}

bool karst_physics_covers(const karst_physics *physics, double x, double z) {
    if (!physics->is_told || !has_same_transform(physics) || !isfinite(x) || !isfinite(z)) {
        return false;
    }
    const karst_vec2 place = place_on_grid(physics, x, z);
    change_search search = {physics, {(int32_t)place.x, (int32_t)place.z, 1, 1}, false};
    karst_terrain_changes(physics->terrain, physics->revision, find_change, &search);
    const int32_t side = (int32_t)physics->desc.square_size;
    const karst_world *world = physics->terrain->world;
    return !search.is_found &&
           karst_map_get(&physics->squares, square_key(search.cell.x / side * side, search.cell.z / side * side)) &&
           (!world || karst_world_has_point(world, x, mirror_z(physics, z)));
}
