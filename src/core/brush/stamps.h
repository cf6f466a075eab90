/** The images of stamps. However many brushes use an image, a terrain holds it once. */
#ifndef KARST_CORE_BRUSH_STAMPS_H
#define KARST_CORE_BRUSH_STAMPS_H

#include "karst/host.h"
#include "karst/image.h"

typedef struct karst_stamps {
    struct shared_stamp *first;
    size_t bytes;
} karst_stamps;

/** Finds or makes a copy of the image. It refuses floats that are not heights. */
karst_status karst_stamps_retain(karst_stamps *stamps, const karst_host *host, const karst_image *image,
                                 const karst_image **copy, karst_error *error);

/** Of the pixels of a copy that karst_stamps_retain() gave. */
uint64_t karst_stamp_hash(const karst_image *copy);

/** NULL is allowed. */
void karst_stamps_release(karst_stamps *stamps, const karst_host *host, const karst_image *copy);

/** Refuses an image of floats with a value that is NaN or past KARST_MAX_METRES. */
karst_status karst_stamp_check_values(const karst_image *image, karst_error *error);

#endif
