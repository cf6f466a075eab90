#include "core/erosion/packed.h"

#include "core/base/host.h"
#include "core/erosion/level.h"

#include <stdlib.h>

/** packed_at() loads two words, even for a last block that has none. */
enum { BLOCK_VALUES = PACKED_SIDE * PACKED_SIDE, SPARE_WORDS = 2 };

typedef struct pack_job {
    const float *values;
    int32_t columns, rows, blocks_x;
    packed_block *blocks;
    uint64_t *words;
} pack_job;

/** A block that reaches past the plane repeats its edge. */
static void load_block(const pack_job *job, int32_t block_x, int32_t block_z, uint32_t numbers[BLOCK_VALUES]) {
    for (int32_t z = 0; z < PACKED_SIDE; z++) {
        const float *row =
            job->values + (size_t)min_int(block_z * PACKED_SIDE + z, job->rows - 1) * (size_t)job->columns;
        for (int32_t x = 0; x < PACKED_SIDE; x++) {
            uint32_t bits;
            memcpy(&bits, &row[min_int(block_x * PACKED_SIDE + x, job->columns - 1)], sizeof bits);
            numbers[z * PACKED_SIDE + x] = sortable_bits(bits);
        }
    }
}

static void subtract_plane(packed_block block, uint32_t numbers[BLOCK_VALUES]) {
    for (uint32_t i = 0; i < BLOCK_VALUES; i++) {
        numbers[i] -= block.base + block.step_x * (i % PACKED_SIDE) + block.step_z * (i / PACKED_SIDE);
    }
}

/** Fits a plane under each block of one row, and leaves the width of its distances in `first_word`. */
static void fit_blocks(const void *given, int32_t block_z) {
    const pack_job *job = given;
    for (int32_t block_x = 0; block_x < job->blocks_x; block_x++) {
        uint32_t numbers[BLOCK_VALUES];
        load_block(job, block_x, block_z, numbers);
        // One half of the block less the other is 32 differences, each over 4 steps.
        uint32_t eastward = 0;
        uint32_t northward = 0;
        for (int i = 0; i < BLOCK_VALUES; i++) {
            eastward += i % PACKED_SIDE < PACKED_SIDE / 2 ? 0U - numbers[i] : numbers[i];
            northward += i < BLOCK_VALUES / 2 ? 0U - numbers[i] : numbers[i];
        }
        packed_block block = {numbers[0], (uint32_t)((int32_t)eastward / 128), (uint32_t)((int32_t)northward / 128), 0};
        subtract_plane(block, numbers);
        int32_t low = 0;
        int32_t high = 0;
        for (int i = 0; i < BLOCK_VALUES; i++) {
            low = min_int(low, (int32_t)numbers[i]);
            high = max_int(high, (int32_t)numbers[i]);
        }
        block.base += (uint32_t)low;
        for (uint32_t spread = (uint32_t)high - (uint32_t)low; spread > 0; spread >>= 1) {
            block.first_word++;
        }
        job->blocks[block_z * job->blocks_x + block_x] = block;
    }
}

static void write_distances(const void *given, int32_t block_z) {
    const pack_job *job = given;
    for (int32_t block_x = 0; block_x < job->blocks_x; block_x++) {
        const packed_block *block = &job->blocks[block_z * job->blocks_x + block_x];
        const uint32_t width = block[1].first_word - block->first_word;
        uint32_t numbers[BLOCK_VALUES];
        load_block(job, block_x, block_z, numbers);
        subtract_plane(*block, numbers);
        uint64_t *next = job->words + block->first_word;
        uint64_t word = 0;
        uint32_t filled = 0;
        for (int i = 0; i < BLOCK_VALUES; i++) {
            word |= (uint64_t)numbers[i] << filled;
            filled += width;
            if (filled >= 64) {
                *next++ = word;
                filled -= 64;
                word = (uint64_t)numbers[i] >> (width - filled);
            }
        }
    }
}

void *karst_pack_floats(const float *values, int32_t columns, int32_t rows, uint64_t *size, karst_workers *workers) {
    const int32_t blocks_z = divide_up(rows, PACKED_SIDE);
    pack_job job = {.values = values, .columns = columns, .rows = rows, .blocks_x = divide_up(columns, PACKED_SIDE)};
    const size_t count = (size_t)job.blocks_x * (size_t)blocks_z + 1;
    job.blocks = karst_allocate_zeroed(workers->host, count, sizeof *job.blocks);
    if (!job.blocks) {
        return NULL;
    }
    karst_each_row(workers, columns * PACKED_SIDE, blocks_z, fit_blocks, &job);
    uint32_t word_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t width = job.blocks[i].first_word;
        job.blocks[i].first_word = word_count;
        word_count += width;
    }
    *size = count * sizeof *job.blocks + (word_count + SPARE_WORDS) * sizeof *job.words;
    packed_block *packed = karst_allocate(workers->host, (size_t)*size, 1);
    if (packed) {
        memcpy(packed, job.blocks, count * sizeof *packed);
        job.words = (void *)(packed + count);
        memset(job.words + word_count, 0, SPARE_WORDS * sizeof *job.words);
        karst_each_row(workers, columns * PACKED_SIDE, blocks_z, write_distances, &job);
    }
    karst_release(workers->host, job.blocks);
    return packed;
}

/** The header alone bounds nearly every block. Only where it does not are the values unpacked. */
static bool block_is_within(packed_floats plane, uint32_t index, float limit) {
    const packed_block *block = &plane.blocks[index];
    int32_t limit_bits;
    memcpy(&limit_bits, &limit, sizeof limit_bits);
    const long long tilt = (PACKED_SIDE - 1) * (llabs((int32_t)block->step_x) + llabs((int32_t)block->step_z));
    if (llabs((int32_t)block->base) + tilt + (1LL << (block[1].first_word - block->first_word)) <= limit_bits) {
        return true;
    }
    const uint32_t column = index % plane.blocks_x * PACKED_SIDE, row = index / plane.blocks_x * PACKED_SIDE;
    for (uint32_t i = 0; i < BLOCK_VALUES; i++) {
        if (!(fabsf(packed_at(plane, column + i % PACKED_SIDE, row + i / PACKED_SIDE)) <= limit)) {
            return false;
        }
    }
    return true;
}

bool karst_packed_is_sound(const void *bytes, size_t size, int32_t columns, int32_t rows, float limit) {
    const uint32_t count = (uint32_t)(divide_up(columns, PACKED_SIDE) * divide_up(rows, PACKED_SIDE));
    const size_t blocks_size = (count + (size_t)1) * sizeof(packed_block);
    if (size < blocks_size) {
        return false;
    }
    const packed_floats plane = packed_view(bytes, columns, rows);
    const uint64_t word_count = plane.blocks[count].first_word;
    bool is_sound = size - blocks_size == (word_count + SPARE_WORDS) * sizeof *plane.words;
    for (uint32_t i = 0; is_sound && i < count; i++) {
        const uint64_t first = plane.blocks[i].first_word, end = plane.blocks[i + 1].first_word;
        is_sound = end - first <= 32 && end <= word_count && block_is_within(plane, i, limit);
    }
    return is_sound;
}
