/** A cube of field values around one block, and the 3D brushes and edits that act on it. */
#ifndef KARST_CORE_VOXEL_SAMPLER_H
#define KARST_CORE_VOXEL_SAMPLER_H

#include "core/voxel/stack.h"

enum { WIDEST_SAMPLER = 40 }; /**< Its indices have 16 bits. */

typedef struct karst_near_prism {
    const karst_solid *solid;
    const karst_prism *prism;
} karst_near_prism;

/** Y runs fastest, then X. */
typedef struct karst_sampler {
    const karst_host *host;
    karst_voxel_grid grid;
    int32_t margin, side; /**< Points around the block's own, and along each axis in all. */
    int32_t first_x, first_layer, first_z;
    karst_near_prism *near; /**< In the order of their brushes. */
    size_t near_count, near_capacity;
    const karst_voxel_columns *edits[3][3]; /**< The block of columns that it stands in, and those around. */
    bool has_edits;
    float xs[WIDEST_SAMPLER], ys[WIDEST_SAMPLER], zs[WIDEST_SAMPLER];
    float *field;
    float *distances;    /**< From one brush. */
    karst_points packed; /**< Room to pack points for the kernels, with the two below. */
    float *packed_distances;
    uint16_t *packed_indices;
} karst_sampler;

static inline int32_t sampler_count(const karst_sampler *sampler) {
    return sampler->side * sampler->side * sampler->side;
}

static inline karst_voxel_box sampler_box(const karst_sampler *s) {
    return (karst_voxel_box){{s->first_x, s->first_layer, s->first_z},
                             {s->first_x + s->side - 1, s->first_layer + s->side - 1, s->first_z + s->side - 1}};
}

/** Of a lattice point within its box. */
static inline int32_t sampler_index(const karst_sampler *s, int32_t x, int32_t layer, int32_t z) {
    return ((z - s->first_z) * s->side + x - s->first_x) * s->side + layer - s->first_layer;
}

/** Where the prisms of the brush at `first` end, in `near`. */
static inline size_t sampler_brush_end(const karst_sampler *sampler, size_t first) {
    size_t end = first + 1;
    while (end < sampler->near_count && sampler->near[end].solid == sampler->near[first].solid) {
        end++;
    }
    return end;
}

/** Where between two field values the surface lies. Exact in a block's floats, and never on a lattice point. */
static inline float surface_fraction(double fraction) {
    return (float)(int32_t)(clamp_double(fraction, 1.0 / 256, 255.0 / 256) * 4096 + 0.5) / 4096;
}

/** False when memory runs out. Close it either way. */
bool karst_sampler_open(karst_sampler *sampler, const karst_host *host, karst_voxel_grid grid, int32_t margin);
void karst_sampler_close(karst_sampler *sampler);

/** Adds those prisms of the next brush that reach into `box`. */
bool karst_sampler_add(karst_sampler *sampler, const karst_solid *solid, karst_voxel_box box);

/** Puts it around a block. */
void karst_sampler_move(karst_sampler *sampler, int32_t x, int32_t level, int32_t z);

/** Finds the edited voxels around where it stands. It may then move up and down. */
void karst_sampler_find_edits(karst_sampler *sampler, karst_voxel_finder edits);

/** The blocks above and below it that sample any of its prisms or edited voxels. */
karst_levels karst_sampler_reach(const karst_sampler *sampler);

/** Whether it holds any edited voxel. */
bool karst_sampler_is_edited(const karst_sampler *sampler);

/** Whether the surface of an edit, or of a brush that carves or fills, may pass through it. */
bool karst_sampler_is_shaped(const karst_sampler *sampler);

/** Each changes `field`: the first by the brushes, and the second by the edited voxels, which come after them. */
void karst_sampler_apply_brushes(karst_sampler *sampler);
void karst_sampler_apply_edits(karst_sampler *sampler);

/** Sets the cover, layers and weights of the block's vertices, whose `cover` comes in as the share of `layers[0]`. */
void karst_sampler_paint(karst_sampler *sampler, karst_cave_vertex *vertices, size_t count);

void karst_cave_vertex_set_normal(karst_cave_vertex *vertex, karst_vec3 direction);

#endif
