// The built-in material: karst_material() blends the layers at a point of the ground.
// It runs in a compute shader too, so it may take no derivatives; the point brings its own.

struct KarstLayer {
    color: vec3f,
    repeats: f32, // A metre.
    eye_phase: vec3f, // The eye's place within a repeat.
    triplanar: u32,
    roughness: f32,
    metallic: f32,
}

@group(2) @binding(0) var<storage> karst_layers: array<KarstLayer>;
@group(2) @binding(1) var karst_albedo: texture_2d_array<f32>;
@group(2) @binding(2) var karst_normals: texture_2d_array<f32>;
@group(2) @binding(3) var karst_layer_sampler: sampler;

struct KarstTexel {
    albedo: vec3f,
    tilt: vec3f, // To add to the normal.
}

// Projects a layer onto the plane of two world axes.
fn karst_project(index: u32, point: KarstGroundPoint, right: vec3f, up: vec3f) -> KarstTexel {
    let layer = karst_layers[index];
    let axes = mat2x3f(right, -up);
    let uv = (layer.eye_phase + point.position * layer.repeats) * axes;
    let along_x = point.along_x * axes * layer.repeats;
    let along_y = point.along_y * axes * layer.repeats;
    let albedo = textureSampleGrad(karst_albedo, karst_layer_sampler, uv, index, along_x, along_y).rgb;
    let bump = textureSampleGrad(karst_normals, karst_layer_sampler, uv, index, along_x, along_y).xy * 2.0 - 1.0;
    return KarstTexel(albedo * layer.color, bump.x * right + bump.y * up);
}

fn karst_layer_weight(blend: KarstBlend, layer: u32) -> f32 {
    var sum = 0.0;
    for (var corner = 0; corner < 4; corner++) {
        let weights = unpack4x8unorm(blend.weights[corner]);
        let named = ((vec4u(blend.layers[corner]) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) == vec4u(layer);
        let rest = select(0.0, saturate(1.0 - dot(weights, vec4f(1.0))), layer == karst_terrain.fallback_layer);
        sum += blend.shares[corner] * (dot(weights, vec4f(named)) + rest);
    }
    return sum;
}

// The lowest layer from `first` on that any of the texels may show, or 256.
fn karst_next_layer(blend: KarstBlend, first: u32) -> u32 {
    var lowest = vec4u(select(256u, karst_terrain.fallback_layer, karst_terrain.fallback_layer >= first));
    for (var shift = 0u; shift < 32u; shift += 8u) {
        let layers = (blend.layers >> vec4u(shift)) & vec4u(255u);
        lowest = min(lowest, select(vec4u(256u), layers, layers >= vec4u(first)));
    }
    return min(min(lowest.x, lowest.y), min(lowest.z, lowest.w));
}

fn karst_material(point: KarstGroundPoint) -> KarstSurface {
    let blend = karst_blend(point.place, u32(karst_level_at(length(point.position), karst_terrain.blend_reach)));
    let sharpened = max(pow(abs(point.normal), vec3f(4.0)) - 0.02, vec3f(0.0));
    var sum = KarstTexel();
    var total = 0.0;
    for (var layer = karst_next_layer(blend, 0u); layer < 256u; layer = karst_next_layer(blend, layer + 1u)) {
        let planes = select(vec3f(0.0, 1.0, 0.0), sharpened / dot(sharpened, vec3f(1.0)), karst_layers[layer].triplanar != 0u);
        let weights = planes * karst_layer_weight(blend, layer);
        for (var axis = 0; axis < 3; axis++) {
            if weights[axis] > 0.002 {
                let right = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), axis == 0);
                let texel = karst_project(layer, point, right, select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), axis == 1));
                sum.albedo += weights[axis] * texel.albedo;
                sum.tilt += weights[axis] * texel.tilt;
                total += weights[axis];
            }
        }
    }
    let tilt = (sum.tilt - point.normal * dot(sum.tilt, point.normal)) / total;
    return KarstSurface(sum.albedo / total, normalize(point.normal + tilt), karst_layers[0].roughness,
                        karst_layers[0].metallic, 1.0, vec3f(0.0));
}
