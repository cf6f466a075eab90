#include "cli/json_output.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

void cli_print(const char *text) {
    const size_t length = strlen(text);
    if (!is_holding) {
        fwrite(text, 1, length, stdout);
    } else if (cli_text_reserve(&held, length + 1)) {
        memcpy(held.text + held.size, text, length + 1);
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
    if (prints && held.text && !has_lost_output) {
        cli_print(held.text);
    }
    free(held.text);
    held = (cli_text_buffer){0};
    return !has_lost_output;
}

void cli_print_json_number(double number) {
    char text[32] = "null";
    if (isfinite(number)) {
        snprintf(text, sizeof text, "%.*g", DBL_DIG, number + 0.0); // Adding zero turns -0 into 0.
        if (strtod(text, NULL) != number) {
            snprintf(text, sizeof text, "%.*g", DBL_DECIMAL_DIG, number);
        }
    }
    cli_print(text);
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
    for (; *text; text++) {
        char escaped[8] = {*text};
        if (*text == '"' || *text == '\\') {
            snprintf(escaped, sizeof escaped, "\\%c", *text);
        } else if ((unsigned char)*text < ' ') {
            snprintf(escaped, sizeof escaped, "\\u%04x", (unsigned char)*text);
        }
        cli_print(escaped);
    }
    cli_print("\"");
}

void cli_print_json_id(uint64_t id) {
    char text[32];
    snprintf(text, sizeof text, ",\"id\":\"%llu\"", (unsigned long long)id);
    cli_print(text);
}
