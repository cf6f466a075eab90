/** From Assimp's scene to a karst_model. It is built only where Assimp is installed. */
#ifndef KARST_FILES_MODEL_CONVERT_H
#define KARST_FILES_MODEL_CONVERT_H

#include "karst/model.h"

karst_status karst_convert_glb(const void *data, size_t size, const karst_host *host, karst_model **model,
                               karst_error *error);

#endif
