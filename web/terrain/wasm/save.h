/** What save.wasm exports besides the calls of karst/save.h. */
#ifndef KARST_WEB_SAVE_H
#define KARST_WEB_SAVE_H

#include "karst/save.h"

/** Attaches a store whose records are those of src/save/records.ts. `name` must last as long as the terrain. */
karst_status web_store_attach(karst_terrain *terrain, const char *name, karst_error *error);

/** Whether the next save will resample edits, or drop those that the map no longer has a place for. */
bool web_store_needs_backup(const karst_terrain *terrain);

/* Between save.wasm and core/store.c. */

void web_store_set_readers(karst_record_store *store);
karst_status web_store_list(void *user, uint64_t first, uint64_t last, karst_key_callback *callback,
                            void *callback_user, karst_error *error);
karst_status web_store_read(void *user, uint64_t key, const karst_host *host, void **bytes, size_t *size,
                            karst_error *error);

#endif
