/**
 * Heights and weights as differences from their neighbours, a byte plane at a time, which is what deflate packs best.
 *
 * Samples run from -1 to 257 along each axis. Sample i of level n is sample i * 2^n of the terrain, so levels share
 * their vertices. Past the terrain's edge the edge repeats, and above level 0 so does the tile's.
 *
 * Each sample is a 32-bit integer. With a unit u from -64 to 30, the height is that integer times 2^u metres. With the
 * unit 127, the integer is the bits of a float, with the lower 31 inverted when it is negative. What is stored is the
 * integer less (west + south - south-west), modulo 2^32, where a neighbour outside the tile counts as 0. That
 * difference d becomes (d << 1) ^ (d >> 31), and is split into four planes of bytes, the lowest first.
 *
 * Weights are planes of 256 * 256 bytes, each stored less the byte before it in its plane, modulo 256. With up to 8
 * layers there is a plane for each. With more there are eight: the four strongest weights and then their layers, and
 * the fallback layer has the rest of 255. A texel above level 0 is the mean of the four beneath it.
 */
#include "core/tile/format/parts.h"

#include <string.h>

enum { SAMPLE_COUNT = TILE_STORED * TILE_STORED, FINEST_UNIT = -64, COARSEST_UNIT = 30, FLOAT_BITS = 127 };

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/** The exponent of the largest power of two that all samples are small multiples of, or else FLOAT_BITS. */
static int32_t find_unit(const karst_tile *tile) {
    int32_t unit = COARSEST_UNIT;
    int32_t top = FINEST_UNIT;
    for (int32_t z = 0; z < TILE_STORED; z++) {
        for (int32_t x = 0; x < TILE_STORED; x++) {
            const uint32_t bits = bits_of(tile->samples[z * TILE_PITCH + x]);
            const int32_t exponent = (int32_t)(bits >> 23 & 255) - 127;
            const uint32_t mantissa = bits | 1U << 23;
            const int32_t zeros = (int32_t)(bits_of((float)(int32_t)(mantissa & (0U - mantissa))) >> 23) - 127;
            unit = min_int(unit, bits == 0 ? COARSEST_UNIT : exponent - 23 + zeros);
            top = max_int(top, exponent);
        }
    }
    return unit >= FINEST_UNIT && top - unit < 24 ? unit : FLOAT_BITS;
}

void karst_put_samples(karst_writer *writer, const karst_tile *tile) {
    const int32_t unit = find_unit(tile);
    const float per_unit = unit == FLOAT_BITS ? 0 : ldexpf(1, -unit);
    karst_put(writer, (uint8_t)unit, 1);
    uint8_t *planes = karst_put_room(writer, 4 * (size_t)SAMPLE_COUNT);
    uint32_t rows[2][TILE_STORED + 1] = {{0}};
    for (int32_t z = 0; planes && z < TILE_STORED; z++) {
        uint32_t *row = rows[z % 2];
        const uint32_t *south = rows[1 - z % 2];
        const float *samples = tile->samples + z * TILE_PITCH;
        for (int32_t x = 0; x < TILE_STORED; x++) {
            row[x + 1] =
                unit == FLOAT_BITS ? sortable_bits(bits_of(samples[x])) : (uint32_t)(int32_t)(samples[x] * per_unit);
        }
        for (int32_t x = 0; x < TILE_STORED; x++) {
            const uint32_t miss = row[x + 1] - (row[x] + south[x + 1] - south[x]);
            const uint32_t folded = miss << 1 ^ (0U - (miss >> 31));
            for (int32_t plane = 0; plane < 4; plane++) {
                planes[plane * SAMPLE_COUNT + z * TILE_STORED + x] = (uint8_t)(folded >> (8 * plane));
            }
        }
    }
}

void karst_take_samples(karst_reader *reader, karst_tile *tile) {
    const int32_t unit = ((int32_t)karst_take(reader, 1) ^ 128) - 128;
    reader->failed |= unit != FLOAT_BITS && (unit < FINEST_UNIT || unit > COARSEST_UNIT);
    const uint8_t *planes = karst_take_bytes(reader, 4 * (size_t)SAMPLE_COUNT);
    const float metres = ldexpf(1, unit);
    uint32_t row[TILE_STORED] = {0};
    int32_t good = 0;
    for (int32_t z = 0; planes && z < TILE_STORED; z++) {
        const uint8_t *bytes = planes + z * TILE_STORED;
        float *samples = tile->samples + z * TILE_PITCH;
        uint32_t rise = 0;
        for (int32_t x = 0; x < TILE_STORED; x++) {
            const uint32_t folded = bytes[x] | (uint32_t)bytes[x + SAMPLE_COUNT] << 8 |
                                    (uint32_t)bytes[x + 2 * SAMPLE_COUNT] << 16 |
                                    (uint32_t)bytes[x + 3 * SAMPLE_COUNT] << 24;
            rise += folded >> 1 ^ (0U - (folded & 1));
            row[x] += rise;
        }
        for (int32_t x = 0; x < TILE_STORED; x++) {
            const uint32_t bits = sortable_bits(row[x]);
            float height;
            memcpy(&height, &bits, sizeof height);
            samples[x] = unit == FLOAT_BITS ? height : (float)(int32_t)row[x] * metres;
            good += fabsf(samples[x]) <= (float)(2 * KARST_MAX_METRES);
        }
    }
    reader->failed |= good != SAMPLE_COUNT;
}

static size_t plane_count(const karst_weights *layout) {
    return weights_are_dense(layout) ? layout->layer_count : TEXEL_MAX_BYTES;
}

void karst_put_texels(karst_writer *writer, const karst_weights *layout, const uint8_t *texels) {
    const size_t stride = layout->texel_bytes;
    uint8_t *bytes = karst_put_room(writer, plane_count(layout) * TILE_TEXELS);
    for (size_t plane = 0; bytes && plane < plane_count(layout); plane++) {
        uint8_t last = 0;
        for (size_t i = 0; i < TILE_TEXELS; i++) {
            const uint8_t value = texels[i * stride + plane];
            *bytes++ = (uint8_t)(value - last);
            last = value;
        }
    }
}

static bool is_blend(const karst_weights *layout, const uint8_t *texel) {
    uint32_t total = 0;
    bool known = true;
    for (int slot = 0; slot < BLEND_SLOTS; slot++) {
        total += texel[slot];
        known &= texel[BLEND_SLOTS + slot] < layout->layer_count;
    }
    return known && total <= 255;
}

void karst_take_texels(karst_reader *reader, const karst_weights *layout, uint8_t *texels) {
    const size_t stride = layout->texel_bytes;
    const uint8_t *bytes = karst_take_bytes(reader, plane_count(layout) * TILE_TEXELS);
    memset(texels, 0, TILE_TEXELS * stride);
    for (size_t plane = 0; bytes && plane < plane_count(layout); plane++) {
        uint8_t value = 0;
        for (size_t i = 0; i < TILE_TEXELS; i++) {
            value = (uint8_t)(value + *bytes++);
            texels[i * stride + plane] = value;
        }
    }
    for (size_t i = 0; !weights_are_dense(layout) && i < TILE_TEXELS; i++) {
        reader->failed |= !is_blend(layout, texels + i * stride);
    }
}
