#include "bridge.h"
#include "karst/ray.h"
#include "karst/sweep.h"

#include <assert.h>

// The layouts that src/wasm/layout.ts repeats.
static_assert(offsetof(karst_error, line) == 4 && offsetof(karst_error, code) == 8 &&
                  offsetof(karst_error, message) == 24 && offsetof(karst_error, file) == 1048 &&
                  offsetof(karst_error, pointer) == 2072 && sizeof(karst_error) == 2328,
              "ERROR");
static_assert(offsetof(karst_json, count) == 4 && offsetof(karst_json, key) == 8 &&
                  offsetof(karst_json, number) == 16 && sizeof(karst_json) == 24,
              "JSON_VALUE");
static_assert(offsetof(karst_ray, direction) == 24 && sizeof(karst_ray) == 56, "RAY");
static_assert(offsetof(karst_hit, inside) == 1 && offsetof(karst_hit, distance) == 8 &&
                  offsetof(karst_hit, point) == 16 && offsetof(karst_hit, normal) == 40 && sizeof(karst_hit) == 64,
              "HIT");
static_assert(offsetof(karst_capsule, radius) == 24 && sizeof(karst_capsule) == 32, "CAPSULE");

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
