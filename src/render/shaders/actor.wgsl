// Draws actors: skins their vertices, and lights their glTF materials.

struct ActorVertex { // C: karst_gpu_actor_vertex
    position: vec3f,
    color: u32, // Four bytes. Red, green and blue are square roots.
    normal: vec3f,
    uvs: vec4f,
    bones: vec2u, // Sixteen bits each, as are the weights.
    weights: vec2u,
}

struct ActorMaterial { // C: karst_actor_material_uniforms
    base_color: vec4f,
    emissive: vec3f,
    metallic: f32,
    roughness: f32,
    normal_scale: f32, // 0 without a normal map.
    occlusion_strength: f32,
    alpha_cutoff: f32,
    uv_rows: array<vec4f, 10>, // For each map, what both sets of coordinates add to U and to V.
    uv_offsets: array<vec4f, 5>,
}

@group(2) @binding(0) var<uniform> actor_material: ActorMaterial;
@group(2) @binding(1) var<storage> actor_vertices: array<ActorVertex>;
@group(2) @binding(2) var base_color_map: texture_2d<f32>;
@group(2) @binding(3) var base_color_sampler: sampler;
@group(2) @binding(4) var metallic_roughness_map: texture_2d<f32>;
@group(2) @binding(5) var metallic_roughness_sampler: sampler;
@group(2) @binding(6) var normal_map: texture_2d<f32>;
@group(2) @binding(7) var normal_sampler: sampler;
@group(2) @binding(8) var occlusion_map: texture_2d<f32>;
@group(2) @binding(9) var occlusion_sampler: sampler;
@group(2) @binding(10) var emissive_map: texture_2d<f32>;
@group(2) @binding(11) var emissive_sampler: sampler;

// This frame's actors, as passes/actors.h lays them out. The instance is a word that names one.
@group(3) @binding(0) var<storage> actor_rows: array<vec4u>;

struct ActorPoint {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) position: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) color: vec4f,
    @location(3) uvs: vec4f,
}

// Three rows of a matrix, as columns: it multiplies from the right.
fn actor_matrix(first: u32) -> mat3x4f {
    return mat3x4f(bitcast<vec4f>(actor_rows[first]), bitcast<vec4f>(actor_rows[first + 1u]), bitcast<vec4f>(actor_rows[first + 2u]));
}

// Keeps a normal at right angles to its surface under any scale or mirror.
fn transform_normal(normal: vec3f, m: mat3x4f) -> vec3f {
    let cofactors = mat3x3f(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    let turned = normal * cofactors * sign(dot(m[0].xyz, cofactors[0]));
    return turned * inverseSqrt(max(dot(turned, turned), 1e-36));
}

@vertex
fn actor_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> ActorPoint {
    let vertex = actor_vertices[index];
    let record = actor_rows[instance >> 2u][instance & 3u];
    let traits = actor_rows[record + 3u];
    let bones = traits.w + 3u * ((vertex.bones.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(65535u));
    let weights = vec4f(unpack2x16unorm(vertex.weights.x), unpack2x16unorm(vertex.weights.y));
    var skin = actor_matrix(bones.x) * weights.x;
    if weights.x < 1.0 {
        skin += actor_matrix(bones.y) * weights.y + actor_matrix(bones.z) * weights.z + actor_matrix(bones.w) * weights.w;
    }
    let placement = actor_matrix(record);
    let position = vec4f(vec4f(vertex.position, 1.0) * skin, 1.0) * placement;
    let roots = unpack4x8unorm(vertex.color);
    return ActorPoint(karst_clip_position(position), position, transform_normal(transform_normal(vertex.normal, skin), placement),
                      roots * vec4f(roots.rgb * bitcast<vec3f>(traits.xyz), 1.0), vertex.uvs);
}

fn map_uv(point: ActorPoint, map: i32) -> vec2f {
    return vec2f(dot(point.uvs, actor_material.uv_rows[2 * map]), dot(point.uvs, actor_material.uv_rows[2 * map + 1]))
        + actor_material.uv_offsets[map].xy;
}

fn base_color(point: ActorPoint) -> vec4f {
    return actor_material.base_color * point.color * textureSample(base_color_map, base_color_sampler, map_uv(point, 0));
}

// The tangents come from how the map's coordinates change across the screen, so meshes need none.
fn shading_normal(point: ActorPoint, is_front: bool) -> vec3f {
    let along_x = dpdx(point.position);
    let along_y = dpdy(point.position);
    let across = cross(along_x, along_y);
    let side = select(-1.0, 1.0, is_front);
    let face = across * -sign(dot(across, point.position)) * side;
    let normal = normalize(select(face, point.normal, dot(point.normal, point.normal) > 1e-6));

    let uv = map_uv(point, 2);
    let texel = 2.0 * textureSample(normal_map, normal_sampler, uv).xyz - 1.0;
    let uv_x = dpdx(uv);
    let uv_y = dpdy(uv);
    let orientation = sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x);
    var right = (along_x * uv_y.y - along_y * uv_x.y) * orientation;
    var up = (along_x * uv_y.x - along_y * uv_x.x) * orientation; // V runs down the image.
    right -= normal * dot(normal, right);
    up -= normal * dot(normal, up);
    let tilt = texel.x * right * inverseSqrt(max(dot(right, right), 1e-36)) + texel.y * up * inverseSqrt(max(dot(up, up), 1e-36));
    return side * normalize(actor_material.normal_scale * tilt + max(texel.z, 0.05) * normal);
}

fn actor_surface(point: ActorPoint, is_front: bool, albedo: vec3f) -> KarstSurface {
    let finish = textureSample(metallic_roughness_map, metallic_roughness_sampler, map_uv(point, 1));
    let open = textureSample(occlusion_map, occlusion_sampler, map_uv(point, 3)).r;
    let glow = textureSample(emissive_map, emissive_sampler, map_uv(point, 4)).rgb;
    return KarstSurface(saturate(albedo), shading_normal(point, is_front), actor_material.roughness * finish.g,
                        saturate(actor_material.metallic * finish.b), saturate(mix(1.0, open, actor_material.occlusion_strength)),
                        actor_material.emissive * glow * karst_exposure());
}

@fragment
fn actor_opaque(point: ActorPoint, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return karst_opaque(point.position, actor_surface(point, is_front, base_color(point).rgb));
}

@fragment
fn actor_masked(point: ActorPoint, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = base_color(point);
    let surface = actor_surface(point, is_front, color.rgb);
    if color.a < actor_material.alpha_cutoff {
        discard;
    }
    return karst_opaque(point.position, surface);
}

@fragment
fn actor_blended(point: ActorPoint, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = base_color(point);
    return karst_transparent(point.position, actor_surface(point, is_front, color.rgb), color.a);
}

@fragment
fn actor_masked_shadow(point: ActorPoint) {
    if base_color(point).a < actor_material.alpha_cutoff {
        discard;
    }
}
