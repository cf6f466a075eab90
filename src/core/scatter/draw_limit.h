/** The limit on drawing scatter, which the renderer and `karst check` both hold entries to. */
#ifndef KARST_CORE_SCATTER_DRAW_LIMIT_H
#define KARST_CORE_SCATTER_DRAW_LIMIT_H

#include "core/base/error.h"
#include "karst/scatter.h"

/** The error for an entry that has more than KARST_MAX_DRAWN_INSTANCES within its draw distance. */
static inline karst_status scatter_refuse_drawing(uint32_t entry, double count, karst_error *error) {
    const karst_status status =
        KARST_FAIL_LIMIT(error, "would draw about %.0f instances, and the limit is %d; set a shorter \"drawDistance\"",
                         count, KARST_MAX_DRAWN_INSTANCES);
    karst_error_set_pointer(error, "/scatter/%u", entry);
    return status;
}

#endif
