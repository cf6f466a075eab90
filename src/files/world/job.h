/** One bake into a folder. */
#ifndef KARST_FILES_WORLD_JOB_H
#define KARST_FILES_WORLD_JOB_H

#include "core/bake/bake.h"
#include "core/base/arena.h"
#include "files/disk/lock.h"
#include "files/world/raw.h"
#include "karst/bake.h"
#include "karst/files.h"

/** Where a world keeps its textures, shaders and meshes. */
#define WORLD_FILES_FOLDER "files"

typedef struct karst_bake_job {
    karst_bake_desc desc;
    karst_host host;
    karst_host quiet_host; /**< With no progress callback, which is for the calling thread alone. */
    karst_arena arena;
    karst_bytes text;
    karst_document *document;
    karst_baker *baker;
    karst_folder_lock lock;
    bool replaces; /**< The folder holds a world already. */

    karst_raw_heightmap raw;
    const char **file_names; /**< For each of the document's files: its name in the world, or NULL. */
    karst_bake_result result;
} karst_bake_job;

/* folder.c */

karst_status karst_folder_load(void *user, const char *name, uint8_t **data, size_t *size);
karst_status karst_folder_store(void *user, const char *name, const void *bytes, size_t size, karst_error *error);

/** Writes the bytes as they are, where karst_folder_store() compresses them. */
karst_status karst_folder_write(const karst_bake_job *job, const char *name, const karst_bytes *bytes,
                                karst_error *error);

/** Once the index is stored: removes what only earlier bakes used, and measures the rest. */
void karst_folder_remove_stale(karst_bake_job *job);

/* remainder.c */

/** Copies the files that a world still needs, and gives the part of the document that is not baked, for free(). */
karst_status karst_write_remainder(karst_bake_job *job, char **text, karst_error *error);

#endif
