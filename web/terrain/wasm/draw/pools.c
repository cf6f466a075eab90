/** Passes a draw list's callbacks on to src/draw/draw_list.ts. */
#include "draw.h"

/* The Makefile leaves the names that start with `script_` for TypeScript to supply. */
void script_resize_pool(void *id, karst_draw_pool pool, uint32_t rows);
void script_write_pool(void *id, const karst_upload *upload);

/** A page learns of a lack of GPU memory only later, by losing its context. */
static karst_status resize_pool(void *id, karst_draw_pool pool, uint32_t rows, karst_error *error) {
    (void)error;
    script_resize_pool(id, pool, rows);
    return KARST_OK;
}

static void write_pool(void *id, const karst_upload *upload) {
    script_write_pool(id, upload);
}

karst_status web_draw_list_create(const karst_terrain *terrain, const karst_draw_list_desc *desc, uint32_t id,
                                  karst_draw_list **list, karst_error *error) {
    karst_draw_list_desc with_pools = *desc;
    with_pools.resize = resize_pool;
    with_pools.write = write_pool;
    with_pools.user = (void *)(uintptr_t)id; // NOLINT(performance-no-int-to-ptr): it is never read through.
    return karst_draw_list_create(terrain, &with_pools, list, error);
}
