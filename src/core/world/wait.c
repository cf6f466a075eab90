/** The calls that wait for tiles. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/query/direction.h"
#include "core/world/world.h"

static karst_status check_can_wait(const karst_world *world, karst_error *error) {
    return world && world->read ? KARST_OK
                                : KARST_FAIL_ARGUMENT(error, "waiting needs a world that was opened with `read`");
}

static karst_status refuse_for_budget(const karst_world *world, karst_error *error) {
    return KARST_FAIL(error, KARST_OVER_LIMIT, KARST_CODE_WORLD_BUDGET,
                      "that much ground at full detail does not fit the budget of %.4g MiB; ask for less, or raise it",
                      (double)world->info.budget / (1 << 20));
}

/** For the holds if there are any, and otherwise for the focuses. It gives up on holds that are too wide. */
static karst_status wait_for_tiles(karst_world *world, karst_error *error) {
    for (uint32_t round = 0;; round++) {
        KARST_TRY(karst_world_plan(world, error));
        const uint32_t missing = world->hold_count > 0 ? world->held_missing : world->info.missing_count;
        if (missing == 0 || world->holds_are_too_wide) {
            return KARST_OK;
        }
        KARST_TRY(karst_progress(&world->host, "loading tiles", round / (round + 4.0 * missing), error));
        karst_loads_help(world);
    }
}

karst_status karst_world_wait(karst_world *world, karst_error *error) {
    KARST_TRY(check_can_wait(world, error));
    world->hold_count = 0;
    return wait_for_tiles(world, error);
}

karst_status karst_world_wait_for_hold(karst_world *world, karst_hold hold, karst_error *error) {
    KARST_TRY(check_can_wait(world, error));
    if (karst_hold_is_met(world, &hold)) {
        return KARST_OK;
    }
    const size_t tile_count = region_area(region_coarsen(hold.regions[TILE_OF_HEIGHTS], TILE_SHIFT));
    if (tile_count > world->info.budget / sizeof(karst_tile)) {
        return refuse_for_budget(world, error);
    }
    world->holds[0] = hold;
    world->hold_count = 1;
    KARST_TRY(wait_for_tiles(world, error));
    return world->holds_are_too_wide ? refuse_for_budget(world, error) : KARST_OK;
}

karst_status karst_world_wait_for_area(karst_world *world, karst_vec2 corner, karst_vec2 opposite, karst_error *error) {
    KARST_TRY(check_can_wait(world, error));
    return karst_world_wait_for_hold(world, karst_hold_of_area(world, corner, opposite), error);
}

/** A ray that needs more than the budget at once goes on from where it is known to be clear. */
typedef struct journey {
    karst_ray rest;
    double travelled;
    bool complete;
} journey;

static void move_on(const karst_world *world, journey *trip, double distance) {
    karst_vec3 unit;
    ray_unit_direction(&trip->rest, &unit);
    trip->complete &= karst_find_gap(world, &trip->rest, NULL, false).distance >= distance;
    trip->rest.origin = vec3_along(trip->rest.origin, unit, distance);
    trip->rest.max_distance = max_double(trip->rest.max_distance - distance, 0);
    trip->travelled += distance;
}

karst_status karst_world_raycast(karst_world *world, const karst_ray *ray, karst_hit *hit, bool *complete,
                                 karst_error *error) {
    KARST_TRY(check_can_wait(world, error));
    if (!ray || !hit) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_raycast needs a ray, and a place for the hit");
    }
    journey trip = {.rest = *ray, .complete = true};
    world->hold_count = 0;
    world->holds_are_too_wide = false;
    for (;;) {
        karst_raycast(world->terrain, &trip.rest, hit);
        const karst_gap gap = karst_find_gap(world, &trip.rest, hit, true);
        if (isinf(gap.distance)) {
            break;
        }
        if (world->holds_are_too_wide || world->hold_count == MAX_HOLDS) {
            if (gap.distance < 1e-3 * world->terrain->placement.cell_width) {
                return refuse_for_budget(world, error);
            }
            move_on(world, &trip, gap.distance);
            world->hold_count = 0;
        }
        world->holds[world->hold_count++] =
            (karst_hold){.regions = {place_region(&world->terrain->info, gap.place)}, .level = gap.place.level};
        KARST_TRY(wait_for_tiles(world, error));
    }
    if (complete) {
        *complete = trip.complete && karst_world_has_ray(world, &trip.rest, hit);
    }
    hit->distance += hit->hit ? trip.travelled : 0;
    return KARST_OK;
}
