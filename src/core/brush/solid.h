/** The shape of a 3D brush: one rounded prism, or a chain of them along a path. */
#ifndef KARST_CORE_BRUSH_SOLID_H
#define KARST_CORE_BRUSH_SOLID_H

#include "core/base/kernel.h"
#include "core/base/vec3.h"
#include "core/brush/voxel_grid.h"
#include "karst/brush.h"

typedef struct karst_prism {
    float centre[3], along[3], up[3], side[3];
    float half_length;
    float radius, flare; /**< At its middle, and what each metre along adds. */
    karst_voxel_box
        box; /**< It has effect only in this box, so every block that holds a sample gives it the same value. */
} karst_prism;

/** The trapezoid across a prism. */
typedef struct karst_section {
    float half_height, bottom, top;
    float inverse_side; /**< Of its slanted side's squared length; 0 for none. */
} karst_section;

typedef struct karst_solid {
    const karst_brush_desc *desc;
    karst_section section;
    float roughness; /**< The most metres by which noise moves the surface. */
    float reach;     /**< Metres outside the surface within which it changes the field. */
    float paint_band;
    karst_voxel_box box;
    size_t prism_count; /**< 0 for a brush that is not 3D, or does not apply. */
    karst_prism *prisms;
} karst_solid;

static inline bool brush_is_3d(const karst_brush_desc *desc) {
    return desc->mode >= KARST_BRUSH_CARVE;
}

/** Refuses what karst_solid_make() would, and allocates nothing. */
karst_status karst_solid_check(const karst_brush_desc *desc, const karst_lattice *samples, karst_error *error);

/** `desc` is checked, and outlives the solid. Release `prisms` even when this fails. */
karst_status karst_solid_make(karst_solid *solid, const karst_brush_desc *desc, const karst_lattice *samples,
                              const karst_host *host, karst_error *error);

/** Whether any of its prisms reaches into a box. */
bool karst_solid_meets(const karst_solid *solid, karst_voxel_box box);

/** Axes in local space: its own X, Y and Z. */
typedef struct karst_axes {
    karst_vec3 along, up, side;
} karst_axes;

/** Of a box that is tilted and then turned, in degrees. */
karst_axes karst_axes_of(double rotation, karst_vec2 tilt);

static inline karst_vec3 axes_into(const karst_axes *axes, karst_vec3 v) {
    return (karst_vec3){vec3_dot(v, axes->along), vec3_dot(v, axes->up), vec3_dot(v, axes->side)};
}

static inline karst_vec3 axes_out_of(const karst_axes *axes, karst_vec3 v) {
    return vec3_along(vec3_along(vec3_scale(axes->along, v.x), axes->up, v.y), axes->side, v.z);
}

/** A lattice that stands anywhere, with a voxel's corner at `origin`. */
typedef struct karst_free_lattice {
    karst_vec3 origin;
    karst_axes axes;
    karst_lattice samples;
    int32_t layer_count;
} karst_free_lattice;

/** The part of a brush on such a lattice, in the lattice's own space. False when memory runs out. */
bool karst_solid_make_free(karst_solid *solid, const karst_brush_desc *desc, const karst_free_lattice *lattice,
                           const karst_host *host);

/** Points in metres, in the solid's space. */
typedef struct karst_points {
    float *x, *y, *z;
    int32_t count;
} karst_points;

/** Lowers each distance to that from the prism, which is negative inside. */
typedef void karst_prism_measure_fn(const karst_prism *prism, const karst_section *section, const karst_points *points,
                                    float *distances);
KARST_DECLARE_KERNEL(karst_prism_measure);

/** Adds the solid's noise to each distance. */
typedef void karst_solid_roughen_fn(const karst_solid *solid, const karst_points *points, float *distances);
KARST_DECLARE_KERNEL(karst_solid_roughen);

#endif
