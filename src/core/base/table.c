#include "core/base/table.h"

#include "core/base/host.h"

bool karst_table_init(karst_table *table, const karst_host *host, int32_t width, int32_t depth) {
    *table = (karst_table){.rows = (void ***)karst_allocate(host, (size_t)depth, sizeof(void **)),
                           .blank_row = (void **)karst_allocate_zeroed(host, (size_t)width, 2 * sizeof(void *)),
                           .width = width};
    if (!table->rows || !table->blank_row) {
        return false;
    }
    for (; table->depth < depth; table->depth++) {
        table->rows[table->depth] = table->blank_row;
    }
    return true;
}

void karst_table_release(karst_table *table, const karst_host *host) {
    for (int32_t z = 0; z < table->depth; z++) {
        karst_release(host, table_has_row(table, z) ? (void *)table->rows[z] : NULL);
    }
    karst_release(host, (void *)table->rows);
    karst_release(host, (void *)table->blank_row);
    *table = (karst_table){0};
}

void karst_table_release_with_items(karst_table *table, const karst_host *host) {
    for (int32_t z = 0; z < table->depth; z++) {
        for (int32_t x = 0; table_has_row(table, z) && x < table->width; x++) {
            karst_release(host, table->rows[z][x]);
        }
    }
    karst_table_release(table, host);
}

size_t karst_table_memory(const karst_table *table) {
    return ((size_t)table->depth + (table->reserved_rows + 1) * 2 * (size_t)table->width) * sizeof(void *);
}

bool karst_table_reserve(karst_table *table, const karst_host *host, int32_t first_row, int32_t row_count) {
    for (int32_t z = first_row; z < first_row + row_count; z++) {
        if (!table_has_row(table, z)) {
            void **row = (void **)karst_allocate_zeroed(host, (size_t)table->width, 2 * sizeof(void *));
            if (!row) {
                return false;
            }
            table->rows[z] = row;
            table->reserved_rows++;
        }
    }
    return true;
}

void karst_table_remove(karst_table *table, const karst_host *host, int32_t x, int32_t z) {
    if (!table_has_row(table, z)) {
        return;
    }
    table->rows[z][x] = NULL;
    for (int32_t column = 0; column < table->width; column++) {
        if (table->rows[z][column]) {
            return;
        }
    }
    karst_release(host, (void *)table->rows[z]);
    table->rows[z] = table->blank_row;
    table->reserved_rows--;
}
