/**
 * The two callbacks of a store that core.wasm calls, which are in save.wasm. Core must take their addresses itself:
 * wasm-opt removes a call through a pointer when it sees no function that could be meant.
 */
#include "save.h"

void web_store_set_readers(karst_record_store *store) {
    store->list = web_store_list;
    store->read = web_store_read;
}
