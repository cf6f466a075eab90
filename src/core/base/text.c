#include "core/base/text.h"

#include "core/base/host.h"

#include <stdio.h>
#include <string.h>

static bool make_room(karst_text *text, size_t count) {
    text->failed =
        text->failed || !karst_reserve(text->host, &text->data, &text->capacity, text->length + count + 1, 1);
    return !text->failed;
}

void karst_text_add_bytes(karst_text *text, const char *bytes, size_t count) {
    if (make_room(text, count)) {
        memcpy(text->data + text->length, bytes, count);
        text->length += count;
        text->data[text->length] = '\0';
    }
}

void karst_text_add(karst_text *text, const char *string) {
    karst_text_add_bytes(text, string, strlen(string));
}

void karst_text_format(karst_text *text, const char *format, ...) {
    // The first try is with the room that there is, which nearly always serves.
    for (size_t count = 0; make_room(text, count);) {
        const size_t room = text->capacity - text->length;
        va_list arguments;
        va_start(arguments, format);
        count = (size_t)vsnprintf(text->data + text->length, room, format, arguments);
        va_end(arguments);
        if (count < room) {
            text->length += count;
            return;
        }
        text->data[text->length] = '\0';
    }
}

const char *karst_text_string(const karst_text *text) {
    return text->data ? text->data : "";
}

void karst_text_clear(karst_text *text) {
    text->length = 0;
    if (text->data) {
        text->data[0] = '\0';
    }
}

void karst_text_release(karst_text *text) {
    karst_release(text->host, text->data);
    *text = (karst_text){.host = text->host};
}

char *karst_text_take(karst_text *text) {
    char *taken = NULL;
    if (!text->failed) {
        taken = text->data;
        text->data = NULL;
    }
    karst_text_release(text);
    return taken;
}
