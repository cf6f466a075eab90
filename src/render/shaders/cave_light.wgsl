// What caves and volumes hide of the sun, from the maps of caves/shadows.h, and of the daylight.

const KARST_CAVE_MAP_SIDE = 1024u;

fn karst_cave_map_row(first: u32, depth: f32, shares: vec3f) -> f32 {
    let four = vec4f(unpack2x16unorm(karst_cave_pool[first >> 1u]), unpack2x16unorm(karst_cave_pool[(first >> 1u) + 1u]));
    return dot(step(select(four.xyz, four.yzw, (first & 1u) != 0u), vec3f(depth)), shares);
}

// The share of the sun that gets past them to a position, on a surface with this normal or in the air with none.
fn karst_sun_past_caves(position: vec3f, normal: vec3f) -> f32 {
    if !KARST_CAVES || karst_frame.caves.maps[0].reach <= 0.0 || karst_frame.receive_shadows == 0u {
        return 1.0;
    }
    let distance = length(position);
    let index = u32(distance >= karst_frame.caves.maps[0].reach)
        + u32(distance >= max(karst_frame.caves.maps[0].reach, karst_frame.caves.maps[1].reach));
    let map = karst_frame.caves.maps[index];
    let clip = vec4f(position + 1.5 * map.texel * normal, 1.0) * map.rows;
    if max(abs(clip.x), abs(clip.y)) > 0.995 {
        return 1.0;
    }
    // Nine texels, blended by a quadratic B-spline.
    let place = (vec2f(0.5, -0.5) * clip.xy + 0.5) * f32(KARST_CAVE_MAP_SIDE);
    let after = fract(place);
    let first = 0.5 * (1.0 - after) * (1.0 - after);
    let last = 0.5 * after * after;
    let along_x = vec3f(first.x, 1.0 - first.x - last.x, last.x);
    let texel = (index * KARST_CAVE_MAP_SIDE + u32(place.y) - 1u) * KARST_CAVE_MAP_SIDE + u32(place.x) - 1u;
    let depth = max(clip.z, 0.0) + 1e-5;
    let rows = vec3f(karst_cave_map_row(texel, depth, along_x),
                     karst_cave_map_row(texel + KARST_CAVE_MAP_SIDE, depth, along_x),
                     karst_cave_map_row(texel + 2u * KARST_CAVE_MAP_SIDE, depth, along_x));
    return dot(rows, vec3f(first.y, 1.0 - first.y - last.y, last.y));
}

// The share of daylight on a surface, or with no normal, in the air.
fn karst_daylight_at(position: vec3f, normal: vec3f) -> f32 {
    if !KARST_CAVES || karst_frame.caves.squares.z == 0 {
        return 1.0;
    }
    return karst_cave_daylight(karst_field_point(position + 0.6 * karst_terrain.metres.x * normal));
}
