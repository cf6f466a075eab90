/** JSON text, byte for byte as JavaScript's JSON.stringify writes it. */
#ifndef KARST_PIPELINE_JSON_WRITER_H
#define KARST_PIPELINE_JSON_WRITER_H

#include "pipeline/base/text.h"
#include "pipeline/json/node.h"

enum { ON_ONE_LINE = -1 };

/** Bytes that are not UTF-8 become U+FFFD. */
void karst_write_string(karst_text *text, const char *string);

/** `level` is how many two-space steps the value's own line is indented by, or ON_ONE_LINE. */
void karst_write_node(karst_text *text, const karst_node *node, int level);

/** Adds JSON that karst_write_node() indented, on one line. */
void karst_write_unindented(karst_text *text, const char *json);

/** A value for a message: on one line, and cut to 57 characters and an ellipsis when it has more than 60. */
typedef struct karst_quote {
    char text[60 * 4 + 1];
} karst_quote;

const char *karst_node_quote(const karst_host *host, const karst_node *node, karst_quote *quote);

#endif
