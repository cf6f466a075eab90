// The ground's heights, normals, holes, layer weights and vertices, read from the pools of core/draw/pages.h.
// "Field" space has sample indices for X and Z, and local metres for Y. Its indices count from `origin`, which is
// near the eye, so that a float stays exact to a thousandth of a cell on a terrain of any size.

const KARST_PATCH_CELLS = 32;
const KARST_PAGE_STRIDE = 131u;
const KARST_FIRST_CUT_VERTEX = 2048u; // From here on, each cell has four vertices of its own.

struct KarstTerrain { // C: karst_terrain_uniforms in include/karst/draw.h
    metres: vec3f, // World metres a unit of field space.
    eye_height: f32,
    eye_sample: vec2i,
    eye_fraction: vec2f,
    cells: vec2i,
    texels: vec2i,
    turn: vec2f, // Cosine and sine of the yaw.
    heights: vec2f, // Lowest and highest.
    height_top: u32,
    blend_top: u32,
    light_level: u32, // Of the finest light map.
    fallback_layer: u32,
    height_reach: f32, // Level n is used out to reach * 2^(n + 1).
    blend_reach: f32,
    wall_foot: f32,
    hole_share: f32, // Of all cells.
    origin: vec2i, // A multiple of every level's step, as is the next.
    texel_origin: vec2i,
    texel_offset: vec2f, // Of `origin` from `texel_origin`.
    scenery: f32, // Metres across the terrain, or across as much of a large one as the eye takes in.
}

// karst_patch in karst/draw.h.
struct KarstPatch {
    side_morphs: vec4f, // South, east, north, west.
    origin: vec2i,
    level: i32,
    morph: f32,
    first_word: u32,
    wall_side: u32,
}

@group(1) @binding(0) var<uniform> karst_terrain: KarstTerrain;
@group(1) @binding(1) var<storage> karst_height_pool: array<u32>;
@group(1) @binding(2) var<storage> karst_blend_pool: array<u32>;
@group(1) @binding(3) var<storage> karst_patches: array<KarstPatch>;

fn karst_height_word(index: u32) -> u32 {
    return karst_height_pool[index];
}

fn karst_blend_word(index: u32) -> u32 {
    return karst_blend_pool[index];
}

// From the terrain's axes to the world's.
fn karst_turn(v: vec3f) -> vec3f {
    let turn = karst_terrain.turn;
    return vec3f(turn.x * v.x + turn.y * v.z, v.y, turn.x * v.z - turn.y * v.x);
}

fn karst_field_direction(v: vec3f) -> vec3f {
    let turn = karst_terrain.turn;
    return vec3f(turn.x * v.x - turn.y * v.z, v.y, turn.x * v.z + turn.y * v.x) / karst_terrain.metres;
}

fn karst_field_point(position: vec3f) -> vec3f {
    let offset = karst_field_direction(position);
    let across = offset.xz + karst_terrain.eye_fraction + vec2f(karst_terrain.eye_sample - karst_terrain.origin);
    return vec3f(across.x, offset.y + karst_terrain.eye_height, across.y);
}

// Samples from the terrain's south-west corner. Far out on a large terrain this is too coarse for any detail.
fn karst_from_corner(place: vec2f) -> vec2f {
    return place + vec2f(karst_terrain.origin);
}

// World metres from a place to the terrain's edge; negative outside.
fn karst_edge_distance(place: vec2f) -> f32 {
    let inside = min(karst_from_corner(place), vec2f(karst_terrain.cells - karst_terrain.origin) - place) * karst_terrain.metres.xz;
    return max(min(inside.x, inside.y), 0.0) - length(min(inside, vec2f(0.0)));
}

// Elements of a level to a sample: 2 to the minus `level`, without a division.
fn karst_level_scale(level: u32) -> f32 {
    return bitcast<f32>((127u - level) << 23u);
}

fn karst_table_index(top: u32, level: u32, page: vec2u) -> u32 {
    let shift = top - level;
    let held = min(shift, 7u);
    let wrapped = page & vec2u(127u);
    return (0x55555555u & ((1u << (2u * held)) - 1u)) + ((shift - held) << 14u) + (wrapped.y << held) + wrapped.x;
}

// The word at which a page starts, given its entry in the table; 0 when it is not held.
fn karst_page_word(entry: u32, page: vec2u) -> u32 {
    let tag = page >> vec2u(7u);
    return select(0u, (entry >> 12u) << 5u, (entry & 4095u) == ((tag.y << 6u) | tag.x));
}

fn karst_height_page(level: u32, page: vec2u) -> u32 {
    return karst_page_word(karst_height_word(karst_table_index(karst_terrain.height_top, level, page)), page);
}

// Where a pool holds a place: the word of the element to its south-west, and how far it is toward the next.
struct KarstCell {
    word: u32,
    level: u32,
    fraction: vec2f,
}

// At the wanted level, or the nearest coarser one that is held.
fn karst_height_cell(place: vec2f, wanted: u32) -> KarstCell {
    let inside = clamp(place, vec2f(-karst_terrain.origin), vec2f(karst_terrain.cells - karst_terrain.origin));
    var cell = KarstCell(0u, min(wanted, karst_terrain.height_top), vec2f(0.0));
    loop {
        let scaled = inside * karst_level_scale(cell.level);
        let origin = karst_terrain.origin >> vec2u(cell.level);
        let element = vec2u(min(vec2i(floor(scaled)) + origin, (karst_terrain.cells - 1) >> vec2u(cell.level)));
        let page = karst_height_page(cell.level, element >> vec2u(7u));
        cell.word = page + ((element.y & 127u) + 1u) * KARST_PAGE_STRIDE + (element.x & 127u) + 1u;
        cell.fraction = scaled - vec2f(vec2i(element) - origin);
        if page != 0u || cell.level >= karst_terrain.height_top {
            break;
        }
        cell.level++;
    }
    return cell;
}

fn karst_pool_height(word: u32) -> f32 {
    return bitcast<f32>(karst_height_word(word) & ~3u);
}

// South-west, south-east, north-west, north-east.
fn karst_cell_heights(word: u32) -> vec4f {
    let north = word + KARST_PAGE_STRIDE;
    return vec4f(karst_pool_height(word), karst_pool_height(word + 1u), karst_pool_height(north),
                 karst_pool_height(north + 1u));
}

fn karst_corner_shares(fraction: vec2f) -> vec4f {
    let rest = 1.0 - fraction;
    return vec4f(rest.x * rest.y, fraction.x * rest.y, rest.x * fraction.y, fraction.x * fraction.y);
}

// Bilinear, in local metres.
fn karst_height(place: vec2f, level: u32) -> f32 {
    let cell = karst_height_cell(place, level);
    return dot(karst_cell_heights(cell.word), karst_corner_shares(cell.fraction));
}

// The level whose elements are about a pixel at this distance; its fraction leads to the next.
fn karst_level_at(distance: f32, reach: f32) -> f32 {
    return log2(max(distance / reach, 1.0));
}

// Four heights from west to east, with the given one second.
fn karst_height_row(word: u32) -> vec4f {
    return vec4f(karst_pool_height(word - 1u), karst_pool_height(word), karst_pool_height(word + 1u),
                 karst_pool_height(word + 2u));
}

// The shares of four samples in a cubic B-spline between the middle two, and in its slope.
fn karst_spline_shares(t: f32) -> mat2x4f {
    let ends = vec2f(1.0 - t, t);
    let squares = ends * ends;
    let outer = squares * ends / 6.0;
    let inner = (2.0 / 3.0 - squares + 3.0 * outer).yx;
    let inner_slopes = (1.5 * squares - 2.0 * ends).yx;
    return mat2x4f(vec4f(outer.x, inner, outer.y),
                   vec4f(-0.5 * squares.x, inner_slopes.x, -inner_slopes.y, 0.5 * squares.y));
}

// Rise a sample along X and Z. Any sharper curve than a B-spline shows steps where a ridge runs askew to the grid.
fn karst_gradient(place: vec2f, level: u32) -> vec2f {
    let cell = karst_height_cell(place, level);
    let base = karst_pool_height(cell.word);
    let rows = mat4x4f(karst_height_row(cell.word - KARST_PAGE_STRIDE) - base, karst_height_row(cell.word) - base,
                       karst_height_row(cell.word + KARST_PAGE_STRIDE) - base,
                       karst_height_row(cell.word + 2u * KARST_PAGE_STRIDE) - base);
    let along_x = karst_spline_shares(cell.fraction.x);
    let along_z = karst_spline_shares(cell.fraction.y);
    return vec2f(dot(along_x[1], rows * along_z[0]), dot(along_x[0], rows * along_z[1])) / f32(1u << cell.level);
}

// The smooth world normal, with the detail that shows at this distance.
fn karst_normal(place: vec2f, distance: f32) -> vec3f {
    let level = karst_level_at(distance, karst_terrain.height_reach);
    var gradient = karst_gradient(place, u32(level));
    let coarser = smoothstep(0.6, 1.0, fract(level));
    if coarser > 0.0 {
        gradient = mix(gradient, karst_gradient(place, u32(level) + 1u), coarser);
    }
    let slope = gradient * karst_terrain.metres.y / karst_terrain.metres.xz;
    return karst_turn(normalize(vec3f(-slope.x, 1.0, -slope.y)));
}

fn karst_is_hole(position: vec3f) -> bool {
    if karst_terrain.hole_share == 0.0 {
        return false;
    }
    let level = u32(karst_level_at(length(position), karst_terrain.height_reach));
    return (karst_height_word(karst_height_cell(karst_field_point(position).xz, level).word) & 1u) != 0u;
}

// The four weight texels around a place, in the order of karst_cell_heights(). Each has four bytes of layers and four
// of weights, strongest first; the fallback layer takes what the weights leave of 255.
struct KarstBlend {
    layers: vec4u,
    weights: vec4u,
    shares: vec4f, // Of each texel; they sum to 1.
}

// karst_level_at() with `blend_reach` gives the level for a distance.
fn karst_blend(place: vec2f, wanted: u32) -> KarstBlend {
    let unbounded = place / vec2f(karst_terrain.cells) * vec2f(karst_terrain.texels) + karst_terrain.texel_offset;
    let texel = clamp(unbounded, vec2f(-karst_terrain.texel_origin), vec2f(karst_terrain.texels - karst_terrain.texel_origin));
    var level = min(wanted, karst_terrain.blend_top);
    var word: u32;
    var fraction: vec2f;
    loop {
        // Texels have their values at their centres, so the first half of a page starts in its apron.
        let scaled = texel * karst_level_scale(level);
        let origin = karst_terrain.texel_origin >> vec2u(level);
        let page = vec2u(min(vec2i(floor(scaled)) + origin, (karst_terrain.texels - 1) >> vec2u(level))) >> vec2u(7u);
        let within = scaled - vec2f(vec2i(page << vec2u(7u)) - origin) + 0.5;
        let first = karst_page_word(karst_blend_word(karst_table_index(karst_terrain.blend_top, level, page)), page);
        word = first + 2u * (u32(within.y) * KARST_PAGE_STRIDE + u32(within.x));
        fraction = fract(within);
        if first != 0u || level >= karst_terrain.blend_top {
            break;
        }
        level++;
    }
    let north = word + 2u * KARST_PAGE_STRIDE;
    return KarstBlend(
        vec4u(karst_blend_word(word), karst_blend_word(word + 2u), karst_blend_word(north),
              karst_blend_word(north + 2u)),
        vec4u(karst_blend_word(word + 1u), karst_blend_word(word + 3u), karst_blend_word(north + 1u),
              karst_blend_word(north + 3u)),
        karst_corner_shares(fraction));
}

// What a material is asked about.
struct KarstGroundPoint {
    position: vec3f,
    place: vec2f, // In field space.
    normal: vec3f,
    along_x: vec3f, // How `position` changes to the next pixel, for texture gradients.
    along_y: vec3f,
}

// What a material answers.
struct KarstSurface {
    albedo: vec3f,
    normal: vec3f,
    roughness: f32,
    metallic: f32,
    occlusion: f32, // Of the sky, by detail too small for the heights; 1 is none.
    emissive: vec3f,
}

// For a point that is `fraction` of a cell past a sample. Equal points give equal bits in every patch and in caves,
// which is what keeps neighbours watertight.
fn karst_point_position(index: vec2i, fraction: vec2f, height: f32) -> vec3f {
    let across = vec2f(index - karst_terrain.eye_sample) - (karst_terrain.eye_fraction - fraction);
    return karst_turn(vec3f(across.x, height - karst_terrain.eye_height, across.y) * karst_terrain.metres);
}

fn karst_sample_position(index: vec2i, height: f32) -> vec3f {
    return karst_point_position(min(index, karst_terrain.cells), vec2f(0.0), height);
}

// Below level 0, vertices lie between the samples, on the triangles of level 0.
fn karst_grid_position(shown: KarstPatch, grid: vec2i) -> vec3f {
    let finer = u32(max(-shown.level, 0));
    let element = grid >> vec2u(finer);
    let word = shown.first_word + u32(element.y) * KARST_PAGE_STRIDE + u32(element.x);
    let index = shown.origin + (element << vec2u(u32(max(shown.level, 0))));
    var height = karst_pool_height(word);
    var fraction = vec2f(0.0);
    if finer > 0u {
        fraction = vec2f(grid - (element << vec2u(finer))) * karst_level_scale(finer);
        fraction = select(vec2f(0.0), fraction, index < karst_terrain.cells);
        let rises = karst_cell_heights(word) - height;
        height += dot(fraction, rises.yz) + max(fraction.x + fraction.y - 1.0, 0.0) * (rises.w - rises.z - rises.y);
    }
    return karst_point_position(min(index, karst_terrain.cells), fraction, height);
}

fn karst_morphed_position(shown: KarstPatch, grid: vec2i) -> vec3f {
    let sides = shown.side_morphs;
    var morph = select(select(shown.morph, sides.x, grid.y == 0), sides.z, grid.y == KARST_PATCH_CELLS);
    morph = select(select(morph, sides.w, grid.x == 0), sides.y, grid.x == KARST_PATCH_CELLS);
    // Odd vertices fold to the north-west, along the cells' diagonal.
    let parent = vec2i(grid.x & ~1, (grid.y + 1) & ~1);
    let position = karst_grid_position(shown, select(grid, parent, morph <= 0.0));
    if morph <= 0.0 || morph >= 1.0 || all(parent == grid) {
        return position;
    }
    return mix(karst_grid_position(shown, parent), position, morph);
}

// The column and row of a vertex. A cell that a cave replaces has all four of its own at one corner, so it has no area.
fn karst_vertex_grid(shown: KarstPatch, vertex: u32) -> vec2i {
    if vertex < KARST_FIRST_CUT_VERTEX {
        return vec2i(i32(vertex % u32(KARST_PATCH_CELLS + 1)), i32(vertex / u32(KARST_PATCH_CELLS + 1)));
    }
    let cell = vec2u(vertex >> 2u, (vertex - KARST_FIRST_CUT_VERTEX) >> 7u) & vec2u(31u);
    let replaced = (karst_height_word(shown.first_word + cell.y * KARST_PAGE_STRIDE + cell.x) & 2u) != 0u;
    return vec2i(cell + select(vec2u(vertex, vertex >> 1u) & vec2u(1u), vec2u(0u), replaced));
}

// The position of a vertex of the ground, from its built-in index.
fn karst_patch_position(shown: KarstPatch, vertex: u32) -> vec3f {
    return karst_morphed_position(shown, karst_vertex_grid(shown, vertex));
}

// The same for the walls under the terrain's edge, which run counter-clockwise around it.
fn karst_wall_position(shown: KarstPatch, vertex: u32) -> vec3f {
    let corner = karst_vertex_grid(shown, vertex);
    let side = shown.wall_side;
    let forward = select(vec2i(corner.x, 0), vec2i(KARST_PATCH_CELLS, corner.x), (side & 1u) != 0u);
    var position = karst_morphed_position(shown, select(forward, KARST_PATCH_CELLS - forward, side >= 2u));
    if corner.y == 0 {
        position.y = (karst_terrain.wall_foot - karst_terrain.eye_height) * karst_terrain.metres.y;
    }
    return position;
}

// The last two, from the built-in indices of the renderer's own draw calls.
fn karst_patch_vertex(vertex: u32, instance: u32) -> vec3f {
    return karst_patch_position(karst_patches[instance], vertex);
}

fn karst_wall_vertex(vertex: u32, instance: u32) -> vec3f {
    return karst_wall_position(karst_patches[instance], vertex);
}
