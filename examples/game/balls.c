#include "balls.h"

#include "vectors.h"

#define TEXT(text) ((WGPUStringView){text, WGPU_STRLEN})

/** Positions are relative to the eye, as karst_camera_matrix() wants them. */
typedef struct scene_uniforms {
    float to_clip[16], sun[4];
    struct {
        float center[3], radius, color[4];
    } balls[MOST_BALLS];
} scene_uniforms;

/** Each ball is a disc that faces the eye. */
static const char SHADER[] =
    "struct Ball { center: vec3f, radius: f32, color: vec3f }\n"
    "struct Scene { to_clip: mat4x4f, sun: vec3f, balls: array<Ball, 64> }\n"
    "struct Disc { @builtin(position) clip: vec4f, @location(0) offset: vec3f,\n"
    "              @location(1) front: vec3f, @location(2) color: vec3f }\n"
    "@group(0) @binding(0) var<uniform> scene: Scene;\n"
    "@vertex fn place(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Disc {\n"
    "    let ball = scene.balls[index];\n"
    "    let front = -normalize(ball.center);\n"
    "    let right = normalize(cross(front, vec3f(0.001, 1, 0)));\n"
    "    let offset = right * (f32(corner & 1) * 2 - 1) + cross(front, right) * (f32(corner & 2) - 1);\n"
    "    let position = ball.center + (offset + front * 0.5) * ball.radius;\n"
    "    return Disc(scene.to_clip * vec4f(position, 1), offset, front, ball.color);\n"
    "}\n"
    "@fragment fn shade(disc: Disc) -> @location(0) vec4f {\n"
    "    let bulge = 1 - dot(disc.offset, disc.offset);\n"
    "    if bulge < 0 { discard; }\n"
    "    let normal = disc.offset + disc.front * sqrt(bulge);\n"
    "    return vec4f(disc.color * sqrt(0.3 + 0.15 * normal.y + 0.6 * max(dot(normal, scene.sun), 0)), 1);\n"
    "}\n";

static WGPURenderPipeline create_pipeline(const karst_gpu_info *gpu, WGPUTextureFormat depth_format) {
    const WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL, .code = TEXT(SHADER)};
    WGPUShaderModule module =
        wgpuDeviceCreateShaderModule(gpu->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    const WGPUColorTargetState color = {.format = gpu->window_format, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {
        .module = module, .entryPoint = TEXT("shade"), .targetCount = 1, .targets = &color};
    // Karst's depth is reversed by default, so the nearer is the greater.
    const WGPUDepthStencilState depth = {.format = depth_format,
                                         .depthWriteEnabled = WGPUOptionalBool_True,
                                         .depthCompare = WGPUCompareFunction_Greater};
    const WGPURenderPipelineDescriptor descriptor = {.vertex = {.module = module, .entryPoint = TEXT("place")},
                                                     .primitive.topology = WGPUPrimitiveTopology_TriangleStrip,
                                                     .depthStencil = &depth,
                                                     .multisample = {.count = 1, .mask = UINT32_MAX},
                                                     .fragment = &fragment};
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(gpu->device, &descriptor);
    wgpuShaderModuleRelease(module);
    return pipeline;
}

ball_painter ball_painter_create(const karst_gpu_info *gpu, WGPUTextureFormat depth_format) {
    ball_painter self = {.device = gpu->device, .pipeline = create_pipeline(gpu, depth_format)};
    const WGPUBufferDescriptor buffer = {.usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                         .size = sizeof(scene_uniforms)};
    self.uniforms = wgpuDeviceCreateBuffer(self.device, &buffer);
    const WGPUBindGroupEntry entry = {.buffer = self.uniforms, .size = buffer.size};
    const WGPUBindGroupDescriptor group = {
        .layout = wgpuRenderPipelineGetBindGroupLayout(self.pipeline, 0), .entryCount = 1, .entries = &entry};
    self.bindings = wgpuDeviceCreateBindGroup(self.device, &group);
    wgpuBindGroupLayoutRelease(group.layout);
    return self;
}

void ball_painter_destroy(ball_painter *self) {
    wgpuBindGroupRelease(self->bindings);
    wgpuBufferRelease(self->uniforms);
    wgpuRenderPipelineRelease(self->pipeline);
}

static void store(float *floats, karst_vec3 vector) {
    floats[0] = (float)vector.x;
    floats[1] = (float)vector.y;
    floats[2] = (float)vector.z;
}

static WGPUCommandBuffer encode(const ball_painter *self, const karst_target *target, uint32_t count) {
    const WGPURenderPassColorAttachment color = {.view = target->color,
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .loadOp = WGPULoadOp_Load,
                                                 .storeOp = WGPUStoreOp_Store};
    const WGPURenderPassDepthStencilAttachment depth = {
        .view = target->depth, .depthLoadOp = WGPULoadOp_Load, .depthStoreOp = WGPUStoreOp_Store};
    const WGPURenderPassDescriptor descriptor = {
        .colorAttachmentCount = 1, .colorAttachments = &color, .depthStencilAttachment = &depth};
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(self->device, NULL);
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
    wgpuRenderPassEncoderSetPipeline(pass, self->pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, self->bindings, 0, NULL);
    wgpuRenderPassEncoderDraw(pass, 4, count, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuCommandEncoderRelease(encoder);
    return commands;
}

void paint_balls(const ball_painter *self, const karst_camera *camera, const karst_target *target, karst_vec3 sun,
                 const ball *balls, uint32_t count) {
    scene_uniforms scene = {0};
    karst_camera_matrix(camera, (double)target->width / target->height, target->reversed_depth, scene.to_clip);
    store(scene.sun, sun);
    for (uint32_t i = 0; i < count; i++) {
        store(scene.balls[i].center, along(balls[i].center, camera->eye, -1));
        scene.balls[i].radius = (float)balls[i].radius;
        for (int channel = 0; channel < 3; channel++) {
            scene.balls[i].color[channel] = balls[i].color[channel];
        }
    }
    WGPUQueue queue = wgpuDeviceGetQueue(self->device);
    wgpuQueueWriteBuffer(queue, self->uniforms, 0, &scene, sizeof scene);
    WGPUCommandBuffer commands = encode(self, target, count);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuQueueRelease(queue);
}
