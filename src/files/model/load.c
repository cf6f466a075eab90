/** A user's `.glb`, as a model. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "files/model/convert.h"
#include "karst/files.h"

#include <jansson.h>
#include <string.h>

enum { JSON_LENGTH_AT = 12, JSON_AT = 20 };

static bool is_understood(const char *extension) {
    static const char *const BEGINNINGS[] = {"KHR_materials_", "KHR_lights_", "KHR_texture_transform", "KHR_draco_"};
    for (size_t i = 0; i < sizeof BEGINNINGS / sizeof *BEGINNINGS; i++) {
        if (strncmp(extension, BEGINNINGS[i], strlen(BEGINNINGS[i])) == 0) {
            return true;
        }
    }
    return false;
}

/** Assimp passes over extensions that it lacks, and gives garbled vertices or no images. Damage is left to it. */
static karst_status check_extensions(const char *bytes, size_t size, karst_error *error) {
    uint32_t length = 0;
    if (size < JSON_AT) {
        return KARST_OK;
    }
    memcpy(&length, bytes + JSON_LENGTH_AT, sizeof length);
    json_t *root = length <= size - JSON_AT ? json_loadb(bytes + JSON_AT, length, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    const json_t *required = json_object_get(root, "extensionsRequired");
    karst_status status = KARST_OK;
    for (size_t i = 0; i < json_array_size(required) && status == KARST_OK; i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_understood(name)) {
            status =
                KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                           "it needs %.60s, which is not read; export it uncompressed, with PNG or JPEG images", name);
        }
    }
    json_decref(root);
    return status;
}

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
    KARST_TRY(check_extensions(data, header[2], error));
#ifdef KARST_ASSIMP_SONAME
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
