/** A module that is added to the core has no heap of its own: it takes from the core's, whose memory it shares. */
#include "bridge.h"

#include <malloc.h>
#include <stdlib.h>

WEB_IMPORT("coreMalloc") void *web_core_malloc(size_t size);
WEB_IMPORT("coreFree") void web_core_free(void *memory);

void *malloc(size_t size) {
    return web_core_malloc(size);
}

/** Emscripten asks for this for mapped buffers, which hold nothing wider than the 8 bytes that malloc aligns to. */
void *memalign(size_t alignment, size_t size) {
    (void)alignment;
    return web_core_malloc(size);
}

void free(void *memory) {
    web_core_free(memory);
}
