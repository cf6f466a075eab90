/** Putting a karst_model together. */
#ifndef KARST_CORE_BASE_MODEL_H
#define KARST_CORE_BASE_MODEL_H

#include "karst/scatter.h"

#define KARST_CODE_MODEL "KST-0803"
#define KARST_CODE_NO_ASSIMP "KST-0804"

/** A copy, images included, in one allocation; NULL when memory runs out. */
karst_model *karst_model_pack(const karst_model *draft, const karst_host *host);

/** For a model that Karst has packed. A host's may be from before karst_model had samplers. */
static inline karst_model_sampler model_sampler(const karst_model *model, const karst_model_part *part) {
    return model->samplers ? model->samplers[part - model->parts] : (karst_model_sampler){0};
}

/** The first part that shares this one's image. */
static inline uint32_t model_image_owner(const karst_model *model, uint32_t part) {
    uint32_t first = 0;
    while (model->parts[first].image.pixels != model->parts[part].image.pixels) {
        first++;
    }
    return first;
}

/** An entry's tint is for the leaves, or for all of a model that has none. */
static inline bool model_part_takes_tint(const karst_model *model, const karst_model_part *part) {
    bool has_leaves = false;
    for (uint32_t i = 0; i < model->part_count; i++) {
        has_leaves |= model->parts[i].translucency > 0;
    }
    return part->translucency > 0 || !has_leaves;
}

#endif
