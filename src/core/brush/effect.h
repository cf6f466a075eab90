/** What one brush does at one point. */
#ifndef KARST_CORE_BRUSH_EFFECT_H
#define KARST_CORE_BRUSH_EFFECT_H

#include "core/base/pixels.h"
#include "core/brush/shape.h"

/* The noise of brushes. Its bits are part of the document format. */

/** From -1 to 1, at a point in local metres. */
double karst_pattern_at(const karst_shape *shape, karst_brush_pattern type, karst_vec2 point);

/** A reading's edge once noise has frayed it. Noise weakens to nothing at the outer outline, which so never grows. */
static inline double frayed_edge(const karst_shape *shape, double edge, karst_vec2 point) {
    const double band = shape->desc->outer_radius;
    const double fraying = shape->desc->noise.edge * band;
    if (fraying == 0 || edge >= band || edge <= -fraying) {
        return edge;
    }
    const double depth = min_double((band - edge) / band, 1);
    return edge + karst_pattern_at(shape, KARST_PATTERN_FBM, point) * fraying * (1 - karst_exp(-6 * depth));
}

/** 1 within the inner outline, fading to 0 over a band. */
static inline double fade(const karst_brush_desc *desc, double edge, double band) {
    const double depth = (band - edge) / max_double(band, 0.001);
    const double weight = smooth_step(desc->sharpness > 0 ? 0.5 + (depth - 0.5) * (1 + 6 * desc->sharpness) : depth);
    return desc->falloff == 1 || weight == 1 ? weight : karst_pow(weight, desc->falloff);
}

/** Metres that noise adds to the brush's height. */
static inline double roughness(const karst_shape *shape, karst_vec2 point) {
    const karst_brush_desc *desc = shape->desc;
    const double strength = desc->noise.strength;
    if (strength == 0) {
        return 0;
    }
    const double swing = fabs(strength) * karst_pattern_at(shape, desc->noise.type, point);
    if (desc->mode == KARST_BRUSH_RAISE || desc->mode == KARST_BRUSH_LOWER) {
        return (swing + (desc->mode == KARST_BRUSH_RAISE ? -strength : strength)) / 2;
    }
    return swing;
}

/** One channel of a stamp's image. Its outer pixels lie on the outline, as a heightmap's samples do. */
static inline double stamp_value(const karst_shape *shape, karst_vec2 point, uint32_t channel) {
    const karst_brush_desc *desc = shape->desc;
    const karst_image *image = desc->stamp.image;
    const karst_vec2 plane = shape_plane_point(shape, point);
    const double u = plane.x / (desc->half_size.x + desc->inner_radius) / 2 + 0.5;
    const double v = plane.z / (desc->half_size.z + desc->inner_radius) / 2 + 0.5;
    return karst_image_sample(image, (u * (image->width - 1) + 0.5) / image->width,
                              (v * (image->height - 1) + 0.5) / image->height, channel);
}

/** A stamp's alpha; 1 for all else. */
static inline double opacity(const karst_shape *shape, karst_vec2 point) {
    const karst_image *image = shape->desc->stamp.image;
    return image && image->channels % 2 == 0 ? clamp_double(stamp_value(shape, point, image->channels - 1), 0, 1) : 1;
}

static inline double stamped_height(const karst_shape *shape, double ground, double plane, double rough,
                                    karst_vec2 point) {
    const karst_brush_stamp *stamp = &shape->desc->stamp;
    const double relief = stamp->height * stamp_value(shape, point, 0) + rough;
    switch (stamp->blend) {
    case KARST_STAMP_RAISE:
        return max_double(ground, plane + relief);
    case KARST_STAMP_LOWER:
        return min_double(ground, plane + relief);
    case KARST_STAMP_SET:
        return plane + relief;
    default:
        return ground + relief;
    }
}

/** Where the brush would take the ground at full weight. `plane` is the brush's height, or the blurred ground. */
static inline double goal_height(const karst_shape *shape, double ground, double plane, karst_vec2 point) {
    const double rough = roughness(shape, point);
    switch (shape->desc->mode) {
    case KARST_BRUSH_RAISE:
        return max_double(ground, plane + rough);
    case KARST_BRUSH_LOWER:
        return min_double(ground, plane + rough);
    case KARST_BRUSH_DISPLACE:
        return ground + rough;
    case KARST_BRUSH_STAMP:
        return stamped_height(shape, ground, plane, rough, point);
    default:
        return plane + rough;
    }
}

static inline float bounded_height(double height) {
    return (float)clamp_double(height, -KARST_MAX_METRES, KARST_MAX_METRES);
}

#endif
