#include "cli/json_output.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void cli_print_json_number(double number) {
    char text[32] = "null";
    if (isfinite(number)) {
        snprintf(text, sizeof text, "%.*g", DBL_DIG, number + 0.0); // Adding zero turns -0 into 0.
        if (strtod(text, NULL) != number) {
            snprintf(text, sizeof text, "%.*g", DBL_DECIMAL_DIG, number);
        }
    }
    fputs(text, stdout);
}

void cli_print_json_numbers(const double *numbers, size_t count) {
    putchar('[');
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            putchar(',');
        }
        cli_print_json_number(numbers[i]);
    }
    putchar(']');
}

void cli_print_json_vector(karst_vec3 vector) {
    cli_print_json_numbers((const double[]){vector.x, vector.y, vector.z}, 3);
}

void cli_print_json_string(const char *text) {
    putchar('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') {
            printf("\\%c", *text);
        } else if ((unsigned char)*text < ' ') {
            printf("\\u%04x", (unsigned)*text);
        } else {
            putchar(*text);
        }
    }
    putchar('"');
}
