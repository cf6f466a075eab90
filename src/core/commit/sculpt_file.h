/** The sculpt file. */
#ifndef KARST_CORE_COMMIT_SCULPT_FILE_H
#define KARST_CORE_COMMIT_SCULPT_FILE_H

#include "core/commit/records.h"

extern const karst_envelope KARST_SCULPT_FILE;

/** As karst_sculpt_encode(). A bake has heights and holes in its tiles, so `for_bake` leaves those out. */
size_t karst_sculpt_file_encode(const karst_terrain *terrain, bool for_bake, void *bytes, size_t capacity);

/** Queues a file's sculpting over what is there. It warns only if asked. */
karst_status karst_sculpt_file_queue(karst_terrain *terrain, const void *bytes, size_t size, bool warn,
                                     karst_error *error);

/** Checks a file with no terrain at hand, and gives the host the warnings that one from `desc` would, at `path`. */
karst_status karst_sculpt_file_check(const karst_terrain_desc *desc, const void *bytes, size_t size, const char *path,
                                     const karst_host *host, karst_error *error);

/** Whether a file is whole, and the terrain would take it with nothing resampled or left out. */
bool karst_sculpt_fits(const karst_terrain *terrain, const void *bytes, size_t size);

#endif
