/** Other projects that build into the same output folder, under other manifest names. */
#ifndef KARST_PIPELINE_BUILD_NEIGHBOURS_H
#define KARST_PIPELINE_BUILD_NEIGHBOURS_H

#include "pipeline/project/project.h"

/** Start from `{0}`. */
typedef struct karst_neighbours {
    bool found;
    /**
     * What their manifests list. A URL starts with a base that is not known, so each of its endings is the `address` of
     * an entry here. The `path` is that of the manifest, and `built` holds as much of the hash as it gives.
     */
    karst_assets listed;
    karst_names recorded; /**< The entries of their ledgers, sorted. */
} karst_neighbours;

/** Searches all of `folder` for manifests other than `own_manifest`. Only the first call does any work. */
void karst_neighbours_find(karst_neighbours *neighbours, const karst_host *host, const char *folder,
                           const char *own_manifest);
void karst_neighbours_release(karst_neighbours *neighbours, const karst_host *host);

#endif
