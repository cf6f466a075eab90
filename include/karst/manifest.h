/**
 * Finds assets in what `karst build` wrote, for a game without a browser. Part of karst::pipeline.
 *
 *     karst_load_options options = karst_load_options_default();
 *     options.read = karst_manifest_read;
 *     options.user = manifest;
 *     karst_terrain_load("terrain/island.terrain.json", &options, &terrain, &error);
 *
 * An open manifest never changes, so any thread may use it.
 */
#ifndef KARST_MANIFEST_H
#define KARST_MANIFEST_H

#include "karst/files.h"

typedef struct karst_manifest karst_manifest;

/** Where the manifest is. Give the same values as the build had. */
typedef struct karst_manifest_desc {
    uint32_t struct_size;
    const char *folder;    /**< The output folder; default ".". */
    const char *file_name; /**< Default "assets.manifest.json". */
    const char *base;      /**< What every URL starts with; default "/". */
    const karst_host *host;
} karst_manifest_desc;
KARST_DECLARE_DEFAULT(karst_manifest_desc)

KARST_API karst_status karst_manifest_open(const karst_manifest_desc *desc, karst_manifest **manifest,
                                           karst_error *error);

/** NULL is allowed. */
KARST_API void karst_manifest_close(karst_manifest *manifest);

/** Returns the path of the file with this address, or NULL. It lives as long as the manifest. */
KARST_API const char *karst_manifest_path(const karst_manifest *manifest, const char *address);

/** Reads the file with this address, into memory from the manifest's host. It fits `karst_load_options.read`. */
KARST_API karst_status karst_manifest_read(void *manifest, const char *address, karst_bytes *bytes, karst_error *error);

#endif
