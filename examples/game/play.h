/** The rules and the physics. They need only karst::core, so a server could run them. */
#ifndef STONES_PLAY_H
#define STONES_PLAY_H

#include <karst/karst.h>

#define STEP_SECONDS (1.0 / 120)
#define STONE_RADIUS 0.2
#define RING_RADIUS 3.0

enum { MOST_STONES = 32 };

typedef struct body {
    karst_vec3 position, velocity; /**< Of its centre. */
    bool is_resting;
} body;

typedef struct game {
    karst_terrain *terrain;
    double sea_level; /**< -INFINITY without a sea. */
    body player;
    body stones[MOST_STONES]; /**< The newest takes the place of the oldest. */
    int throw_count, score;
    karst_vec3 ring;
} game;

/** Stands the player on dry ground, with the ring to the north where there is room. */
game game_start(karst_terrain *terrain, const karst_environment_desc *environment);

/** One step of time. `walk` is the level velocity that the player wants. */
void game_step(game *self, karst_vec3 walk, bool jumps);

karst_vec3 game_eye(const game *self);

/** In each, `look` is a unit vector. This one finds the ground that the spade reaches. */
bool game_aim(const game *self, karst_vec3 look, karst_hit *hit);
karst_status game_dig(game *self, karst_vec3 look, karst_error *error);
void game_throw(game *self, karst_vec3 look);

#endif
