/**
 * The SQLite file of a saved game: opening it, telling it from other files, and its lock. database.c has the format.
 *
 * The file keeps a write-ahead log, so that a writer never waits for readers. A reader stays in one transaction for as
 * long as it is open, and so sees one save however many follow.
 */
#ifndef KARST_FILES_SAVE_DATABASE_H
#define KARST_FILES_SAVE_DATABASE_H

#include "files/disk/paths.h"
#include "karst/files.h"

#include <sqlite3.h>

/** Start from all zeros. */
typedef struct karst_database {
    sqlite3 *connection;
    karst_file_path name; /**< As the caller spelled it, for errors. */
    karst_file_path path; /**< With links resolved, so that every name of the file leads to one lock. */
    bool is_locked;       /**< This is the one writer. */
    int lock_file;
} karst_database;

/** Makes this the file's one writer, or fails with KST-1302. Call it before karst_database_open(). */
karst_status karst_database_lock(karst_database *database, const char *name, karst_error *error);

/**
 * Opens the file, checks that it is a sound saved game, and starts a transaction that reads it. If the lock is held, a
 * file that is missing or empty becomes a new save; nothing else is written. Close it even when this fails.
 */
karst_status karst_database_open(karst_database *database, const char *name, karst_error *error);

/** Call it once the terrain has taken the save. Only then may the log be started, or moved into the file on closing. */
void karst_database_accept(karst_database *database);

/** Copies the last save to PATH.1.bak, or the next free number. No save may be under way. */
karst_status karst_database_back_up(const karst_database *database, karst_error *error);

/** Every statement must have been finalised. */
void karst_database_close(karst_database *database);

/** Turns what SQLite returned into a status. Rows, and the end of the rows, are no failure. */
karst_status karst_database_check(const karst_database *database, int result, karst_error *error);

karst_status karst_database_run(const karst_database *database, const char *sql, karst_error *error);

/** Runs a query whose answer is one integer. No answer is damage. */
karst_status karst_database_ask(const karst_database *database, const char *sql, int64_t *answer, karst_error *error);

#endif
