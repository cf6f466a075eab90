/** A karst_record_store over one SQLite file. Each record is a row, deflated and with a checksum. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/threads.h"
#include "core/edit/edits.h"
#include "core/surface/terrain.h"
#include "files/save/database.h"

#include <libdeflate.h>

/** A game waits while it saves, and higher levels gain little on heights and voxels. */
enum { DEFLATE_LEVEL = 1, MOST_EXPANSION = 1032 };

enum { LIST_KEYS, READ_ROWS, READ_CHECKSUM, WRITE_ROW, REMOVE_ROW, WRITE_TOTAL, STATEMENT_COUNT };
static const char *const STATEMENTS[] = {
    [LIST_KEYS] = "SELECT key FROM records WHERE key BETWEEN ?1 AND ?2",
    [READ_ROWS] = "SELECT key, checksum, size, packed FROM records WHERE key BETWEEN ?1 AND ?2",
    [READ_CHECKSUM] = "SELECT checksum FROM records WHERE key = ?1",
    [WRITE_ROW] = "INSERT OR REPLACE INTO records (key, checksum, size, packed) VALUES (?1, ?2, ?3, ?4)",
    [REMOVE_ROW] = "DELETE FROM records WHERE key = ?1",
    [WRITE_TOTAL] = "UPDATE summary SET checksum = ?1",
};

typedef struct save_file {
    karst_host host;
    karst_database database;
    monitor lock; /**< Guards the statements and the decompressor, which the threads that build tiles share. */
    sqlite3_stmt *statements[STATEMENT_COUNT];
    struct libdeflate_decompressor *decompressor;
    struct libdeflate_compressor *compressor;
    uint8_t *packed; /**< Room for the record that is being written. */
    size_t packed_capacity;
    /** The sum of the rows' checksums, which tells when a row is missing: of the last save, and of the one under way.
     */
    uint32_t saved_total, total;
    bool needs_backup; /**< The next save resamples edits, or drops those that the map has no place for. */
} save_file;

typedef struct record_row {
    uint64_t key, size;
    const void *packed;
    size_t packed_size;
} record_row;

static uint32_t checksum_of(const record_row *row) {
    uint8_t numbers[16];
    for (int i = 0; i < 8; i++) {
        numbers[i] = (uint8_t)(row->key >> 8 * i);
        numbers[8 + i] = (uint8_t)(row->size >> 8 * i);
    }
    return libdeflate_crc32(libdeflate_crc32(0, numbers, sizeof numbers), row->packed, row->packed_size);
}

static sqlite3_stmt *bind_keys(const save_file *save, int which, uint64_t first, uint64_t last) {
    sqlite3_bind_int64(save->statements[which], 1, (int64_t)first);
    sqlite3_bind_int64(save->statements[which], 2, (int64_t)last);
    return save->statements[which];
}

/** Makes a statement ready for its next use, and gives the status for the result of its last step. */
static karst_status end_statement(const save_file *save, sqlite3_stmt *statement, int result, karst_error *error) {
    const karst_status status = karst_database_check(&save->database, result, error);
    sqlite3_reset(statement);
    return status;
}

/** Steps READ_ROWS. A row that does not match its checksum is SQLITE_CORRUPT. */
static int next_row(sqlite3_stmt *query, record_row *row) {
    const int result = sqlite3_step(query);
    if (result != SQLITE_ROW) {
        return result;
    }
    row->key = (uint64_t)sqlite3_column_int64(query, 0);
    row->size = (uint64_t)sqlite3_column_int64(query, 2);
    row->packed = sqlite3_column_blob(query, 3);
    row->packed_size = (size_t)sqlite3_column_bytes(query, 3);
    const bool is_sound = row->packed && row->size / MOST_EXPANSION <= row->packed_size &&
                          checksum_of(row) == sqlite3_column_int64(query, 1);
    return is_sound ? SQLITE_ROW : SQLITE_CORRUPT;
}

/* The store's callbacks */

static karst_status list_keys(void *user, uint64_t first, uint64_t last, karst_key_callback *callback,
                              void *callback_user, karst_error *error) {
    save_file *save = user;
    monitor_enter(&save->lock);
    sqlite3_stmt *query = bind_keys(save, LIST_KEYS, first, last);
    int result;
    do {
        result = sqlite3_step(query);
    } while (result == SQLITE_ROW && callback(callback_user, (uint64_t)sqlite3_column_int64(query, 0)));
    const karst_status status = end_statement(save, query, result == SQLITE_ROW ? SQLITE_NOMEM : result, error);
    monitor_leave(&save->lock);
    return status;
}

static int unpack(const save_file *save, const record_row *row, const karst_host *host, void **bytes) {
    void *unpacked = karst_allocate(host, (size_t)row->size, 1);
    if (!unpacked) {
        return SQLITE_NOMEM;
    }
    if (libdeflate_deflate_decompress(save->decompressor, row->packed, row->packed_size, unpacked, (size_t)row->size,
                                      NULL) != LIBDEFLATE_SUCCESS) {
        karst_release(host, unpacked);
        return SQLITE_CORRUPT;
    }
    *bytes = unpacked;
    return SQLITE_OK;
}

static karst_status read_record(void *user, uint64_t key, const karst_host *host, void **bytes, size_t *size,
                                karst_error *error) {
    save_file *save = user;
    *bytes = NULL;
    monitor_enter(&save->lock);
    sqlite3_stmt *query = bind_keys(save, READ_ROWS, key, key);
    record_row row = {0};
    const int result = next_row(query, &row);
    const karst_status status =
        end_statement(save, query, result == SQLITE_ROW ? unpack(save, &row, host, bytes) : result, error);
    monitor_leave(&save->lock);
    *size = *bytes ? (size_t)row.size : 0;
    return status;
}

static bool is_saving(const save_file *save) {
    return save->database.is_locked && !sqlite3_get_autocommit(save->database.connection);
}

static karst_status put_row(save_file *save, uint64_t key, const void *bytes, size_t size, karst_error *error) {
    const size_t bound = libdeflate_deflate_compress_bound(save->compressor, size);
    if (!karst_reserve(&save->host, &save->packed, &save->packed_capacity, bound, 1)) {
        return KARST_FAIL_MEMORY(error);
    }
    const record_row row = {key, size, save->packed,
                            libdeflate_deflate_compress(save->compressor, bytes, size, save->packed, bound)};
    const uint32_t checksum = checksum_of(&row);
    save->total += checksum;
    sqlite3_stmt *insert = save->statements[WRITE_ROW];
    sqlite3_bind_int64(insert, 1, (int64_t)key);
    sqlite3_bind_int64(insert, 2, checksum);
    sqlite3_bind_int64(insert, 3, (int64_t)size);
    const int result = sqlite3_bind_blob64(insert, 4, row.packed, row.packed_size, SQLITE_STATIC);
    return end_statement(save, insert, result == SQLITE_OK ? sqlite3_step(insert) : result, error);
}

static karst_status run_with(const save_file *save, int which, uint64_t number, karst_error *error) {
    sqlite3_stmt *statement = save->statements[which];
    sqlite3_bind_int64(statement, 1, (int64_t)number);
    return end_statement(save, statement, sqlite3_step(statement), error);
}

static karst_status write_record(void *user, uint64_t key, const void *bytes, size_t size, karst_error *error) {
    save_file *save = user;
    if (!save->database.is_locked) {
        return KARST_FAIL_ARGUMENT(error, "this terrain has handed its saved game over to another");
    }
    KARST_TRY(save->needs_backup ? karst_database_back_up(&save->database, error) : KARST_OK);
    save->needs_backup = false;
    if (!is_saving(save)) {
        save->total = save->saved_total;
        KARST_TRY(karst_database_run(&save->database, "BEGIN IMMEDIATE", error));
    }
    sqlite3_stmt *query = save->statements[READ_CHECKSUM];
    sqlite3_bind_int64(query, 1, (int64_t)key);
    const int result = sqlite3_step(query);
    save->total -= result == SQLITE_ROW ? (uint32_t)sqlite3_column_int64(query, 0) : 0;
    KARST_TRY(end_statement(save, query, result, error));
    return size > 0 ? put_row(save, key, bytes, size, error) : run_with(save, REMOVE_ROW, key, error);
}

static karst_status finish_save(void *user, bool keep, karst_error *error) {
    save_file *save = user;
    karst_status status = KARST_OK;
    if (keep && is_saving(save)) {
        status = run_with(save, WRITE_TOTAL, save->total, error);
        status = status == KARST_OK ? karst_database_run(&save->database, "COMMIT", error) : status;
        save->saved_total = status == KARST_OK ? save->total : save->saved_total;
    }
    // After some failures, such as a full disk, SQLite has rolled back already.
    if (is_saving(save)) {
        karst_database_run(&save->database, "ROLLBACK", NULL);
    }
    return status;
}

static void close_save(void *user) {
    save_file *save = user;
    for (int i = 0; i < STATEMENT_COUNT; i++) {
        sqlite3_finalize(save->statements[i]);
    }
    karst_database_close(&save->database);
    libdeflate_free_compressor(save->compressor);
    libdeflate_free_decompressor(save->decompressor);
    monitor_destroy(&save->lock);
    const karst_host host = save->host;
    karst_release(&host, save->packed);
    karst_release(&host, save);
}

/* Opening */

/** Records are unpacked only as tiles need them. Checking them all now finds a damaged file before play starts.
 */
static karst_status check_records(save_file *save, karst_error *error) {
    int64_t total;
    KARST_TRY(karst_database_ask(&save->database, "SELECT checksum FROM summary", &total, error));
    sqlite3_stmt *query = bind_keys(save, READ_ROWS, 0, INT64_MAX);
    record_row row;
    int result;
    while ((result = next_row(query, &row)) == SQLITE_ROW) {
        save->saved_total += (uint32_t)sqlite3_column_int64(query, 1);
    }
    return end_statement(save, query, result == SQLITE_DONE && save->saved_total != total ? SQLITE_CORRUPT : result,
                         error);
}

static karst_status start(save_file *save, const char *path, bool writes, karst_error *error) {
    save->decompressor = libdeflate_alloc_decompressor();
    save->compressor = writes ? libdeflate_alloc_compressor(DEFLATE_LEVEL) : NULL;
    KARST_TRY(save->decompressor && (save->compressor || !writes) ? KARST_OK : KARST_FAIL_MEMORY(error));
    KARST_TRY(karst_database_open(&save->database, path, error));
    for (int i = 0; i < STATEMENT_COUNT; i++) {
        const int result = sqlite3_prepare_v2(save->database.connection, STATEMENTS[i], -1, &save->statements[i], NULL);
        KARST_TRY(karst_database_check(&save->database, result, error));
    }
    KARST_TRY(check_records(save, error));
    // Only a reader stays in the transaction that checked the file.
    return writes ? karst_database_run(&save->database, "COMMIT", error) : KARST_OK;
}

/** `locks` is false for a reader, and for a writer that will take over another terrain's lock. */
static karst_status attach(karst_terrain *terrain, const char *path, bool writes, bool locks, karst_error *error) {
    save_file *save = karst_allocate_zeroed(&terrain->host, 1, sizeof *save);
    if (!save) {
        return KARST_FAIL_MEMORY(error);
    }
    save->host = terrain->host;
    monitor_init(&save->lock);
    karst_status status = locks ? karst_database_lock(&save->database, path, error) : KARST_OK;
    status = status == KARST_OK ? start(save, path, writes, error) : status;
    if (status != KARST_OK) {
        close_save(save);
        return status;
    }
    karst_record_store store = karst_record_store_default();
    store.user = save;
    store.list = list_keys;
    store.read = read_record;
    store.write = writes ? write_record : NULL;
    store.finish = finish_save;
    store.close = close_save;
    store.name = save->database.name.text;
    status = karst_save_attach_store(terrain, &store, error);
    if (status == KARST_OK) {
        monitor_enter(&save->lock);
        karst_database_accept(&save->database);
        save->needs_backup = terrain->edits->store_needs_backup;
        monitor_leave(&save->lock);
    } else if (status == KARST_PENDING) { // The one failure after which the terrain has not closed the store.
        close_save(save);
    }
    return status;
}

karst_status karst_save_open(karst_terrain *terrain, const char *path, karst_save_mode mode, karst_error *error) {
    if (!terrain || !path || !path[0] || (mode != KARST_SAVE_READ && mode != KARST_SAVE_WRITE)) {
        return KARST_FAIL_ARGUMENT(error, "karst_save_open needs a terrain, a path and a karst_save_mode");
    }
    if (terrain->edits->store.read) {
        return KARST_FAIL_ARGUMENT(error, "the terrain has a saved game already");
    }
    return attach(terrain, path, mode == KARST_SAVE_WRITE, mode == KARST_SAVE_WRITE, error);
}

karst_status karst_save_hand_over(karst_terrain *from, karst_terrain *to, karst_error *error) {
    save_file *giver = from && from->edits->store.write == write_record ? from->edits->store.user : NULL;
    if (!giver || !giver->database.is_locked || !to) {
        return KARST_FAIL_ARGUMENT(error, "karst_save_hand_over needs a terrain that writes a saved game, and another");
    }
    KARST_TRY(attach(to, giver->database.path.text, true, false, error));
    karst_database *taker = &((save_file *)to->edits->store.user)->database;
    // The old terrain's threads may still read, so it becomes a reader of the save that it knows.
    monitor_enter(&giver->lock);
    taker->is_locked = true;
    taker->lock_file = giver->database.lock_file;
    giver->database.is_locked = false;
    karst_database_run(&giver->database, "BEGIN; SELECT checksum FROM summary", NULL);
    monitor_leave(&giver->lock);
    return KARST_OK;
}
