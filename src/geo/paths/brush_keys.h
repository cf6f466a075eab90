/** The keys that a new road or river gets, both from `karst import paths` and from the editor's tools. */
#ifndef KARST_GEO_PATHS_BRUSH_KEYS_H
#define KARST_GEO_PATHS_BRUSH_KEYS_H

#include "karst/document.h"

/** Members of a JSON object, without its braces. A line after the first starts with three tabs. */
typedef struct karst_brush_keys {
    char json[320];
} karst_brush_keys;

/** Each has all of the brush but its `path`. `radius` is half the width, in metres. */
karst_brush_keys karst_road_keys(const karst_document_info *document, double radius);
karst_brush_keys karst_river_keys(double radius);

typedef struct karst_metres_text {
    char digits[24];
} karst_metres_text;

/** To a tenth, and with a decimal point in any locale. */
karst_metres_text karst_print_metres(double metres);

#endif
