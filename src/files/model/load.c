/** A user's `.glb`, as a model. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "files/model/convert.h"
#include "karst/files.h"

#include <string.h>

karst_status karst_model_decode(const void *data, size_t size, const karst_host *given, karst_model **model,
                                karst_error *error) {
    if (!model || (!data && size > 0)) {
        return KARST_FAIL_ARGUMENT(error, "karst_model_decode needs bytes, and a place for the model");
    }
    *model = NULL;
    karst_host host;
    KARST_TRY(karst_host_read(&host, given, error));
    uint32_t header[3] = {0}; // "glTF", the version, and the length.
    if (size >= sizeof header) {
        memcpy(header, data, sizeof header);
    }
    if (memcmp(header, "glTF", 4) != 0 || header[1] != 2) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "it is not binary glTF 2.0; export the model as .glb");
    }
    if (header[2] > size) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                          "it is cut short, at %zu of %u bytes; copy or export it again", size, header[2]);
    }
#ifdef KARST_ASSIMP_PATH
    return karst_convert_glb(data, header[2], &host, model, error);
#else
    return KARST_FAIL(error, KARST_UNAVAILABLE, KARST_CODE_NO_ASSIMP,
                      "a .glb needs Assimp; install libassimp-dev, and build again");
#endif
}

karst_status karst_model_load(const char *path, const karst_host *host, karst_model **model, karst_error *error) {
    karst_bytes bytes;
    KARST_TRY(karst_file_read(path, KARST_MAX_MODEL_BYTES, host, &bytes, error));
    const karst_status status = karst_model_decode(bytes.data, bytes.size, host, model, error);
    karst_bytes_release(&bytes, host);
    if (status != KARST_OK) {
        karst_error_set_file(error, path, 0);
    }
    return status;
}
