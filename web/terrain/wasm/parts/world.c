/** A baked world, whose tiles src/world/ fetches. */
#include "karst/world.h"
#include "bridge.h"

#include <assert.h>

static_assert(offsetof(karst_focus, radius) == 24 && sizeof(karst_focus) == 32, "FOCUS in src/wasm/layout.ts");

/** Reports the world, its terrain, and the text of its document. */
karst_status web_world_open(const void *index, size_t size, const char *folder, double budget, const karst_host *host,
                            karst_error *error) {
    karst_world_desc desc = karst_world_desc_default();
    desc.index = index;
    desc.index_size = size;
    desc.folder = folder;
    desc.budget = (size_t)budget;
    desc.host = host;
    karst_world *world;
    KARST_TRY(karst_world_open(&desc, &world, error));
    REPORT(ADDRESS(world), ADDRESS(karst_world_get_terrain(world)), ADDRESS(karst_world_get_info(world)->document));
    return KARST_OK;
}

void web_world_info(const karst_world *world) {
    const karst_world_info *info = karst_world_get_info(world);
    REPORT(info->level_count, info->precision, (double)info->budget, (double)info->memory, info->tile_count,
           info->missing_count, info->failed_count, info->short_of_memory);
}

/** Reports the most urgent request, if there is one. `request` is room for it, and holds its name. */
bool web_world_next_request(karst_world *world, karst_tile_request *request) {
    const bool found = karst_world_next_request(world, request);
    if (found) {
        REPORT(request->ticket, request->size, ADDRESS(request->name));
    }
    return found;
}

bool web_world_has_area(const karst_world *world, double west, double south, double east, double north) {
    return karst_world_has_area(world, (karst_vec2){west, south}, (karst_vec2){east, north});
}
