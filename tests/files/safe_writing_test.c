/** Locks, synced writes, sets of files and temporary files. This program's rename() and fsync() can fail on cue. */
#include "core/base/host.h"
#include "files/disk/lock.h"
#include "files/disk/write.h"
#include "support/scratch.h"
#include "support/watched_host.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int renames_until_trouble = -1;
static bool trouble_is_a_kill;
/** A letter for each call: "f" syncs a file, "d" a folder, and "r" renames. */
static char calls[64];

static void note_call(char letter) {
    const size_t length = strlen(calls);
    if (length + 1 < sizeof calls) {
        calls[length] = letter;
        calls[length + 1] = '\0';
    }
}

static bool is_in_trouble(void) {
    note_call('r');
    const bool is_due = renames_until_trouble-- == 0;
    if (is_due && trouble_is_a_kill) {
        raise(SIGKILL);
    }
    return is_due;
}

#ifdef _WIN32 // The linker's --wrap sends the calls here.
int __real_karst_entry_rename(const char *from, const char *to);
int __real_karst_path_sync(const char *path);

int __wrap_karst_entry_rename(const char *from, const char *to) {
    return is_in_trouble() ? EIO : __real_karst_entry_rename(from, to);
}

int __wrap_karst_path_sync(const char *path) {
    note_call(karst_entry_at(path, NULL) == ENTRY_FOLDER ? 'd' : 'f');
    return __real_karst_path_sync(path);
}
#else
int rename(const char *old, const char *new) {
    if (is_in_trouble()) {
        errno = EIO;
        return -1;
    }
    return renameat(AT_FDCWD, old, AT_FDCWD, new);
}

int fsync(int fd) {
    struct stat facts;
    note_call(fstat(fd, &facts) == 0 && S_ISDIR(facts.st_mode) ? 'd' : 'f');
    return 0;
}
#endif

static const char *const NAMES[] = {"out/heights", "out/holes", "out/document"};

static karst_status add_all(karst_file_set *set, const char *text) {
    karst_status status = KARST_OK;
    for (size_t i = 0; i < COUNT(NAMES) && status == KARST_OK; i++) {
        karst_output *output;
        status = karst_file_set_add(set, NAMES[i], &output, NULL);
        status = status == KARST_OK ? karst_output_write(output, text, strlen(text), NULL) : status;
    }
    return status;
}

static karst_status write_set(const karst_host *host, void *text) {
    karst_host full;
    karst_host_read(&full, host, NULL);
    karst_file_set set = {.host = &full};
    karst_folder_create("out", NULL);
    karst_status status = add_all(&set, text);
    status = status == KARST_OK ? karst_file_set_commit(&set, NULL) : status;
    karst_file_set_release(&set);
    return status;
}

static int count_holding(const char *text) {
    int count = 0;
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        count += file_exists(NAMES[i]) && strcmp(read_file(NAMES[i], NULL), text) == 0;
    }
    return count;
}

static bool was_killed(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status);
}

TEST(a_kill_at_any_rename_leaves_no_mixed_set_and_the_next_run_tidies_up) {
    int point = 0;
    for (bool killed = true; killed; point++) {
        assert_int_equal(write_set(NULL, "old"), KARST_OK);
        assert_int_equal(count_entries("out"), 3);
        const pid_t child = fork();
        if (child == 0) {
            renames_until_trouble = point;
            trouble_is_a_kill = true;
            _exit(write_set(NULL, "new"));
        }
        killed = was_killed(child);
        const int old = count_holding("old"), new = count_holding("new");
        assert_true(old == 0 || new == 0);
        assert_true(!file_exists("out/document") || old + new == 3);
        assert_true(killed ? count_entries("out") > 3 : new == 3);
    }
    assert_true(point > 3);
}

TEST(a_failed_rename_or_want_of_memory_leaves_the_old_set) {
    assert_int_equal(write_set(NULL, "old"), KARST_OK);
    for (int point = 0; point < 6; point++) {
        renames_until_trouble = point;
        assert_int_equal(write_set(NULL, "new"), KARST_IO_FAILED);
        assert_int_equal(count_holding("old"), 3);
        assert_int_equal(count_entries("out"), 3);
    }
    refuse_each_allocation(write_set, "old");
    assert_int_equal(count_entries("out"), 3);
}

TEST(contents_are_synced_before_a_name_and_the_folder_after) {
    calls[0] = '\0';
    assert_int_equal(karst_file_write("a", "new", 3, NULL, NULL), KARST_OK);
    assert_string_equal(calls, "frd");
    write_set(NULL, "old");
    calls[0] = '\0';
    write_set(NULL, "new");
    assert_string_equal(calls, "fffrrrdrrrd");
}

TEST(only_dead_runs_lose_their_temporary_files) {
    write_text("out/.karst-12-ab.tmp", "dead");
    write_text("out/.karst-13-ab.4.tmp", "dead, and its owner has gone");
    write_text("out/.mine.tmp", "not Karst's");
    write_text("elsewhere/holes", "old");
    assert_int_equal(symlink("../elsewhere/holes", "out/holes"), 0);
    karst_host host;
    karst_host_read(&host, NULL, NULL);
    karst_file_set set = {.host = &host};
    karst_output *single;
    assert_int_equal(karst_output_open("out/single", NULL, &single, NULL), KARST_OK);
    assert_int_equal(karst_output_finish(single, NULL), KARST_OK);
    assert_int_equal(add_all(&set, "new"), KARST_OK);

    assert_int_equal(karst_file_write("out/other", "", 0, NULL, NULL), KARST_OK);
    assert_int_equal(karst_file_write("elsewhere/other", "", 0, NULL, NULL), KARST_OK);
    assert_int_equal(karst_output_commit(single, NULL), KARST_OK);
    assert_int_equal(karst_file_set_commit(&set, NULL), KARST_OK);
    karst_file_set_release(&set);
    assert_string_equal(read_file("elsewhere/holes", NULL), "new");
    assert_true(file_exists("out/.mine.tmp"));
    assert_int_equal(count_entries("out"), 6);
    assert_int_equal(count_entries("elsewhere"), 2);
}

static bool never_wait(void *user, const char *step, double fraction) {
    (void)user, (void)step, (void)fraction;
    return false;
}

static bool try_lock(karst_folder_lock *lock, karst_lock_mode mode) {
    karst_host host = karst_host_default();
    host.progress = never_wait;
    return karst_folder_lock_take(lock, "out", mode, &host, NULL) == KARST_OK;
}

TEST(a_folder_has_one_writer_or_many_sharers_and_a_kill_frees_it) {
    karst_folder_lock locks[4] = {0};
    karst_lock_mode modes[4] = {0};
    uint64_t seed = 16;
    for (int step = 0; step < 400; step++) {
        const int32_t chosen = random_int(&seed, 0, 3);
        karst_folder_lock_release(&locks[chosen]);
        int holders = 0;
        bool exclusive = false;
        for (int i = 0; i < 4; i++) {
            holders += locks[i].held;
            exclusive |= locks[i].held && modes[i] == LOCK_MODE_EXCLUSIVE;
        }
        assert_int_equal(file_exists("out/.karst-lock"), holders > 0);
        if (random_int(&seed, 0, 1)) {
            modes[chosen] = random_int(&seed, 0, 1) ? LOCK_MODE_SHARED : LOCK_MODE_EXCLUSIVE;
            assert_int_equal(try_lock(&locks[chosen], modes[chosen]),
                             modes[chosen] == LOCK_MODE_SHARED ? !exclusive : holders == 0);
        }
    }
    for (int i = 0; i < 4; i++) {
        karst_folder_lock_release(&locks[i]);
    }
    const pid_t child = fork();
    if (child == 0) {
        _exit(try_lock(&locks[0], LOCK_MODE_EXCLUSIVE) ? raise(SIGKILL) : 1);
    }
    assert_true(was_killed(child));
    assert_true(try_lock(&locks[0], LOCK_MODE_EXCLUSIVE));
    karst_folder_lock_release(&locks[0]);
    assert_int_equal(count_entries("out"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_kill_at_any_rename_leaves_no_mixed_set_and_the_next_run_tidies_up),
        scratch_test(a_failed_rename_or_want_of_memory_leaves_the_old_set),
        scratch_test(contents_are_synced_before_a_name_and_the_folder_after),
        scratch_test(only_dead_runs_lose_their_temporary_files),
        scratch_test(a_folder_has_one_writer_or_many_sharers_and_a_kill_frees_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
