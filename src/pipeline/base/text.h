/** Encoding, testing and comparing strings. */
#ifndef KARST_PIPELINE_BASE_TEXT_H
#define KARST_PIPELINE_BASE_TEXT_H

#include "core/base/text.h"
#include "files/disk/paths.h"

/** Percent-encodes control characters, and those in `special`. */
void karst_text_add_encoded(karst_text *text, const char *string, const char *special);

bool karst_ends_with(const char *string, const char *end);

/** `words` ends with NULL. */
bool karst_is_among(const char *word, const char *const *words);

bool karst_is_utf8(const char *string);

/** Orders UTF-8 strings as JavaScript orders them: by UTF-16 code unit. */
int karst_compare_utf16(const char *a, const char *b);

#endif
