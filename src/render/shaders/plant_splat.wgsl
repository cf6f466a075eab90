// The compute rasteriser, for triangles and impostors that are small on screen. Blades of grass and distant leaves
// are most of them.
//
// It writes splats, one word a sample: 14 bits of nearness above 18 of surface, so that the greatest one wins.

const PLANT_GROUP_SIZE = 64; // C: SPLAT_LANES
const PLANT_LANES = u32(PLANT_GROUP_SIZE);
const PLANT_ROW_LANES = 256u;
const PLANT_BLANK_SIDE = 4.0;
const PLANT_NO_FADE = 0xffff0000u;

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

// Before any scatter is drawn, each sample gets a mark: its nearness, a hash of its exact depth, and no alpha. It keeps
// out splats behind the ground, and tells later whether the hardware drew there, whose target then needs no clearing.
fn plant_ground_mark(depth: f32) -> u32 {
    return plant_splat_nearness(karst_frame.near_distance / max(depth, 1e-20)) | (((bitcast<u32>(depth) * 0x9e3779b1u) >> 18u) << 4u);
}

fn plant_is_splat(word: u32) -> bool {
    return (word & 15u) != 0u;
}

fn plant_splat_index(pixel: vec2u) -> u32 {
    return (pixel.y * u32(karst_frame.size.x) + pixel.x) * u32(KARST_SAMPLES);
}

// Every other sample rounds the surface at another threshold, so that their mean has one more bit.
fn plant_write_splats(pixel: vec2u, mask: u32, nearness: u32, surface: vec4f, dither: f32) {
    let scaled = max(sqrt(saturate(surface)) * vec4f(31.0, 31.0, 15.0, 15.0), vec4f(0.0, 0.0, 0.0, 1.0));
    let places = vec4u(1u << 13u, 1u << 8u, 1u << 4u, 1u);
    let words = nearness + vec2u(dot(vec4u(scaled + 0.999 * dither), places), dot(vec4u(scaled + 0.999 * fract(dither + 0.5)), places));
    let first = plant_splat_index(pixel);
    for (var i = 0u; i < u32(KARST_SAMPLES); i++) {
        if (mask & (1u << i)) != 0u {
            atomicMax(&plant_splats[first + i], select(words.x, words.y, (i & 1u) != 0u));
        }
    }
}

// Draws every `lanes`th point of an impostor. With a `side` of 2 a pixel has four points, and with 1 only its middle.
fn plant_splat_impostor(card: PlantListed, side: i32, lane: i32, lanes: i32) {
    let size = karst_frame.size * f32(side);
    let clip = karst_clip_position(card.origin);
    // Far beside the picture, the card's projection is nothing like the parallelogram that is drawn here.
    if clip.w < plant_near_plane() || clip.w > plant_splat_distance(1u << 18u) ||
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

// Where a level's list has an instance for the compute rasteriser.
fn plant_splat_place(level: u32, index: u32) -> u32 {
    return plant_batch.firsts[level + 1u] - 1u - index;
}

@compute @workgroup_size(PLANT_LANES)
fn plant_splat_impostors(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
                         @builtin(local_invocation_index) lane: u32) {
    for (var index = group.x; index < plant_filled.head[PLANT_SPLAT_WORD + 2u]; index += groups.x) {
        plant_splat_impostor(plant_filled.listed[plant_splat_place(2u, index)], 1, i32(lane), i32(PLANT_LANES));
    }
}

// A triangle on screen.
struct PlantTriangle { // C: plant_triangle
    to_weights: mat3x3f, // See raster_to_weights().
    distances: vec3f, // Of the vertices, ahead of the eye.
    image: u32, // Its layer, and its sampling above 16 bits.
    uvs: mat3x2f,
    bounds: vec2u, // The first and the last pixel, with Y above 16 bits.
    surfaces: vec3u,
    fade: u32,
}

// A workgroup would spend too long on a large triangle, so those are queued, and then drawn a tile at a time.
const PLANT_LARGE_TRIANGLE = 160.0; // Square pixels.
const PLANT_LONG_TRIANGLE = 128.0; // Rows.
const PLANT_TILE = vec2u(32u, 16u);
const PLANT_MOST_TILES = 1048576; // C: MOST_QUEUED_TILES
const PLANT_QUEUE_COUNTS = 256; // C: QUEUE_COUNTS

struct PlantQueue {
    counts: array<atomic<u32>, PLANT_QUEUE_COUNTS>, // Of triangles and of tiles, for each level of each entry.
    tiles: array<vec2u, PLANT_MOST_TILES>, // The triangle, and the tile's column with its row above 16 bits.
    triangles: array<PlantTriangle>,
}

@group(2) @binding(9) var<storage, read_write> plant_queue: PlantQueue;

var<workgroup> plant_triangles: array<PlantTriangle, PLANT_LANES>;
var<workgroup> plant_row_counts: array<u32, PLANT_LANES>;
var<workgroup> plant_partial_ends: array<u32, PLANT_LANES>;
var<workgroup> plant_row_ends: array<u32, PLANT_LANES>;

fn plant_unpack_pixel(packed: u32) -> vec2u {
    return vec2u(packed & 0xffffu, packed >> 16u);
}

fn plant_near_plane() -> f32 {
    return max(PLANT_NEAREST_SPLAT, karst_frame.near_distance);
}

// Whether a triangle lies behind all that has been drawn between two pixels.
fn plant_pixels_hide(first: vec2u, last: vec2u, distances: vec3f) -> bool {
    if plant_batch.occluded == 0u {
        return false;
    }
    let nearest = max(min(distances.x, min(distances.y, distances.z)), plant_near_plane());
    return plant_squares_hide(vec2i(first) / PLANT_SQUARE, vec2i(last) / PLANT_SQUARE, karst_frame.near_distance / nearest);
}

// Returns false when the queue is full.
fn plant_queue_triangle(triangle: PlantTriangle, level: u32) -> bool {
    let counts = 4u * plant_batch.entry + 2u * level;
    let index = atomicAdd(&plant_queue.counts[counts], 1u);
    if index >= arrayLength(&plant_queue.triangles) {
        return false;
    }
    plant_queue.triangles[index] = triangle;
    let first = plant_unpack_pixel(triangle.bounds.x) / PLANT_TILE;
    let extent = plant_unpack_pixel(triangle.bounds.y) / PLANT_TILE - first + 1u;
    let start = atomicAdd(&plant_queue.counts[counts + 1u], extent.x * extent.y);
    let end = start + extent.x * extent.y;
    for (var i = start; i < min(end, u32(PLANT_MOST_TILES)); i++) {
        let tile = first + vec2u((i - start) % extent.x, (i - start) / extent.x);
        plant_queue.tiles[i] = vec2u(index, tile.x | (tile.y << 16u));
    }
    return end <= u32(PLANT_MOST_TILES);
}

// Returns the number of rows that this workgroup has to draw of it: none when it is out of sight, or queued.
fn plant_set_up_triangle(listed: PlantListed, level: u32, first_index: u32, lane: u32) -> u32 {
    let a = plant_vertex_of(listed, plant_indices[first_index]);
    let b = plant_vertex_of(listed, plant_indices[first_index + 1u]);
    let c = plant_vertex_of(listed, plant_indices[first_index + 2u]);
    let points = array(plant_place_vertex(listed, a), plant_place_vertex(listed, b), plant_place_vertex(listed, c));
    let outline = raster_outline(points[0].clip, points[1].clip, points[2].clip, plant_near_plane());
    if raster_is_empty(outline) {
        return 0u;
    }
    let low = outline.low;
    let high = outline.high;
    let distances = outline.distances;
    let extent = high - low + 1.0;
    // A blade of grass is left to the workgroup unless it is very long, as its rows are short.
    let is_large = any(distances < vec3f(plant_near_plane())) || outline.area > max(PLANT_LARGE_TRIANGLE, 5.0 * extent.y) ||
        extent.y > PLANT_LONG_TRIANGLE;
    if !is_large {
        if plant_pixels_hide(vec2u(low), vec2u(high), distances) {
            return 0u;
        }
    }
    let triangle = PlantTriangle(
        raster_to_weights(outline), distances, a.layer | (a.sampling << 16u), mat3x2f(a.uv, b.uv, c.uv),
        vec2u(u32(low.x) | (u32(low.y) << 16u), u32(high.x) | (u32(high.y) << 16u)),
        vec3u(pack4x8unorm(0.5 * points[0].surface), pack4x8unorm(0.5 * points[1].surface), pack4x8unorm(0.5 * points[2].surface)),
        listed.fade);
    if is_large {
        if plant_queue_triangle(triangle, level) {
            return 0u;
        }
    }
    plant_triangles[lane] = triangle;
    return u32(extent.y);
}

// Draws a triangle's pixels in one row, between two columns. Each is shaded once, for the samples that it covers.
fn plant_splat_row(triangle: PlantTriangle, row: u32, columns: vec2u) {
    let corner = vec2f(plant_unpack_pixel(triangle.bounds.x));
    let span = raster_span(triangle.to_weights, corner, f32(row), vec2f(columns));
    if span.first > span.last {
        return;
    }
    let surfaces = 2.0 * mat3x4f(unpack4x8unorm(triangle.surfaces.x), unpack4x8unorm(triangle.surfaces.y), unpack4x8unorm(triangle.surfaces.z));
    let along_x = triangle.to_weights[0];
    let along_y = triangle.to_weights[1];
    let at_middles = triangle.to_weights * vec3f(vec2f(0.5, f32(row) + 0.5) - corner, 1.0);

    // The image's scale is found once for the row. Images of the least size are blank, as those of grass are.
    let side = f32(textureDimensions(plant_images).x);
    let has_image = side > PLANT_BLANK_SIDE;
    let sampling = triangle.image >> 16u;
    var footprint = 0.0;
    var card_view = vec2f(1.0);
    if has_image {
        let shares = raster_shares(at_middles + along_x * 0.5 * (span.first + span.last));
        let uv = triangle.uvs * shares;
        let ahead = dot(shares, triangle.distances);
        let steps = mat2x2f(triangle.uvs * along_x - uv * dot(along_x, vec3f(1.0)), triangle.uvs * along_y - uv * dot(along_y, vec3f(1.0))) * ahead;
        footprint = max(length(steps[0]), length(steps[1]));
        card_view = plant_card_view(sampling, steps[0], steps[1]);
    }
    let mip_level = round(log2(max(footprint * side, 1.0)) - 0.75);
    for (var x = span.first; x <= span.last; x += 1.0) {
        let shares = raster_shares(at_middles + along_x * x);
        var texel = vec4f(1.0);
        if has_image {
            let uv = plant_image_uv(triangle.uvs * shares, sampling, footprint);
            texel = textureSampleLevel(plant_images, plant_sampler, uv, triangle.image & 0xffffu, mip_level);
        }
        let dither = plant_dither(vec2f(x, f32(row)) + 0.5);
        var mask = raster_mask(span, x);
        if has_image || triangle.fade != PLANT_NO_FADE {
            mask &= plant_mask(dither, plant_card_alpha(texel, card_view), triangle.fade);
        }
        let ahead = dot(shares, triangle.distances);
        if mask != 0u && ahead >= plant_near_plane() {
            plant_write_splats(vec2u(u32(x), row), mask, plant_splat_nearness(ahead), vec4f(texel.rgb, 1.0) * (surfaces * shares), dither);
        }
    }
}

// A workgroup takes a cluster of an instance's triangles at a time. Its first lanes set one up each, and then all
// share out the rows. A dispatch of one row of workgroups is for the full meshes, and one of two for the simpler ones.
@compute @workgroup_size(PLANT_ROW_LANES)
fn plant_splat_meshes(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
                      @builtin(local_invocation_index) lane: u32) {
    let level = groups.y - 1u;
    let triangle_count = select(plant_batch.index_counts.x, plant_batch.index_counts.y, level == 1u) / 3u;
    let clusters = (triangle_count + PLANT_LANES - 1u) / PLANT_LANES;
    // Where the hardware draws only the solid parts of its full meshes, their leaves are drawn here, first.
    let shared_count = select(0u, plant_filled.head[1], level == 0u && plant_batch.drawn_index_count < plant_batch.index_counts.x);
    let instance_count = shared_count + plant_filled.head[PLANT_SPLAT_WORD + level];
    for (var task = group.y * groups.x + group.x; task < clusters * instance_count; task += groups.x * groups.y) {
        let instance = task / clusters;
        let is_shared = instance < shared_count;
        let triangle = (task % clusters) * PLANT_LANES + lane + select(0u, plant_batch.drawn_index_count / 3u, is_shared);
        var row_count = 0u;
        let sets_up = lane < PLANT_LANES;
        if sets_up && triangle < triangle_count {
            let listed = plant_filled.listed[select(plant_splat_place(level, instance - shared_count), instance, is_shared)];
            row_count = plant_set_up_triangle(listed, level, level * plant_batch.index_counts.x + 3u * triangle, lane);
        }
        if sets_up {
            plant_row_counts[lane] = row_count;
        }
        workgroupBarrier();
        // Each finds the end of its triangle's rows among those of all, in two steps of eight.
        let eighth = lane / 8u;
        var end = 0u;
        if sets_up {
            for (var i = 8u * eighth; i <= lane; i++) {
                end += plant_row_counts[i];
            }
            plant_partial_ends[lane] = end;
        }
        workgroupBarrier();
        if sets_up {
            for (var i = 0u; i < eighth; i++) {
                end += plant_partial_ends[8u * i + 7u];
            }
            plant_row_ends[lane] = end;
        }
        workgroupBarrier();
        for (var row = lane; row < plant_row_ends[PLANT_LANES - 1u]; row += PLANT_ROW_LANES) {
            var found = 0u;
            for (var step = PLANT_LANES / 2u; step > 0u; step /= 2u) {
                found += select(0u, step, plant_row_ends[found + step - 1u] <= row);
            }
            let bounds = plant_triangles[found].bounds;
            plant_splat_row(plant_triangles[found], (bounds.y >> 16u) + 1u + row - plant_row_ends[found], bounds & vec2u(0xffffu));
        }
        workgroupBarrier();
    }
}

// Draws what that queued, and is dispatched in the same rows. Each lane has the width of a square of the occluders.
@compute @workgroup_size(PLANT_LANES)
fn plant_splat_tiles(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
                     @builtin(local_invocation_index) lane: u32) {
    let count = min(atomicLoad(&plant_queue.counts[4u * plant_batch.entry + 2u * groups.y - 1u]), u32(PLANT_MOST_TILES));
    for (var i = group.y * groups.x + group.x; i < count; i += groups.x * groups.y) {
        let tile = plant_queue.tiles[i];
        let triangle = plant_queue.triangles[tile.x];
        let start = plant_unpack_pixel(tile.y) * PLANT_TILE + vec2u(lane / PLANT_TILE.y * u32(PLANT_SQUARE), lane % PLANT_TILE.y);
        let first = max(start, plant_unpack_pixel(triangle.bounds.x));
        let last = min(start + vec2u(u32(PLANT_SQUARE) - 1u, 0u), plant_unpack_pixel(triangle.bounds.y));
        if all(first <= last) {
            if !plant_pixels_hide(first, last, triangle.distances) {
                plant_splat_row(triangle, first.y, vec2u(first.x, last.x));
            }
        }
    }
}
