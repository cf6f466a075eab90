/** Sculpt files are tied to their documents by name alone, so a document that is renamed leaves its sculpting behind.
 */
#ifndef KARST_FILES_DISK_SCULPT_FILES_H
#define KARST_FILES_DISK_SCULPT_FILES_H

#include "karst/document.h"

#define KARST_SCULPT_ENDING ".sculpt"

/** Whether `path` names a sculpt file that has no document beside it. If so, `warning` says that. */
bool karst_sculpt_is_orphan(const char *path, karst_error *warning);

/** Whether the document has a sculpt file, readable or not. If it has none, this warns of each orphan beside it. */
bool karst_sculpt_is_on_disk(const karst_document *document, const karst_host *host);

#endif
