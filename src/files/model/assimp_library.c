#include "files/model/assimp_library.h"

#include "core/base/error.h"
#include "core/base/model.h"
#include "core/base/threads.h"
#include "files/disk/platform.h"

#include <stddef.h>

// Assimp keeps its last error for the whole process, so one import runs at a time.
static monitor lock = MONITOR_INITIALIZER;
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
    karst_file_path reason;
    void *handle = karst_library_load(KARST_ASSIMP_SONAME, &reason);
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        if (!handle || !karst_library_find(handle, FUNCTIONS[i].name, (char *)&library + FUNCTIONS[i].offset)) {
            return KARST_FAIL(error, KARST_UNAVAILABLE, KARST_CODE_NO_ASSIMP,
                              "a .glb needs Assimp, which did not load (%.300s); install libassimp-dev",
                              handle ? "it is another version" : reason.text);
        }
    }
    return KARST_OK;
}

karst_status karst_assimp_import(const void *data, size_t size, const karst_assimp **assimp,
                                 const struct aiScene **scene, karst_error *error) {
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                           aiProcess_PreTransformVertices | aiProcess_GenNormals | aiProcess_JoinIdenticalVertices;
    *assimp = &library;
    monitor_enter(&lock);
    karst_status status = library.last_error ? KARST_OK : load(error);
    if (status == KARST_OK) {
        *scene = library.import(data, (unsigned)size, steps, "glb");
        status =
            *scene ? KARST_OK
                   : KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                                "the model is damaged or has no mesh (%.300s); export it again", library.last_error());
    }
    monitor_leave(&lock);
    return status;
}
