/** The versions of `karst.terrain`. The reader knows only the latest, and an older document is rewritten for it. */
#ifndef KARST_CORE_DOCUMENT_FORMAT_MIGRATE_H
#define KARST_CORE_DOCUMENT_FORMAT_MIGRATE_H

#include "core/document/document.h"

/**
 * Turns version 1 into version 2, by writing the old defaults in. `root` then points into `arena` and the old tree,
 * which is not changed. Every value keeps its pointer. After KARST_INVALID the result is still a whole document, in
 * which other errors can be looked for.
 */
karst_status karst_migrate_version1(karst_document *document, karst_json *root, karst_arena *arena, karst_error *error);

#endif
