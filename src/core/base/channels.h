/** Which channels of a painted image carry its meaning. Paint programs save the same picture in many layouts. */
#ifndef KARST_CORE_BASE_CHANNELS_H
#define KARST_CORE_BASE_CHANNELS_H

#include "karst/image.h"

/** How an image is read as one value a pixel. */
typedef struct karst_mask_reading {
    uint32_t channel;
    bool times_alpha;
    bool ambiguous; /**< The image has several colours, so the first channel is only a convention. */
} karst_mask_reading;

/** A mask may be grey, or in any one colour, on black or on a transparent background. */
karst_mask_reading karst_mask_reading_of(const karst_image *image);

/** Writes one channel of the image's own type. */
void karst_mask_extract(const karst_image *image, karst_mask_reading reading, void *pixels);

/** Whether it has an alpha channel, and that is opaque everywhere. */
bool karst_image_has_opaque_alpha(const karst_image *image);

/** Whether a colour channel is 0 everywhere. Grey counts as red, green and blue. */
bool karst_channel_is_black(const karst_image *image, uint32_t channel);

/** Writes the image without its last channel. */
void karst_image_drop_alpha(const karst_image *image, void *pixels);

/** Whether a normal map is clearly of DirectX's kind. One that does not show its kind counts as OpenGL's. */
bool karst_normal_map_is_green_down(const karst_image *image);

#endif
