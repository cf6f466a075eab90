/**
 * Temporary files, and the removal of those that a killed process left behind. Their names are hidden, so that watchers
 * and asset scans pass over them.
 *
 * A writer holds a lock on `.karst-ID.tmp` for as long as it needs the file. One with more files than it could keep
 * open names the others `.karst-ID.N.tmp`, and the one lock stands for them all.
 */
#ifndef KARST_FILES_DISK_TEMPORARY_H
#define KARST_FILES_DISK_TEMPORARY_H

#include "files/disk/system.h"

/** Makes and locks a new file in `folder`. Returns 0 or an errno. End it with karst_file_unlock(). */
int karst_temporary_create(const char *folder, karst_file_path *path, int *file);

/** The name of file `number` among those that the temporary file `owner` stands for. */
const char *karst_temporary_dependent(karst_file_path *path, const char *owner, size_t number);

/** Removes the temporary files that no running writer holds, looking at no more than `most_names` of the folder. */
void karst_temporaries_clear(const char *folder, size_t most_names);

#endif
