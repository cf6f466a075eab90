/** The layers' own images on caves, which a texture baked from above cannot reach. */
#ifndef KARST_FILES_EXPORT_CAVE_TEXTURES_H
#define KARST_FILES_EXPORT_CAVE_TEXTURES_H

#include "files/export/scene.h"
#include "files/export/texture_bake.h"

/** Gives a surface its layer's image, at most `largest_side` pixels a side, if the layer has one. */
karst_status karst_cave_texture(const karst_texture_bake *bake, uint32_t layer, uint32_t largest_side,
                                export_surface *surface);

/**
 * Projects each triangle of the surfaces that repeat along its nearest axis, and splits vertices where projections
 * meet. `mapped` shares the mesh's indices, which are rewritten. Release it also after a failure.
 */
karst_status karst_cave_uvs(karst_export_job *job, const export_part *part, karst_mesh *mapped);
void karst_cave_uvs_release(karst_export_job *job, karst_mesh *mapped);

#endif
