/** What shading.wasm can export, besides what core.h declares. */
#ifndef KARST_WEB_SHADING_H
#define KARST_WEB_SHADING_H

#include "karst/shading.h"

#endif
