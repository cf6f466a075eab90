/** Encodes what karst_foliage_prepare() chose. */
#include "core/base/error.h"
#include "core/base/maths.h"
#include "render/passes/renderer.h"

#include <string.h>

extern const char karst_plant_model_wgsl[], karst_plant_wgsl[], karst_plant_splat_wgsl[], karst_plant_cull_wgsl[],
    karst_plant_draw_wgsl[], karst_plant_ground_wgsl[], karst_plant_light_wgsl[], karst_plant_occluders_wgsl[];

enum { JOBS_A_ROW = 1024, MOST_GROUPS = 4096, PIXELS_A_TILE_GROUP = 512 };

#define WGSL_PLANT karst_raster_wgsl, karst_plant_model_wgsl, karst_plant_wgsl, karst_plant_splat_wgsl

#define CULL_BINDINGS                                                                                                  \
    BIND_UNIFORM, BIND_TEXTURE_ARRAY, BIND_SAMPLER, BIND_STORAGE, BIND_STORAGE, BIND_OUTPUT_STORAGE,                   \
        BIND_OUTPUT_STORAGE, BIND_TEXELS
#define MESH_BINDINGS BIND_UNIFORM, BIND_TEXTURE_ARRAY, BIND_SAMPLER, BIND_STORAGE, BIND_STORAGE, BIND_TEXTURE_ARRAY
#define SPLAT_BINDINGS MESH_BINDINGS, BIND_OUTPUT_STORAGE, BIND_TEXELS, BIND_STORAGE, BIND_OUTPUT_STORAGE

#define CULL_PROGRAM(entry)                                                                                            \
    {                                                                                                                  \
        .compute = (entry), .parts = {WGSL_GROUND, karst_sky_wgsl, WGSL_PLANT, karst_plant_cull_wgsl},                 \
        .groups = {GROUP_SKY, GROUP_GROUND, GROUP_OWN}, .bindings = {                                                  \
            CULL_BINDINGS                                                                                              \
        }                                                                                                              \
    }

#define SPLAT_PROGRAM(entry)                                                                                           \
    {                                                                                                                  \
        .compute = (entry), .parts = {karst_frame_wgsl, WGSL_PLANT}, .groups = {GROUP_FRAME, GROUP_EMPTY, GROUP_OWN},  \
        .bindings = {                                                                                                  \
            SPLAT_BINDINGS                                                                                             \
        }                                                                                                              \
    }

/** These go without the frame's group, as it holds the canopy, which may be what they draw to. */
#define DRAW_PROGRAM(vertex_entry, fragment_entry)                                                                     \
    {                                                                                                                  \
        .vertex = (vertex_entry), .fragment = (fragment_entry),                                                        \
        .parts = {karst_frame_wgsl, karst_plant_model_wgsl, karst_plant_wgsl, karst_plant_draw_wgsl},                  \
        .groups = {GROUP_EMPTY, GROUP_EMPTY, GROUP_OWN}, .bindings = {                                                 \
            MESH_BINDINGS                                                                                              \
        }                                                                                                              \
    }

static const karst_program CULL_NEAR = CULL_PROGRAM("plant_cull_near");
static const karst_program SORT_NEAR = CULL_PROGRAM("plant_sort_near");
static const karst_program CULL_FAR = CULL_PROGRAM("plant_cull_far");
static const karst_program SPLAT_MESHES = SPLAT_PROGRAM("plant_splat_meshes");
static const karst_program SPLAT_TILES = SPLAT_PROGRAM("plant_splat_tiles");
static const karst_program SPLAT_IMPOSTORS = SPLAT_PROGRAM("plant_splat_impostors");
static const karst_program MESHES = DRAW_PROGRAM("plant_mesh_vertex", "plant_mesh_fragment");
static const karst_program IMPOSTORS = DRAW_PROGRAM("plant_impostor_vertex", "plant_impostor_fragment");
static const karst_program MESH_SHADOWS = DRAW_PROGRAM("plant_mesh_vertex", "plant_mesh_shadow");
static const karst_program IMPOSTOR_SHADOWS = DRAW_PROGRAM("plant_impostor_vertex", "plant_impostor_shadow");

static const karst_program TAKE_GROUND_COLOR = {
    .compute = "plant_take_ground_color",
    .parts = {WGSL_GROUND, WGSL_CAVES, WGSL_LIGHT, WGSL_MATERIAL, WGSL_PLANT, karst_plant_ground_wgsl},
    .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_MATERIAL, GROUP_OWN},
    .bindings = {BIND_STORAGE, BIND_OUTPUT_STORAGE}};

static const karst_program FIND_OCCLUDERS = {
    .compute = "plant_find_occluders",
    .parts = {karst_frame_wgsl, WGSL_PLANT, karst_plant_occluders_wgsl},
    .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_OWN},
    .bindings = {BIND_OUTPUT_R32F, BIND_OUTPUT_STORAGE, BIND_TEXELS_MULTISAMPLED}};

static const karst_program LIGHT = {
    .compute = "plant_light",
    .parts = {WGSL_GROUND, WGSL_CAVES, WGSL_LIGHT, WGSL_PLANT, karst_water_samples_wgsl, karst_plant_light_wgsl},
    .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_OWN},
    .bindings = {BIND_TEXELS_UINT_MULTISAMPLED, BIND_TEXELS, BIND_OUTPUT_STORAGE, BIND_TEXELS_MULTISAMPLED,
                 BIND_OUTPUT_RGBA16F, BIND_OUTPUT_R32F, BIND_TEXELS_UINT}};

/** The levels of detail from `first` up to `end`, in one view. The full meshes are a phase of their own. */
typedef struct phase {
    karst_frame *frame;
    uint32_t view, first, end;
    bool clears; /**< It is the first to draw to its target. */
} phase;

static karst_variant variant_of(const karst_frame *frame, const karst_program *program) {
    return (karst_variant){.program = program, .sample_count = frame->sample_count};
}

static karst_status find_occluders(karst_frame *frame, karst_error *error) {
    const karst_foliage_resources *resources = &frame->renderer->foliage_resources;
    const karst_binding bindings[] = {{.view = resources->occluders.view},
                                      {.buffer = resources->splats},
                                      {.view = frame->renderer->canvas.depth.view}};
    const uint32_t blocks[3] = {(frame->target.width + OCCLUDER_BLOCK - 1) / OCCLUDER_BLOCK,
                                (frame->target.height + OCCLUDER_BLOCK - 1) / OCCLUDER_BLOCK, 1};
    return karst_frame_dispatch(frame, variant_of(frame, &FIND_OCCLUDERS), bindings, blocks, error);
}

/** Workgroups for passes that loop over a list, whose length only the GPU knows. */
static uint32_t groups_for(double most_tasks) {
    return (uint32_t)clamp_double(most_tasks, 1, MOST_GROUPS);
}

/** Fills a stand's lists, with a thread for each instance. */
static karst_status cull(const phase *self, const karst_stand *stand, karst_error *error) {
    karst_frame *frame = self->frame;
    const karst_foliage_resources *resources = &frame->renderer->foliage_resources;
    const plant_batch *batch = &stand->batches[self->view];
    // With only instances that were placed by hand there are no tiles, and any buffer will do.
    WGPUBuffer tiles = stand->pool.instances ? stand->pool.instances : batch->jobs;
    const karst_binding bindings[] = {{.buffer = batch->uniforms},     {.view = stand->prototype.impostors.view},
                                      {.sampler = resources->sampler}, {.buffer = tiles},
                                      {.buffer = batch->jobs},         {.buffer = stand->lists},
                                      {.buffer = resources->splats},   {.view = resources->occluders.view}};
    const bool is_near = self->first == 0;
    const uint32_t rows = batch->job_count / JOBS_A_ROW + 1;
    KARST_TRY(karst_frame_dispatch(frame, variant_of(frame, is_near ? &CULL_NEAR : &CULL_FAR), bindings,
                                   (uint32_t[3]){(batch->job_count + rows - 1) / rows, rows, 1}, error));
    if (is_near && batch->needs_sorting) {
        KARST_TRY(karst_frame_dispatch(frame, variant_of(frame, &SORT_NEAR), bindings, (uint32_t[3]){1, 1, 1}, error));
    }
    if (self->view != EYE_VIEW || !takes_ground_color(stand)) {
        return KARST_OK;
    }
    const karst_binding lists[] = {{.buffer = batch->uniforms}, {.buffer = stand->lists}};
    const uint32_t groups = groups_for((double)batch->instance_count / SPLAT_LANES);
    return karst_frame_dispatch(frame, (karst_variant){.program = &TAKE_GROUND_COLOR, .sample_count = 1}, lists,
                                (uint32_t[3]){groups, self->end - self->first, 1}, error);
}

enum { MESH_BINDING_COUNT = 10 };

/** For both rasterisers; the hardware one takes only the first six. */
static void find_mesh_bindings(const phase *self, const karst_stand *stand, karst_binding *bindings) {
    const karst_foliage_resources *resources = &self->frame->renderer->foliage_resources;
    const karst_gpu_prototype *prototype = &stand->prototype;
    const karst_binding found[MESH_BINDING_COUNT] = {{.buffer = stand->batches[self->view].uniforms},
                                                     {.view = prototype->impostors.view},
                                                     {.sampler = resources->sampler},
                                                     {.buffer = prototype->vertices},
                                                     {.buffer = stand->lists},
                                                     {.view = prototype->images.view},
                                                     {.buffer = resources->splats},
                                                     {.view = resources->occluders.view},
                                                     {.buffer = prototype->indices},
                                                     {.buffer = resources->queue}};
    memcpy(bindings, found, sizeof found);
}

static karst_status splat_level(const phase *self, const karst_stand *stand, uint32_t level, karst_error *error) {
    karst_binding bindings[MESH_BINDING_COUNT];
    find_mesh_bindings(self, stand, bindings);
    karst_frame *frame = self->frame;
    const double most = stand->batches[self->view].most_splatted[level];
    if (level == KARST_MESH_LEVELS) {
        return karst_frame_dispatch(frame, variant_of(frame, &SPLAT_IMPOSTORS), bindings,
                                    (uint32_t[3]){groups_for(most), 1, 1}, error);
    }
    // These two learn the level from their number of rows.
    const uint32_t rows = level + 1;
    const double triangles = stand->prototype.info.index_counts[level] / 3.0;
    const uint32_t clusters = groups_for(most * ceil(triangles / SPLAT_LANES));
    const uint32_t pixels = frame->target.width * frame->target.height;
    const uint32_t tiles = groups_for((double)pixels / PIXELS_A_TILE_GROUP);
    KARST_TRY(karst_frame_dispatch(frame, variant_of(frame, &SPLAT_MESHES), bindings,
                                   (uint32_t[3]){(clusters + level) / rows, rows, 1}, error));
    return karst_frame_dispatch(frame, variant_of(frame, &SPLAT_TILES), bindings,
                                (uint32_t[3]){(tiles + level) / rows, rows, 1}, error);
}

static karst_status draw_level(const phase *self, WGPURenderPassEncoder pass, const karst_stand *stand, uint32_t level,
                               karst_error *error) {
    const bool is_mesh = level < KARST_MESH_LEVELS;
    const karst_variant for_eye = {.program = is_mesh ? &MESHES : &IMPOSTORS,
                                   .sample_count = self->frame->sample_count,
                                   .color_format = LEAVES_FORMAT,
                                   .depth_format = DEPTH_FORMAT,
                                   .two_sided = true};
    const karst_variant for_map = {.program = is_mesh ? &MESH_SHADOWS : &IMPOSTOR_SHADOWS,
                                   .sample_count = 1,
                                   .depth_format = CANOPY_FORMAT,
                                   .two_sided = true};
    karst_pipeline pipeline;
    KARST_TRY(karst_frame_pipeline(self->frame, self->view == EYE_VIEW ? for_eye : for_map, &pipeline, error));
    karst_binding bindings[MESH_BINDING_COUNT];
    find_mesh_bindings(self, stand, bindings);
    karst_frame_use(self->frame, pass, &pipeline, bindings);
    if (is_mesh) {
        wgpuRenderPassEncoderSetIndexBuffer(pass, stand->prototype.indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexedIndirect(pass, stand->lists, (uint64_t)level * DRAW_ARGUMENT_BYTES);
    } else {
        wgpuRenderPassEncoderDrawIndirect(pass, stand->lists, (uint64_t)level * DRAW_ARGUMENT_BYTES);
    }
    self->frame->renderer->stats.draw_calls++;
    return KARST_OK;
}

/** The hardware's share. Every entry's nearest level goes first. */
static karst_status draw(const phase *self, karst_error *error) {
    const karst_renderer *renderer = self->frame->renderer;
    const karst_foliage *foliage = &renderer->scene.foliage;
    const bool for_eye = self->view == EYE_VIEW;
    // Clearing takes a millisecond on some cards, and the splats tell which samples are new.
    const WGPURenderPassColorAttachment leaves = color_attachment(
        renderer->foliage_resources.leaves.view, self->clears && !renderer->foliage_resources.has_splats);
    const WGPURenderPassDepthStencilAttachment depth = depth_attachment(
        for_eye ? renderer->canvas.depth.view : foliage->canopy_layers[self->view], !for_eye && self->clears);
    WGPURenderPassEncoder pass =
        karst_frame_begin_render(self->frame, &(WGPURenderPassDescriptor){.colorAttachmentCount = for_eye,
                                                                          .colorAttachments = &leaves,
                                                                          .depthStencilAttachment = &depth});
    karst_status status = KARST_OK;
    for (uint32_t level = self->first; level < self->end; level++) {
        for (const karst_stand *stand = foliage->stands; stand < foliage->stands + foliage->stand_count; stand++) {
            if (status == KARST_OK && stand->batches[self->view].has_draws[level]) {
                status = draw_level(self, pass, stand, level, error);
            }
        }
    }
    karst_frame_end_render(pass);
    return status;
}

static bool has_full_meshes(const plant_batch *batch) {
    return batch->has_draws[0] || batch->most_splatted[0] > 0;
}

static karst_status encode_phase(const phase *self, karst_error *error) {
    const karst_foliage *foliage = &self->frame->renderer->scene.foliage;
    if (self->view == EYE_VIEW) {
        KARST_TRY(find_occluders(self->frame, error));
    }
    for (const karst_stand *stand = foliage->stands; stand < foliage->stands + foliage->stand_count; stand++) {
        const plant_batch *batch = &stand->batches[self->view];
        if (self->first == 0 ? has_full_meshes(batch) : batch->job_count > 0) {
            KARST_TRY(cull(self, stand, error));
        }
    }
    for (uint32_t level = self->first; level < self->end; level++) {
        for (const karst_stand *stand = foliage->stands; stand < foliage->stands + foliage->stand_count; stand++) {
            const bool has_splats = stand->batches[self->view].most_splatted[level] > 0;
            KARST_TRY(has_splats ? splat_level(self, stand, level, error) : KARST_OK);
        }
    }
    return draw(self, error);
}

static karst_status encode_view(karst_frame *frame, uint32_t view, karst_error *error) {
    const karst_foliage *foliage = &frame->renderer->scene.foliage;
    bool has_near = false;
    for (const karst_stand *stand = foliage->stands; stand < foliage->stands + foliage->stand_count; stand++) {
        if (stand->batches[view].job_count > 0) {
            wgpuCommandEncoderClearBuffer(frame->encoder, stand->lists, 0, LIST_HEAD_BYTES);
            has_near |= has_full_meshes(&stand->batches[view]);
        }
    }
    KARST_TRY(has_near ? encode_phase(&(phase){frame, view, 0, 1, true}, error) : KARST_OK);
    return encode_phase(&(phase){frame, view, 1, PLANT_LEVELS, !has_near}, error);
}

static karst_status encode_canopy(karst_frame *frame, karst_error *error) {
    for (uint32_t view = 0; view < CANOPY_MAPS; view++) {
        KARST_TRY(frame->renderer->scene.foliage.stale[view] ? encode_view(frame, view, error) : KARST_OK);
    }
    return KARST_OK;
}

static void forget_canopy(karst_renderer *renderer) {
    karst_foliage_forget(&renderer->scene.foliage);
}

const karst_frame_pass karst_canopy_pass = {
    .timed_as = KARST_PASS_CANOPY, .prepare = karst_foliage_prepare, .encode = encode_canopy, .abandon = forget_canopy};

static karst_status encode_scatter(karst_frame *frame, karst_error *error) {
    const karst_renderer *renderer = frame->renderer;
    const karst_foliage_resources *resources = &renderer->foliage_resources;
    if (renderer->stats.instances == 0) {
        return KARST_OK;
    }
    if (resources->queue) {
        wgpuCommandEncoderClearBuffer(frame->encoder, resources->queue, 0, QUEUE_COUNTS * sizeof(uint32_t));
    }
    KARST_TRY(encode_view(frame, EYE_VIEW, error));
    const karst_binding bindings[] = {{.view = resources->leaves.view},
                                      {.view = frame->picture},
                                      {.buffer = resources->splats},
                                      {.view = renderer->canvas.depth.view},
                                      {.view = frame->spare},
                                      {.view = renderer->canvas.distance.view},
                                      {.view = renderer->canvas.water_samples.view}};
    swap_pictures(frame);
    return karst_frame_dispatch_pixels(
        frame, (karst_variant){.program = &LIGHT, .sample_count = frame->sample_count, .caves = frame->has_caves},
        bindings, error);
}

const karst_frame_pass karst_scatter_pass = {.timed_as = KARST_PASS_SCATTER, .encode = encode_scatter};
