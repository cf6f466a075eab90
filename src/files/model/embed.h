/** Gathering the files that a model keeps beside it. */
#ifndef KARST_FILES_MODEL_EMBED_H
#define KARST_FILES_MODEL_EMBED_H

#include "files/disk/loader.h"

/**
 * If the model in `bytes`, which was read from `path`, keeps buffers or drawn images in other files, reads them through
 * the loader and replaces `bytes` with one `.glb` that holds them. The caller releases `bytes`, also after a failure.
 */
karst_status karst_model_embed(const karst_loader *loader, const char *path, karst_bytes *bytes, karst_error *error);

/** Reads a file that the model at `path` names by a relative URI, unless it is private. */
karst_status karst_model_read_beside(const karst_loader *loader, const char *path, const char *uri, karst_bytes *bytes,
                                     karst_error *error);

/** karst_model_load(), through a loader. */
karst_status karst_loader_load_model(const karst_loader *loader, const char *path, karst_model **model,
                                     karst_error *error);

#endif
