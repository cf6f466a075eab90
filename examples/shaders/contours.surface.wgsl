// Contour lines, as on a map: the same width on screen at any distance, and every fifth one heavier.
//
// @ignifx surface
// @ignifx uniform interval: f32 = 10 range(0.1, 500) tooltip("Metres of height between lines")
// @ignifx uniform lineWidth: f32 = 1 range(0.5, 4) tooltip("Pixels")
// @ignifx uniform lineColor: vec4<f32> = color(0.2, 0.1, 0.04, 0.85)

// How much of a pixel the lines at whole values cover. They fade out before they crowd together.
fn lines(level: f32, rise: f32, width: f32) -> f32 {
    let pixels = abs(fract(level + 0.5) - 0.5) / rise;
    return saturate(0.5 * width + 0.5 - pixels) * (1.0 - smoothstep(0.15, 0.35, rise));
}

fn composite(input: SurfaceInput, lit: vec3f) -> vec3f {
    let level = input.worldPosition.y / surfaceUniforms.interval;
    // Levels a pixel. dpdx() and dpdy() would do, but they move the file to the slower fragment stage.
    let rise = max(length(vec2f(input.alongX.y, input.alongY.y)) / surfaceUniforms.interval, 1e-6);
    let width = surfaceUniforms.lineWidth;
    let ink = max(0.7 * lines(level, rise, width), lines(level / 5.0, rise / 5.0, 1.8 * width));
    return mix(lit, surfaceUniforms.lineColor.rgb, ink * surfaceUniforms.lineColor.a);
}
