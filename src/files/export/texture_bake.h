/** The layers, blended and seen from above, as textures. */
#ifndef KARST_FILES_EXPORT_TEXTURE_BAKE_H
#define KARST_FILES_EXPORT_TEXTURE_BAKE_H

#include "files/export/layer_image.h"
#include "files/export/raster.h"
#include "karst/mesh.h"

#include <math.h>

typedef struct baked_face {
    layer_image albedo, normal;
    karst_vec3 average; /**< Of the albedo; white without one. */
} baked_face;

typedef struct baked_layer {
    baked_face faces[2];      /**< Its top, and its walls. */
    bool has_walls;           /**< Otherwise its sides show the top's images. */
    karst_vec3 tint, average; /**< Linear. The average is the tinted top's. */
} baked_layer;

typedef struct karst_texture_bake {
    karst_export_job *job;
    channel_curve srgb;
    karst_vec2 pixel_cells; /**< The size of a pixel. */
    bool has_bumps;         /**< Some layer's normal map is coarse enough to show. */
    karst_color_map_desc color_map;
    layer_image color_map_image;
    baked_layer layers[KARST_MAX_LAYERS];
} karst_texture_bake;

/** Prepares for grids about as fine as this one. Release it also after a failure. */
karst_status karst_texture_bake_start(karst_texture_bake *bake, karst_export_job *job, const export_grid *grid);
void karst_texture_bake_release(karst_texture_bake *bake);

/** sRGB. Release the image with karst_image_release(), also after a failure. */
karst_status karst_bake_color(const karst_texture_bake *bake, const export_grid *grid, karst_image *image);

/** The smooth normal, in local space, with the bumps of the layers. */
karst_vec3 karst_bake_normal_at(const karst_texture_bake *bake, karst_vec2 place);

/** A tangent-space map that gives a right-handed mesh, whose UVs span the grid, the normals of the full ground. */
karst_status karst_bake_normals(const karst_texture_bake *bake, const export_grid *grid, const karst_mesh *mesh,
                                karst_image *image);

/** The unit tangent that goes with a normal: east, tilted into the surface. */
static inline karst_vec3 karst_bake_tangent(karst_vec3 normal) {
    const double length = sqrt(normal.x * normal.x + normal.y * normal.y);
    return length > 0 ? (karst_vec3){normal.y / length, -normal.x / length, 0} : (karst_vec3){1, 0, 0};
}

#endif
