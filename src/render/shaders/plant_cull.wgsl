// Unpacks the instances of the tiles in view, and lists each one under its levels of detail, or draws it as a speck.

struct PlantPacked {
    place: u32,
    height: f32,
    traits: u32,
}

struct PlantJob {
    origin: vec3f,
    first: u32,
    count: u32,
    seed: u32,
}

struct PlantLists {
    arguments: array<atomic<u32>, 16>, // Five words for each level's draw.
    listed: array<PlantListed>,
}

@group(2) @binding(3) var<storage> plant_instances: array<PlantPacked>;
@group(2) @binding(4) var<storage> plant_jobs: array<PlantJob>;
@group(2) @binding(5) var<storage, read_write> plant_lists: PlantLists;
@group(2) @binding(6) var<storage, read_write> plant_specks: array<atomic<u32>>;
@group(2) @binding(7) var plant_occluders: texture_2d<f32>;

fn plant_hash(value: u32) -> u32 {
    var bits = (value ^ (value >> 16u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return bits ^ (bits >> 15u);
}

fn plant_list(level: u32, listed: PlantListed, shown: vec2f) {
    if shown.y <= shown.x {
        return;
    }
    // Meshes count instances. Impostors count vertices, as GPUs are slow with so small an instance.
    let counter = 5u * level + u32(level < 2u);
    let step = select(6u, 1u, level < 2u);
    let index = plant_batch.firsts[level] + atomicAdd(&plant_lists.arguments[counter], step) / step;
    if index < plant_batch.firsts[level + 1u] {
        plant_lists.listed[index] = listed;
        plant_lists.listed[index].fade = pack2x16unorm(shown);
    } else {
        atomicSub(&plant_lists.arguments[counter], step);
    }
}

// Each instance differs a little, and so does each stretch of ground: in shade, and from blue-green to yellow.
fn plant_tint(position: vec3f, chance: vec4f) -> u32 {
    let broad = karst_noise((position.xz + karst_frame.eye.xz) / (60.0 + 90.0 * plant_batch.shape.radius), 0.0);
    let shade = 0.2 * (chance.x - 0.5) + 0.025 * broad.w;
    let warmth = (0.26 * chance.y * chance.y * chance.y - 0.065 + 0.03 * broad.z) * mix(0.2, 1.0, plant_batch.shape.translucency);
    return pack4x8unorm(vec4f(0.5 + 0.5 * plant_batch.variation * (shade + vec3f(1.0, 0.3, -0.35) * warmth), 0.0));
}

// Metres of sway at the wind's height. Gusts roll across the ground.
fn plant_wind(position: vec3f) -> vec2f {
    let place = position.xz + karst_frame.wave_origin;
    let phase = dot(place, vec2f(0.37, 0.53));
    let swing = vec2f(sin(plant_batch.wind_phase + phase), cos(0.8 * plant_batch.wind_phase + 1.3 * phase));
    return swing * plant_batch.wind_strength * (0.7 + 0.3 * sin(0.2 * plant_batch.wind_phase - 0.07 * phase));
}

// Turns a mesh into the card that faces the eye, with the nearest of the views that were drawn of it.
fn plant_impostor(mesh: PlantListed, scale: f32, to_eye: vec3f, chance: vec4f) -> PlantListed {
    let axes = mat3x3f(mesh.right / scale, mesh.up / scale, cross(mesh.right, mesh.up) / (scale * scale));
    let seen_from = to_eye * axes;
    let bearing = atan2(seen_from.x, seen_from.z + 1e-6);
    let elevation = asin(saturate(seen_from.y));
    let column = u32(i32(round(bearing * PLANT_IMPOSTOR_VIEWS.x / (2.0 * KARST_PI))) & 7);
    let row = u32(elevation * (PLANT_IMPOSTOR_VIEWS.y - 1.0) / (0.5 * KARST_PI) + 0.35 + 0.3 * chance.z);
    let right = axes * vec3f(cos(bearing), 0.0, -sin(bearing));
    let toward = axes * vec3f(sin(bearing) * cos(elevation), sin(elevation), cos(bearing) * cos(elevation));
    let up = cross(toward, right);

    let span = plant_batch.shape.spans[row].xy * scale;
    let eased = min(2.0 * plant_batch.shape.middle / plant_batch.wind_height, 4.0);
    let wind = unpack2x16float(mesh.detail) * 0.35 * eased * eased * cos(elevation);
    let lean = vec3f(wind.x, 0.0, wind.y);
    var card = mesh;
    card.origin += mesh.up * plant_batch.shape.middle + up * 0.5 * (span.x + span.y) + lean - to_eye * plant_batch.sink * scale;
    card.right = right * plant_batch.shape.half_width * scale;
    card.up = up * 0.5 * (span.y - span.x) + lean;
    let to_sun = plant_batch.to_sun * mat3x3f(right, up, toward);
    card.detail = pack4x8snorm(vec4f(to_sun, 0.0)) | (column << 24u) | (row << 27u);
    return card;
}

// Draws an impostor of a few pixels. A sample is 14 bits of nearness above 18 of surface, so the greatest one wins.
fn plant_draw_speck(card: PlantListed, shown: f32, chance: vec4f) {
    let side = select(1, 2, KARST_SAMPLES > 1);
    let size = karst_frame.size * f32(side);
    let clip = karst_clip_position(card.origin);
    if clip.w < PLANT_NEAREST_SPECK || chance.z > shown {
        return;
    }
    let to_samples = vec2f(0.5, -0.5) * size / clip.w;
    let middle = clip.xy * to_samples + 0.5 * size;
    let right_clip = karst_frame.view_projection * vec4f(card.right, 0.0);
    let up_clip = karst_frame.view_projection * vec4f(card.up, 0.0);
    let right = (right_clip.xy - clip.xy * right_clip.w / clip.w) * to_samples;
    let up = (up_clip.xy - clip.xy * up_clip.w / clip.w) * to_samples;
    let to_card = mat2x2f(up.y, -right.y, -up.x, right.x) * (1.0 / (right.x * up.y - up.x * right.y));
    let reach = abs(right) + abs(up);
    let low = max(vec2i(ceil(middle - reach - 0.5)), vec2i(0));
    let high = min(vec2i(floor(middle + reach - 0.5)), vec2i(size) - 1);

    let level = clamp(log2(64.0 * inverseSqrt(length(right) * length(up))) - 0.5, 0.0, 4.0);
    let nearness = u32(clamp(16383.0 - PLANT_SPECK_STEPS * log2(clip.w / PLANT_NEAREST_SPECK), 1.0, 16383.0)) << 18u;
    let view = plant_impostor_view(card);
    let elevation = plant_elevation(view.y);
    let tint = 2.0 * unpack4x8unorm(card.tint).rgb;
    let to_sun = unpack4x8snorm(card.detail).xyz;
    for (var y = low.y; y <= high.y; y++) {
        for (var x = low.x; x <= high.x; x++) {
            let corner = to_card * (vec2f(f32(x), f32(y)) + 0.5 - middle);
            let uv = plant_impostor_uv(view, corner);
            let color = textureSampleLevel(plant_impostors, plant_sampler, uv, 0, round(level));
            if color.a >= 0.5 && all(abs(corner) < vec2f(1.0)) {
                let form = textureSampleLevel(plant_impostors, plant_sampler, uv, 1, round(level));
                let surface = saturate(plant_impostor_surface(color.rgb * tint, form, to_sun, elevation));
                let dither = fract(chance.w + 0.618 * f32(x) + 0.382 * f32(2 * y));
                let steps = vec4u(sqrt(surface) * vec4f(31.0, 31.0, 15.0, 15.0) + 0.999 * dither);
                let sample = ((y / side) * i32(karst_frame.size.x) + x / side) * side * side + (y % side) * side + x % side;
                atomicMax(&plant_specks[sample], nearness | (steps.r << 13u) | (steps.g << 8u) | (steps.b << 4u) | steps.a);
            }
        }
    }
}

fn plant_squares_hide(first: vec2i, last: vec2i, depth: f32) -> bool {
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            if textureLoad(plant_occluders, vec2i(x, y), 0).r <= depth {
                return false;
            }
        }
    }
    return true;
}

// Whether all of a sphere is behind what has been drawn so far.
fn plant_is_hidden(middle: vec3f, radius: f32) -> bool {
    let clip = karst_clip_position(middle);
    let nearest = clip.w - radius;
    if plant_batch.occluded == 0u || nearest <= karst_frame.near_distance {
        return false;
    }
    let rows = transpose(karst_frame.view_projection);
    let reach = radius * vec2f(length(rows[0].xyz), length(rows[1].xyz));
    let centre = clip.xy * vec2f(1.0, -1.0);
    let low = min((centre - reach) / nearest, (centre - reach) / (clip.w + radius));
    let high = max((centre + reach) / nearest, (centre + reach) / (clip.w + radius));
    let first = vec2i(saturate(0.5 * low + 0.5) * karst_frame.size) / PLANT_SQUARE;
    let last = vec2i(saturate(0.5 * high + 0.5) * (karst_frame.size - 0.01)) / PLANT_SQUARE;
    let depth = karst_frame.near_distance / nearest;
    for (var y = first.y / PLANT_SQUARE; y <= last.y / PLANT_SQUARE; y++) {
        for (var x = first.x / PLANT_SQUARE; x <= last.x / PLANT_SQUARE; x++) {
            let corner = PLANT_SQUARE * vec2i(x, y);
            if textureLoad(plant_occluders, plant_block_texel(vec2i(x, y)), 0).r <= depth &&
                !plant_squares_hide(max(corner, first), min(corner + PLANT_SQUARE - 1, last), depth) {
                return false;
            }
        }
    }
    return true;
}

// How far to lower an upright instance for its foot to meet the ground all round, as karst_foot_sink() finds it.
fn plant_sink(position: vec3f, height: f32, scale: f32) -> f32 {
    let reach = scale * plant_batch.foot.reach;
    let distance = length(position);
    if distance >= 2000.0 * reach { // Any gap is under a pixel.
        return 0.0;
    }
    let level = u32(karst_level_at(distance, karst_terrain.height_reach));
    var lowest = height;
    for (var bearing = 0.0; bearing < 1.9 * KARST_PI; bearing += 0.25 * KARST_PI) {
        let point = position + reach * vec3f(sin(bearing), 0.0, cos(bearing));
        lowest = min(lowest, karst_height(karst_field_point(point).xz, level));
    }
    return clamp((height - lowest) * plant_batch.height_scale - scale * plant_batch.foot.depth, 0.0, scale * plant_batch.foot.deepest);
}

struct PlantSighting {
    mesh: PlantListed,
    middle: vec3f,
    shown: f32, // 0 when it was culled.
    chance: vec4f,
    passed: vec2f, // How far each mesh has faded into the next level.
    scale: f32,
    distance: f32,
}

// One lane's instance, if it is in sight and has a part in the full mesh, or else in the later levels.
fn plant_sight(index: u32, lane: u32, full: bool) -> PlantSighting {
    if index >= plant_batch.job_count || lane >= plant_jobs[index].count {
        return PlantSighting();
    }
    let job = plant_jobs[index];
    let packed = plant_instances[job.first + lane];
    let along = (vec2f(f32(packed.place & 0xffffu), f32(packed.place >> 16u)) - 2048.0) / 32768.0;
    let ground = job.origin + along.x * plant_batch.east + along.y * plant_batch.north
        + vec3f(0.0, packed.height * plant_batch.height_scale, 0.0);
    let scale = mix(plant_batch.scales.x, plant_batch.scales.y, f32((packed.traits >> 16u) & 255u) / 255.0);
    let position = ground - vec3f(0.0, plant_sink(ground, packed.height, scale), 0.0);
    let middle = position + vec3f(0.0, scale * plant_batch.shape.middle, 0.0);
    let distance = select(length(middle), plant_batch.fixed_distance, plant_batch.fixed_distance > 0.0);
    let passed = saturate((distance / plant_batch.ends.xy - 1.0) / (PLANT_FADE - 1.0));
    if passed.x == f32(full) {
        return PlantSighting();
    }
    let radius = scale * (plant_batch.shape.radius + f32(plant_batch.aligned) * abs(plant_batch.shape.middle)) + plant_batch.sway;
    var clearance = 0.0;
    for (var side = 0; side < 6; side++) {
        clearance = min(clearance, dot(plant_batch.planes[side], vec4f(middle, 1.0)));
    }
    let chance = unpack4x8unorm(plant_hash(packed.traits ^ plant_hash(job.seed)));
    // They drop out one by one, so that the draw distance is no line.
    let shown = saturate(8.0 * (mix(0.55, 1.0, chance.w * chance.w) - length(middle) / plant_batch.draw_distance));
    if clearance < -radius || shown <= 0.0 || plant_is_hidden(middle, radius) {
        return PlantSighting();
    }

    var up = vec3f(0.0, 1.0, 0.0);
    if plant_batch.aligned != 0u {
        up = karst_normal(karst_field_point(position).xz, length(position));
    }
    let yaw = f32(packed.traits & 0xffffu) * 2.0 * KARST_PI / 65536.0;
    let right = normalize(cross(up, karst_turn(vec3f(sin(yaw), 0.0, cos(yaw)))));
    let mesh = PlantListed(position, plant_tint(position, chance), right * scale, 0u, up * scale,
                           pack2x16float(plant_wind(position)));
    return PlantSighting(mesh, middle, shown, chance, passed, scale, distance);
}

// The full meshes are drawn before the rest is culled, since among trees they hide most of it.
@compute @workgroup_size(256)
fn plant_cull_near(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
                   @builtin(local_invocation_index) lane: u32) {
    let index = group.y * groups.x + group.x;
    if index == 0u && lane == 0u {
        atomicStore(&plant_lists.arguments[0], plant_batch.index_counts.x);
    }
    let seen = plant_sight(index, lane, true);
    plant_list(0u, seen.mesh, vec2f(seen.passed.x, seen.shown));
}

@compute @workgroup_size(256)
fn plant_cull_far(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
                  @builtin(local_invocation_index) lane: u32) {
    let index = group.y * groups.x + group.x;
    if index == 0u && lane == 0u {
        atomicStore(&plant_lists.arguments[5], plant_batch.index_counts.y);
        atomicStore(&plant_lists.arguments[7], plant_batch.index_counts.x);
        atomicStore(&plant_lists.arguments[11], 1u);
    }
    let seen = plant_sight(index, lane, false);
    plant_list(1u, seen.mesh, vec2f(seen.passed.y, min(seen.passed.x, seen.shown)));
    if seen.passed.y > 0.0 {
        let to_eye = select(-normalize(seen.middle), plant_batch.to_light, plant_batch.fixed_distance > 0.0);
        let card = plant_impostor(seen.mesh, seen.scale, to_eye, seen.chance);
        if seen.distance > plant_batch.ends.z {
            plant_draw_speck(card, seen.shown, seen.chance);
        } else {
            plant_list(2u, card, vec2f(0.0, min(seen.passed.y, seen.shown)));
        }
    }
}

var<workgroup> plant_distances: array<f32, 256>;

// Puts the full meshes in order from near to far, so that the depth test spares the shading of hidden leaves.
@compute @workgroup_size(256)
fn plant_sort_near(@builtin(local_invocation_index) lane: u32) {
    let count = min(atomicLoad(&plant_lists.arguments[1]), 256u);
    let listed = plant_lists.listed[select(0u, lane, lane < count)];
    let distance = dot(listed.origin, listed.origin);
    plant_distances[lane] = distance;
    storageBarrier();
    workgroupBarrier();
    if lane < count {
        var rank = 0u;
        for (var other = 0u; other < count; other++) {
            rank += u32(plant_distances[other] < plant_distances[lane] || (plant_distances[other] == plant_distances[lane] && other < lane));
        }
        plant_lists.listed[rank] = listed;
    }
}
