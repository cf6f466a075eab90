#include "pipeline/base/sha256.h"

#include <openssl/evp.h>

karst_sha256 *karst_sha256_start(void) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    if (context && !EVP_DigestInit_ex(context, EVP_sha256(), NULL)) {
        EVP_MD_CTX_free(context);
        return NULL;
    }
    return (karst_sha256 *)context;
}

bool karst_sha256_add(karst_sha256 *hash, const void *bytes, size_t size) {
    return EVP_DigestUpdate((EVP_MD_CTX *)hash, bytes, size);
}

bool karst_sha256_finish(karst_sha256 *hash, uint8_t sum[SHA256_BYTES]) {
    const bool summed = EVP_DigestFinal_ex((EVP_MD_CTX *)hash, sum, NULL);
    EVP_MD_CTX_free((EVP_MD_CTX *)hash);
    return summed;
}
