/** The passes that draw the ground and its caves: their shadow maps, their geometry, and its shading. */
#include "core/base/error.h"
#include "render/passes/renderer.h"

extern const char karst_geometry_wgsl[], karst_forward_wgsl[], karst_debug_wgsl[], karst_rim_wgsl[],
    karst_cave_shadows_wgsl[], karst_relief_mesh_wgsl[], karst_relief_shape_wgsl[], karst_shade_wgsl[];

#define SURFACE_PROGRAM(vertex_entry, fragment_entry, ...)                                                             \
    {                                                                                                                  \
        .vertex = (vertex_entry), .fragment = (fragment_entry), .parts = {WGSL_GROUND, WGSL_CAVES, __VA_ARGS__},       \
        .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_MATERIAL},                                                         \
    }
#define WGSL_SHAPE WGSL_MATERIAL, karst_geometry_wgsl
#define WGSL_FORWARD WGSL_SHAPE, WGSL_LIGHT, karst_forward_wgsl

/* These leave the colour to the shade pass. Each pair is for a pass without and with a colour target. */
static const karst_program SHAPE[2] = {SURFACE_PROGRAM("karst_shape_vertex", NULL, WGSL_SHAPE),
                                       SURFACE_PROGRAM("karst_shape_vertex", "karst_leave_unlit", WGSL_SHAPE)};
static const karst_program WALLS[2] = {SURFACE_PROGRAM("karst_edge_vertex", NULL, WGSL_SHAPE),
                                       SURFACE_PROGRAM("karst_edge_vertex", "karst_leave_unlit", WGSL_SHAPE)};
static const karst_program HOLED_SHAPE = SURFACE_PROGRAM("karst_ground_vertex", "karst_cut_holes", WGSL_SHAPE);
static const karst_program HOLED_WALLS = SURFACE_PROGRAM("karst_cut_edge_vertex", "karst_cut_edge", karst_rim_wgsl);

/* With relief, the first of these places the vertices, and the others stand in for SHAPE and HOLED_SHAPE. */
#define RELIEF_PROGRAM(binding, part, ...)                                                                             \
    {                                                                                                                  \
        __VA_ARGS__, .parts = {WGSL_GROUND, WGSL_CAVES, WGSL_SHAPE, part},                                             \
                     .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_MATERIAL, GROUP_OWN}, .bindings = {binding},          \
    }
#define RELIEF_SHAPE_PROGRAM(fragment_entry)                                                                           \
    RELIEF_PROGRAM(BIND_STORAGE, karst_relief_shape_wgsl, .vertex = "placed_relief_vertex",                            \
                   .fragment = (fragment_entry))
static const karst_program PLACE_RELIEF =
    RELIEF_PROGRAM(BIND_OUTPUT_STORAGE, karst_relief_mesh_wgsl, .compute = "place_relief");
static const karst_program RELIEF_SHAPE[2] = {RELIEF_SHAPE_PROGRAM(NULL), RELIEF_SHAPE_PROGRAM("karst_leave_unlit")};
static const karst_program HOLED_RELIEF_SHAPE = RELIEF_SHAPE_PROGRAM("karst_cut_holes");

/* These colour as they draw. Caves always do, since depth alone would not tell their normals and layers. */
const karst_program karst_forward_program =
    SURFACE_PROGRAM("karst_ground_vertex", "karst_ground_fragment", WGSL_FORWARD);
static const karst_program FAR_FORWARD =
    SURFACE_PROGRAM("karst_ground_vertex", "karst_far_ground_fragment", WGSL_FORWARD);
static const karst_program CAVES = SURFACE_PROGRAM("karst_cave_vertex", "karst_cave_fragment", WGSL_FORWARD);
static const karst_program DEBUG_GROUND = SURFACE_PROGRAM("debug_vertex", "debug_fragment", karst_debug_wgsl);
static const karst_program DEBUG_CAVES = SURFACE_PROGRAM("debug_cave_vertex", "debug_cave_fragment", karst_debug_wgsl);

static const karst_program CAVE_SHADOWS = SURFACE_PROGRAM("cave_shadow_vertex", NULL, karst_cave_shadows_wgsl);

const karst_program karst_shade_program = {.compute = "shade",
                                           .parts = {WGSL_GROUND, WGSL_CAVES, WGSL_LIGHT, WGSL_MATERIAL,
                                                     karst_raster_wgsl, karst_water_samples_wgsl, karst_shade_wgsl},
                                           .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_MATERIAL, GROUP_OWN},
                                           .bindings = {BIND_TEXELS_MULTISAMPLED, BIND_TEXELS_MULTISAMPLED,
                                                        BIND_OUTPUT_RGBA16F, BIND_OUTPUT_R32F, BIND_OUTPUT_RGBA16F,
                                                        BIND_TEXELS_UINT},
                                           .has_hooks = true};

/** A user's shader of the whole form places its own vertices, so it gets no relief. */
static bool has_relief(const karst_frame *frame) {
    const bool whole = frame->custom && frame->custom->values.shader->form == KARST_SHADER_WHOLE;
    return frame->desc.view == KARST_VIEW_SHADED && !whole && frame->renderer->scene.material.tables.displacement > 0;
}

/** Chooses the patches and cave blocks, and uploads what they need. */
static karst_status prepare_ground(karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    karst_gpu *gpu = renderer->gpu;
    karst_scene *scene = &renderer->scene;
    karst_draw_view view = karst_draw_view_default();
    view.eye = frame->lens.eye;
    karst_lens_matrix(&frame->lens, (const double[2]){0, frame->lens.near_distance}, view.matrix);
    view.far_distance = frame->lens.far_distance;
    view.picture_height = frame->target.height;
    view.pixel_error = frame->desc.pixel_error;
    view.time = frame->desc.time;
    view.frustum_culling = view.horizon_culling = frame->desc.frustum_culling;
    view.displacement = frame->custom ? karst_wgsl_displacement(frame->custom->values.shader) : 0;
    if (has_relief(frame)) {
        view.displacement += scene->material.tables.displacement;
        view.vertex_spacing = scene->material.tables.vertex_spacing;
    }
    view.triangle_limit = 0;
    view.page_budget = frame->desc.page_budget;
    karst_cave_light_listen(&scene->caves, scene->ground.list);
    const karst_status status = karst_ground_prepare(&scene->ground, gpu, &view, &renderer->stats, error);
    KARST_TRY(karst_cave_light_update(&scene->caves, gpu, status == KARST_OK ? error : NULL));
    KARST_TRY(status);
    karst_material_prepare(&scene->material, gpu, frame->lens.eye);
    karst_effects_prepare(&scene->material.effects, gpu, &frame->target, frame->desc.time);
    return KARST_OK;
}

const karst_frame_pass karst_ground_upload_pass = {.timed_as = KARST_PASS_LIGHT, .prepare = prepare_ground};

static karst_status aim_cave_shadows(karst_frame *frame, karst_error *error) {
    (void)error;
    karst_scene *scene = &frame->renderer->scene;
    if (frame->has_caves) {
        karst_cave_light_aim(&scene->caves, frame->lens.eye, sun_direction(scene->sky.shadow_suns[SHADOWS_OF_CAVES]));
        frame->uniforms.caves = scene->caves.uniforms;
    }
    return KARST_OK;
}

static karst_status encode_cave_shadows(karst_frame *frame, karst_error *error) {
    karst_scene *scene = &frame->renderer->scene;
    if (!frame->has_caves) {
        return KARST_OK;
    }
    // Rock that the terrain's edge cuts may show the sun only its inside.
    const karst_variant variant = {
        .program = &CAVE_SHADOWS, .sample_count = 1, .depth_format = CAVE_MAP_FORMAT, .two_sided = true};
    karst_pipeline pipeline;
    KARST_TRY(karst_frame_pipeline(frame, variant, &pipeline, error));
    karst_cave_shadows_encode(&scene->caves.shadows, &scene->ground, frame, &pipeline);
    return KARST_OK;
}

static void forget_cave_shadows(karst_renderer *renderer) {
    karst_cave_shadows_invalidate(&renderer->scene.caves.shadows);
}

const karst_frame_pass karst_cave_shadow_pass = {.timed_as = KARST_PASS_LIGHT,
                                                 .shaded_only = true,
                                                 .prepare = aim_cave_shadows,
                                                 .encode = encode_cave_shadows,
                                                 .abandon = forget_cave_shadows};

/** Counts the ground's patches, whole and cut, which come first. Ground that is lit as it is drawn places its own
 * relief.
 */
static uint32_t patches_to_place(const karst_frame *frame) {
    const karst_patch_batch *batches = karst_draw_list_get_frame(frame->renderer->scene.ground.list)->patches;
    const karst_patch_batch *cut = &batches[KARST_PATCHES_CUT];
    return has_relief(frame) && !frame->forward ? (uint32_t)(cut->patches - batches->patches) + cut->count : 0;
}

static karst_status make_room_for_relief(karst_frame *frame, karst_error *error) {
    enum { PATCHES_A_STEP = 256 };
    WGPUBuffer *buffer = &frame->renderer->scene.material.relief_positions;
    const uint64_t steps = (patches_to_place(frame) + PATCHES_A_STEP - 1) / PATCHES_A_STEP;
    const uint64_t bytes = (steps > 0 ? steps : 1) * PATCHES_A_STEP * PATCH_VERTICES * sizeof(float[3]);
    if (!has_relief(frame) || (*buffer && wgpuBufferGetSize(*buffer) >= bytes)) {
        return KARST_OK;
    }
    karst_buffer_destroy(frame->renderer->gpu, buffer);
    return karst_buffer_create(frame->renderer->gpu, bytes, WGPUBufferUsage_Storage, buffer, error);
}

static karst_status place_relief(karst_frame *frame, karst_error *error) {
    const uint32_t workgroups[3] = {(PATCH_VERTICES + 63) / 64, patches_to_place(frame), 1};
    const karst_binding positions = {.buffer = frame->renderer->scene.material.relief_positions};
    const karst_variant variant = {.program = &PLACE_RELIEF, .relief = true};
    return workgroups[1] > 0 ? karst_frame_dispatch(frame, variant, &positions, workgroups, error) : KARST_OK;
}

const karst_frame_pass karst_relief_pass = {
    .timed_as = KARST_PASS_GEOMETRY, .prepare = make_room_for_relief, .encode = place_relief};

/** The pipelines of the geometry pass. For a user's shader only `raster` is set. */
typedef struct geometry_pipelines {
    karst_pipeline surface, far_surface, caves, walls;
} geometry_pipelines;

static karst_status find_pipelines(karst_frame *frame, geometry_pipelines *found, karst_error *error) {
    const bool holes = karst_terrain_get_info(frame->renderer->scene.ground.terrain)->hole_count > 0;
    const bool debug = frame->desc.view != KARST_VIEW_SHADED;
    const bool colored = frame->forward || frame->has_caves;
    const karst_program *surface = debug               ? &DEBUG_GROUND
                                   : frame->forward    ? &karst_forward_program
                                   : has_relief(frame) ? (holes ? &HOLED_RELIEF_SHAPE : &RELIEF_SHAPE[colored])
                                   : holes             ? &HOLED_SHAPE
                                                       : &SHAPE[colored];
    const struct {
        karst_pipeline *pipeline;
        bool needed;
        const karst_program *program;
    } needs[] = {{&found->surface, !frame->custom, surface},
                 {&found->far_surface, !frame->custom && surface == &karst_forward_program, &FAR_FORWARD},
                 {&found->caves, frame->has_caves && !frame->custom_caves, debug ? &DEBUG_CAVES : &CAVES},
                 {&found->walls, true, holes || frame->has_caves ? &HOLED_WALLS : &WALLS[colored]}};
    *found = (geometry_pipelines){
        .surface.raster = frame->custom ? frame->custom->pipelines[frame->sample_count > 1] : NULL,
        .caves.raster = frame->custom_caves ? frame->custom_caves->cave_pipelines[frame->sample_count > 1] : NULL};
    for (size_t i = 0; i < ARRAY_COUNT(needs); i++) {
        const karst_variant variant = {.program = needs[i].program,
                                       .sample_count = frame->sample_count,
                                       .caves = frame->has_caves,
                                       .relief = has_relief(frame),
                                       .color_format = colored ? LIT_FORMAT : WGPUTextureFormat_Undefined,
                                       .depth_format = DEPTH_FORMAT};
        if (needs[i].needed) {
            KARST_TRY(karst_frame_pipeline(frame, variant, needs[i].pipeline, error));
        }
    }
    return KARST_OK;
}

static karst_status encode_geometry(karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    const karst_scene *scene = &renderer->scene;
    geometry_pipelines pipelines;
    KARST_TRY(find_pipelines(frame, &pipelines, error));
    WGPURenderPassColorAttachment lit = color_attachment(renderer->canvas.lit.view, true);
    lit.clearValue.a = frame->forward; // A user's shader does not write alpha, so the ground starts out as lit.
    const WGPURenderPassDepthStencilAttachment depth = depth_attachment(renderer->canvas.depth.view, true);
    WGPURenderPassEncoder pass = karst_frame_begin_render(
        frame, &(WGPURenderPassDescriptor){.colorAttachmentCount = frame->forward || frame->has_caves,
                                           .colorAttachments = &lit,
                                           .depthStencilAttachment = &depth});
    karst_frame_use(frame, pass, &pipelines.walls, NULL); // For its groups, which all these programs share.
    if (frame->custom) {
        wgpuRenderPassEncoderSetBindGroup(pass, GROUND_VALUES_GROUP, frame->custom->values.group, 0, NULL);
    } else if (patches_to_place(frame) > 0) {
        karst_frame_use(frame, pass, &pipelines.surface, &(karst_binding){.buffer = scene->material.relief_positions});
    }
    const WGPURenderPipeline by_distance[2] = {pipelines.surface.raster, pipelines.far_surface.raster};
    const double far_metres = by_distance[1] ? karst_material_far_distance(&scene->material, scene->ground.reach,
                                                                           scene->ground.list->viewpoint.focal_pixels)
                                             : INFINITY;
    renderer->stats.draw_calls += karst_ground_draw_surface(&scene->ground, pass, far_metres, by_distance);
    if (frame->custom_caves) {
        wgpuRenderPassEncoderSetBindGroup(pass, GROUND_VALUES_GROUP, frame->custom_caves->values.group, 0, NULL);
    }
    if (frame->has_caves) {
        wgpuRenderPassEncoderSetPipeline(pass, pipelines.caves.raster);
        renderer->stats.draw_calls += karst_ground_draw_caves(&scene->ground, pass);
    }
    wgpuRenderPassEncoderSetPipeline(pass, pipelines.walls.raster);
    karst_ground_draw_walls(&scene->ground, pass);
    renderer->stats.draw_calls++;
    karst_rim_draw(&scene->caves.rim, pass, &renderer->stats);
    karst_frame_end_render(pass);
    frame->uniforms.has_lit = frame->forward || frame->has_caves;
    return KARST_OK;
}

const karst_frame_pass karst_geometry_pass = {.timed_as = KARST_PASS_GEOMETRY, .encode = encode_geometry};

static karst_status encode_shade(karst_frame *frame, karst_error *error) {
    const karst_variant variant = {.program = &karst_shade_program,
                                   .sample_count = frame->sample_count,
                                   .forward = frame->forward,
                                   .caves = frame->has_caves};
    const karst_canvas *canvas = &frame->renderer->canvas;
    frame->picture = canvas->finished.view;
    frame->spare = canvas->spare.view;
    // Others stand in for the textures that this frame has no use for.
    const karst_binding bindings[] = {{.view = canvas->depth.view},
                                      {.view = canvas->desc.lit ? canvas->lit.view : canvas->depth.view},
                                      {.view = canvas->finished.view},
                                      {.view = canvas->distance.view},
                                      {.view = canvas->desc.water ? canvas->water_beds.view : canvas->spare.view},
                                      {.view = canvas->water_samples.view}};
    return karst_frame_dispatch_pixels(frame, variant, bindings, error);
}

const karst_frame_pass karst_shade_pass = {.timed_as = KARST_PASS_SHADE, .encode = encode_shade};
