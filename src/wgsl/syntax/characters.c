#include "wgsl/syntax/characters.h"

/**
 * Unicode's blocks of spaces, punctuation and symbols, which is what pasting from a document brings in. Any other
 * character counts as a letter: the full XID tables are left to the GPU's compiler.
 */
static const uint32_t SYMBOL_RANGES[][2] = {
    {0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB6},     {0xB8, 0xB9},     {0xBB, 0xBF},     {0xD7, 0xD7},
    {0xF7, 0xF7},     {0x2000, 0x203E}, {0x2041, 0x2053}, {0x2055, 0x2070}, {0x20A0, 0x20CF}, {0x2190, 0x2BFF},
    {0x3000, 0x3004}, {0xE000, 0xF8FF}, {0xFEFF, 0xFF0F}, {0xFF1A, 0xFF20}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}};

static wgsl_character_class classify(uint32_t code_point) {
    if (code_point == 0x85 || code_point == 0x2028 || code_point == 0x2029) {
        return CHARACTER_LINE_BREAK;
    }
    if (code_point == 0x200E || code_point == 0x200F) {
        return CHARACTER_BLANK;
    }
    for (size_t i = 0; i < sizeof SYMBOL_RANGES / sizeof *SYMBOL_RANGES; i++) {
        if (code_point >= SYMBOL_RANGES[i][0] && code_point <= SYMBOL_RANGES[i][1]) {
            return CHARACTER_SYMBOL;
        }
    }
    return CHARACTER_LETTER;
}

wgsl_character karst_wgsl_wide_character(const char *text, size_t available) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    const wgsl_character invalid = {CHARACTER_INVALID, 0, 1};
    const unsigned char *bytes = (const unsigned char *)text;
    const uint32_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > available) {
        return invalid;
    }
    uint32_t code_point = bytes[0] & (0x7FU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0U) != 0x80U) {
            return invalid;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3FU);
    }
    if (code_point < SMALLEST[length] || code_point > 0x10FFFF || (code_point >= 0xD800 && code_point <= 0xDFFF)) {
        return invalid;
    }
    return (wgsl_character){classify(code_point), code_point, length};
}
