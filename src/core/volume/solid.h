/** The shape of a 3D brush: one rounded prism, or a chain of them along a path. */
#ifndef KARST_CORE_VOLUME_SOLID_H
#define KARST_CORE_VOLUME_SOLID_H

#include "core/base/kernel.h"
#include "core/volume/voxel_grid.h"
#include "karst/brush.h"

typedef struct karst_prism {
    float centre[3], along[3], up[3], side[3];
    float half_length;
    float radius, flare; /**< At its middle, and what each metre along adds. */
    karst_voxel_box box; /**< It is felt only here, so every block that holds a sample gives it the same value. */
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

/** `desc` is checked, and outlives the solid. Release `prisms` even when this fails. */
karst_status karst_solid_make(karst_solid *solid, const karst_brush_desc *desc, const karst_lattice *samples,
                              const karst_host *host, karst_error *error);

/** Points in local metres. */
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
