// Turns the geometry pass's depth into linear light. Each pixel is shaded once, or twice on a silhouette,
// however many triangles were drawn over it.

@group(3) @binding(0) var depth_samples: KarstSamples;
@group(3) @binding(1) var lit_samples: KarstSamples;
@group(3) @binding(2) var finished: texture_storage_2d<rgba16float, write>; // Less what is under water.
@group(3) @binding(3) var distances: texture_storage_2d<r32float, write>;

// What is under water, and in alpha the metres of water over it, or 0. Only the entry point `shade` has these two.
@group(3) @binding(4) var water_beds: texture_storage_2d<rgba16float, write>;
@group(3) @binding(5) var water_samples: texture_2d<u32>;

const FAR_AWAY = 1e12;

// The samples of a pixel that show one surface.
struct Fragment {
    pixel: vec2f,
    depth: f32, // 0 where nothing was drawn.
    lit: vec4f, // Premultiplied by the share of its samples that were lit as they were rasterised.
    share: f32,
    water: KarstWaterSample, // A lake or a river before it,
    wet_share: f32, // in this share of its samples.
}

// A colour, with the distance ahead of what it shows: 0 for the background.
struct Shaded {
    color: vec3f,
    ahead: f32,
    bed: vec4f, // As in `water_beds`.
    wet_share: f32, // What is left to the water to fill.
}

fn on_edge(position: vec3f, field: vec3f) -> bool {
    let tolerance = 0.05 * length(position) * karst_pixel_angle() + 1e-6 * karst_terrain.scenery;
    return karst_edge_distance(field.xz) <= tolerance;
}

// The outward normal of the wall under the terrain's edge, or zero for a position on the ground.
fn wall_normal(position: vec3f, field: vec3f) -> vec3f {
    if !on_edge(position, field) {
        return vec3f(0.0);
    }
    let from_centre = karst_from_corner(field.xz) - 0.5 * vec2f(karst_terrain.cells);
    let inside = (0.5 * vec2f(karst_terrain.cells) - abs(from_centre)) * karst_terrain.metres.xz;
    let along_x = karst_turn(vec3f(sign(from_centre.x), 0.0, 0.0));
    let along_z = karst_turn(vec3f(0.0, 0.0, sign(from_centre.y)));
    let normal = select(along_z, along_x, inside.x < inside.y);
    return select(vec3f(0.0), normal, dot(normal, position) < 0.0);
}

// A cut through bedded rock.
fn wall_color(position: vec3f, field: vec3f, normal: vec3f) -> vec3f {
    let place = karst_from_corner(field.xz);
    let scaled = vec3f(place.x, field.y, place.y) * karst_terrain.metres / karst_frame.sky.extent;
    let width = length(position) * karst_pixel_angle() / karst_frame.sky.extent;
    let folds = karst_noise(vec2f(scaled.x + scaled.z, scaled.y), width).z;
    let beds = karst_noise(vec2f(0.4 * (scaled.x + scaled.z), 6.0 * scaled.y + 0.012 * folds), 3.0 * width);
    let grain = karst_noise(vec2f(3.0 * (scaled.x + scaled.z), 9.0 * scaled.y + 0.02 * folds), 5.0 * width).w;
    let albedo = vec3f(0.075, 0.062, 0.048) * (1.0 + 0.13 * beds.w + 0.1 * grain + vec3f(0.1, 0.08, 0.05) * beds.z);
    return karst_light_surface(position, KarstSurface(albedo, normal, 1.0, 0.0, 1.0, vec3f(0.0)), 1.0, 1.0);
}

fn ground_color(fragment: Fragment, position: vec3f) -> vec3f {
    if fragment.lit.a > 0.99 {
        return fragment.lit.rgb;
    }
    let field = karst_field_point(position);
    let normal = wall_normal(position, field);
    var color: vec3f;
    if KARST_FORWARD || any(normal != vec3f(0.0)) {
        color = wall_color(position, field, normal);
    } else {
        color = karst_shade_ground(karst_ground_point(position));
    }
    return karst_cover_pixel(vec4f(color, 1.0), fragment.lit.rgb / max(fragment.lit.a, 1e-6), fragment.lit.a).rgb;
}

fn floor_height() -> f32 {
    return (karst_terrain.wall_foot - karst_terrain.eye_height) * karst_terrain.metres.y;
}

// Without a sea, the terrain stands on a hazy plain of its own colour, which takes its shadow and melts into the horizon.
fn backdrop(ray: vec3f) -> vec3f {
    let direction = normalize(ray);
    let extent = karst_frame.sky.extent;
    if ray.y >= 0.0 || floor_height() >= 0.0 || karst_frame.sky.has_sea != 0.0 {
        return karst_through_fog(karst_sky_color(direction), direction * 1e3 * extent);
    }
    let position = ray * min(floor_height() / ray.y, 1e3 * extent);
    let field = karst_field_point(position);
    let outside = -karst_edge_distance(field.xz) / extent;
    let to_sun = karst_frame.sky.sun_direction;
    let uv = 0.6 * karst_from_corner(field.xz) * karst_terrain.metres.xz / extent;
    let width = 0.6 * length(position) * karst_pixel_angle() * pow(-direction.y, -0.4) / extent;
    // Hills and patches of three sizes, lit by how they rise toward the sun.
    let sunward = 0.004 * karst_field_direction(to_sun).xz * karst_terrain.metres.xz;
    var tilt = 0.0;
    var patches = vec2f(0.0);
    for (var scale = 1.0; scale < 40.0; scale *= 5.7) {
        let billows = karst_noise(uv * scale, width * scale).zw;
        tilt += dot(billows - karst_noise(uv * scale + sunward, width * scale).zw, vec2f(0.16, 0.05));
        patches += vec2f(smoothstep(0.2, 0.5, billows.x + 0.6 * billows.y) - 0.35, billows.y);
    }
    // Small holes lead into the dark. Ground that is largely holes is a cut-out, which floats above the sheet.
    let cut_out = smoothstep(0.05, 0.15, karst_terrain.hole_share);
    let uncovered = max(smoothstep(-0.004, 0.0, outside), cut_out);
    let sun = saturate(to_sun.y + 0.05 + tilt) * mix(0.15, 1.0, max(karst_sun_past_terrain(field), cut_out));
    let light = karst_frame.sky.sunlight * sun + 1.5 * karst_sky_irradiance(vec3f(0.0, 1.0, 0.0));
    let plain = mix(vec3f(0.13, 0.15, 0.165), min(karst_layer_mean(karst_terrain.fallback_layer, 1.0).rgb, vec3f(0.55)), 0.95);
    let albedo = plain * exp2(0.06 * patches.y - vec3f(0.3, 0.22, 0.25) * patches.x) * uncovered;
    let sheet = karst_through_air(albedo * light / KARST_PI, position);
    return mix(karst_through_fog(karst_airlight(direction), position), sheet, exp(-0.4 * max(outside, 0.0)));
}

// The surface of water between the eye and a fragment.
struct Crossing {
    ahead: f32,
    depth: f32, // From there to the fragment, square to the surface.
    share: f32, // Of the fragment's samples.
    ground: vec3f, // What is seen through it.
}

// Metres from the sea's surface down to the heightfield.
fn sea_over(position: vec3f) -> f32 {
    let level = u32(karst_level_at(length(position), karst_terrain.height_reach));
    let height = karst_height(karst_field_point(position).xz, level);
    return karst_frame.sky.sea_height - (height - karst_terrain.eye_height) * karst_terrain.metres.y;
}

// Where the eye sees the sea's bed. A ray is bent down as it enters the water, so it finds the ground near there, and a
// shoal has no sharp outline against the deep that lies in line with it. At the shore that gives way to the drawn ground.
fn sea_bed(surface: vec3f, drawn: vec3f) -> vec3f {
    let depth = sea_over(surface);
    if depth <= 0.0 {
        return drawn;
    }
    let bent = refract(normalize(surface), vec3f(0.0, 1.0, 0.0), KARST_WATER_REFRACTION);
    let descent = bent * depth / -bent.y;
    let bed = surface + descent * depth / max(2.0 * depth - sea_over(surface + descent), 0.5 * depth);
    return mix(drawn, bed, smoothstep(0.0, 0.3, surface.y - drawn.y));
}

fn cross_water(fragment: Fragment, ray: vec3f, to_ground: f32) -> Crossing {
    let inland = fragment.water;
    let to_sea = karst_sea_distance(ray);
    if inland.ahead > 0.0 && inland.ahead < to_sea {
        let depth = max((to_ground - inland.ahead) * abs(dot(ray, karst_water_normal(inland))), inland.least_depth);
        if depth > 0.0 {
            return Crossing(min(inland.ahead, to_ground), depth, select(fragment.wet_share, 1.0, to_sea < to_ground), ray * to_ground);
        }
    }
    if to_sea < to_ground {
        // What was lit as it was rasterised can only be seen where it was drawn.
        var bed = ray * min(to_ground, 2.0 * to_sea + karst_terrain.scenery);
        if !KARST_FORWARD && fragment.lit.a == 0.0 && !karst_eye_is_submerged() {
            bed = sea_bed(ray * to_sea, bed);
        }
        let place = karst_field_point(bed).xz;
        let has_bed = fragment.lit.a > 0.0 || (karst_edge_distance(place) > 0.0 && !karst_is_hole(bed));
        return Crossing(to_sea, select(6e4, karst_sea_depth(place, bed.y), has_bed), 1.0, bed);
    }
    return Crossing(to_ground, 0.0, 0.0, ray * to_ground);
}

fn shade_fragment(fragment: Fragment) -> Shaded {
    let ray = karst_pixel_ray(fragment.pixel);
    let has_ground = fragment.depth > 0.0;
    let to_ground = select(FAR_AWAY, karst_frame.near_distance / fragment.depth, has_ground);
    if karst_frame.view != 0u {
        let flat_color = select(vec3f(0.02, 0.025, 0.035), fragment.lit.rgb, has_ground);
        return Shaded(flat_color, select(0.0, to_ground, has_ground), vec4f(0.0), 0.0);
    }
    let submerged = karst_eye_is_submerged();
    let water = cross_water(fragment, ray, to_ground);
    let is_dry = water.share < 1.0;
    var color = vec3f(0.0);
    if select(!submerged && water.depth < 3.0 * karst_water_look(ray.y * water.ahead).clarity, has_ground, is_dry) {
        color = ground_color(fragment, water.ground);
    } else if is_dry {
        color = backdrop(ray);
    }
    let bed = vec4f(color, clamp(water.depth, 1e-4, 6e4));
    if is_dry && (submerged || has_ground) {
        color = karst_seen_from_eye(color, ray * to_ground);
    }
    if is_dry && has_ground {
        color = karst_add_cursor(color, ray * to_ground);
    }
    return Shaded(color, select(0.0, water.ahead, water.ahead < FAR_AWAY), bed, water.share);
}

fn sample_offset(index: i32) -> vec2f {
    let places = raster_sample_places();
    return vec2f(places[0][index], places[1][index]);
}

// It is shaded at one of the chosen samples, since their mean may lie behind a ridge, on ground that none of them sees.
fn gather(pixel: vec2u, depths: vec4f, chosen: vec4<bool>) -> Fragment {
    var fragment = Fragment();
    var has_unlit = false;
    for (var i = 0; i < KARST_SAMPLES; i++) {
        if chosen[i] {
            var lit = vec4f(0.0);
            if karst_frame.has_lit != 0u {
                lit = textureLoad(lit_samples, pixel, i);
                lit = select(vec4f(0.0), vec4f(clamp(lit.rgb, vec3f(0.0), vec3f(6e4)), 1.0), lit.a > 0.0);
            }
            // The ground has to be shaded at one of its own samples.
            if lit.a == 0.0 || !has_unlit {
                fragment.pixel = vec2f(pixel) + sample_offset(i);
                fragment.depth = depths[i];
            }
            has_unlit = has_unlit || lit.a == 0.0;
            fragment.share += 1.0 / f32(KARST_SAMPLES);
            fragment.lit += lit;
            let water = karst_water_sample(water_samples, pixel, 1u << u32(i));
            if water.ahead > 0.0 {
                fragment.water = water;
                fragment.wet_share += 1.0 / f32(KARST_SAMPLES);
            }
        }
    }
    fragment.lit /= fragment.share * f32(KARST_SAMPLES);
    fragment.wet_share /= fragment.share;
    return fragment;
}

// Off a silhouette, a pixel's samples lie within a dozen pixels' widths of each other.
fn is_near_edge(pixel: vec2u, depth: f32) -> bool {
    let corner = karst_pixel_ray(vec2f(pixel)) * karst_frame.near_distance / depth;
    let reach = 16.0 * karst_pixel_angle() * length(corner) + 1e-6 * karst_terrain.scenery;
    return karst_edge_distance(karst_field_point(corner).xz) <= reach;
}

fn shows_edge(pixel: vec2f, depth: f32) -> bool {
    let position = karst_pixel_ray(pixel) * karst_frame.near_distance / depth;
    return on_edge(position, karst_field_point(position));
}

// SwiftShader's depths are not those at sample_offset(), but on a plane two opposite ones average to the centre's.
fn is_all_wall(centre: vec2f, depths: vec4f) -> bool {
    return shows_edge(centre, 0.5 * (depths.x + depths.w)) && shows_edge(centre, 0.5 * (depths.y + depths.z));
}

// Which samples lie on a wall, whose top is an edge with no step in depth.
fn find_walls(pixel: vec2u, depths: vec4f) -> vec4<bool> {
    var walls = vec4(false);
    for (var i = 0; i < KARST_SAMPLES; i++) {
        walls[i] = shows_edge(vec2f(pixel) + sample_offset(i), depths[i]);
    }
    return walls;
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(finished)) {
        return;
    }
    var depths = vec4f(textureLoad(depth_samples, id.xy, 0).r);
    for (var i = 1; i < KARST_SAMPLES; i++) {
        depths[i] = textureLoad(depth_samples, id.xy, i).r;
    }
    let nearest = max(max(depths.x, depths.y), max(depths.z, depths.w));
    let farthest = min(min(depths.x, depths.y), min(depths.z, depths.w));
    let silhouette = nearest - farthest > 10.0 * karst_pixel_angle() * nearest;
    let divide = select(0.5 * (nearest + farthest), 1e-30, farthest == 0.0);
    var in_front = depths >= vec4f(select(0.0, divide, silhouette));
    let centre = vec2f(id.xy) + 0.5;
    var all_wall = false;
    if KARST_SAMPLES > 1 && !silhouette && farthest > 0.0 && is_near_edge(id.xy, depths.x) {
        all_wall = is_all_wall(centre, depths);
        if !all_wall {
            let walls = find_walls(id.xy, depths);
            in_front = walls == vec4(walls[KARST_SAMPLES - 1]);
        }
    }

    var color = vec4f(0.0);
    var bed = vec4f(0.0);
    var ahead = 0.0;
    for (var part = 0; part <= i32(!all(in_front)); part++) {
        var fragment = gather(id.xy, depths, in_front == vec4(part == 0));
        if all_wall {
            fragment.pixel = centre;
            fragment.depth = dot(depths, vec4f(0.25));
        }
        let shaded = shade_fragment(fragment);
        let light = clamp(shaded.color, vec3f(0.0), vec3f(6e4));
        let share = select(fragment.share, 1.0, part == 0); // The second part takes its share from the first.
        let wet = share * shaded.wet_share;
        if wet > 0.0 {
            bed = mix(bed, clamp(shaded.bed, vec4f(0.0), vec4f(6e4)), select(share, 1.0, bed.a == 0.0));
        }
        if wet < share && (shaded.ahead > 0.0 || karst_frame.draws_sky != 0u) {
            color = (1.0 - wet) * karst_cover_pixel(color, light, (share - wet) / (1.0 - wet));
        } else {
            color *= 1.0 - share;
        }
        ahead = select(ahead, shaded.ahead, part == 0);
    }
    // Depth is linear on screen, so the samples' mean is that of the pixel's centre.
    if KARST_SAMPLES > 1 && !silhouette && ahead * depths[KARST_SAMPLES - 1] > 0.999 * karst_frame.near_distance {
        ahead = karst_frame.near_distance / dot(depths, vec4f(0.25));
    }
    textureStore(finished, id.xy, color);
    if karst_frame.sky.has_sea != 0.0 || karst_frame.water_triangles != 0u {
        textureStore(water_beds, id.xy, bed);
    }
    textureStore(distances, id.xy, vec4f(ahead));
}
