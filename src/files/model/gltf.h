/** A `.glb` or `.gltf` as its JSON and its binary chunk, for what Assimp passes over or cannot reach. */
#ifndef KARST_FILES_MODEL_GLTF_H
#define KARST_FILES_MODEL_GLTF_H

#include "karst/files.h"

#include <jansson.h>

typedef struct karst_gltf {
    json_t *root;          /**< Released with json_decref(). */
    const uint8_t *binary; /**< Borrowed. */
    size_t binary_size;
    const char *text; /**< Its JSON as it was read; borrowed. */
    size_t text_size;
} karst_gltf;

karst_status karst_gltf_parse(const void *data, size_t size, karst_gltf *gltf, karst_error *error);

/** As a `.glb`. */
karst_status karst_gltf_write(const karst_gltf *gltf, const karst_host *host, karst_bytes *bytes, karst_error *error);

/** The item of one of the file's lists, such as "images", that a JSON index names; NULL when there is none. */
json_t *karst_gltf_item(const karst_gltf *gltf, const char *list, const json_t *index);

/** A material's reference to the one texture that Karst draws, or NULL. */
json_t *karst_gltf_color_texture(const json_t *material);

/** The `uri` of a buffer or an image if it names another file, or NULL. */
const char *karst_gltf_external_uri(const json_t *item);

enum { GLTF_COLLISION_LEVEL = 2 };

/**
 * Takes the mesh off each node that is not drawn at a level: 0 for the finest in the file, 1 for the next, and
 * GLTF_COLLISION_LEVEL for its colliders.
 * `exists` is false when the file has no such level.
 */
karst_status karst_gltf_keep_level(karst_gltf *gltf, uint32_t level, const karst_host *host, bool *exists,
                                   karst_error *error);

/** Converts the file through Assimp. It is defined only in a build that has Assimp. */
karst_status karst_convert_gltf(const karst_gltf *gltf, const karst_host *host, karst_model **model,
                                karst_error *error);

#endif
