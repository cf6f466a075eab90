/** Short hashes of much data: FNV-1a over 32-bit words, as the reference values use. */
#ifndef KARST_TESTS_SUPPORT_DIGEST_H
#define KARST_TESTS_SUPPORT_DIGEST_H

#include "karst/terrain.h"

uint32_t digest_words(const void *words, size_t count);
uint32_t digest_heights(const karst_terrain *terrain);
uint32_t digest_control(const karst_terrain *terrain, uint32_t map);

/** Heights, weights and holes. */
uint32_t digest_terrain(const karst_terrain *terrain);

#endif
