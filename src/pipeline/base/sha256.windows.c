#include "pipeline/base/sha256.h"

#include <windows.h>

#include <bcrypt.h>

static BOOL CALLBACK open_algorithm(INIT_ONCE *once, void *algorithm, void **context) {
    (void)once, (void)context;
    return BCRYPT_SUCCESS(BCryptOpenAlgorithmProvider(algorithm, BCRYPT_SHA256_ALGORITHM, NULL, 0));
}

karst_sha256 *karst_sha256_start(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static BCRYPT_ALG_HANDLE algorithm; // Slow to open, and safe to share between threads.
    BCRYPT_HASH_HANDLE hash;
    const bool started = InitOnceExecuteOnce(&once, open_algorithm, &algorithm, NULL) &&
                         BCRYPT_SUCCESS(BCryptCreateHash(algorithm, &hash, NULL, 0, NULL, 0, 0));
    return started ? hash : NULL;
}

bool karst_sha256_add(karst_sha256 *hash, const void *bytes, size_t size) {
    bool added = true;
    for (size_t done = 0; added && done < size; done += MAXLONG) {
        added = BCRYPT_SUCCESS(BCryptHashData(hash, (UCHAR *)bytes + done, (ULONG)min(size - done, MAXLONG), 0));
    }
    return added;
}

bool karst_sha256_finish(karst_sha256 *hash, uint8_t sum[SHA256_BYTES]) {
    const bool summed = BCRYPT_SUCCESS(BCryptFinishHash(hash, sum, SHA256_BYTES, 0));
    BCryptDestroyHash(hash);
    return summed;
}
