// Rasterises the listed meshes and impostors: for the eye as plant_response() codes them, and for a map as depth.

struct PlantFilledLists {
    arguments: array<u32, 16>,
    listed: array<PlantListed>,
}

@group(2) @binding(3) var<storage> plant_vertices: array<PlantVertex>;
@group(2) @binding(4) var<storage> plant_filled: PlantFilledLists;
@group(2) @binding(5) var plant_images: texture_2d_array<f32>;

struct PlantMeshPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(perspective, centroid) surface: vec4f,
    @location(2) @interpolate(flat) traits: vec3u, // Layer, fade and sampling.
}

struct PlantCardPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) traits: vec4u, // Tint, fade, detail and elevation, all packed.
}

struct PlantSamples {
    @location(0) surface: vec4f,
    @builtin(sample_mask) mask: u32,
}

@vertex
fn plant_mesh_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> PlantMeshPoint {
    let vertex = plant_vertices[index];
    let listed = plant_filled.listed[select(plant_batch.firsts.x, plant_batch.firsts.y, vertex.level == 1u) + instance];
    let per_scale = inverseSqrt(dot(listed.up, listed.up));
    let axes = mat3x3f(listed.right, listed.up, cross(listed.right, listed.up) * per_scale);

    let eased = clamp(vertex.position.y / plant_batch.wind_height, 0.0, 4.0);
    let sway = unpack2x16float(listed.detail) * eased * eased;
    let flutter = sin(3.0 * plant_batch.wind_phase + dot(vertex.position, vec3f(2.3, 1.1, 1.9)) + f32(listed.tint & 255u))
        * 0.15 * plant_batch.wind_strength * vertex.translucency * vertex.openness * min(3.0 * eased, 1.0);
    let drop = 0.25 * length(sway) * eased;
    let position = listed.origin + axes * vertex.position + vec3f(sway.x, flutter - drop, sway.y);

    let normal = axes * vertex.normal * per_scale;
    let backlight = saturate(dot(normalize(position), plant_batch.to_sun));
    let response = plant_response(dot(normal, plant_batch.to_sun), normal.y, vertex.openness, vertex.translucency, backlight);
    let tint = 2.0 * unpack4x8unorm(listed.tint).rgb;
    let color = vertex.color * select(tint.ggg, tint, vertex.translucency >= plant_batch.shape.translucency);
    return PlantMeshPoint(plant_batch.matrix * vec4f(position, 1.0), vertex.uv, vec4f(color * response.x, response.y),
                          vec3u(vertex.layer, listed.fade, vertex.sampling));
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

// The samples that a leaf's edge covers, less those that a fading level leaves to the next.
fn plant_mask(pixel: vec2f, alpha: f32, fade: u32) -> u32 {
    let count = f32(KARST_SAMPLES);
    let noise = fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))); // Jimenez, 2014.
    let ends = vec2u(count * unpack2x16unorm(fade) + 0.999 * noise);
    let covered = (1u << u32(count * saturate(2.2 * alpha - 0.6) + 0.5)) - 1u;
    let turned = (covered | (covered << u32(KARST_SAMPLES))) >> (u32(64.0 * noise) % u32(KARST_SAMPLES));
    return turned & ((1u << ends.y) - (1u << ends.x));
}

// All parts share one sampler, which repeats and blends. Any other kind is had by moving the point that it reads.
fn plant_mesh_uv(point: PlantMeshPoint) -> vec2f {
    let footprint = fwidth(point.uv);
    if point.traits.z == 0u {
        return point.uv;
    }
    let side = f32(textureDimensions(plant_images).x);
    let wrap = (vec2u(point.traits.z) >> vec2u(0u, 2u)) & vec2u(3u);
    let folded = select(point.uv, 1.0 - abs(2.0 * fract(0.5 * point.uv) - 1.0), wrap == vec2u(2u));
    // Far enough from the edge that no mip level blends in the opposite one.
    let margin = vec2f(clamp(0.5 * max(footprint.x, footprint.y), 0.5 / side, 0.5));
    let uv = select(clamp(folded, margin, 1.0 - margin), point.uv, wrap == vec2u(0u));
    return select(uv, (floor(uv * side) + 0.5) / side, point.traits.z >= 16u);
}

@fragment
fn plant_mesh_fragment(point: PlantMeshPoint) -> PlantSamples {
    let texel = textureSampleBias(plant_images, plant_sampler, plant_mesh_uv(point), point.traits.x, -0.75);
    let mask = plant_mask(point.clip.xy, texel.a, point.traits.y);
    if mask == 0u {
        discard;
    }
    return PlantSamples(vec4f(texel.rgb, 1.0) * point.surface, mask);
}

@fragment
fn plant_impostor_fragment(point: PlantCardPoint) -> PlantSamples {
    let color = textureSampleBias(plant_impostors, plant_sampler, point.uv, 0, -0.5);
    let form = textureSampleBias(plant_impostors, plant_sampler, point.uv, 1, -0.5);
    let mask = plant_mask(point.clip.xy, color.a, point.traits.y);
    if mask == 0u {
        discard;
    }
    let tinted = 2.0 * unpack4x8unorm(point.traits.x).rgb * color.rgb;
    return PlantSamples(plant_impostor_surface(tinted, form, unpack4x8snorm(point.traits.z).xyz, unpack2x16unorm(point.traits.w)), mask);
}

@fragment
fn plant_mesh_shadow(point: PlantMeshPoint) {
    if textureSample(plant_images, plant_sampler, plant_mesh_uv(point), point.traits.x).a < 0.5 {
        discard;
    }
}

@fragment
fn plant_impostor_shadow(point: PlantCardPoint) {
    if textureSampleBias(plant_impostors, plant_sampler, point.uv, 0, -1.0).a < 0.5 {
        discard;
    }
}
