/** The rules. They need only karst::core, so a server could run them. */
#ifndef CAMP_PLAY_H
#define CAMP_PLAY_H

#include <karst/karst.h>

#define STEP_SECONDS (1.0 / 60)

enum { MOST_FIRES = 64 };

/** What the player asks for. */
typedef struct controls {
    karst_vec3 look; /**< A unit vector. */
    karst_vec2 walk; /**< Metres a second, east and north. */
    bool jumps, chops, digs, lights;
} controls;

/** Logs and fires are instances of scatter, so the terrain's save holds all that the player has done. */
typedef struct game {
    karst_terrain *terrain;
    karst_objects *objects;
    uint32_t tree_entry, log_entry, fire_entry;
    karst_instance fires[MOST_FIRES];
    int fire_count, log_count;
    karst_character player;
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

/** Stands the player at the origin of a world. Destroy `objects` when the game is over. */
void game_start(game *self, karst_terrain *terrain, const karst_scatter_desc *scatter);

/** Plays for STEP_SECONDS, saves any edit, and prints what happened. */
void game_step(game *self, const controls *input);

karst_vec3 game_eye(const game *self);

#endif
