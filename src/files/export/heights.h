/** Heights, in each file format. */
#ifndef KARST_FILES_EXPORT_HEIGHTS_H
#define KARST_FILES_EXPORT_HEIGHTS_H

#include "files/export/raster.h"

/** What 0 and 65535 stand for: the range that was asked for, or else that of the whole terrain, so that all its
 * regions and tiles share one. Never empty. */
karst_range karst_export_height_span(const karst_export_job *job);

/** The same, but where the ground fits it, the range that its document gives 16-bit heights. */
karst_range karst_export_document_span(const karst_export_job *job);

/** Metres, resampled where the grid is not the terrain's. Release the image also after a failure. */
karst_status karst_export_read_heights(karst_export_job *job, const export_grid *grid, karst_image *image);

/** Resamples where the grid is not the terrain's. Only the 16-bit formats use `span`. */
karst_status karst_export_heights(karst_export_job *job, const char *path, export_format format,
                                  const export_grid *grid, karst_range span);

/** One channel of floats. */
karst_status karst_export_exr(karst_export_job *job, const char *path, const karst_image *image);

#endif
