/** What WGSL makes of each character. */
#ifndef KARST_WGSL_SYNTAX_CHARACTERS_H
#define KARST_WGSL_SYNTAX_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Unlike those of ctype.h, these do not depend on the locale.
static inline bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}
static inline bool is_hex_digit(int byte) {
    return is_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'f');
}
static inline bool is_word_byte(int byte) {
    return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || is_digit(byte) || byte == '_';
}
static inline bool is_blank(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

typedef enum wgsl_character_class {
    CHARACTER_INVALID, /**< Not UTF-8. */
    CHARACTER_BLANK,
    CHARACTER_LINE_BREAK,
    CHARACTER_LETTER,
    CHARACTER_SYMBOL
} wgsl_character_class;

typedef struct wgsl_character {
    wgsl_character_class kind;
    uint32_t code_point, length;
} wgsl_character;

/** Reads a character beyond ASCII from the `available` bytes at `text`. */
wgsl_character karst_wgsl_wide_character(const char *text, size_t available);

#endif
