#include "pipeline/json/writer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/** Writes the character that `bytes` starts with, which is not plain ASCII, and returns its size. */
static size_t write_special(karst_text *text, const unsigned char *bytes) {
    static const char meanings[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *meaning = strchr(meanings, bytes[0]);
    if (meaning) {
        karst_text_format(text, "\\%c", letters[meaning - meanings]);
        return 1;
    }
    if (bytes[0] < ' ' || (bytes[0] == 0xC0 && bytes[1] == 0x80)) {
        karst_text_format(text, "\\u%04x", bytes[0] & 0x1FU);
        return bytes[0] < ' ' ? 1 : 2;
    }
    if (bytes[0] == 0xED && (bytes[1] & 0xE0) == 0xA0 && (bytes[2] & 0xC0) == 0x80) {
        karst_text_format(text, "\\u%04x", 0xD000U | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU));
        return 3;
    }
    int32_t character;
    const utf8proc_ssize_t size =
        utf8proc_iterate(bytes, (utf8proc_ssize_t)strnlen((const char *)bytes, 4), &character);
    if (size < 0) {
        karst_text_add(text, "\xEF\xBF\xBD");
        return 1;
    }
    karst_text_add_bytes(text, (const char *)bytes, (size_t)size);
    return (size_t)size;
}

void karst_write_string(karst_text *text, const char *string) {
    karst_text_add(text, "\"");
    for (const unsigned char *next = (const unsigned char *)string; *next;) {
        size_t plain = 0;
        while (next[plain] >= ' ' && next[plain] < 0x80 && next[plain] != '"' && next[plain] != '\\') {
            plain++;
        }
        karst_text_add_bytes(text, (const char *)next, plain);
        next += plain;
        next += *next ? write_special(text, next) : 0;
    }
    karst_text_add(text, "\"");
}

/** The fewest digits that read back as `magnitude`, and the power of ten that they are multiplied by. */
static unsigned long long shortest_digits(double magnitude, int *exponent) {
    for (int precision = 0;; precision++) {
        char text[48];
        snprintf(text, sizeof text, "%.*e", precision, magnitude);
        unsigned long long digits = 0;
        const char *next = text;
        for (; *next != 'e'; next++) {
            digits = *next >= '0' && *next <= '9' ? digits * 10 + (unsigned)(*next - '0') : digits;
        }
        *exponent = (int)strtol(next + 1, NULL, 10) - precision;
        // Doubles are farther apart above a power of two than below it, so the nearest digits may miss where the next
        // hit.
        for (unsigned long long tried = digits; tried <= digits + 1; tried++) {
            snprintf(text, sizeof text, "%llue%d", tried, *exponent);
            if (strtod(text, NULL) == magnitude) {
                return tried;
            }
        }
    }
}

/** ECMA-262, Number::toString. */
static void write_number(karst_text *text, double number) {
    static const char zeros[] = "000000000000000000000";
    if (number == 0 || !isfinite(number)) {
        karst_text_add(text, number == 0 ? "0" : "null");
        return;
    }
    int exponent;
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%llu", shortest_digits(fabs(number), &exponent));
    const int point = count + exponent;
    karst_text_add(text, number < 0 ? "-" : "");
    if (point > 21 || point <= -6) {
        karst_text_format(text, "%c%s%se%+d", digits[0], count > 1 ? "." : "", digits + 1, point - 1);
    } else if (point >= count) {
        karst_text_format(text, "%s%.*s", digits, exponent, zeros);
    } else if (point > 0) {
        karst_text_format(text, "%.*s.%s", point, digits, digits + point);
    } else {
        karst_text_format(text, "0.%.*s%s", -point, zeros, digits);
    }
}

static void start_line(karst_text *text, int level) {
    if (level != ON_ONE_LINE) {
        karst_text_format(text, "\n%*s", level * 2, "");
    }
}

/** Stops soon after the text is `enough` bytes long. */
static void write_value(karst_text *text, const karst_node *node, int level, size_t enough) {
    const bool keyed = node->type == KARST_JSON_OBJECT;
    if (node->type == KARST_JSON_STRING) {
        karst_write_string(text, node->string);
    } else if (node->type == KARST_JSON_NUMBER) {
        write_number(text, node->number);
    } else if (!keyed && node->type != KARST_JSON_ARRAY) {
        karst_text_add(text, node->type == KARST_JSON_NULL ? "null" : node->boolean ? "true" : "false");
    } else if (node->is_unread) {
        karst_text_add(text, keyed ? "{\xE2\x80\xA6}" : "[\xE2\x80\xA6]");
    } else {
        const int inner = level == ON_ONE_LINE ? level : level + 1;
        karst_text_add(text, keyed ? "{" : "[");
        for (uint32_t i = 0; i < node->count && text->length < enough; i++) {
            karst_text_add(text, i > 0 ? "," : "");
            start_line(text, inner);
            if (keyed) {
                karst_write_string(text, node->items[i].key);
                karst_text_add(text, level == ON_ONE_LINE ? ":" : ": ");
            }
            write_value(text, &node->items[i], inner, enough);
        }
        start_line(text, node->count > 0 ? level : ON_ONE_LINE);
        karst_text_add(text, keyed ? "}" : "]");
    }
}

void karst_write_node(karst_text *text, const karst_node *node, int level) {
    write_value(text, node, level, SIZE_MAX);
}

void karst_write_unindented(karst_text *text, const char *json) {
    while (*json) {
        const size_t length = strcspn(json, "\n");
        karst_text_add_bytes(text, json, length);
        json += length + strspn(json + length, "\n ");
    }
}

/** The bytes that the first `count` characters take. */
static size_t character_bytes(const char *string, size_t count) {
    size_t size = 0;
    while (string[size] && ((string[size] & 0xC0) == 0x80 || count-- > 0)) {
        size++;
    }
    return size;
}

const char *karst_node_quote(const karst_host *host, const karst_node *node, karst_quote *quote) {
    karst_text text = {.host = host};
    write_value(&text, node, ON_ONE_LINE, sizeof quote->text);
    const char *whole = karst_text_string(&text);
    const bool fits = !whole[character_bytes(whole, 60)];
    snprintf(quote->text, sizeof quote->text, "%.*s%s", (int)character_bytes(whole, fits ? 60 : 57), whole,
             fits ? "" : "\xE2\x80\xA6");
    karst_text_release(&text);
    return quote->text;
}
