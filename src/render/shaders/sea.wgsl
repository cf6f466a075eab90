// The sea: a level plane whose waves are only normals, over a bed that fades with depth.

@group(2) @binding(2) var seabed: texture_2d<f32>; // See shade.wgsl.
@group(2) @binding(3) var picture_with_sea: texture_storage_2d<rgba16float, write>;

const SEA_REFRACTION = 0.75;

struct Waves {
    normal: vec3f,
    alpha: f32, // Roughness from the waves that are too small to show.
    churn: vec2f, // Noise for the foam: broad and fine.
}

// `axis` is the tile's own, in tiles a metre. Being whole 8192ths, it fits the wrapping of the eye's place.
fn drifting_noise(at: vec2f, pixel_width: f32, axis: vec2f, seconds_a_tile: f32) -> vec4f {
    let uv = vec2f(dot(at, axis) + karst_frame.time / seconds_a_tile, at.y * axis.x - at.x * axis.y);
    return karst_noise(uv, pixel_width * length(axis));
}

fn sea_waves(position: vec3f, pixel_width: f32, depth: f32) -> Waves {
    let at = position.xz + karst_frame.wave_origin;
    let gusts = karst_noise(at / 2048.0, pixel_width / 2048.0);
    let swell = drifting_noise(at, pixel_width, vec2f(2.0, 1.0) / 512.0, 90.0);
    let chop = drifting_noise(at, pixel_width, vec2f(3.0, -1.0) / 128.0, 36.0);
    let ripples = drifting_noise(at + 0.08 * chop.xy, pixel_width, vec2f(1.0, 0.0) / 8.0, 15.0);
    let wrinkles = drifting_noise(at + 0.03 * ripples.xy, pixel_width, vec2f(1.0, 1.0) / 4.0, 6.0);
    let shelter = 1.0 - 0.45 * exp(-depth / 3.0);
    let strength = karst_frame.sky.sea_waves * shelter * clamp(1.0 + 0.2 * gusts.z + 0.12 * gusts.w, 0.3, 2.0);
    let slope = strength * vec2f(0.05, 0.035) * (0.7 * swell.xy + chop.xy + ripples.xy + 0.9 * wrinkles.xy);
    let hidden = saturate(log2(1.0 + 30.0 * pixel_width) / 8.0);
    return Waves(normalize(vec3f(-slope.x, 1.0, -slope.y)), 0.012 + strength * (0.01 + 0.15 * hidden),
                 vec2f(swell.w, 0.6 * chop.w + 0.6 * ripples.w + 0.7 * wrinkles.w));
}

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

// Breakers that run up the shallows, and lace at the water's edge.
fn sea_foam(depth: f32, churn: vec2f) -> f32 {
    let shallows = depth / (0.05 + 0.9 * karst_frame.sky.sea_waves);
    let breakers = sin(7.0 * sqrt(max(shallows, 0.0)) + 1.1 * karst_frame.time + 0.9 * churn.x);
    let amount = exp(-1.3 * shallows) * (0.62 + 0.38 * breakers) * (1.0 + 0.3 * churn.x);
    // Foam gathers along the noise's zero lines, and so frays into a net as it thins.
    return 0.9 * smoothstep(0.3, 0.9, amount * (1.15 - 0.5 * abs(churn.y))) * saturate(karst_frame.sky.sea_waves * 4.0);
}

// The sea at a position, over a bed of this colour under this much water.
fn sea_color(position: vec3f, bed: vec3f, bed_depth: f32) -> vec3f {
    let distance = length(position);
    let direction = position / distance;
    let sun = karst_sun_visibility(position);
    let place = karst_field_point(position).xz;
    var depth = 1e6;
    if karst_edge_distance(place) > 0.0 {
        let level = u32(karst_level_at(distance, karst_terrain.height_reach));
        depth = max(karst_sea_depth(place, height_above_eye(place, level)), 0.0);
        // Under the heightfield it is a cave's pool, whose own bed says how deep it is.
        depth = select(depth, bed_depth, KARST_CAVES && depth <= 0.0 && karst_gap_square(vec2i(floor(place))) != 0u);
    }
    let daylight = karst_daylight_at(position, vec3f(0.0));
    let waves = sea_waves(position, 0.7 * distance * karst_pixel_angle() * pow(max(-direction.y, 1e-4), -0.55), depth);
    let downward = -refract(direction, waves.normal, SEA_REFRACTION).y;
    let path = bed_depth * (1.0 + 1.0 / max(downward, 0.3)) / karst_frame.sky.sea_clarity;
    let body = bed * exp(-KARST_WATER_ABSORPTION * path) + daylight * karst_water_glow(sun) * (1.0 - exp(-1.5 * path));

    // From a low angle one sees mostly the sides of waves that face the eye, which mirror higher, darker sky.
    let normal = normalize(waves.normal - direction * waves.alpha * (1.0 + direction.y));
    var mirrored = reflect(direction, normal);
    mirrored.y = abs(mirrored.y);
    var mirror = karst_sky_radiance(mirrored, waves.alpha);
    mirror = mix(karst_add_clouds(mirror, mirrored, 2.0 * waves.alpha), mirror, saturate(5.0 * waves.alpha));
    let land = land_in_mirror(position, mirrored, waves.alpha + 0.01);
    mirror = mix(mirror, vec3f(0.4, 0.55, 0.55) * KARST_LAND_ALBEDO * karst_daylight() / KARST_PI, 0.85 * land);
    // A pixel takes one ray, so that follows calmer water than the waves, which would break the image up altogether.
    let calmer = reflect(direction, normalize(waves.normal + vec3f(0.0, 2.0, 0.0)));
    let seen = karst_screen_reflection(position, vec3f(calmer.x, abs(calmer.y), calmer.z));
    mirror = mix(daylight * mirror, seen.rgb, seen.a * saturate(1.0 - 3.0 * waves.alpha));
    let fresnel = mix(0.02, 1.0, karst_grazing(-dot(direction, normal)));
    let halfway = normalize(karst_frame.sky.sun_direction - direction);
    let glitter = karst_highlight(waves.normal, -direction, karst_frame.sky.sun_direction, waves.alpha)
        * mix(0.02, 1.0, karst_grazing(-dot(direction, halfway)));
    let water = mix(body, mirror, fresnel) + karst_frame.sky.sunlight * sun * glitter
        + karst_lamplight(position, KarstSurface(karst_frame.sky.sea_color * (1.0 - exp(-1.5 * path)), waves.normal,
                                                 sqrt(waves.alpha), 0.0, 1.0, vec3f(0.0)), 0.0, daylight);

    let sun_on_foam = sun * saturate(karst_frame.sky.sun_direction.y + 0.1);
    let foam = 0.8 * (daylight * karst_sky_irradiance(normal) + karst_frame.sky.sunlight * sun_on_foam);
    let surf = mix(water, foam / KARST_PI, sea_foam(depth, waves.churn));
    return mix(bed, surf, saturate(bed_depth / (0.03 + 0.2 * distance * karst_pixel_angle())));
}

// Fills what the opaque passes left open of each pixel that looks into the sea.
@compute @workgroup_size(8, 8)
fn draw_sea(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > karst_frame.size) {
        return;
    }
    var color = karst_opaque_color(pixel);
    let bed = textureLoad(seabed, id.xy, 0);
    if bed.a > 0.0 && color.a < 0.99 {
        var ray = karst_pixel_ray(pixel);
        ray.y = min(ray.y, -1e-7); // On the horizon, only some of the pixel's samples look down.
        let position = ray * (min(karst_frame.sky.sea_height, -1e-4) / ray.y);
        let water = karst_seen_from_eye(sea_color(position, bed.rgb, bed.a), position);
        let shown = clamp(karst_add_cursor(water, position), vec3f(0.0), vec3f(6e4));
        color = karst_cover_pixel(color / max(color.a, 1e-6), shown, 1.0 - color.a);
    }
    textureStore(picture_with_sea, id.xy, color);
}
