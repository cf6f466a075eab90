/** Putting a karst_model together. */
#ifndef KARST_CORE_BASE_MODEL_H
#define KARST_CORE_BASE_MODEL_H

#include "karst/model.h"

#define KARST_CODE_MODEL "KST-0803"
#define KARST_CODE_NO_ASSIMP "KST-0804"

/** A copy, images included, in one allocation; NULL when memory runs out. */
karst_model *karst_model_pack(const karst_model *draft, const karst_host *host);

/** The first part that shares this one's image. */
static inline uint32_t model_image_owner(const karst_model *model, uint32_t part) {
    uint32_t first = 0;
    while (model->parts[first].image.pixels != model->parts[part].image.pixels) {
        first++;
    }
    return first;
}

#endif
