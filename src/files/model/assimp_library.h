/** Assimp, loaded on first use: linking it would slow every start. */
#ifndef KARST_FILES_MODEL_ASSIMP_LIBRARY_H
#define KARST_FILES_MODEL_ASSIMP_LIBRARY_H

#include "karst/error.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

typedef struct karst_assimp {
    const struct aiScene *(*import)(const char *data, unsigned size, unsigned steps, const char *format);
    void (*release)(const struct aiScene *scene);
    enum aiReturn (*get_numbers)(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                                 ai_real *numbers, unsigned *count);
    enum aiReturn (*get_text)(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                              struct aiString *text);
    const char *(*last_error)(void);
} karst_assimp;

/** Reads a `.glb` as triangles in one space, with normals. Release the scene through `assimp`. */
karst_status karst_assimp_import(const void *data, size_t size, const karst_assimp **assimp,
                                 const struct aiScene **scene, karst_error *error);

#endif
