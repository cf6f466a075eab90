// The sea, lakes and rivers as a blended surface, for another engine's shaders. docs/drawing.md says how to call these.
// translate.mjs joins this to the renderer's own files, and a declaration here replaces one of the same name there.

struct KarstSky {
    sea_color: vec3f, // Linear.
    sea_clarity: f32,
    has_sea: f32,
    sea_height: f32, // Above the eye.
    sea_waves: f32,
    sea_reach: f32, // Metres from the eye to the rim of its mesh.
}

// The start of `karst_water_uniforms`. The frame's karst_terrain_uniforms follow.
struct KarstFrame {
    water_origin: vec3f, // The frame's `origin_offset`.
    time: f32,
    wave_origin: vec2f, // X and Z of the eye, wrapped at 8192 m.
    pixel_angle: f32, // 1 over the frame's `focal_pixels`.
    sky: KarstSky,
}

const KARST_SEA = 1.0;
const KARST_RIVER = 3.0;
const KARST_BED_ALBEDO = vec3f(0.5, 0.46, 0.38);

// In Karst's world axes, and in metres from the eye. Interpolate the last two for karst_water_surface().
struct KarstWaterVertex {
    position: vec3f, // Where to draw it.
    place: vec4f, // Where it is, and 1 for a lake or a river.
    current: vec4f, // The flow, the slope and the least depth, as in KarstWaterSample.
}

struct KarstWaterSurface {
    albedo: vec3f,
    opacity: f32,
    normal: vec3f,
    roughness: f32,
}

// From the ten numbers of a karst_water_vertex. The sea's mesh is any that lies level around 0, with a radius of 1
// and a `kind` of 0. KARST_SEA would not tell it, as the mouths of rivers have that kind too.
fn karst_place_water_vertex(first: vec4f, second: vec4f, third: vec2f) -> KarstWaterVertex {
    karst_load_uniforms();
    let sea = vec3f(first.x * karst_frame.sky.sea_reach, karst_frame.sky.sea_height, first.z * karst_frame.sky.sea_reach);
    let position = select(first.xyz + karst_frame.water_origin, sea, third.y == 0.0);
    let pixel_width = length(position) * karst_frame.pixel_angle;
    // A distant river lies on the ground. It is drawn two pixels' worth of height nearer, to win the depth test.
    let on_ground = select(0.0, max(third.x, smoothstep(0.04, 0.2, pixel_width)), third.y == KARST_RIVER);
    let lead = on_ground * min(2.0 * karst_frame.pixel_angle * length(position) / max(abs(position.y), 0.06 * length(position) + 1e-6), 0.1);
    return KarstWaterVertex(position / (1.0 + lead), vec4f(position, f32(third.y > KARST_SEA)),
                            vec4f(second.xyz, on_ground * second.w * (1.0 + 1.5 * sqrt(pixel_width))));
}

fn karst_depth_under(position: vec3f, sample: KarstWaterSample) -> f32 {
    let place = karst_field_point(position).xz;
    if karst_edge_distance(place) <= 0.0 {
        return 1e6;
    }
    let level = u32(karst_level_at(length(position), karst_terrain.height_reach));
    let bed = (karst_height(place, level) - karst_terrain.eye_height) * karst_terrain.metres.y;
    let depth = select(karst_sea_depth(place, bed), position.y - bed, sample.ahead > 0.0);
    // Well under the heightfield it is a cave's pool, of a depth that is not known.
    return max(select(depth, 1.5, depth < -0.2 - 0.01 * length(position)), sample.least_depth);
}

// Blend it over the ground by its opacity, and light it as a dielectric.
fn karst_water_surface(place: vec4f, current: vec4f) -> KarstWaterSurface {
    karst_load_uniforms();
    let position = place.xyz;
    let sample = KarstWaterSample(place.w, current.xy, current.z, current.w);
    let distance = length(position);
    let facing = max(abs(dot(position, karst_water_normal(sample))) / distance, 1e-4);
    var point: WaterPoint;
    point.position = position;
    point.sample = sample;
    point.look = karst_water_look(position.y);
    point.depth = karst_depth_under(position, sample);
    point.pixel_width = 0.7 * distance * karst_frame.pixel_angle * pow(facing, -0.55);
    let waves = water_waves(point);

    // Light goes down to the bed, and comes back along the bent ray.
    let path = point.depth * (1.0 + inverseSqrt(0.44 + 0.56 * facing * facing)) / point.look.clarity;
    let kept = exp(-point.look.absorption * path);
    // Blending keeps the same share of each colour. What more the water lets through is taken to come from sand.
    let through = min(kept.r, min(kept.g, kept.b));
    let body = point.look.color * (1.0 - exp(-1.5 * path)) + KARST_BED_ALBEDO * (kept - through);
    let cover = 1.0 - through * (1.0 - waves.foam) * (1.0 - mix(0.15, 1.0, pow(1.0 - facing, 4.0)));
    let shore = saturate(max(point.depth / (0.03 + 0.2 * distance * karst_frame.pixel_angle), 4.0 * sample.least_depth));
    // From a low angle one sees mostly the sides of waves that face the eye.
    let normal = normalize(waves.normal - position / distance * waves.alpha * (1.0 - facing));
    return KarstWaterSurface(mix(body, vec3f(waves.foam_albedo), waves.foam) / cover, cover * shore, normal,
                             mix(sqrt(waves.alpha), 0.8, waves.foam));
}
