/** SHA-256, from whichever library the system has for it. */
#ifndef KARST_PIPELINE_BASE_SHA256_H
#define KARST_PIPELINE_BASE_SHA256_H

#include "karst/base.h"

enum { SHA256_BYTES = 32 };

typedef struct karst_sha256 karst_sha256;

/** NULL when memory runs out. */
karst_sha256 *karst_sha256_start(void);
bool karst_sha256_add(karst_sha256 *hash, const void *bytes, size_t size);
/** Releases `hash`, also when it fails. */
bool karst_sha256_finish(karst_sha256 *hash, uint8_t sum[SHA256_BYTES]);

#endif
