/** Text that grows, and small tests of strings. */
#ifndef KARST_PIPELINE_BASE_TEXT_H
#define KARST_PIPELINE_BASE_TEXT_H

#include "core/base/error.h"
#include "files/disk/paths.h"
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

/** Percent-encodes control characters, and those in `special`. */
void karst_text_add_encoded(karst_text *text, const char *string, const char *special);

bool karst_ends_with(const char *string, const char *end);

/** Of ASCII letters only, whatever the locale. */
void karst_lower_case(char *string);

bool karst_is_utf8(const char *string);

/** Orders UTF-8 strings as JavaScript orders them: by UTF-16 code unit. */
int karst_compare_utf16(const char *a, const char *b);

#endif
