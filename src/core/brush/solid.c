/** A path is a centripetal Catmull-Rom spline in space, so it may climb straight up or pass over itself. */
#include "core/brush/solid.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/brush/shape.h"
#include "karst/caves.h"

enum {
    APRON = 3, /**< Samples past the terrain's edge that a block can read. */
    MOST_SPAN_PRISMS = 1 << 12
};

typedef struct builder {
    karst_solid *solid;
    karst_voxel_grid grid;
    const karst_free_lattice *placed; /**< NULL on the terrain's own. */
    double voxels;                    /**< In the prisms' boxes, over the terrain. */
    double farthest;                  /**< From height 0, in metres. */
} builder;

/** A place on a path. */
typedef struct path_sample {
    karst_vec3 at;
    double radius, bank;
} path_sample;

static int32_t lattice_index(double index, int32_t last) {
    return (int32_t)clamp_double(index, -APRON - 1, last + APRON + 1);
}

static karst_voxel_box box_around(builder *build, karst_vec3 centre, karst_vec3 extent) {
    const karst_lattice *samples = &build->grid.samples;
    const karst_vec2 low = lattice_indices(samples, (karst_vec2){centre.x - extent.x, centre.z - extent.z});
    const karst_vec2 high = lattice_indices(samples, (karst_vec2){centre.x + extent.x, centre.z + extent.z});
    const int32_t last_x = samples->grid.width - 1;
    const int32_t last_z = samples->grid.depth - 1;
    const karst_voxel_box box = {
        {lattice_index(floor(low.x), last_x), layer_under(&build->grid, (float)(centre.y - extent.y)),
         lattice_index(floor(low.z), last_z)},
        {lattice_index(ceil(high.x), last_x), layer_under(&build->grid, (float)(centre.y + extent.y)) + 1,
         lattice_index(ceil(high.z), last_z)}};
    if (box.high[0] < 0 || box.high[2] < 0 || box.low[0] > last_x || box.low[2] > last_z) {
        return no_voxels();
    }
    if (build->placed) {
        return box.high[1] < -APRON || box.low[1] > build->placed->layer_count + APRON ? no_voxels() : box;
    }
    build->voxels += (box.high[0] - box.low[0] + 1.0) * (box.high[2] - box.low[2] + 1.0) *
                     (2 * extent.y / build->grid.layer_height + 1);
    build->farthest = max_double(build->farthest, fabs(centre.y) + extent.y);
    return box;
}

static karst_vec3 widen(karst_vec3 extent, karst_vec3 axis, double length) {
    return vec3_along(extent, (karst_vec3){fabs(axis.x), fabs(axis.y), fabs(axis.z)}, length);
}

/** Only counts, until there is room for the prisms. */
static void add_prism(builder *build, karst_vec3 centre, karst_axes axes, double half_length, double first_radius,
                      double last_radius) {
    karst_solid *solid = build->solid;
    if (build->placed) {
        const karst_axes *own = &build->placed->axes;
        centre = axes_into(own, vec3_subtract(centre, build->placed->origin));
        axes = (karst_axes){axes_into(own, axes.along), axes_into(own, axes.up), axes_into(own, axes.side)};
    }
    const double padding =
        max_double(first_radius, last_radius) + solid->roughness + max_float(solid->reach, solid->paint_band);
    karst_vec3 extent = widen((karst_vec3){padding, padding, padding}, axes.along, half_length);
    extent = widen(extent, axes.up, solid->section.half_height);
    extent = widen(extent, axes.side, max_float(solid->section.bottom, solid->section.top));
    karst_prism prism = {.half_length = (float)half_length,
                         .radius = (float)((first_radius + last_radius) / 2),
                         .flare = half_length > 0 ? (float)((last_radius - first_radius) / (2 * half_length)) : 0,
                         .box = box_around(build, centre, extent)};
    if (voxel_box_is_empty(prism.box)) {
        return;
    }
    if (solid->prisms) {
        store_vec3(prism.centre, centre);
        store_vec3(prism.along, axes.along);
        store_vec3(prism.up, axes.up);
        store_vec3(prism.side, axes.side);
        solid->prisms[solid->prism_count] = prism;
    }
    solid->prism_count++;
    solid->box = voxel_box_union(solid->box, prism.box);
}

static karst_vec3 turn_towards(karst_vec3 from, karst_vec3 towards, double degrees) {
    return vec3_along(vec3_scale(from, karst_cos_degrees(degrees)), towards, karst_sin_degrees(degrees));
}

/** Tilted and turned as a rectangle's plane is. */
karst_axes karst_axes_of(double rotation, karst_vec2 tilt) {
    const karst_vec3 east = turn_towards((karst_vec3){1, 0, 0}, (karst_vec3){0, 0, -1}, rotation);
    const karst_vec3 north = {-east.z, 0, east.x};
    const karst_vec3 side = turn_towards(north, (karst_vec3){0, 1, 0}, tilt.z);
    const karst_vec3 along = turn_towards(east, vec3_cross(side, east), tilt.x);
    return (karst_axes){along, vec3_cross(side, along), side};
}

static karst_axes axes_along(karst_vec3 along, double bank) {
    const bool is_shaft = along.x * along.x + along.z * along.z < 1e-12;
    const karst_vec3 left = is_shaft ? (karst_vec3){0, 0, 1} : vec3_normalize((karst_vec3){-along.z, 0, along.x});
    const karst_vec3 side = turn_towards(left, vec3_cross(left, along), bank);
    return (karst_axes){along, vec3_cross(side, along), side};
}

/** Past an open path's end it stays there. */
static path_sample sample_of_point(const karst_brush_desc *desc, int32_t index) {
    const int32_t count = (int32_t)desc->point_count;
    const karst_path_point *point =
        &desc->points[desc->closed ? (index + count) % count : clamp_int(index, 0, count - 1)];
    return (path_sample){vec3_add(point->position, desc->position),
                         point->width > 0 ? max_double(point->width / 2 - desc->half_size.z, 0) : desc->inner_radius,
                         point->bank};
}

/** The Bezier control point beside `at`, on the span to `toward`. */
static karst_vec3 control_point(karst_vec3 behind, karst_vec3 at, karst_vec3 toward) {
    const karst_vec3 ahead = vec3_subtract(toward, at);
    const double before = sqrt(vec3_length(vec3_subtract(at, behind)));
    const double after = sqrt(vec3_length(ahead));
    if (before < 1e-3) {
        return vec3_along(at, ahead, 1.0 / 3);
    }
    const double share = after / (before + after);
    return vec3_along(vec3_along(at, ahead, (1 - share) / 3), vec3_subtract(at, behind), share * after / before / 3);
}

static path_sample sample_between(const path_sample *from, const path_sample *to, const karst_vec3 controls[2],
                                  double t) {
    const double s = 1 - t;
    karst_vec3 at = vec3_along(vec3_scale(from->at, s * s * s), controls[0], 3 * s * s * t);
    at = vec3_along(vec3_along(at, controls[1], 3 * s * t * t), to->at, t * t * t);
    return (path_sample){at, mix(from->radius, to->radius, smooth_step(t)), mix(from->bank, to->bank, smooth_step(t))};
}

static void add_path(builder *build) {
    const karst_brush_desc *desc = build->solid->desc;
    const karst_section *section = &build->solid->section;
    const double breadth = max_float(max_float(section->bottom, section->top), section->half_height);
    karst_vec3 heading = {0, 0, 0};
    for (int32_t span = 0; span < (int32_t)desc->point_count - !desc->closed; span++) {
        const path_sample from = sample_of_point(desc, span);
        const path_sample to = sample_of_point(desc, span + 1);
        const int32_t beyond = desc->curve == KARST_CURVE_SMOOTH; // A straight span ignores its neighbours.
        const karst_vec3 controls[2] = {control_point(sample_of_point(desc, span - beyond).at, from.at, to.at),
                                        control_point(sample_of_point(desc, span + 1 + beyond).at, to.at, from.at)};
        const double wanted = max_double(4 * build->grid.widest, min_double(from.radius, to.radius) + breadth);
        const int32_t count =
            (int32_t)clamp_double(ceil(vec3_length(vec3_subtract(to.at, from.at)) / wanted), 2, MOST_SPAN_PRISMS);
        path_sample start = from;
        for (int32_t i = 1; i <= count && build->voxels <= 1024.0 * KARST_MAX_BRUSH_VOXELS; i++) {
            const path_sample end = sample_between(&from, &to, controls, (double)i / count);
            const karst_vec3 chord = vec3_subtract(end.at, start.at);
            const double length = vec3_length(chord);
            const karst_vec3 along = length > 1e-6 ? vec3_scale(chord, 1 / length) : (karst_vec3){1, 0, 0};
            // Reaching back into the last prism closes the wedge on the outside of a bend.
            const double overlap = breadth * vec3_length(heading) * vec3_length(vec3_subtract(along, heading));
            add_prism(build, vec3_along(start.at, along, (length - overlap) / 2),
                      axes_along(along, (start.bank + end.bank) / 2), (length + overlap) / 2, start.radius, end.radius);
            heading = along;
            start = end;
        }
    }
}

static void add_prisms(builder *build) {
    const karst_brush_desc *desc = build->solid->desc;
    build->solid->prism_count = 0;
    build->voxels = 0;
    if (desc->point_count > 0) {
        add_path(build);
    } else {
        add_prism(build, desc->position, karst_axes_of(desc->rotation, desc->tilt), desc->half_size.x,
                  desc->inner_radius, desc->inner_radius);
    }
}

static builder count_prisms(karst_solid *solid, const karst_brush_desc *desc, const karst_lattice *samples,
                            const karst_free_lattice *placed) {
    builder build = {.solid = solid, .grid = voxel_grid_of(samples), .placed = placed};
    karst_section section = {(float)desc->half_height, (float)desc->half_size.z,
                             (float)(desc->top_half_width < 0 ? desc->half_size.z : desc->top_half_width), 0};
    const float run = section.top - section.bottom;
    const float side = run * run + 4 * section.half_height * section.half_height;
    section.inverse_side = side > 1e-12F ? 1 / side : 0;
    *solid =
        (karst_solid){.desc = desc,
                      .section = section,
                      .roughness = (float)(fabs(desc->noise.strength) + desc->noise.edge * desc->inner_radius),
                      .reach = (float)(FIELD_VOXELS * build.grid.widest + desc->blend),
                      // A wall's own vertices lie a little to either side of the true surface.
                      .paint_band = desc->paint.strength > 0 ? (float)(paint_band(desc) + build.grid.widest / 2) : 0,
                      .box = no_voxels()};
    add_prisms(&build);
    return build;
}

static bool fits(const builder *build) {
    return build->voxels <= KARST_MAX_BRUSH_VOXELS && build->farthest <= FARTHEST_LAYER * build->grid.layer_height;
}

/** Halves the terrain's resolution until the brush would fit, to say so. */
static karst_status refuse(const builder *build, karst_error *error) {
    karst_lattice coarse = build->grid.samples;
    const karst_vec2 size = {coarse.step.x * (coarse.grid.width - 1), coarse.step.z * (coarse.grid.depth - 1)};
    bool found = false;
    while (!found && coarse.grid.width > 2 && coarse.grid.depth > 2) {
        coarse.grid = (karst_region){0, 0, coarse.grid.width / 2 + 1, coarse.grid.depth / 2 + 1};
        coarse.step = (karst_vec2){size.x / (coarse.grid.width - 1), size.z / (coarse.grid.depth - 1)};
        karst_solid trial;
        const builder attempt = count_prisms(&trial, build->solid->desc, &coarse, NULL);
        found = fits(&attempt);
    }
    const bool too_large = build->voxels > KARST_MAX_BRUSH_VOXELS;
    const double amount = ceil(too_large ? build->voxels : build->farthest / build->grid.layer_height);
    const char *unit = too_large ? "voxels" : "voxels from height 0";
    const int limit = too_large ? KARST_MAX_BRUSH_VOXELS : FARTHEST_LAYER;
    if (!found) {
        return KARST_FAIL(error, KARST_OVER_LIMIT, "KST-1001",
                          "the brush reaches %.10g %s, past the limit of %d at any resolution; make it smaller", amount,
                          unit, limit);
    }
    return KARST_FAIL(error, KARST_OVER_LIMIT, "KST-1001",
                      "the brush reaches %.10g %s, past the limit of %d; make it smaller, or lower the terrain's "
                      "\"resolution\" to [%d, %d]",
                      amount, unit, limit, coarse.grid.width, coarse.grid.depth);
}

static bool store_prisms(builder *build, const karst_host *host) {
    karst_solid *solid = build->solid;
    solid->prisms = karst_allocate(host, solid->prism_count, sizeof *solid->prisms);
    if (solid->prisms) {
        add_prisms(build);
    }
    return solid->prisms != NULL;
}

karst_status karst_solid_check(const karst_brush_desc *desc, const karst_lattice *samples, karst_error *error) {
    karst_solid solid;
    const builder build = count_prisms(&solid, desc, samples, NULL);
    return fits(&build) ? KARST_OK : refuse(&build, error);
}

karst_status karst_solid_make(karst_solid *solid, const karst_brush_desc *desc, const karst_lattice *samples,
                              const karst_host *host, karst_error *error) {
    builder build = count_prisms(solid, desc, samples, NULL);
    if (!fits(&build)) {
        return refuse(&build, error);
    }
    return store_prisms(&build, host) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

bool karst_solid_make_free(karst_solid *solid, const karst_brush_desc *desc, const karst_free_lattice *lattice,
                           const karst_host *host) {
    builder build = count_prisms(solid, desc, &lattice->samples, lattice);
    return solid->prism_count == 0 || store_prisms(&build, host);
}

bool karst_solid_meets(const karst_solid *solid, karst_voxel_box box) {
    for (size_t i = 0; i < solid->prism_count && voxel_boxes_meet(solid->box, box); i++) {
        if (voxel_boxes_meet(solid->prisms[i].box, box)) {
            return true;
        }
    }
    return false;
}
