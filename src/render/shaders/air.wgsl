// What the air between the eye and a point does to its colour: aerial perspective, and fog.

const KARST_RAYLEIGH = vec3f(5.8e-6, 12.5e-6, 29.0e-6); // Extinction a metre, at sea level.
const KARST_AEROSOL = vec3f(2.4e-5, 2.6e-5, 2.9e-5);

// Metres of air at full density along a ray from the eye, where it is even below `base` and thins out above.
fn karst_air_mass(position: vec3f, base: f32, thickness: f32) -> f32 {
    let ends = (vec2f(0.0, position.y) - base) / thickness;
    if abs(ends.y - ends.x) < 1e-2 {
        return length(position) * exp(-max(0.5 * (ends.x + ends.y), 0.0));
    }
    let below = min(ends, vec2f(0.0)) - exp(-max(ends, vec2f(0.0)));
    return length(position) * (below.y - below.x) / (ends.y - ends.x);
}

// The colour of endless air: that of the horizon when looking along it, and less lopsided when looking down.
fn karst_airlight(direction: vec3f) -> vec3f {
    let horizon = karst_sky_radiance(normalize(vec3f(direction.x, 1e-5, direction.z)), 0.5 - 0.5 * karst_frame.sky.physical);
    return mix(horizon, 0.7 * karst_frame.sky.horizon, smoothstep(0.0, 0.45, -direction.y));
}

fn karst_through_fog(color: vec3f, position: vec3f) -> vec3f {
    if karst_frame.sky.fog_density <= 0.0 {
        return color;
    }
    let glow = karst_frame.sky.sunlight * karst_phase(dot(normalize(position), karst_frame.sky.sun_direction), 0.5);
    let fog = 0.15 * karst_daylight() + 0.3 * karst_frame.sky.horizon + 0.3 * glow;
    let mass = karst_air_mass(position, karst_frame.sky.fog_height, karst_frame.sky.fog_thickness);
    return mix(fog, color, exp(-karst_frame.sky.fog_density * mass));
}

fn karst_through_air(color: vec3f, position: vec3f) -> vec3f {
    let molecules = karst_air_mass(position, karst_frame.sky.haze_height, 4.0 * karst_frame.sky.haze_thickness);
    let aerosols = karst_air_mass(position, karst_frame.sky.haze_height, karst_frame.sky.haze_thickness);
    let kept = exp(-karst_frame.sky.haze * (0.6 * KARST_RAYLEIGH * molecules + KARST_AEROSOL * aerosols));
    return karst_through_fog(mix(karst_airlight(normalize(position)), color, kept), position);
}
