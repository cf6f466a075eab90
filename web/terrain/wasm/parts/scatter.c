/** A document's scatter, placed when it is asked for. */
#include "karst/scatter.h"
#include "bridge.h"
#include "core/base/host.h"

#include <assert.h>

static_assert(offsetof(karst_instance, up) == 24 && offsetof(karst_instance, yaw) == 48 &&
                  offsetof(karst_instance, scale) == 56 && offsetof(karst_instance, id) == 64 &&
                  offsetof(karst_instance, entry) == 72 && sizeof(karst_instance) == 80,
              "INSTANCE in src/wasm/layout.ts");

/** Reports each entry, and then the scatter. */
karst_status web_scatter_create(const karst_terrain *terrain, const karst_document *document, karst_error *error) {
    karst_scatter_desc desc = *karst_document_get_info(document)->scatter;
    desc.on_demand = true;
    karst_scatter *scatter;
    const karst_status status = karst_scatter_create(terrain, &desc, &scatter, error);
    if (status != KARST_OK) {
        karst_document_locate(document, error);
        return status;
    }
    for (uint32_t i = 0; i < desc.entry_count; i++) {
        REPORT(ADDRESS(karst_scatter_get_info(scatter, i)->entry->name));
    }
    REPORT(ADDRESS(scatter));
    return KARST_OK;
}

typedef struct gathering {
    karst_host host;
    karst_instance *instances;
    size_t count, capacity;
    bool out_of_memory;
} gathering;

static bool gather(void *user, const karst_instance *instance) {
    gathering *all = user;
    all->out_of_memory =
        !karst_reserve(&all->host, (void *)&all->instances, &all->capacity, all->count + 1, sizeof *instance);
    if (!all->out_of_memory) {
        all->instances[all->count++] = *instance;
    }
    return !all->out_of_memory;
}

/** Reports an array of instances, which the caller frees, and its length. */
karst_status web_scatter_query(const karst_scatter *scatter, const karst_host *host, uint32_t entry, double x0,
                               double z0, double x1, double z1, karst_error *error) {
    gathering all = {0};
    KARST_TRY(karst_host_read(&all.host, host, error));
    karst_scatter_visit(scatter, entry, (karst_vec2){x0, z0}, (karst_vec2){x1, z1}, gather, &all);
    if (all.out_of_memory) {
        karst_release(&all.host, all.instances);
        return KARST_FAIL(error, KARST_OUT_OF_MEMORY, KARST_CODE_MEMORY, "out of memory; ask for a smaller rectangle");
    }
    REPORT(ADDRESS(all.instances), (double)all.count);
    return KARST_OK;
}
