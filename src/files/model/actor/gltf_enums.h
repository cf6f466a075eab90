/** The numbers that glTF takes from OpenGL, for its readers and its writer. */
#ifndef KARST_FILES_MODEL_ACTOR_GLTF_ENUMS_H
#define KARST_FILES_MODEL_ACTOR_GLTF_ENUMS_H

#include "karst/model.h"

enum { GL_TRIANGLES = 4, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN };
enum { GL_BYTE = 5120, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT = 5125, GL_FLOAT };
enum { GL_NEAREST = 9728, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR = 9987 };
enum { GL_REPEAT = 10497, GL_CLAMP_TO_EDGE = 33071, GL_MIRRORED_REPEAT = 33648 };
enum { GL_ARRAY_BUFFER = 34962, GL_ELEMENT_ARRAY_BUFFER };

static inline karst_wrap wrap_of_gltf(double mode) {
    return mode == GL_CLAMP_TO_EDGE     ? KARST_WRAP_CLAMP
           : mode == GL_MIRRORED_REPEAT ? KARST_WRAP_MIRROR
                                        : KARST_WRAP_REPEAT;
}

static inline int wrap_to_gltf(karst_wrap wrap) {
    return wrap == KARST_WRAP_CLAMP ? GL_CLAMP_TO_EDGE : wrap == KARST_WRAP_MIRROR ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

#endif
