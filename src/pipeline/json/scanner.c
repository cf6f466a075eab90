#include "pipeline/json/scanner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/** More digits than can bear on the rounding of a double. */
enum { MOST_DIGITS = 800 };

int karst_scanner_refill(karst_scanner *scanner) {
    const uint64_t left = scanner->size - scanner->loaded;
    if (left == 0) {
        return END_OF_JSON;
    }
    const size_t wanted = left < STREAM_BUFFER_BYTES ? (size_t)left : STREAM_BUFFER_BYTES;
    const int count = karst_stream_read(scanner->file, scanner->offset + scanner->loaded, scanner->buffer, wanted);
    if (count <= 0) {
        scanner->read_result = count;
        scanner->size = scanner->loaded;
        return END_OF_JSON;
    }
    scanner->loaded += (uint64_t)count;
    scanner->next = scanner->buffer;
    scanner->end = scanner->buffer + count;
    return *scanner->next;
}

karst_status karst_scanner_fail(karst_scanner *scanner, const char *complaint) {
    return KARST_FAIL_IN_FILE(scanner->error, NULL, scanner->line, KARST_INVALID, scanner->code,
                              "is not valid JSON: %s", complaint);
}

karst_status karst_scanner_expected(karst_scanner *scanner, const char *expected) {
    const int byte = scanner_peek(scanner);
    char complaint[160];
    if (byte == '/') {
        return karst_scanner_fail(scanner, "comments are not allowed here");
    }
    if (byte == 0 || byte >= 0xFE) {
        return karst_scanner_fail(scanner, "it is UTF-16 or not text; save it as UTF-8");
    }
    if (byte == END_OF_JSON) {
        snprintf(complaint, sizeof complaint, "expected %s, but the text ends", expected);
    } else if (byte > ' ' && byte < 0x7F) {
        snprintf(complaint, sizeof complaint, "expected %s, but found '%c'", expected, byte);
    } else {
        snprintf(complaint, sizeof complaint, "expected %s, but found %s", expected,
                 byte < 0x80 ? "white space or a control character"
                             : "a non-ASCII character, such as a curly quote or a no-break space");
    }
    return karst_scanner_fail(scanner, complaint);
}

static void keep(karst_scanner *scanner, const void *bytes, size_t count, size_t limit) {
    if (scanner->string.length < limit) {
        const size_t room = limit - scanner->string.length;
        karst_text_add_bytes(&scanner->string, bytes, count < room ? count : room);
    }
}

static void keep_code_unit(karst_scanner *scanner, int32_t unit, size_t limit) {
    karst_text *string = &scanner->string;
    const unsigned char *last = string->length >= 3 ? (unsigned char *)string->data + string->length - 3 : NULL;
    if (unit >= 0xDC00 && unit <= 0xDFFF && last && last[0] == 0xED && (last[1] & 0xF0) == 0xA0) {
        unit = 0x10000 + ((last[1] & 0x0F) << 16) + ((last[2] & 0x3F) << 10) + (unit - 0xDC00);
        string->length -= 3;
    }
    uint8_t bytes[4] = {0xC0, 0x80};
    keep(scanner, bytes, unit == 0 ? 2 : (size_t)utf8proc_encode_char(unit, bytes), limit);
}

static karst_status scan_escape(karst_scanner *scanner, size_t limit) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    for (size_t i = 0; letters[i]; i++) {
        if (scanner_accept(scanner, letters[i])) {
            keep(scanner, &meanings[i], 1, limit);
            return KARST_OK;
        }
    }
    if (!scanner_accept(scanner, 'u')) {
        return karst_scanner_fail(scanner, "a backslash in a string starts no escape; write it twice");
    }
    int32_t unit = 0;
    for (int i = 0; i < 4; i++, scanner->next++) {
        const int digit = karst_hex_digit(scanner_peek(scanner));
        if (digit < 0) {
            return karst_scanner_fail(scanner, "\\u needs four hexadecimal digits");
        }
        unit = unit * 16 + digit;
    }
    keep_code_unit(scanner, unit, limit);
    return KARST_OK;
}

static karst_status scan_wide_character(karst_scanner *scanner, size_t limit) {
    uint8_t bytes[4] = {*scanner->next++};
    utf8proc_ssize_t count = 1;
    while (count < 4 && scanner_peek(scanner) >= 0x80 && scanner_peek(scanner) < 0xC0) {
        bytes[count++] = *scanner->next++;
    }
    int32_t character;
    if (utf8proc_iterate(bytes, count, &character) != count) {
        return karst_scanner_fail(scanner, "a string is not UTF-8; save the file as UTF-8");
    }
    keep(scanner, bytes, (size_t)count, limit);
    return KARST_OK;
}

karst_status karst_scan_string(karst_scanner *scanner, size_t limit) {
    karst_text_clear(&scanner->string);
    scanner->next++;
    for (;;) {
        const unsigned char *plain = scanner->next;
        while (plain < scanner->end && *plain >= ' ' && *plain < 0x80 && *plain != '"' && *plain != '\\') {
            plain++;
        }
        keep(scanner, scanner->next, (size_t)(plain - scanner->next), limit);
        scanner->next = plain;
        const int byte = scanner_peek(scanner);
        if (scanner_accept(scanner, '"')) {
            return scanner->string.failed ? KARST_FAIL_MEMORY(scanner->error) : KARST_OK;
        }
        if (scanner_accept(scanner, '\\')) {
            KARST_TRY(scan_escape(scanner, limit));
        } else if (byte >= 0x80) {
            KARST_TRY(scan_wide_character(scanner, limit));
        } else if (byte < ' ') {
            const bool open = byte == END_OF_JSON || byte == '\n' || byte == '\r';
            return karst_scanner_fail(scanner, open ? "a string is not closed"
                                                    : "a string holds a raw tab or control character; escape it");
        }
    }
}

/** A number as whole digits and a power of ten, which strtod reads alike in every locale. */
typedef struct decimal {
    char digits[MOST_DIGITS + 32];
    size_t count;
    int64_t exponent;
} decimal;

static bool at_digit(karst_scanner *scanner) {
    const int byte = scanner_peek(scanner);
    return byte >= '0' && byte <= '9';
}

static karst_status scan_digits(karst_scanner *scanner, decimal *number, bool fraction) {
    if (!at_digit(scanner)) {
        return karst_scanner_expected(scanner, "a digit");
    }
    while (at_digit(scanner)) {
        const char digit = (char)*scanner->next++;
        number->exponent -= fraction;
        if (number->count == MOST_DIGITS) {
            number->exponent++;
            number->digits[MOST_DIGITS - 1] = (char)(digit == '0' ? number->digits[MOST_DIGITS - 1] : '1');
        } else if (number->count > 0 || digit != '0') {
            number->digits[number->count++] = digit;
        }
    }
    return KARST_OK;
}

static karst_status scan_exponent(karst_scanner *scanner, decimal *number) {
    const bool negative = !scanner_accept(scanner, '+') && scanner_accept(scanner, '-');
    if (!at_digit(scanner)) {
        return karst_scanner_expected(scanner, "a digit");
    }
    int64_t power = 0;
    while (at_digit(scanner)) {
        const int digit = *scanner->next++ - '0';
        power = power < INT32_MAX ? power * 10 + digit : power;
    }
    number->exponent += negative ? -power : power;
    return KARST_OK;
}

karst_status karst_scan_number(karst_scanner *scanner, double *number) {
    decimal read;
    read.count = 0;
    read.exponent = 0;
    const bool negative = scanner_accept(scanner, '-');
    if (!scanner_accept(scanner, '0')) {
        KARST_TRY(scan_digits(scanner, &read, false));
    }
    if (scanner_accept(scanner, '.')) {
        KARST_TRY(scan_digits(scanner, &read, true));
    }
    if (scanner_accept(scanner, 'e') || scanner_accept(scanner, 'E')) {
        KARST_TRY(scan_exponent(scanner, &read));
    }
    if (number) {
        snprintf(read.digits + read.count, sizeof read.digits - read.count, "e%lld", (long long)read.exponent);
        const double magnitude = read.count > 0 ? strtod(read.digits, NULL) : 0;
        *number = negative ? -magnitude : magnitude;
    }
    return KARST_OK;
}

karst_status karst_scan_word(karst_scanner *scanner, const char *word) {
    for (const char *letter = word; *letter; letter++) {
        if (!scanner_accept(scanner, *letter)) {
            return karst_scanner_expected(scanner, word);
        }
    }
    return KARST_OK;
}
