// The air around caves and its daylight, from the squares of caves/gaps.h. Points are in field space.

fn karst_pool_float(word: u32) -> f32 {
    return bitcast<f32>(karst_cave_pool[word]);
}

// The word at which the square over a cell starts; 0 where the heightfield is all there is.
fn karst_gap_square(cell: vec2i) -> u32 {
    let square = (cell + karst_terrain.origin) >> vec2u(4u);
    if !KARST_CAVES || any(vec2u(square - karst_frame.caves.squares.xy) >= vec2u(karst_frame.caves.squares.zw)) {
        return 0u;
    }
    let entry = (vec2u(square) >> vec2u(2u)) & vec2u(511u);
    let directory = karst_cave_pool[karst_frame.caves.table_word + entry.y * 512u + entry.x];
    return select(karst_cave_pool[directory + u32((square.y & 3) * 4 + (square.x & 3))], 0u, directory == 0u);
}

// Where the open air starts, over a cell of that square.
fn karst_gap_top(square: u32, cell: vec2i) -> f32 {
    return karst_pool_float(square + 1u + u32(((cell.y & 15) + 1) * 18 + (cell.x & 15) + 1));
}

// Of the air over a cell that is nearest a height: how far away it is, and its daylight.
fn karst_nearest_air(cell: vec2i, height: f32, ground: f32) -> vec2f {
    let square = karst_gap_square(cell);
    if square == 0u {
        return vec2f(max(ground - height, 0.0), 1.0);
    }
    var nearest = vec2f(max(karst_gap_top(square, cell) - height, 0.0), 1.0);
    let count = karst_cave_pool[square];
    let first = square + 325u + 3u * count * u32((cell.y & 15) * 16 + (cell.x & 15));
    for (var word = first; word < first + 3u * count; word += 3u) {
        let away = max(max(karst_pool_float(word) - height, height - karst_pool_float(word + 1u)), 0.0);
        nearest = select(nearest, vec2f(away, karst_pool_float(word + 2u)), away < nearest.x);
    }
    return nearest;
}

// The share of daylight that reaches a point: 1 in the open, and 0 deep in a cave.
fn karst_cave_daylight(point: vec3f) -> f32 {
    let place = point.xz - 0.5;
    let first = vec2i(floor(place));
    if !KARST_CAVES || (karst_gap_square(first) | karst_gap_square(first + vec2i(1, 0))
        | karst_gap_square(first + vec2i(0, 1)) | karst_gap_square(first + 1)) == 0u {
        return 1.0;
    }
    let ground = karst_height(point.xz, karst_terrain.light_level);
    let shares = karst_corner_shares(fract(place));
    var sum = vec2f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let air = karst_nearest_air(first + vec2i(corner & 1, corner >> 1u), point.y, ground);
        // Air behind rock counts for next to nothing.
        let cells = 3.0 * air.x * karst_terrain.metres.y / karst_terrain.metres.x;
        sum += (shares[corner] + 1e-3) / (1.0 + cells * cells * cells * cells) * vec2f(air.y, 1.0);
    }
    return sum.x / max(sum.y, 1e-30);
}
