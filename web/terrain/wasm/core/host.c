/** The callbacks of core that go to TypeScript. */
#include "core.h"

WEB_IMPORT("changed") void web_changed(void *user, const karst_terrain *terrain, const karst_change *change);
WEB_IMPORT("warn") void web_warn(void *user, const karst_error *warning);
WEB_IMPORT("progress") bool web_progress(void *user, const char *step, double fraction);
WEB_IMPORT("readCache") bool web_read_cache(void *user, const karst_cache_key *key, void *data, size_t size);
WEB_IMPORT("writeCache") void web_write_cache(void *user, const karst_cache_key *key, const void *data, size_t size);

const karst_host *web_host(void) {
    static const karst_cache cache = {.read = web_read_cache, .write = web_write_cache};
    static const karst_host host = {
        .struct_size = sizeof host, .thread_count = 1, .warn = web_warn, .progress = web_progress, .cache = &cache};
    return &host;
}

void web_terrain_listen(karst_terrain *terrain) {
    karst_terrain_on_change(terrain, web_changed, NULL);
}
