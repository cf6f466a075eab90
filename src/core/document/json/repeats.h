/** Finding a key that an object has twice, which a parser hides by keeping only the last value. */
#ifndef KARST_CORE_DOCUMENT_JSON_REPEATS_H
#define KARST_CORE_DOCUMENT_JSON_REPEATS_H

#include "karst/base.h"

/** A key with its quotes, as it is spelt in the text. */
typedef struct json_key {
    size_t start, length;
} json_key;

/** Finds the second place of such a key in valid JSON text. Only an object's first 64 keys are looked for again. */
bool karst_json_find_repeated_key(const char *text, size_t size, json_key *key);

#endif
