/** A grid of pointers, most of which may be NULL. Only the rows that have been reserved take memory. */
#ifndef KARST_CORE_BASE_TABLE_H
#define KARST_CORE_BASE_TABLE_H

#include "karst/host.h"

typedef struct karst_table {
    void ***rows; /**< A row that is not reserved is `blank_row`, so that a look-up needs no test. */
    void **blank_row;
    int32_t width, depth;
    size_t reserved_rows;
} karst_table;

/** Release the table even when this fails. */
bool karst_table_init(karst_table *table, const karst_host *host, int32_t width, int32_t depth);

/** Releases the rows, but not what they point to. */
void karst_table_release(karst_table *table, const karst_host *host);
/** The same, and also releases each item to the host. */
void karst_table_release_with_items(karst_table *table, const karst_host *host);

size_t karst_table_memory(const karst_table *table);

/** Makes rows writable. */
bool karst_table_reserve(karst_table *table, const karst_host *host, int32_t first_row, int32_t row_count);

/** Empties one place, and gives its row back if that leaves nothing in it. */
void karst_table_remove(karst_table *table, const karst_host *host, int32_t x, int32_t z);

/** Each place has a second pointer, which starts as NULL and is the owner's to keep up to date. */
static inline void **table_second(const karst_table *table, size_t x, size_t z) {
    return table->rows[z] + (size_t)table->width + x;
}

static inline bool table_has_row(const karst_table *table, int32_t z) {
    return table->rows[z] != table->blank_row;
}

#endif
