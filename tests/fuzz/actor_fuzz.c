/**
 * An actor's glTF. Text with a zero byte in it stands for a .glb of that JSON and the bytes after it, so that the
 * fuzzer need not keep the chunks' lengths right. What loads must be safe to draw, in its rest pose and in every
 * animation.
 */
#include "core/model/skeleton.h"
#include "support/fuzzing.h"

#include <math.h>

static uint8_t *pack(const uint8_t *data, size_t length, size_t *size) {
    const uint32_t text = (uint32_t)(length + 3) / 4 * 4, binary = (uint32_t)(*size - length - 1);
    *size = 28 + text + binary;
    uint8_t *file = malloc(*size);
    promise(file);
    memcpy(file, (uint32_t[]){0x46546C67, 2, (uint32_t)*size, text, 0x4E4F534A}, 20);
    memcpy(memset(file + 20, ' ', text), data, length);
    memcpy(file + 20 + text, (uint32_t[]){binary, 0x004E4942}, 8);
    memcpy(file + 28 + text, data + length + 1, binary);
    return file;
}

static void play(const karst_actor_model *model, int32_t animation, double seconds, bool loops) {
    karst_joint *pose = exact_copy(model->rest_pose, model->node_count * sizeof *pose, 0);
    karst_actor_model_animate(model, animation, seconds, loops, loops ? 0.5 : 1, pose);
    for (const karst_joint *joint = pose; joint < pose + model->node_count; joint++) {
        for (int i = 0; i < 3; i++) {
            promise(isfinite(joint->translation[i]) && isfinite(joint->scale[i]) && isfinite(joint->rotation[i]));
        }
    }
    free(pose);
}

static void check(const karst_actor_model *model) {
    for (const karst_actor_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; i < part->index_count; i++) {
            const karst_actor_vertex *vertex = &model->vertices[model->indices[part->first_index + i]];
            promise(model->indices[part->first_index + i] < model->vertex_count && isfinite(vertex->position[1]));
            promise(vertex->bones[i % 4] < model->bone_count &&
                    model->bones[vertex->bones[i % 4]].node < model->node_count);
        }
    }
    for (int32_t i = 0; i < (int32_t)model->animation_count; i++) {
        promise(karst_actor_model_find_animation(model, model->animations[i].name) <= i);
        for (int step = -1; step <= 5; step++) {
            play(model, i, model->animations[i].duration * step / 4, step % 2);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const size_t length = strnlen((const char *)data, size);
    uint8_t *file = length < size && data[0] == '{' ? pack(data, length, &size) : exact_copy(data, size, 0);
    karst_actor_model *model;
    karst_error error;
    if (succeeded(karst_actor_model_decode(file, size, frugal_host(), &model, &error), &error)) {
        check(model);
        karst_actor_model_destroy(model);
    }
    free(file);
    promise_no_leak();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    return mutate_json(data, size, capacity, seed);
}
