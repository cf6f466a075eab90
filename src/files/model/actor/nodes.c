/** A file's nodes, and the animations that move them. */
#include "core/base/vec3.h"
#include "files/model/actor/reader.h"

#include <string.h>

/** glTF allows only matrices that are a scale, a rotation and a translation. They are stored column by column. */
static void decompose(const float matrix[16], karst_joint *joint) {
    karst_vec3 axes[3];
    for (size_t i = 0; i < 3; i++) {
        axes[i] = load_vec3(matrix + 4 * i);
        joint->translation[i] = matrix[12 + i];
    }
    const double sign = vec3_dot(axes[0], vec3_cross(axes[1], axes[2])) < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        const double length = sign * vec3_length(axes[i]);
        joint->scale[i] = (float)clamp_double(length, -1e30, 1e30);
        axes[i] = vec3_scale(axes[i], length != 0 ? 1 / length : 0);
    }
    // Each row is the quaternion times four of one of its parts. The row of the largest part is the most exact.
    const karst_vec3 x = axes[0], y = axes[1], z = axes[2];
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    for (int i = 0; i < 4; i++) {
        joint->rotation[i] = (float)(rows[best][i] / (2 * sqrt(rows[best][best])));
    }
}

static karst_joint read_joint(const karst_json *node) {
    karst_joint joint = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    if (karst_json_member(node, "matrix")) {
        float matrix[16] = {0};
        karst_gltf_floats(node, "matrix", matrix, 16);
        decompose(matrix, &joint);
    }
    karst_gltf_floats(node, "translation", joint.translation, 3);
    karst_gltf_floats(node, "rotation", joint.rotation, 4);
    karst_gltf_floats(node, "scale", joint.scale, 3);
    return joint;
}

static karst_status read_name(gltf_reader *self, const karst_json *object, const char **name) {
    const char *text = gltf_text(karst_json_member(object, "name"));
    *name = karst_arena_text(self->kept, text, strlen(text));
    return *name ? KARST_OK : KARST_FAIL_MEMORY(self->error);
}

karst_status karst_gltf_nodes(gltf_reader *self) {
    const karst_json *list = gltf_list(self, "nodes");
    const uint32_t count = gltf_count(list);
    if (count > KARST_MAX_ACTOR_NODES) {
        return KARST_FAIL_LIMIT(self->error, "the model has %u nodes, and the limit is %d; join its meshes",
                                (unsigned)count, KARST_MAX_ACTOR_NODES);
    }
    karst_actor_node *nodes = karst_arena_allocate(self->kept, count + 1, sizeof *nodes);
    karst_joint *pose = karst_arena_allocate(self->kept, count + 1, sizeof *pose);
    if (!nodes || !pose) {
        return KARST_FAIL_MEMORY(self->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        nodes[i].parent = -1;
        pose[i] = read_joint(gltf_at(list, i));
        KARST_TRY(read_name(self, gltf_at(list, i), &nodes[i].name));
    }
    for (uint32_t i = 0; i < count; i++) {
        const karst_json *children = karst_json_member(gltf_at(list, i), "children");
        for (uint32_t j = 0; j < gltf_count(children); j++) {
            const uint32_t child = gltf_index(gltf_at(children, j));
            if (child >= count || nodes[child].parent >= 0) {
                return GLTF_DAMAGED(self, "a node is missing, or has two parents");
            }
            nodes[child].parent = (int32_t)i;
        }
    }
    self->model->node_count = count;
    self->model->nodes = nodes;
    self->model->rest_pose = pose;
    return KARST_OK;
}

/** Leaves `key_count` at 0 for a channel that moves no node, such as one of morph targets. */
static karst_status read_channel(gltf_reader *self, const karst_json *animation, const karst_json *given,
                                 karst_animation_channel *channel) {
    const karst_json *target = karst_json_member(given, "target");
    const char *path = gltf_text(karst_json_member(target, "path"));
    const bool turns = strcmp(path, "rotation") == 0, scales = strcmp(path, "scale") == 0;
    const uint32_t node = gltf_index(karst_json_member(target, "node"));
    if (node >= self->model->node_count || !(turns || scales || strcmp(path, "translation") == 0)) {
        return KARST_OK;
    }
    const karst_json *sampler =
        gltf_at(karst_json_member(animation, "samplers"), gltf_index(karst_json_member(given, "sampler")));
    const char *interpolation = gltf_text(karst_json_member(sampler, "interpolation"));
    const bool cubic = strcmp(interpolation, "CUBICSPLINE") == 0;
    gltf_numbers times, values;
    KARST_TRY(karst_gltf_accessor(self, sampler, "input", self->kept, &times));
    KARST_TRY(karst_gltf_accessor(self, sampler, "output", self->kept, &values));
    bool sound = times.width == 1 && values.width == 3U + turns && values.count == times.count * (cubic ? 3 : 1);
    for (uint32_t i = 0; sound && i < times.count; i++) {
        sound = isfinite(times.values[i]) && (i == 0 || times.values[i] >= times.values[i - 1]);
    }
    for (uint32_t i = 0; sound && i < values.count * values.width; i++) {
        sound = fabsf(values.values[i]) <= 1e9F;
    }
    if (!sound) {
        return GLTF_DAMAGED(self, "an animation's keys are missing or out of order");
    }
    *channel = (karst_animation_channel){.node = node,
                                         .offset = turns    ? offsetof(karst_joint, rotation)
                                                   : scales ? offsetof(karst_joint, scale)
                                                            : offsetof(karst_joint, translation),
                                         .stepped = strcmp(interpolation, "STEP") == 0,
                                         .cubic = cubic,
                                         .key_count = times.count,
                                         .times = times.values,
                                         .values = values.values};
    return KARST_OK;
}

static karst_status read_animation(gltf_reader *self, const karst_json *given, karst_animation *animation) {
    const karst_json *list = karst_json_member(given, "channels");
    karst_animation_channel *channels = karst_arena_allocate(self->kept, gltf_count(list) + 1, sizeof *channels);
    if (!channels) {
        return KARST_FAIL_MEMORY(self->error);
    }
    animation->channels = channels;
    for (uint32_t i = 0; i < gltf_count(list); i++) {
        karst_animation_channel *channel = &channels[animation->channel_count];
        KARST_TRY(read_channel(self, given, gltf_at(list, i), channel));
        if (channel->key_count > 0) {
            animation->duration = max_double(animation->duration, channel->times[channel->key_count - 1]);
            animation->channel_count++;
        }
    }
    return read_name(self, given, &animation->name);
}

karst_status karst_gltf_animations(gltf_reader *self) {
    const karst_json *list = gltf_list(self, "animations");
    karst_animation *animations = karst_arena_allocate(self->kept, gltf_count(list) + 1, sizeof *animations);
    if (!animations) {
        return KARST_FAIL_MEMORY(self->error);
    }
    for (uint32_t i = 0; i < gltf_count(list); i++) {
        KARST_TRY(read_animation(self, gltf_at(list, i), &animations[i]));
    }
    self->model->animations = animations;
    self->model->animation_count = gltf_count(list);
    return KARST_OK;
}
