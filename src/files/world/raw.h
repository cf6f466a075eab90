/** A document's raw heightmap, which may be larger than memory, read a rectangle at a time. */
#ifndef KARST_FILES_WORLD_RAW_H
#define KARST_FILES_WORLD_RAW_H

#include "karst/files.h"

/** Start from all zeros. */
typedef struct karst_raw_heightmap {
    karst_document *document; /**< NULL unless it is open. */
    uint32_t index;           /**< Among the document's files. */
    int descriptor;
} karst_raw_heightmap;

/** For karst_load_options: true for every file but a heightmap that can be read in pieces. */
bool karst_is_read_whole(void *user, const karst_document_file *file);

/**
 * If loading has left the document's heightmap out: opens it, checks its size, and makes it the reader of the
 * document's terrain. `raw` must then stay where it is. Close it even when this fails.
 */
karst_status karst_raw_open(karst_raw_heightmap *raw, karst_document *document, karst_error *error);
void karst_raw_close(karst_raw_heightmap *raw);

#endif
