/** 64-bit hashes of data, the same on every machine. They guard against accidents, and are not cryptographic. */
#ifndef KARST_CORE_BASE_DIGEST_H
#define KARST_CORE_BASE_DIGEST_H

#include "karst/image.h"

static inline uint64_t hash_with(uint64_t hash, uint64_t value) {
    const uint64_t product = (hash ^ value) * 0x9E3779B97F4A7C15U + 1;
    return product ^ (product >> 29);
}

/** Spreads every bit over the whole word, for a hash that is added to others or picks a slot. */
static inline uint64_t karst_hash_finish(uint64_t hash) {
    return hash_with(hash_with(hash ^ hash >> 32, 0), 0);
}

uint64_t karst_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t karst_hash_numbers(uint64_t hash, const double *numbers, size_t count);

/** NULL, or an image without pixels, leaves the hash as it is. */
uint64_t karst_hash_image(uint64_t hash, const karst_image *image);

#define HASH_NUMBERS(hash, ...)                                                                                        \
    karst_hash_numbers(hash, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

#endif
