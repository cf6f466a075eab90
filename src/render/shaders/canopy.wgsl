// The shade that scatter casts, from the maps of foliage/canopy.h.

@group(0) @binding(8) var karst_canopy_maps: texture_2d_array<f32>;

const KARST_CANOPY_SUN_MAPS = 4;

// The share of a map's light that gets to a position, where each metre behind the first leaf takes `dimming` of it.
// Nine texels are blended by a quadratic B-spline.
fn karst_canopy_light(index: i32, position: vec3f, dimming: f32) -> f32 {
    let map = karst_frame.canopy[index];
    let clip = vec4f(position, 1.0) * map.rows;
    let inside = 1.0 - max(abs(clip.x), abs(clip.y));
    if map.reach <= 0.0 || inside < 0.002 || clip.z < 0.0 {
        return 1.0;
    }
    let place = (vec2f(0.5, -0.5) * clip.xy + 0.5) * vec2f(textureDimensions(karst_canopy_maps));
    let after = fract(place);
    let first = 0.5 * (1.0 - after) * (1.0 - after);
    let last = 0.5 * after * after;
    let along_x = vec3f(first.x, 1.0 - first.x - last.x, last.x);
    let along_y = vec3f(first.y, 1.0 - first.y - last.y, last.y);
    let corner = vec2i(place) - 1;
    let rows = vec3f(karst_canopy_row(index, corner, clip.z, dimming * map.depth, along_x),
                     karst_canopy_row(index, corner + vec2i(0, 1), clip.z, dimming * map.depth, along_x),
                     karst_canopy_row(index, corner + vec2i(0, 2), clip.z, dimming * map.depth, along_x));
    return 1.0 - dot(rows, along_y) * select(1.0, saturate(12.0 * inside), map.reach > 1e29);
}

fn karst_canopy_row(index: i32, first: vec2i, depth: f32, dimming: f32, shares: vec3f) -> f32 {
    let leaves = vec3f(textureLoad(karst_canopy_maps, first, index, 0).r,
                       textureLoad(karst_canopy_maps, first + vec2i(1, 0), index, 0).r,
                       textureLoad(karst_canopy_maps, first + vec2i(2, 0), index, 0).r);
    return dot(saturate((leaves - depth) * dimming), shares);
}

// The share of the sun that scatter lets through; some always filters down. The maps are drawn without wind, so the
// dapples sway here.
fn karst_sun_through_canopy(position: vec3f, dimming: f32) -> f32 {
    if max(max(karst_frame.canopy[0].reach, karst_frame.canopy[1].reach),
           max(karst_frame.canopy[2].reach, karst_frame.canopy[3].reach)) <= 0.0 {
        return 1.0;
    }
    let distance = length(position) * (1.0 + 0.12 * fract(dot(position, vec3f(37.1, 53.7, 41.3))));
    var index = 0;
    while index < KARST_CANOPY_SUN_MAPS - 1 && distance >= karst_frame.canopy[index].reach {
        index++;
    }
    if karst_frame.canopy[index].reach <= 0.0 {
        return 1.0;
    }
    let place = position.xz + karst_frame.wave_origin;
    let sway = 0.02 * sin(vec2f(1.7, 1.3) * karst_frame.time + 0.8 * place.yx);
    let lift = karst_frame.sky.sun_direction * karst_frame.canopy[index].texel;
    return mix(0.1, 1.0, karst_canopy_light(index, position + lift + vec3f(sway.x, 0.0, sway.y), dimming));
}

// The share of the sky that scatter leaves open. Some comes in from the sides, and an eye nearby gets used to it.
fn karst_sky_through_canopy(position: vec3f) -> f32 {
    if karst_frame.canopy[KARST_CANOPY_SUN_MAPS].reach <= 0.0 {
        return 1.0;
    }
    return mix(mix(0.95, 0.6, smoothstep(10.0, 200.0, length(position))), 1.0, karst_canopy_light(KARST_CANOPY_SUN_MAPS, position, 0.2));
}
