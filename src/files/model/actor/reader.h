/**
 * Reads glTF 2.0 as a karst_actor_model. It works on core's abstract JSON and has no disk, so that a page runs the same
 * code. Assimp would renumber the nodes that poses refer to, and drops cubic keys.
 */
#ifndef KARST_FILES_MODEL_ACTOR_READER_H
#define KARST_FILES_MODEL_ACTOR_READER_H

#include "core/base/error.h"
#include "core/base/model.h"
#include "core/model/skeleton.h"
#include "karst/files.h"

typedef struct karst_gltf_source {
    const karst_json *root;
    const karst_bytes *buffers; /**< One for each of the file's. */
    /** Decodes one of the file's images. `embedded` is its buffer view, or empty. The pixels come from `arena`. */
    karst_status (*read_image)(const void *user, uint32_t index, karst_bytes embedded, karst_arena *arena,
                               karst_image *image, karst_error *error);
    const void *user;
} karst_gltf_source;

karst_status karst_actor_model_read(const karst_gltf_source *source, const karst_host *host, karst_actor_model **model,
                                    karst_error *error);

/* Between the files of this folder. */

/** An accessor as floats. */
typedef struct gltf_numbers {
    const float *values;
    uint32_t count, width; /**< Elements, and numbers in each. */
} gltf_numbers;

typedef struct gltf_reader {
    const karst_gltf_source *source;
    karst_actor_model *model;
    karst_arena *kept, scratch;
    karst_image *images; /**< One for each of the file's, once a material has asked for it. */
    size_t numbers_read;
    karst_error *error;
} gltf_reader;

#define GLTF_DAMAGED(self, what)                                                                                       \
    KARST_FAIL((self)->error, KARST_INVALID, KARST_CODE_MODEL, "the model is damaged (%s); export it again", what)

/* All of these accept NULL, and a value of the wrong type counts as absent. */

static inline uint32_t gltf_count(const karst_json *array) {
    return array && array->type == KARST_JSON_ARRAY ? array->count : 0;
}

static inline const karst_json *gltf_at(const karst_json *array, uint32_t index) {
    return index < gltf_count(array) ? &array->items[index] : NULL;
}

static inline double gltf_number(const karst_json *object, const char *key, double absent) {
    const karst_json *value = karst_json_member(object, key);
    return value && value->type == KARST_JSON_NUMBER ? value->number : absent;
}

static inline const char *gltf_text(const karst_json *value) {
    return value && value->type == KARST_JSON_STRING ? value->string : "";
}

/** UINT32_MAX for anything but an index. */
static inline uint32_t gltf_index(const karst_json *value) {
    return value && value->type == KARST_JSON_NUMBER && value->number >= 0 && value->number < UINT32_MAX
               ? (uint32_t)value->number
               : UINT32_MAX;
}

static inline const karst_json *gltf_list(const gltf_reader *self, const char *name) {
    return karst_json_member(self->source->root, name);
}

/** The item of one of the file's lists that a member of `object` names. */
static inline const karst_json *gltf_item(const gltf_reader *self, const char *list, const karst_json *object,
                                          const char *key) {
    return gltf_at(gltf_list(self, list), gltf_index(karst_json_member(object, key)));
}

/** Overwrites as many of `numbers` as the member has. */
void karst_gltf_floats(const karst_json *object, const char *key, float *numbers, uint32_t count);

/** The accessor that a member names, in memory from `arena`. Without that member it has a `count` of 0. */
karst_status karst_gltf_accessor(gltf_reader *self, const karst_json *object, const char *key, karst_arena *arena,
                                 gltf_numbers *numbers);

/** `material` may be NULL, for glTF's default. */
karst_status karst_gltf_material(gltf_reader *self, const karst_json *material, karst_actor_part *part);

/** Each fills in its share of the model. Nodes come first. */
karst_status karst_gltf_nodes(gltf_reader *self);
karst_status karst_gltf_animations(gltf_reader *self);
karst_status karst_gltf_meshes(gltf_reader *self);

#endif
