#include "render/passes/actor_models.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "render/gpu/upload.h"
#include "render/passes/renderer.h"

#include <stdlib.h>
#include <string.h>

enum { PART_BINDINGS = 2 + 2 * KARST_ACTOR_MAP_COUNT };

WGPUBindGroupLayout karst_actor_part_layout(karst_gpu *gpu) {
    karst_binding_kind kinds[PART_BINDINGS] = {BIND_UNIFORM, BIND_STORAGE};
    for (int i = 2; i < PART_BINDINGS; i++) {
        kinds[i] = i % 2 == 0 ? BIND_TEXTURE : BIND_SAMPLER;
    }
    return karst_bind_layout(gpu, kinds, PART_BINDINGS);
}

static void destroy_model(karst_gpu_model *model, karst_gpu *gpu) {
    for (uint32_t i = 0; i < model->part_count; i++) {
        GPU_RELEASE(BindGroup, model->parts[i].group);
        karst_buffer_destroy(gpu, &model->parts[i].uniforms);
    }
    for (uint32_t i = 0; i < model->texture_count; i++) {
        karst_texture_destroy(gpu, &model->textures[i]);
    }
    karst_buffer_destroy(gpu, &model->vertices);
    karst_buffer_destroy(gpu, &model->indices);
    karst_arena_release(&model->arena);
}

static karst_gpu_actor_vertex pack_vertex(const karst_actor_vertex *vertex) {
    karst_gpu_actor_vertex packed = {0};
    memcpy(packed.position, vertex->position, sizeof packed.position);
    memcpy(packed.normal, vertex->normal, sizeof packed.normal);
    memcpy(packed.uvs, vertex->uv, sizeof packed.uvs);
    const float total = vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3];
    // The running sum is rounded, so that the weights add up to exactly 1.
    float sum = 0;
    uint32_t given = 0;
    for (int i = 0; i < 4; i++) {
        sum += vertex->weights[i];
        const uint32_t weight = (total > 0 ? (uint32_t)lroundf(sum / total * 65535) : 65535) - given;
        given += weight;
        packed.weights[i / 2] |= weight << 16 * (i % 2);
        packed.bones[i / 2] |= (uint32_t)vertex->bones[i] << 16 * (i % 2);
        packed.color |= (uint32_t)unit_to_byte(i < 3 ? sqrtf(vertex->color[i]) : vertex->color[i]) << 8 * i;
    }
    return packed;
}

static karst_status upload_mesh(karst_gpu_model *model, karst_gpu *gpu, const karst_actor_model *given,
                                karst_error *error) {
    const size_t vertex_bytes = given->vertex_count * sizeof(karst_gpu_actor_vertex);
    const size_t index_bytes = given->index_count * sizeof *given->indices;
    KARST_TRY(karst_buffer_create(gpu, vertex_bytes, WGPUBufferUsage_Storage, &model->vertices, error));
    KARST_TRY(karst_buffer_create(gpu, index_bytes, WGPUBufferUsage_Index, &model->indices, error));
    karst_gpu_actor_vertex *vertices = karst_allocate(&gpu->host, given->vertex_count, sizeof *vertices);
    if (!vertices) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < given->vertex_count; i++) {
        vertices[i] = pack_vertex(&given->vertices[i]);
    }
    wgpuQueueWriteBuffer(gpu->queue, model->vertices, 0, vertices, vertex_bytes);
    wgpuQueueWriteBuffer(gpu->queue, model->indices, 0, given->indices, index_bytes);
    karst_release(&gpu->host, vertices);
    return KARST_OK;
}

/** Bounds each bone's vertices by a box in its node's space, and then that box by a sphere. */
static karst_status bound_bones(karst_gpu_model *model, const karst_host *host, const karst_actor_model *given,
                                karst_error *error) {
    karst_box *boxes = karst_allocate(host, given->bone_count, sizeof *boxes);
    if (!boxes) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < given->bone_count; i++) {
        model->bones[i].node = given->bones[i].node;
        memcpy(&model->bones[i].inverse_bind, given->bones[i].inverse_bind, sizeof(karst_affine));
        boxes[i] = (karst_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    }
    for (size_t i = 0; i < 4 * (size_t)given->vertex_count; i++) {
        const karst_actor_vertex *vertex = &given->vertices[i / 4];
        const uint32_t bone = vertex->bones[i % 4];
        if (i % 4 == 0 || vertex->weights[i % 4] > 0) {
            const karst_vec3 point = affine_point(&model->bones[bone].inverse_bind, vertex->position);
            boxes[bone] = (karst_box){vec3_min(boxes[bone].min, point), vec3_max(boxes[bone].max, point)};
        }
    }
    for (uint32_t i = 0; i < given->bone_count; i++) {
        const bool is_empty = boxes[i].min.x > boxes[i].max.x;
        store_vec3(model->bones[i].centre,
                   is_empty ? (karst_vec3){0, 0, 0} : vec3_mix(boxes[i].min, boxes[i].max, 0.5));
        model->bones[i].radius = is_empty ? -1 : (float)vec3_length(vec3_subtract(boxes[i].max, boxes[i].min)) / 2;
    }
    karst_release(host, boxes);
    return KARST_OK;
}

/** What each of a model's textures was made from. */
typedef struct texture_key {
    const karst_image *image;
    karst_packing packing;
} texture_key;

typedef struct model_upload {
    karst_renderer *renderer;
    karst_gpu_model *model;
    texture_key *keys;
} model_upload;

static karst_status find_texture(const model_upload *self, const karst_actor_texture *texture, karst_actor_map map,
                                 WGPUTextureView *view, karst_error *error) {
    static const karst_image WHITE = {1, 1, 1, KARST_PIXEL_U8, "\xFF"};
    const bool is_color = map == KARST_ACTOR_MAP_BASE_COLOR || map == KARST_ACTOR_MAP_EMISSIVE;
    const texture_key key = {texture->image ? texture->image : &WHITE,
                             is_color && texture->image ? PACK_SRGB : PACK_LINEAR};
    karst_gpu_model *model = self->model;
    uint32_t index = 0;
    while (index < model->texture_count &&
           (self->keys[index].image != key.image || self->keys[index].packing != key.packing)) {
        index++;
    }
    if (index == model->texture_count) {
        karst_slice_list list = {.format = {key.packing, 1, 1, texture->sampler.wrap_u == KARST_WRAP_REPEAT},
                                 .count = 1,
                                 .slices = {{.image = key.image}}};
        karst_slice_make_room(&list.format, list.slices);
        self->keys[model->texture_count++] = key;
        KARST_TRY(karst_slices_upload(self->renderer->gpu, &list, &model->textures[index], error));
    }
    *view = model->textures[index].view;
    return KARST_OK;
}

static WGPUSampler make_sampler(karst_gpu *gpu, const karst_actor_texture *texture) {
    static const WGPUAddressMode MODES[] = {WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge,
                                            WGPUAddressMode_MirrorRepeat};
    const karst_model_sampler sampler = texture->image ? texture->sampler : (karst_model_sampler){0};
    return karst_sampler_create(gpu, MODES[sampler.wrap_u], MODES[sampler.wrap_v],
                                sampler.nearest ? FILTER_NEAREST : FILTER_ANISOTROPIC);
}

static karst_actor_material_uniforms material_uniforms(const karst_actor_part *part) {
    karst_actor_material_uniforms uniforms = {.metallic = part->metallic,
                                              .roughness = part->roughness,
                                              .normal_scale =
                                                  part->textures[KARST_ACTOR_MAP_NORMAL].image ? part->normal_scale : 0,
                                              .occlusion_strength = part->occlusion_strength,
                                              .alpha_cutoff = part->alpha_cutoff};
    memcpy(uniforms.base_color, part->base_color, sizeof uniforms.base_color);
    memcpy(uniforms.emissive, part->emissive, sizeof uniforms.emissive);
    for (int row = 0; row < 2 * KARST_ACTOR_MAP_COUNT; row++) {
        const karst_actor_texture *texture = &part->textures[row / 2];
        if (texture->image) {
            memcpy(&uniforms.uv_rows[row][2 * (size_t)texture->uv_set], texture->transform[row % 2], 2 * sizeof(float));
            uniforms.uv_offsets[row / 2][row % 2] = texture->transform[row % 2][2];
        }
    }
    return uniforms;
}

static karst_status upload_part(const model_upload *self, const karst_actor_part *given, karst_error *error) {
    karst_gpu *gpu = self->renderer->gpu;
    karst_gpu_part *part = &self->model->parts[self->model->part_count++];
    *part = (karst_gpu_part){.first_index = given->first_index,
                             .index_count = given->index_count,
                             .alpha_mode = given->alpha_mode,
                             .double_sided = given->double_sided};
    self->model->has_blended |= given->alpha_mode == KARST_ALPHA_BLEND;
    const karst_actor_material_uniforms uniforms = material_uniforms(given);
    KARST_TRY(karst_buffer_create(gpu, sizeof uniforms, WGPUBufferUsage_Uniform, &part->uniforms, error));
    wgpuQueueWriteBuffer(gpu->queue, part->uniforms, 0, &uniforms, sizeof uniforms);
    karst_binding bindings[PART_BINDINGS] = {{.buffer = part->uniforms}, {.buffer = self->model->vertices}};
    for (int map = 0; map < KARST_ACTOR_MAP_COUNT; map++) {
        KARST_TRY(find_texture(self, &given->textures[map], (karst_actor_map)map, &bindings[2 + 2 * map].view, error));
    }
    for (int map = 0; map < KARST_ACTOR_MAP_COUNT; map++) {
        bindings[3 + 2 * map].sampler = make_sampler(gpu, &given->textures[map]);
    }
    part->group = karst_bind_group(gpu, self->renderer->layouts.actor_part, bindings, PART_BINDINGS);
    for (int i = 0; i < PART_BINDINGS; i++) {
        GPU_RELEASE(Sampler, bindings[i].sampler);
    }
    return KARST_OK;
}

static karst_status upload_model(karst_renderer *renderer, karst_gpu_model *model, const karst_actor_model *given,
                                 karst_error *error) {
    karst_arena *arena = &model->arena;
    const size_t most_textures = (size_t)given->part_count * KARST_ACTOR_MAP_COUNT;
    const model_upload self = {renderer, model, karst_arena_allocate(arena, most_textures, sizeof(texture_key))};
    model->parts = karst_arena_allocate(arena, given->part_count, sizeof *model->parts);
    model->textures = karst_arena_allocate(arena, most_textures, sizeof *model->textures);
    model->nodes = karst_arena_allocate(arena, given->node_count, sizeof *model->nodes);
    model->order = karst_arena_allocate(arena, given->node_count, sizeof *model->order);
    model->rest_pose = karst_arena_allocate(arena, given->node_count, sizeof *model->rest_pose);
    model->bones = karst_arena_allocate(arena, given->bone_count, sizeof *model->bones);
    if (!self.keys || !model->parts || !model->textures || !model->nodes || !model->order || !model->rest_pose ||
        !model->bones) {
        return KARST_FAIL_MEMORY(error);
    }
    model->node_count = given->node_count;
    model->bone_count = given->bone_count;
    for (uint32_t i = 0; i < given->node_count; i++) {
        model->nodes[i].parent = given->nodes[i].parent;
        model->rest_pose[i] = given->rest_pose[i];
    }
    karst_order_nodes(model->nodes, model->node_count, model->order);
    KARST_TRY(bound_bones(model, &renderer->gpu->host, given, error));
    KARST_TRY(upload_mesh(model, renderer->gpu, given, error));
    for (uint32_t i = 0; i < given->part_count; i++) {
        KARST_TRY(upload_part(&self, &given->parts[i], error));
    }
    return KARST_OK;
}

karst_status karst_renderer_add_model(karst_renderer *renderer, const karst_actor_model *given, uint32_t *id,
                                      karst_error *error) {
    if (!renderer || !given || !id) {
        return KARST_FAIL_ARGUMENT(error, "karst_renderer_add_model needs a renderer, a model and a place for its id");
    }
    *id = 0;
    karst_actor_model full;
    KARST_TRY(KARST_READ_DESC(karst_actor_model, &full, given, error));
    KARST_TRY(karst_actor_model_check(&full, error));
    karst_gpu *gpu = renderer->gpu;
    karst_gpu_models *models = &renderer->models;
    karst_gpu_model model = {.id = models->last_id + 1, .arena.host = &gpu->host};
    if (!karst_reserve(&gpu->host, (void *)&models->items, &models->capacity, models->count + 1, sizeof model)) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_gpu_watch(gpu);
    const karst_status status = karst_gpu_check(gpu, upload_model(renderer, &model, &full, error), error);
    if (status != KARST_OK) {
        destroy_model(&model, gpu);
        return status;
    }
    models->items[models->count++] = model;
    *id = ++models->last_id;
    return KARST_OK;
}

static int by_id(const void *id, const void *model) {
    const uint32_t wanted = *(const uint32_t *)id, found = ((const karst_gpu_model *)model)->id;
    return (wanted > found) - (wanted < found);
}

karst_gpu_model *karst_gpu_models_find(const karst_gpu_models *models, uint32_t id) {
    return models->count > 0 ? bsearch(&id, models->items, models->count, sizeof *models->items, by_id) : NULL;
}

void karst_renderer_remove_model(karst_renderer *renderer, uint32_t id) {
    karst_gpu_models *models = &renderer->models;
    karst_gpu_model *model = karst_gpu_models_find(models, id);
    if (model) {
        destroy_model(model, renderer->gpu);
        memmove(model, model + 1, (size_t)(models->items + --models->count - model) * sizeof *model);
    }
}

void karst_gpu_models_destroy(karst_gpu_models *models, karst_gpu *gpu) {
    for (size_t i = 0; i < models->count; i++) {
        destroy_model(&models->items[i], gpu);
    }
    karst_release(&gpu->host, models->items);
}
