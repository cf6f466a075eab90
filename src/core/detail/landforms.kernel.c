/**
 * The landforms that detail adds, each a function of a place and of the smoothed source there.
 *
 * Gullies are phasor noise (Tricard and others, 2019) whose stripes run down the slope. Each octave follows the slope
 * that the earlier ones left, which makes the gullies branch, as in Johansen's erosion filter (2026). The constants
 * were fitted to the curvature of real elevation, and by eye. They are part of the document format.
 */
#include "core/base/hash.h"
#include "core/detail/kernels.h"

#include <stdbool.h>

#define TINY 1e-12F
#define FIRST_WAVELENGTH 2.6F /**< Of the gullies, in the source's spacings. */

/** The ground as the landforms so far have left it. */
typedef struct shaped_row {
    float spacing;      /**< Of the source, in metres. */
    float per_x, per_z; /**< The source's cells in a metre. */
    KARST_VECTOR_ALIGNED float slope_x[DETAIL_ROW], slope_z[DETAIL_ROW];
    float depth[DETAIL_ROW]; /**< Metres, of the next octave of gullies. */
    float level[DETAIL_ROW]; /**< The square of the slope under which the ground counts as nearly level. */
    float warp[DETAIL_ROW];  /**< Smooth noise from about -1 to 1. */
} shaped_row;

/* Crests and valley lines */

typedef struct crease {
    float height; /**< Metres by which the sharp crease stands out from the smoothed one. */
    float share;  /**< From 0 away from it to 1 on it. */
} crease;

/** Smoothing rounds a crease, and this finds it again: it lies where the slope across the strongest bend is 0. */
KARST_ALWAYS_INLINE crease find_crease(float bend, float unevenness, float rise_across_squared, float rise,
                                       float rounding, float spacing) {
    const float line_bend = clamp_float(bend, 0, 2 * unevenness);
    // A slight bend on a steep slope is no crease, and nor is the brink of a cliff.
    const float per_bend = 1 / (line_bend + 0.3F * rise + TINY), clarity = line_bend * per_bend;
    const float cells_away = sqrtf(max_float(rise_across_squared, 0) * per_bend * per_bend + rounding * rounding);
    const float tent = max_float(1 - 0.42F * cells_away, 0), share = clarity * tent * tent * tent;
    return (crease){0.95F * share * clamp_float(3 * spacing - line_bend, 0, line_bend), share};
}

static void sharpen_creases(const detail_row *row, shaped_row *restrict shaped, float *restrict heights) {
    // A crease that is sharper than the finest grid would be a row of saw teeth.
    const float rounding = 0.6F / (float)(1 << row->detail->halvings);
    const float strength = row->detail->strength, sharpness = min_float(strength, 1);
    for (int32_t i = 0; i < padded_count(row); i++) {
        const float x = row->fields[FIELD_RISE_X][i], z = row->fields[FIELD_RISE_Z][i];
        const float mean = row->fields[FIELD_BEND_MEAN][i], split = row->fields[FIELD_BEND_SPLIT][i];
        const float twist = row->fields[FIELD_TWIST][i];
        // The principal bends are the mean plus and minus the unevenness. `lean` shares the rise between them.
        const float unevenness = sqrtf(split * split + twist * twist) + TINY;
        const float rise_squared = x * x + z * z, rise = sqrtf(rise_squared);
        const float lean = (split * (x * x - z * z) + 2 * twist * x * z) / unevenness;
        const crease valley =
            find_crease(unevenness + mean, unevenness, (rise_squared + lean) / 2, rise, rounding, shaped->spacing);
        const crease crest =
            find_crease(unevenness - mean, unevenness, (rise_squared - lean) / 2, rise, rounding, shaped->spacing);
        heights[i] = sharpness * (crest.height - valley.height);
        // Gullies fade towards both, so that crests stay whole and valleys still drain.
        shaped->depth[i] =
            strength * row->fields[FIELD_ROUGHNESS][i] * max_float(1 - 1.3F * crest.share - 0.8F * valley.share, 0);
        // The slope turns right round across a crease. Stripes that followed it at once would leave a thin fin there.
        const float turn = 0.15F * (unevenness + fabsf(mean)) / shaped->spacing;
        shaped->level[i] = turn * turn + TINY;
        shaped->slope_x[i] = x * shaped->per_x;
        shaped->slope_z[i] = z * shaped->per_z;
        shaped->warp[i] = 0;
    }
}

/* Lattices of random corners */

/** It is turned against the grid, which hides the grid's axes. */
typedef struct turned_lattice {
    float cosine, sine;
    uint32_t u, v;           /**< Of the row's first sample; a cell is 2^16. */
    uint32_t step_u, step_v; /**< From one sample to the next. */
} turned_lattice;

/** Each `number` is another lattice, with cells of so many `metres`. */
static turned_lattice place_lattice(const detail_row *row, const shaped_row *shaped, uint32_t number, float metres) {
    static const float TURNS[][2] = {{0.96F, 0.28F},     {0.6F, 0.8F},       {0.8824F, 0.4706F}, {0.3846F, 0.9231F},
                                     {0.7241F, 0.6897F}, {0.2195F, 0.9756F}, {0.9231F, 0.3846F}, {0.5283F, 0.8491F}};
    const float cosine = TURNS[number][0], sine = TURNS[number][1];
    // Steps are rounded for the finest grid that there can be, so that every spacing has the same landforms.
    const float unit = (float)(0x10000 >> KARST_MAX_DETAIL_HALVINGS) / metres;
    const float east = unit / shaped->per_x, north = unit / shaped->per_z;
    const int32_t shift = KARST_MAX_DETAIL_HALVINGS - row->detail->halvings;
    const uint32_t u_by_x = (uint32_t)(east * cosine) << shift, u_by_z = (uint32_t)(north * sine) << shift;
    const uint32_t v_by_x = 0 - ((uint32_t)(east * sine) << shift), v_by_z = (uint32_t)(north * cosine) << shift;
    const uint32_t x = (uint32_t)row->x, z = (uint32_t)row->z, seed = row->detail->seed;
    return (turned_lattice){cosine,
                            sine,
                            x * u_by_x + z * u_by_z + lattice_hash(number, 1, seed),
                            x * v_by_x + z * v_by_z + lattice_hash(number, 2, seed),
                            (uint32_t)row->step * u_by_x,
                            (uint32_t)row->step * v_by_x};
}

typedef struct lattice_cell {
    float u, v;                        /**< The place within it, from 0 to 1. */
    uint32_t west, east, south, north; /**< A corner's name is the exclusive or of two of these. */
} lattice_cell;

KARST_ALWAYS_INLINE lattice_cell find_cell(turned_lattice lattice, int32_t sample, uint32_t shift) {
    const uint32_t u = lattice.u + (uint32_t)sample * lattice.step_u - shift;
    const uint32_t v = lattice.v + (uint32_t)sample * lattice.step_v + shift;
    // Only the upper half of a product by a cell's corner is not 0, so the lattice wraps round with no seam.
    const uint32_t west = (u & 0xFFFF0000U) * 0xB343U, south = (v & 0xFFFF0000U) * 0x3841U;
    return (lattice_cell){(float)(int32_t)(u & 0xFFFF) * 0x1p-16F,
                          (float)(int32_t)(v & 0xFFFF) * 0x1p-16F,
                          west,
                          west + 0xB3430000U,
                          south >> 16,
                          (south + 0x38410000U) >> 16};
}

KARST_ALWAYS_INLINE uint32_t corner_bits(uint32_t name) {
    return (name ^ (name >> 15)) * 0x2C1B3C6DU;
}

/** From `low` to `high`, by six of a corner's bits. */
KARST_ALWAYS_INLINE float pick(uint32_t bits, int shift, float low, float high) {
    return low + (float)(int32_t)(bits & (63U << shift)) * ((high - low) / (float)(63U << shift));
}

/* Gullies */

/** A quarter of the sine, nearly, of an angle of which 2^32 is a whole turn. */
KARST_ALWAYS_INLINE float quarter_sine(uint32_t angle) {
    const float half_turns = (float)(int32_t)angle * 0x1p-31F;
    return half_turns - half_turns * fabsf(half_turns);
}

typedef struct phasor {
    float cosine, sine;
} phasor;

/** Adds the wave of one corner, which has its own phase, frequency and size. */
KARST_ALWAYS_INLINE phasor add_wave(phasor sum, uint32_t name, float turns, float weight) {
    const uint32_t bits = corner_bits(name);
    const uint32_t angle = ((uint32_t)(int32_t)(turns * pick(bits, 12, 0.7F * 0x1p29F, 1.3F * 0x1p29F)) << 3) + bits;
    const float size = weight * pick(bits, 18, 1.6F, 6.4F);
    return (phasor){sum.cosine + size * quarter_sine(angle + (1U << 30)), sum.sine + size * quarter_sine(angle)};
}

/** It has three loops, because in one the processor could not look past a sample's chain of roots and quotients. */
static void cut_gullies(const detail_row *row, int32_t octave, shaped_row *restrict shaped, float *restrict heights) {
    const float wavelength = FIRST_WAVELENGTH * shaped->spacing / (float)(1 << octave), per_metre = 1 / wavelength;
    const turned_lattice lattice = place_lattice(row, shaped, (uint32_t)octave, wavelength);
    const float rounding = 0.5F * (float)(1 << octave) / (FIRST_WAVELENGTH * (float)(1 << row->detail->halvings));
    const float rib_depth = 0.02F * row->detail->strength * wavelength * clamp_float(2 - wavelength / 60, 0, 1);
    const int32_t count = padded_count(row);
    KARST_VECTOR_ALIGNED float depths[DETAIL_ROW], across_x[DETAIL_ROW], across_z[DETAIL_ROW];
    for (int32_t i = 0; i < count; i++) {
        depths[i] = max_float(shaped->depth[i], row->fields[FIELD_ROCK][i] * rib_depth);
        const float slope_x = shaped->slope_x[i], slope_z = shaped->slope_z[i], steepness = depths[i] * per_metre;
        // Where the ground is nearly level, stripes have no way to run, and they widen into knolls.
        const float scale =
            1 / sqrtf(slope_x * slope_x + slope_z * slope_z + 9 * steepness * steepness + shaped->level[i]);
        across_x[i] = -slope_z * scale;
        across_z[i] = slope_x * scale;
    }
    KARST_VECTOR_ALIGNED float cosines[DETAIL_ROW], later_sines[DETAIL_ROW];
    float *sines = octave == 0 ? shaped->warp : later_sines;
    for (int32_t i = 0; i < count; i++) {
        const float across_u = across_x[i] * lattice.cosine + across_z[i] * lattice.sine;
        const float across_v = across_z[i] * lattice.cosine - across_x[i] * lattice.sine;
        const lattice_cell cell = find_cell(lattice, i, 0);
        const float turns = cell.u * across_u + cell.v * across_v;
        const float east = cell.u * cell.u * (3 - 2 * cell.u), north = cell.v * cell.v * (3 - 2 * cell.v);
        const float both = east * north;
        phasor wave = add_wave((phasor){0}, cell.west ^ cell.south, turns, 1 - east - north + both);
        wave = add_wave(wave, cell.east ^ cell.south, turns - across_u, east - both);
        wave = add_wave(wave, cell.west ^ cell.north, turns - across_v, north - both);
        wave = add_wave(wave, cell.east ^ cell.north, turns - across_u - across_v, both);
        cosines[i] = wave.cosine;
        sines[i] = wave.sine;
    }
    for (int32_t i = 0; i < count; i++) {
        // The sine of half the phase, less its cosine, has straight walls from a V-shaped floor to a sharp rib.
        const float size_squared = cosines[i] * cosines[i] + sines[i] * sines[i] + 0.02F, size = sqrtf(size_squared);
        const float middle = size_squared * (0.5F + rounding * rounding), swing = size * cosines[i] / 2;
        const float from_floor = sqrtf(middle - swing), from_rib = sqrtf(middle + swing);
        heights[i] += 1.3F * depths[i] * (from_floor - from_rib);
        const float steepness = depths[i] * per_metre;
        const float wall = 2.65F * steepness * sines[i] * size * (from_floor + from_rib) / (from_floor * from_rib);
        shaped->slope_x[i] += across_x[i] * wall;
        shaped->slope_z[i] += across_z[i] * wall;
        // Soil creeps, which smooths small forms away. Rock keeps them.
        shaped->depth[i] *= (0.36F + 0.06F * row->fields[FIELD_ROCK][i]) * (0.8F + 0.3F * size);
    }
}

/* Crags and ledges */

typedef struct rock_block {
    float claim;  /**< The block with the greatest claim has the place. */
    float height; /**< Of its top, in cells. */
} rock_block;

/** The block at a corner, seen from (u, v) cells away. A hard one stands proud, with a nearly level top. */
KARST_ALWAYS_INLINE rock_block block_at(uint32_t name, float nearness, float u, float v, float rise_u, float rise_v) {
    const uint32_t bits = corner_bits(name);
    const float hardness = pick(bits, 19, 0, 1), levelling = hardness * hardness - 0.15F;
    const float tilt_u = pick(bits, 13, -0.3F, 0.3F) - levelling * rise_u;
    const float tilt_v = pick(bits, 7, -0.3F, 0.3F) - levelling * rise_v;
    return (rock_block){nearness * pick(bits, 25, 1, 3), (hardness - 0.5F) * 0.25F + u * tilt_u + v * tilt_v};
}

/** The square rounds the brink of a crag, which the grid would otherwise cut into teeth. */
KARST_ALWAYS_INLINE float block_weight(rock_block block, float least_claim) {
    const float lead = max_float(block.claim - least_claim, 0);
    return lead * lead;
}

/** Joints split rock into blocks of about so many `metres`, whose tops are ledges and whose fronts are crags. */
static void split_rock(const detail_row *row, uint32_t number, float metres, const shaped_row *shaped, int32_t first,
                       int32_t end, float *restrict heights) {
    // Blocks, and the steps between them, need several samples not to be jagged. None is as large as a hill.
    const float samples = metres * (float)(1 << row->detail->halvings) / shaped->spacing;
    const float scale = 0.75F * metres * min_float(row->detail->strength, 1.5F) * clamp_float(samples / 3 - 1, 0, 1) *
                        clamp_float(2 - metres / 40, 0, 1);
    const float joint = clamp_float(7 / samples, 0.56F, 1);
    const turned_lattice lattice = place_lattice(row, shaped, number, metres);
    for (int32_t i = scale > 0 ? first : end; i < end; i++) {
        const float slope_x = row->fields[FIELD_RISE_X][i] * shaped->per_x;
        const float slope_z = row->fields[FIELD_RISE_Z][i] * shaped->per_z;
        const float limit = 1.5F / max_float(1.5F, sqrtf(slope_x * slope_x + slope_z * slope_z));
        const float rise_u = (slope_x * lattice.cosine + slope_z * lattice.sine) * limit;
        const float rise_v = (slope_z * lattice.cosine - slope_x * lattice.sine) * limit;

        // Each cell is two triangles, and the blocks at a triangle's corners share it.
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `end` is at most padded_count().
        const lattice_cell cell = find_cell(lattice, i, (uint32_t)(int32_t)(shaped->warp[i] * 6500));
        const bool is_east = cell.u > cell.v;
        const float more = max_float(cell.u, cell.v), less = min_float(cell.u, cell.v), east = is_east ? 1.0F : 0;
        const rock_block a = block_at(cell.west ^ cell.south, 1 - more, cell.u, cell.v, rise_u, rise_v);
        const rock_block b = block_at(is_east ? cell.east ^ cell.south : cell.west ^ cell.north, more - less,
                                      cell.u - east, cell.v + east - 1, rise_u, rise_v);
        const rock_block c = block_at(cell.east ^ cell.north, less, cell.u - 1, cell.v - 1, rise_u, rise_v);
        const float least = max_float(max_float(a.claim, b.claim), c.claim) * (1 - joint);
        const float to_a = block_weight(a, least), to_b = block_weight(b, least), to_c = block_weight(c, least);
        heights[i] += scale * row->fields[FIELD_ROCK][i] * (to_a * a.height + to_b * b.height + to_c * c.height) /
                      (to_a + to_b + to_c);
    }
}

/** In the vector that starts at a sample. */
static bool has_rock(const detail_row *row, int32_t first) {
    int32_t found = 0;
    KARST_LANE_LOOP
    for (int32_t i = 0; i < DETAIL_LANES; i++) {
        found |= row->fields[FIELD_ROCK][first + i] != 0;
    }
    return found;
}

void KARST_KERNEL(karst_detail_landforms)(const detail_row *row, float *heights) {
    const karst_grid source = row->detail->source;
    shaped_row shaped;
    shaped.spacing = (float)grid_widest_spacing(source);
    shaped.per_x = (float)((source.samples_x - 1) / source.width);
    shaped.per_z = (float)((source.samples_z - 1) / source.depth);
    sharpen_creases(row, &shaped, heights);
    for (int32_t octave = 0; octave < row->detail->halvings; octave++) {
        cut_gullies(row, octave, &shaped, heights);
    }
    for (int32_t first = 0, end = 0; first < row->count; first = end += DETAIL_LANES) {
        while (end < row->count && has_rock(row, end)) {
            end += DETAIL_LANES;
        }
        // Larger blocks would have the source's samples on their tops, and be bent to pass through them.
        if (first < end) {
            split_rock(row, KARST_MAX_DETAIL_HALVINGS, 1.4F * shaped.spacing, &shaped, first, end, heights);
            split_rock(row, KARST_MAX_DETAIL_HALVINGS + 1, 0.59F * shaped.spacing, &shaped, first, end, heights);
        }
    }
}
