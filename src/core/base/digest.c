#include "core/base/digest.h"

#include "core/base/little_endian.h"
#include "core/base/pixels.h"

uint64_t karst_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    // Four independent lanes keep the processor's multiplier busy.
    uint64_t lanes[4] = {hash, 1, 2, size};
    for (; size >= 16; size -= 16, next += 16) {
        for (size_t lane = 0; lane < 4; lane++) {
            lanes[lane] = hash_with(lanes[lane], little_u32(next + 4 * lane));
        }
    }
    hash = hash_with(hash_with(hash_with(lanes[0], lanes[1]), lanes[2]), lanes[3]);
    for (; size > 0; size--) {
        hash = hash_with(hash, *next++);
    }
    return hash;
}

uint64_t karst_hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        hash = hash_with(hash_with(hash, bits >> 32), bits & UINT32_MAX);
    }
    return hash;
}

uint64_t karst_hash_image(uint64_t hash, const karst_image *image) {
    if (!image || !image->pixels) {
        return hash;
    }
    return karst_hash_bytes(HASH_NUMBERS(hash, image->width, image->height, image->channels, image->type),
                            image->pixels, karst_image_byte_count(image));
}
