/** A document's scatter, placed when it is asked for. */
#include "core.h"

#include <stdlib.h>

karst_status web_scatter_create(const karst_terrain *terrain, const karst_document *document, karst_scatter **scatter,
                                karst_error *error) {
    karst_scatter_desc desc = *karst_document_get_info(document)->scatter;
    desc.on_demand = true;
    const karst_status status = karst_scatter_create(terrain, &desc, scatter, error);
    if (status != KARST_OK) {
        karst_document_locate(document, error);
    }
    return status;
}

static bool gather(void *user, const karst_instance *instance) {
    web_instances *all = user;
    if (all->count == all->capacity) {
        all->capacity += all->capacity / 2 + 256;
        karst_instance *larger = realloc(all->items, all->capacity * sizeof *larger);
        if (!larger) {
            all->out_of_memory = true;
            return false;
        }
        all->items = larger;
    }
    all->items[all->count++] = *instance;
    return true;
}

web_instances web_scatter_query(const karst_scatter *scatter, uint32_t entry, karst_vec2 corner, karst_vec2 opposite) {
    web_instances all = {0};
    karst_scatter_visit(scatter, entry, corner, opposite, gather, &all);
    return all;
}
