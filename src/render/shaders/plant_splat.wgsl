// The compute rasteriser, for triangles and impostors that are small on screen. Hardware shades pixels four at a time
// and sets up few triangles a cycle, so blades of grass and distant leaves are its worst case.
//
// It writes splats, one word a sample: 14 bits of nearness above 18 of surface, so that the greatest one wins.

const PLANT_GROUP_SIZE = 64; // C: SPLAT_LANES
const PLANT_LANES = u32(PLANT_GROUP_SIZE);

@group(2) @binding(8) var<storage> plant_indices: array<u32>;

fn plant_splat_nearness(ahead: f32) -> u32 {
    return u32(clamp(16383.0 - PLANT_SPLAT_STEPS * log2(ahead / PLANT_NEAREST_SPLAT), 1.0, 16383.0)) << 18u;
}

// Metres ahead of the eye.
fn plant_splat_distance(splat: u32) -> f32 {
    return PLANT_NEAREST_SPLAT * exp2((16382.5 - f32(splat >> 18u)) / PLANT_SPLAT_STEPS);
}

fn plant_splat_surface(splat: u32) -> vec4f {
    let roots = vec4f((vec4u(splat) >> vec4u(13u, 8u, 4u, 0u)) & vec4u(31u, 31u, 15u, 15u)) / vec4f(31.0, 31.0, 15.0, 15.0);
    return max(roots * roots, vec4f(0.004));
}

fn plant_splat_index(pixel: vec2u) -> u32 {
    return (pixel.y * u32(karst_frame.size.x) + pixel.x) * u32(KARST_SAMPLES);
}

// Each sample of a pixel rounds the surface at another threshold, so that their mean has two more bits.
fn plant_write_splats(pixel: vec2u, mask: u32, nearness: u32, surface: vec4f, dither: f32) {
    let scaled = sqrt(saturate(surface)) * vec4f(31.0, 31.0, 15.0, 15.0);
    let first = plant_splat_index(pixel);
    for (var i = 0u; i < u32(KARST_SAMPLES); i++) {
        if (mask & (1u << i)) != 0u {
            let steps = vec4u(scaled + 0.999 * fract(dither + 0.25 * f32(i)));
            atomicMax(&plant_splats[first + i], nearness | (steps.r << 13u) | (steps.g << 8u) | (steps.b << 4u) | steps.a);
        }
    }
}

// Draws every `lanes`th point of an impostor. With a `side` of 2 a pixel has four points, and with 1 only its middle.
fn plant_splat_impostor(card: PlantListed, side: i32, lane: i32, lanes: i32) {
    let size = karst_frame.size * f32(side);
    let clip = karst_clip_position(card.origin);
    // Far beside the picture, the card's projection is nothing like the parallelogram that is drawn here.
    if clip.w < max(PLANT_NEAREST_SPLAT, karst_frame.near_distance) || clip.w > plant_splat_distance(1u << 18u) ||
        any(abs(clip.xy) > vec2f(2.0 * clip.w)) {
        return;
    }
    let to_points = vec2f(0.5, -0.5) * size / clip.w;
    let middle = clip.xy * to_points + 0.5 * size;
    let right_clip = karst_frame.view_projection * vec4f(card.right, 0.0);
    let up_clip = karst_frame.view_projection * vec4f(card.up, 0.0);
    let right = (right_clip.xy - clip.xy * right_clip.w / clip.w) * to_points;
    let up = (up_clip.xy - clip.xy * up_clip.w / clip.w) * to_points;
    let to_card = mat2x2f(up.y, -right.y, -up.x, right.x) * (1.0 / (right.x * up.y - up.x * right.y));
    let reach = abs(right) + abs(up);
    let low = max(vec2i(ceil(middle - reach - 0.5)), vec2i(0));
    let extent = max(min(vec2i(floor(middle + reach - 0.5)), vec2i(size) - 1) - low + 1, vec2i(0));

    let texels = 0.5 * f32(textureDimensions(plant_impostors).x) / PLANT_IMPOSTOR_VIEWS.x;
    let level = round(clamp(log2(texels * inverseSqrt(length(right) * length(up))) - 0.5, 0.0, max(log2(texels) - 2.0, 0.0)));
    let nearness = plant_splat_nearness(clip.w);
    let view = plant_impostor_view(card);
    let layer = plant_impostor_layer(card.tint);
    let elevation = plant_elevation(view.y);
    let tint = plant_unpack_tint(card.tint);
    let to_sun = unpack4x8snorm(card.detail).xyz;
    for (var i = lane; i < extent.x * extent.y; i += lanes) {
        let point = low + vec2i(i % extent.x, i / extent.x);
        let corner = to_card * (vec2f(point) + 0.5 - middle);
        let uv = plant_impostor_uv(view, corner);
        let color = textureSampleLevel(plant_impostors, plant_sampler, uv, layer, level);
        let pixel = vec2u(point / side);
        let dither = plant_dither(vec2f(pixel) + 0.5);
        let own_sample = u32(color.a >= 0.5) << u32(2 * (point.y & 1) + (point.x & 1));
        let mask = select(own_sample, plant_mask(dither, color.a, card.fade), side == 1);
        if mask != 0u && all(abs(corner) < vec2f(1.0)) {
            let form = textureSampleLevel(plant_impostors, plant_sampler, uv, layer + 1u, level);
            plant_write_splats(pixel, mask, nearness, plant_impostor_surface(color.rgb * tint, form, to_sun, elevation), dither);
        }
    }
}

fn plant_splat_listed(level: u32, index: u32) -> PlantListed {
    return plant_filled.listed[plant_batch.firsts[level + 1u] - 1u - index];
}

@compute @workgroup_size(PLANT_LANES)
fn plant_splat_impostors(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
                         @builtin(local_invocation_index) lane: u32) {
    for (var index = group.x; index < plant_filled.head[PLANT_SPLAT_WORD + 2u]; index += groups.x) {
        plant_splat_impostor(plant_splat_listed(2u, index), 1, i32(lane), i32(PLANT_LANES));
    }
}

// A triangle on screen, as the lanes of a workgroup share it.
struct PlantTriangle {
    corner: vec2f, // The first, in pixels.
    to_shares: mat2x2f, // From an offset from that corner to the shares of the other two.
    uvs: mat3x2f,
    nearnesses: vec3f, // 1 over each corner's distance ahead.
    mip_level: f32,
    surfaces: vec3u,
    image: u32, // Its layer, and its sampling above 16 bits.
}

var<workgroup> plant_triangles: array<PlantTriangle, PLANT_LANES>;
var<workgroup> plant_triangle_rows: array<vec2u, PLANT_LANES>; // The first row of pixels of each, and their number.

// Returns its rows, of which it has none when it is out of sight.
fn plant_set_up_triangle(listed: PlantListed, first_index: u32, lane: u32) -> vec2u {
    let vertices = array(plant_vertex_of(listed, plant_indices[first_index]), plant_vertex_of(listed, plant_indices[first_index + 1u]),
                         plant_vertex_of(listed, plant_indices[first_index + 2u]));
    let points = array(plant_place_vertex(listed, vertices[0]), plant_place_vertex(listed, vertices[1]),
                       plant_place_vertex(listed, vertices[2]));
    let ahead = vec3f(points[0].clip.w, points[1].clip.w, points[2].clip.w);
    let nearest = min(ahead.x, min(ahead.y, ahead.z));
    let xs = (0.5 + 0.5 * vec3f(points[0].clip.x, points[1].clip.x, points[2].clip.x) / ahead) * karst_frame.size.x;
    let ys = (0.5 - 0.5 * vec3f(points[0].clip.y, points[1].clip.y, points[2].clip.y) / ahead) * karst_frame.size.y;
    let low = max(floor(vec2f(min(xs.x, min(xs.y, xs.z)), min(ys.x, min(ys.y, ys.z)))), vec2f(0.0));
    let high = min(floor(vec2f(max(xs.x, max(xs.y, xs.z)), max(ys.x, max(ys.y, ys.z)))), karst_frame.size - 1.0);
    let sides = vec4f(xs.yz - xs.x, ys.yz - ys.x);
    let area = sides.x * sides.w - sides.y * sides.z;
    if nearest < max(PLANT_NEAREST_SPLAT, karst_frame.near_distance) || any(high < low) || abs(area) < 1e-4 {
        return vec2u();
    }
    if plant_batch.occluded != 0u && plant_squares_hide(vec2i(low) / PLANT_SQUARE, vec2i(high) / PLANT_SQUARE, karst_frame.near_distance / nearest) {
        return vec2u();
    }
    let to_shares = mat2x2f(sides.w, -sides.z, -sides.y, sides.x) * (1.0 / area);
    let steps = mat2x2f(vertices[1].uv - vertices[0].uv, vertices[2].uv - vertices[0].uv) * to_shares;
    let footprint = max(length(steps[0]), length(steps[1])) * f32(textureDimensions(plant_images).x);
    plant_triangles[lane] = PlantTriangle(
        vec2f(xs.x, ys.x), to_shares, mat3x2f(vertices[0].uv, vertices[1].uv, vertices[2].uv), 1.0 / ahead,
        max(log2(max(footprint, 1e-6)) - 0.75, 0.0),
        vec3u(pack4x8unorm(0.5 * points[0].surface), pack4x8unorm(0.5 * points[1].surface), pack4x8unorm(0.5 * points[2].surface)),
        vertices[0].layer | (vertices[0].sampling << 16u));
    return vec2u(u32(low.y), u32(high.y - low.y) + 1u);
}

// Draws one row of a triangle's pixels. Each is shaded once, and covers the samples that lie in the triangle.
fn plant_splat_row(triangle: PlantTriangle, row: u32, fade: u32) {
    // WebGPU's standard pattern. The corners' shares are found at each sample of the pixel in column 0, were that to
    // start at the first corner, and each one's rise along the row then says where the sample enters or leaves.
    let sample_x = select(vec4f(0.375, 0.875, 0.125, 0.625), vec4f(0.5), KARST_SAMPLES == 1);
    let sample_y = select(vec4f(0.125, 0.375, 0.625, 0.875), vec4f(0.5), KARST_SAMPLES == 1);
    let along_x = vec3f(-triangle.to_shares[0].x - triangle.to_shares[0].y, triangle.to_shares[0]);
    let along_y = vec3f(-triangle.to_shares[1].x - triangle.to_shares[1].y, triangle.to_shares[1]);
    let at_row = vec3f(1.0, 0.0, 0.0) + along_y * (f32(row) - triangle.corner.y);
    var enters = vec4f(-1e9);
    var leaves = vec4f(1e9);
    for (var i = 0; i < 3; i++) {
        let rise = select(along_x[i], 1e-9, abs(along_x[i]) < 1e-9);
        let crossing = triangle.corner.x - sample_x - (at_row[i] + along_y[i] * sample_y) / rise;
        // A hair wider, so that rounding leaves no crack between neighbours.
        enters = select(enters, max(enters, crossing - 0.002), rise > 0.0);
        leaves = select(min(leaves, crossing + 0.002), leaves, rise > 0.0);
    }
    let is_crossed = ceil(enters) <= leaves;
    let firsts = select(vec4f(1e9), ceil(enters), is_crossed);
    let lasts = select(vec4f(-1.0), leaves, is_crossed);
    let last = min(max(max(lasts.x, lasts.y), max(lasts.z, lasts.w)), karst_frame.size.x - 1.0);
    let surfaces = 2.0 * mat3x4f(unpack4x8unorm(triangle.surfaces.x), unpack4x8unorm(triangle.surfaces.y), unpack4x8unorm(triangle.surfaces.z));
    let footprint = exp2(triangle.mip_level + 0.75) / f32(textureDimensions(plant_images).x);
    for (var x = max(min(min(firsts.x, firsts.y), min(firsts.z, firsts.w)), 0.0); x <= last; x += 1.0) {
        // The pixel's middle may lie outside a thin triangle, so it is moved onto it.
        let on_screen = max(at_row + 0.5 * along_y + along_x * (x + 0.5 - triangle.corner.x), vec3f(0.0));
        let weights = on_screen * triangle.nearnesses;
        let shares = weights / (weights.x + weights.y + weights.z);
        let uv = plant_image_uv(triangle.uvs * shares, triangle.image >> 16u, footprint);
        let texel = textureSampleLevel(plant_images, plant_sampler, uv, triangle.image & 0xffffu, triangle.mip_level);
        let dither = plant_dither(vec2f(x, f32(row)) + 0.5);
        let covered = vec4u((enters <= vec4f(x)) & (vec4f(x) <= leaves));
        let mask = plant_mask(dither, texel.a, fade) & dot(covered, vec4u(1u, 2u, 4u, 8u));
        if mask != 0u {
            let nearness = plant_splat_nearness(dot(shares, 1.0 / triangle.nearnesses));
            plant_write_splats(vec2u(u32(x), row), mask, nearness, vec4f(texel.rgb, 1.0) * (surfaces * shares), dither);
        }
    }
}

// A workgroup takes a cluster of an instance's triangles at a time. Each lane sets one up, and then they share out
// the rows of all, so that a few large triangles hold none of them back.
// A dispatch of one row of workgroups is for the full meshes, and one of two for the simpler ones.
@compute @workgroup_size(PLANT_LANES)
fn plant_splat_meshes(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
                      @builtin(local_invocation_index) lane: u32) {
    let level = groups.y - 1u;
    let triangle_count = plant_batch.index_counts[level] / 3u;
    let clusters = (triangle_count + PLANT_LANES - 1u) / PLANT_LANES;
    for (var task = group.y * groups.x + group.x; task < clusters * plant_filled.head[PLANT_SPLAT_WORD + level]; task += groups.x * groups.y) {
        let listed = plant_splat_listed(level, task / clusters);
        let triangle = (task % clusters) * PLANT_LANES + lane;
        var rows = vec2u();
        if triangle < triangle_count {
            rows = plant_set_up_triangle(listed, level * plant_batch.index_counts.x + 3u * triangle, lane);
        }
        plant_triangle_rows[lane] = rows;
        workgroupBarrier();
        var current = 0u;
        var row = lane;
        loop {
            while current < PLANT_LANES && row >= plant_triangle_rows[current].y {
                row -= plant_triangle_rows[current].y;
                current++;
            }
            if current == PLANT_LANES {
                break;
            }
            plant_splat_row(plant_triangles[current], plant_triangle_rows[current].x + row, listed.fade);
            row += PLANT_LANES;
        }
        workgroupBarrier();
    }
}
