/** The calls of karst/world.h that paging.wasm exports in place of core.wasm, which a page that holds its terrain whole
 * is spared. */
#ifndef KARST_WEB_PAGING_H
#define KARST_WEB_PAGING_H

#include "karst/document.h"

#define WEB_TAKE_OVER(name)                                                                                            \
    __typeof__(name) name // NOLINT(readability-redundant-declaration, bugprone-macro-parentheses)

WEB_TAKE_OVER(karst_document_stream);
WEB_TAKE_OVER(karst_world_open);
WEB_TAKE_OVER(karst_world_set_focus);
WEB_TAKE_OVER(karst_world_update);
WEB_TAKE_OVER(karst_world_retry);
WEB_TAKE_OVER(karst_world_next_request);
WEB_TAKE_OVER(karst_world_give_tile);
WEB_TAKE_OVER(karst_world_fail_tile);
WEB_TAKE_OVER(karst_world_build_tile);
WEB_TAKE_OVER(karst_world_has_ray);

#endif
