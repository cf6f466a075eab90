/** The camera as the terrain's grid sees it: for deciding what is in view, and how far away. */
#ifndef KARST_RENDER_GROUND_VIEWPOINT_H
#define KARST_RENDER_GROUND_VIEWPOINT_H

#include "render/camera.h"

/** "Field space" has sample indices for X and Z, and local metres for Y. */
typedef struct karst_viewpoint {
    karst_vec3 eye;       /**< In field space. */
    karst_vec3 metres;    /**< World metres per unit of each axis. */
    karst_vec3 inward[5]; /**< The normals of the sides of the view and of its far end, in field space. */
    double far_distance;
    double focal_pixels; /**< The pixels that one metre covers at a distance of one metre. */
    double margin;       /**< World metres by which a shader may move the ground. */
    bool culling;
} karst_viewpoint;

karst_viewpoint karst_viewpoint_make(const karst_terrain *terrain, const karst_lens *lens, uint32_t picture_height,
                                     bool culling);

/** Undoes the terrain's yaw on a world direction. The result is still in world metres. */
karst_vec3 karst_to_terrain_axes(const karst_terrain *terrain, karst_vec3 direction);

/** Both take a box in field space. Distance is in world metres, and 0 inside. */
double karst_viewpoint_distance(const karst_viewpoint *viewpoint, karst_box box);
bool karst_viewpoint_sees(const karst_viewpoint *viewpoint, karst_box box);

#endif
