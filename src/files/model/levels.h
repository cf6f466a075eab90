/** The levels of detail of a glTF file that holds several, beside its colliders. */
#ifndef KARST_FILES_MODEL_LEVELS_H
#define KARST_FILES_MODEL_LEVELS_H

#include "files/model/gltf.h"

enum { GLTF_COLLISION_LEVEL = 2 };

/**
 * Takes the mesh off each node that is not drawn at a level: 0 for the finest in the file, 1 for the next, and
 * GLTF_COLLISION_LEVEL for its colliders.
 * `exists` is false when the file has no such level.
 */
karst_status karst_gltf_keep_level(karst_gltf *gltf, uint32_t level, const karst_host *host, bool *exists,
                                   karst_error *error);

#endif
