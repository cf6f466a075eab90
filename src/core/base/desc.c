#include "core/base/desc.h"

#include "core/base/error.h"

#include <string.h>

enum { SMALLEST_DESC = 8, LARGEST_DESC = 4096 };

void karst_desc_fill(void *desc, size_t size, const void *defaults, size_t defaults_size) {
    const uint32_t stated = (uint32_t)size;
    memset(desc, 0, size);
    memcpy(desc, defaults, size < defaults_size ? size : defaults_size);
    memcpy(desc, &stated, sizeof stated);
}

karst_status karst_desc_read(void *full, size_t full_size, const void *given, size_t index, const char *type,
                             karst_error *error) {
    if (!given) {
        return KARST_OK;
    }
    uint32_t stated;
    memcpy(&stated, given, sizeof stated);
    if (stated < SMALLEST_DESC || stated > LARGEST_DESC || stated % sizeof stated != 0) {
        return KARST_FAIL_ARGUMENT(error, "%s.struct_size is %u; start from %s_default()", type, (unsigned)stated,
                                   type);
    }
    const size_t shared = stated < full_size ? stated : full_size;
    const char *element = (const char *)given + index * stated;
    memcpy((char *)full + sizeof stated, element + sizeof stated, shared - sizeof stated);
    return KARST_OK;
}

void karst_desc_write(void *given, const void *full, size_t full_size) {
    if (given) {
        uint32_t stated;
        memcpy(&stated, given, sizeof stated);
        const size_t shared = stated < full_size ? stated : full_size;
        memcpy((char *)given + sizeof stated, (const char *)full + sizeof stated, shared - sizeof stated);
    }
}
