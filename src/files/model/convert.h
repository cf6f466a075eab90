/** From Assimp's scene to a karst_model. It is built only where Assimp is installed. */
#ifndef KARST_FILES_MODEL_CONVERT_H
#define KARST_FILES_MODEL_CONVERT_H

#include "files/model/gltf.h"

karst_status karst_convert_gltf(const karst_gltf *gltf, const karst_host *host, karst_model **model,
                                karst_error *error);

#endif
