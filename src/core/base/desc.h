/** Description structs that start with their own size, so that callers built against other versions still work. */
#ifndef KARST_CORE_BASE_DESC_H
#define KARST_CORE_BASE_DESC_H

#include "karst/error.h"

/** Defines what KARST_DECLARE_DEFAULT declares, from designated initialisers. */
#define KARST_DEFINE_DEFAULT(type, ...)                                                                                \
    void type##_init(void *desc, size_t size) {                                                                        \
        const type defaults = {__VA_ARGS__};                                                                           \
        karst_desc_fill(desc, size, &defaults, sizeof defaults);                                                       \
    }

void karst_desc_fill(void *desc, size_t size, const void *defaults, size_t defaults_size);

/**
 * Lays the caller's struct over `full`, which holds the defaults, so that fields it lacks keep theirs. NULL leaves
 * them all. `index` picks from an array, whose stride is the size that its first element states.
 */
karst_status karst_desc_read(void *full, size_t full_size, const void *given, size_t index, const char *type,
                             karst_error *error);

/** Returns a result: copies as much of `full` as the caller's struct has room for. karst_desc_read() has checked
 * `given`. */
void karst_desc_write(void *given, const void *full, size_t full_size);

#define KARST_READ_DESC_AT(type, full, array, index, error)                                                            \
    (type##_init(full, sizeof(type)), karst_desc_read(full, sizeof(type), array, index, #type, error))
#define KARST_READ_DESC(type, full, given, error) KARST_READ_DESC_AT(type, full, given, 0, error)

#endif
