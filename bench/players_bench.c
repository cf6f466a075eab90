/**
 * A server: 32 players roam an unbaked 8 km map and edit it, with a save every 2,048 edits, and then it restarts. No
 * other library does this work, so the rows are against goals. An argument replaces the number of edits.
 */
#include "karst/files.h"
#include "karst/karst.h"
#include "support/harness.h"
#include "support/map.h"
#include "support/process.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define FOLDER KARST_BINARY_DIR "/bench/players.tmp"
#define DOCUMENT FOLDER "/map.terrain.json"
#define SAVE FOLDER "/game.save"
#define MEBIBYTE 1048576.0

enum { PLAYERS = 32, DEFAULT_EDITS = 100000, TICKS_A_SAVE = 64, DETAIL_RADIUS = 64, HALF_RANGE = 3900 };

typedef struct player_group {
    karst_world *world;
    karst_terrain *terrain;
    karst_focus players[PLAYERS];
    double headings[PLAYERS];
    uint64_t seed;
} player_group;

static void open_game(player_group *self) {
    MUST(karst_world_load(DOCUMENT, NULL, &self->world, &error));
    self->terrain = karst_world_get_terrain(self->world);
    MUST(karst_save_open(self->terrain, SAVE, KARST_SAVE_WRITE, &error));
}

/** A step of 1 m on a wandering course, which turns back at the map's edge, and an edit of radius 3 m nearby. */
static void play(player_group *self, int player) {
    static const karst_tool TOOLS[] = {KARST_TOOL_DIG,   KARST_TOOL_DIG,   KARST_TOOL_DIG,     KARST_TOOL_BUILD,
                                       KARST_TOOL_RAISE, KARST_TOOL_LOWER, KARST_TOOL_FLATTEN, KARST_TOOL_SMOOTH,
                                       KARST_TOOL_PAINT, KARST_TOOL_PAINT};
    karst_vec3 *at = &self->players[player].position;
    double *heading = &self->headings[player];
    *heading = fmax(fabs(at->x), fabs(at->z)) > HALF_RANGE ? atan2(-at->z, -at->x)
                                                           : *heading + bench_random(&self->seed, -0.2, 0.2);
    at->x += cos(*heading);
    at->z += sin(*heading);
    at->y = karst_height_at(self->terrain, at->x, at->z);

    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = TOOLS[(int)bench_random(&self->seed, 0, 10)];
    dab.position.x = at->x + bench_random(&self->seed, -3, 3);
    dab.position.z = at->z + bench_random(&self->seed, -3, 3);
    dab.position.y = karst_height_at(self->terrain, dab.position.x, dab.position.z);
    dab.radius = 3;
    dab.layer = 3;
    MUST(karst_terrain_dab(self->terrain, &dab, &error));
}

static void run_game(player_group *self, long ticks) {
    const karst_world_info *info = karst_world_get_info(self->world);
    const double start = bench_now();
    double saving = 0, longest_save = 0;
    size_t most = 0;
    long coarse = 0;
    for (long tick = 1; tick <= ticks; tick++) {
        for (int i = 0; i < PLAYERS; i++) {
            play(self, i);
            coarse += !karst_world_has_point(self->world, self->players[i].position.x, self->players[i].position.z);
        }
        MUST(karst_terrain_commit(self->terrain, &error));
        MUST(karst_world_set_focus(self->world, self->players, PLAYERS, &error));
        MUST(karst_world_update(self->world, &error));
        most = info->memory > most ? info->memory : most;
        if (tick % TICKS_A_SAVE == 0 || tick == ticks) {
            const double before = bench_now();
            MUST(karst_save_write(self->terrain, &error));
            saving += bench_now() - before;
            longest_save = fmax(longest_save, bench_now() - before);
        }
    }
    const double seconds = bench_now() - start;
    const double edits = (double)ticks * PLAYERS;
    struct rusage usage = {0};
    struct stat file = {0};
    bench_require(getrusage(RUSAGE_SELF, &usage) == 0 && stat(SAVE, &file) == 0, "cannot measure the game");
    printf("  %.0f edits in %.1f s, %.3f ms each; %.1f%% were made without full detail underfoot\n", edits, seconds,
           1e3 * seconds / edits, 100 * (double)coarse / edits);
    printf("  saves took %.1f s in all, and at most %.0f ms; the file has %.0f MiB\n", saving, 1e3 * longest_save,
           (double)file.st_size / MEBIBYTE);
    bench_figure("players-memory", (double)most / MEBIBYTE, "MiB", (double)info->budget / MEBIBYTE,
                 "the process had %.0f MiB at the peak", (double)usage.ru_maxrss / 1024);
}

static double height_under(const player_group *self, int player) {
    const karst_vec2 at = {self->players[player].position.x, self->players[player].position.z};
    MUST(karst_world_wait_for_area(self->world, at, at, &error));
    return karst_height_at(self->terrain, at.x, at.z);
}

static void restart(player_group *self) {
    const uint64_t hash = karst_terrain_hash(self->terrain);
    double heights[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        heights[i] = height_under(self, i);
    }
    karst_world_close(self->world);

    const double start = bench_now();
    open_game(self);
    const double opened = bench_now() - start;
    double first = 0;
    for (int i = 0; i < PLAYERS; i++) {
        bench_require(height_under(self, i) == heights[i], "the ground under player %d has changed", i);
        first = i == 0 ? bench_now() - start : first;
    }
    const double all = bench_now() - start;
    bench_require(karst_terrain_hash(self->terrain) == hash, "the restart changed the hash");
    bench_figure("players-restart", first, "s", 1,
                 "to full detail under one player; open in %.3f s, and under all in %.2f s", opened, all);
}

int main(int count, char **arguments) {
    const long edits = count > 1 ? strtol(arguments[1], NULL, 10) : DEFAULT_EDITS;
    bench_require(edits >= PLAYERS, "give the number of edits, from %d", PLAYERS);
    BENCH_RUN("rm", "-rf", FOLDER);
    MUST(karst_folder_create(FOLDER, &error));
    bench_write_map(DOCUMENT, 8193, false);

    player_group server = {.seed = 5};
    open_game(&server);
    for (int i = 0; i < PLAYERS; i++) {
        server.players[i].position.x = bench_random(&server.seed, -HALF_RANGE, HALF_RANGE);
        server.players[i].position.z = bench_random(&server.seed, -HALF_RANGE, HALF_RANGE);
        server.players[i].radius = DETAIL_RADIUS;
        server.headings[i] = bench_random(&server.seed, 0, 2 * M_PI);
    }
    MUST(karst_world_set_focus(server.world, server.players, PLAYERS, &error));
    MUST(karst_world_wait(server.world, &error));
    run_game(&server, edits / PLAYERS);
    restart(&server);
    karst_world_close(server.world);
    BENCH_RUN("rm", "-rf", FOLDER);
    return 0;
}
