#include "play.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double EYE_HEIGHT = 1.7, CHEST_HEIGHT = 1.1, FLOATING_DEPTH = 1.3, JUMP_SPEED = 5;
static const double REACH = 3, DIG_RADIUS = 2, TOOL_SECONDS = 0.5;
static const char WALKING[] = "Walking", SWIMMING[] = "Swimming", CAVING[] = "Caving";

karst_error error;

void must(karst_status status) {
    if (status != KARST_OK) {
        char text[KARST_ERROR_TEXT_SIZE];
        fprintf(stderr, "%s\n", karst_error_format(&error, text, sizeof text));
        exit(EXIT_FAILURE);
    }
}

static void tell(const char *event, karst_vec3 at) {
    printf("%s at %.2f, %.2f, %.2f\n", event, at.x, at.y, at.z);
    fflush(stdout);
}

static uint32_t find_entry(const game *self, const char *name) {
    const int32_t entry = karst_scatter_find_entry(karst_objects_get_scatter(self->objects), name);
    if (entry < 0) {
        fprintf(stderr, "the map needs a scatter entry named \"%s\"\n", name);
        exit(EXIT_FAILURE);
    }
    return (uint32_t)entry;
}

static void find_logs_and_fires(game *self) {
    const karst_scatter *scatter = karst_objects_get_scatter(self->objects);
    const karst_vec2 corner = {-INFINITY, -INFINITY}, opposite = {INFINITY, INFINITY};
    self->log_count = (int)karst_scatter_query(scatter, self->log_entry, corner, opposite, NULL, 0);
    const uint64_t count = karst_scatter_query(scatter, self->fire_entry, corner, opposite, self->fires, MOST_FIRES);
    self->fire_count = count < MOST_FIRES ? (int)count : MOST_FIRES;
}

void game_start(game *self, karst_terrain *terrain, const karst_scatter_desc *scatter) {
    *self = (game){.terrain = terrain, .player = karst_character_default(), .activity = ""};
    must(karst_world_wait_for_area(karst_terrain_get_world(terrain), (karst_vec2){-50, -50}, (karst_vec2){50, 50},
                                   &error));
    self->player.position.y = karst_height_at(terrain, 0, 0);
    must(karst_objects_create(terrain, scatter, &self->objects, &error));
    self->tree_entry = find_entry(self, "trees");
    self->log_entry = find_entry(self, "logs");
    self->fire_entry = find_entry(self, "fires");
    find_logs_and_fires(self);
    for (int i = 0; i < self->fire_count; i++) {
        tell("Still burning", self->fires[i].position);
    }
}

karst_vec3 game_eye(const game *self) {
    return above(self->player.position, EYE_HEIGHT);
}

static bool is_in_cave(const game *self, karst_vec3 point) {
    return point.y < karst_height_at(self->terrain, point.x, point.z) && !karst_solid_at(self->terrain, point);
}

static void move(game *self, const controls *input) {
    karst_character *player = &self->player;
    karst_water water;
    const bool swims = karst_water_at(self->terrain, player->position.x, player->position.z, &water) &&
                       karst_under_water(self->terrain, above(player->position, CHEST_HEIGHT));
    if (swims) {
        const double rise = water.level - FLOATING_DEPTH - player->position.y;
        player->velocity = (karst_vec3){input->walk.x / 2 + water.flow.x, 4 * rise, input->walk.z / 2 + water.flow.z};
    } else {
        const double up = input->jumps && player->on_ground ? JUMP_SPEED : player->velocity.y;
        player->velocity = (karst_vec3){input->walk.x, up, input->walk.z};
    }
    player->gravity = swims ? 0 : 9.81;
    must(karst_character_step(player, self->terrain, self->objects, STEP_SECONDS, &error));

    const char *on_foot = is_in_cave(self, game_eye(self)) ? CAVING : WALKING, *activity = swims ? SWIMMING : on_foot;
    if (activity != self->activity) {
        self->activity = activity;
        tell(activity, player->position);
    }
}

static void place(game *self, uint32_t entry, const karst_instance_desc *desc) {
    must(karst_scatter_place(karst_objects_get_scatter(self->objects), self->terrain, NULL, entry, desc, NULL, &error));
}

static void finish_edit(game *self, const char *event, karst_vec3 at) {
    must(karst_terrain_commit(self->terrain, &error));
    must(karst_terrain_save(self->terrain, &error));
    find_logs_and_fires(self);
    self->rest_seconds = TOOL_SECONDS;
    tell(event, at);
}

static void fell(game *self, karst_object tree, karst_vec3 at) {
    must(karst_scatter_remove(karst_objects_get_scatter(self->objects), self->terrain, NULL, tree.entry, tree.id,
                              &error));
    karst_instance_desc trunk = karst_instance_desc_default();
    trunk.position = at;
    place(self, self->log_entry, &trunk);
    finish_edit(self, "Felled", at);
}

static void dig(game *self, karst_vec3 at) {
    karst_dab_desc ball = karst_dab_desc_default();
    ball.tool = KARST_TOOL_DIG;
    ball.position = at;
    ball.radius = DIG_RADIUS;
    must(karst_terrain_dab(self->terrain, &ball, &error));
    finish_edit(self, "Dug", at);
}

static void light_fire(game *self, karst_vec3 over) {
    karst_instance_desc fire = karst_instance_desc_default();
    fire.on_ground = false; // That would put it on top of the hill.
    fire.position = (karst_vec3){over.x, karst_floor_at(self->terrain, over), over.z};
    place(self, self->fire_entry, &fire);
    finish_edit(self, "Lit", fire.position);
}

static void use_tools(game *self, const controls *input) {
    const karst_ray aim = {game_eye(self), input->look, REACH};
    const bool has_wood = self->fire_count < self->log_count && self->fire_count < MOST_FIRES;
    karst_hit hit;
    karst_object object;
    const bool reaches = karst_objects_raycast(self->objects, &aim, &hit, &object);
    const karst_vec3 ahead = along(aim.origin, aim.direction, (reaches ? hit.distance : REACH) / 2);
    if (input->lights && has_wood && is_in_cave(self, ahead)) {
        light_fire(self, ahead);
    } else if (input->chops && reaches && object.entry == self->tree_entry) {
        fell(self, object, hit.point);
    } else if (input->digs && reaches && object.entry == KARST_NO_ENTRY) {
        dig(self, hit.point);
    }
}

void game_step(game *self, const controls *input) {
    // A player who has outrun the streaming waits for it, as coarse ground has no caves.
    const karst_vec3 feet = self->player.position;
    if (!karst_world_has_point(karst_terrain_get_world(self->terrain), feet.x, feet.z)) {
        return;
    }
    must(karst_objects_update(self->objects, &error));
    move(self, input);
    self->rest_seconds -= STEP_SECONDS;
    if (self->rest_seconds <= 0) {
        use_tools(self, input);
    }
}
