/** Collide and slide. A step moves sideways first, and then up or down; each is a few sweeps of the capsule. */
#include "karst/character.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/vec3.h"
#include "core/surface/terrain.h"
#include "karst/water.h"
#include "karst/world.h"

KARST_DEFINE_DEFAULT(karst_character, .radius = 0.3, .height = 1.8, .step_height = 0.4, .max_slope = 50,
                     .snap_distance = 0.5, .gravity = 9.81, .swim_depth = 0.72, .swim_pace = 0.5,
                     .ground_normal = {0, 1, 0})

/** The gap kept from every surface, so that rounding never starts a sweep inside one. */
#define SKIN 0.002
/** A shorter move is none. */
#define NEGLIGIBLE 1e-6
/** How far past the edge of a ledge its top is looked for. */
#define LEDGE_INSET 0.02
/** A surface whose normal points down by more than this is a ceiling. */
#define CEILING_DIP 0.1

/** It swims from this share of the depth at which it floats, so that bobbing does not end the swim. */
#define WADING_SHARE 0.85
/** A swimmer rises at the gap to where it floats over these seconds, up to a speed. The drag damps that critically. */
#define SURFACING_SECONDS 0.5
#define SURFACING_SPEED 1.5
#define WATER_DRAG (4 / SURFACING_SECONDS)

enum { MOST_SLIDES = 5, MOST_PUSHES = 8, MOST_PIECES = 256 };

static const karst_vec3 UP = {0, 1, 0};

/** What stays the same through a step. */
typedef struct controller {
    const karst_character *settings;
    const karst_terrain *terrain;
    const karst_objects *objects;
    karst_capsule capsule;
    double least_floor_y; /**< Of the normal of ground that can be walked on. */
} controller;

/** What a move changes. A move that is only tried works on a copy. */
typedef struct body {
    karst_vec3 centre;
    karst_vec3 floor; /**< The normal of what it stands on, or UP. */
    bool on_ground, hit_wall, hit_ceiling, swimming;
} body;

static bool sweep(const controller *self, const karst_ray *path, karst_hit *hit) {
    return self->objects ? karst_objects_sweep(self->objects, path, &self->capsule, hit, NULL)
                         : karst_sweep_capsule(self->terrain, path, &self->capsule, hit);
}

static karst_vec3 level_part(karst_vec3 v) {
    return (karst_vec3){v.x, 0, v.z};
}

static double sole_height(const controller *self, const body *at) {
    return at->centre.y - self->settings->height / 2;
}

/** Out of a floor it goes straight up, so that rising ground does not shove it downhill. */
static void push_out(const controller *self, body *at, const karst_hit *hit) {
    const karst_vec3 to_contact = vec3_subtract(hit->point, at->centre);
    const double extent = self->capsule.radius + self->capsule.half_axis.y * fabs(hit->normal.y);
    const double depth = max_double(vec3_dot(to_contact, hit->normal) + extent, 0) + SKIN;
    // A sweep that starts buried gives the surface straight above its axis, whatever the slope there.
    if (vec3_length(level_part(to_contact)) < NEGLIGIBLE && hit->normal.y > -1 + NEGLIGIBLE) {
        at->centre.y += hit->point.y + SKIN - sole_height(self, at);
    } else if (hit->normal.y >= self->least_floor_y) {
        at->centre.y += depth / hit->normal.y;
    } else {
        at->centre = vec3_along(at->centre, hit->normal, depth);
    }
}

/** Moves until it meets something, and returns whether it did. `motion` is left with the part that was not moved. */
static bool advance(const controller *self, body *at, karst_vec3 *motion, karst_hit *hit) {
    const double length = vec3_length(*motion);
    const karst_vec3 direction = vec3_scale(*motion, 1 / length);
    for (int pushes = 0; sweep(self, &(karst_ray){at->centre, direction, length + SKIN}, hit); pushes++) {
        if (!hit->inside || hit->distance > 0 || pushes == MOST_PUSHES) {
            const double closing = max_double(-vec3_dot(direction, hit->normal), 0.1);
            const double moved = clamp_double(hit->distance - SKIN / closing, 0, length);
            at->centre = vec3_along(at->centre, direction, moved);
            *motion = vec3_scale(direction, length - moved);
            return true;
        }
        push_out(self, at, hit);
    }
    at->centre = vec3_add(at->centre, *motion);
    *motion = (karst_vec3){0, 0, 0};
    return false;
}

/** Looks for gentle ground `inset` metres behind a steep contact, from its height up to that of a step. */
static bool find_ledge(const controller *self, const body *at, const karst_hit *contact, double inset, karst_hit *top) {
    const double slack = LEDGE_INSET / self->least_floor_y;
    karst_vec3 above = vec3_along(contact->point, vec3_normalize(level_part(contact->normal)), -inset);
    above.y = max_double(above.y + slack, sole_height(self, at) + self->settings->step_height);
    // A ray's normal is smoothed, so a sweep of no size finds the face's own.
    controller point = *self;
    point.capsule = (karst_capsule){{0, 0, 0}, 0};
    return sweep(&point, &(karst_ray){above, {0, -1, 0}, above.y - contact->point.y + slack}, top) && !top->inside &&
           top->normal.y >= self->least_floor_y;
}

/** Stands it on a contact below, if that will hold it: gentle ground, or the rim of a ledge. `top` gets that ground. */
static bool stand_on(const controller *self, body *at, const karst_hit *contact, karst_hit *top) {
    *top = *contact;
    at->on_ground = contact->normal.y >= self->least_floor_y ||
                    (contact->normal.y > 0 && (find_ledge(self, at, contact, LEDGE_INSET, top) ||
                                               find_ledge(self, at, contact, self->capsule.radius, top)));
    at->floor = at->on_ground ? top->normal : UP;
    return at->on_ground;
}

/** The part of a motion that runs along the line where two planes meet. */
static karst_vec3 along_crease(karst_vec3 motion, karst_vec3 first_normal, karst_vec3 second_normal) {
    const karst_vec3 crease = vec3_cross(first_normal, second_normal);
    const double squared = vec3_dot(crease, crease);
    return vec3_scale(crease, squared > 1e-12 ? vec3_dot(motion, crease) / squared : 0);
}

/** The same motion on the map, but rising and falling with a floor. */
static karst_vec3 along_floor(karst_vec3 motion, karst_vec3 floor) {
    return (karst_vec3){motion.x, -(motion.x * floor.x + motion.z * floor.z) / floor.y, motion.z};
}

/** Moves sideways, over floors and along walls. Returns the height of the first wall's contact, or INFINITY. */
static double slide_sideways(const controller *self, body *at, karst_vec3 wanted) {
    double blocked_at = INFINITY;
    karst_vec3 motion = along_floor(wanted, at->floor);
    karst_hit hit;
    for (int i = 0; i < MOST_SLIDES && vec3_dot(motion, wanted) > NEGLIGIBLE * vec3_length(wanted) &&
                    advance(self, at, &motion, &hit);
         i++) {
        if (hit.normal.y >= self->least_floor_y) {
            at->floor = hit.normal;
            motion = along_floor(motion, at->floor);
        } else {
            at->hit_wall = true;
            blocked_at = blocked_at == INFINITY ? hit.point.y : blocked_at;
            motion = along_crease(motion, at->floor, hit.normal);
        }
    }
    return blocked_at;
}

/** Tries the same move from a step higher, and comes down again. Returns whether that ends on a ledge in reach. */
static bool step_up(const controller *self, body *at, karst_vec3 wanted) {
    const double start = sole_height(self, at);
    karst_vec3 motion = {0, self->settings->step_height, 0};
    karst_hit hit;
    advance(self, at, &motion, &hit);
    at->floor = UP;
    slide_sideways(self, at, wanted);
    motion = (karst_vec3){0, min_double(start - sole_height(self, at), 0) - SKIN, 0};
    karst_hit top;
    return !advance(self, at, &motion, &hit) ||
           (stand_on(self, at, &hit, &top) && top.point.y <= start + self->settings->step_height);
}

static void walk(const controller *self, body *at, karst_vec3 wanted) {
    body higher = *at;
    const double highest_ledge = sole_height(self, at) + self->settings->step_height;
    if (slide_sideways(self, at, wanted) <= highest_ledge && (at->on_ground || at->swimming) &&
        self->settings->step_height > 0 && step_up(self, &higher, wanted) &&
        vec3_dot(vec3_subtract(higher.centre, at->centre), wanted) > NEGLIGIBLE * vec3_length(wanted)) {
        *at = higher;
    }
}

/** Moves up or down, and along whatever is too steep to stop it. */
static void slide_vertically(const controller *self, body *at, double rise) {
    karst_vec3 motion = {0, rise, 0};
    karst_vec3 last_normal = {0, 0, 0};
    karst_hit hit;
    at->on_ground = false;
    at->floor = UP;
    const double start = at->centre.y;
    for (int i = 0; i < MOST_SLIDES && fabs(motion.y) > NEGLIGIBLE && advance(self, at, &motion, &hit); i++) {
        at->hit_ceiling |= rise > 0 && hit.normal.y < -CEILING_DIP;
        if (rise > 0 ? at->hit_ceiling : stand_on(self, at, &hit, &(karst_hit){0})) {
            return;
        }
        const karst_vec3 rest = {0, motion.y, 0};
        motion = vec3_along(rest, hit.normal, -vec3_dot(rest, hit.normal));
        if (vec3_dot(motion, last_normal) < 0) {
            motion = along_crease(rest, last_normal, hit.normal);
            // Steep faces that hold it between them are ground too, or it could never jump out.
            const bool is_gentle = fabs(motion.y) < fabs(rest.y) * (1 - self->least_floor_y * self->least_floor_y);
            if (rise < 0 && (is_gentle || (i == MOST_SLIDES - 1 && start - at->centre.y < SKIN))) {
                at->on_ground = true;
                return;
            }
        }
        last_normal = hit.normal;
    }
}

/** Whether it is deep enough in some water to swim. */
static bool find_water(const controller *self, const body *at, karst_water *water) {
    const karst_character *settings = self->settings;
    const karst_vec3 chest = vec3_along(at->centre, UP, (WADING_SHARE * settings->swim_depth - 0.5) * settings->height);
    return settings->gravity > 0 && settings->swim_depth > 0 && karst_water_at_point(self->terrain, chest, water) &&
           chest.y < water->level;
}

/** The velocity of a swimmer over the next seconds. The step is implicit, so a long one does not overshoot. */
static karst_vec3 swim(const controller *self, const body *at, const karst_water *water, karst_vec3 velocity,
                       double seconds) {
    const karst_character *settings = self->settings;
    const double gap = water->level - settings->swim_depth * settings->height - sole_height(self, at);
    const double surfacing = min_double(gap / (SURFACING_SECONDS + seconds), SURFACING_SPEED);
    return (karst_vec3){velocity.x * settings->swim_pace + water->flow.x,
                        (velocity.y + WATER_DRAG * seconds * surfacing) / (1 + WATER_DRAG * seconds),
                        velocity.z * settings->swim_pace + water->flow.z};
}

/** Returns the vertical speed afterwards. */
static double move(const controller *self, body *at, karst_vec3 velocity, double seconds) {
    const karst_character *settings = self->settings;
    karst_water water;
    at->swimming = find_water(self, at, &water);
    velocity = at->swimming ? swim(self, at, &water, velocity, seconds) : velocity;
    const double gravity = at->swimming ? 0 : settings->gravity;
    at->on_ground &= velocity.y <= 0 && gravity > 0;
    at->floor = at->on_ground ? at->floor : UP;
    const karst_vec3 wanted = vec3_scale(level_part(velocity), seconds);
    if (vec3_length(wanted) > NEGLIGIBLE) {
        walk(self, at, wanted);
    }
    if (at->on_ground) {
        body snapped = *at;
        const double drop = settings->snap_distance + 2 * SKIN;
        slide_vertically(self, &snapped, -drop);
        if (snapped.on_ground) {
            *at = snapped;
            return 0;
        }
    }
    const double speed = velocity.y - gravity * seconds;
    const double rise = (velocity.y + speed) / 2 * seconds;
    // Even at rest it sweeps a little, to find what it is stuck in.
    slide_vertically(self, at, fabs(rise) > 2 * NEGLIGIBLE ? rise : -2 * NEGLIGIBLE);
    return at->on_ground || (at->hit_ceiling && speed > 0) ? 0 : speed;
}

/** Whether a world has all the ground that a step could meet. */
static bool has_ground(const karst_world *world, const karst_character *character, double seconds) {
    const karst_vec3 from = character->position, to = vec3_along(from, character->velocity, seconds);
    const double radius = character->radius;
    const double drop = character->gravity * seconds * seconds / 2 + character->snap_distance;
    return karst_world_has_box(
        world, (karst_box){{min_double(from.x, to.x) - radius, min_double(from.y, to.y) - drop,
                            min_double(from.z, to.z) - radius},
                           {max_double(from.x, to.x) + radius, max_double(from.y, to.y) + character->height,
                            max_double(from.z, to.z) + radius}});
}

static karst_status check(const karst_character *character, double seconds, karst_error *error) {
    const karst_bounded limits[] = {{"radius", character->radius, 0.01, KARST_MAX_METRES},
                                    {"height", character->height, 2 * character->radius, KARST_MAX_METRES},
                                    {"step height", character->step_height, 0, KARST_MAX_METRES},
                                    {"greatest slope", character->max_slope, 0, 89},
                                    {"snap distance", character->snap_distance, 0, KARST_MAX_METRES},
                                    {"gravity", character->gravity, 0, KARST_MAX_METRES},
                                    {"swimming depth", character->swim_depth, 0, 1},
                                    {"swimming pace", character->swim_pace, 0, 1000},
                                    {"distance from the origin", vec3_length(character->position), 0, 1e15},
                                    {"speed", vec3_length(character->velocity), 0, 1e15},
                                    {"time step", seconds, 0, 3600}};
    const karst_bounded *bad = FIRST_OUT_OF_RANGE(limits);
    if (bad) {
        return KARST_FAIL_ARGUMENT(error, "a character's %s is %g; it must be from %g to %g", bad->name, bad->value,
                                   bad->low, bad->high);
    }
    return KARST_OK;
}

karst_status karst_character_step(karst_character *given, const karst_terrain *terrain, const karst_objects *objects,
                                  double seconds, karst_error *error) {
    if (!given || !terrain) {
        return KARST_FAIL_ARGUMENT(error, "karst_character_step needs a character and a terrain");
    }
    karst_character character;
    KARST_TRY(KARST_READ_DESC(karst_character, &character, given, error));
    KARST_TRY(check(&character, seconds, error));
    const karst_world *world = terrain->world;
    character.waiting = world && !has_ground(world, &character, seconds);
    if (character.waiting) {
        karst_desc_write(given, &character, sizeof character);
        return KARST_OK;
    }
    const controller self = {&character,
                             terrain,
                             objects,
                             {{0, character.height / 2 - character.radius, 0}, character.radius},
                             karst_cos_degrees(character.max_slope)};
    body at = {.centre = vec3_along(character.position, UP, character.height / 2),
               .floor = character.ground_normal.y >= self.least_floor_y && vec3_is_finite(character.ground_normal)
                            ? character.ground_normal
                            : UP,
               .on_ground = character.on_ground};
    // A long stride is cut into pieces, so that it follows the ground as short ones would.
    const double stride = vec3_length(level_part(character.velocity)) * seconds;
    const int pieces = (int)clamp_double(ceil(stride / character.radius), 1, MOST_PIECES);
    for (int i = 0; i < pieces; i++) {
        character.velocity.y = move(&self, &at, character.velocity, seconds / pieces);
    }
    character.position = vec3_along(at.centre, UP, -character.height / 2);
    character.on_ground = at.on_ground;
    character.hit_wall = at.hit_wall;
    character.hit_ceiling = at.hit_ceiling;
    character.swimming = at.swimming;
    character.ground_normal = at.floor;
    karst_desc_write(given, &character, sizeof character);
    return KARST_OK;
}
