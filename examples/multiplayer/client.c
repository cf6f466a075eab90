/** A client with a keyboard for a player: it sends intents, and applies whatever the server sends back. */
#include "wire.h"

#include <inttypes.h>
#include <karst/files.h>
#include <karst/query.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/** Returns false at the end of the input. */
static bool read_command(const karst_terrain *terrain, int server, karst_vec3 *place) {
    char line[256];
    if (!fgets(line, sizeof line, stdin)) {
        return false;
    }
    const bool digs = strncmp(line, "dig ", 4) == 0;
    if (!digs && strncmp(line, "go ", 3) != 0) {
        puts("type go X Z, and then dig X Z within 20 m of there");
        return true;
    }
    char *rest;
    const double x = strtod(strchr(line, ' '), &rest);
    const double z = strtod(rest, NULL);
    const intent request = {digs ? INTENT_DIG : INTENT_GO, {x, karst_height_at(terrain, x, z), z}};
    *place = digs ? *place : request.place;
    const bool is_sent = send_intent(server, request);
    printf("sent %s", line);
    return is_sent;
}

/** The hashes agree once this client has been wherever the ground was changed before it joined. */
static bool apply_update(karst_terrain *terrain, int server, karst_vec3 place) {
    update news;
    const bool arrived = receive_update(server, &news);
    if (arrived) {
        karst_error error;
        require(karst_terrain_decode_edits(terrain, news.bytes, news.size, &error), &error);
        require(karst_terrain_commit(terrain, &error), &error);
        const uint64_t hash = karst_terrain_hash(terrain);
        printf("standing at %.1f m; %s: hash %016" PRIx64 "\n", karst_height_at(terrain, place.x, place.z),
               hash == news.hash ? "has all edits" : "lacks distant edits", hash);
    }
    free(news.bytes);
    return arrived;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: dig_client MAP.terrain.json PORT\n", stderr);
        return EXIT_FAILURE;
    }
    setvbuf(stdin, NULL, _IONBF, 0); // A line that waited in a buffer would not wake poll().
    setvbuf(stdout, NULL, _IOLBF, 0);
    const struct sockaddr_in address = loopback_address(arguments[2]);
    const int server = socket(AF_INET, SOCK_STREAM, 0);
    karst_error error;
    karst_terrain *terrain;
    require(karst_terrain_load(arguments[1], NULL, &terrain, &error), &error);
    const bool is_connected = server >= 0 && connect(server, (const struct sockaddr *)&address, sizeof address) == 0;
    if (!is_connected) {
        perror("cannot reach the server");
    }
    karst_vec3 place = {0};
    struct pollfd inputs[] = {{.fd = server, .events = POLLIN}, {.fd = STDIN_FILENO, .events = POLLIN}};
    for (bool goes_on = is_connected; goes_on && poll(inputs, 2, -1) > 0;) {
        goes_on = inputs[0].revents ? apply_update(terrain, server, place) : read_command(terrain, server, &place);
    }
    karst_terrain_destroy(terrain);
    return is_connected ? EXIT_SUCCESS : EXIT_FAILURE;
}
