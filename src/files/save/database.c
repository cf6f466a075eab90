/**
 * A saved game is an SQLite database with the application_id 0x4B525354 and the user_version 1.
 *
 * The table `records` has a row for each record (core/commit/save.c): its `key`, its length as `size`, its bytes in
 * raw deflate as `packed`, and a `checksum`. That is the CRC-32 of the key and the size, as 8 bytes each with the
 * lowest first, and then of `packed`. The table `summary` has one row, whose `checksum` is the sum of those modulo
 * 2^32. SQLite has no checksums of its own.
 */
#include "files/save/database.h"

#include "core/edit/edits.h"
#include "files/disk/failure.h"
#include "files/disk/system.h"
#include "files/disk/write.h"

#include <errno.h>
#include <stdio.h>

#define KARST_CODE_SAVE_IN_USE "KST-1302"

/** The application id is "KRST". The version is that of the tables; the records have one of their own. */
enum { APPLICATION_ID = 0x4B525354, FILE_VERSION = 1 };

/** Others hold SQLite's own locks only for a moment, as while they recover the log of a writer that was killed. */
enum { BUSY_MILLISECONDS = 10000 };

static const char NEW_SAVE[] =
    "BEGIN IMMEDIATE; PRAGMA application_id = %d; PRAGMA user_version = %d;"
    "CREATE TABLE records (key INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, size INTEGER NOT NULL,"
    " packed BLOB NOT NULL);"
    "CREATE TABLE summary (checksum INTEGER NOT NULL); INSERT INTO summary VALUES (0); COMMIT";

static karst_status refuse(const karst_database *database, const char *code, const char *why, karst_error *error) {
    return KARST_FAIL_IN_FILE(error, database->name.text, 0, KARST_INVALID, code, "%s", why);
}

karst_status karst_database_check(const karst_database *database, int result, karst_error *error) {
    switch (result & 0xFF) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return KARST_OK;
    case SQLITE_NOMEM:
        return KARST_FAIL_MEMORY(error);
    case SQLITE_NOTADB:
        return refuse(database, KARST_CODE_SAVE, "it is no saved game of Karst's, or its start is damaged", error);
    case SQLITE_CORRUPT:
    case SQLITE_CONSTRAINT:
    case SQLITE_ERROR: // The statements are sound, so a table is not as it was made.
        return refuse(database, KARST_CODE_SAVE, "the saved game is damaged; restore a backup", error);
    default:
        break;
    }
    // On Windows, SQLite's number is no errno.
    const int cause =
        (result & 0xFF) == SQLITE_IOERR && !karst_on_windows() ? sqlite3_system_errno(database->connection) : 0;
    return KARST_FAIL_IN_FILE(error, database->name.text, 0, KARST_IO_FAILED,
                              database->is_locked ? KARST_CODE_WRITE : KARST_CODE_READ, "cannot %s it: %s",
                              database->is_locked ? "write" : "read",
                              cause ? karst_system_reason(cause) : sqlite3_errstr(result));
}

karst_status karst_database_run(const karst_database *database, const char *sql, karst_error *error) {
    return karst_database_check(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL), error);
}

karst_status karst_database_ask(const karst_database *database, const char *sql, int64_t *answer, karst_error *error) {
    sqlite3_stmt *query = NULL;
    int result = sqlite3_prepare_v2(database->connection, sql, -1, &query, NULL);
    result = result == SQLITE_OK ? sqlite3_step(query) : result;
    *answer = result == SQLITE_ROW ? sqlite3_column_int64(query, 0) : 0;
    const karst_status status = karst_database_check(database, result == SQLITE_DONE ? SQLITE_CORRUPT : result, error);
    sqlite3_finalize(query);
    return status;
}

static const char *lock_path(karst_file_path *path, const karst_database *database) {
    return karst_path_suffixed(path, database->path.text, "-lock");
}

/** Returns 0 or an errno. A file that is missing gets a path all the same, if its folder exists. */
static int locate(karst_database *database, const char *name) {
    karst_path_suffixed(&database->name, name, "");
    const karst_entry_kind kind = karst_entry_behind(name, NULL);
    if (kind != ENTRY_MISSING) {
        return kind == ENTRY_FILE ? karst_path_real(&database->path, name) : kind == ENTRY_FOLDER ? EISDIR : ENODEV;
    }
    karst_file_path folder;
    const int failure = karst_path_real(&database->path, karst_path_folder(&folder, name));
    karst_path_join(&database->path, database->path.text, karst_path_name(name));
    return failure ? failure : karst_path_is_absent(name) ? 0 : ENOENT;
}

karst_status karst_database_lock(karst_database *database, const char *name, karst_error *error) {
    int failure = locate(database, name);
    if (!failure && !karst_path_is_absent(name)) {
        failure = karst_path_check_writable(name);
    }
    // The lock has a file of its own, because closing any descriptor of a database drops SQLite's locks on it.
    karst_file_path path;
    if (!failure) {
        failure = karst_file_lock(lock_path(&path, database), OPEN_OR_MAKE_TO_LOCK, LOCK_MODE_EXCLUSIVE,
                                  &database->lock_file);
    }
    database->is_locked = !failure;
    if (failure == EAGAIN) {
        return refuse(database, KARST_CODE_SAVE_IN_USE,
                      "another program has this saved game open for writing; close that one first", error);
    }
    return failure ? KARST_FAIL_WRITE(error, name, failure) : KARST_OK;
}

/** Where no log can be made beside the file, as on a read-only disk, SQLite reads it only as one that never changes. */
static bool is_immutable(const karst_database *database) {
    karst_file_path other;
    return karst_path_is_absent(karst_path_suffixed(&other, database->path.text, "-wal")) &&
           (karst_path_check_writable(database->path.text) != 0 ||
            karst_path_check_writable(karst_path_folder(&other, database->path.text)) != 0);
}

static int connect_to_file(karst_database *database) {
    // Every byte is escaped, so that no part of a name can be taken for an option.
    char uri[3 * PATH_SIZE + 32] = "file:";
    size_t length = strlen(uri);
    for (const char *byte = database->path.text; *byte; byte++) {
        length += (size_t)snprintf(uri + length, sizeof uri - length, "%%%02X", (unsigned char)*byte);
    }
    snprintf(uri + length, sizeof uri - length, "?immutable=%d", !database->is_locked && is_immutable(database));
    // A reader asks for writing too, or it could not remove the log's files when it is the last to close.
    const int flags = SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE | (database->is_locked ? SQLITE_OPEN_CREATE : 0);
    const int result = sqlite3_open_v2(uri, &database->connection, flags, NULL);
    if (result != SQLITE_OK) {
        return result;
    }
    karst_file_path log;
    karst_stamp stamp;
    karst_entry_behind(karst_path_suffixed(&log, database->path.text, "-wal"), &stamp);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, stamp.bytes > 0, NULL);
    // Players pass saves around, so nothing in the file may run.
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return sqlite3_busy_timeout(database->connection, BUSY_MILLISECONDS);
}

static karst_status create_if_empty(const karst_database *database, karst_error *error) {
    // The first read undoes a creation that was killed, which leaves the file empty again.
    int64_t page_count;
    KARST_TRY(karst_database_ask(database, "PRAGMA page_count", &page_count, error));
    karst_stamp stamp;
    if (karst_entry_behind(database->path.text, &stamp) != ENTRY_FILE || stamp.bytes > 0) {
        return KARST_OK;
    }
    char sql[sizeof NEW_SAVE + 32];
    snprintf(sql, sizeof sql, NEW_SAVE, APPLICATION_ID, FILE_VERSION);
    return karst_database_run(database, sql, error);
}

static karst_status check_file(const karst_database *database, karst_error *error) {
    int64_t answer;
    KARST_TRY(karst_database_ask(database, "PRAGMA application_id", &answer, error));
    KARST_TRY(karst_database_check(database, answer == APPLICATION_ID ? SQLITE_OK : SQLITE_NOTADB, error));
    KARST_TRY(karst_database_ask(database, "PRAGMA user_version", &answer, error));
    if (answer > FILE_VERSION) {
        return refuse(database, KARST_CODE_SAVE, "the game was saved by a newer Karst; update this one", error);
    }
    KARST_TRY(karst_database_ask(database, "SELECT quick_check = 'ok' FROM pragma_quick_check", &answer, error));
    return karst_database_check(database, answer ? SQLITE_OK : SQLITE_CORRUPT, error);
}

karst_status karst_database_open(karst_database *database, const char *name, karst_error *error) {
    if (!database->is_locked) {
        const int failure = karst_path_is_absent(name) ? ENOENT : locate(database, name);
        KARST_TRY(failure ? KARST_FAIL_READ(error, name, failure) : KARST_OK);
    }
    KARST_TRY(karst_database_check(database, connect_to_file(database), error));
    KARST_TRY(database->is_locked ? create_if_empty(database, error) : KARST_OK);
    KARST_TRY(karst_database_run(database, "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; BEGIN", error));
    return check_file(database, error);
}

void karst_database_accept(karst_database *database) {
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    // A new file, or a backup, has no log yet. Where it cannot get one, saves are as safe, but wait for readers.
    if (database->is_locked) {
        karst_database_run(database, "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216", NULL);
    }
}

karst_status karst_database_back_up(const karst_database *database, karst_error *error) {
    karst_database copy = {.is_locked = true};
    karst_path_for_backup(&copy.name, database->path.text);
    int result = sqlite3_open(copy.name.text, &copy.connection);
    if (result == SQLITE_OK) {
        sqlite3_backup *backup = sqlite3_backup_init(copy.connection, "main", database->connection, "main");
        result = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy.connection);
        sqlite3_backup_finish(backup);
    }
    const karst_status status = karst_database_check(&copy, result, error);
    sqlite3_close(copy.connection);
    if (status != KARST_OK) {
        karst_entry_remove(copy.name.text, ENTRY_FILE);
    }
    return status;
}

void karst_database_close(karst_database *database) {
    sqlite3_close(database->connection);
    if (database->is_locked) {
        karst_file_path path;
        karst_file_unlock(database->lock_file, lock_path(&path, database));
    }
}
