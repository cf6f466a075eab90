// Projecting textures along the world's axes, and turning their normal maps into world normals.

// The share of the projections along X, Y and Z. One has none where its part of the normal is under `least` of the
// largest. The weakest is taken off the others, so next to no ground needs three.
fn karst_projection_shares(normal: vec3f, least: f32) -> vec3f {
    let size = abs(normal);
    let most = max(max(size.x, size.y), size.z);
    let lead = max(size - max(min(min(min(size.x, size.y), size.z), 0.98 * most), least * most), vec3f(0.0));
    return lead * lead / dot(lead, lead);
}

// They overlap from 39 to 51 degrees, so most ground needs only one.
const KARST_PROJECTION_OVERLAP = 0.8;

fn karst_triplanar_weights(normal: vec3f) -> vec3f {
    return karst_projection_shares(normal, KARST_PROJECTION_OVERLAP);
}

// The world directions of a texture's u and v, so `position * axes` is its place. On walls it is upright.
fn karst_projection_axes(axis: u32, normal: vec3f) -> mat2x3f {
    let facing = select(vec3f(-1.0), vec3f(1.0), normal >= vec3f(0.0));
    let on_wall = select(vec3f(-facing.z, 0.0, 0.0), vec3f(0.0, 0.0, facing.x), axis == 0u);
    return mat2x3f(select(on_wall, vec3f(1.0, 0.0, 0.0), axis == 1u),
                   select(vec3f(0.0, -1.0, 0.0), vec3f(0.0, 0.0, 1.0), axis == 1u));
}

// The world direction in which a normal map's texel falls, as long as its slope. Unlike normals, these add up.
fn karst_texel_tilt(texel: vec2f, axes: mat2x3f) -> vec3f {
    let lean = texel * (255.0 / 127.0) - 128.0 / 127.0;
    return axes * vec2f(lean.x, -lean.y) * inverseSqrt(max(1.0 - dot(lean, lean), 0.15));
}

// Mikkelsen, "Surface Gradient-Based Bump Mapping Framework": a flat map leaves the normal as it is, on any slope.
fn karst_tilt_normal(normal: vec3f, tilt: vec3f) -> vec3f {
    return normalize(normal + tilt - normal * dot(tilt, normal));
}
