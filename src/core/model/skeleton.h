/** The matrices of an actor's nodes, and the memory of a model that Karst has read. */
#ifndef KARST_CORE_MODEL_SKELETON_H
#define KARST_CORE_MODEL_SKELETON_H

#include "core/base/arena.h"
#include "karst/actor.h"

/** The upper three rows of a 4 by 4 matrix. */
typedef struct karst_affine {
    float rows[3][4];
} karst_affine;

static inline karst_vec3 affine_point(const karst_affine *matrix, const float point[3]) {
    double moved[3];
    for (int i = 0; i < 3; i++) {
        const float *row = matrix->rows[i];
        moved[i] = (double)row[0] * point[0] + (double)row[1] * point[1] + (double)row[2] * point[2] + row[3];
    }
    return (karst_vec3){moved[0], moved[1], moved[2]};
}

/** Its rotation need not be of unit length. */
karst_affine karst_joint_matrix(const karst_joint *joint);

/** `inner` first. */
karst_affine karst_affine_multiply(const karst_affine *outer, const karst_affine *inner);

/** Lists the nodes with parents before children. False when a parent is out of range, or a node is its own ancestor. */
bool karst_order_nodes(const karst_actor_node *nodes, uint32_t count, uint16_t *order);

/** The matrix from each node's space to the model's. */
void karst_pose_nodes(const karst_actor_node *nodes, const uint16_t *order, uint32_t count, const karst_joint *pose,
                      karst_affine *matrices);

/** Refuses a model whose mesh, materials or skeleton would be unsafe to draw. */
karst_status karst_actor_model_check(const karst_actor_model *model, karst_error *error);

/** What karst_actor_model_destroy() is given. All that the model points to is in the arena. */
typedef struct karst_owned_actor_model {
    karst_actor_model model;
    karst_host host;
    karst_arena arena;
} karst_owned_actor_model;

#endif
