// The hardware rasteriser's share of the listed meshes and impostors: for the eye what is large on screen, as
// plant_response() codes it, and for a map everything, as depth.

struct PlantMeshPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(perspective, centroid) surface: vec4f,
    @location(2) @interpolate(flat) traits: vec3u, // Layer, fade and sampling.
    @location(3) @interpolate(perspective, centroid) normal: vec4f, // W is 1 for a solid.
}

struct PlantCardPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) traits: vec4u, // Tint, fade, detail and elevation, all packed.
}

struct PlantSamples {
    @location(0) packed: vec4u,
    @builtin(sample_mask) mask: u32,
}

@vertex
fn plant_mesh_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> PlantMeshPoint {
    let listed = plant_filled.listed[plant_batch.firsts[plant_vertices[index].level] + instance];
    let vertex = plant_vertex_of(listed, index);
    let point = plant_place_vertex(listed, vertex);
    let is_solid = point.solid.a >= 0.0;
    return PlantMeshPoint(point.clip, vertex.uv, select(point.surface, point.solid, is_solid),
                          vec3u(vertex.layer, listed.fade, vertex.sampling), vec4f(point.normal, f32(is_solid)));
}

@vertex
fn plant_impostor_vertex(@builtin(vertex_index) index: u32) -> PlantCardPoint {
    let card = plant_filled.listed[plant_batch.firsts.z + index / 6u];
    let bits = (vec2u(0x1au, 0x34u) >> vec2u(index % 6u)) & vec2u(1u);
    let corner = 2.0 * vec2f(bits) - 1.0;
    let position = card.origin + corner.x * card.right + corner.y * card.up;
    let view = plant_impostor_view(card);
    return PlantCardPoint(plant_batch.matrix * vec4f(position, 1.0), plant_impostor_uv(view, corner),
                          vec4u(card.tint, card.fade, card.detail, pack2x16unorm(plant_elevation(view.y))));
}

fn plant_mesh_uv(point: PlantMeshPoint) -> vec2f {
    let footprint = fwidth(point.uv);
    return plant_image_uv(point.uv, point.traits.z, max(footprint.x, footprint.y));
}

// How much lighter than its mean a copy of the image is, which is smaller by `shrink`.
fn plant_grain(uv: vec2f, layer: u32, steps: mat2x2f, shrink: mat2x2f) -> f32 {
    let along = 0.6 * shrink * steps;
    return textureSampleGrad(plant_images, plant_sampler, shrink * uv, layer, along[0], along[1]).g
        / textureSampleLevel(plant_images, plant_sampler, uv, layer, 16.0).g - 1.0;
}

// Where the image of built-in bark or stone is enlarged, small copies of it add grain, and make its blurred edges ragged.
fn plant_sharpened_texel(uv: vec2f, layer: u32, steps: mat2x2f, enlarged: f32) -> vec4f {
    let fine = enlarged * enlarged * plant_grain(uv, layer, steps, mat2x2f(19.0, -3.0, 2.0, 23.0));
    let grain = enlarged * plant_grain(uv + 0.002 * fine, layer, steps, mat2x2f(5.0, 1.0, -0.4, 4.1));
    let texel = textureSampleGrad(plant_images, plant_sampler, uv + grain * vec2f(0.01, 0.016), layer, 0.6 * steps[0], 0.6 * steps[1]);
    return vec4f(texel.rgb * (1.0 + 0.7 * grain + 0.6 * fine), 1.0);
}

@fragment
fn plant_mesh_fragment(point: PlantMeshPoint) -> PlantSamples {
    let steps = mat2x2f(dpdx(point.uv), dpdy(point.uv));
    var texel = textureSampleBias(plant_images, plant_sampler, plant_mesh_uv(point), point.traits.x, -0.75);
    let texels_a_pixel = min(length(steps[0]), length(steps[1])) * f32(textureDimensions(plant_images).x);
    if plant_batch.is_built_in != 0u && point.normal.w > 0.5 && texels_a_pixel < 1.0 {
        texel = plant_sharpened_texel(point.uv, point.traits.x, steps, 1.0 - texels_a_pixel);
    }
    let alpha = plant_card_alpha(texel, plant_card_view(point.traits.z, steps[0], steps[1]));
    let mask = plant_mask(plant_dither(point.clip.xy), alpha, point.traits.y);
    if mask == 0u {
        discard;
    }
    return PlantSamples(plant_pack_sample(vec4f(texel.rgb, 1.0) * point.surface, normalize(point.normal.xyz + 1e-9), point.normal.w > 0.5), mask);
}

@fragment
fn plant_impostor_fragment(point: PlantCardPoint) -> PlantSamples {
    let color = textureSampleBias(plant_impostors, plant_sampler, point.uv, plant_impostor_layer(point.traits.x), -0.5);
    let form = textureSampleBias(plant_impostors, plant_sampler, point.uv, plant_impostor_layer(point.traits.x) + 1u, -0.5);
    let mask = plant_mask(plant_dither(point.clip.xy), color.a, point.traits.y);
    if mask == 0u {
        discard;
    }
    let tinted = plant_unpack_tint(point.traits.x) * color.rgb;
    let surface = plant_impostor_surface(tinted, form, unpack4x8snorm(point.traits.z).xyz, unpack2x16unorm(point.traits.w));
    return PlantSamples(plant_pack_sample(surface, vec3f(0.0), false), mask);
}

@fragment
fn plant_mesh_shadow(point: PlantMeshPoint) {
    if textureSample(plant_images, plant_sampler, plant_mesh_uv(point), point.traits.x).a < 0.5 {
        discard;
    }
}

@fragment
fn plant_impostor_shadow(point: PlantCardPoint) {
    if textureSampleBias(plant_impostors, plant_sampler, point.uv, plant_impostor_layer(point.traits.x), -1.0).a < 0.5 {
        discard;
    }
}
