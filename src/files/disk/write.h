/** Writing files: what the libraries need beyond karst_output_open() and its companions in karst/files.h. */
#ifndef KARST_FILES_DISK_WRITE_H
#define KARST_FILES_DISK_WRITE_H

#include "files/disk/paths.h"
#include "karst/files.h"

/**
 * As karst_output_open(), for a file that has a checksum and is made again when it is damaged, such as a cache entry.
 * The commit does not wait for the disk, and the caller clears the folder's old temporary files.
 */
karst_status karst_output_open_unsynced(const char *path, const karst_host *host, karst_output **output,
                                        karst_error *error);

/**
 * Files that only make sense together, such as heights and the document that gives their scale. Start from
 * `{.host = host}`, with a host that has been through karst_host_read().
 *
 * At every moment of a commit, the names hold only old files or only new ones, so a kill can leave files missing but
 * never mixed. Add the file that names the others last: it is there only while all of them are.
 */
typedef struct karst_file_set {
    const karst_host *host;
    karst_output *first, *last;
    size_t count;
    struct karst_set_folder *folders;
} karst_file_set;

/** Starts a file, and finishes the one before. The set owns `output`: write to it, but do not commit or discard it. */
karst_status karst_file_set_add(karst_file_set *set, const char *path, karst_output **output, karst_error *error);

/** Has the commit remove a file with the other old ones, or a link without its target. Call it after the last add. */
karst_status karst_file_set_remove(karst_file_set *set, const char *path, karst_error *error);

/** Gives all the files their names, unless the host cancels first. After a failure the old files are in place. */
karst_status karst_file_set_commit(karst_file_set *set, karst_error *error);

/** Removes whatever was not committed. */
void karst_file_set_release(karst_file_set *set);

/** The first of ORIGINAL.1.bak, ORIGINAL.2.bak and so on that is free. Returns `path->text`. */
const char *karst_path_for_backup(karst_file_path *path, const char *original);

#endif
