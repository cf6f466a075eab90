/** A layer's image, averaged down to the detail that is wanted of it. */
#ifndef KARST_FILES_EXPORT_LAYER_IMAGE_H
#define KARST_FILES_EXPORT_LAYER_IMAGE_H

#include "files/export/job.h"

enum { CURVE_STEPS = 4096 };

/** Between a channel's bytes and linear values from 0 to 1. */
typedef struct channel_curve {
    float values[256];
    uint8_t bytes[CURVE_STEPS + 1]; /**< By the value's square root, which spaces the darks finely. */
} channel_curve;

/** sRGB for colours, and a straight line for anything else. */
void karst_curve_fill(channel_curve *curve, bool is_color);
void karst_curve_encode(const channel_curve *curve, karst_vec3 linear, uint8_t rgb[3]);

typedef struct layer_image {
    uint32_t width, height;
    double aspect; /**< The image's width over its height. */
    float *rgb;    /**< Linear, from the host; NULL when there is no image. */
} layer_image;

/** At most `max_side` pixels a side. Floats are linear already, and skip the curve. False when memory runs out. */
bool karst_layer_image_make(const karst_host *host, const karst_image *image, const channel_curve *curve,
                            uint32_t max_side, layer_image *reduced);

/** Bilinear and repeating, with `v` running down the image. */
karst_vec3 karst_layer_image_sample(const layer_image *reduced, double u, double v);

typedef enum texture_kind { TEXTURE_COLOR, TEXTURE_NORMAL, TEXTURE_NORMAL_GREEN_DOWN } texture_kind;

/** A square copy in 8-bit RGB, with green up. Release it with karst_image_release(). */
karst_status karst_layer_image_resize(karst_export_job *job, const karst_image *image, texture_kind kind, uint32_t side,
                                      karst_image *resized);

#endif
