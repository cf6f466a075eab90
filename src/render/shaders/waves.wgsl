// The surface of water: waves from the wind, ripples that the current carries, and foam. All are only normals and colour.

const FLOW_SECONDS = 1.5; // For which a ripple is carried before it fades into another.

// A point on the surface of the sea, a lake or a river.
struct WaterPoint {
    position: vec3f,
    sample: KarstWaterSample,
    look: KarstWaterLook,
    depth: f32, // Straight down.
    pixel_width: f32, // On the surface.
}

struct Waves {
    normal: vec3f,
    slope: vec2f, // Of the waves alone.
    alpha: f32, // Roughness from the waves that are too small to show.
    foam: f32, // The share that it covers.
    foam_albedo: f32,
    ruffle: f32, // From 0 to 1: how much a breeze roughens a lake here.
    focus: f32, // Around 0: how the ripples gather sunlight on the bed.
}

// `axis` is the tile's own, in tiles a metre. Being whole 8192ths, it fits the wrapping of the eye's place.
fn tiled_noise(at: vec2f, pixel_width: f32, axis: vec2f, shift: f32) -> vec4f {
    return karst_noise(vec2f(dot(at, axis) + shift, at.y * axis.x - at.x * axis.y), pixel_width * length(axis));
}

// Two copies of the noise drift with the flow, and each starts again while the other shows: Vlachos, "Water Flow in
// Portal 2", 2010. The last channel is smeared along the flow, for streaks of foam, which `falling` draws out into ropes.
fn carried_noise(at: vec2f, pixel_width: f32, flow: vec2f, stagger: f32, falling: f32) -> vec4f {
    var sum = vec4f(0.0);
    var power = 0.0;
    for (var copy = 0; copy < 2; copy++) {
        let cycles = karst_frame.time / FLOW_SECONDS + stagger + 0.5 * f32(copy);
        let start = at - flow * (FLOW_SECONDS * (fract(cycles) - 0.5));
        let shift = fract(0.382 * floor(cycles)) + 0.19 * f32(copy);
        let broad = tiled_noise(start, pixel_width, vec2f(2.0, 1.0) / 32.0, shift);
        let fine = tiled_noise(start + 0.04 * broad.xy, pixel_width, vec2f(1.0, -1.0) / 8.0, shift);
        var trail = 0.0;
        for (var i = 1; i <= 4; i++) {
            trail += tiled_noise(start + 0.04 * f32(i) * flow, pixel_width, vec2f(1.0, -1.0) / 8.0, shift).w;
        }
        let froth = tiled_noise(start, pixel_width, vec2f(1.0, 0.0) / 2.0, shift).w;
        var streaks = 0.3 * (fine.w + trail) + 0.4 * broad.w + 0.25 * broad.z;
        if falling > 0.0 {
            var ropes = 0.0;
            for (var i = 0; i < 12; i++) {
                ropes += tiled_noise(start + 0.07 * f32(i) * flow, pixel_width, vec2f(1.0, -1.0) / 8.0, shift).w;
            }
            streaks = mix(streaks, 0.4 * ropes, falling);
        }
        let weight = 1.0 - abs(2.0 * fract(cycles) - 1.0);
        sum += weight * vec4f(0.8 * broad.xy + 0.6 * fine.xy, fine.w, streaks + 0.55 * froth);
        power += weight * weight;
    }
    return sum * inverseSqrt(power);
}

// Breakers that run up the shallows, and lace at the water's edge. `churn` is noise, broad and fine.
fn surf(depth: f32, waves: f32, churn: vec2f) -> f32 {
    let shallows = depth / (0.05 + 0.9 * waves);
    let breakers = sin(7.0 * sqrt(max(shallows, 0.0)) + 1.1 * karst_frame.time + 0.9 * churn.x);
    let amount = exp(-1.3 * shallows) * (0.62 + 0.38 * breakers) * (1.0 + 0.3 * churn.x);
    // Foam gathers along the noise's zero lines, and so frays into a net as it thins.
    return 0.9 * smoothstep(0.3, 0.9, amount * (1.15 - 0.5 * abs(churn.y))) * saturate(waves * 4.0);
}

// White water where a river is steep, in steps and pools that stay in place, and flecks where it drags on its banks.
fn white_water(point: WaterPoint, steps: f32, streaks: f32) -> f32 {
    // It frays in the shallows, which hides the ground's triangles along its edge.
    let rapids = sqrt(smoothstep(0.01, 0.9, point.sample.slope)) * smoothstep(0.0, 0.3, point.depth + 0.06 * streaks);
    let banks = exp(-point.depth / 0.12) * saturate(length(point.sample.flow) / 2.5);
    let amount = saturate(0.62 * rapids + 0.16 * steps * saturate(6.0 * rapids) + 0.3 * banks);
    // Where the streaks are too small to show, their mean is left.
    let blur = 1.3 + 1.2 * saturate(2.0 * point.pixel_width);
    let foam = smoothstep(-blur, blur, streaks + 4.6 * amount - 2.3) * saturate(0.15 + 2.5 * amount) * saturate(20.0 * amount);
    // Between the streaks, a fall is milky with air.
    return mix(0.3 * smoothstep(0.25, 0.8, amount), 0.95, foam);
}

fn water_waves(point: WaterPoint) -> Waves {
    let at = point.position.xz + karst_frame.wave_origin;
    let width = point.pixel_width;
    let time = karst_frame.time;
    let inland = point.look.inland;
    let gusts = karst_noise(at / 2048.0, width / 2048.0);
    let swell = tiled_noise(at, width, vec2f(2.0, 1.0) / 512.0, time / 90.0);
    let chop = tiled_noise(at, width, vec2f(3.0, -1.0) / 128.0, time / 36.0);
    let ripples = tiled_noise(at + 0.08 * chop.xy, width, vec2f(1.0, 0.0) / 8.0, time / 15.0);
    let wrinkles = tiled_noise(at + 0.03 * ripples.xy, width, vec2f(1.0, 1.0) / 4.0, time / 6.0);
    let shelter = 1.0 - 0.45 * exp(-point.depth / 3.0);
    // A lake is glassy between the patches that a breeze ruffles.
    let wind = mix(clamp(1.0 + 0.2 * gusts.z + 0.12 * gusts.w, 0.3, 2.0), clamp(0.8 + 0.35 * swell.z + 0.2 * swell.w + 0.35 * gusts.w, 0.3, 2.2), inland);
    let speed = length(point.sample.flow);
    let running = saturate(speed / 0.4);
    var strength = point.look.waves * shelter * wind * (1.0 - 0.8 * running);
    var slope = strength * vec2f(0.05, 0.035) * ((1.0 - 0.7 * inland) * (0.7 * swell.xy + chop.xy) + ripples.xy + 0.9 * wrinkles.xy);
    let churn = vec2f(swell.w, 0.6 * chop.w + 0.6 * ripples.w + 0.7 * wrinkles.w);
    var foam = surf(point.depth, point.look.waves, churn) * (1.0 - running)
        * mix(1.0, 0.25 * saturate(1.0 - 4.0 * width), inland);
    var foam_albedo = 0.8;
    var focus = 0.7 * (ripples.w + wrinkles.w);
    if running > 0.0 {
        let bed = tiled_noise(at, width, vec2f(1.0, 2.0) / 128.0, 0.0);
        let falling = smoothstep(0.3, 0.9, point.sample.slope);
        let carried = carried_noise(at, width, point.sample.flow * min(1.0, 3.0 / speed), 0.25 * bed.z, falling);
        let stir = running * (0.35 + 0.2 * min(speed, 3.0) + 2.0 * min(point.sample.slope, 0.3));
        slope += stir * (1.0 - 0.6 * falling) * (0.06 * carried.xy + 0.03 * bed.xy);
        strength += 0.6 * stir;
        foam = max(foam, running * white_water(point, 0.7 * (bed.w + bed.z), 0.9 * carried.w + 0.45 * (1.0 - falling) * carried.x));
        foam_albedo -= running * 0.17 * clamp(0.5 - 0.7 * carried.w - 0.4 * (1.0 - falling) * carried.z, -0.5, 2.5);
        focus = mix(focus, carried.z, running);
    }
    let hidden = saturate(log2(1.0 + 30.0 * width) / 8.0);
    let level = karst_water_normal(point.sample);
    return Waves(normalize(level - vec3f(slope.x, 0.0, slope.y)), slope, 0.012 + strength * (0.01 + 0.15 * hidden), foam,
                 foam_albedo, smoothstep(0.5, 2.0, wind), (0.6 - min(abs(focus), 1.0)) * saturate(6.0 * strength) * saturate(1.0 - 12.0 * width));
}
