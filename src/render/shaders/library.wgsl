// What `// @karst include terrain` adds to the WGSL that the built-in material is made of. See docs/shaders.md.

// Four layers, strongest first, and the fallback layer, which has what the weights leave of 1.
struct KarstLayerWeights {
    weights: vec4f,
    layers: u32, // Eight bits each, the first lowest.
    fallback: u32,
}

fn karst_layer_weights(position: vec3f) -> KarstLayerWeights {
    let fallback = karst_terrain.fallback_layer;
    var each = karst_layers_at(karst_field_point(position).xz, length(position));
    var weights = vec4f(0.0);
    var layers = vec4u(fallback);
    var fifth = 0.0;
    var total = 0.0;
    while karst_next_layer(&each) {
        if each.layer != fallback {
            let stays = weights >= vec4f(each.weight);
            let lands = !stays & vec4(true, stays.xyz);
            fifth = max(fifth, min(weights.w, each.weight));
            weights = select(select(weights.xxyz, vec4f(each.weight), lands), weights, stays);
            layers = select(select(layers.xxyz, vec4u(each.layer), lands), layers, stays);
            total += each.weight;
        }
    }
    // Between texels more than four can meet. Less the fifth's weight, a layer has none when it leaves the four.
    let kept = weights - 0.999 * fifth;
    return KarstLayerWeights(kept * total / max(dot(kept, vec4f(1.0)), 1e-20),
                             dot(layers, vec4u(1u, 1u << 8u, 1u << 16u, 1u << 24u)), fallback);
}

// Of slots 0 to 3, and of the fallback, which is slot 4.
fn karst_slot_layer(blend: KarstLayerWeights, slot: u32) -> u32 {
    return select((blend.layers >> (8u * (slot & 3u))) & 255u, blend.fallback, slot >= 4u);
}

fn karst_slot_weight(blend: KarstLayerWeights, slot: u32) -> f32 {
    return select(blend.weights[slot & 3u], max(1.0 - dot(blend.weights, vec4f(1.0)), 0.0), slot >= 4u);
}

// Ready to return from mainVertex.
struct KarstVertex {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f, // From the eye.
    @location(1) normal: vec3f,
    @location(2) weights: vec4f,
    @location(3) @interpolate(flat) layers: u32,
    @location(4) @interpolate(flat) fallback: u32,
}

// From the built-in vertex_index and instance_index.
fn karst_terrain_vertex(vertex: u32, instance: u32) -> KarstVertex {
    let position = karst_patch_vertex(vertex, instance);
    let blend = karst_layer_weights(position);
    return KarstVertex(karst_clip_position(position), position,
                       karst_normal(karst_field_point(position).xz, length(position)), blend.weights, blend.layers,
                       blend.fallback);
}

fn karst_world_position(position: vec3f) -> vec3f {
    return karst_frame.eye + position;
}

// From (0, 0) at the terrain's south-west corner to (1, 1).
fn karst_terrain_uv(position: vec3f) -> vec2f {
    return karst_from_corner(karst_field_point(position).xz) / vec2f(karst_terrain.cells);
}

// What the document says of a layer. Each pair is for the ground and for walls.
struct KarstLayerInfo {
    tint: vec3f,
    scale: f32, // Repeats a metre.
    color_slices: vec2u,
    detail_slices: vec2u,
    roughness: vec2f, // Scales the blue of karst_layer_details.
}

fn karst_layer_info(index: u32) -> KarstLayerInfo {
    let layer = karst_layer(index);
    let ground = karst_layer_face(index, 0u);
    let wall = karst_layer_face(index, 1u);
    return KarstLayerInfo(layer.tint, layer.scale, vec2u(ground.slices.x, wall.slices.x),
                          vec2u(ground.slices.y, wall.slices.y), vec2f(ground.roughness, wall.roughness));
}

// Gradients come from the point: derivatives would be wrong where the next pixel has another layer in the same slot.
fn karst_triplanar_read(textures: texture_2d_array<f32>, filtering: sampler, point: KarstGroundPoint, axes: mat2x3f,
                        scale: f32, slice: u32) -> vec4f {
    return textureSampleGrad(textures, filtering, karst_world_position(point.position) * axes * scale, slice,
                             point.along_x * axes * scale, point.along_y * axes * scale);
}

// Three reads of any texture array. `slices` are for the ground and for walls.
fn karst_triplanar_color(textures: texture_2d_array<f32>, filtering: sampler, point: KarstGroundPoint, weights: vec3f,
                         scale: f32, slices: vec2u) -> vec4f {
    let x = karst_projection_axes(0u, point.normal);
    let y = karst_projection_axes(1u, point.normal);
    let z = karst_projection_axes(2u, point.normal);
    return weights.x * karst_triplanar_read(textures, filtering, point, x, scale, slices.y)
         + weights.y * karst_triplanar_read(textures, filtering, point, y, scale, slices.x)
         + weights.z * karst_triplanar_read(textures, filtering, point, z, scale, slices.y);
}

// The same for normal maps, green up. Returns a world normal.
fn karst_triplanar_normal(textures: texture_2d_array<f32>, filtering: sampler, point: KarstGroundPoint, weights: vec3f,
                          scale: f32, slices: vec2u) -> vec3f {
    let x = karst_projection_axes(0u, point.normal);
    let y = karst_projection_axes(1u, point.normal);
    let z = karst_projection_axes(2u, point.normal);
    let tilts = mat3x3f(karst_texel_tilt(karst_triplanar_read(textures, filtering, point, x, scale, slices.y).xy, x),
                        karst_texel_tilt(karst_triplanar_read(textures, filtering, point, y, scale, slices.x).xy, y),
                        karst_texel_tilt(karst_triplanar_read(textures, filtering, point, z, scale, slices.y).xy, z));
    return karst_tilt_normal(point.normal, tilts * weights);
}

// The names of `// @ignifx system` that come from the camera and the sky.
struct KarstSystem {
    world: mat4x4f,
    view: mat4x4f,
    projection: mat4x4f,
    viewProjection: mat4x4f,
    worldView: mat4x4f,
    worldViewProjection: mat4x4f,
    cameraPosition: vec3f,
    screenSize: vec2f,
    alphaCutoff: f32,
    mainLightDirection: vec3f,
    mainLightColor: vec3f,
    ambientColor: vec3f,
}

fn karst_translation(offset: vec3f) -> mat4x4f {
    return mat4x4f(vec4f(1.0, 0.0, 0.0, 0.0), vec4f(0.0, 1.0, 0.0, 0.0), vec4f(0.0, 0.0, 1.0, 0.0),
                   vec4f(offset, 1.0));
}

fn karst_system() -> KarstSystem {
    let from_eye = karst_translation(-karst_frame.eye);
    let axes = mat4x4f(vec4f(normalize(karst_frame.ray_right), 0.0), vec4f(-normalize(karst_frame.ray_down), 0.0),
                       vec4f(transpose(karst_frame.view_projection)[3].xyz, 0.0), vec4f(0.0, 0.0, 0.0, 1.0));
    let view = transpose(axes) * from_eye;
    let to_clip = karst_frame.view_projection * from_eye;
    return KarstSystem(karst_translation(vec3f(0.0)), view, karst_frame.view_projection * axes, to_clip, view, to_clip,
                       karst_frame.eye, karst_frame.size, 0.5, -karst_frame.sky.sun_direction, karst_frame.sky.sunlight / KARST_PI,
                       karst_sky_irradiance(vec3f(0.0, 1.0, 0.0)) / KARST_PI);
}
