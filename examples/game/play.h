/** The rules. They need only karst::core, so a server could run them. */
#ifndef CAMP_PLAY_H
#define CAMP_PLAY_H

#include <karst/karst.h>

#define STEP_SECONDS (1.0 / 60)

enum { MOST_FIRES = 64 };

/** What the player asks for. */
typedef struct controls {
    karst_vec2 walk; /**< Metres a second, east and north. */
    bool jumps, chops, digs, lights;
} controls;

/** What is saved beside the terrain's edits. */
typedef struct progress {
    karst_vec3 position, fires[MOST_FIRES];
    double bearing, pitch;
    int fire_count, wood;
} progress;

typedef struct game {
    karst_terrain *terrain;
    karst_objects *objects;
    karst_character player;
    progress progress;
    const char *activity;
    double rest_seconds; /**< Until the player can use a tool again. */
} game;

/** Ends the program with the message in `error`, unless `status` is KARST_OK. */
void must(karst_status status);
extern karst_error error;

static inline karst_vec3 along(karst_vec3 from, karst_vec3 direction, double distance) {
    return (karst_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                        from.z + direction.z * distance};
}

static inline karst_vec3 above(karst_vec3 point, double height) {
    return (karst_vec3){point.x, point.y + height, point.z};
}

/** Goes on from the terrain's saved game, or starts at the origin. Destroy `objects` when the game is over. */
void game_start(game *self, karst_terrain *terrain, const karst_scatter_desc *scatter);

/** Plays for STEP_SECONDS, saves any edit, and prints what happened. */
void game_step(game *self, const controls *input);

void game_save(game *self);

/** From the player's eye, as far as an arm reaches. */
karst_ray game_aim(const game *self);

#endif
