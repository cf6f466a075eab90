/** The file of a saved game: keeping it, sharing it, and refusing it. */
#include "files/support/games.h"
#include "support/watched_host.h"

#include <sqlite3.h>
#include <unistd.h>
#include <zlib.h>

static void save_rounds(int first, int last) {
    karst_terrain *terrain = open_game(KARST_SAVE_WRITE);
    for (int round = first; round <= last; round++) {
        play_round(terrain, round);
        save_game(terrain);
    }
    karst_terrain_destroy(terrain);
}

static void run_sql(const char *sql) {
    sqlite3 *database;
    assert_int_equal(sqlite3_open(GAME, &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

/** In both modes; and the file, which stays alone in its folder, and the terrain are as they were. */
static void assert_refused_on(karst_terrain *terrain, const char *part) {
    size_t size, size_after;
    const char *before = read_file(GAME, &size);
    const uint64_t hash = game_hash(terrain);
    for (karst_save_mode mode = KARST_SAVE_READ; mode <= KARST_SAVE_WRITE; mode++) {
        karst_error error;
        assert_int_equal(karst_save_open(terrain, GAME, mode, &error), KARST_INVALID);
        assert_string_equal(error.code, "KST-1301");
        assert_string_equal(error.file, GAME);
        assert_contains(error.message, part);
        const char *after = read_file(GAME, &size_after);
        assert_int_equal(size_after, size);
        assert_memory_equal(after, before, size);
        assert_int_equal(count_entries("."), 1);
        assert_int_equal(game_hash(terrain), hash);
    }
    karst_terrain_destroy(terrain);
}

TEST(a_game_goes_on_where_it_was_saved) {
    for (int round = 1; round <= 6; round += 2) {
        save_rounds(round, round + 1);
        assert_int_equal(saved_hash(), hash_after_rounds(round + 1));
        assert_int_equal(count_entries("."), 1);
    }
    karst_terrain *terrain = open_game(KARST_SAVE_WRITE);
    play_round(terrain, 7);
    karst_terrain_destroy(terrain);
    assert_int_equal(saved_hash(), hash_after_rounds(6));
}

static int saved_round(const karst_terrain *terrain) {
    int round = -1;
    karst_error error;
    assert_ok(karst_save_get_value(terrain, "round", &round, sizeof round, NULL, &error), &error);
    return round;
}

TEST(the_games_own_values_are_saved_with_its_edits) {
    karst_error error;
    karst_terrain *terrain = open_game(KARST_SAVE_WRITE);
    assert_int_equal(saved_round(terrain), -1);
    for (int round = 1; round <= 2; round++) {
        play_round(terrain, round);
        assert_ok(karst_save_set_value(terrain, "round", &round, sizeof round, &error), &error);
        assert_int_equal(saved_round(terrain), round);
        if (round == 1) {
            save_game(terrain);
        }
    }
    karst_terrain_destroy(terrain);
    assert_int_equal(saved_hash(), hash_after_rounds(1));

    // A patched map has its records written again, and a value needs no edit beside it.
    karst_terrain_desc patched = game_map(129);
    patched.layer_names = (const char *[]){"moss", "slate"};
    assert_ok(karst_terrain_create(&patched, &terrain, &error), &error);
    assert_ok(karst_save_open(terrain, GAME, KARST_SAVE_WRITE, &error), &error);
    save_game(terrain);
    assert_int_equal(saved_round(terrain), 1);
    assert_ok(karst_save_set_value(terrain, "name", "Ada", 4, &error), &error);
    assert_ok(karst_save_set_value(terrain, "round", NULL, 0, &error), &error);
    save_game(terrain);
    karst_terrain_destroy(terrain);

    terrain = open_game(KARST_SAVE_READ);
    assert_int_equal(saved_round(terrain), -1);
    char name[8] = "";
    size_t size;
    assert_ok(karst_save_get_value(terrain, "name", name, 3, &size, &error), &error);
    assert_true(size == 4 && !name[0]);
    assert_int_equal(karst_save_get_value(terrain, "name", name, sizeof name, NULL, &error), KARST_INVALID);
    assert_ok(karst_save_get_value(terrain, "name", name, sizeof name, &size, &error), &error);
    assert_string_equal(name, "Ada");
    assert_int_equal(karst_save_set_value(terrain, "name", "Bo", 3, &error), KARST_INVALID);
    karst_terrain_destroy(terrain);
}

static size_t size_of(const char *path) {
    size_t size;
    read_file(path, &size);
    return size;
}

TEST(a_save_writes_only_what_changed) {
    const karst_terrain_desc desc = game_map(1025);
    karst_terrain *terrain;
    karst_error error;
    karst_dab_desc dab = karst_dab_desc_default();
    for (int visit = 0; visit < 2; visit++) {
        assert_ok(karst_terrain_create(&desc, &terrain, &error), &error);
        assert_ok(karst_save_open(terrain, GAME, KARST_SAVE_WRITE, &error), &error);
        dab.radius = visit == 0 ? 500 : 3;
        dab.softness = 0.1;
        assert_ok(karst_terrain_dab(terrain, &dab, &error), &error);
        assert_ok(karst_terrain_commit(terrain, &error), &error);
        save_game(terrain);
        assert_true(visit == 0 || size_of(GAME "-wal") < size_of(GAME) / 8);
        karst_terrain_destroy(terrain);
    }
}

/** Reads the file as the manual describes it, with zlib in place of the library that wrote it. */
TEST(records_are_deflated_and_checksummed_as_documented) {
    save_rounds(1, 3);
    sqlite3 *database;
    sqlite3_stmt *rows;
    sqlite3_open(GAME, &database);
    sqlite3_prepare_v2(database, "SELECT key, size, packed, r.checksum, s.checksum FROM records r, summary s", -1,
                       &rows, NULL);
    uint32_t total = 0, summary = 1;
    int64_t saved_bytes = 0;
    while (sqlite3_step(rows) == SQLITE_ROW) {
        static uint8_t record[1 << 20];
        uint8_t numbers[16];
        for (int i = 0; i < 16; i++) {
            numbers[i] = (uint8_t)(sqlite3_column_int64(rows, i / 8) >> i % 8 * 8);
        }
        z_stream stream = {
            .next_in = (Bytef *)sqlite3_column_blob(rows, 2), .next_out = record, .avail_out = sizeof record};
        stream.avail_in = (uInt)sqlite3_column_bytes(rows, 2);
        assert_int_equal(crc32(crc32(0, numbers, 16), stream.next_in, stream.avail_in), sqlite3_column_int64(rows, 3));
        inflateInit2(&stream, -MAX_WBITS);
        assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
        assert_int_equal(stream.total_out, sqlite3_column_int64(rows, 1));
        saved_bytes += (int64_t)stream.total_out - (int64_t)stream.total_in;
        inflateEnd(&stream);
        total += (uint32_t)sqlite3_column_int64(rows, 3);
        summary = (uint32_t)sqlite3_column_int64(rows, 4);
    }
    sqlite3_finalize(rows);
    sqlite3_close(database);
    assert_int_equal(total, summary);
    assert_true(saved_bytes > 0);
}

TEST(a_second_writer_is_refused_until_the_first_has_closed) {
    karst_terrain *first = open_game(KARST_SAVE_WRITE);
    karst_terrain *second = new_game();
    karst_error error;
    assert_int_equal(karst_save_open(second, "./" GAME, KARST_SAVE_WRITE, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-1302");
    assert_string_equal(error.file, "./" GAME);
    play_round(first, 1);
    save_game(first);
    karst_terrain_destroy(first);
    assert_ok(karst_save_open(second, GAME, KARST_SAVE_WRITE, &error), &error);
    assert_int_equal(game_hash(second), hash_after_rounds(1));
    karst_terrain_destroy(second);
}

/** The state comes from the file only now, so it shows which save the terrain sees. */
static void assert_sees_rounds(const karst_terrain *terrain, int count) {
    const size_t size = karst_terrain_encode_state(terrain, NULL, 0);
    void *bytes = malloc(size);
    karst_terrain_encode_state(terrain, bytes, size);
    karst_terrain *copy = new_game();
    karst_error error;
    assert_ok(karst_terrain_decode_edits(copy, bytes, size, &error), &error);
    assert_ok(karst_terrain_commit(copy, &error), &error);
    assert_int_equal(game_hash(copy), hash_after_rounds(count));
    karst_terrain_destroy(copy);
    free(bytes);
}

TEST(readers_keep_one_save_while_a_writer_goes_on) {
    save_rounds(1, 1);
    karst_terrain *early = open_game(KARST_SAVE_READ);
    karst_terrain *writer = open_game(KARST_SAVE_WRITE);
    play_round(writer, 2);
    save_game(writer);
    karst_terrain *late = open_game(KARST_SAVE_READ);
    play_round(writer, 3);
    save_game(writer);
    karst_terrain_destroy(writer);
    assert_sees_rounds(early, 1);
    assert_sees_rounds(late, 2);
    assert_int_equal(karst_save_write(late, NULL), KARST_INVALID);
    karst_terrain_destroy(early);
    karst_terrain_destroy(late);
    assert_int_equal(count_entries("."), 1);
    assert_int_equal(saved_hash(), hash_after_rounds(3));
}

TEST(a_save_is_handed_over_to_a_map_that_takes_it) {
    karst_terrain *old = open_game(KARST_SAVE_WRITE);
    play_round(old, 1);
    save_game(old);
    const karst_terrain_desc smaller = game_map(65);
    karst_terrain *next;
    karst_error error;
    assert_ok(karst_terrain_create(&smaller, &next, &error), &error);
    assert_int_equal(karst_save_hand_over(old, next, &error), KARST_INVALID);
    karst_terrain_destroy(next);
    play_round(old, 2);
    save_game(old);

    next = new_game();
    assert_ok(karst_save_hand_over(old, next, &error), &error);
    play_round(next, 3);
    save_game(next);
    assert_sees_rounds(old, 2);
    play_round(old, 9);
    assert_int_equal(karst_save_write(old, NULL), KARST_INVALID);
    karst_terrain_destroy(old);
    karst_terrain *intruder = new_game();
    assert_int_equal(karst_save_open(intruder, GAME, KARST_SAVE_WRITE, &error), KARST_INVALID);
    karst_terrain_destroy(intruder);
    karst_terrain_destroy(next);
    assert_int_equal(saved_hash(), hash_after_rounds(3));
}

TEST(other_files_are_refused_untouched) {
    write_text(GAME, "{\"format\": \"karst.terrain\"}");
    assert_refused_on(new_game(), "no saved game");
    write_text(GAME, "\n"); // SQLite itself takes a file of one byte for an empty one.
    assert_refused_on(new_game(), "no saved game");
    unlink(GAME);
    run_sql("CREATE TABLE scores (name)");
    assert_refused_on(new_game(), "no saved game");
    run_sql("PRAGMA journal_mode = WAL");
    assert_refused_on(new_game(), "no saved game");
}

TEST(damaged_newer_and_foreign_saves_are_refused_untouched) {
    static const char *const DAMAGE[] = {
        "DELETE FROM records WHERE key = (SELECT min(key) FROM records)",
        "UPDATE records SET key = key + 777 WHERE key = (SELECT min(key) FROM records)",
        "UPDATE records SET size = 1 << 40",
        "UPDATE records SET packed = x''",
        "DELETE FROM records",
        "DELETE FROM summary",
        "DROP TABLE records"};
    save_rounds(1, 3);
    size_t size;
    const char *sound = read_file(GAME, &size);
    for (size_t i = 0; i < COUNT(DAMAGE); i++) {
        write_file(GAME, sound, size);
        run_sql(DAMAGE[i]);
        assert_refused_on(new_game(), "damaged");
    }
    const size_t cuts[] = {50, 4096, size / 2, size - 4096};
    for (size_t i = 0; i < COUNT(cuts); i++) {
        write_file(GAME, sound, cuts[i]);
        assert_refused_on(new_game(), "damaged");
    }
    write_file(GAME, sound, size);
    run_sql("PRAGMA user_version = 2");
    assert_refused_on(new_game(), "newer");

    write_file(GAME, sound, size);
    run_sql("PRAGMA journal_mode = DELETE"); // As in a backup.
    const karst_terrain_desc smaller = game_map(65);
    karst_terrain *other;
    assert_int_equal(karst_terrain_create(&smaller, &other, NULL), KARST_OK);
    assert_refused_on(other, "saved on 129 x 129 samples");
}

TEST(a_changed_byte_is_refused_or_changes_nothing) {
    save_rounds(1, 3);
    const uint64_t hash = hash_after_rounds(3);
    size_t size;
    uint8_t *bytes = (uint8_t *)read_file(GAME, &size);
    uint64_t seed = 1;
    int refused_count = 0;
    for (int trial = 0; trial < 220; trial++) {
        const size_t at = trial < 120 ? (size_t)trial : (size_t)random_int(&seed, 120, (int32_t)size - 1);
        const uint8_t flip = (uint8_t)random_int(&seed, 1, 127);
        bytes[at] ^= flip;
        write_file(GAME, bytes, size);
        bytes[at] ^= flip;
        karst_terrain *terrain = new_game();
        if (karst_save_open(terrain, GAME, KARST_SAVE_READ, NULL) == KARST_OK) {
            assert_int_equal(game_hash(terrain), hash);
            karst_terrain_destroy(terrain);
        } else {
            assert_refused_on(terrain, "");
            refused_count++;
        }
    }
    assert_true(refused_count > 50);
}

TEST(names_are_only_names) {
    const char *name = "50% #1 caf\xC3\xA9&mode=memory.save";
    karst_terrain *terrain = new_game();
    karst_error error;
    assert_int_equal(karst_save_open(terrain, name, KARST_SAVE_READ, &error), KARST_IO_FAILED);
    assert_string_equal(error.file, name);
    assert_int_equal(karst_save_open(terrain, "none/" GAME, KARST_SAVE_WRITE, &error), KARST_IO_FAILED);
    assert_int_equal(karst_save_open(terrain, ".", KARST_SAVE_WRITE, &error), KARST_IO_FAILED);
    assert_int_equal(count_entries("."), 0);
    write_text(name, ""); // As mktemp leaves it.
    assert_ok(karst_save_open(terrain, name, KARST_SAVE_WRITE, &error), &error);
    play_round(terrain, 1);
    save_game(terrain);
    karst_terrain_destroy(terrain);
    assert_int_equal(rename(name, GAME), 0);
    assert_int_equal(saved_hash(), hash_after_rounds(1));
}

/** Raises one sample by a metre, in a session of its own. `height` is what the last save that returned left there. */
static karst_status raise_and_save(const karst_host *host, void *user) {
    float *height = user;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 3;
    desc.host = host;
    karst_terrain *terrain = NULL;
    karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    status = status == KARST_OK ? karst_save_open(terrain, GAME, KARST_SAVE_WRITE, NULL) : status;
    if (status == KARST_OK) {
        assert_near(karst_height_at(terrain, 0, 0), *height, 0);
        status = karst_terrain_set_heights(terrain, (karst_region){1, 1, 1, 1}, &(float){*height + 1}, NULL);
    }
    status = status == KARST_OK ? karst_terrain_commit(terrain, NULL) : status;
    status = status == KARST_OK ? karst_save_write(terrain, NULL) : status;
    *height += status == KARST_OK ? 1 : 0;
    karst_terrain_destroy(terrain);
    return status;
}

TEST(running_out_of_memory_keeps_the_last_save_and_frees_the_lock) {
    float height = 0;
    assert_int_equal(raise_and_save(NULL, &height), KARST_OK);
    refuse_each_allocation(raise_and_save, &height);
    assert_true(height >= 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(running_out_of_memory_keeps_the_last_save_and_frees_the_lock),
                                       scratch_test(a_game_goes_on_where_it_was_saved),
                                       scratch_test(the_games_own_values_are_saved_with_its_edits),
                                       scratch_test(a_save_writes_only_what_changed),
                                       scratch_test(records_are_deflated_and_checksummed_as_documented),
                                       scratch_test(a_second_writer_is_refused_until_the_first_has_closed),
                                       scratch_test(readers_keep_one_save_while_a_writer_goes_on),
                                       scratch_test(a_save_is_handed_over_to_a_map_that_takes_it),
                                       scratch_test(other_files_are_refused_untouched),
                                       scratch_test(damaged_newer_and_foreign_saves_are_refused_untouched),
                                       scratch_test(a_changed_byte_is_refused_or_changes_nothing),
                                       scratch_test(names_are_only_names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
