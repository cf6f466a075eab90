/** The sculpt file. */
#ifndef KARST_CORE_EDIT_WIRE_SCULPT_FILE_H
#define KARST_CORE_EDIT_WIRE_SCULPT_FILE_H

#include "core/edit/stages.h"

/** As karst_sculpt_decode(), but it warns only if asked. */
karst_status karst_sculpt_file_queue(karst_terrain *terrain, const void *bytes, size_t size, bool warn,
                                     karst_error *error);

/** Checks a file with no terrain at hand, and gives the host the warnings that one from `desc` would, at `path`. */
karst_status karst_sculpt_file_check(const karst_terrain_desc *desc, const void *bytes, size_t size, const char *path,
                                     const karst_host *host, karst_error *error);

/** The same for terrains whose blocks of sculpting can stand in for each other. */
uint32_t karst_grid_signature(const karst_terrain *terrain);

/** Queues sculpting that lies on another lattice, resampled to the terrain's. */
karst_status karst_sculpt_resample(karst_terrain *terrain, karst_channel channel, const karst_blocks *blocks,
                                   const karst_lattice *lattice, karst_error *error);

#endif
