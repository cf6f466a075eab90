// One layer at one point. It runs in a compute shader too, so it takes no derivatives: the point brings its own.

const KARST_LAYER_TRIPLANAR = 1u;
const KARST_LAYER_HIDES_TILING = 2u;
const KARST_FACE_HAS_COLORS = 1u;
const KARST_FACE_HAS_DETAILS = 2u;
const KARST_LAYER_OCTAVES = 4.0;
const KARST_OCTAVE_RATIO = 7.0;

struct KarstTexel {
    color: vec4f,  // Albedo and height.
    detail: vec4f, // The normal's X and Y, roughness, and the spread of the normals that mipmapping averaged away.
}

// The top of a layer, or its walls.
struct KarstFace {
    mean: KarstTexel,
    color_slice: u32,
    detail_slice: u32,
    roughness: f32, // Scales the texels'.
    flags: u32,
}

struct KarstLayer {
    tint: vec3f,
    scale: f32, // Repeats a metre.
    normal_strength: f32,
    variation: f32,
    flags: u32,
    faces: array<KarstFace, 2>,
    octaves: array<vec4f, 4>, // The eye's place in the texture, and the repeats a metre.
}

@group(2) @binding(1) var<storage> karst_layers: array<KarstLayer>;
@group(2) @binding(2) var karst_layer_colors: texture_2d_array<f32>;
@group(2) @binding(3) var karst_layer_details: texture_2d_array<f32>;
@group(2) @binding(6) var karst_layer_sampler: sampler;

// Only the low eight bits of a corner count, as the octaves' places wrap at 256 repeats.
fn karst_shuffle_offset(corner: vec2i) -> vec2f {
    var bits = (u32(corner.x & 255) * 0x8DA6B343u) ^ (u32(corner.y & 255) * 0xD8163841u);
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    return unpack2x16unorm((bits ^ (bits >> 12u)) * 0x297A2D39u);
}

// Hex tiling, after Mikkelsen's "Practical Real-Time Hex-Tiling": each corner of a grid of triangles shows the texture
// at its own offset. Where they meet the higher texel wins, which keeps the contrast; elsewhere one read is enough.
fn karst_read_face(face: KarstFace, shuffled: bool, uv: vec2f, along: mat2x2f) -> KarstTexel {
    let skewed = vec2f(2.0 * uv.x - uv.y, 2.0 * uv.y);
    let cell = vec2i(floor(skewed));
    let within = fract(skewed);
    let beyond = within.x + within.y - 1.0;
    let nearness = vec3f(select(within, 1.0 - within.yx, beyond > 0.0), abs(beyond));
    let leads = max(nearness - 0.45 * max(max(nearness.x, nearness.y), nearness.z), vec3f(0.0));
    var shares = select(vec3f(1.0, 0.0, 0.0), leads * leads, shuffled);
    var sum = KarstTexel();
    var total = 0.0;
    loop {
        let taken = vec3(shares.x > 0.0, shares.x <= 0.0 && shares.y > 0.0, shares.x <= 0.0 && shares.y <= 0.0);
        let corner = cell + select(vec2i(taken.xy), vec2i(i32(beyond > 0.0)), taken.z);
        let at = uv + select(vec2f(0.0), karst_shuffle_offset(corner), shuffled);
        var texel = face.mean;
        if (face.flags & KARST_FACE_HAS_COLORS) != 0u {
            texel.color = textureSampleGrad(karst_layer_colors, karst_layer_sampler, at, face.color_slice, along[0], along[1]);
        }
        if (face.flags & KARST_FACE_HAS_DETAILS) != 0u {
            texel.detail = textureSampleGrad(karst_layer_details, karst_layer_sampler, at, face.detail_slice, along[0], along[1]);
        }
        let weight = dot(shares, vec3f(taken)) * exp2(8.0 * texel.color.a);
        sum.color += weight * texel.color;
        sum.detail += weight * texel.detail;
        total += weight;
        shares = select(shares, vec3f(0.0), taken);
        continuing {
            break if !any(shares > vec3f(0.0));
        }
    }
    return KarstTexel(sum.color / total, sum.detail / total);
}

// As a texture shrinks toward one flat colour, a larger copy takes over. The whole part of this is the smaller of the
// two octaves that show, and the fraction is the share of the larger.
fn karst_octave_at(layer: u32, distance: f32) -> f32 {
    let repeats_a_pixel = distance * karst_pixel_angle() * karst_layers[layer].scale;
    let level = clamp(log2(300.0 * repeats_a_pixel) / log2(KARST_OCTAVE_RATIO), 0.0, KARST_LAYER_OCTAVES - 1.0);
    let applies = (karst_layers[layer].flags & KARST_LAYER_HIDES_TILING) != 0u && karst_layers[layer].variation > 0.0;
    return select(0.0, floor(level) + smoothstep(0.25, 1.0, fract(level)), applies);
}

fn karst_read_projection(layer: u32, axis: u32, axes: mat2x3f, point: KarstGroundPoint, level: f32) -> KarstTexel {
    let face = karst_layers[layer].faces[u32(axis != 1u)];
    if face.flags == 0u {
        return face.mean;
    }
    let shuffled = (karst_layers[layer].flags & KARST_LAYER_HIDES_TILING) != 0u;
    let along = mat2x2f(point.along_x * axes, point.along_y * axes);
    var texel = face.mean;
    for (var octave = u32(level); f32(octave) < level + 1.0; octave++) {
        let anchor = karst_layers[layer].octaves[octave];
        let read = karst_read_face(face, shuffled, (anchor.xyz + point.position * anchor.w) * axes, along * anchor.w);
        // Unrelated patterns keep their contrast when the squares of their shares sum to 1.
        let strength = select(0.8 * min(karst_layers[layer].variation, 1.0), 1.0, octave == 0u);
        let share = sqrt(saturate(1.0 - abs(f32(octave) - level))) * strength;
        texel.color += share * (read.color - face.mean.color);
        texel.detail += share * (read.detail - face.mean.detail);
    }
    return texel;
}

// What layers blend. `mean` is the albedo from afar, and `tilt` is for karst_tilt_normal().
struct KarstLayerSample {
    albedo: vec3f,
    height: f32,
    tilt: vec3f,
    roughness: f32,
    mean: vec3f,
}

fn karst_add_sample(sum: ptr<function, KarstLayerSample>, added: KarstLayerSample, weight: f32) {
    (*sum).albedo += weight * added.albedo;
    (*sum).height += weight * added.height;
    (*sum).tilt += weight * added.tilt;
    (*sum).roughness += weight * added.roughness;
    (*sum).mean += weight * added.mean;
}

// A layer with all its settings: tiling, tint, walls and hidden repeats.
fn karst_sample_layer(layer: u32, point: KarstGroundPoint) -> KarstLayerSample {
    let triplanar = (karst_layers[layer].flags & KARST_LAYER_TRIPLANAR) != 0u;
    var shares = select(vec3f(0.0, 1.0, 0.0), karst_triplanar_weights(point.normal), triplanar);
    let level = karst_octave_at(layer, length(point.position));
    let tint = karst_layers[layer].tint;
    let strength = karst_layers[layer].normal_strength;
    var sum = KarstLayerSample();
    var total = 0.0;
    loop {
        let axis = select(select(2u, 0u, shares.x > 0.0), 1u, shares.y > 0.0);
        let taken = vec3u(0u, 1u, 2u) == vec3u(axis);
        let axes = karst_projection_axes(axis, point.normal);
        let texel = karst_read_projection(layer, axis, axes, point, level);
        let face = &karst_layers[layer].faces[u32(axis != 1u)];
        let smoothest = saturate(texel.detail.z) * (*face).roughness;
        let spread = texel.detail.w * strength;
        let roughness = sqrt(sqrt(smoothest * smoothest * smoothest * smoothest + spread * spread));
        let weight = dot(shares, vec3f(taken)) * exp2(6.0 * texel.color.a);
        karst_add_sample(&sum, KarstLayerSample(max(texel.color.rgb, vec3f(0.0)) * tint, texel.color.a,
                                                karst_texel_tilt(texel.detail.xy, axes) * strength, min(roughness, 1.0),
                                                (*face).mean.color.rgb * tint), weight);
        total += weight;
        shares = select(shares, vec3f(0.0), taken);
        continuing {
            break if !any(shares > vec3f(0.0));
        }
    }
    var blended = KarstLayerSample();
    karst_add_sample(&blended, sum, 1.0 / total);
    return blended;
}
