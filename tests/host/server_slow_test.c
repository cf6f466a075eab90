/**
 * A server and eight clients, each a process, which are killed at random moments of a game. Ticks are simulated, and
 * run as fast as all can keep up. The game lasts a minute, or an hour under `make soak`, which sets KARST_SOAK.
 *
 * Each client compares its hash with the server's after every packet, and the server compares the ground, water and
 * trees that each client sees with its own. At the end a terrain that was never killed, streamed or saved replays the
 * server's packets, and must equal the saved game.
 */
#include "karst/character.h"
#include "karst/files.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAP "map.terrain.json"
#define GAME "game.save"
#define PACKETS "packets"

enum { PLAYERS = 8, SERVER = PLAYERS, TICKS_A_SECOND = 20, TICKS_AN_EDIT = 80, TICKS_A_LOOK = 200, CELLS = 512 };
enum { TICKS_A_LIFE = 3000, SIGHT = 12, ROAM = 150, SERVER_BUDGET = 24 << 20 };

static const char DOCUMENT[] =
    "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": 129, \"detail\": {\"spacing\": 1},"
    " \"size\": {\"width\": 512, \"depth\": 512, \"height\": 40}, \"noise\": {\"type\": \"gradient\", \"octaves\": 4},"
    " \"layers\": [{\"name\": \"grass\"}, {\"name\": \"rock\"}, {\"name\": \"mud\"}],"
    " \"splatRules\": [{\"layer\": \"rock\", \"slope\": [35, 90]}, {\"layer\": \"mud\", \"waterDepth\": [0, null]}],"
    " \"water\": {\"basins\": {\"minArea\": 300}, \"rivers\": {\"catchment\": 6000}},"
    " \"scatter\": [{\"name\": \"pines\", \"mesh\": \"pine\", \"density\": 0.02}]}";

/** In memory that all the processes share. */
static volatile struct game_tally {
    long tick, saved_tick; /**< The second is of the last save that returned. */
    long edits, looks, wet_looks, joins;
} * tally;

static long last_tick;
static int listener;
static karst_error error;

typedef struct machine {
    karst_document *document;
    karst_world *world; /**< NULL on one that holds the map whole. */
    karst_terrain *terrain;
    karst_objects *objects;
} machine;

static machine boot(bool streams) {
    machine self = {0};
    karst_world_desc desc = karst_world_desc_default();
    desc.budget = SERVER_BUDGET;
    assert_ok(karst_document_load(MAP, NULL, &self.document, &error), &error);
    assert_ok(streams ? karst_document_stream(self.document, &desc, &self.world, &error)
                      : karst_document_build(self.document, &self.terrain, &error),
              &error);
    self.terrain = streams ? karst_world_get_terrain(self.world) : self.terrain;
    const karst_scatter_desc *scatter = karst_document_get_info(self.document)->scatter;
    assert_ok(karst_objects_create(self.terrain, scatter, &self.objects, &error), &error);
    return self;
}

static void shut_down(const machine *self) {
    karst_objects_destroy(self->objects);
    karst_world_close(self->world);
    karst_terrain_destroy(self->world ? NULL : self->terrain);
    karst_document_destroy(self->document);
}

/** What a machine sees around a place. */
typedef struct outlook {
    uint64_t ground, trees;
    double water;
} outlook;

static bool add_tree(void *sum, const karst_instance *tree) {
    *(uint64_t *)sum += tree->id * (uint64_t)llround(tree->position.y * 1024);
    return true;
}

static outlook look_around(const machine *self, karst_vec3 place, int sight) {
    const karst_vec2 low = {round(place.x) - sight, round(place.z) - sight};
    const karst_vec2 high = {low.x + 2 * sight, low.z + 2 * sight};
    assert_ok(self->world ? karst_world_wait_for_area(self->world, low, high, &error) : KARST_OK, &error);
    const karst_region cells = {(int32_t)low.x + CELLS / 2, (int32_t)low.z + CELLS / 2, 2 * sight, 2 * sight};
    outlook seen = {karst_terrain_hash_region(self->terrain, cells)};
    karst_scatter_visit(karst_objects_get_scatter(self->objects), 0, low, high, add_tree, &seen.trees);
    for (int z = 0; z < cells.depth; z++) {
        for (int x = 0; x < cells.width; x++) {
            karst_water water;
            karst_water_at(self->terrain, low.x + x + 0.5, low.z + z + 0.5, &water);
            seen.water += water.depth;
        }
    }
    return seen;
}

static void require_same(outlook a, outlook b) {
    require(a.ground == b.ground && a.trees == b.trees && a.water == b.water,
            "at tick %ld two machines see other%s%s%s", tally->tick, a.ground == b.ground ? "" : " ground",
            a.trees == b.trees ? "" : " trees", a.water == b.water ? "" : " water");
}

/* Messages. Each call is false once the other side is dead. */

/** From a client, once a tick. */
typedef struct player_report {
    karst_vec3 place;
    bool edits, has_looked;
    outlook seen;
} player_report;

/** From the server, once a tick, and followed by `size` bytes of edits or records. */
typedef struct tick_header {
    uint64_t hash;
    size_t size;
} tick_header;

static bool write_all(int file, const void *bytes, size_t size) {
    return size == 0 || write(file, bytes, size) == (ssize_t)size;
}

static bool read_all(int file, void *bytes, size_t size) {
    for (ssize_t count; size > 0; size -= (size_t)count, bytes = (char *)bytes + count) {
        if ((count = read(file, bytes, size)) <= 0) {
            return false;
        }
    }
    return true;
}

static bool send_tick(int file, const karst_terrain *terrain, const void *bytes, size_t size) {
    return write_all(file, &(tick_header){karst_terrain_hash(terrain), size}, sizeof(tick_header)) &&
           write_all(file, bytes, size);
}

static bool follow_tick(int file, const machine *self) {
    tick_header header;
    void *bytes = read_all(file, &header, sizeof header) ? malloc(header.size + 1) : NULL;
    const bool has_come = bytes && read_all(file, bytes, header.size);
    if (has_come && header.size > 0) {
        assert_ok(karst_terrain_decode_edits(self->terrain, bytes, header.size, &error), &error);
        assert_ok(karst_terrain_commit(self->terrain, &error), &error);
    }
    free(bytes);
    require(!has_come || karst_terrain_hash(self->terrain) == header.hash, "at tick %ld a hash differs", tally->tick);
    return has_come;
}

/* A client */

static const struct sockaddr_un ADDRESS = {.sun_family = AF_UNIX, .sun_path = "server.socket"};

static void walk(const machine *self, karst_character *player, uint64_t *seed) {
    if (random_int(seed, 0, 60) == 0 || fmax(fabs(player->position.x), fabs(player->position.z)) > ROAM) {
        const double x = random_between(seed, -ROAM, ROAM) - player->position.x;
        const double z = random_between(seed, -ROAM, ROAM) - player->position.z;
        player->velocity = (karst_vec3){5 * x / hypot(x, z), player->on_ground ? 5 : 0, 5 * z / hypot(x, z)};
    }
    if (self->world) {
        assert_ok(karst_world_set_focus(self->world, &(karst_focus){player->position, 30}, 1, &error), &error);
        assert_ok(karst_world_update(self->world, &error), &error);
    }
    assert_ok(karst_objects_update(self->objects, &error), &error);
    assert_ok(karst_character_step(player, self->terrain, self->objects, 1.0 / TICKS_A_SECOND, &error), &error);
    const karst_vec3 waist = {player->position.x, player->position.y + player->height / 2, player->position.z};
    require(player->waiting || !karst_solid_at(self->terrain, waist), "at tick %ld a player is in rock", tally->tick);
}

/** It keeps its terrain when the server dies, so it may then have edits that the saved game lacks. */
static void play(int index, uint64_t seed) {
    const machine self = boot(index % 2);
    karst_character player = karst_character_default();
    for (;;) {
        const int server = socket(AF_UNIX, SOCK_STREAM, 0);
        assert_int_equal(connect(server, (const struct sockaddr *)&ADDRESS, sizeof ADDRESS), 0);
        for (long tick = 0; follow_tick(server, &self); tick++) {
            // It starts afresh now and then, or it would dig one ever deeper shaft.
            if (tick % TICKS_A_LIFE == 0) {
                player = karst_character_default();
                player.position =
                    (karst_vec3){random_between(&seed, -ROAM, ROAM), 45, random_between(&seed, -ROAM, ROAM)};
            }
            walk(&self, &player, &seed);
            player_report report = {player.position, random_int(&seed, 1, TICKS_AN_EDIT) == 1,
                                    tick % TICKS_A_LOOK == 0};
            report.seen = report.has_looked ? look_around(&self, report.place, SIGHT) : report.seen;
            write_all(server, &report, sizeof report);
        }
        close(server);
    }
}

/* The server */

static void edit_near(const machine *self, karst_vec3 place, uint64_t *seed) {
    place = (karst_vec3){place.x + random_between(seed, -4, 4), place.y, place.z + random_between(seed, -4, 4)};
    const int kind = random_int(seed, 0, 13);
    if (kind == 0) {
        karst_instance_desc sapling = karst_instance_desc_default();
        sapling.position = place;
        assert_ok(karst_objects_place(self->objects, "pines", &sapling, NULL, &error), &error);
    } else if (kind == 1) {
        karst_instance tree;
        if (karst_scatter_query(karst_objects_get_scatter(self->objects), 0, (karst_vec2){place.x - 9, place.z - 9},
                                (karst_vec2){place.x + 9, place.z + 9}, &tree, 1) > 0) {
            assert_ok(karst_objects_remove(self->objects, (karst_object){tree.id, 0}, &error), &error);
        }
    } else if (kind == 2) {
        karst_brush_desc pad = karst_brush_desc_default();
        pad.mode = KARST_BRUSH_SET;
        pad.position = place;
        pad.inner_radius = pad.outer_radius = 3;
        assert_ok(karst_terrain_set_brush(self->terrain, (uint64_t)random_int(seed, 1, 40), &pad, &error), &error);
    } else {
        karst_dab_desc dab = karst_dab_desc_default();
        dab.tool = kind - 3 <= KARST_TOOL_BUILD ? (karst_tool)(kind - 3) : KARST_TOOL_DIG;
        dab.position = place;
        dab.radius = random_between(seed, 1.5, dab.tool < KARST_TOOL_DIG ? 7 : 3);
        dab.layer = 1;
        assert_ok(karst_terrain_dab(self->terrain, &dab, &error), &error);
    }
    tally->edits++;
}

static int admit(const karst_terrain *terrain) {
    const int client = accept(listener, NULL, NULL);
    const karst_region all = {0, 0, CELLS, CELLS};
    size_t size;
    assert_ok(karst_terrain_encode_region(terrain, all, NULL, 0, &size, &error), &error);
    void *records = malloc(size);
    assert_ok(karst_terrain_encode_region(terrain, all, records, size, &size, &error), &error);
    send_tick(client, terrain, records, size);
    free(records);
    tally->joins++;
    return client;
}

/** Returns whether any edit is queued. A tick waits for a player who has died to come back. */
static bool hear_players(const machine *self, int clients[PLAYERS], uint64_t seed) {
    karst_focus focuses[PLAYERS];
    const long edits = tally->edits;
    for (int i = 0; i < PLAYERS; i++) {
        player_report report;
        while (!read_all(clients[i], &report, sizeof report)) {
            close(clients[i]);
            clients[i] = admit(self->terrain);
        }
        if (report.has_looked) {
            require_same(report.seen, look_around(self, report.place, SIGHT));
            tally->looks++;
            tally->wet_looks += report.seen.water > 0;
        }
        if (report.edits) {
            edit_near(self, report.place, &seed);
        }
        focuses[i] = (karst_focus){report.place, 16};
    }
    assert_ok(karst_world_set_focus(self->world, focuses, PLAYERS, &error), &error);
    return tally->edits > edits;
}

static void serve(void) {
    const machine self = boot(true);
    struct {
        long tick;
        off_t packet_bytes;
        uint64_t hash;
    } saved = {.hash = karst_terrain_hash(self.terrain)};
    assert_ok(karst_save_open(self.terrain, GAME, KARST_SAVE_WRITE, &error), &error);
    assert_ok(karst_save_get_value(self.terrain, "server", &saved, sizeof saved, NULL, &error), &error);
    require(saved.tick >= tally->saved_tick, "the save of tick %ld is lost", tally->saved_tick);
    assert_int_equal(karst_terrain_hash(self.terrain), saved.hash);
    // The packets since that save are undone with it.
    const int packets = open(PACKETS, O_WRONLY | O_CREAT | O_APPEND, 0600);
    assert_int_equal(ftruncate(packets, saved.packet_bytes), 0);

    int clients[PLAYERS];
    memset(clients, -1, sizeof clients);
    for (long tick = saved.tick + 1; tick <= last_tick; tick++) {
        tally->tick = tick;
        static uint8_t packet[1 << 16];
        const size_t size = hear_players(&self, clients, (uint64_t)tick)
                                ? karst_terrain_encode_edits(self.terrain, packet, sizeof packet)
                                : 0;
        assert_ok(karst_terrain_commit(self.terrain, &error), &error);
        assert_ok(karst_world_update(self.world, &error), &error);
        assert_true(size == 0 || send_tick(packets, self.terrain, packet, size));
        for (int i = 0; i < PLAYERS; i++) {
            send_tick(clients[i], self.terrain, packet, size);
        }
        if (tick % TICKS_A_SECOND == 0) {
            saved.tick = tick;
            saved.packet_bytes = lseek(packets, 0, SEEK_END);
            saved.hash = karst_terrain_hash(self.terrain);
            assert_ok(karst_save_set_value(self.terrain, "server", &saved, sizeof saved, &error), &error);
            assert_ok(karst_save_write(self.terrain, &error), &error);
            tally->saved_tick = tick;
        }
    }
}

/* The test, which starts and kills them */

static pid_t start(int index, uint64_t seed) {
    fflush(NULL);
    const pid_t child = fork();
    require(child >= 0, "cannot start a process");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        signal(SIGPIPE, SIG_IGN);
        index == SERVER ? serve() : play(index, seed);
        _exit(0);
    }
    return child;
}

/** A server that has just finished may have ended by itself. */
static void kill_and_wait(pid_t child) {
    int status = 0;
    assert_true(kill(child, SIGKILL) == 0 && waitpid(child, &status, 0) == child);
    require(status == 0 || WTERMSIG(status) == SIGKILL, "a process has failed");
}

static void compare_replay_with_save(void) {
    const machine replay = boot(false), saved = boot(false);
    const int packets = open(PACKETS, O_RDONLY);
    while (follow_tick(packets, &replay)) {
    }
    close(packets);
    assert_ok(karst_save_open(saved.terrain, GAME, KARST_SAVE_READ, &error), &error);
    assert_int_equal(karst_terrain_hash(saved.terrain), karst_terrain_hash(replay.terrain));
    require_same(look_around(&saved, (karst_vec3){0}, CELLS / 2), look_around(&replay, (karst_vec3){0}, CELLS / 2));
    shut_down(&replay);
    shut_down(&saved);
}

TEST(all_agree_through_kills_of_the_server_and_its_clients) {
    last_tick = (getenv("KARST_SOAK") ? 3600L : 60L) * TICKS_A_SECOND;
    tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    write_text(MAP, DOCUMENT);
    listener = socket(AF_UNIX, SOCK_STREAM, 0);
    assert_true(tally != MAP_FAILED && bind(listener, (const struct sockaddr *)&ADDRESS, sizeof ADDRESS) == 0 &&
                listen(listener, 4 * PLAYERS) == 0);
    uint64_t seed = 1;
    pid_t children[PLAYERS + 1];
    for (int i = 0; i <= SERVER; i++) {
        children[i] = start(i, random_bits(&seed));
    }
    int kills = 0;
    const int32_t ticks_a_kill = 5 * (int32_t)sqrt((double)last_tick);
    for (long next = ticks_a_kill; tally->saved_tick < last_tick; usleep(2000)) {
        siginfo_t ended = {0};
        waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
        require(ended.si_pid == 0 || (ended.si_code == CLD_EXITED && ended.si_status == 0), "a process has failed");
        if (tally->tick >= next) {
            const int victim = kills++ % 2 == 0 ? SERVER : random_int(&seed, 0, PLAYERS - 1);
            kill_and_wait(children[victim]);
            children[victim] = start(victim, random_bits(&seed));
            next += random_int(&seed, ticks_a_kill / 2, ticks_a_kill);
        }
    }
    for (int i = 0; i <= SERVER; i++) {
        kill_and_wait(children[i]);
    }
    compare_replay_with_save();
    print_message("%ld ticks, %d kills, %ld joins, %ld edits, %ld views compared, %ld of them with water\n", last_tick,
                  kills, tally->joins, tally->edits, tally->looks, tally->wet_looks);
    assert_true(kills >= 4 && tally->edits > last_tick / TICKS_AN_EDIT && tally->wet_looks > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(all_agree_through_kills_of_the_server_and_its_clients)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
