/** Adding to a document's `brushes`, with all its other text left as it is. */
#ifndef KARST_GEO_PATHS_INSERTION_H
#define KARST_GEO_PATHS_INSERTION_H

#include "karst/host.h"

#include <stdio.h>

/**
 * Writes a valid document with more brushes at the end of its list. `brushes` has commas between them, and starts each
 * line with "\n" and a tab for each step of indentation, which become the document's own. False when memory runs out.
 */
bool karst_write_with_brushes(FILE *out, const char *text, size_t size, const char *brushes, const karst_host *host);

#endif
