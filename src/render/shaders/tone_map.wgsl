// Meters the picture, lays the transparent step over it, and maps its tones.

@group(1) @binding(0) var opaque_layer: texture_2d<f32>;
@group(1) @binding(1) var transparent_layer: texture_2d<f32>;
@group(1) @binding(2) var mapped_picture: texture_storage_2d<rgba16float, write>;
@group(1) @binding(3) var<storage, read_write> adapted_stops: f32; // Kept from frame to frame.

const METER_SIDE = 16u; // Lanes, each of which reads 4 by 4 places.
const METER_LANES = METER_SIDE * METER_SIDE;
// A picture is left alone while it is as bright as level ground with an albedo between these would be in open daylight.
const METER_ALBEDOS = vec2f(0.12, 0.46);

var<workgroup> metered: array<vec2f, METER_LANES>;

// Finds the geometric mean of the picture's light, in which its middle counts for most.
@compute @workgroup_size(METER_LANES)
fn meter_light(@builtin(local_invocation_index) lane: u32) {
    let open_ground = karst_luminance(karst_daylight()) / KARST_PI + 1e-9;
    var sum = vec2f(0.0);
    for (var i = 0u; i < 16u; i++) {
        let place = (vec2f(4u * vec2u(lane % METER_SIDE, lane / METER_SIDE) + vec2u(i % 4u, i / 4u)) + 0.5) / f32(4u * METER_SIDE);
        let color = textureLoad(opaque_layer, vec2u(place * karst_frame.size), 0);
        let albedo = karst_luminance(color.rgb) / (max(color.a, 1e-6) * open_ground);
        sum += color.a * (1.0 - length(place - 0.5)) * vec2f(log2(clamp(albedo, 0.02, 2.0)), 1.0);
    }
    metered[lane] = sum;
    for (var half = METER_LANES / 2u; half > 0u; half /= 2u) {
        workgroupBarrier();
        if lane < half {
            metered[lane] += metered[lane + half];
        }
    }
    if lane == 0u {
        let mean = metered[0].x / max(metered[0].y, 1e-6);
        let wanted = 0.8 * (clamp(mean, log2(METER_ALBEDOS.x), log2(METER_ALBEDOS.y)) - mean);
        adapted_stops = mix(adapted_stops, select(0.0, clamp(wanted, -1.1, 1.1), metered[0].y > 0.0), karst_frame.adaptation);
    }
}

// Opening up for the shade spares what is bright already, so that the sky keeps its colour, and the deepest shadows, so
// that the picture keeps its contrast.
fn adapt(light: vec3f) -> vec3f {
    let stops = select(adapted_stops, 0.0, karst_frame.adaptation < 0.0);
    let luminance = karst_luminance(light);
    return light * exp2(stops * select(1.0, 1.3 * luminance / ((luminance + 0.025) * (1.0 + 2.0 * luminance)), stops > 0.0));
}

// Like film: a toe for contrast, a long shoulder, and colours that keep some of their hue until they are very bright.
fn tone_map(light: vec3f) -> vec3f {
    let mixed = mix(light, vec3f(karst_luminance(light)), 0.06);
    let peak = max(max(mixed.r, mixed.g), max(mixed.b, 1e-6));
    let raised = vec4f(mixed, peak) * sqrt(vec4f(mixed, peak) + 0.08);
    let curved = min(1.03 * raised / (raised + 0.375), vec4f(1.0));
    return mix(curved.rgb, mixed * curved.a / peak, 0.25 / (1.0 + 0.004 * peak * peak));
}

@compute @workgroup_size(8, 8)
fn map_tones(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(mapped_picture)) {
        return;
    }
    var color = textureLoad(opaque_layer, id.xy, 0);
    if karst_frame.has_transparent != 0u {
        let over = clamp(textureLoad(transparent_layer, id.xy, 0), vec4f(0.0), vec4f(6e4, 6e4, 6e4, 1.0));
        color = min(over + (1.0 - over.a) * color, vec4f(6e4));
    }
    if karst_frame.tone_map != 0u {
        let cover = select(1.0, color.a, color.a > 0.0);
        color = vec4f(cover * tone_map(adapt(color.rgb / cover)), color.a);
    }
    textureStore(mapped_picture, id.xy, color);
}
