/** The ground before erosion, from wherever a description takes it. */
#ifndef KARST_CORE_SOURCE_INPUT_H
#define KARST_CORE_SOURCE_INPUT_H

#include "core/base/workers.h"
#include "core/source/cache.h"
#include "core/source/source.h"

typedef enum input_kind { INPUT_LEVEL, INPUT_GRADIENT_NOISE, INPUT_VALUE_NOISE, INPUT_ARRAY, INPUT_READER } input_kind;

typedef struct source_input {
    input_kind kind;
    const karst_host *host;
    karst_grid grid;
    /** The level that stands for the whole field, to erode or measure: 0, unless that has too many samples to hold. */
    int32_t overview_level;

    const float *heights; /**< Every sample, when they are in memory. Reads then use nothing else. */
    float *owned;         /**< The overview, a copy of the array, or NULL. It is `heights` too when it holds level 0. */
    size_t owned_size;
    karst_height_reader *reader;
    void *user;
    uint64_t stamp;
    karst_noise_desc noise;
    karst_range raw; /**< Of value noise's sums, when `is_measured`. */
    bool is_measured;

    source_digest key; /**< Of the grid and its heights, when `has_key`. */
    bool has_key;
    double ceiling; /**< No sample is higher. INFINITY until better is known. */
} source_input;

/** Whether the heights come from the caller, who may give bad ones, and are not computed from the description. */
static inline bool input_is_given(const source_input *input) {
    return input->kind == INPUT_ARRAY || input->kind == INPUT_READER;
}

/** Reads the description and looks at no sample. It sets `key`, except for given heights with no cached stamp. */
karst_status karst_source_input_open(source_input *input, const karst_terrain_desc *desc, const karst_host *host,
                                     karst_error *error);

/** Points `overview` at every sample of the overview level, which it checks and hashes. It is computed only once. */
karst_status karst_source_input_hold_overview(source_input *input, const float **overview, karst_workers *workers,
                                              karst_error *error);

/** Makes the input ready for karst_source_input_read(), and frees an overview that would not help with that. */
karst_status karst_source_input_prepare(source_input *input, karst_source_options options, karst_workers *workers,
                                        karst_error *error);

/** As karst_source_read(). `heights` may be where the input's own array has these very samples. */
karst_status karst_source_input_read(const source_input *input, int32_t level, karst_region samples, float *heights,
                                     karst_error *error);

/** Frees and forgets the heights and the reader. The name and the ceiling stay. */
void karst_source_input_drop(source_input *input);

#endif
