/** A camera, checked and turned into axes. */
#ifndef KARST_RENDER_FRAME_CAMERA_H
#define KARST_RENDER_FRAME_CAMERA_H

#include "karst/render.h"

/** Converts a vector to or from the host's handedness. */
static inline karst_vec3 in_convention(karst_vec3 v, uint32_t conventions) {
    return (karst_vec3){v.x, v.y, conventions & KARST_RIGHT_HANDED ? -v.z : v.z};
}

typedef struct karst_sphere {
    karst_vec3 centre;
    double radius;
} karst_sphere;

/** In Karst's own world space. */
typedef struct karst_lens {
    karst_vec3 eye, right, up, forward;
    double half_width, half_height; /**< Of the picture, one metre ahead. */
    double shift[2];
    double near_distance, far_distance;
    uint32_t conventions; /**< Of the camera, and so of the host's other vectors. */
} karst_lens;

karst_status karst_lens_read(karst_lens *lens, const karst_camera *given, double aspect, karst_error *error);

/** The step through a point of the picture (0 to 1, from its top left) that goes one metre ahead. */
karst_vec3 karst_lens_ray(const karst_lens *lens, double u, double v);

/** Depth is `terms[0] + terms[1] / metres ahead`. */
void karst_lens_depth_terms(const karst_lens *lens, bool reversed, double terms[2]);

void karst_lens_matrix(const karst_lens *lens, const double depth_terms[2], float matrix[16]);

#endif
