/** What render.wasm can export, besides what core.h declares. */
#ifndef KARST_WEB_RENDER_H
#define KARST_WEB_RENDER_H

#include "karst/render.h"

/** Fails with whatever the device has refused since the last call. */
karst_status web_renderer_check(karst_renderer *renderer, karst_error *error);

#endif
