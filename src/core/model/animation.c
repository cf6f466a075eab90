/** Playing an actor's animations, by glTF's rules of interpolation. */
#include "core/base/maths.h"
#include "karst/actor.h"

#include <string.h>

int32_t karst_actor_model_find_node(const karst_actor_model *model, const char *name) {
    for (uint32_t i = 0; name && i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

int32_t karst_actor_model_find_animation(const karst_actor_model *model, const char *name) {
    for (uint32_t i = 0; name && i < model->animation_count; i++) {
        if (strcmp(model->animations[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

static float dot4(const float a[4], const float b[4]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void normalize4(float rotation[4]) {
    const float length = sqrtf(dot4(rotation, rotation));
    for (int i = 0; i < 4 && length > 0; i++) {
        rotation[i] /= length;
    }
}

/** Moves three numbers toward others, or with four a rotation, the short way round and at an even rate. */
static void blend(float *value, const float *toward, size_t width, double share) {
    double shares[2] = {1 - share, share};
    if (width == 4) {
        const double cosine = dot4(value, toward);
        if (fabs(cosine) < 0.995 && share < 1) {
            const double angle = first_quadrant_degrees(sqrt(1 - cosine * cosine), fabs(cosine));
            shares[0] = karst_sin_degrees(shares[0] * angle);
            shares[1] = karst_sin_degrees(shares[1] * angle);
        }
        shares[1] = copysign(shares[1], cosine);
    }
    for (size_t i = 0; i < width; i++) {
        value[i] = (float)(shares[0] * value[i] + shares[1] * toward[i]);
    }
    if (width == 4) {
        normalize4(value);
    }
}

/** The last key at or before a time, or the first. */
static size_t key_before(const karst_animation_channel *channel, double seconds) {
    size_t low = 0;
    for (size_t high = channel->key_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(channel->times[middle] <= seconds ? &low : &high) = middle;
    }
    return low;
}

static void sample(const karst_animation_channel *channel, size_t width, double seconds, float *value) {
    const size_t key = key_before(channel, seconds);
    const size_t stride = channel->cubic ? 3 * width : width;
    const float *before = channel->values + key * stride + (channel->cubic ? width : 0);
    memcpy(value, before, width * sizeof *value);
    if (channel->stepped || key + 1 == channel->key_count || seconds <= channel->times[key]) {
        return;
    }
    const float *after = before + stride;
    const double span = channel->times[key + 1] - channel->times[key];
    const double t = (seconds - channel->times[key]) / span;
    if (!channel->cubic) {
        blend(value, after, width, t);
        return;
    }
    const float *leaving = before + width, *arriving = after - width;
    for (size_t i = 0; i < width; i++) {
        value[i] = (float)(mix(before[i], after[i], smooth_step(t)) +
                           span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]));
    }
    if (width == 4) {
        normalize4(value);
    }
}

void karst_actor_model_animate(const karst_actor_model *model, int32_t animation, double seconds, bool loop,
                               double weight, karst_joint *pose) {
    if ((uint32_t)animation >= model->animation_count || !isfinite(seconds) || !(weight > 0)) {
        return;
    }
    const karst_animation *clip = &model->animations[animation];
    if (loop && clip->duration > 0) {
        seconds -= clip->duration * floor(seconds / clip->duration);
    }
    for (const karst_animation_channel *each = clip->channels; each < clip->channels + clip->channel_count; each++) {
        const size_t width = each->offset == offsetof(karst_joint, rotation) ? 4 : 3;
        float value[4] = {0};
        sample(each, width, seconds, value);
        blend((float *)((char *)&pose[each->node] + each->offset), value, width, min_double(weight, 1));
    }
}
