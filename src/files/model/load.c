/** A user's `.glb` or `.gltf`, as a model. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "files/model/embed.h"
#include "files/model/gltf.h"

#include <string.h>

static bool is_understood(const char *extension) {
    static const char *const BEGINNINGS[] = {"KHR_materials_", "KHR_lights_", "KHR_texture_transform", "KHR_draco_"};
    for (size_t i = 0; i < sizeof BEGINNINGS / sizeof *BEGINNINGS; i++) {
        if (strncmp(extension, BEGINNINGS[i], strlen(BEGINNINGS[i])) == 0) {
            return true;
        }
    }
    return false;
}

/** Assimp passes over extensions that it lacks, and gives garbled vertices or no images. */
static karst_status check_extensions(const karst_gltf *gltf, karst_error *error) {
    const json_t *required = json_object_get(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_understood(name)) {
            return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                              "it needs %.60s, which is not read; export it uncompressed, with PNG or JPEG images",
                              name);
        }
    }
    return KARST_OK;
}

static karst_status convert(const karst_gltf *gltf, const karst_host *host, karst_model **model, karst_error *error) {
    KARST_TRY(check_extensions(gltf, error));
#ifdef KARST_ASSIMP_SONAME
    return karst_convert_gltf(gltf, host, model, error);
#else
    (void)host, (void)model;
    return KARST_FAIL(error, KARST_UNAVAILABLE, KARST_CODE_NO_ASSIMP,
                      "a .glb needs Assimp; install libassimp-dev, and build again");
#endif
}

karst_status karst_model_decode(const void *data, size_t size, const karst_host *given, karst_model **model,
                                karst_error *error) {
    if (!model || (!data && size > 0)) {
        return KARST_FAIL_ARGUMENT(error, "karst_model_decode needs bytes, and a place for the model");
    }
    *model = NULL;
    karst_host host;
    KARST_TRY(karst_host_read(&host, given, error));
    karst_gltf gltf;
    KARST_TRY(karst_gltf_parse(data, size, &gltf, error));
    const karst_status status = convert(&gltf, &host, model, error);
    json_decref(gltf.root);
    return status;
}

karst_status karst_loader_load_model(const karst_loader *loader, const char *path, karst_model **model,
                                     karst_error *error) {
    karst_bytes bytes;
    KARST_TRY(karst_loader_read(loader, path, KARST_MAX_MODEL_BYTES, &bytes, error));
    karst_status status = karst_model_embed(loader, path, &bytes, error);
    if (status == KARST_OK) {
        status = karst_model_decode(bytes.data, bytes.size, &loader->host, model, error);
    }
    karst_bytes_release(&bytes, &loader->host);
    if (status != KARST_OK) {
        karst_error_set_file(error, path, 0);
    }
    return status;
}

karst_status karst_model_load(const char *path, const karst_host *host, karst_model **model, karst_error *error) {
    if (!path) {
        return KARST_FAIL_ARGUMENT(error, "karst_model_load needs a path");
    }
    karst_loader disk = {0};
    KARST_TRY(karst_host_read(&disk.host, host, error));
    return karst_loader_load_model(&disk, path, model, error);
}
