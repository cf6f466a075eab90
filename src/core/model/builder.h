/** Growing the built-in models: vertices, tubes and sheets, and the chance that shapes them. */
#ifndef KARST_CORE_MODEL_BUILDER_H
#define KARST_CORE_MODEL_BUILDER_H

#include "core/base/hash.h"
#include "core/base/vec3.h"
#include "karst/model.h"

/** A stream of random numbers. Draw one a statement, since C leaves the order within a statement open. */
typedef struct rng {
    uint32_t seed, count;
} rng;

static inline double rng_range(rng *chance, double low, double high) {
    return mix(low, high, lattice_value(chance->count++, 0x51ED270B, chance->seed));
}

/** A unit vector, any way alike. */
karst_vec3 karst_rng_direction(rng *chance);

static inline karst_vec3 compass_direction(double bearing) {
    return (karst_vec3){karst_sin_degrees(bearing), 0, karst_cos_degrees(bearing)};
}

typedef struct model_builder {
    const karst_host *host;
    karst_model model;
    karst_model_part *part; /**< The one being added to. */
    uint32_t shape;
    size_t vertex_capacity, index_capacity;
    bool out_of_memory;
} model_builder;

typedef struct model_point {
    karst_vec3 position, normal; /**< The normal may have any length. */
    double u, v;
    karst_vec3 color;
    double openness;
} model_point;

/** Adds `rows` of `columns` points, and the triangles between them. */
void karst_add_sheet(model_builder *builder, const model_point *points, uint32_t columns, uint32_t rows);

/** Adds a strip of triangles: each point after the second makes one with the two before it. */
void karst_add_strip(model_builder *builder, const model_point *points, uint32_t count);

enum { TUBE_MOST_JOINTS = 14, TUBE_MOST_SIDES = 16 };

typedef struct tube_joint {
    karst_vec3 centre;
    double radius, openness;
    double ribs;      /**< The share by which the radius varies around it, as over roots. */
    double splinters; /**< Metres by which its edge varies along the tube, as where wood has broken. */
    double moss;      /**< From 0 to 1. It grows on top and on one side. */
} tube_joint;

/** Adds a trunk or a limb. Its bark repeats `wraps` times around it. */
void karst_add_tube(model_builder *builder, const tube_joint *joints, uint32_t count, uint32_t sides, uint32_t wraps);

/** A curve that leaves `from` toward `pull`, and ends at `to`. */
typedef struct limb {
    karst_vec3 from, pull, to;
    double radius;
} limb;

static inline karst_vec3 limb_point(const limb *self, double along) {
    return vec3_mix(vec3_mix(self->from, self->pull, along), vec3_mix(self->pull, self->to, along), along);
}

/** Adds a crooked tube that tapers along the curve. */
void karst_add_limb(model_builder *builder, const limb *self, uint32_t joint_count, uint32_t sides, rng *chance);

/** Adds a trunk with roots, which stays within its radius of the axis up to head height, and ends at `top`. */
void karst_add_trunk(model_builder *builder, double radius, tube_joint top, uint32_t level);

/** The middle of that trunk at a height. */
karst_vec3 karst_trunk_point(const model_builder *builder, double radius, double height);

/** A stream of its own for each shape. */
static inline rng shape_rng(const model_builder *builder, uint32_t seed) {
    return (rng){.seed = seed + 100 * builder->shape};
}

/**
 * Each adds the triangles of one part, at level 0 or 1. Chance and the shape may move vertices, but must not change
 * their number, as all shapes share their indices.
 */
typedef void karst_grower(model_builder *builder, uint32_t level);
karst_grower karst_grow_grass, karst_grow_grass_cards, karst_grow_fern, karst_grow_flower_stems,
    karst_grow_flower_heads, karst_grow_pine_wood, karst_grow_pine_needles, karst_grow_broadleaf_wood,
    karst_grow_broadleaf_leaves, karst_grow_birch_wood, karst_grow_birch_leaves, karst_grow_bush_wood,
    karst_grow_bush_leaves, karst_grow_rock, karst_grow_stones, karst_grow_snag, karst_grow_log;

#endif
