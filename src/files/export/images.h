/** The images that both plain exports and those for engines write. */
#ifndef KARST_FILES_EXPORT_IMAGES_H
#define KARST_FILES_EXPORT_IMAGES_H

#include "files/export/raster.h"

/** Which weights go to which channel. */
typedef struct export_weights {
    const uint8_t *layers; /**< The layers that are exported, in order. */
    uint32_t count;
    bool as_drawn; /**< They sum to exactly 255, the fallback taking what is left. Otherwise they are as stored. */
} export_weights;

/** Every layer, in memory that lives as long as the job. */
karst_status karst_export_all_weights(karst_export_job *job, bool as_drawn, export_weights *weights);

/** A PNG of `channels` of the weights, from the `first` on, and a note that names their layers. */
karst_status karst_export_weights(karst_export_job *job, const char *path, const export_grid *grid,
                                  const export_weights *weights, uint32_t first, uint32_t channels);

/** A PNG that is white in the holes and black on the ground, or the reverse. */
karst_status karst_export_holes(karst_export_job *job, const char *path, const export_grid *grid, bool holes_are_white);

/** The baked colour, in sRGB. Release the image with karst_image_release(), also after a failure. */
karst_status karst_export_color(karst_export_job *job, const export_grid *grid, karst_image *image);

#endif
