// How an instance of a karst_prototype stands, sways and is coloured. These functions read no bindings, so that any
// renderer can use them. Colours are sRGB, and directions are in world axes.

struct PlantWind {
    strength: f32, // Metres of sway at `height`.
    phase: f32, // 2 pi times the swings so far. It may wrap after ten of them.
    height: f32,
}

// Which shape an instance has, as karst_model_shape_of_slot() finds it.
fn plant_shape(slot: u32, shape_count: u32) -> u32 {
    let spread = slot * 0x9e3779b1u;
    return ((((spread ^ (spread >> 15u)) * 0x2c1b3c6du) >> 16u) * shape_count) >> 16u;
}

// Metres of sway at the wind's height, for an instance at a place on the map. Gusts roll across the ground.
fn plant_gust(place: vec2f, wind: PlantWind) -> vec2f {
    let delay = dot(place, vec2f(0.37, 0.53));
    let swing = vec2f(sin(wind.phase + delay), cos(0.8 * wind.phase + 1.3 * delay));
    return swing * wind.strength * (0.7 + 0.3 * sin(0.2 * wind.phase - 0.07 * delay));
}

// How far the wind moves a vertex, from its place in the model. `flutter` is its translucency times its openness.
fn plant_bend(local: vec3f, flutter: f32, gust: vec2f, wind: PlantWind) -> vec3f {
    let eased = clamp(local.y / wind.height, 0.0, 4.0);
    let sway = gust * eased * eased;
    // The ripple is sized to the model, so that neighbouring blades of grass differ as neighbouring boughs do.
    let ripple = 3.0 * wind.phase + dot(local, vec3f(2.3, 1.1, 1.9)) * max(3.0 / wind.height, 1.0);
    let shiver = vec3f(cos(ripple), sin(ripple), sin(ripple + 1.0)) * 0.15 * wind.strength * flutter * min(2.0 * eased, 1.0);
    return vec3f(sway.x, -0.25 * length(sway) * eased, sway.y) + shiver;
}

// The axis along which a prototype that `grows_upright` grows, from its instance's. Its other axes stay on the slope.
fn plant_upright(up: vec3f) -> vec3f {
    return mix(up, vec3f(0.0, length(up), 0.0), 0.75);
}

// From 1 near the eye to 0 at the draw distance, where `remoteness` is 1. Instances drop out one by one, by a `chance`
// from 0 to 1, so that there is no line. Those that grow upright sink into the ground by it, and the others dissolve.
fn plant_presence(remoteness: f32, chance: f32) -> f32 {
    return saturate(8.0 * (mix(0.55, 1.0, chance * chance) - remoteness));
}

// A factor for an instance's colour. Each differs a little by `chance`, from 0 to 1, and each stretch of ground by
// `noise`, which has a deviation of 1: in shade, and for leaves from blue-green to yellow.
fn plant_variation(chance: vec2f, noise: vec2f, variation: f32, translucency: f32) -> vec3f {
    let shade = 0.2 * (chance.x - 0.5) + 0.025 * noise.x;
    let warmth = (0.2 * chance.y * chance.y * chance.y - 0.04 + 0.022 * noise.y) * mix(0.2, 1.0, translucency);
    return 1.0 + variation * (shade + vec3f(1.0, 0.3, -0.35) * warmth);
}

// The shares of the sky's light and of the sun's that a surface sends back. Leaves pass light around and through them.
// `backlight` is the cosine between the ways from the eye to the surface and to the sun, or 0 if that is less.
fn plant_light_shares(facing_sun: f32, facing_up: f32, openness: f32, translucency: f32, backlight: f32) -> vec2f {
    let wrapped = saturate(0.52 * facing_sun + 0.2);
    let through = (0.07 + 0.8 * backlight * backlight * backlight) * (1.0 - wrapped);
    // The far side of a solid is lit by the sunny ground around it.
    let bounced = 0.3 * (1.0 - smoothstep(-0.2, 0.6, facing_sun));
    let sun = mix(saturate(facing_sun) + bounced, wrapped + through, translucency) * (0.3 + 0.7 * openness);
    let sky = mix(0.22, 1.0, openness) * (0.75 + 0.25 * mix(facing_up, 0.5 + 0.5 * facing_up, translucency));
    return vec2f(sky, sun);
}
