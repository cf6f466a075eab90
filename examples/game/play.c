#include "play.h"

#include "vectors.h"

#include <stdio.h>

static const double GRAVITY = 9.81, JUMP_SPEED = 5.5, THROW_SPEED = 16, WATER_DRAG = 5;
static const double EYE_OVER_CENTRE = 0.8, REACH = 10, WADING_DEPTH = 1, RING_DISTANCE = 16;
static const double STEEPEST_FOOTING = 0.6; /**< The Y of the normal: about 53 degrees. */
static const double BOUNCE = 0.35, FRICTION = 0.7, RESTING_SPEED = 0.15;
static const karst_capsule PERSON = {{0, 0.55, 0}, 0.35}, STONE = {{0, 0, 0}, STONE_RADIUS};
static const karst_vec3 UP = {0, 1, 0}, DOWN = {0, -1, 0};

static void tell(const char *event, karst_vec3 at) {
    printf("%s at %.3f, %.3f, %.3f\n", event, at.x, at.y, at.z);
    fflush(stdout);
}

static karst_vec3 on_ground(const game *self, double x, double z) {
    return (karst_vec3){x, karst_height_at(self->terrain, x, z), z};
}

static bool is_over_terrain(const game *self, karst_vec3 at, double margin) {
    const karst_box bounds = karst_terrain_bounds(self->terrain);
    return at.x > bounds.min.x + margin && at.x < bounds.max.x - margin && at.z > bounds.min.z + margin &&
           at.z < bounds.max.z - margin;
}

static bool is_pleasant(const game *self, karst_vec3 at) {
    return is_over_terrain(self, at, RING_RADIUS) && at.y > self->sea_level + 3 &&
           karst_slope_at(self->terrain, at.x, at.z) < 20 && !karst_hole_at(self->terrain, at.x, at.z);
}

/** Tries bearings a golden angle apart, which never repeat. */
static void move_ring(game *self) {
    const karst_vec3 from = self->player.position;
    for (int attempt = 0; attempt < 64; attempt++) {
        const double bearing = 2.39996 * (self->score + attempt);
        self->ring = on_ground(self, from.x + RING_DISTANCE * sin(bearing), from.z + RING_DISTANCE * cos(bearing));
        if (is_pleasant(self, self->ring)) {
            break;
        }
    }
}

/** The first pleasant place on the way in from the south, or else the centre. */
static karst_vec3 find_start(const game *self) {
    const double south = karst_terrain_bounds(self->terrain).min.z;
    for (int percent = 80; percent > 0; percent--) {
        const karst_vec3 place = on_ground(self, 0, south * percent / 100);
        if (is_pleasant(self, place)) {
            return place;
        }
    }
    return on_ground(self, 0, 0);
}

game game_start(karst_terrain *terrain, const karst_environment_desc *environment) {
    game self = {.terrain = terrain, .sea_level = environment->sea ? environment->sea_level : -INFINITY};
    self.player.position = along(find_start(&self), UP, 1.2);
    move_ring(&self);
    return self;
}

/** Moves a body for one step, and slides it along what it meets. Returns whether it met anything. */
static bool move(const game *self, body *moving, const karst_capsule *shape, double bounce, double friction) {
    bool has_touched = false;
    double seconds = STEP_SECONDS;
    for (int contact = 0; contact < 4; contact++) {
        const double speed = length(moving->velocity);
        const karst_ray path = {moving->position, moving->velocity, speed * seconds};
        karst_hit hit;
        if (!karst_sweep_capsule(self->terrain, &path, shape, &hit)) {
            moving->position = along(moving->position, moving->velocity, seconds);
            break;
        }
        has_touched = true;
        moving->position = along(moving->position, moving->velocity, hit.distance / speed);
        seconds -= hit.distance / speed;
        if (hit.inside) { // Digging reshapes the ground nearby, which may close on a body.
            moving->position = along(moving->position, hit.normal, 0.01);
        }
        const double into = fmax(-dot(moving->velocity, hit.normal), 0);
        const karst_vec3 sliding = along(moving->velocity, hit.normal, into);
        const double kept = fmax(1 - friction * into / fmax(length(sliding), 1e-9), 0);
        moving->velocity = along(scaled(sliding, kept), hit.normal, bounce * into);
    }
    return has_touched;
}

static bool can_walk_to(const game *self, karst_vec3 at) {
    const double floor = karst_floor_at(self->terrain, at), deepest = self->sea_level - WADING_DEPTH;
    return is_over_terrain(self, at, 1) && floor >= fmin(deepest, karst_floor_at(self->terrain, self->player.position));
}

static void step_player(game *self, karst_vec3 walk, bool jumps) {
    body *player = &self->player;
    const karst_ray below = {player->position, DOWN, player->is_resting ? 0.3 : 0.01};
    karst_hit footing;
    const bool stands = (player->is_resting || player->velocity.y <= 0) &&
                        karst_sweep_capsule(self->terrain, &below, &PERSON, &footing) &&
                        footing.normal.y > STEEPEST_FOOTING;
    if (stands) {
        player->position.y += footing.inside ? 0.01 : -footing.distance;
        player->velocity.y = jumps ? JUMP_SPEED : 0;
    } else {
        player->velocity.y -= GRAVITY * STEP_SECONDS;
    }
    if (stands && !player->is_resting) {
        tell("Standing", game_eye(self));
    }
    player->is_resting = stands && !jumps;
    walk = scaled(walk, can_walk_to(self, along(player->position, walk, STEP_SECONDS)));
    player->velocity.x = walk.x;
    player->velocity.z = walk.z;
    move(self, player, &PERSON, 0, 0);
    if (player->position.y < karst_terrain_bounds(self->terrain).min.y - 100) { // Through a hole.
        *player = (body){.position = along(find_start(self), UP, 1.2)};
    }
}

static void step_stone(game *self, body *stone) {
    stone->velocity.y -= GRAVITY * STEP_SECONDS;
    if (stone->position.y < self->sea_level) {
        stone->velocity = scaled(stone->velocity, 1 - WATER_DRAG * STEP_SECONDS);
    }
    stone->is_resting = move(self, stone, &STONE, BOUNCE, FRICTION) && length(stone->velocity) < RESTING_SPEED;
    if (stone->is_resting) {
        tell("Landed", stone->position);
        if (hypot(stone->position.x - self->ring.x, stone->position.z - self->ring.z) < RING_RADIUS) {
            tell("Scored", self->ring);
            self->score++;
            move_ring(self);
        }
    }
}

void game_step(game *self, karst_vec3 walk, bool jumps) {
    step_player(self, walk, jumps);
    for (int i = 0; i < self->throw_count && i < MOST_STONES; i++) {
        if (!self->stones[i].is_resting) {
            step_stone(self, &self->stones[i]);
        }
    }
}

karst_vec3 game_eye(const game *self) {
    return along(self->player.position, UP, EYE_OVER_CENTRE);
}

bool game_aim(const game *self, karst_vec3 look, karst_hit *hit) {
    return karst_raycast(self->terrain, &(karst_ray){game_eye(self), look, REACH}, hit);
}

karst_status game_dig(game *self, karst_vec3 look, karst_error *error) {
    karst_hit hit;
    if (!game_aim(self, look, &hit)) {
        return KARST_OK;
    }
    // Voxels are as far apart as the samples, and a smaller ball would fall between them.
    const karst_terrain_info *info = karst_terrain_get_info(self->terrain);
    karst_dab_desc ball = karst_dab_desc_default();
    ball.tool = KARST_TOOL_DIG;
    ball.radius = fmax(2, 1.5 * fmax(info->spacing_x, info->spacing_z));
    ball.position = karst_world_to_local(self->terrain, along(hit.point, look, -0.4 * ball.radius));
    karst_status status = karst_terrain_dab(self->terrain, &ball, error);
    status = status == KARST_OK ? karst_terrain_commit(self->terrain, error) : status;
    if (status == KARST_OK) {
        tell("Dug", hit.point);
        for (int i = 0; i < MOST_STONES; i++) {
            body *stone = &self->stones[i];
            stone->is_resting &= length(along(stone->position, hit.point, -1)) > 3 * ball.radius;
        }
    }
    return status;
}

void game_throw(game *self, karst_vec3 look) {
    self->stones[self->throw_count++ % MOST_STONES] =
        (body){.position = along(game_eye(self), DOWN, 0.3), .velocity = scaled(look, THROW_SPEED)};
}
