/** One bake into a folder. */
#ifndef KARST_FILES_WORLD_JOB_H
#define KARST_FILES_WORLD_JOB_H

#include "core/base/arena.h"
#include "core/world/bake/bake.h"
#include "files/disk/lock.h"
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

    int raw_file; /**< A heightmap that is read in pieces, or -1. */
    uint32_t raw_index;

    const char **file_names; /**< For each of the document's files: its name in the world, or NULL. */
    karst_bake_result result;
} karst_bake_job;

/* raw.c */

/** Whether a document's file is a heightmap that can be read in pieces. */
bool karst_is_raw_heightmap(const karst_document_file *file);

/** Opens the document's raw heightmap, if it has one, and checks its size. */
karst_status karst_raw_open(karst_bake_job *job, karst_error *error);
karst_status karst_raw_read(void *user, karst_region samples, float *heights, karst_error *error);

/* folder.c */

karst_status karst_folder_load(void *user, const char *name, uint8_t **data, size_t *size);
karst_status karst_folder_store(void *user, const char *name, const void *bytes, size_t size, karst_error *error);

/** Not packed. */
karst_status karst_folder_write(const karst_bake_job *job, const char *name, const karst_bytes *bytes,
                                karst_error *error);

/** Once the index is stored: removes what only earlier bakes used, and measures the rest. */
void karst_folder_sweep(karst_bake_job *job);

/* remainder.c */

/** Copies the files that a world still needs, and gives the part of the document that is not baked, for free(). */
karst_status karst_write_remainder(karst_bake_job *job, char **text, karst_error *error);

#endif
