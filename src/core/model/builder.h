/** Growing the built-in models: vertices, tubes and sheets, and the chance that shapes them. */
#ifndef KARST_CORE_MODEL_BUILDER_H
#define KARST_CORE_MODEL_BUILDER_H

#include "core/base/hash.h"
#include "core/base/vec3.h"
#include "karst/model.h"

/** A stream of random numbers. Draw one a statement, since C leaves the order within a statement open. */
typedef struct dice {
    uint32_t seed, throws;
} dice;

static inline double roll(dice *chance, double low, double high) {
    return mix(low, high, lattice_value(chance->throws++, 0x51ED270B, chance->seed));
}

/** A unit vector, any way alike. */
karst_vec3 karst_roll_direction(dice *chance);

static inline karst_vec3 compass_direction(double bearing) {
    return (karst_vec3){karst_sin_degrees(bearing), 0, karst_cos_degrees(bearing)};
}

typedef struct model_builder {
    const karst_host *host;
    karst_model model;
    karst_model_part *part; /**< The one being added to. */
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

enum { TUBE_MOST_JOINTS = 12, TUBE_MOST_SIDES = 12 };

typedef struct tube_joint {
    karst_vec3 centre;
    double radius, openness;
} tube_joint;

/** Adds a trunk or a limb. Its bark repeats `wraps` times around it. */
void karst_add_tube(model_builder *builder, const tube_joint *joints, uint32_t count, uint32_t sides, uint32_t wraps);

/** Each adds the triangles of one part, at level 0 or 1. */
typedef void karst_grower(model_builder *builder, uint32_t level);
karst_grower karst_grow_grass, karst_grow_pine_wood, karst_grow_pine_needles, karst_grow_broadleaf_wood,
    karst_grow_broadleaf_leaves, karst_grow_bush_wood, karst_grow_bush_leaves, karst_grow_rock;

#endif
