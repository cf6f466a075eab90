/** What editor.wasm exports: what the editor has in common with `karst import paths`. */
#ifndef KARST_WEB_EDITOR_H
#define KARST_WEB_EDITOR_H

#include "geo/paths/brush_keys.h"

#endif
