#include "pipeline/base/text.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

void karst_text_add_encoded(karst_text *text, const char *string, const char *special) {
    while (*string) {
        size_t plain = 0;
        while ((unsigned char)string[plain] >= ' ' && !strchr(special, string[plain])) {
            plain++;
        }
        karst_text_add_bytes(text, string, plain);
        string += plain;
        if (*string) {
            karst_text_format(text, "%%%02X", (unsigned)(unsigned char)*string++);
        }
    }
}

bool karst_ends_with(const char *string, const char *end) {
    const size_t length = strlen(string), count = strlen(end);
    return length >= count && strcmp(string + length - count, end) == 0;
}

bool karst_is_among(const char *word, const char *const *words) {
    while (*words && strcmp(*words, word) != 0) {
        words++;
    }
    return *words != NULL;
}

bool karst_is_utf8(const char *string) {
    return utf8proc_decompose((const uint8_t *)string, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

/** U+E000 to U+FFFF, which start with these two bytes, come after the surrogate pairs that start with 0xF0 on. */
static int utf16_rank(char byte) {
    const int value = (unsigned char)byte;
    return value == 0xEE || value == 0xEF ? value + 0x100 : value;
}

int karst_compare_utf16(const char *a, const char *b) {
    while (*a && *a == *b) {
        a++, b++;
    }
    return utf16_rank(*a) - utf16_rank(*b);
}
