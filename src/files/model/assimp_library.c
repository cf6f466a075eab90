#include "files/model/assimp_library.h"

#include "core/base/error.h"
#include "core/base/model.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>
#include <string.h>

// Assimp keeps its last error for the whole process, so one import runs at a time.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static karst_assimp library;

static karst_status load(karst_error *error) {
    static const struct {
        const char *name;
        size_t offset;
    } FUNCTIONS[] = {{"aiImportFileFromMemory", offsetof(karst_assimp, import)},
                     {"aiReleaseImport", offsetof(karst_assimp, release)},
                     {"aiGetMaterialFloatArray", offsetof(karst_assimp, get_numbers)},
                     {"aiGetMaterialString", offsetof(karst_assimp, get_text)},
                     {"aiGetErrorString", offsetof(karst_assimp, last_error)}};
    void *handle = dlopen(KARST_ASSIMP_SONAME, RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        const void *address = handle ? dlsym(handle, FUNCTIONS[i].name) : NULL;
        if (!address) {
            return KARST_FAIL(error, KARST_UNAVAILABLE, KARST_CODE_NO_ASSIMP,
                              "a .glb needs Assimp, which did not load (%s); install libassimp-dev", dlerror());
        }
        memcpy((char *)&library + FUNCTIONS[i].offset, (const void *)&address, sizeof address);
    }
    return KARST_OK;
}

karst_status karst_assimp_import(const void *data, size_t size, const karst_assimp **assimp,
                                 const struct aiScene **scene, karst_error *error) {
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                           aiProcess_PreTransformVertices | aiProcess_GenNormals | aiProcess_JoinIdenticalVertices;
    *assimp = &library;
    pthread_mutex_lock(&lock);
    karst_status status = library.last_error ? KARST_OK : load(error);
    if (status == KARST_OK) {
        *scene = library.import(data, (unsigned)size, steps, "glb");
        status =
            *scene ? KARST_OK
                   : KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                                "the model is damaged or has no mesh (%.300s); export it again", library.last_error());
    }
    pthread_mutex_unlock(&lock);
    return status;
}
