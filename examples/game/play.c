#include "play.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double EYE_HEIGHT = 1.7, JUMP_SPEED = 5;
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

void game_start(game *self, karst_terrain *terrain, const karst_scatter_desc *scatter) {
    *self = (game){.terrain = terrain, .player = karst_character_default(), .activity = "Waiting"};
    self->progress.position.y = karst_height_at(terrain, 0, 0);
    must(karst_save_get_value(terrain, "progress", &self->progress, sizeof self->progress, NULL, &error));
    self->player.position = self->progress.position;
    must(karst_objects_create(terrain, scatter, &self->objects, &error));
    for (int i = 0; i < self->progress.fire_count; i++) {
        tell("Still burning", self->progress.fires[i]);
    }
}

void game_save(game *self) {
    self->progress.position = self->player.position;
    must(karst_save_set_value(self->terrain, "progress", &self->progress, sizeof self->progress, &error));
    must(karst_save_write(self->terrain, &error));
}

karst_ray game_aim(const game *self) {
    return (karst_ray){above(self->player.position, EYE_HEIGHT),
                       karst_compass_direction(self->progress.bearing, self->progress.pitch), REACH};
}

static bool is_in_cave(const game *self, karst_vec3 point) {
    return karst_ceiling_at(self->terrain, point) < INFINITY;
}

static void finish_edit(game *self, const char *event, karst_vec3 at) {
    must(karst_terrain_commit(self->terrain, &error));
    game_save(self);
    self->rest_seconds = TOOL_SECONDS;
    tell(event, at);
}

static void fell(game *self, karst_object tree, karst_vec3 at) {
    karst_instance_desc trunk = karst_instance_desc_default();
    trunk.position = at;
    must(karst_objects_remove(self->objects, tree, &error));
    must(karst_objects_place(self->objects, "logs", &trunk, NULL, &error));
    self->progress.wood++;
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

static void light_fire(game *self, karst_vec3 at) {
    at.y = karst_floor_at(self->terrain, at);
    self->progress.fires[self->progress.fire_count++] = at;
    self->progress.wood--;
    finish_edit(self, "Lit", at);
}

static void use_tools(game *self, const controls *input) {
    const karst_ray aim = game_aim(self);
    karst_hit hit;
    karst_object object;
    const bool reaches = karst_objects_raycast(self->objects, &aim, &hit, &object);
    const karst_vec3 ahead = along(aim.origin, aim.direction, (reaches ? hit.distance : REACH) / 2);
    if (input->lights && self->progress.wood > 0 && self->progress.fire_count < MOST_FIRES && is_in_cave(self, ahead)) {
        light_fire(self, ahead);
    } else if (input->chops && strcmp(karst_objects_name(self->objects, object), "trees") == 0) {
        fell(self, object, hit.point);
    } else if (input->digs && reaches && object.entry == KARST_NO_ENTRY) {
        dig(self, hit.point);
    }
}

void game_step(game *self, const controls *input) {
    karst_character *player = &self->player;
    const bool jumps = input->jumps && (player->on_ground || player->swimming);
    player->velocity = (karst_vec3){input->walk.x, jumps ? JUMP_SPEED : player->velocity.y, input->walk.z};
    must(karst_objects_update(self->objects, &error));
    must(karst_character_step(player, self->terrain, self->objects, STEP_SECONDS, &error));
    if (player->waiting) {
        return;
    }
    const char *on_foot = is_in_cave(self, game_aim(self).origin) ? CAVING : WALKING;
    const char *activity = player->swimming ? SWIMMING : on_foot;
    if (activity != self->activity) {
        self->activity = activity;
        tell(activity, player->position);
    }
    self->rest_seconds -= STEP_SECONDS;
    if (self->rest_seconds <= 0) {
        use_tools(self, input);
    }
}
