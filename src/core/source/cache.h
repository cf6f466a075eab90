/** Keeping slow results in the host's cache, under a key that is a hash of their inputs. */
#ifndef KARST_CORE_SOURCE_CACHE_H
#define KARST_CORE_SOURCE_CACHE_H

#include "karst/host.h"

/** A 128-bit hash, in two lanes that each see every word. It is not cryptographic, which a private cache does not need.
 */
typedef struct source_digest {
    uint64_t lanes[2];
} source_digest;

/** What a digest is of. Each starts from its own, so that no two kinds can be taken for each other. */
typedef enum digest_kind {
    DIGEST_LEVEL_GROUND = 1,
    DIGEST_NOISE,
    DIGEST_HEIGHTS,
    DIGEST_STAMP,
    DIGEST_EROSION,
    DIGEST_WATER
} digest_kind;

static inline void digest_word(source_digest *digest, uint64_t word) {
    digest->lanes[0] = (digest->lanes[0] ^ word) * 0x9E3779B97F4A7C15U;
    digest->lanes[0] ^= digest->lanes[0] >> 29;
    digest->lanes[1] = (digest->lanes[1] + word) * 0xD6E8FEB86659FD93U;
    digest->lanes[1] ^= digest->lanes[1] >> 32;
}

static inline source_digest digest_start(digest_kind kind) {
    source_digest digest = {{1, 2}};
    digest_word(&digest, kind);
    return digest;
}

static inline void digest_join(source_digest *digest, source_digest other) {
    digest_word(digest, other.lanes[0]);
    digest_word(digest, other.lanes[1]);
}

void karst_digest_doubles(source_digest *digest, const double *values, size_t count);
void karst_digest_floats(source_digest *digest, const float *values, size_t count);

/** Fills `data` with what was stored under this key and number. False when the host has no cache, or it forgot. */
bool karst_source_recall(const karst_host *host, source_digest key, uint32_t number, void *data, size_t size);

/** Does nothing when the host has no cache. */
void karst_source_store(const karst_host *host, source_digest key, uint32_t number, const void *data, size_t size);

#endif
