// Shades the sea, lakes and rivers, from above and from below, and darkens the banks that they wet.

@group(2) @binding(2) var water_beds: texture_2d<f32>; // See shade.wgsl.
@group(2) @binding(3) var water_samples: texture_2d<u32>;
@group(2) @binding(4) var<storage> bank_levels: array<f32>; // The local height of the water table around the eye.
@group(2) @binding(5) var picture_with_water: texture_storage_2d<rgba16float, write>;

const SPRAY_SLOPE = 0.4; // Water that falls more steeply throws up spray,
const SPRAY_REACH = 4.0; // this many metres around.
const BANK_MAP_SIDE = 128u; // C: BANK_MAP_SIDE

fn height_above_eye(place: vec2f, level: u32) -> f32 {
    return (karst_height(place, level) - karst_terrain.eye_height) * karst_terrain.metres.y;
}

// How much of a mirrored ray the land blocks.
fn land_in_mirror(position: vec3f, direction: vec3f, blur: f32) -> f32 {
    let start = karst_field_point(position);
    let heading = karst_field_direction(direction);
    var blocked = 0.0;
    var run = karst_terrain.scenery / 200.0;
    for (var i = 0; i < 9 && start.y + run * heading.y < karst_terrain.heights.y; i++) {
        let point = start + run * heading;
        if karst_edge_distance(point.xz) > 0.0 {
            let rise = (karst_height(point.xz, karst_terrain.light_level + 1u) - point.y) * karst_terrain.metres.y;
            let above_water = saturate(50.0 * (rise / run + direction.y));
            blocked = max(blocked, smoothstep(-blur, blur, rise / run) * above_water);
        }
        run *= 1.9;
    }
    return blocked;
}

fn water_point(position: vec3f, sample: KarstWaterSample, bed_depth: f32) -> WaterPoint {
    let distance = length(position);
    let place = karst_field_point(position).xz;
    var depth = 1e6;
    if karst_edge_distance(place) > 0.0 {
        let bed = height_above_eye(place, u32(karst_level_at(distance, karst_terrain.height_reach)));
        depth = max(select(karst_sea_depth(place, bed), position.y - bed, sample.ahead > 0.0), sample.least_depth);
        // Under the heightfield it is a cave's pool, whose own bed says how deep it is.
        depth = select(depth, bed_depth, KARST_CAVES && depth <= 0.0 && (sample.ahead > 0.0 || karst_gap_square(vec2i(floor(place))) != 0u));
    }
    let facing = max(abs(dot(position, karst_water_normal(sample))) / distance, 1e-4);
    return WaterPoint(position, sample, karst_water_look(position.y), depth, 0.7 * distance * karst_pixel_angle() * pow(facing, -0.55));
}

// A river lies in a bed that the shadow maps are too coarse to have, and often under trees.
fn water_light(point: WaterPoint) -> KarstLightShares {
    if point.sample.ahead > 0.0 {
        return karst_light_shares(point.position, vec3f(0.0, 1.0, 0.0), KARST_SOLID_DIMMING);
    }
    return KarstLightShares(karst_sun_visibility(point.position), 1.0, karst_daylight_at(point.position, vec3f(0.0)));
}

// The sky, its clouds and the hills, in a direction from the surface.
fn surroundings(position: vec3f, direction: vec3f, alpha: f32) -> vec3f {
    var sky = karst_sky_radiance(direction, alpha);
    sky = mix(karst_add_clouds(sky, direction, 2.0 * alpha), sky, saturate(5.0 * alpha));
    let land = land_in_mirror(position, direction, alpha + 0.01);
    return mix(sky, vec3f(0.55, 0.7, 0.75) * KARST_LAND_ALBEDO * karst_daylight() / KARST_PI, land);
}

// The bed as the waves bend the view of it, unless that would show something out of the water.
fn refracted_bed(pixel: vec2f, bed: vec4f, point: WaterPoint, waves: Waves) -> vec4f {
    let bend = karst_on_screen(point.position + 0.6 * min(bed.a, 1.5) * vec3f(waves.slope.x, 0.0, waves.slope.y)).xy
        - karst_on_screen(point.position).xy;
    let bent = textureLoad(water_beds, karst_nearest_pixel(pixel + bend), 0);
    return select(bed, bent, bent.a > 0.5 * bed.a && bent.a < 2.0 * bed.a);
}

// `bed` is its colour, and the metres of water over it.
fn water_color(point: WaterPoint, waves: Waves, bed: vec4f) -> vec3f {
    let position = point.position;
    let distance = length(position);
    let direction = position / distance;
    let to_sun = karst_frame.sky.sun_direction;
    let light = water_light(point);
    let from_below = karst_eye_is_submerged();
    let level = karst_water_normal(point.sample);

    // From a low angle one sees mostly the sides of waves that face the eye, which mirror higher, darker sky.
    let normal = normalize(waves.normal - direction * waves.alpha * (1.0 + direction.y));
    // From below, the whole sky is in a window overhead. Outside that this is zero, and the surface mirrors the depths.
    let escaping = refract(direction, -waves.normal, 1.0 / KARST_WATER_REFRACTION);
    // A pixel takes one ray, so that follows calmer water than the waves, which would break the image up altogether.
    let calmer = reflect(direction, normalize(waves.normal + 2.0 * level));
    let mirrored = mix(reflect(direction, normal), calmer, 0.8 * point.look.inland);
    let outward = select(mirrored, escaping + vec3f(1e-3), from_below);
    let outside = light.daylight * surroundings(position, normalize(vec3f(outward.x, abs(outward.y), outward.z)), waves.alpha);
    let seen = karst_screen_reflection(position, vec3f(calmer.x, select(1.0, -1.0, from_below) * abs(calmer.y), calmer.z));
    let sureness = seen.a * saturate(1.0 - 3.0 * waves.alpha);
    let glow = light.daylight * karst_water_glow(point.look, light.sun);
    let sun_on_foam = light.sun * saturate(dot(to_sun, normalize(waves.normal + vec3f(0.0, 1.0, 0.0))) + 0.1);
    // Light wanders about in foam, and loses much of the sky's blue to what it picks up from around.
    let ambient = light.daylight * karst_ambient(normal, KARST_LAND_ALBEDO, light.sun, light.sky);
    let foam = waves.foam_albedo * (mix(ambient, vec3f(karst_luminance(ambient)), 0.5) + 0.9 * karst_frame.sky.sunlight * sun_on_foam) / KARST_PI;
    if from_below {
        let sun = karst_frame.sky.sunlight * light.sun * 0.05 * karst_phase(dot(escaping, to_sun), 0.93);
        let window = 1.0 - karst_grazing(dot(escaping, waves.normal));
        let depths = mix(2.0 * glow, seen.rgb, sureness) * (1.0 + 3.0 * dot(waves.slope, direction.xz));
        return mix(mix(max(depths, vec3f(0.0)), (outside + sun) / (KARST_WATER_REFRACTION * KARST_WATER_REFRACTION), window), 0.5 * foam, waves.foam);
    }

    let downward = -dot(refract(direction, waves.normal, KARST_WATER_REFRACTION), level);
    // Where the bed is shown as it was drawn, a glancing ray would find a distant shoal that it never really reaches.
    let depth = mix(max(bed.a, min(point.depth, 1e3)), bed.a, smoothstep(0.05, 0.2, -dot(direction, level)));
    let path = depth * (1.0 + 1.0 / max(downward, 0.3)) / point.look.clarity;
    let murk = 1.0 - exp(-1.5 * path);
    let caustics = 1.0 + 0.7 * waves.focus * light.sun * saturate(4.0 * bed.a) * exp(-0.4 * bed.a);
    // The sea's bed was darkened as it was lit.
    let soaked = select(1.0, 1.0 - KARST_WET_DARKENING, point.sample.ahead > 0.0);
    let body = bed.rgb * soaked * caustics * exp(-point.look.absorption * path) + glow * murk;

    // Ripples too small to show turn some of a distant lake or river to the sky, from whatever angle it is seen.
    let pixel_width = distance * karst_pixel_angle();
    let head_on = 0.02 + point.look.inland * (0.07 * saturate(0.6 * pixel_width) + 0.06 * waves.ruffle * saturate(5.0 * pixel_width));
    let fresnel = mix(head_on, 1.0, karst_grazing(-dot(direction, normal)));
    let glitter = karst_highlight(waves.normal, -direction, to_sun, waves.alpha)
        * mix(0.02, 1.0, karst_grazing(-dot(direction, normalize(to_sun - direction))));
    let lamps = karst_lamplight(position, KarstSurface(mix(point.look.color * murk, vec3f(waves.foam_albedo), waves.foam), waves.normal,
                                                       sqrt(waves.alpha), 0.0, 1.0, vec3f(0.0)), 0.0, light.daylight);
    let water = mix(body, mix(outside, seen.rgb, sureness), fresnel) + karst_frame.sky.sunlight * light.sun * glitter;
    let shore = 0.03 + 0.2 * pixel_width;
    return mix(bed.rgb * soaked, mix(water, foam, waves.foam) + lamps, saturate(max(bed.a / shore, 4.0 * point.sample.least_depth)));
}

// How wet the ground is beside a lake or a river near the eye, from 0 to 1.
fn bank_wetness(position: vec3f) -> f32 {
    let point = karst_field_point(position);
    let texel = (point.xz - vec2f(karst_frame.bank_corner - karst_terrain.origin)) / karst_frame.bank_step;
    // The map follows the eye in steps of an eighth of its side.
    let reach = length(karst_field_direction(position).xz) / (karst_frame.bank_step * f32(BANK_MAP_SIDE));
    if reach >= 0.42 || any(texel < vec2f(0.0)) || any(texel >= vec2f(f32(BANK_MAP_SIDE - 1u))) {
        return 0.0;
    }
    let south = u32(texel.y) * BANK_MAP_SIDE + u32(texel.x);
    let north = south + BANK_MAP_SIDE;
    let levels = vec4f(bank_levels[south], bank_levels[south + 1u], bank_levels[north], bank_levels[north + 1u]);
    let shares = select(vec4f(0.0), karst_corner_shares(fract(texel)), levels > vec4f(-1e30));
    let known = dot(shares, vec4f(1.0));
    if known <= 1e-4 {
        return 0.0;
    }
    let above = (point.y - dot(shares, levels) / known) * karst_terrain.metres.y;
    let ragged = tiled_noise(position.xz + karst_frame.wave_origin, length(position) * karst_pixel_angle(), vec2f(1.0, 0.0) / 16.0, 0.0).z;
    // Far below the table is a dry cave.
    return smoothstep(-0.6, -0.3, above) * (1.0 - smoothstep(0.08, 0.24, above + 0.035 * ragged)) * saturate(2.0 * known)
        * (1.0 - smoothstep(0.25, 0.42, reach));
}

// For an eye under water: the light that the surface gathers into a net on what is near, as a factor.
fn caustics_from_within(position: vec3f) -> f32 {
    let at = position.xz + karst_frame.wave_origin;
    let width = 0.05 + 2.0 * length(position) * karst_pixel_angle();
    let focus = tiled_noise(at, width, vec2f(1.0, 0.0) / 16.0, karst_frame.time / 40.0).w
        + tiled_noise(at, width, vec2f(-1.0, 1.0) / 16.0, karst_frame.time / 30.0).w;
    let strength = exp(-0.12 * length(position)) * saturate(karst_frame.eye_depth - position.y);
    return 1.0 + 0.9 * strength * (0.55 - min(abs(focus), 0.7)) * saturate(4.0 * karst_frame.sky.sun_direction.y) * karst_daylight_at(position, vec3f(0.0));
}

// The nearest water in a pixel. For the sea it is all zero.
fn nearest_water(pixel: vec2u, to_sea: f32) -> KarstWaterSample {
    let sample = karst_water_sample(water_samples, pixel, KARST_ANY_SAMPLE);
    if sample.ahead < to_sea {
        return sample;
    }
    return KarstWaterSample();
}

// Pixels around one at this distance within which a fall throws spray over it.
fn spray_radius(ahead: f32) -> f32 {
    return min(SPRAY_REACH / (ahead * karst_pixel_angle()), 0.3 * karst_frame.size.y);
}

// How much of a fall there is at a point of a spiral around a pixel, which lies more below it than above. `along` runs
// from 0 to 1.
fn fall_near(pixel: vec2f, ahead: f32, along: f32, angle: f32) -> f32 {
    let tap = pixel + spray_radius(ahead) * along * vec2f(cos(angle), sin(angle) + 0.35);
    let water = karst_water_sample(water_samples, karst_nearest_pixel(tap), 1u);
    return smoothstep(SPRAY_SLOPE, 2.0 * SPRAY_SLOPE, water.slope) * saturate(2.0 - abs(water.ahead - ahead) / SPRAY_REACH);
}

// The share of a pixel that spray hides.
fn spray_before(pixel: vec2f, ray: vec3f, ahead: f32) -> f32 {
    let pixel_width = ahead * karst_pixel_angle();
    let radius = spray_radius(ahead);
    if radius < 2.0 {
        return 0.0;
    }
    // Each pixel turns the spiral of taps by its own angle, and the grain that this leaves reads as droplets.
    let seed = (u32(pixel.x) * 0x9E3779B1u) ^ (u32(pixel.y) * 0x85EBCA77u);
    let turn = fract(f32(((seed ^ (seed >> 15u)) * 0x2C1B3C6Du) >> 16u) / 65536.0 + 7.0 * karst_frame.time);
    var falls = 0.0;
    for (var i = 0.0; i < 12.0; i += 1.0) {
        falls += fall_near(pixel, ahead, (i + turn) / 12.0, 2.4 * i + 2.0 * KARST_PI * turn) / 12.0;
    }
    if falls == 0.0 {
        return 0.0;
    }
    let position = ray * ahead;
    let across = position.x + position.z + karst_frame.wave_origin.x + karst_frame.wave_origin.y;
    let billows = tiled_noise(vec2f(across, position.y), 0.15 + pixel_width, vec2f(1.0, 0.0) / 64.0, karst_frame.time / 80.0).w;
    return 1.0 - exp(-falls * max(1.0 + 0.6 * billows, 0.1) * saturate(radius / 6.0));
}

fn add_spray(color: vec4f, pixel: vec2f, ray: vec3f, ahead: f32) -> vec4f {
    let spray = spray_before(pixel, ray, ahead);
    if spray == 0.0 {
        return color;
    }
    let position = ray * ahead;
    let sun = karst_sun_visibility(position);
    let ambient = karst_daylight_at(position, vec3f(0.0)) * karst_ambient(vec3f(0.0, 1.0, 0.0), KARST_LAND_ALBEDO, sun, 1.0);
    let lit = 0.7 * (mix(ambient, vec3f(karst_luminance(ambient)), 0.5) + 0.5 * karst_frame.sky.sunlight * sun) / KARST_PI;
    return vec4f(mix(color.rgb, color.a * karst_seen_from_eye(lit, position), spray), color.a);
}

var<workgroup> is_near_fall: atomic<u32>; // Several lanes may set it at once.

// Fills what the opaque passes left open of each pixel that looks into water, or out of it.
@compute @workgroup_size(8, 8)
fn draw_water(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pixel = vec2f(id.xy) + 0.5;
    // Most of a picture is far from any fall. The workgroup finds that out with one tap for each of its pixels.
    let ahead = karst_opaque_distance(pixel);
    if karst_frame.water_triangles != 0u && spray_radius(ahead) >= 2.0 {
        if fall_near(pixel, ahead, sqrt((f32(lane * 37u % 64u) + 0.5) / 64.0), 2.4 * f32(lane * 37u % 64u)) > 0.0 {
            atomicStore(&is_near_fall, 1u);
        }
    }
    workgroupBarrier();
    if any(pixel > karst_frame.size) {
        return;
    }
    var color = karst_opaque_color(pixel);
    var ray = karst_pixel_ray(pixel);
    let shown_position = ray * ahead;
    if karst_eye_is_submerged() {
        color = vec4f(color.rgb * caustics_from_within(shown_position), color.a);
    } else if karst_frame.bank_step > 0.0 && color.a > 0.0 {
        color = vec4f(color.rgb * (1.0 - KARST_WET_DARKENING * bank_wetness(shown_position)), color.a);
    }
    let bed = textureLoad(water_beds, id.xy, 0);
    if bed.a > 0.0 && color.a < 0.99 {
        let sample = nearest_water(id.xy, karst_sea_distance(ray));
        var position = ray * sample.ahead;
        if sample.ahead == 0.0 {
            // On the horizon, only some of the pixel's samples look toward the sea.
            let side = select(-1.0, 1.0, karst_frame.sky.sea_height > 0.0);
            ray.y = side * max(side * ray.y, 1e-7);
            position = ray * (max(abs(karst_frame.sky.sea_height), 1e-4) / abs(ray.y));
        }
        let point = water_point(position, sample, bed.a);
        let waves = water_waves(point);
        let water = karst_seen_from_eye(water_color(point, waves, refracted_bed(pixel, bed, point, waves)), position);
        let shown = clamp(karst_add_cursor(water, position), vec3f(0.0), vec3f(6e4));
        color = karst_cover_pixel(color / max(color.a, 1e-6), shown, 1.0 - color.a);
    }
    if atomicLoad(&is_near_fall) != 0u && !karst_eye_is_submerged() {
        color = add_spray(color, pixel, ray, ahead);
    }
    textureStore(picture_with_water, id.xy, color);
}
