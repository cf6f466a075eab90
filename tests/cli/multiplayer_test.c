/** The example server and its clients, as real programs on the loopback interface. */
#include "cli/support/run.h"

#include <signal.h>
#include <sys/wait.h>

#define MAP "plain.terrain.json"
#define SERVER (KARST_BINARY_DIR "/examples/dig_server")
#define CLIENT (KARST_BINARY_DIR "/examples/dig_client")

/** Waits for a line that has `start`, and gives the hash that follows. */
static const char *hash_after(const process *program, const char *start) {
    return text_of("%.16s", strstr(strstr(wait_for_text(program->output_path, start), start), "hash ") + 5);
}

static process join(const process *server, const char *first_move) {
    const char *port = strstr(wait_for_text(server->output_path, "listening on port "), "port ") + 5;
    const process client = start_program(ARGUMENTS(CLIENT, MAP, text_of("%.*s", (int)strcspn(port, ":"), port)));
    send_input(&client, first_move);
    wait_for_text(client.output_path, "standing");
    return client;
}

static void assert_reaches(const process *client, const char *height, const char *hash) {
    wait_for_text(client->output_path, text_of("standing at %s m; has all edits: hash %s", height, hash));
}

TEST(two_players_dig_one_joins_late_and_the_server_restarts) {
    write_text(MAP, "{\"format\": \"karst.terrain\", \"resolution\": 513, \"brushes\": [{\"mode\": \"set\", "
                    "\"position\": [0, 10, 0], \"innerRadius\": 999}]}");
    process server = start_program(ARGUMENTS(SERVER, MAP, "game.save", "0"));
    process anna = join(&server, "go -200 0\n");
    process boris = join(&server, "go 200 0\n");

    // The server stands still until both digs wait for it, so they fall in one tick.
    kill(server.id, SIGSTOP);
    waitpid(server.id, NULL, WUNTRACED);
    send_input(&anna, "dig -200 0\n");
    send_input(&boris, "dig 200 0\n");
    wait_for_text(anna.output_path, "sent dig");
    wait_for_text(boris.output_path, "sent dig");
    kill(server.id, SIGCONT);
    const char *hash = hash_after(&server, "2 dug in one tick");
    assert_string_not_equal(hash, hash_after(&server, "listening"));
    assert_reaches(&anna, "7.0", hash); // A ball of 3 m, dug at the ground's 10 m.
    assert_reaches(&boris, "7.0", hash);
    assert_succeeds(finish_program(&boris));

    boris = join(&server, "go -200 0\n");
    assert_contains(read_file(boris.output_path, NULL), "standing at 7.0 m; lacks distant edits");
    send_input(&boris, "go 200 0\n");
    assert_reaches(&boris, "7.0", hash);
    send_input(&boris, "dig 0 0\ndig 200 0\n"); // The first is out of reach.
    hash = hash_after(&server, "1 dug in one tick");
    assert_reaches(&anna, "7.0", hash);
    assert_reaches(&boris, "4.0", hash);

    wait_for_text(server.output_path, text_of("saved: hash %s", hash));
    kill(server.id, SIGKILL);
    assert_int_equal(finish_program(&server).status, 128 + SIGKILL);
    assert_succeeds(finish_program(&anna));
    assert_succeeds(finish_program(&boris));

    server = start_program(ARGUMENTS(SERVER, MAP, "game.save", "0"));
    assert_string_equal(hash_after(&server, "listening"), hash);
    anna = join(&server, "go -200 0\n");
    send_input(&anna, "go 200 0\n");
    assert_reaches(&anna, "4.0", hash);
    send_input(&anna, "go 0 0\n");
    assert_reaches(&anna, "10.0", hash);
    assert_succeeds(finish_program(&anna));
    kill(server.id, SIGTERM);
    assert_succeeds(finish_program(&server));
    assert_int_equal(count_entries("."), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(two_players_dig_one_joins_late_and_the_server_restarts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
