/**
 * A plane of floats, packed without loss to about half its size, in which any one value is quick to reach. Each block
 * of 8 x 8 holds a tilted plane through its values' bits, and each value's distance from that in as few bits as serve.
 */
#ifndef KARST_CORE_EROSION_PACKED_H
#define KARST_CORE_EROSION_PACKED_H

#include "core/base/maths.h"
#include "core/base/workers.h"

#include <string.h>

enum { PACKED_SIDE = 8 };

/** All arithmetic on these wraps around. */
typedef struct packed_block {
    uint32_t base, step_x, step_z;
    /** Its 64 distances take one word for each of their bits, so the next block's `first_word` gives their width. */
    uint32_t first_word;
} packed_block;

/** A view of what karst_pack_floats() made: the blocks row by row, one more that marks the end, and then the words. */
typedef struct packed_floats {
    const packed_block *blocks;
    const uint64_t *words;
    uint32_t blocks_x;
} packed_floats;

/** Returns `size` bytes of the workers' host's memory, or NULL when that runs out. */
void *karst_pack_floats(const float *values, int32_t columns, int32_t rows, uint64_t *size, karst_workers *workers);

/** Whether bytes from outside are a plane of this size, in which no value is NaN or larger in magnitude than `limit`.
 */
bool karst_packed_is_sound(const void *bytes, size_t size, int32_t columns, int32_t rows, float limit);

static inline packed_floats packed_view(const void *bytes, int32_t columns, int32_t rows) {
    const packed_block *blocks = bytes;
    const int32_t blocks_x = divide_up(columns, PACKED_SIDE);
    const size_t count = (size_t)blocks_x * (size_t)divide_up(rows, PACKED_SIDE);
    return (packed_floats){blocks, (const void *)(blocks + count + 1), (uint32_t)blocks_x};
}

static inline float packed_at(packed_floats plane, uint32_t column, uint32_t row) {
    const packed_block *block = &plane.blocks[row / PACKED_SIDE * plane.blocks_x + column / PACKED_SIDE];
    const uint32_t x = column % PACKED_SIDE;
    const uint32_t z = row % PACKED_SIDE;
    const uint32_t width = block[1].first_word - block->first_word;
    const uint32_t bit = (z * PACKED_SIDE + x) * width;
    const uint64_t *words = &plane.words[block->first_word + bit / 64];
    const uint64_t joined = words[0] >> bit % 64 | words[1] << 1 << (63 - bit % 64);
    const uint32_t distance = (uint32_t)(joined & (((uint64_t)1 << width) - 1));
    const uint32_t bits = sortable_bits(block->base + block->step_x * x + block->step_z * z + distance);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
