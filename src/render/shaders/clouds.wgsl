// Cumulus clouds: one layer around a round Earth, too far off to move with the eye. Lengths are in units of the height
// of its base, and the eye is at the origin.

const KARST_CLOUD_DEPTH = 0.75; // Of the layer.
const KARST_CLOUD_CURVATURE = 1.0 / 900.0;
const KARST_CLOUD_EXTINCTION = 42.0;
const KARST_CLOUD_STEPS = 64;

// How far a ray goes to a height.
fn karst_cloud_distance(direction: vec3f, height: f32) -> f32 {
    return 2.0 * height / (direction.y + sqrt(direction.y * direction.y + 2.0 * height * KARST_CLOUD_CURVATURE));
}

// A point in the moving air, with its height above the base.
fn karst_cloud_point(direction: vec3f, distance: f32) -> vec3f {
    let height = distance * (direction.y + 0.5 * distance * KARST_CLOUD_CURVATURE) - 1.0;
    return vec3f(direction.x * distance + 8.2 + karst_frame.time / 150.0, height, direction.z * distance + 11.0);
}

// Above 0 inside the smooth body of a cloud: a dome on a flat base. `width` is that of the ray there.
fn karst_cloud_body(point: vec3f, width: f32) -> f32 {
    let weather = karst_noise(point.xz / 57.0, width / 57.0).z;
    let cells = karst_noise((point.xz + 0.2 * point.y) / 8.0, max(width, 0.07) / 8.0).z;
    let rise = max(point.y - 0.1, 0.0) / KARST_CLOUD_DEPTH;
    let under = max(0.15 - point.y, 0.0);
    let cover = mix(-2.45, 2.4, karst_frame.sky.clouds) + 0.35 * weather + 0.95 * cells;
    return cover / sqrt(1.0 + 0.1 * cover * cover) - rise * (0.5 + 3.4 * rise) - 90.0 * under * under;
}

// What turbulence adds to the body: round billows with creases between them. Each octave reads the flat noise through
// another tilted plane, so that together they vary along every axis.
fn karst_cloud_billows(point: vec3f, width: f32) -> f32 {
    let large = karst_noise((point.xz + point.y * vec2f(0.9, 0.5)) / 5.0, width / 5.0).z;
    let middling = karst_noise((point.zx * vec2f(1.0, 0.6) + point.y * vec2f(-0.5, 1.0)) / 2.1, width / 2.1).z;
    let swirled = point + 0.02 * vec3f(large, middling, -middling);
    let small = karst_noise((swirled.xz * vec2f(-1.0, 0.7) + swirled.y * vec2f(0.4, -0.9)) / 1.9, width / 1.9).w
        + karst_noise((swirled.zx * vec2f(0.8, 1.0) + swirled.y * vec2f(0.7, -0.6)) / 1.3, width / 1.3).w;
    return 0.4 * abs(large) + 0.26 * abs(middling) + 0.1 * abs(small) - 0.62;
}

// The light that leaves a point for the eye, given about how much cloud lies between it and the sun.
fn karst_cloud_radiance(direction: vec3f, optical_depth: f32, height: f32) -> vec3f {
    let sky = karst_frame.sky;
    // Light that has scattered once makes the silver lining. That which has scattered many times goes deeper.
    let once = 0.55 * karst_phase(dot(direction, sky.sun_direction), 0.65) * exp(-0.6 * optical_depth);
    let often = 0.27 / (1.0 + 0.2 * optical_depth);
    let ambient = 0.2 * karst_sky_irradiance(vec3f(0.0, 1.0, 0.0)) + 0.17 * sky.horizon;
    return sky.sunlight * (once + often) + ambient * mix(0.8, 1.15, saturate(3.0 * height));
}

// The share of a cloud that shows through the air in front of it.
fn karst_cloud_clarity(direction: vec3f, distance: f32) -> f32 {
    return exp(-0.04 * distance) * smoothstep(0.0, 0.05, direction.y);
}

// A quick, flat likeness of the clouds, for reflections. `angle` is the width of the ray, in radians.
fn karst_add_clouds(clear: vec3f, direction: vec3f, angle: f32) -> vec3f {
    if karst_frame.sky.clouds <= 0.0 || direction.y <= 0.0 {
        return clear;
    }
    let distance = karst_cloud_distance(direction, 1.17);
    let body = max(karst_cloud_body(karst_cloud_point(direction, distance), angle * distance), 0.0);
    let color = karst_cloud_radiance(direction, 6.0 * body, 0.2);
    return mix(clear, color, smoothstep(0.0, 0.9, body) * karst_cloud_clarity(direction, distance));
}

// Marches through the layer: in long strides where the nearest cloud is far, and in short steps through its skin.
// Alpha is the share of the sky behind that shows.
fn karst_march_clouds(clear: vec3f, direction: vec3f) -> vec4f {
    if karst_frame.sky.clouds <= 0.0 || direction.y <= 0.0 {
        return vec4f(clear, 1.0);
    }
    let start = karst_cloud_distance(direction, 1.0);
    let end = karst_cloud_distance(direction, 1.0 + KARST_CLOUD_DEPTH);
    let to_sun = karst_frame.sky.sun_direction;
    let width = 1.5 * karst_pixel_angle() * start;
    let shortest = max(0.009 * start / sqrt(sqrt(start)), 1.5 * width);
    // Neighbouring rays start apart, which turns the steps' slices into a fine grain.
    let bits = dot(bitcast<vec3u>(direction), vec3u(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u));
    var distance = start + f32(((bits ^ (bits >> 15u)) * 0x2c1b3c6du) >> 24u) / 128.0 * shortest;
    var light = vec3f(0.0);
    var seen = 1.0;
    var before = -1.0;
    var stride = 0.0;
    for (var i = 0; i < KARST_CLOUD_STEPS && distance < end && seen > 0.02; i++) {
        let point = karst_cloud_point(direction, distance);
        var depth = karst_cloud_body(point, width);
        var billows = 0.0;
        if depth > -0.8 {
            billows = karst_cloud_billows(point, width);
        }
        depth += billows;
        let deepest = max(depth, before);
        if deepest > 0.0 {
            // The mean density over the last step, with the share of it that lay inside, which keeps steps from showing.
            let inside = deepest / (deepest - min(min(depth, before), 0.0));
            let density = min(0.5 * (max(depth, 0.0) + max(before, 0.0)) * 1.7, 1.5) * inside;
            let opacity = 1.0 - exp(-KARST_CLOUD_EXTINCTION * density * stride);
            let near = point + 0.05 * to_sun;
            let toward_sun = vec3f(karst_cloud_body(near, width) + karst_cloud_billows(near, width),
                                   karst_cloud_body(point + 0.17 * to_sun, width), karst_cloud_body(point + 0.42 * to_sun, width));
            let optical_depth = dot(clamp(toward_sun + vec3f(0.05, 0.1, 0.1), vec3f(0.0), vec3f(1.2)), vec3f(12.0, 8.0, 9.0));
            // Billows stand out into the light, and the creases between them are shaded.
            let color = karst_cloud_radiance(direction, optical_depth, point.y) * (0.98 + mix(0.3, 0.6, saturate(0.05 * optical_depth)) * clamp(billows, -0.6, 0.5));
            light += seen * opacity * mix(clear, color, karst_cloud_clarity(direction, distance));
            seen *= 1.0 - opacity;
        }
        before = depth;
        stride = shortest * (1.0 + 0.04 * f32(i)) + max(-depth, 0.0) * mix(0.15, 0.05, direction.y);
        distance += stride;
    }
    // What little still shows through when the march stops is dropped smoothly.
    let left = saturate((seen - 0.02) / 0.98);
    return vec4f(clear * left + light * (1.0 - left) / max(1.0 - seen, 1e-6), left);
}

// The sun's disc and the glow around it, as a share of its light. `from_sun` is an angle in radians.
fn karst_sun_glare(from_sun: f32) -> f32 {
    let disc = 1.0 - smoothstep(0.0047, 0.0047 + 1.5 * karst_pixel_angle(), from_sun);
    return 60.0 * disc + 0.7 * exp(-70.0 * from_sun);
}

// All that a ray sees which meets nothing.
fn karst_sky_color(direction: vec3f) -> vec3f {
    let glare = karst_sun_glare(length(direction - karst_frame.sky.sun_direction));
    let clear = karst_sky_radiance(direction, 0.0);
    let clouded = karst_march_clouds(clear, direction);
    return clouded.rgb + clouded.a * karst_frame.sky.physical * glare * karst_frame.sky.sunlight;
}
