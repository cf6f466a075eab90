/** The camera as the terrain's grid sees it: for deciding what is in view, and how far away. */
#ifndef KARST_CORE_DRAW_VIEWPOINT_H
#define KARST_CORE_DRAW_VIEWPOINT_H

#include "core/base/vec3.h"
#include "karst/draw.h"

enum { FRUSTUM_PLANES = 5 }; /**< Its four sides and its far end. */

/** A point is inside when its offset from the eye, times `inward`, is at least `-offset`. */
typedef struct karst_frustum_plane {
    karst_vec3 inward;
    double offset;
    bool shadows_enter; /**< What lies outside may cast a shadow inside. */
} karst_frustum_plane;

/** "Field space" has sample indices for X and Z, and local metres for Y. All boxes here are in it. */
typedef struct karst_viewpoint {
    karst_vec3 world_eye;
    karst_vec3 eye;    /**< In field space. */
    karst_vec3 metres; /**< World metres per unit of each axis. */
    karst_frustum_plane planes[FRUSTUM_PLANES];
    /** The four sides again, for offsets in world metres: X, Y, Z and the offset of each, which give a distance. */
    float sides[4][4];
    uint32_t sides_that_stop_shadows; /**< A bit for each. */
    double focal_pixels;              /**< The pixels that one metre covers at a distance of one metre. */
    double margin;                    /**< World metres by which a shader may move the ground. */
    double shadow_distance;
    double clearance; /**< World metres from the heightfield up to the eye. */
    bool frustum_culling, horizon_culling;
} karst_viewpoint;

static inline bool transforms_are_equal(karst_transform a, karst_transform b) {
    return a.yaw == b.yaw && vec3_equal(a.position, b.position) && vec3_equal(a.scale, b.scale);
}

/** Refuses a view whose numbers make no camera. */
karst_status karst_viewpoint_make(karst_viewpoint *viewpoint, const karst_terrain *terrain, const karst_draw_view *view,
                                  karst_error *error);

/** Undoes the terrain's yaw on a world direction. The result is still in world metres. */
karst_vec3 karst_to_terrain_axes(const karst_terrain *terrain, karst_vec3 direction);

/** In world metres, and 0 inside. */
double karst_viewpoint_distance(const karst_viewpoint *viewpoint, karst_box box);

/** Whether some of a box is in the frustum. */
bool karst_viewpoint_sees(const karst_viewpoint *viewpoint, karst_box box);

/** Whether a box is within the shadow distance, and its shadow may fall in the frustum. */
bool karst_viewpoint_needs_caster(const karst_viewpoint *viewpoint, karst_box box);

/** What a world must hold for a picture from `eye`: the ground out to where a cell covers a pixel. */
karst_focus karst_focus_for_picture(const karst_terrain *terrain, karst_vec3 eye, double focal_pixels);

#endif
