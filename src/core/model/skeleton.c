#include "core/model/skeleton.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "core/base/pixels.h"

#include <math.h>

KARST_DEFINE_DEFAULT(karst_actor_model, .vertices = NULL)

karst_affine karst_joint_matrix(const karst_joint *joint) {
    const float x = joint->rotation[0], y = joint->rotation[1], z = joint->rotation[2], w = joint->rotation[3];
    const float squared = x * x + y * y + z * z + w * w;
    const float s = squared > 0 ? 2 / squared : 0;
    karst_affine matrix = {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                            {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                            {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            matrix.rows[row][column] *= joint->scale[column];
        }
        matrix.rows[row][3] = joint->translation[row];
    }
    return matrix;
}

karst_affine karst_affine_multiply(const karst_affine *outer, const karst_affine *inner) {
    karst_affine product;
    for (int row = 0; row < 3; row++) {
        const float *by = outer->rows[row];
        for (int column = 0; column < 4; column++) {
            product.rows[row][column] =
                by[0] * inner->rows[0][column] + by[1] * inner->rows[1][column] + by[2] * inner->rows[2][column];
        }
        product.rows[row][3] += by[3];
    }
    return product;
}

bool karst_order_nodes(const karst_actor_node *nodes, uint32_t count, uint16_t *order) {
    bool listed[KARST_MAX_ACTOR_NODES] = {false};
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        // A node goes after those of its ancestors that are not listed yet, from the top down.
        uint32_t chain = 0;
        for (int32_t node = (int32_t)i; node != -1 && ((uint32_t)node >= count || !listed[node]);
             node = nodes[node].parent) {
            if ((uint32_t)node >= count || ++chain > count - end) {
                return false;
            }
        }
        end += chain;
        for (uint32_t step = 1, node = i; step <= chain; step++, node = (uint32_t)nodes[node].parent) {
            order[end - step] = (uint16_t)node;
            listed[node] = true;
        }
    }
    return true;
}

void karst_pose_nodes(const karst_actor_node *nodes, const uint16_t *order, uint32_t count, const karst_joint *pose,
                      karst_affine *matrices) {
    for (const uint16_t *node = order; node < order + count; node++) {
        const karst_affine local = karst_joint_matrix(&pose[*node]);
        const int32_t parent = nodes[*node].parent;
        matrices[*node] = parent < 0 ? local : karst_affine_multiply(&matrices[parent], &local);
    }
}

static bool are_moderate(const float *numbers, size_t count) {
    bool moderate = true;
    for (size_t i = 0; i < count; i++) {
        moderate &= fabsf(numbers[i]) <= 1e9F;
    }
    return moderate;
}

#define IS_MODERATE(array) are_moderate((const float *)(array), sizeof(array) / (sizeof(float)))

static bool vertex_is_sound(const karst_actor_vertex *vertex, uint32_t bone_count) {
    bool sound = IS_MODERATE(vertex->position) && IS_MODERATE(vertex->normal) && IS_MODERATE(vertex->uv) &&
                 IS_MODERATE(vertex->color) && IS_MODERATE(vertex->weights);
    for (int i = 0; i < 4; i++) {
        sound &= vertex->bones[i] < bone_count && vertex->weights[i] >= 0;
    }
    return sound;
}

static bool part_is_sound(const karst_actor_part *part, uint32_t index_count) {
    const float factors[] = {part->metallic, part->roughness, part->normal_scale, part->occlusion_strength,
                             part->alpha_cutoff};
    bool sound = (uint64_t)part->first_index + part->index_count <= index_count && part->index_count % 3 == 0 &&
                 IS_MODERATE(part->base_color) && IS_MODERATE(part->emissive) && IS_MODERATE(factors) &&
                 (unsigned)part->alpha_mode <= KARST_ALPHA_BLEND;
    for (const karst_actor_texture *each = part->textures; each < part->textures + KARST_ACTOR_MAP_COUNT; each++) {
        sound &= !each->image || (karst_image_is_usable(each->image) && each->uv_set < 2 &&
                                  IS_MODERATE(each->transform) && (unsigned)each->sampler.wrap_u <= KARST_WRAP_MIRROR &&
                                  (unsigned)each->sampler.wrap_v <= KARST_WRAP_MIRROR);
    }
    return sound;
}

static bool skeleton_is_sound(const karst_actor_model *model) {
    uint16_t order[KARST_MAX_ACTOR_NODES];
    bool sound = karst_order_nodes(model->nodes, model->node_count, order);
    for (const karst_joint *joint = model->rest_pose; joint < model->rest_pose + model->node_count; joint++) {
        sound &= IS_MODERATE(joint->translation) && IS_MODERATE(joint->rotation) && IS_MODERATE(joint->scale);
    }
    for (const karst_bone *bone = model->bones; bone < model->bones + model->bone_count; bone++) {
        sound &= bone->node < model->node_count && IS_MODERATE(bone->inverse_bind);
    }
    return sound;
}

karst_status karst_actor_model_check(const karst_actor_model *model, karst_error *error) {
    if (!model->vertices || !model->indices || !model->parts || model->part_count == 0 || model->index_count == 0) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL, "the model has no triangles");
    }
    if (model->index_count / 3 > KARST_MAX_MODEL_TRIANGLES || model->vertex_count > KARST_MAX_ACTOR_VERTICES ||
        model->part_count > KARST_MAX_ACTOR_PARTS || model->node_count > KARST_MAX_ACTOR_NODES ||
        model->bone_count > UINT16_MAX) {
        return KARST_FAIL_LIMIT(
            error, "the model is past a limit of %d triangles, %d vertices, %d materials, %d nodes or %d bones",
            KARST_MAX_MODEL_TRIANGLES, KARST_MAX_ACTOR_VERTICES, KARST_MAX_ACTOR_PARTS, KARST_MAX_ACTOR_NODES,
            UINT16_MAX);
    }
    bool sound = model->nodes && model->rest_pose && model->bones && skeleton_is_sound(model);
    const char *culprit = "skeleton";
    for (uint32_t i = 0; sound && i < model->part_count; i++) {
        sound = part_is_sound(&model->parts[i], model->index_count);
        culprit = "materials";
    }
    for (uint32_t i = 0; sound && i < model->vertex_count; i++) {
        sound = vertex_is_sound(&model->vertices[i], model->bone_count);
        culprit = "vertices";
    }
    for (uint32_t i = 0; sound && i < model->index_count; i++) {
        sound = model->indices[i] < model->vertex_count;
        culprit = "triangles";
    }
    return sound ? KARST_OK
                 : KARST_FAIL(error, KARST_INVALID, KARST_CODE_MODEL,
                              "there is an index or a number out of range in the model's %s", culprit);
}

void karst_actor_model_destroy(karst_actor_model *model) {
    karst_owned_actor_model *owned = (karst_owned_actor_model *)model;
    if (owned) {
        const karst_host host = owned->host;
        karst_arena_release(&owned->arena);
        karst_release(&host, owned);
    }
}
