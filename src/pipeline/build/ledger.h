/**
 * The record of what builds have written, kept beside the manifest. It is how a build knows which files are its own
 * to remove. An entry is a file's SHA-256, a space, and its path in the output folder.
 */
#ifndef KARST_PIPELINE_BUILD_LEDGER_H
#define KARST_PIPELINE_BUILD_LEDGER_H

#include "pipeline/base/name_list.h"
#include "pipeline/base/stream.h"

const char *karst_ledger_path(karst_file_path *path, const char *manifest);

/** Adds the entries, sorted. A ledger that is missing or damaged has none. */
void karst_ledger_read(const karst_host *host, const char *path, karst_names *entries);
/** `source` is the SHA-256 of the path to the asset root, which tells projects apart without publishing that path. */
karst_status karst_ledger_write(const karst_host *host, const char *path, const karst_digest *source,
                                karst_names *entries, karst_error *error);
/** False when the ledger records no source. */
bool karst_ledger_has_other_source(const karst_host *host, const char *path, const karst_digest *source);

const char *karst_ledger_entry(karst_file_path *entry, const karst_digest *digest, const char *output);
/** The path in an entry; empty if it is malformed. */
const char *karst_ledger_output(const char *entry);

/** The path of an entry's file if that lies in the real path `folder`, and is still as it was written; or NULL. */
const char *karst_ledger_own_file(const char *entry, const char *folder, karst_file_path *path);

#endif
