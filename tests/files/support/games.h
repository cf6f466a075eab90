/** A small map, and seeded play on it, for the tests of saved games. */
#ifndef KARST_TESTS_FILES_SUPPORT_GAMES_H
#define KARST_TESTS_FILES_SUPPORT_GAMES_H

#include "karst/files.h"
#include "support/scratch.h"

#define GAME "game.save"

/** Hills with two layers, a metre between samples. Its pointers last. */
karst_terrain_desc game_map(uint32_t samples);
/** That map at 129 samples, held whole. */
karst_terrain *new_game(void);
/** The same, with GAME over it. */
karst_terrain *open_game(karst_save_mode mode);

/** Commits a few dabs of any tool and a brush. The same round always makes the same edits. */
void play_round(karst_terrain *terrain, int round);
void save_game(karst_terrain *terrain);

/** Of the edits and of the ground that they made, in a terrain that is held whole. */
uint64_t game_hash(const karst_terrain *terrain);
/** That hash after rounds 1 to `count`, played with no saved game. */
uint64_t hash_after_rounds(int count);
/** That hash as a new reader of GAME finds it. */
uint64_t saved_hash(void);

#endif
