/** Pictures of the ground from above, painted a pixel at a time. Places are in fractional samples. */
#ifndef KARST_FILES_EXPORT_RASTER_H
#define KARST_FILES_EXPORT_RASTER_H

#include "core/base/pixels.h"
#include "files/export/job.h"

typedef struct export_grid {
    uint32_t width, height;
    karst_region cells;
    bool on_samples; /**< The outer pixels are centred on the region's edges. Otherwise the pixels tile it. */
    bool south_first;
} export_grid;

/** Over the whole of the current tile, north row first. */
static inline export_grid whole_grid(const karst_export_job *job, uint32_t width, uint32_t height, bool on_samples) {
    return (export_grid){width, height, job->tile, on_samples, false};
}

/** The same, with the size and row order that were asked for, if any. */
export_grid karst_requested_grid(const karst_export_job *job, int32_t width, int32_t height, bool on_samples);

/** The place of a pixel's centre. */
karst_vec2 karst_grid_place(const export_grid *grid, uint32_t column, uint32_t row);

typedef struct export_painter {
    /** Fills one pixel, from any thread. */
    void (*paint)(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel);
    const void *context;
    uint32_t channels;
    karst_pixel_type type;
} export_painter;

/** Release the image with karst_image_release(), also after a failure. */
karst_status karst_export_paint(karst_export_job *job, const export_grid *grid, export_painter painter,
                                karst_image *image);

karst_status karst_export_painted_png(karst_export_job *job, const char *path, const export_grid *grid,
                                      export_painter painter);

/* The queries, in local space. */
double karst_place_height(const karst_export_job *job, karst_vec2 place);
karst_vec3 karst_place_normal(const karst_export_job *job, karst_vec2 place);
bool karst_place_is_hole(const karst_export_job *job, karst_vec2 place);
void karst_place_weights(const karst_export_job *job, karst_vec2 place, float *weights);

/** The weights as they are drawn: scaled to sum to 1, and the fallback's where there are none. */
void karst_place_shares(const karst_export_job *job, karst_vec2 place, float *shares);

/** A unit vector, as a normal map holds it. */
static inline void encode_normal(karst_vec3 normal, uint8_t *rgb) {
    rgb[0] = unit_to_byte(normal.x * 0.5 + 0.5);
    rgb[1] = unit_to_byte(normal.y * 0.5 + 0.5);
    rgb[2] = unit_to_byte(normal.z * 0.5 + 0.5);
}

#endif
