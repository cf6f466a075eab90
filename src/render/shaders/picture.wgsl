// What the passes after the opaque ones read of the picture so far.

@group(2) @binding(0) var karst_opaque_picture: texture_2d<f32>; // Linear and premultiplied, with its air.
@group(2) @binding(1) var karst_opaque_distances: texture_2d<f32>; // Metres ahead, or 0 for the background.

const KARST_MIRROR_STEPS = 32;

fn karst_nearest_pixel(pixel: vec2f) -> vec2u {
    return vec2u(clamp(pixel, vec2f(0.0), karst_frame.size - 1.0));
}

fn karst_opaque_color(pixel: vec2f) -> vec4f {
    return textureLoad(karst_opaque_picture, karst_nearest_pixel(pixel), 0);
}

// Metres along the camera's axis; 1e12 for the background.
fn karst_opaque_distance(pixel: vec2f) -> f32 {
    let ahead = textureLoad(karst_opaque_distances, karst_nearest_pixel(pixel), 0).r;
    return select(1e12, ahead, ahead > 0.0);
}

// A position's pixel, and 1 over its distance ahead. All three are linear along a line's image.
fn karst_on_screen(position: vec3f) -> vec3f {
    let clip = karst_clip_position(position);
    return vec3f((0.5 + vec2f(0.5, -0.5) * clip.xy / clip.w) * karst_frame.size, 1.0 / clip.w);
}

// What a ray from a position meets in the picture, and in alpha how sure that is: 0 where it meets nothing in view.
fn karst_screen_reflection(position: vec3f, direction: vec3f) -> vec4f {
    let start = karst_on_screen(position);
    let approach = -karst_clip_position(direction).w * start.z;
    let whole = karst_on_screen(position + direction * select(200.0 / start.z, 0.9 / approach, approach > 0.0045)) - start;
    let to_edge = (select(vec2f(0.0), karst_frame.size, whole.xy > vec2f(0.0)) - start.xy) / (whole.xy + 1e-9);
    let span = whole * saturate(min(to_edge.x, to_edge.y));
    var before = 0.0;
    for (var i = 1; i <= KARST_MIRROR_STEPS; i++) {
        var after = f32(i * (i + 8)) / f32(KARST_MIRROR_STEPS * (KARST_MIRROR_STEPS + 8));
        let next = after;
        let point = start + after * span;
        let ahead = karst_opaque_distance(point.xy);
        // The ray is now behind what shows here, and was not yet far behind it a step ago.
        if ahead * point.z < 1.0 && 1.15 * ahead * max(start.z + before * span.z, point.z) > 1.0 {
            for (var halving = 0; halving < 4; halving++) {
                let middle = start + 0.5 * (before + after) * span;
                if karst_opaque_distance(middle.xy) * middle.z < 1.0 {
                    after = 0.5 * (before + after);
                } else {
                    before = 0.5 * (before + after);
                }
            }
            let hit = (start + after * span).xy;
            let color = karst_opaque_color(hit);
            if color.a > 0.5 {
                let margin = min(hit, karst_frame.size - hit) / karst_frame.size.y;
                return vec4f(color.rgb / color.a, saturate(12.0 * margin.y) * saturate(0.3 + 20.0 * margin.x));
            }
        }
        before = next;
    }
    return vec4f(0.0);
}
