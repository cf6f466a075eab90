/** What draw.wasm exports: the draw list, and the prototypes of scatter. */
#ifndef KARST_WEB_DRAW_H
#define KARST_WEB_DRAW_H

#include "karst/draw.h"

/** Its pools go to the functions that TypeScript gives the library, with `id` as their first argument. */
karst_status web_draw_list_create(const karst_terrain *terrain, const karst_draw_list_desc *desc, uint32_t id,
                                  karst_draw_list **list, karst_error *error);

#endif
