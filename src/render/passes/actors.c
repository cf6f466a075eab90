#include "render/passes/actors.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "render/passes/renderer.h"

#include <stdlib.h>
#include <string.h>

KARST_DEFINE_DEFAULT(karst_actor, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}, .tint = {1, 1, 1}, .cast_shadows = true)

extern const char karst_actor_wgsl[];

enum { MATRIX_WORDS = 12, ACTOR_WORDS = 16, MOST_WORDS = 32 << 20 /**< What WebGPU can always bind. */ };

/** An actor that is in some view. */
typedef struct karst_seen_actor {
    const karst_gpu_model *model;
    uint32_t row, views;
    double distance;
} karst_seen_actor;

/** A model in one pose. */
typedef struct palette {
    uint32_t row; /**< 0 until it has been written. */
    karst_sphere bounds;
} palette;

static karst_status add_words(karst_frame_actors *self, const karst_host *host, size_t count, uint32_t **words,
                              karst_error *error) {
    if (self->word_count + count > MOST_WORDS) {
        return KARST_FAIL_LIMIT(error, "the frame's actors are past the limit of %d MiB, at 48 bytes a posed bone",
                                MOST_WORDS >> 18);
    }
    if (!karst_reserve(host, (void *)&self->words, &self->word_capacity, self->word_count + count, sizeof **words)) {
        return KARST_FAIL_MEMORY(error);
    }
    *words = self->words + self->word_count;
    self->word_count += count;
    return KARST_OK;
}

/** Its radius grows by the longest of the matrix's axes, and a little for any shear. */
static karst_sphere transform_sphere(const karst_affine *matrix, const float centre[3], double radius) {
    float longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float x = matrix->rows[0][axis], y = matrix->rows[1][axis], z = matrix->rows[2][axis];
        longest = max_float(longest, x * x + y * y + z * z);
    }
    return (karst_sphere){affine_point(matrix, centre), 1.05 * radius * sqrtf(longest)};
}

/** The smallest sphere around both. The first is empty while its radius is below 0. A NaN stays in the radius. */
static karst_sphere enclose(karst_sphere a, karst_sphere b) {
    const double distance = vec3_length(vec3_subtract(b.centre, a.centre));
    if (distance + b.radius <= a.radius) {
        return a;
    }
    if (distance + a.radius <= b.radius || (a.radius < 0 && isfinite(distance))) {
        return b;
    }
    const double radius = (distance + a.radius + b.radius) / 2;
    return (karst_sphere){vec3_mix(a.centre, b.centre, (radius - a.radius) / distance), radius};
}

static karst_status write_palette(karst_frame_actors *self, const karst_host *host, const karst_gpu_model *model,
                                  const karst_joint *pose, palette *written, karst_error *error) {
    if (!karst_reserve(host, (void *)&self->matrices, &self->matrix_capacity, model->node_count,
                       sizeof *self->matrices)) {
        return KARST_FAIL_MEMORY(error);
    }
    uint32_t *words;
    KARST_TRY(add_words(self, host, (size_t)model->bone_count * MATRIX_WORDS, &words, error));
    karst_pose_nodes(model->nodes, model->order, model->node_count, pose, self->matrices);
    karst_sphere bounds = {.radius = -1};
    for (size_t i = 0; i < model->bone_count; i++) {
        const karst_bounded_bone *bone = &model->bones[i];
        const karst_affine skin = karst_affine_multiply(&self->matrices[bone->node], &bone->inverse_bind);
        memcpy(words + i * MATRIX_WORDS, &skin, sizeof skin);
        if (bone->radius >= 0) {
            bounds = enclose(bounds, transform_sphere(&self->matrices[bone->node], bone->centre, bone->radius));
        }
    }
    *written = (palette){(uint32_t)(words - self->words) / 4, bounds};
    return KARST_OK;
}

static bool is_valid(const karst_actor *actor) {
    const double numbers[] = {actor->rotation[0], actor->rotation[1], actor->rotation[2], actor->rotation[3],
                              actor->yaw};
    const double factors[] = {actor->scale.x, actor->scale.y, actor->scale.z,
                              actor->tint[0], actor->tint[1], actor->tint[2]};
    bool valid = vec3_length(actor->position) <= 1e3 * KARST_MAX_METRES;
    for (size_t i = 0; i < ARRAY_COUNT(numbers); i++) {
        valid &= fabs(numbers[i]) <= 1e12;
    }
    for (size_t i = 0; i < ARRAY_COUNT(factors); i++) {
        valid &= factors[i] >= 0 && factors[i] <= 1e6;
    }
    return valid;
}

/** The matrix from the model's space to Karst's, with the eye at the origin. It mirrors the model's Z. */
static karst_affine placement_of(const karst_actor *actor, const karst_lens *lens) {
    const double mirror = lens->conventions & KARST_RIGHT_HANDED ? -1 : 1;
    const double x = mirror * actor->rotation[0], y = mirror * actor->rotation[1], z = actor->rotation[2],
                 w = actor->rotation[3];
    const double sine = karst_sin_degrees(actor->yaw / 2), cosine = karst_cos_degrees(actor->yaw / 2);
    karst_joint joint = {.rotation = {(float)(cosine * x + sine * z), (float)(cosine * y + sine * w),
                                      (float)(cosine * z - sine * x), (float)(cosine * w - sine * y)}};
    store_vec3(joint.scale, vec3_multiply(actor->scale, (karst_vec3){1, 1, -1}));
    store_vec3(joint.translation, vec3_subtract(in_convention(actor->position, lens->conventions), lens->eye));
    return karst_joint_matrix(&joint);
}

static bool is_in_view(const karst_lens *lens, karst_sphere bounds) {
    const double ahead = vec3_dot(bounds.centre, lens->forward);
    bool inside = ahead > -bounds.radius;
    for (int axis = 0; axis < 2; axis++) {
        const double half = axis == 0 ? lens->half_width : lens->half_height;
        const double across =
            vec3_dot(bounds.centre, axis == 0 ? lens->right : lens->up) + lens->shift[axis] * half * ahead;
        inside &= fabs(across) <= half * ahead + bounds.radius * (1 + half * (1 + fabs(lens->shift[axis])));
    }
    return inside;
}

static bool casts_into(const karst_canopy_uniforms *map, karst_sphere bounds) {
    karst_affine to_clip;
    memcpy(&to_clip, map->rows, sizeof to_clip);
    float centre[3];
    store_vec3(centre, bounds.centre);
    const karst_vec3 clip = affine_point(&to_clip, centre);
    const double texels = 2 * bounds.radius / map->texel;
    return map->depth > 0 && texels > 1 && max_double(fabs(clip.x), fabs(clip.y)) <= 1 + texels / CANOPY_SIDE &&
           fabs(clip.z - 0.5) <= 0.5 + bounds.radius / map->depth;
}

static uint32_t views_of(const karst_frame *frame, const karst_actor *actor, const karst_gpu_model *model,
                         karst_sphere bounds) {
    uint32_t views = 0;
    for (uint32_t map = 0; map < ACTOR_MAPS && actor->cast_shadows; map++) {
        views |= (uint32_t)casts_into(&frame->uniforms.actor_maps[map], bounds) << map;
    }
    if (!frame->desc.frustum_culling || is_in_view(&frame->lens, bounds)) {
        views |= 1U << ACTOR_VIEW_OPAQUE | (uint32_t)model->has_blended << ACTOR_VIEW_BLENDED;
    }
    return views;
}

/** `rest_palettes` has a palette for each of the renderer's models, which all its actors without a pose share. */
static karst_status add_actor(karst_frame_actors *self, const karst_frame *frame, uint32_t index,
                              palette *rest_palettes, karst_error *error) {
    const karst_host *host = &frame->renderer->gpu->host;
    karst_actor actor;
    KARST_TRY(KARST_READ_DESC_AT(karst_actor, &actor, frame->desc.actors, index, error));
    const karst_gpu_model *model = karst_gpu_models_find(&frame->renderer->models, actor.model);
    if (!model) {
        return KARST_FAIL_ARGUMENT(
            error, "actor %u has the model %u, which the renderer does not hold; see karst_renderer_add_model",
            (unsigned)index, (unsigned)actor.model);
    }
    palette posed = {0};
    palette *bones = actor.pose ? &posed : &rest_palettes[model - frame->renderer->models.items];
    if (bones->row == 0) {
        KARST_TRY(write_palette(self, host, model, actor.pose ? actor.pose : model->rest_pose, bones, error));
    }
    if (!is_valid(&actor) || !(bones->bounds.radius <= 1e30)) {
        return KARST_FAIL_ARGUMENT(
            error, "actor %u needs a finite place and pose, and a scale and a tint from 0 to 1e6", (unsigned)index);
    }
    const karst_affine placement = placement_of(&actor, &frame->lens);
    float centre[3];
    store_vec3(centre, bones->bounds.centre);
    const karst_sphere bounds = transform_sphere(&placement, centre, bones->bounds.radius);
    const uint32_t views = views_of(frame, &actor, model, bounds);
    if (views == 0) {
        self->word_count = actor.pose ? 4 * (size_t)posed.row : self->word_count;
        return KARST_OK;
    }
    self->seen[self->seen_count++] =
        (karst_seen_actor){model, (uint32_t)self->word_count / 4, views, vec3_length(bounds.centre)};
    uint32_t *words;
    KARST_TRY(add_words(self, host, ACTOR_WORDS, &words, error));
    const float tint[3] = {(float)actor.tint[0], (float)actor.tint[1], (float)actor.tint[2]};
    memcpy(words, &placement, sizeof placement);
    memcpy(words + MATRIX_WORDS, tint, sizeof tint);
    words[ACTOR_WORDS - 1] = bones->row;
    return KARST_OK;
}

static int farthest_first(const void *a, const void *b) {
    return compare_doubles(&((const karst_seen_actor *)b)->distance, &((const karst_seen_actor *)a)->distance);
}

static int by_model_then_nearest(const void *a, const void *b) {
    const uint32_t first = ((const karst_seen_actor *)a)->model->id, second = ((const karst_seen_actor *)b)->model->id;
    return first != second ? (first > second) - (first < second) : farthest_first(b, a);
}

/** Neighbours in the order of `seen` that have the same model become one batch. */
static karst_status batch_view(karst_frame_actors *self, const karst_host *host, uint32_t view, karst_error *error) {
    const size_t first_batch = self->batch_count;
    for (const karst_seen_actor *each = self->seen; each < self->seen + self->seen_count; each++) {
        if (!(each->views >> view & 1)) {
            continue;
        }
        if (self->batch_count == first_batch || self->batches[self->batch_count - 1].model != each->model) {
            if (!karst_reserve(host, (void *)&self->batches, &self->batch_capacity, self->batch_count + 1,
                               sizeof *self->batches)) {
                return KARST_FAIL_MEMORY(error);
            }
            self->batches[self->batch_count++] = (karst_actor_batch){each->model, (uint32_t)self->word_count, 0};
        }
        uint32_t *word;
        KARST_TRY(add_words(self, host, 1, &word, error));
        *word = each->row;
        self->batches[self->batch_count - 1].instance_count++;
    }
    self->view_ends[view] = self->batch_count;
    return KARST_OK;
}

static karst_status batch_and_upload(karst_frame_actors *self, karst_gpu *gpu, karst_error *error) {
    qsort(self->seen, self->seen_count, sizeof *self->seen, by_model_then_nearest);
    size_t blended = 0;
    for (uint32_t view = 0; view < ACTOR_VIEW_BLENDED; view++) {
        KARST_TRY(batch_view(self, &gpu->host, view, error));
    }
    for (size_t i = 0; i < self->seen_count; i++) {
        self->seen[blended] = self->seen[i];
        blended += self->seen[i].views >> ACTOR_VIEW_BLENDED & 1;
    }
    self->seen_count = blended;
    qsort(self->seen, self->seen_count, sizeof *self->seen, farthest_first);
    KARST_TRY(batch_view(self, &gpu->host, ACTOR_VIEW_BLENDED, error));

    const size_t bytes = self->word_count * sizeof *self->words;
    if (!self->buffer || wgpuBufferGetSize(self->buffer) < bytes) {
        uint64_t size = 1 << 16;
        while (size < bytes) {
            size *= 2;
        }
        karst_buffer_destroy(gpu, &self->buffer);
        KARST_TRY(karst_buffer_create(gpu, size, WGPUBufferUsage_Storage, &self->buffer, error));
    }
    wgpuQueueWriteBuffer(gpu->queue, self->buffer, 0, self->words, bytes);
    return KARST_OK;
}

karst_status karst_frame_actors_prepare(karst_frame_actors *self, const karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    const karst_host *host = &renderer->gpu->host;
    const uint32_t count = frame->desc.actor_count;
    self->word_count = self->seen_count = self->batch_count = 0;
    memset(self->view_ends, 0, sizeof self->view_ends);
    renderer->stats.actors = 0;
    if (count == 0) {
        return KARST_OK;
    }
    if (!frame->desc.actors) {
        return KARST_FAIL_ARGUMENT(error, "the frame has an actor_count, and no actors");
    }
    uint32_t *unused_row; // So that a row of 0 can mean none.
    KARST_TRY(add_words(self, host, 4, &unused_row, error));
    memset(unused_row, 0, 4 * sizeof *unused_row);
    palette *rest_palettes = karst_allocate_zeroed(host, renderer->models.count + 1, sizeof *rest_palettes);
    karst_status status =
        rest_palettes && karst_reserve(host, (void *)&self->seen, &self->seen_capacity, count, sizeof *self->seen)
            ? KARST_OK
            : KARST_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count && status == KARST_OK; i++) {
        status = add_actor(self, frame, i, rest_palettes, error);
    }
    karst_release(host, rest_palettes);
    for (size_t i = 0; status == KARST_OK && i < self->seen_count; i++) {
        renderer->stats.actors += self->seen[i].views >> ACTOR_VIEW_OPAQUE & 1;
    }
    return status == KARST_OK ? batch_and_upload(self, renderer->gpu, error) : status;
}

#define ACTOR_PROGRAM(fragment_entry)                                                                                  \
    {                                                                                                                  \
        .vertex = "actor_vertex", .fragment = (fragment_entry),                                                        \
        .parts = {WGSL_GROUND, WGSL_CAVES, WGSL_LIGHT, karst_host_wgsl, karst_actor_wgsl},                             \
        .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_ACTOR_PART, GROUP_OWN}, .bindings = {BIND_STORAGE},                \
    }

/** By karst_alpha_mode. */
static const karst_program SURFACES[] = {ACTOR_PROGRAM("actor_opaque"), ACTOR_PROGRAM("actor_masked"),
                                         ACTOR_PROGRAM("actor_blended")};
static const karst_program SHADOWS[] = {ACTOR_PROGRAM(NULL), ACTOR_PROGRAM("actor_masked_shadow")};

karst_status karst_frame_actors_draw(const karst_frame_actors *self, karst_frame *frame, WGPURenderPassEncoder pass,
                                     uint32_t view, karst_variant variant, karst_error *error) {
    const bool is_shadow = view < ACTOR_MAPS;
    karst_pipeline pipeline = {0};
    for (size_t i = view > 0 ? self->view_ends[view - 1] : 0; i < self->view_ends[view]; i++) {
        const karst_actor_batch *batch = &self->batches[i];
        const karst_gpu_model *model = batch->model;
        wgpuRenderPassEncoderSetIndexBuffer(pass, model->indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
        for (const karst_gpu_part *part = model->parts; part < model->parts + model->part_count; part++) {
            if ((part->alpha_mode == KARST_ALPHA_BLEND) != (view == ACTOR_VIEW_BLENDED)) {
                continue;
            }
            variant.program = &(is_shadow ? SHADOWS : SURFACES)[part->alpha_mode];
            variant.two_sided = is_shadow || part->double_sided;
            if (variant.program != pipeline.variant.program || variant.two_sided != pipeline.variant.two_sided) {
                const bool is_first = !pipeline.raster;
                KARST_TRY(karst_frame_pipeline(frame, variant, &pipeline, error));
                karst_frame_use(frame, pass, &pipeline, is_first ? &(karst_binding){.buffer = self->buffer} : NULL);
            }
            wgpuRenderPassEncoderSetBindGroup(pass, 2, part->group, 0, NULL);
            wgpuRenderPassEncoderDrawIndexed(pass, part->index_count, batch->instance_count, part->first_index, 0,
                                             batch->first_instance);
            frame->renderer->stats.draw_calls++;
        }
    }
    return KARST_OK;
}

void karst_frame_actors_destroy(karst_frame_actors *self, karst_gpu *gpu) {
    karst_release(&gpu->host, self->words);
    karst_release(&gpu->host, self->seen);
    karst_release(&gpu->host, self->batches);
    karst_release(&gpu->host, self->matrices);
    karst_buffer_destroy(gpu, &self->buffer);
}
