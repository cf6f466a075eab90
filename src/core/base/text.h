/** Text that grows as it is written. */
#ifndef KARST_CORE_BASE_TEXT_H
#define KARST_CORE_BASE_TEXT_H

#include "core/base/error.h"
#include "karst/host.h"

/** Start from `{.host = host}`. Once memory runs out it stays `failed`, and takes nothing more. */
typedef struct karst_text {
    const karst_host *host;
    char *data; /**< Terminated; NULL while nothing was added. */
    size_t length, capacity;
    bool failed;
} karst_text;

void karst_text_add_bytes(karst_text *text, const char *bytes, size_t count);
void karst_text_add(karst_text *text, const char *string);
void karst_text_format(karst_text *text, const char *format, ...) KARST_PRINTF(2, 3);

/** Never NULL. */
const char *karst_text_string(const karst_text *text);
void karst_text_clear(karst_text *text);
void karst_text_release(karst_text *text);

/** Hands the memory to the caller; NULL if it failed or is empty. */
char *karst_text_take(karst_text *text);

#endif
