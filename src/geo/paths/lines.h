/** The lines of a vector file, as they lie on one terrain. */
#ifndef KARST_GEO_PATHS_LINES_H
#define KARST_GEO_PATHS_LINES_H

#include "karst/document.h"
#include "karst/import.h"

/** A line, or one stretch of it between the terrain's edges. */
typedef struct karst_map_line {
    const karst_vec2 *points; /**< Local metres, rounded to tenths. At least two, and no two neighbours are equal. */
    size_t point_count;
    bool is_waterway;
    bool is_neither; /**< The file marks its roads, and this is no road and no waterway. */
    double width;    /**< Metres; 0 when the file does not say. */
} karst_map_line;

typedef karst_status karst_line_callback(void *user, const karst_map_line *line, karst_error *error);

/** The document has a georeference. It is an error when no line lies on its terrain. */
karst_status karst_read_map_lines(const karst_import_paths_desc *desc, const karst_document_info *document,
                                  karst_line_callback *callback, void *user, karst_error *error);

#endif
