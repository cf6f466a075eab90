#include "core/brush/shape.h"

#include "core/base/error.h"

/** The plane is tilted about its Z axis, then about X, and then turned. */
static void make_rectangle(karst_shape *shape) {
    const karst_brush_desc *desc = shape->desc;
    const double cos_u = karst_cos_degrees(desc->tilt.x), sin_u = karst_sin_degrees(desc->tilt.x);
    const double cos_v = karst_cos_degrees(desc->tilt.z), sin_v = karst_sin_degrees(desc->tilt.z);
    const double cosine = shape->turn.x, sine = shape->turn.z;
    const double shear = sin_u * sin_v;
    shape->to_u = (karst_vec2){cosine / cos_u, -sine / cos_u};
    shape->to_v = (karst_vec2){(sine + shear * shape->to_u.x) / cos_v, (cosine + shear * shape->to_u.z) / cos_v};
    shape->climb_u = sin_u * cos_v;
    shape->climb_v = sin_v;

    const karst_vec2 along_u = {cos_u * cosine - shear * sine, -cos_u * sine - shear * cosine};
    const karst_vec2 along_v = {cos_v * sine, cos_v * cosine};
    const double radius = desc->inner_radius + desc->outer_radius;
    shape->area = area_around((karst_vec2){desc->position.x, desc->position.z},
                              fabs(along_u.x) * desc->half_size.x + fabs(along_v.x) * desc->half_size.z + radius,
                              fabs(along_u.z) * desc->half_size.x + fabs(along_v.z) * desc->half_size.z + radius);
}

karst_status karst_shape_make(karst_shape *shape, const karst_brush_desc *desc, double spacing, const karst_host *host,
                              karst_error *error) {
    *shape =
        (karst_shape){.desc = desc, .turn = {karst_cos_degrees(desc->rotation), karst_sin_degrees(desc->rotation)}};
    if (desc->point_count == 0) {
        make_rectangle(shape);
        return KARST_OK;
    }
    KARST_TRY(karst_path_trace(&shape->path, desc, spacing, host, error));
    shape->sweep = KARST_PICK_KERNEL(host, karst_sweep_path);
    shape->area = shape->path.runs[0];
    for (int32_t run = 1; run < path_run_count(&shape->path); run++) {
        shape->area = area_union(shape->area, shape->path.runs[run]);
    }
    return KARST_OK;
}

static bool read_rectangle(const karst_shape *shape, const karst_lattice *lattice, karst_region region,
                           karst_reading *readings) {
    const karst_brush_desc *desc = shape->desc;
    for (int32_t z = region.z; z < region.z + region.depth; z++) {
        for (int32_t x = region.x; x < region.x + region.width; x++, readings++) {
            const karst_vec2 plane = shape_plane_point(shape, lattice_point(lattice, x, z));
            readings->edge =
                box_distance(fabs(plane.x) - desc->half_size.x, fabs(plane.z) - desc->half_size.z) - desc->inner_radius;
            readings->height = desc->position.y + plane.x * shape->climb_u + plane.z * shape->climb_v;
        }
    }
    return true;
}

bool karst_shape_read(const karst_shape *shape, const karst_lattice *lattice, karst_region region,
                      karst_reading *readings) {
    const karst_brush_desc *desc = shape->desc;
    const bool wants_heights = desc->mode != KARST_BRUSH_SMOOTH && desc->mode != KARST_BRUSH_DISPLACE;
    const karst_sweep_request request = {&shape->path, desc, lattice, region, desc->outer_radius, wants_heights};
    return shape->sweep ? shape->sweep(&request, readings) : read_rectangle(shape, lattice, region, readings);
}

bool karst_shape_read_edges(const karst_shape *shape, const karst_lattice *lattice, karst_region region, double band,
                            karst_reading *readings) {
    const karst_brush_desc *desc = shape->desc;
    const double reach = min_double(band + desc->noise.edge * desc->outer_radius, desc->outer_radius);
    const karst_sweep_request request = {&shape->path, desc, lattice, region, reach, false};
    return shape->sweep ? shape->sweep(&request, readings) : read_rectangle(shape, lattice, region, readings);
}

bool karst_shape_read_channel(const karst_shape *shape, karst_channel channel, const karst_lattice *lattice,
                              karst_region region, karst_reading *readings) {
    if (channel == CHANNEL_HEIGHTS) {
        return karst_shape_read(shape, lattice, region, readings);
    }
    const double band = channel == CHANNEL_PAINT ? paint_band(shape->desc) : 0;
    return karst_shape_read_edges(shape, lattice, region, band, readings);
}
