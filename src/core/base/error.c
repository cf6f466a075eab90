#include "core/base/error.h"

#include <stdio.h>
#include <string.h>

/** Text that was cut to fit may end inside a UTF-8 sequence, which would make it invalid JSON. */
static void drop_partial_character(char *text) {
    const size_t length = strlen(text);
    for (size_t back = 1; back <= 3 && back <= length; back++) {
        const unsigned char byte = (unsigned char)text[length - back];
        if ((byte & 0xC0U) != 0x80U) {
            const size_t needed = byte >= 0xF0U ? 4 : byte >= 0xE0U ? 3 : byte >= 0xC0U ? 2 : 1;
            if (needed > back) {
                text[length - back] = '\0';
            }
            return;
        }
    }
}

static void KARST_PRINTF(3, 0) write_text(char *text, size_t size, const char *format, va_list arguments) {
    if (vsnprintf(text, size, format, arguments) >= (int)size) {
        drop_partial_character(text);
    }
}

static void KARST_PRINTF(3, 4) append_text(char *text, size_t size, const char *format, ...) {
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    write_text(text + used, size - used, format, arguments);
    va_end(arguments);
}

void karst_error_set_list(karst_error *error, karst_status status, const char *code, const char *format,
                          va_list arguments) {
    if (error) {
        // The new error is built in a copy, since the arguments may quote the one that it replaces.
        karst_error fresh = {.status = status};
        append_text(fresh.code, sizeof fresh.code, "%s", code);
        write_text(fresh.message, sizeof fresh.message, format, arguments);
        *error = fresh;
    }
}

void karst_error_set(karst_error *error, karst_status status, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    karst_error_set_list(error, status, code, format, arguments);
    va_end(arguments);
}

void karst_error_set_pointer(karst_error *error, const char *format, ...) {
    if (error) {
        char pointer[sizeof error->pointer] = "";
        va_list arguments;
        va_start(arguments, format);
        write_text(pointer, sizeof pointer, format, arguments);
        va_end(arguments);
        memcpy(error->pointer, pointer, sizeof pointer);
    }
}

void karst_error_set_file(karst_error *error, const char *file, uint32_t line) {
    if (error) {
        char name[sizeof error->file] = "";
        append_text(name, sizeof name, "%s", file ? file : "");
        memcpy(error->file, name, sizeof name);
        error->line = line;
    }
}

const karst_bounded *karst_first_out_of_range(const karst_bounded *numbers, size_t count) {
    for (const karst_bounded *number = numbers; number < numbers + count; number++) {
        if (!(number->value >= number->low && number->value <= number->high)) {
            return number;
        }
    }
    return NULL;
}

const char *karst_error_format(const karst_error *error, char *text, size_t size) {
    if (size == 0) {
        return "";
    }
    text[0] = '\0';
    append_text(text, size, "%s", error->file);
    if (error->line > 0) {
        append_text(text, size, "%s%u", text[0] ? ":" : "line ", (unsigned)error->line);
    }
    if (error->pointer[0]) {
        append_text(text, size, "%s%s", text[0] ? " " : "", error->pointer);
    }
    append_text(text, size, "%s%s", text[0] ? ": " : "", error->message);
    if (error->code[0]) {
        append_text(text, size, " (%s)", error->code);
    }
    return text;
}
