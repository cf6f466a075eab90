/** An authoritative server: it streams the map, turns its players' intents into edits, and keeps the saved game. */
#include "wire.h"

#include <inttypes.h>
#include <karst/files.h>
#include <karst/sculpt.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PLAYERS = 32, TICK_MILLISECONDS = 50, TICKS_A_SAVE = 20, SIGHT_CELLS = 64 };
static const double REACH_METRES = 20, DIG_METRES = 3;

typedef struct server {
    karst_terrain *terrain;
    struct pollfd sockets[MAX_PLAYERS + 1]; /**< One for each player, or -1; the last one listens. */
    karst_vec3 places[MAX_PLAYERS];
    int dig_count; /**< In this tick. */
    bool is_unsaved;
} server;

static volatile sig_atomic_t is_stopping;

static void stop(int signal_number) {
    is_stopping = signal_number;
}

static void drop(server *game, int player) {
    close(game->sockets[player].fd);
    game->sockets[player].fd = -1;
}

static void admit(server *game) {
    const int peer = accept(game->sockets[MAX_PLAYERS].fd, NULL, NULL);
    const struct timeval patience = {.tv_sec = 1}; // A client that stalls is dropped.
    setsockopt(peer, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(peer, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    for (int player = 0; player < MAX_PLAYERS; player++) {
        if (game->sockets[player].fd < 0) {
            game->sockets[player].fd = peer;
            game->places[player] = (karst_vec3){NAN, NAN, NAN}; // Nothing is in reach until it says where it is.
            return;
        }
    }
    close(peer);
}

/** Sends what has been changed around a place, and nothing of the rest of the map. */
static bool send_surroundings(const server *game, int peer, karst_vec3 place) {
    const karst_vec2 sample = karst_point_to_sample(game->terrain, place.x, place.z);
    if (!(fabs(sample.x) < KARST_MAX_WORLD_SAMPLES && fabs(sample.z) < KARST_MAX_WORLD_SAMPLES)) {
        return false;
    }
    const karst_region cells = {(int32_t)sample.x - SIGHT_CELLS, (int32_t)sample.z - SIGHT_CELLS, 2 * SIGHT_CELLS,
                                2 * SIGHT_CELLS};
    update news = {.hash = karst_terrain_hash(game->terrain)};
    const bool is_sent =
        karst_terrain_encode_region(game->terrain, cells, NULL, 0, &news.size, NULL) == KARST_OK &&
        (news.bytes = malloc(news.size)) != NULL &&
        karst_terrain_encode_region(game->terrain, cells, news.bytes, news.size, &news.size, NULL) == KARST_OK &&
        send_update(peer, news);
    free(news.bytes);
    return is_sent;
}

/** Returns whether the player stays. A dig that Karst refuses is not queued, and harms nobody else's. */
static bool obey(server *game, int player) {
    intent request;
    if (!receive_intent(game->sockets[player].fd, &request)) {
        return false;
    }
    karst_vec3 *place = &game->places[player];
    if (request.kind == INTENT_GO) {
        *place = request.place;
        return send_surroundings(game, game->sockets[player].fd, request.place);
    }
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = KARST_TOOL_DIG;
    dab.position = request.place;
    dab.radius = DIG_METRES;
    const bool is_in_reach = hypot(request.place.x - place->x, request.place.z - place->z) <= REACH_METRES;
    game->dig_count += is_in_reach && karst_terrain_dab(game->terrain, &dab, NULL) == KARST_OK;
    return true;
}

static int64_t milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void take_intents(server *game) {
    const int64_t end = milliseconds() + TICK_MILLISECONDS;
    for (int64_t left = TICK_MILLISECONDS; left > 0 && poll(game->sockets, MAX_PLAYERS + 1, (int)left) > 0;
         left = end - milliseconds()) {
        for (int player = 0; player < MAX_PLAYERS; player++) {
            if (game->sockets[player].revents && !obey(game, player)) {
                drop(game, player);
            }
        }
        if (game->sockets[MAX_PLAYERS].revents) {
            admit(game);
        }
    }
}

/** The packet is made before the commit, which empties the queue, and sent after it, once it is known to apply. */
static void commit_and_send(server *game) {
    karst_error error = {.message = "out of memory"};
    update news = {.size = karst_terrain_encode_edits(game->terrain, NULL, 0)};
    news.bytes = malloc(news.size);
    require(news.bytes ? KARST_OK : KARST_OUT_OF_MEMORY, &error);
    karst_terrain_encode_edits(game->terrain, news.bytes, news.size);
    require(karst_terrain_commit(game->terrain, &error), &error);
    news.hash = karst_terrain_hash(game->terrain);
    for (int player = 0; player < MAX_PLAYERS; player++) {
        if (game->sockets[player].fd >= 0 && !send_update(game->sockets[player].fd, news)) {
            drop(game, player);
        }
    }
    free(news.bytes);
    printf("%d dug in one tick: hash %016" PRIx64 "\n", game->dig_count, news.hash);
    game->dig_count = 0;
    game->is_unsaved = true;
}

static void save(server *game) {
    karst_error error;
    require(karst_save_write(game->terrain, &error), &error);
    printf("saved: hash %016" PRIx64 "\n", karst_terrain_hash(game->terrain));
    game->is_unsaved = false;
}

static bool start_listening(server *game, const char *port) {
    struct sockaddr_in address = loopback_address(port);
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 || listen(listener, MAX_PLAYERS) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        perror("cannot listen");
        return false;
    }
    for (int i = 0; i <= MAX_PLAYERS; i++) {
        game->sockets[i] = (struct pollfd){.fd = i < MAX_PLAYERS ? -1 : listener, .events = POLLIN};
    }
    printf("listening on port %d: hash %016" PRIx64 "\n", ntohs(address.sin_port), karst_terrain_hash(game->terrain));
    return true;
}

int main(int count, char **arguments) {
    if (count != 4) {
        fputs("usage: dig_server MAP.terrain.json GAME.save PORT (0 takes a free one)\n", stderr);
        return EXIT_FAILURE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    karst_error error;
    karst_world *world;
    require(karst_world_load(arguments[1], NULL, &world, &error), &error);
    server game = {.terrain = karst_world_get_terrain(world)};
    require(karst_save_open(game.terrain, arguments[2], KARST_SAVE_WRITE, &error), &error);
    const bool is_listening = start_listening(&game, arguments[3]);
    for (uint64_t tick = 1; is_listening && !is_stopping; tick++) {
        take_intents(&game);
        if (game.dig_count > 0) {
            commit_and_send(&game);
        }
        if (game.is_unsaved && tick % TICKS_A_SAVE == 0) {
            save(&game);
        }
    }
    if (game.is_unsaved) {
        save(&game);
    }
    karst_world_close(world);
    return is_listening ? EXIT_SUCCESS : EXIT_FAILURE;
}
