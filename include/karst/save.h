/**
 * Saved games: everything that was changed at run time, and the game's own values. docs/edits.md shows them at work.
 *
 * Most games call karst_save_open() in files.h, which keeps a saved game in an SQLite file, and then
 * karst_save_write(). To keep it elsewhere, fill in a karst_record_store, which needs only karst::core.
 *
 * A saved game is a set of records. A record is one brush, or the edits over one small square of ground. It holds only
 * how the terrain differs from its document and sculpt file, so it still applies after the map's author has changed
 * those.
 */
#ifndef KARST_SAVE_H
#define KARST_SAVE_H

#include "karst/edit.h"

/** Takes one key of a listing. It returns false when it has run out of memory, which ends the listing. */
typedef bool karst_key_callback(void *user, uint64_t key);

/**
 * Somewhere to keep records, such as a table in a database. Keys are below 2^63, and the bytes are Karst's own.
 * `list` and `read` may be called from several threads at once, but never during a save.
 */
typedef struct karst_record_store {
    uint32_t struct_size;
    void *user; /**< The first argument of each callback. */

    /** Calls `callback` with each key from `first` to `last`, in any order. */
    karst_status (*list)(void *user, uint64_t first, uint64_t last, karst_key_callback *callback, void *callback_user,
                         karst_error *error);
    /** Gives a record in memory from the host's `allocate`, which Karst frees, or gives NULL when there is none. */
    karst_status (*read)(void *user, uint64_t key, const karst_host *host, void **bytes, size_t *size,
                         karst_error *error);
    /**
     * Adds a record to the save under way, or with a size of 0 removes one. It is NULL in a store that is only read.
     */
    karst_status (*write)(void *user, uint64_t key, const void *bytes, size_t size, karst_error *error);
    /** Ends the save under way. With `keep`, all of it must last, or on failure none of it. Without, none of it may. */
    karst_status (*finish)(void *user, bool keep, karst_error *error);
    /** Called once, when the terrain is destroyed or refuses the store. May be NULL. */
    void (*close)(void *user);

    const char *name; /**< For the `file` of errors. It must last until `close`. May be NULL. */
} karst_record_store;
KARST_DECLARE_DEFAULT(karst_record_store)

/**
 * Lays the saved game in `store` over a terrain, and keeps a copy of the struct for karst_save_write(). Like a commit,
 * it must not overlap with queries.
 *
 * Records are read as tiles and edits need them, so the others take no memory. But if the sculpt file, the layers or
 * the grid have changed since the last save, all are read now, and they stay in memory until the next save. Records of
 * another resolution are resampled, with the warning KST-0705.
 *
 * A terrain takes only one store, and once it has been edited, only an empty one. Records that are damaged, newer than
 * this library, or made for a terrain of another size are KST-1301, and the store is left as it is. After KARST_PENDING
 * (see world.h) the store has not been closed: answer the requests, and give it again.
 */
KARST_API karst_status karst_save_attach_store(karst_terrain *terrain, const karst_record_store *store,
                                               karst_error *error);

/**
 * Writes the changes that were committed since the last save to the terrain's store, all or none, and frees their
 * memory. On failure the last save stands, and the changes wait for the next. It must not overlap with any other call
 * on the terrain.
 */
KARST_API karst_status karst_save_write(karst_terrain *terrain, karst_error *error);

/*
 * The game's own values, such as the player's place: bytes under a name. karst_save_write() writes them in the same
 * step as the edits, so the two always agree. They are not hashed or sent, and a patch to the map leaves them alone.
 */

#define KARST_MAX_VALUE_BYTES ((size_t)256 << 20)

/** Copies a value for the next save. The terrain needs a store that can be written. A size of 0 removes the value. */
KARST_API karst_status karst_save_set_value(karst_terrain *terrain, const char *name, const void *bytes, size_t size,
                                            karst_error *error);

/**
 * Copies a value, as it was last set, into `bytes` if `capacity` is enough. `size` gets its size, or 0 when there is no
 * such value, and `bytes` is then left alone.
 *
 * To read a struct, pass NULL for `size`: a value of any size but `capacity` is then KST-1301. It may run beside
 * queries.
 */
KARST_API karst_status karst_save_get_value(const karst_terrain *terrain, const char *name, void *bytes,
                                            size_t capacity, size_t *size, karst_error *error);

/** Returns the memory that committed changes hold until the next save. Without a store, that is all of their memory. */
KARST_API size_t karst_save_pending_bytes(const karst_terrain *terrain);

#endif
