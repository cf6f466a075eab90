/** What draw.wasm exports: the draw list, and the prototypes of scatter. */
#ifndef KARST_WEB_DRAW_H
#define KARST_WEB_DRAW_H

#include "karst/draw.h"

/** A function belongs to the last module that declares it, and core.h has declared these already. */
#define WEB_TAKE_OVER(name) extern __typeof__(name) name // NOLINT(bugprone-macro-parentheses): it is a name.

WEB_TAKE_OVER(karst_draw_list_desc_init);
WEB_TAKE_OVER(karst_draw_list_destroy);
WEB_TAKE_OVER(karst_draw_list_set_scatter);
WEB_TAKE_OVER(karst_draw_view_init);
WEB_TAKE_OVER(karst_draw_list_update);
WEB_TAKE_OVER(karst_draw_list_get_frame);
WEB_TAKE_OVER(karst_prototype_create);
WEB_TAKE_OVER(karst_prototype_destroy);
WEB_TAKE_OVER(karst_model_generate);
WEB_TAKE_OVER(karst_model_release);

/** As in core/scatter/scatter.h. */
bool karst_is_ground_cover(const karst_scatter_entry *entry);

/** Its pools go to the functions that TypeScript gives the library, with `id` as their first argument. */
karst_status web_draw_list_create(const karst_terrain *terrain, const karst_draw_list_desc *desc, uint32_t id,
                                  karst_draw_list **list, karst_error *error);

#endif
