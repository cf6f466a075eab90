/** The one rule for which files are private. Whatever publishes, serves or copies out a file asks here first. */
#ifndef KARST_FILES_DISK_PRIVACY_H
#define KARST_FILES_DISK_PRIVACY_H

#include "karst/document.h"

#define KARST_CODE_PRIVATE "IGX-0556"

/** From the least private to the most. */
typedef enum karst_privacy {
    PRIVACY_PUBLIC,
    PRIVACY_BACKUP, /**< A copy of a sculpt file that Karst has kept: `.sculpt.N.bak` or `.sculpt.unsaved-XXXXXX`. */
    PRIVACY_HIDDEN, /**< Its name, or that of a folder above it, starts with a dot: `.env`, `.git/config`. */
    PRIVACY_EDITOR  /**< In `.ignifx/`, under any name that some file system would take for that. */
} karst_privacy;

/** Judges a path or a URL as text, however it is encoded. What cannot be made out counts as the editor's. */
karst_privacy karst_privacy_of_name(const char *path);

/**
 * Judges a file by every name on the way to it, through any links. It need not exist. `home` is the folder that the
 * user chose, such as a project, and `other_home` a second one or NULL. What the way shares with either is not judged,
 * so a project may itself live in a hidden folder.
 */
karst_privacy karst_privacy_of_file(const char *path, const char *home, const char *other_home);

/** For a message, such as "lies in .ignifx/, the editor's private folder". */
const char *karst_privacy_reason(karst_privacy privacy);

/** Fails, at the file's address in the document, unless `privacy` is PRIVACY_PUBLIC. */
karst_status karst_refuse_private_file(const karst_document *document, const karst_document_file *file,
                                       karst_privacy privacy, karst_error *error);

/** Before a document's contents are written anywhere: refuses it if its ground, or a file that it holds, is private. */
karst_status karst_refuse_private_files(const karst_document *document, karst_error *error);

#endif
