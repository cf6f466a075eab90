// Fills the maps of passes/light_maps.h.

@group(0) @binding(1) var<storage, read_write> light_maps: array<u32>;
@group(0) @binding(2) var<storage> karst_cave_pool: array<u32>;

// The one that this invocation fills.
var<private> map: KarstLightMap;

// Of the map's own level or the next, from its window's corner.
fn height_at(element: vec2i, level: u32) -> f32 {
    let first = map.cells.xy >> vec2u(level - map.level);
    let last = first + ((map.cells.zw - 1) >> vec2u(level - map.level));
    let inside = vec2u(clamp(first + element, first, last + 1));
    let page = min(inside, vec2u(last)) >> vec2u(7u);
    let within = inside - (page << vec2u(7u)) + 1u;
    let word = karst_height_page(level, page);
    if word == 0u {
        return karst_height(vec2f(vec2i(inside << vec2u(level)) - karst_terrain.origin), level + 1u);
    }
    return karst_pool_height(word + within.y * KARST_PAGE_STRIDE + within.x);
}

// Ground that has been carved away casts no shadow. Caves have maps of their own, for what they add.
fn caster_at(element: vec2i) -> f32 {
    let height = height_at(element, map.level);
    let cell = ((map.cells.xy + element) << vec2u(map.level)) - karst_terrain.origin;
    let square = karst_gap_square(cell);
    if square == 0u {
        return height;
    }
    let top = karst_gap_top(square, cell);
    return select(height, top, top > -1e9 && (height - top) * karst_terrain.metres.y > 2.0 * karst_terrain.metres.x);
}

fn unswap(pair: vec2i) -> vec2i {
    return select(pair, pair.yx, karst_frame.sweep.swapped != 0u);
}

// Each line walks away from the sun. One that leaves by a side comes back in at the other, so they fill a rectangle.
@compute @workgroup_size(32)
fn sweep_shadows(@builtin(global_invocation_id) id: vec3u) {
    map = karst_frame.sweep.maps[id.z];
    let size = unswap(map.cells.zw + 1);
    let line_count = f32(size.y + 2);
    if map.swept == 0u || f32(id.x) >= line_count {
        return;
    }
    let low = karst_terrain.heights.x;
    let span = max(karst_terrain.heights.y - low, 1e-6);
    var ceilings = vec2f(low);
    let drops = karst_frame.sweep.drops * f32(1u << map.level);
    var last_lap = 0.0;
    for (var along = 0; along < size.x; along++) {
        let unwrapped = f32(id.x) + karst_frame.sweep.shear * f32(along);
        let lap = floor(unwrapped / line_count);
        let across = unwrapped - lap * line_count - 1.5;
        let column = select(along, size.x - 1 - along, karst_frame.sweep.flipped != 0u);
        let row = i32(floor(across));
        let height = mix(caster_at(unswap(vec2i(column, row))),
                         caster_at(unswap(vec2i(column, row + 1))), fract(across));
        ceilings = max(vec2f(height), select(ceilings - drops, vec2f(low), lap != last_lap));
        last_lap = lap;
        light_maps[map.shadow_word + u32(along * (size.y + 2)) + id.x] = pack2x16unorm((ceilings - low) / span);
    }
}

fn open_share(rise: f32) -> f32 {
    return 1.0 - rise * inverseSqrt(1.0 + rise * rise);
}

// The share of the sky that is open, of that which the slope alone would leave.
@compute @workgroup_size(8, 8)
fn occlude_sky(@builtin(global_invocation_id) id: vec3u) {
    map = karst_frame.sweep.maps[id.z];
    let texel = map.occluded.xy + vec2i(id.xy);
    if any(vec2i(id.xy) >= map.occluded.zw) {
        return;
    }
    let level = map.occlusion_level;
    let here = height_at(texel, level);
    let last = ((map.cells.zw - 1) >> vec2u(level - map.level)) + 1;
    var open = 0.0;
    var possible = 0.0;
    var octant = vec2i(1, 0);
    for (var turn = 0; turn < 16; turn++) {
        // The moves of a king, and between them those of a knight.
        let next = sign(vec2i(octant.x - octant.y, octant.x + octant.y));
        let knight = turn & 1;
        let heading = octant + knight * next;
        octant = select(octant, next, knight == 1);
        let run = length(vec2f(heading) * karst_terrain.metres.xz) * f32(1u << level) / karst_terrain.metres.y;
        let slope = max((height_at(texel + heading, level) - height_at(texel - heading, level)) / (2.0 * run), 0.0);
        var horizon = slope;
        for (var steps = 2 - knight; steps < (56 >> u32(knight)); steps = 2 * steps + 1) {
            let there = texel + heading * steps;
            if all(there >= vec2i(0)) && all(there <= last) {
                horizon = max(horizon, (height_at(there, level) - here) / (run * f32(steps)));
            }
        }
        open += open_share(horizon);
        possible += open_share(slope);
    }
    light_maps[map.occlusion_word + u32(texel.y * (last.x + 1) + texel.x)] = bitcast<u32>(open / possible);
}
