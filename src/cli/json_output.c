#include "cli/json_output.h"

#include "cli/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

static cli_text_buffer held;
static bool is_holding, has_lost_output;

bool cli_text_reserve(cli_text_buffer *buffer, size_t more) {
    if (buffer->capacity - buffer->size < more) {
        const size_t capacity = 2 * buffer->size + more;
        char *larger = realloc(buffer->text, capacity);
        if (!larger) {
            return false;
        }
        *buffer = (cli_text_buffer){larger, buffer->size, capacity};
    }
    return true;
}

void cli_write(const char *text, size_t length) {
    if (!is_holding) {
        fwrite(text, 1, length, stdout);
    } else if (cli_text_reserve(&held, length + 1)) {
        memcpy(held.text + held.size, text, length);
        held.size += length;
    } else {
        has_lost_output = true;
    }
}

void cli_hold_output(void) {
    is_holding = true;
}

bool cli_release_output(bool prints) {
    is_holding = false;
    if (prints && held.size > 0 && !has_lost_output) {
        cli_write(held.text, held.size);
    }
    held.size = 0;
    return !has_lost_output;
}

void cli_print_json_number(double number) {
    char text[CLI_DECIMAL_SIZE] = "null";
    // Adding zero turns -0 into 0.
    cli_write(text, isfinite(number) ? cli_format_decimal(number + 0.0, text) : strlen("null"));
}

void cli_print_json_numbers(const double *numbers, size_t count) {
    cli_print("[");
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            cli_print(",");
        }
        cli_print_json_number(numbers[i]);
    }
    cli_print("]");
}

void cli_print_json_vector(karst_vec3 vector) {
    cli_print_json_numbers((const double[]){vector.x, vector.y, vector.z}, 3);
}

/** The bytes of the next character, or 0 unless it can stand in a string as it is. */
static size_t plain_length(const char *text) {
    const unsigned char first = (unsigned char)*text;
    if (first < 0x80) {
        return first >= ' ' && first != '"' && first != '\\';
    }
    utf8proc_int32_t character;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
    return length > 0 ? (size_t)length : 0;
}

void cli_print_json_string(const char *text) {
    cli_print("\"");
    while (*text) {
        size_t plain = 0;
        for (size_t length; (length = plain_length(text + plain)) > 0;) {
            plain += length;
        }
        cli_write(text, plain);
        text += plain;
        if (*text) {
            // A message may quote half a character, which would make the whole line unreadable as UTF-8.
            const unsigned byte = (unsigned char)*text++;
            char escaped[8];
            snprintf(escaped, sizeof escaped, byte == '"' || byte == '\\' ? "\\%c" : "\\u%04x",
                     byte < 0x80 ? byte : 0xFFFD);
            cli_print(escaped);
        }
    }
    cli_print("\"");
}

void cli_print_json_id(uint64_t id) {
    char text[32];
    snprintf(text, sizeof text, ",\"id\":\"%llu\"", (unsigned long long)id);
    cli_print(text);
}
