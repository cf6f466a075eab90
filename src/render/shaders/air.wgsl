// What the air between the eye and a point does to its colour: aerial perspective, fog, and deep water.

const KARST_RAYLEIGH = vec3f(5.8e-6, 12.5e-6, 29.0e-6); // Extinction a metre, at sea level.
const KARST_AEROSOL = vec3f(2.0e-5, 2.7e-5, 3.6e-5);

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
    let blur = 0.5 - 0.5 * karst_frame.sky.physical; // A photograph has things on its horizon.
    let horizon = karst_sky_radiance(normalize(vec3f(direction.x, 1e-5, direction.z)), blur);
    return mix(horizon, 0.85 * karst_frame.sky.horizon, smoothstep(0.0, 0.45, -direction.y));
}

fn karst_through_haze(color: vec3f, position: vec3f) -> vec3f {
    let sky = karst_frame.sky;
    let molecules = karst_air_mass(position, sky.haze_height, 4.0 * sky.haze_thickness);
    let aerosols = karst_air_mass(position, sky.haze_height, sky.haze_thickness);
    let kept = exp(-sky.haze * (KARST_RAYLEIGH * molecules + KARST_AEROSOL * aerosols));
    return mix(karst_airlight(normalize(position)), color, kept);
}

fn karst_through_fog(color: vec3f, position: vec3f) -> vec3f {
    let sky = karst_frame.sky;
    if sky.fog_density <= 0.0 {
        return color;
    }
    // Fog is seen where the ray enters it, so it is lit there, and hazed over that distance.
    let top = sky.fog_height + 2.0 * sky.fog_thickness;
    let entry = position * clamp(select(0.0, top / position.y, position.y < 0.0), 1e-6, 1.0);
    let sun = mix(0.25, 1.0, karst_sun_in_field(karst_field_point(entry), sky.fog_thickness / karst_terrain.metres.y));
    let halo = karst_phase(dot(normalize(position), sky.sun_direction), 0.5);
    let glow = 0.15 * max(sky.sun_direction.y, 0.0) + 0.5 * halo;
    let fog = 0.15 * karst_sky_irradiance(vec3f(0.0, 1.0, 0.0)) + 0.3 * sky.horizon + sun * glow * sky.sunlight;
    let mass = karst_air_mass(position, sky.fog_height, sky.fog_thickness);
    return mix(karst_through_haze(fog, entry), color, exp(-sky.fog_density * mass));
}

fn karst_through_air(color: vec3f, position: vec3f) -> vec3f {
    return karst_through_fog(karst_through_haze(color, position), position);
}

struct KarstWaterLook {
    color: vec3f, // Where it is deep.
    clarity: f32, // Metres of depth at which the bed fades from sight.
    absorption: vec3f, // Over that depth.
    waves: f32,
    inland: f32, // 0 for the sea, and 1 for lakes and rivers.
}

// Of the water whose surface is this far above the eye. Fresh water is greener, murkier and calmer than the sea, and a
// river takes on the sea's look as it comes down to it.
fn karst_water_look(height: f32) -> KarstWaterLook {
    let sky = karst_frame.sky;
    let inland = select(1.0, smoothstep(0.02, 1.2, height - sky.sea_height), sky.has_sea != 0.0);
    return KarstWaterLook(mix(sky.sea_color, vec3f(0.007, 0.031, 0.033), inland), mix(sky.sea_clarity, 6.0, inland),
                          mix(vec3f(4.2, 1.0, 0.8), vec3f(3.0, 1.2, 1.35), inland), mix(sky.sea_waves, 0.22, inland), inland);
}

fn karst_water_glow(look: KarstWaterLook, sun: f32) -> vec3f {
    return look.color * karst_daylight() * (0.7 + 0.3 * sun) / KARST_PI;
}

const KARST_WATER_REFRACTION = 0.75; // The index of air over that of water.

// World metres of water over a place. Toward the terrain's edge the bed falls away, so that its outline does not show.
fn karst_sea_depth(place: vec2f, bed_height: f32) -> f32 {
    let depth = karst_frame.sky.sea_height - bed_height;
    let rim = 1.0 - saturate(karst_edge_distance(place) / (0.1 * karst_terrain.scenery));
    return depth + 3.0 * karst_frame.sky.sea_clarity * rim * rim * saturate(depth * 8.0 / karst_frame.sky.sea_clarity);
}

fn karst_eye_is_submerged() -> bool {
    return karst_frame.eye_depth > 0.0;
}

// What the eye sees of a colour at a position, through haze and fog, or through water when it is under that.
fn karst_seen_from_eye(color: vec3f, position: vec3f) -> vec3f {
    if karst_eye_is_submerged() {
        let look = karst_water_look(karst_frame.eye_depth);
        let path = (length(position) + karst_frame.eye_depth) / (3.0 * look.clarity);
        return color * exp(-look.absorption * path) + 2.0 * karst_water_glow(look, 1.0) * (1.0 - exp(-1.5 * path));
    }
    // Haze and fog shine only by daylight, so a cave keeps its dark.
    var daylight = karst_daylight_at(vec3f(0.0), vec3f(0.0));
    if daylight < 1.0 {
        daylight = max(daylight, karst_daylight_at(position, -normalize(position)));
    }
    return mix(color, karst_through_air(color, position), daylight);
}
