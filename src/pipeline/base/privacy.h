/** Recognising `.ignifx`, the editor's private folder, under any name that some file system would take for it. */
#ifndef KARST_PIPELINE_BASE_PRIVACY_H
#define KARST_PIPELINE_BASE_PRIVACY_H

#include "karst/base.h"

/** Whether any part of a path or a URL spells it, however encoded. What cannot be made out counts as private. */
bool karst_spells_private(const char *path);

/**
 * Whether a real path lies in a private folder. Only what it does not share with the real path `project` is judged,
 * so a project may itself live in one.
 */
bool karst_lies_in_private(const char *real_path, const char *project);

#endif
