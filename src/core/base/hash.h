/** The lattice hash behind every seeded pattern. Its bits are part of the document formats. */
#ifndef KARST_CORE_BASE_HASH_H
#define KARST_CORE_BASE_HASH_H

#include <stdint.h>

static inline uint32_t lattice_hash(uint32_t x, uint32_t z, uint32_t seed) {
    uint32_t bits = (x * 0x8DA6B343U) ^ (z * 0xD8163841U) ^ (seed * 0xCB1AB31FU);
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12)) * 0x297A2D39U;
    return bits ^ (bits >> 15);
}

/** From 0 up to, but not including, 1. */
static inline double lattice_value(uint32_t x, uint32_t z, uint32_t seed) {
    return lattice_hash(x, z, seed) * (1.0 / 4294967296.0);
}

/** The quintic weight between lattice points. */
static inline double lattice_fade(double t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

#endif
