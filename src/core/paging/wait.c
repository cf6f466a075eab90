/** The calls that wait for tiles. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/paging/world.h"
#include "core/query/grid/direction.h"

static karst_status check_can_wait(const karst_world *world, karst_error *error) {
    return world && !world->takes_requests
               ? KARST_OK
               : KARST_FAIL_ARGUMENT(error, "waiting needs a world that reads or builds its own tiles");
}

static karst_status refuse_for_budget(const karst_world *world, karst_error *error) {
    return KARST_FAIL(error, KARST_OVER_LIMIT, KARST_CODE_WORLD_BUDGET,
                      "that much ground at full detail does not fit the budget of %.4g MiB; ask for less, or raise it",
                      (double)world->info.budget / (1 << 20));
}

/** For the pins if there are any, and otherwise for the focuses. It gives up on pins that are too wide. */
static karst_status wait_for_tiles(karst_world *world, karst_error *error) {
    for (uint32_t round = 0;; round++) {
        KARST_TRY(karst_world_plan(world, error));
        const uint32_t missing = world->pin_count > 0 ? world->pinned_missing : world->info.missing_count;
        if (missing == 0 || world->pins_exceed_budget) {
            return KARST_OK;
        }
        KARST_TRY(karst_progress(&world->terrain->host, "loading tiles", round / (round + 4.0 * missing), error));
        karst_jobs_help(world, true);
    }
}

karst_status karst_world_wait(karst_world *world, karst_error *error) {
    KARST_TRY(check_can_wait(world, error));
    world->pin_count = 0;
    return wait_for_tiles(world, error);
}

karst_status karst_world_wait_for_pin(karst_world *world, karst_pinned_region pin, karst_error *error) {
    KARST_TRY(check_can_wait(world, error));
    if (karst_pin_is_met(world, &pin)) {
        return KARST_OK;
    }
    const size_t tile_count = region_area(region_coarsen(pin.regions[TILE_OF_HEIGHTS], TILE_SHIFT + pin.level));
    if (tile_count > world->info.budget / sizeof(karst_tile)) {
        return refuse_for_budget(world, error);
    }
    world->pins[0] = pin;
    world->pin_count = 1;
    KARST_TRY(wait_for_tiles(world, error));
    return world->pins_exceed_budget ? refuse_for_budget(world, error) : KARST_OK;
}

karst_status karst_world_wait_for_area(karst_world *world, karst_vec2 corner, karst_vec2 opposite, karst_error *error) {
    KARST_TRY(check_can_wait(world, error));
    return karst_world_wait_for_pin(world, karst_pin_of_area(world, corner, opposite), error);
}

/** A ray that needs more than the budget at once goes on from where it is known to be clear. */
typedef struct ray_progress {
    karst_ray rest;
    double travelled;
    bool complete;
} ray_progress;

static void move_on(const karst_world *world, ray_progress *progress, double distance) {
    karst_vec3 unit;
    ray_unit_direction(&progress->rest, &unit);
    progress->complete &= karst_find_missing_ground(world, &progress->rest, NULL, false).distance >= distance;
    progress->rest.origin = vec3_along(progress->rest.origin, unit, distance);
    progress->rest.max_distance = max_double(progress->rest.max_distance - distance, 0);
    progress->travelled += distance;
}

karst_status karst_world_raycast(karst_world *world, const karst_ray *ray, karst_hit *hit, bool *complete,
                                 karst_error *error) {
    KARST_TRY(check_can_wait(world, error));
    if (!ray || !hit) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_raycast needs a ray, and a place for the hit");
    }
    ray_progress progress = {.rest = *ray, .complete = true};
    world->pin_count = 0;
    world->pins_exceed_budget = false;
    for (;;) {
        karst_raycast(world->terrain, &progress.rest, hit);
        const karst_missing_ground gap = karst_find_missing_ground(world, &progress.rest, hit, true);
        if (isinf(gap.distance)) {
            break;
        }
        if (world->pins_exceed_budget || world->pin_count == MAX_PINS) {
            if (gap.distance < 1e-3 * world->terrain->placement.cell_width) {
                return refuse_for_budget(world, error);
            }
            move_on(world, &progress, gap.distance);
            world->pin_count = 0;
        }
        world->pins[world->pin_count++] = gap.pin;
        KARST_TRY(wait_for_tiles(world, error));
    }
    if (complete) {
        *complete = progress.complete && karst_world_has_ray(world, &progress.rest, hit);
    }
    hit->distance += hit->hit ? progress.travelled : 0;
    return KARST_OK;
}
