/**
 * Where letter case does not count, a file or folder that is written again keeps the spelling that it had. Uploaded to
 * a server where case does count, it would then not be found under the name that the manifest gives.
 */
#ifndef KARST_PIPELINE_BUILD_SPELLING_H
#define KARST_PIPELINE_BUILD_SPELLING_H

#include "pipeline/base/name_list.h"

/**
 * Renames each of `paths`, and each folder between it and `root`, that is on the disk under another spelling. The paths
 * are tidy, and `spare` is a free name on the same disk.
 */
karst_status karst_respell(const karst_host *host, const char *root, const karst_names *paths, const char *spare,
                           karst_error *error);

#endif
