/**
 * Saved games and late joiners: everything that was changed at run time, as records.
 *
 * A record is one brush, or the edits over one small square of ground. It holds only how the terrain differs from its
 * document and sculpt file, so it still applies after the map's author has changed those. karst_save_open() in files.h
 * keeps records in a file. docs/multiplayer.md is the manual.
 */
#ifndef KARST_RECORDS_H
#define KARST_RECORDS_H

#include "karst/edit.h"

/**
 * Gives the records over some cells, or over all when `cells` is NULL, for karst_terrain_decode_edits() on another
 * machine. There they replace whatever was changed in that region. The region is widened to whole squares of 32 cells,
 * and brings every brush and free-standing volume that reaches it.
 *
 * `size` gets the number of bytes, which are written if `capacity` is enough. It may run beside queries.
 */
KARST_API karst_status karst_terrain_encode_region(const karst_terrain *terrain, const karst_region *cells, void *bytes,
                                                   size_t capacity, size_t *size, karst_error *error);

/** Returns false to end a listing that has run out of memory. */
typedef bool karst_key_callback(void *user, uint64_t key);

/**
 * Somewhere to keep records, such as a table in a database. Keys are below 2^63, and the bytes are Karst's own.
 * `list` and `read` may be called from several threads at once, but never during a save.
 */
typedef struct karst_record_store {
    uint32_t struct_size;
    void *user; /**< The first argument of each callback. */

    /** Tells `callback` of each key from `first` to `last`, in any order. */
    karst_status (*list)(void *user, uint64_t first, uint64_t last, karst_key_callback *callback, void *callback_user,
                         karst_error *error);
    /** Gives a record in memory from the host's `allocate`, or NULL when there is none. */
    karst_status (*read)(void *user, uint64_t key, const karst_host *host, void **bytes, size_t *size,
                         karst_error *error);
    /** Adds a record to the save under way, or with a size of 0 removes one. NULL for a store that is only read. */
    karst_status (*write)(void *user, uint64_t key, const void *bytes, size_t size, karst_error *error);
    /** Ends that save. With `keep`, all of it lasts or, on failure, none; without, none does. */
    karst_status (*finish)(void *user, bool keep, karst_error *error);
    /** Called once, when the terrain is destroyed or refuses the store. May be NULL. */
    void (*close)(void *user);

    const char *name; /**< For the `file` of errors. It must last until `close`. May be NULL. */
} karst_record_store;
KARST_DECLARE_DEFAULT(karst_record_store)

/**
 * Lays the saved game in `store` over a terrain, and keeps the store for karst_terrain_save(). Like a commit, it must
 * not overlap with queries. Records are then read as tiles and edits need them, so the rest take no memory. If the
 * sculpt file, the layers or the grid have changed since the last save, all are read now, and stay in memory until the
 * next. Those of another resolution are resampled, with a warning (KST-0705).
 *
 * A terrain takes one store. One that has been edited takes only an empty store. Records that are damaged, newer than
 * this library, or made for another size are KST-1301; the store is not written to. After
 * KARST_PENDING (see world.h) the store has not been closed, and is to be given again.
 */
KARST_API karst_status karst_terrain_attach_store(karst_terrain *terrain, const karst_record_store *store,
                                                  karst_error *error);

/**
 * Writes the committed changes since the last save to the terrain's store, in one step, and frees their memory. On
 * failure the last save stands, and the changes wait for the next. It must not overlap with anything else.
 */
KARST_API karst_status karst_terrain_save(karst_terrain *terrain, karst_error *error);

/*
 * The game's own values, such as the player's place: bytes under a name. karst_terrain_save() writes them in the same
 * step as the edits, so the two always agree. They are not hashed or sent, and a patch to the map leaves them alone.
 */

#define KARST_MAX_VALUE_BYTES ((size_t)256 << 20)

/** Copies a value for the next save, on a terrain whose store can be written. A size of 0 removes it. */
KARST_API karst_status karst_save_set_value(karst_terrain *terrain, const char *name, const void *bytes, size_t size,
                                            karst_error *error);

/**
 * Reads a value as it was last set, and leaves `bytes` alone if there is none. `size` gets its size, or 0, and it is
 * copied if `capacity` is enough. With NULL for `size`, as suits a struct, a value of any size but `capacity` is
 * KST-1301. It may run beside queries.
 */
KARST_API karst_status karst_save_get_value(const karst_terrain *terrain, const char *name, void *bytes,
                                            size_t capacity, size_t *size, karst_error *error);

/** Bytes of memory that committed changes hold until the next save. Without a store, that is all of them. */
KARST_API size_t karst_terrain_unsaved_bytes(const karst_terrain *terrain);

#endif
