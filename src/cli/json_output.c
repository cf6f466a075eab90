#include "cli/json_output.h"

#include "cli/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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

void cli_print_json_string(const char *text) {
    cli_print("\"");
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\') {
            plain++;
        }
        cli_write(text, plain);
        text += plain;
        if (*text) {
            char escaped[8];
            snprintf(escaped, sizeof escaped, (unsigned char)*text < ' ' ? "\\u%04x" : "\\%c", *text);
            cli_print(escaped);
            text++;
        }
    }
    cli_print("\"");
}

void cli_print_json_id(uint64_t id) {
    char text[32];
    snprintf(text, sizeof text, ",\"id\":\"%llu\"", (unsigned long long)id);
    cli_print(text);
}
