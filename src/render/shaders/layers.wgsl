// One layer at one point. It runs in a compute shader too, so it takes no derivatives: the point brings its own.

const KARST_LAYER_TRIPLANAR = 1u;
const KARST_LAYER_HIDES_TILING = 2u;
const KARST_LAYER_OCTAVES = 5.0;
const KARST_OCTAVE_RATIO = 7.0;
// Trilinear filtering blurs over about two pixels. Reading a smaller footprint keeps the grain of the ground.
const KARST_SHARPENING = 0.8;

struct KarstTexel {
    color: vec4f,  // Albedo and height.
    detail: vec4f, // The normal's X and Y, roughness, and the spread of the normals that mipmapping averaged away.
}

// The top of a layer, or its walls.
struct KarstFace {
    mean: KarstTexel,
    slices: vec2u, // Of karst_layer_colors and karst_layer_details.
    roughness: f32, // Scales the texels'.
    aspect: f32, // The images' width over their height; 0 without any.
    tinted_mean: vec4f, // Albedo and height from afar.
}

struct KarstLayer {
    tint: vec3f,
    scale: f32, // Repeats a metre.
    normal_strength: f32,
    variation: f32,
    flags: u32,
    mean_roughness: f32,
    relief: f32, // Metres from the height map's black to its white.
    grain: f32, // The strength of the noise that stands in for images.
    edge_noise: vec2f, // How its height rises with each of two noises.
}

@group(2) @binding(1) var<storage> karst_layer_table: array<array<vec4f, 16>>;
@group(2) @binding(2) var karst_layer_colors: texture_2d_array<f32>;
@group(2) @binding(3) var karst_layer_details: texture_2d_array<f32>;
@group(2) @binding(6) var karst_layer_sampler: sampler;

// karst_layer_rows in core/material/tables.h has the layout. Rows that a caller does not use are never read.
fn karst_layer_row(layer: u32, row: u32) -> vec4f {
    return karst_layer_table[layer][row];
}

fn karst_layer(layer: u32) -> KarstLayer {
    let a = karst_layer_row(layer, 0u);
    let b = karst_layer_row(layer, 1u);
    let c = karst_layer_row(layer, 2u);
    return KarstLayer(a.xyz, a.w, b.x, b.y, u32(b.z), b.w, c.x, c.y, c.zw);
}

// Side 0 is the top, and 1 the walls.
fn karst_layer_face(layer: u32, side: u32) -> KarstFace {
    let row = 3u + 4u * side;
    let images = karst_layer_row(layer, row + 2u);
    return KarstFace(KarstTexel(karst_layer_row(layer, row), karst_layer_row(layer, row + 1u)), vec2u(images.xy),
                     images.z, images.w, karst_layer_row(layer, row + 3u));
}

// The eye's place in one copy of the texture, and its repeats a metre. Octave 1 is the layer's own scale.
fn karst_layer_octave(layer: u32, octave: u32) -> vec4f {
    return karst_layer_row(layer, 11u + octave);
}

// What a pixel covers of a texture: `count` reads, `stride` apart, each with these gradients.
struct KarstFootprint {
    along: mat2x2f,
    stride: vec2f,
    count: f32,
}

// A software device has no anisotropic filter that it can afford, and would blur ground seen at a glancing angle. A
// few reads along the footprint do nearly as well.
fn karst_footprint(along_x: vec2f, along_y: vec2f) -> KarstFootprint {
    if !KARST_SOFTWARE {
        return KarstFootprint(mat2x2f(along_x, along_y), vec2f(0.0), 1.0);
    }
    let x_is_longer = dot(along_x, along_x) > dot(along_y, along_y);
    let major = select(along_y, along_x, x_is_longer);
    let minor = select(along_x, along_y, x_is_longer);
    let ratio = clamp(length(major) / max(length(minor), 1e-20), 1.0, 9.0);
    let count = ceil(ratio / 1.5);
    return KarstFootprint(mat2x2f(major / ratio, minor), major / count, count);
}

// A face that lacks a kind of map has a blank slice for it. `place` and `steps` are in widths of the image.
fn karst_read_maps(face: KarstFace, place: vec2f, steps: mat2x2f) -> KarstTexel {
    let stretch = vec2f(1.0, face.aspect);
    let uv = place * stretch;
    let along = mat2x2f(steps[0] * stretch, steps[1] * stretch);
    return KarstTexel(textureSampleGrad(karst_layer_colors, karst_layer_sampler, uv, face.slices.x, along[0], along[1]),
                      textureSampleGrad(karst_layer_details, karst_layer_sampler, uv, face.slices.y, along[0], along[1]));
}

fn karst_read_texel(face: KarstFace, uv: vec2f, footprint: KarstFootprint) -> KarstTexel {
    if !KARST_SOFTWARE {
        return karst_read_maps(face, uv, footprint.along);
    }
    var sum = KarstTexel();
    for (var i = 0.5; i < footprint.count; i += 1.0) {
        let texel = karst_read_maps(face, uv + (i - 0.5 * footprint.count) * footprint.stride, footprint.along);
        sum.color += texel.color;
        sum.detail += texel.detail;
    }
    return KarstTexel(sum.color / footprint.count, sum.detail / footprint.count);
}

// Only the low eight bits of a corner count, as the octaves' places wrap at 256 repeats.
fn karst_shuffle_offset(corner: vec2i) -> vec2f {
    var bits = (u32(corner.x & 255) * 0x8DA6B343u) ^ (u32(corner.y & 255) * 0xD8163841u);
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 12u)) * 0x297A2D39u;
    return vec2f(vec2u(bits & 0xFFFFu, bits >> 16u)) / 65535.0;
}

// A place on a grid of triangles: its two nearest corners, and the shares of the nearest and of the farthest.
struct KarstHexCell {
    nearest: vec2i,
    next: vec2i,
    most: f32,
    least: f32,
}

fn karst_hex_cell(uv: vec2f) -> KarstHexCell {
    let skewed = vec2f(2.0 * uv.x - uv.y, 2.0 * uv.y);
    let cell = vec2i(floor(skewed));
    let within = fract(skewed);
    let beyond = within.x + within.y - 1.0;
    let sides = select(within, 1.0 - within.yx, beyond > 0.0);
    let side = cell + select(vec2i(0, 1), vec2i(1, 0), sides.x > sides.y);
    let other_side = 2 * cell + 1 - side;
    let tip = cell + i32(beyond > 0.0);
    let most = max(max(sides.x, sides.y), abs(beyond));
    let least = min(min(sides.x, sides.y), abs(beyond));
    return KarstHexCell(select(side, tip, abs(beyond) == most),
                        select(select(tip, other_side, abs(beyond) == least), side, abs(beyond) == most), most, least);
}

// Hex tiling, after Mikkelsen's "Practical Real-Time Hex-Tiling": each corner of a grid of triangles shows the texture
// at its own offset. Where two meet the higher texel wins, which keeps the contrast. The farthest corner's share is
// taken off the others', so it is never read, and leaves no edge. With `far_share`, from 0 to 1, they overlap less, so
// that more pixels need only one read.
fn karst_read_face(face: KarstFace, shuffled: bool, uv: vec2f, footprint: KarstFootprint, far_share: f32) -> KarstTexel {
    let cell = karst_hex_cell(uv);
    let ignored = max(cell.least, mix(0.55, 0.85, far_share) * cell.most);
    let lead = (1.0 - cell.most - cell.least - ignored) / max(cell.most - ignored, 1e-6);

    let first = karst_read_texel(face, uv + select(vec2f(0.0), karst_shuffle_offset(cell.nearest), shuffled), footprint);
    if !shuffled || lead <= 0.0 {
        return first;
    }
    let second = karst_read_texel(face, uv + karst_shuffle_offset(cell.next), footprint);
    let odds = lead * lead * exp2(12.0 * (second.color.a - first.color.a));
    let share = odds / (1.0 + odds);
    return KarstTexel(mix(first.color, second.color, share), mix(first.detail, second.detail, share));
}

// A texture shows at up to three of its scales, from `first`. As it shrinks toward one flat colour a larger copy takes
// over, and where it would blur underfoot a smaller one adds grain.
struct KarstOctaves {
    first: u32,
    color_shares: vec3f,
    detail_shares: vec3f,
}

// Cliffs are rough at every scale, so they always show a copy for their large forms and one for their grain.
fn karst_cliff_octaves(repeat_pixels: f32, amount: f32) -> KarstOctaves {
    let level = clamp(1.0 + log2(480.0 / repeat_pixels) / log2(KARST_OCTAVE_RATIO), 0.0, KARST_LAYER_OCTAVES - 2.0);
    let larger = smoothstep(0.7, 1.0, fract(level));
    let shares = sqrt(vec3f(1.0 - larger, 1.0, larger));
    let octaves = vec3u(u32(level)) + vec3u(0u, 1u, 2u);
    let is_own = octaves == vec3u(1u);
    let copies = shares * select(vec3f(amount), vec3f(1.0), is_own);
    // A copy whose texels cover several pixels would be a blur over the finer ones.
    let pixels = repeat_pixels * pow(vec3f(KARST_OCTAVE_RATIO), vec3f(octaves) - 1.0);
    let blur = amount * smoothstep(vec3f(700.0), vec3f(3500.0), pixels) * vec3f(octaves > vec3u(0u));
    return KarstOctaves(octaves.x, copies * (1.0 - 0.5 * blur), copies * select(0.9 - 0.4 * blur, vec3f(1.0), is_own));
}

fn karst_octaves_at(layer: u32, distance: f32) -> KarstOctaves {
    let flags = karst_layer(layer).flags;
    let amount = select(0.0, min(karst_layer(layer).variation, 1.0), (flags & KARST_LAYER_HIDES_TILING) != 0u);
    let repeat_pixels = 1.0 / (distance * karst_pixel_angle() * karst_layer(layer).scale);
    if amount > 0.0 && (flags & KARST_LAYER_TRIPLANAR) != 0u {
        return karst_cliff_octaves(repeat_pixels, amount);
    }
    let handover = 170.0;
    if repeat_pixels > handover || amount == 0.0 {
        let shares = vec3f(0.7 * amount * smoothstep(600.0, 1600.0, repeat_pixels), 1.0, 0.0);
        return KarstOctaves(0u, shares, shares);
    }
    let level = min(log2(handover / repeat_pixels) / log2(KARST_OCTAVE_RATIO), KARST_LAYER_OCTAVES - 2.001);
    let larger = smoothstep(0.5, 0.75, fract(level));
    // Unrelated patterns keep their contrast when the squares of their shares sum to 1.
    let shares = sqrt(vec3f(1.0 - larger, larger, 0.0));
    let enlarged = vec3(level >= 1.0, true, true);
    // Leaves and ripples must not grow into boulders and hills.
    return KarstOctaves(1u + u32(level), shares * select(vec3f(1.0), vec3f(0.7 * amount), enlarged),
                        shares * select(vec3f(1.0), vec3f(0.35 * amount), enlarged));
}

// The normal that chooses the projections. On a wall it faces the way that the cliff does over a few dozen pixels. By its
// own normal each rib and gully would switch from one projection to the other, and the two would show as stripes.
fn karst_projection_normal(place: vec2f, normal: vec3f, distance: f32) -> vec3f {
    let broad_distance = 32.0 * distance;
    if normal.y > 0.8 || karst_cave.is_cave || broad_distance < karst_terrain.height_reach {
        return normal;
    }
    let facing = karst_normal(place, broad_distance).xz + 0.2 * normal.xz;
    let across = facing * length(normal.xz) / max(length(facing), 1e-6);
    return vec3f(across.x, normal.y, across.y);
}

// A cave's roof is a wall too.
fn karst_face_of(axis: u32, point: KarstGroundPoint) -> u32 {
    return u32(axis != 1u || (karst_cave.is_cave && point.normal.y < 0.0));
}

// On a plane seen edge on, a pixel covers a long streak, which filtering would smear. Real ground is rough, and the
// eye sees the faces of its bumps, so the streak is held to a few times its width.
fn karst_layer_pixel_steps(layer: u32, point: KarstGroundPoint) -> mat2x3f {
    let squares = vec2f(dot(point.along_x, point.along_x), dot(point.along_y, point.along_y));
    let area = length(cross(point.along_x, point.along_y));
    let width = area * inverseSqrt(squares.x + squares.y + 1e-20);
    let longest = select(10.0, 4.0, (karst_layer(layer).flags & KARST_LAYER_TRIPLANAR) != 0u) * width;
    let scales = KARST_SHARPENING * min(longest * inverseSqrt(squares + 1e-20), vec2f(1.0));
    return mat2x3f(scales.x * point.along_x, scales.y * point.along_y);
}

fn karst_read_projection(layer: u32, side: u32, axes: mat2x3f, point: KarstGroundPoint,
                         octaves: KarstOctaves, far_share: f32) -> KarstTexel {
    let face = karst_layer_face(layer, side);
    if face.aspect == 0.0 {
        return face.mean;
    }
    let shuffled = (karst_layer(layer).flags & KARST_LAYER_HIDES_TILING) != 0u;
    let steps = karst_layer_pixel_steps(layer, point);
    let metres = karst_footprint(steps[0] * axes, steps[1] * axes);
    let place = point.position * axes;
    var texel = face.mean;
    var ragged = vec2f(0.0);
    let shown = vec3u(octaves.color_shares > vec3f(0.0));
    for (var i = 1u - shown.x; i <= max(shown.y, 2u * shown.z); i++) {
        let anchor = karst_layer_octave(layer, octaves.first + i);
        let footprint = KarstFootprint(metres.along * anchor.w, metres.stride * anchor.w, metres.count);
        let read = karst_read_face(face, shuffled, anchor.xyz * axes + place * anchor.w + ragged, footprint, far_share);
        let chosen = vec3f(vec3u(i) == vec3u(0u, 1u, 2u));
        // The bumps of one copy move the next by a texel or two, which breaks up the blur of its enlarged edges.
        let detail = dot(octaves.detail_shares, chosen) * (read.detail - face.mean.detail);
        ragged = 0.016 * detail.xy;
        // Colours multiply, so that the crevices of two copies never add up to black.
        let share = dot(octaves.color_shares, chosen);
        let shade = mix(vec3f(1.0), (read.color.rgb + 1e-4) / (face.mean.color.rgb + 1e-4), share);
        texel.color = vec4f((texel.color.rgb + 1e-4) * shade - 1e-4, texel.color.a + share * (read.color.a - face.mean.color.a));
        texel.detail += detail;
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
    occlusion: f32,
}

fn karst_add_sample(sum: ptr<function, KarstLayerSample>, added: KarstLayerSample, weight: f32) {
    (*sum).albedo += weight * added.albedo;
    (*sum).height += weight * added.height;
    (*sum).tilt += weight * added.tilt;
    (*sum).roughness += weight * added.roughness;
    (*sum).mean += weight * added.mean;
    (*sum).occlusion += weight * added.occlusion;
}

// A layer's albedo and height from afar, where `up` is the share of its top against its walls.
fn karst_layer_mean(layer: u32, up: f32) -> vec4f {
    return mix(karst_layer_face(layer, 1u).tinted_mean, karst_layer_face(layer, 0u).tinted_mean, up);
}

// The shares of a layer's projections, given those of a triplanar one.
fn karst_layer_sides(layer: u32, sides: vec3f) -> vec3f {
    let shares = select(vec3f(0.0, 1.0, 0.0), sides, (karst_layer(layer).flags & KARST_LAYER_TRIPLANAR) != 0u);
    return select(shares, mix(shares, sides, karst_cave.off_ground), karst_cave.is_cave);
}

// A layer as it is projected along one axis.
fn karst_sample_side(layer: u32, axis: u32, point: KarstGroundPoint, octaves: KarstOctaves,
                     far_share: f32) -> KarstLayerSample {
    let axes = karst_projection_axes(axis, point.normal);
    let side = karst_face_of(axis, point);
    let texel = karst_read_projection(layer, side, axes, point, octaves, far_share);
    let strength = karst_layer(layer).normal_strength;
    let smoothest = saturate(texel.detail.z) * karst_layer_face(layer, side).roughness;
    let spread = texel.detail.w * strength;
    let roughness = sqrt(sqrt(smoothest * smoothest * smoothest * smoothest + spread * spread));
    // The hollows of deep relief see less of the sky, which is all that shows its shape in the shade.
    let mean = karst_layer_face(layer, side).tinted_mean;
    let depth = saturate(15.0 * karst_layer(layer).relief * karst_layer(layer).scale);
    let occlusion = 1.0 - 0.45 * depth * smoothstep(-0.15, 0.45, mean.a - texel.color.a);
    return KarstLayerSample(max(texel.color.rgb, vec3f(0.0)) * karst_layer(layer).tint, texel.color.a,
                            karst_texel_tilt(texel.detail.xy, axes) * strength, min(roughness, 1.0),
                            mean.rgb, occlusion);
}

fn karst_project_layer(layer: u32, point: KarstGroundPoint, sides: vec3f, far_share: f32) -> KarstLayerSample {
    var shares = karst_layer_sides(layer, sides);
    let octaves = karst_octaves_at(layer, length(point.position));
    var sum = KarstLayerSample();
    var total = 0.0;
    loop {
        let axis = select(select(2u, 0u, shares.x > 0.0), 1u, shares.y > 0.0);
        let taken = vec3u(0u, 1u, 2u) == vec3u(axis);
        let side = karst_sample_side(layer, axis, point, octaves, far_share);
        let weight = dot(shares, vec3f(taken)) * exp2(6.0 * side.height);
        karst_add_sample(&sum, side, weight);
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

// A layer with all its settings: tiling, tint, walls and hidden repeats.
fn karst_sample_layer(layer: u32, point: KarstGroundPoint) -> KarstLayerSample {
    return karst_project_layer(layer, point, karst_triplanar_weights(point.normal), 0.0);
}
