// Light on a surface: the sun and the terrain's shadow, the sky and what the terrain hides of it.

@group(0) @binding(3) var<storage> karst_light_maps: array<u32>;
@group(0) @binding(4) var karst_actor_shadows: texture_depth_2d_array;
@group(0) @binding(6) var karst_clamping_sampler: sampler;
@group(0) @binding(10) var karst_shadow_sampler: sampler_comparison;

const KARST_LAND_ALBEDO = vec3f(0.17, 0.165, 0.12); // Of the slopes around, whose light fills the shadows.

const KARST_SOLID_DIMMING = 3.0; // For karst_light_shares(): a shadow is whole a third of a metre behind its caster.

const KARST_LIGHT_REACH = 416.0; // Of its own cells from the eye, within which a map that follows it is used.

// The light map for a distance from the eye. Its fraction leads to the next.
fn karst_light_map_for(distance: f32) -> f32 {
    let last = karst_frame.sweep.count - 1;
    if last == 0 {
        return 0.0;
    }
    let cell = f32(1u << karst_terrain.light_level) * min(karst_terrain.metres.x, karst_terrain.metres.z);
    return clamp(0.5 * log2(max(distance / (KARST_LIGHT_REACH * cell), 1e-3)) + 1.0, f32(karst_frame.sweep.first), f32(last));
}

fn karst_light_map_at(point: vec3f) -> i32 {
    return i32(karst_light_map_for(length((point - karst_field_point(vec3f(0.0))) * karst_terrain.metres)));
}

// In field space.
fn karst_light_map_corner(index: i32) -> vec2f {
    let first = karst_frame.sweep.maps[index].cells.xy << vec2u(karst_frame.sweep.maps[index].level);
    return vec2f(first - karst_terrain.origin);
}

// World metres across a texel of a shadow map.
fn karst_shadow_texel_size(index: i32) -> f32 {
    return f32(1u << karst_frame.sweep.maps[index].level) * max(karst_terrain.metres.x, karst_terrain.metres.z);
}

fn karst_shadow_texel(index: i32, size: vec2i, along: i32, line: i32) -> vec2f {
    let texel = min(along, size.x - 1) * (size.y + 2) + select(line, 0, line >= size.y + 2);
    return unpack2x16unorm(karst_light_maps[karst_frame.sweep.maps[index].shadow_word + u32(texel)]);
}

// The local heights up to which the sun is hidden and from which it is whole, some samples from a map's corner.
fn karst_shadow_ceilings(index: i32, samples: vec2f) -> vec2f {
    let swapped = karst_frame.sweep.swapped != 0u;
    let cells = karst_frame.sweep.maps[index].cells.zw;
    let size = select(cells, cells.yx, swapped) + 1;
    let turned = select(samples, samples.yx, swapped) / f32(1u << karst_frame.sweep.maps[index].level);
    let along = select(turned.x, f32(size.x - 1) - turned.x, karst_frame.sweep.flipped != 0u);
    let line_count = f32(size.y + 2);
    let line = fract((turned.y + 1.5 - karst_frame.sweep.shear * along) / line_count) * line_count;
    let first = vec2i(i32(along), i32(line));
    let near = mix(karst_shadow_texel(index, size, first.x, first.y),
                   karst_shadow_texel(index, size, first.x + 1, first.y), fract(along));
    let far = mix(karst_shadow_texel(index, size, first.x, first.y + 1),
                  karst_shadow_texel(index, size, first.x + 1, first.y + 1), fract(along));
    return karst_terrain.heights.x + mix(near, far, fract(line)) * (karst_terrain.heights.y - karst_terrain.heights.x);
}

// The share of the sun that a point of field space sees, over a shadow's edge made `blur` local metres taller. Where
// the sunbeam leaves one map, the next has its say.
fn karst_sun_in_maps(start: vec3f, finest: i32, blur: f32) -> f32 {
    let to_sun = karst_frame.sweep.to_sun;
    let heading = select(to_sun.xz, vec2f(1e-12), abs(to_sun.xz) < vec2f(1e-12));
    let rounding = 2e-5 * (karst_terrain.heights.y - karst_terrain.heights.x) + 1e-4;
    var visible = 1.0;
    var run = 0.0;
    for (var index = finest; index < karst_frame.sweep.count; index++) {
        // From outside a map, follow the sunbeam back to where it left.
        let corner = karst_light_map_corner(index);
        let whole = vec2f(karst_frame.sweep.maps[index].cells.zw << vec2u(karst_frame.sweep.maps[index].level));
        let samples = min(whole, vec2f(karst_terrain.cells) - karst_from_corner(corner));
        let near_sides = (corner - start.xz) / heading;
        let far_sides = (corner + samples - start.xz) / heading;
        let entries = min(near_sides, far_sides);
        let exits = max(near_sides, far_sides);
        let entry = max(max(entries.x, entries.y), run);
        if entry > min(exits.x, exits.y) {
            continue;
        }
        let point = start + entry * to_sun;
        let ceilings = karst_shadow_ceilings(index, clamp(point.xz - corner, vec2f(0.0), samples));
        let coarseness = select(0.0, 0.05 * karst_shadow_texel_size(index), index > finest);
        let margin = blur + (entry * karst_frame.sky.sun_spread + coarseness) / karst_terrain.metres.y + rounding;
        visible = min(visible, smoothstep(ceilings.x - 2.0 * margin, ceilings.y + 0.5 * margin, point.y));
        run = min(exits.x, exits.y);
        if start.y + run * to_sun.y > karst_terrain.heights.y {
            break;
        }
    }
    return visible;
}

fn karst_sun_in_field(start: vec3f, blur: f32) -> f32 {
    return karst_sun_in_maps(start, karst_light_map_at(start), blur);
}

// The share of the sun that the clouds let through, at a point of field space. Their shadows are sized to the terrain.
fn karst_sun_through_clouds(point: vec3f) -> f32 {
    let sky = karst_frame.sky;
    let above = (karst_terrain.heights.y - point.y) / max(karst_frame.sweep.to_sun.y, 0.3 / karst_terrain.metres.y);
    let place = (karst_from_corner(point.xz) + above * karst_frame.sweep.to_sun.xz) * karst_terrain.metres.xz;
    let breadth = select(sky.extent, min(sky.extent, 30000.0), karst_frame.sweep.count > 1);
    let noise = karst_noise(place / (1.3 * breadth + 2000.0) + vec2f(0.13 + karst_frame.time / 1800.0, 0.4), 0.0);
    let depth = 0.9 * noise.z + 0.3 * noise.w + mix(-2.4, 3.0, sky.clouds);
    // A low sun shines in under the clouds.
    let strength = 0.66 * saturate(10.0 * sky.clouds) * smoothstep(0.1, 0.3, sky.sun_direction.y);
    return 1.0 - strength * smoothstep(0.0, 0.9, depth);
}

fn karst_sun_past_terrain(point: vec3f) -> f32 {
    let map = karst_light_map_at(point);
    let visible = karst_sun_in_maps(point, map, 0.1 * karst_shadow_texel_size(map) / karst_terrain.metres.y);
    return select(visible, 1.0, karst_frame.receive_shadows == 0u);
}

// The share of the sun that any position sees, on the ground or off it.
fn karst_sun_visibility(position: vec3f) -> f32 {
    let point = karst_field_point(position);
    let past_clouds = select(karst_sun_through_clouds(point), 1.0, karst_frame.receive_shadows == 0u);
    return past_clouds * karst_sun_past_terrain(point) * karst_sun_past_caves(position, vec3f(0.0))
        * karst_sun_past_actors(position, vec3f(0.0));
}

// The share of the sun that gets past the heightfield and the clouds to a place on the ground, or to the local height
// `lowest` over it. It starts from the heights rather than from the mesh, which may lie under them, and steps toward the sun
// through them until the map's coarseness no longer matters.
fn karst_sun_over_ground(place: vec2f, lowest: f32, distance: f32) -> f32 {
    if karst_frame.receive_shadows == 0u {
        return 1.0;
    }
    let map = i32(karst_light_map_for(distance));
    let map_level = karst_frame.sweep.maps[map].level;
    let level = min(u32(karst_level_at(distance, karst_terrain.height_reach)), map_level);
    let start = vec3f(place.x, max(karst_height(place, level), lowest), place.y);
    let softness = (karst_frame.sky.sun_spread + 0.03) / karst_terrain.metres.y;
    let cell = karst_shadow_texel_size(map) * karst_level_scale(map_level - level);
    var run = select(1.5, 2.0, level < map_level) * karst_shadow_texel_size(map);
    // The map's ground fills in small hollows. Lifted by as much, a sunlit bank does not shade itself.
    let lift = max(karst_height(place, map_level) - start.y, 0.0);
    var visible = karst_sun_in_maps(start + run * karst_frame.sweep.to_sun + vec3f(0.0, lift, 0.0), map, run * softness);
    for (var steps = 0; steps < 6 && visible > 0.0 && (steps == 0 || run > 1.1 * cell); steps++) {
        run *= select(0.6, 0.75, steps == 0);
        let point = start + run * karst_frame.sweep.to_sun;
        visible = min(visible, smoothstep(-3.0, 0.0, (point.y - karst_height(point.xz, level)) / (run * softness)));
    }
    if visible <= 0.0 {
        return 0.0;
    }
    return visible * karst_sun_through_clouds(start);
}

// The share of the sun that gets past the host's things, from four filtered taps that cover 3 by 3 texels.
fn karst_sun_past_actors(position: vec3f, normal: vec3f) -> f32 {
    let distance = length(position);
    var index = 0;
    while index < KARST_ACTOR_MAPS - 1 && distance >= karst_frame.actor_maps[index].reach {
        index++;
    }
    let map = karst_frame.actor_maps[index];
    if map.depth <= 0.0 || distance >= map.reach {
        return 1.0;
    }
    let clip = vec4f(position + 2.0 * map.texel * normal, 1.0) * map.rows;
    let depth = clip.z + map.texel / map.depth + 3e-5;
    let uv = vec2f(0.5, -0.5) * clip.xy + 0.5;
    let half = vec2f(0.5, -0.5) / f32(textureDimensions(karst_actor_shadows).x);
    let visible = textureSampleCompareLevel(karst_actor_shadows, karst_shadow_sampler, uv + half.xx, index, depth)
        + textureSampleCompareLevel(karst_actor_shadows, karst_shadow_sampler, uv + half.xy, index, depth)
        + textureSampleCompareLevel(karst_actor_shadows, karst_shadow_sampler, uv + half.yx, index, depth)
        + textureSampleCompareLevel(karst_actor_shadows, karst_shadow_sampler, uv + half.yy, index, depth);
    return mix(0.25 * visible, 1.0, smoothstep(0.8, 1.0, distance / karst_frame.actor_maps[KARST_ACTOR_MAPS - 1].reach));
}

// The share of the sun on a cave's surface. The heightfield has its say from where the sunbeam is clear of the ground above.
fn karst_sun_off_ground(position: vec3f) -> f32 {
    if karst_frame.receive_shadows == 0u {
        return 1.0;
    }
    let start = karst_field_point(position);
    let handover = 1.5 * karst_shadow_texel_size(i32(karst_light_map_for(length(position))));
    var run = handover;
    for (var i = 0; i < 6; i++) {
        let point = start + run * karst_frame.sweep.to_sun;
        run += max(karst_height(point.xz, karst_terrain.light_level) - point.y, 0.0) / max(karst_frame.sweep.to_sun.y, 0.2 / karst_terrain.metres.y);
    }
    let softness = (karst_frame.sky.sun_spread + 0.03) / karst_terrain.metres.y;
    return karst_sun_in_field(start + run * karst_frame.sweep.to_sun, 4.0 * handover * softness) * karst_sun_through_clouds(start);
}

fn karst_sky_in_map(place: vec2f, index: i32) -> f32 {
    let level = karst_frame.sweep.maps[index].occlusion_level;
    let last = ((karst_frame.sweep.maps[index].cells.zw - 1) >> vec2u(level - karst_frame.sweep.maps[index].level)) + 1;
    let texel = clamp((place - karst_light_map_corner(index)) / f32(1u << level), vec2f(0.0), vec2f(last));
    let first = min(vec2i(texel), last - 1);
    let south = karst_frame.sweep.maps[index].occlusion_word + u32(first.y * (last.x + 1) + first.x);
    let north = south + u32(last.x + 1);
    let corners = vec4u(karst_light_maps[south], karst_light_maps[south + 1u], karst_light_maps[north], karst_light_maps[north + 1u]);
    return dot(bitcast<vec4f>(corners), karst_corner_shares(texel - vec2f(first)));
}

// The share of the sky that the terrain leaves open at a place.
fn karst_sky_visibility(place: vec2f) -> f32 {
    let map = karst_light_map_for(length((place - karst_field_point(vec3f(0.0)).xz) * karst_terrain.metres.xz));
    var open = karst_sky_in_map(place, i32(map));
    let coarser = smoothstep(0.3, 0.95, fract(map));
    if coarser > 0.0 {
        open = mix(open, karst_sky_in_map(place, i32(map) + 1), coarser);
    }
    return mix(open, 1.0, saturate(-karst_edge_distance(place) / (0.01 * karst_frame.sky.extent)));
}

// The share of the sky that hollows too small for the map leave open: gullies, and the feet of crags.
fn karst_sky_in_hollow(place: vec2f, distance: f32) -> f32 {
    let map = karst_light_map_for(distance);
    let map_level = karst_frame.sweep.maps[i32(map)].occlusion_level;
    let level = karst_level_at(distance, karst_terrain.height_reach);
    let strength = saturate(f32(map_level) - 1.0 - level) * (1.0 - smoothstep(0.3, 0.95, fract(map)));
    if strength <= 0.0 {
        return 1.0;
    }
    let step = f32(1u << map_level) * vec2f(0.8, 0.35);
    let fine = u32(level);
    let around = vec4f(karst_height(place + step, fine), karst_height(place + vec2f(-step.y, step.x), fine),
                       karst_height(place - step, fine), karst_height(place + vec2f(step.y, -step.x), fine));
    let rises = (around - karst_height(place, fine)) * karst_terrain.metres.y / length(step * karst_terrain.metres.xz);
    let sines = rises * inverseSqrt(1.0 + rises * rises);
    return 1.0 - 0.3 * strength * dot(saturate(sines.xy + sines.zw), vec2f(1.0));
}

// GGX with Smith's height-correlated masking, times the cosine to the light, but without Fresnel's term.
fn karst_highlight(normal: vec3f, to_eye: vec3f, to_light: vec3f, alpha: f32) -> f32 {
    let facing_light = saturate(dot(normal, to_light));
    let facing_eye = max(dot(normal, to_eye), 1e-3);
    let facing_half = saturate(dot(normal, normalize(to_eye + to_light)));
    let spread = alpha / (facing_half * facing_half * (alpha * alpha - 1.0) + 1.0);
    let masking = 0.5 / mix(2.0 * facing_light * facing_eye, facing_light + facing_eye, alpha);
    return spread * spread * masking * facing_light / KARST_PI;
}

fn karst_grazing(cosine: f32) -> f32 {
    let rest = 1.0 - saturate(cosine);
    return rest * rest * rest * rest * rest;
}

// Rough ground hides its own glancing reflections.
fn karst_gloss(surface: KarstSurface) -> f32 {
    let roughness = clamp(surface.roughness, 0.05, 1.0);
    return mix(1.0 - 0.8 * roughness * roughness, 1.0, surface.metallic);
}

// The radiance toward the eye for each unit of irradiance from one direction.
fn karst_reflected(surface: KarstSurface, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let roughness = clamp(surface.roughness, 0.05, 1.0);
    let gloss = karst_gloss(surface);
    let head_on = mix(vec3f(0.04), surface.albedo, surface.metallic);
    let fresnel = mix(head_on, vec3f(gloss), karst_grazing(dot(to_eye, normalize(to_eye + to_light))));
    let highlight = gloss * fresnel * karst_highlight(surface.normal, to_eye, to_light, roughness * roughness);
    return surface.albedo * (1.0 - surface.metallic) / KARST_PI * saturate(dot(surface.normal, to_light)) + highlight;
}

// The radiance of the land around a surface, times pi. It is much like the surface itself, so shade on sand stays warm.
fn karst_land_light(albedo: vec3f) -> vec3f {
    return mix(KARST_LAND_ALBEDO, albedo, 0.5) * karst_daylight();
}

// The irradiance from the sky and from the land around, given the shares of the sun and the sky that are seen.
fn karst_ambient(normal: vec3f, albedo: vec3f, sun: f32, sky: f32) -> vec3f {
    // Whatever hides the sky is lit itself, and even a level spot sees some land. A slope that is turned from the sun
    // faces those that catch it.
    let facing_lit = 1.0 + 1.6 * saturate(-dot(normal.xz, karst_frame.sky.sun_direction.xz));
    let to_sun = karst_frame.sky.sun_direction;
    let lit = sun * smoothstep(0.0, 0.6, dot(normal, to_sun));
    let bounced = karst_land_light(albedo) * facing_lit * (1.0 - sky * (0.3 + 0.35 * normal.y)) * sqrt(sky) * (1.0 - 0.6 * lit);
    // A fill light for the shade, as the eye adapts to it. It keeps to about the same share of the day's light.
    let fill = (0.19 - 0.15 * lit) * sqrt(saturate(to_sun.y)) * vec3f(0.85, 0.95, 1.1) * karst_frame.sky.sunlight;
    return karst_sky_irradiance(normal) * sky * (0.75 + 0.25 * sky) + fill * (0.8 + 0.2 * normal.y) * (0.4 + 0.6 * sky) + bounced;
}

// The irradiance that has come off or through other leaves, which is much of the light among plants.
fn karst_leaf_glow(sun: f32) -> vec3f {
    return vec3f(0.22, 0.23, 0.12) * karst_daylight() * (1.0 - 0.6 * sun);
}

// The radiance that a surface sends to the eye, given the shares of the sun and of the sky that it sees.
fn karst_light_surface(position: vec3f, surface: KarstSurface, sun: f32, sky: f32) -> vec3f {
    let to_eye = -normalize(position);
    let normal = surface.normal;
    let roughness = clamp(surface.roughness, 0.05, 1.0);
    let head_on = mix(vec3f(0.04), surface.albedo, surface.metallic);
    let direct = karst_frame.sky.sunlight * sun * karst_reflected(surface, to_eye, karst_frame.sky.sun_direction);
    let diffuse = surface.albedo * (1.0 - surface.metallic) / KARST_PI;
    let ambient = diffuse * karst_ambient(normal, surface.albedo, sun, sky) * surface.occlusion;

    let mirrored = reflect(-to_eye, normal);
    let above = smoothstep(-roughness, roughness, mirrored.y) * sky;
    let mirrored_sky = karst_sky_radiance(vec3f(mirrored.x, abs(mirrored.y), mirrored.z), roughness * roughness);
    let surroundings = mix(karst_land_light(surface.albedo) / KARST_PI, mirrored_sky, above) * surface.occlusion;
    // However rough ground is turned, the facets that the eye sees lean toward it.
    let glancing = karst_grazing(max(dot(normal, to_eye), 0.4 * roughness));
    let sheen = mix(head_on, max(head_on, vec3f(1.0 - roughness)), glancing);
    return direct + ambient + karst_gloss(surface) * sheen * surroundings + surface.emissive;
}

// Gradients come from where the next pixels' rays meet the tangent plane, so this works in any shader stage.
fn karst_point_on_plane(position: vec3f, place: vec2f, normal: vec3f) -> KarstGroundPoint {
    let distance = length(position);
    let direction = position / distance;
    let ahead = karst_clip_position(position).w;
    let slide = direction / min(dot(direction, normal), -0.04);
    let right = ahead * karst_frame.ray_right;
    let down = ahead * karst_frame.ray_down;
    return KarstGroundPoint(position, place, normal, right - slide * dot(right, normal),
                            down - slide * dot(down, normal));
}

fn karst_ground_point(position: vec3f) -> KarstGroundPoint {
    let place = karst_field_point(position).xz;
    return karst_point_on_plane(position, place, karst_surface_normal(place, length(position)));
}

// For a pixel of a cave or a volume.
fn karst_voxel_point(vertex: KarstVoxelVertex) -> KarstGroundPoint {
    karst_enter_cave(vertex);
    return karst_ground_point(vertex.position);
}

const KARST_WET_DARKENING = 0.35;

// Ground that the waves have just reached is darker and shinier.
fn karst_wet(dry: KarstSurface, position: vec3f) -> KarstSurface {
    let above = (position.y - karst_frame.sky.sea_height) / (0.1 + 0.4 * karst_frame.sky.sea_waves);
    let wetness = karst_frame.sky.has_sea * (1.0 - smoothstep(0.3, 1.0, above));
    var surface = dry;
    surface.albedo *= 1.0 - KARST_WET_DARKENING * wetness;
    surface.roughness = mix(dry.roughness, min(dry.roughness, 0.45), wetness * step(0.0, above));
    return surface;
}

fn karst_light_ground(point: KarstGroundPoint, surface: KarstSurface) -> vec3f {
    // Bumps cannot catch a sun that the slope has turned away from.
    var sun = smoothstep(-0.08, 0.06, dot(point.normal, karst_frame.sky.sun_direction));
    let daylight = karst_daylight_at(point.position, point.normal);
    if KARST_CAVES && sun > 0.0 {
        // Where no daylight comes, no error of a shadow map may bring the sun.
        sun *= karst_sun_past_caves(point.position, point.normal) * smoothstep(0.0, 0.01, daylight);
    }
    if sun > 0.0 {
        var past_terrain = karst_sun_over_ground(point.place, -1e30, length(point.position));
        if karst_cave.is_cave {
            past_terrain = mix(past_terrain, karst_sun_off_ground(point.position), karst_cave.off_ground);
        }
        sun *= past_terrain * karst_sun_through_canopy(point.position, 6.0) * karst_sun_past_actors(point.position, point.normal);
    }
    var sky = karst_sky_visibility(point.place) * karst_sky_through_canopy(point.position);
    if karst_cave.off_ground < 1.0 {
        sky *= mix(karst_sky_in_hollow(point.place, length(point.position)), 1.0, karst_cave.off_ground);
    }
    // The sky's light is too even to show bumps, so in the shade those that lean to its bright side are lightened.
    var shaded = karst_wet(surface, point.position);
    let bright_side = vec3f(karst_frame.sky.sun_direction.x, 1.2, karst_frame.sky.sun_direction.z);
    shaded.occlusion *= 1.0 + (1.0 - sun) * clamp(0.75 * dot(surface.normal - point.normal, bright_side), -0.5, 0.5);
    // Green ground is plants, and has their glow in the shade, or it would be far darker than the grass that stands on it.
    let green = karst_greenness(surface.albedo);
    shaded.emissive += surface.albedo * karst_leaf_glow(0.0) * (green * (1.0 - sun) * shaded.occlusion * daylight / KARST_PI);
    return karst_light_with(point.position, shaded, KarstLightShares(sun, sky, daylight));
}

// What reaches a position, each from 0 to 1.
struct KarstLightShares {
    sun: f32,
    sky: f32,
    daylight: f32, // 0 deep in a cave. `sun` allows for it already, and `sky` does not.
}

// All the light on a surface: sun, sky, land and lamps.
fn karst_light_with(position: vec3f, surface: KarstSurface, shares: KarstLightShares) -> vec3f {
    let daylight = shares.daylight;
    var lit = surface;
    lit.occlusion *= daylight;
    // Under a roof, what light there is has come off rock, from every side.
    lit.emissive += lit.albedo * karst_daylight() * (0.035 * (1.0 - daylight) * min(sqrt(daylight), 8.0 * daylight));
    return karst_light_surface(position, lit, shares.sun, shares.sky) + karst_lamplight(position, lit, 0.0, daylight);
}

// The shares for anything but the ground, with a normal or with none. Each metre behind the first leaf takes
// `dimming` of the sun.
fn karst_light_shares(position: vec3f, normal: vec3f, dimming: f32) -> KarstLightShares {
    let point = karst_field_point(position);
    let daylight = karst_daylight_at(position, vec3f(0.0));
    var sun = smoothstep(0.0, 0.01, daylight) * karst_sun_past_actors(position, normal) * karst_sun_past_caves(position, vec3f(0.0));
    if sun > 0.0 && karst_frame.receive_shadows != 0u {
        sun *= karst_sun_through_canopy(position + normal * (0.03 + 0.005 * length(position)), dimming);
        if karst_gap_square(vec2i(floor(point.xz))) != 0u && point.y < karst_height(point.xz, 0u) - 0.5 {
            sun *= karst_sun_off_ground(position);
        } else {
            sun *= karst_sun_over_ground(point.xz, point.y, length(position));
        }
    }
    return KarstLightShares(sun, karst_sky_visibility(point.xz) * karst_sky_through_canopy(position), daylight);
}

// The radiance of anything solid but the ground.
fn karst_lit(position: vec3f, surface: KarstSurface) -> vec3f {
    return karst_light_with(position, surface, karst_light_shares(position, surface.normal, KARST_SOLID_DIMMING));
}
