/** Saved games through kills, full disks and missing permissions. These fork, which a sanitizer does not survive well.
 */
#include "files/support/games.h"

#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUND_COUNT = 3 };

static int writes_left;

/** Stands in for SQLite's pwrite, and kills the process halfway through one of them. */
static ssize_t write_or_die(int file, const void *bytes, size_t size, int64_t offset) {
    const bool dies = writes_left-- == 0;
    const ssize_t count = pwrite(file, bytes, dies ? size / 2 : size, (off_t)offset);
    if (dies) {
        kill(getpid(), SIGKILL);
    }
    return count;
}

/** Creates the game, saves each round, and closes it. Tells the pipe of each save that has returned. */
static void play_until_killed(int fatal_write, int report) {
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    const char *name = system->xGetSystemCall(system, "pwrite64") ? "pwrite64" : "pwrite";
    system->xSetSystemCall(system, name, (sqlite3_syscall_ptr)write_or_die);
    writes_left = fatal_write;
    karst_terrain *terrain = open_game(KARST_SAVE_WRITE);
    for (int round = 1; round <= ROUND_COUNT; round++) {
        play_round(terrain, round);
        if (karst_save_write(terrain, NULL) != KARST_OK || write(report, "s", 1) != 1) {
            _exit(1);
        }
    }
    karst_terrain_destroy(terrain);
    _exit(0);
}

static int wait_for(pid_t child) {
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child, "the child was lost");
    return status;
}

TEST(a_kill_at_any_write_loses_only_the_save_under_way) {
    uint64_t hashes[ROUND_COUNT + 2];
    for (int count = 0; count <= ROUND_COUNT + 1; count++) {
        hashes[count] = hash_after_rounds(count);
    }
    int kills_after[ROUND_COUNT + 1] = {0};
    uint64_t seed = 7;
    for (int fatal_write = 0, status = 1; status != 0; fatal_write += random_int(&seed, 1, 3)) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        const pid_t child = fork();
        if (child == 0) {
            play_until_killed(fatal_write, ends[1]);
        }
        close(ends[1]);
        status = wait_for(child);
        assert_true(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
        char marks[ROUND_COUNT];
        const int saved_count = (int)read(ends[0], marks, sizeof marks);
        close(ends[0]);
        require(saved_count >= 0, "cannot read the pipe");
        kills_after[saved_count] += status != 0;

        // The save under way may have lasted after all, if the bytes that were still to come were there already.
        const uint64_t read_hash = saved_count > 0 ? saved_hash() : hashes[0];
        karst_terrain *terrain = open_game(KARST_SAVE_WRITE);
        const int kept_count = saved_count + (game_hash(terrain) != hashes[saved_count]);
        assert_int_equal(game_hash(terrain), hashes[kept_count]);
        assert_true(saved_count == 0 || read_hash == hashes[kept_count]);
        play_round(terrain, kept_count + 1);
        save_game(terrain);
        karst_terrain_destroy(terrain);
        assert_int_equal(saved_hash(), hashes[kept_count + 1]);
        assert_int_equal(count_entries("."), 1);
        unlink(GAME);
    }
    for (int count = 0; count <= ROUND_COUNT; count++) {
        assert_true(kills_after[count] > 0);
    }
}

TEST(a_full_disk_keeps_the_last_save_and_the_changes_wait) {
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    karst_terrain *terrain = open_game(KARST_SAVE_WRITE);
    play_round(terrain, 1);
    save_game(terrain);
    struct stat log;
    assert_int_equal(stat(GAME "-wal", &log), 0);
    for (int round = 2; round <= 4; round++) {
        play_round(terrain, round);
        karst_error error;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)log.st_size + 5000 * (rlim_t)(round - 2), usual.rlim_max});
        const karst_status status = karst_save_write(terrain, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_int_equal(status, KARST_IO_FAILED);
        assert_string_equal(error.code, "KST-0202");
        assert_string_equal(error.file, GAME);
        assert_int_equal(saved_hash(), hash_after_rounds(1));
    }
    save_game(terrain);
    karst_terrain_destroy(terrain);
    assert_int_equal(saved_hash(), hash_after_rounds(4));
}

TEST(a_save_in_a_read_only_folder_can_be_read) {
    karst_terrain *terrain = open_game(KARST_SAVE_WRITE);
    play_round(terrain, 1);
    save_game(terrain);
    const uint64_t hash = game_hash(terrain);
    karst_terrain_destroy(terrain);
    chmod(GAME, 0444);
    chmod(".", 0555);
    const pid_t child = fork();
    if (child == 0) {
        terrain = new_game();
        const bool obeys_permissions = getuid() != 0 || setuid(65534) == 0;
        const bool passes = obeys_permissions &&
                            karst_save_open(terrain, GAME, KARST_SAVE_WRITE, NULL) == KARST_IO_FAILED &&
                            karst_save_open(terrain, GAME, KARST_SAVE_READ, NULL) == KARST_OK;
        _exit(passes && game_hash(terrain) == hash ? 0 : 1);
    }
    const int status = wait_for(child);
    chmod(".", 0700);
    assert_int_equal(status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_kill_at_any_write_loses_only_the_save_under_way),
                                       scratch_test(a_full_disk_keeps_the_last_save_and_the_changes_wait),
                                       scratch_test(a_save_in_a_read_only_folder_can_be_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
