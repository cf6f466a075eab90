// Contact shadows: what things hide of the sky and the sun within a metre or so, which is finer than any map. They are
// found from the picture's depth, after McGuire, Mara and Luebke, "Scalable Ambient Obscurance", 2012.

@group(2) @binding(2) var contact_output: texture_storage_2d<r32float, write>;
@group(2) @binding(2) var contact_factors: texture_2d<f32>;
@group(2) @binding(3) var shadowed_picture: texture_storage_2d<rgba16float, write>;

const CONTACT_REACH = 240.0; // Metres from the eye.
const CONTACT_SKY_TAPS = 8;
const CONTACT_SUN_STEPS = 7;

fn position_at(pixel: vec2f) -> vec3f {
    return karst_pixel_ray(floor(pixel) + 0.5) * karst_opaque_distance(pixel);
}

// The step to whichever neighbour along an axis is likelier to be on the same surface.
fn tangent_at(pixel: vec2f, position: vec3f, axis: vec2f) -> vec3f {
    let forward = position_at(pixel + axis) - position;
    let backward = position - position_at(pixel - axis);
    let use_forward = dot(forward, forward) < dot(backward, backward);
    return select(backward, forward, any(pixel < axis) || (use_forward && all(pixel + axis < karst_frame.size)));
}

// `jitter` is from 0 to 1.
fn sky_hidden(pixel: vec2f, position: vec3f, normal: vec3f, jitter: f32) -> f32 {
    let distance = length(position);
    let radius = 1.1 + 0.012 * distance;
    let pixels = min(radius / (distance * karst_pixel_angle()), 0.15 * karst_frame.size.y);
    var hidden = 0.0;
    for (var i = 0; i < CONTACT_SKY_TAPS; i++) {
        let along = (f32(i) + jitter) / f32(CONTACT_SKY_TAPS);
        let angle = 2.39996 * (f32(i) + 45.0 * jitter);
        let tap = pixel + (1.5 + pixels * along * along) * vec2f(cos(angle), sin(angle));
        if all(tap >= vec2f(0.0)) && all(tap < karst_frame.size) {
            let offset = position_at(tap) - position;
            let away = length(offset) + 1e-6;
            // Shallow creases, such as those between the ground's triangles, count for nothing.
            let cover = saturate(1.4 * (dot(offset, normal) - 4e-4 * distance) / away - 0.35) * saturate(2.0 - 1.6 * away / radius);
            // What lies lower hides no sky, only other lit ground.
            hidden += cover * mix(0.65, 1.0, smoothstep(-0.2, 0.1, offset.y / away));
        }
    }
    return min(1.7 * hidden / f32(CONTACT_SKY_TAPS), 0.75);
}

// Each step that ends behind something takes some of the sun. So a stone casts a full shadow, and a blade of grass, which
// is thin and lets light through, a faint one.
fn sun_hidden(position: vec3f, normal: vec3f, jitter: f32) -> f32 {
    let distance = length(position);
    let pixel_width = distance * karst_pixel_angle();
    let start = position + normal * (0.004 + 0.5 * pixel_width);
    let reach = min(0.45 + 0.01 * distance, 0.2 * distance);
    var passed = 1.0;
    for (var i = 0; i < CONTACT_SUN_STEPS; i++) {
        let along = (f32(i) + jitter) / f32(CONTACT_SUN_STEPS);
        let point = karst_on_screen(start + karst_frame.sky.sun_direction * (reach * along * (0.3 + 0.7 * along)));
        let behind = 1.0 / point.z - karst_opaque_distance(point.xy);
        if behind > 0.5 * pixel_width && behind < 0.6 * reach && dot(position_at(point.xy) - start, normal) > 0.0 {
            passed *= 1.0 - 0.48 * (1.0 - along * along * along) * saturate(1.6 - 2.0 * behind / reach);
        }
    }
    return 1.0 - passed;
}

// The cosine between a surface and the sun. Ground is lit by its smooth normal, so one of its triangles gets no more sun
// than the slope around it.
fn facing_sun(position: vec3f, normal: vec3f) -> f32 {
    let point = karst_field_point(position);
    let distance = length(position);
    let slope = karst_surface_normal(point.xz, distance);
    let height = karst_height(point.xz, u32(karst_level_at(distance, karst_terrain.height_reach)));
    let nearness = 1.0 - smoothstep(0.6, 1.2, abs(point.y - height) * karst_terrain.metres.y * slope.y);
    let facing = dot(normal, karst_frame.sky.sun_direction);
    return mix(facing, min(facing, dot(slope, karst_frame.sky.sun_direction)), nearness);
}

// The picture no longer tells sunlight from the rest, so this estimates the sun's share of it.
fn share_of_sun(position: vec3f, facing: f32) -> f32 {
    let lifted = position + 0.5 * karst_frame.sky.sun_direction;
    let visible = karst_sun_visibility(lifted) * karst_sun_through_canopy(position, 8.0) * karst_daylight_at(lifted, vec3f(0.0));
    let sun = karst_luminance(karst_frame.sky.sunlight) * visible * saturate(facing + 0.1);
    return sun / (sun + karst_luminance(karst_ambient(vec3f(0.0, 1.0, 0.0), KARST_LAND_ALBEDO, visible, 1.0)) + 1e-9);
}

// Writes the share of its light that each pixel keeps. The taps differ within each square of 3 by 3 pixels.
@compute @workgroup_size(8, 8)
fn find_contacts(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > karst_frame.size) {
        return;
    }
    let position = position_at(pixel);
    let strength = 1.0 - smoothstep(0.4 * CONTACT_REACH, CONTACT_REACH, length(position));
    var kept = 1.0;
    if strength > 0.0 {
        let across = cross(tangent_at(pixel, position, vec2f(1.0, 0.0)), tangent_at(pixel, position, vec2f(0.0, 1.0)));
        let normal = across * inverseSqrt(dot(across, across) + 1e-30) * -sign(dot(across, position));
        let jitter = (f32((id.x % 3u + 3u * (id.y % 3u)) * 4u % 9u) + 0.5) / 9.0;
        let facing = facing_sun(position, normal);
        let sky = sky_hidden(pixel, position, normal, jitter);
        var sun = 0.6 * sky;
        if facing > 0.05 {
            // Where the sun only grazes a surface, its triangles would shade each other one by one.
            sun = max(sun, sun_hidden(position, normal, jitter) * smoothstep(0.05, 0.4, facing));
        }
        if sun > 0.0 {
            kept -= strength * mix(sky, sun, share_of_sun(position, facing));
        }
    }
    textureStore(contact_output, id.xy, vec4f(kept));
}

// Averages each square's factors, and darkens the surface by them, but not the air before it.
@compute @workgroup_size(8, 8)
fn apply_contacts(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > karst_frame.size) {
        return;
    }
    var color = karst_opaque_color(pixel);
    let ahead = karst_opaque_distance(pixel);
    if ahead < CONTACT_REACH {
        var sum = vec2f(0.0);
        for (var i = 0; i < 9; i++) {
            let tap = pixel + vec2f(f32(i % 3 - 1), f32(i / 3 - 1));
            let kept = textureLoad(contact_factors, karst_nearest_pixel(tap), 0).r;
            // Dark pixels count for more, or a lit thing would leave a bright rim on its own shadow.
            let weight = saturate(2.0 - abs(karst_opaque_distance(tap) - ahead) / (0.1 + 0.03 * ahead)) / (0.25 + kept * kept);
            sum += weight * vec2f(kept, 1.0);
        }
        if sum.x < 0.998 * sum.y {
            let air = min(color.a * karst_seen_from_eye(vec3f(0.0), karst_pixel_ray(pixel) * ahead), color.rgb);
            color = vec4f(mix(air, color.rgb, sum.x / sum.y), color.a);
        }
    }
    textureStore(shadowed_picture, id.xy, color);
}
