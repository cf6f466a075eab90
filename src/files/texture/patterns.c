#include "files/texture/patterns.h"

#include "core/base/hash.h"
#include "core/base/maths.h"

/** A coordinate among `period` cells. */
typedef struct wrapped {
    uint32_t before, cell, after;
    float across;
} wrapped;

/** For a coordinate from -1 on. */
static wrapped wrap(float coordinate, int32_t period) {
    const float scaled = (coordinate + 1) * (float)period;
    const int32_t whole = (int32_t)scaled;
    const int32_t cell = whole % period;
    return (wrapped){(uint32_t)(cell == 0 ? period - 1 : cell - 1), (uint32_t)cell,
                     (uint32_t)(cell == period - 1 ? 0 : cell + 1), scaled - (float)whole};
}

/** Ten bits of a hash, from -1 to 1. */
static float signed_part(uint32_t hash, int part) {
    return (float)((hash >> (10 * part)) & 1023U) * (2.0F / 1023) - 1;
}

static float corner(uint32_t x, uint32_t y, uint32_t seed, float right, float down) {
    const uint32_t hash = lattice_hash(x, y, seed);
    return signed_part(hash, 0) * right + signed_part(hash, 1) * down + 0.3F * signed_part(hash, 2);
}

float karst_fbm(texture_point at, int32_t across, int32_t down, int octaves, uint32_t salt) {
    float sum = 0;
    float amplitude = 1.3F;
    for (int octave = 0; octave < octaves; octave++) {
        const uint32_t seed = at.seed + salt * 16 + (uint32_t)octave;
        const wrapped x = wrap(at.u + 0.137F * (float)octave, across << octave);
        const wrapped y = wrap(at.v + 0.291F * (float)octave, down << octave);
        const double fade = lattice_fade(x.across);
        const double top = mix(corner(x.cell, y.cell, seed, x.across, y.across),
                               corner(x.after, y.cell, seed, x.across - 1, y.across), fade);
        const double bottom = mix(corner(x.cell, y.after, seed, x.across, y.across - 1),
                                  corner(x.after, y.after, seed, x.across - 1, y.across - 1), fade);
        sum += amplitude * (float)mix(top, bottom, lattice_fade(y.across));
        amplitude *= 0.56F;
    }
    return sum;
}

texture_point karst_warp(texture_point at, int32_t hills, float distance, uint32_t salt) {
    return (texture_point){at.u + distance * karst_fbm(at, hills, hills, 4, salt),
                           at.v + distance * karst_fbm(at, hills, hills, 4, salt + 100), at.seed};
}

/** In cells. Farther from its middle, a block is nearly always under its neighbours. */
#define BLOCK_REACH 1.3F

/** Five bits of a hash, from -1 to 1. */
static float small_part(uint32_t hash, int part) {
    return (float)((hash >> (5 * part)) & 31U) * (2.0F / 31) - 1;
}

/** One block, at an offset from its middle: the lowest of two faces on top and six steep sides. */
static fracture_face block_face(uint32_t hash, float right, float down) {
    static const float SIDES[6][2] = {{1, 0.15F},  {0.35F, 0.95F}, {-0.4F, 0.9F},
                                      {-1, -0.1F}, {-0.3F, -1},    {0.45F, -0.9F}};
    const uint32_t tops = lattice_hash(hash, 1, 1), reaches = lattice_hash(hash, 2, 1),
                   turns = lattice_hash(hash, 3, 1);
    const float level = 0.2F * small_part(hash, 4);
    const float tilted = level + 0.3F * (small_part(tops, 0) * right + small_part(tops, 1) * down);
    const float bevel = level + 0.08F + 0.65F * (small_part(tops, 2) * right + small_part(tops, 3) * down);
    fracture_face face = {min_float(tilted, bevel), 0, small_part(tops, tilted < bevel ? 4 : 5)};
    for (int k = 0; k < 6; k++) {
        const float turn = 0.45F * small_part(turns, k);
        const float out = right * (SIDES[k][0] - turn * SIDES[k][1]) + down * (SIDES[k][1] + turn * SIDES[k][0]);
        face.height = min_float(face.height, level + 1.5F * (0.62F + 0.24F * small_part(reaches, k) - out));
    }
    return face;
}

fracture_face karst_fracture(texture_point at, int32_t across, int32_t down, uint32_t salt) {
    const wrapped x = wrap(at.u, across);
    const wrapped y = wrap(at.v, down);
    const uint32_t columns[3] = {x.before, x.cell, x.after};
    const uint32_t rows[3] = {y.before, y.cell, y.after};
    fracture_face highest = {-0.55F, 0, 0};
    float second = -1;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const uint32_t hash = lattice_hash(columns[column], rows[row], at.seed + salt * 16);
            const float right = x.across - ((float)column - 0.5F + 0.35F * signed_part(hash, 0));
            const float below = y.across - ((float)row - 0.5F + 0.35F * signed_part(hash, 1));
            if (right * right + below * below > BLOCK_REACH * BLOCK_REACH) {
                continue;
            }
            const fracture_face face = block_face(hash, right, below);
            second = max_float(second, min_float(face.height, highest.height));
            highest = face.height > highest.height ? face : highest;
        }
    }
    highest.seam = highest.height - second;
    return highest;
}
