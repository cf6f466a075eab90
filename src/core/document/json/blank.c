#include "core/document/json/text.h"
#include "karst/json.h"

#include <string.h>

/** The end of the comment that starts at `at`, or `at` when none does. One that never ends is left to the parser. */
static size_t comment_end(const char *text, size_t size, size_t at) {
    if (text[at] != '/' || at + 1 == size) {
        return at;
    }
    size_t end = at + 2;
    if (text[at + 1] == '/') {
        while (end < size && text[end] != '\n' && text[end] != '\r') {
            end++;
        }
        return end;
    }
    for (; text[at + 1] == '*' && end + 1 < size; end++) {
        if (text[end] == '*' && text[end + 1] == '/') {
            return end + 2;
        }
    }
    return at;
}

static void note_first(uint32_t *line, const char *text, size_t at) {
    if (*line == 0) {
        *line = json_line_at(text, at);
    }
}

static void blank_comments(char *text, size_t size, karst_json_extras *extras) {
    for (size_t at = 0; at < size;) {
        const size_t end = comment_end(text, size, at);
        if (end > at) {
            note_first(&extras->comment_line, text, at);
            for (; at < end; at++) {
                text[at] = text[at] == '\n' ? '\n' : ' ';
            }
        } else if (text[at] == '/') {
            return; // The parser stops here too.
        } else {
            at = json_token_end(text, size, at);
        }
    }
}

static void blank_trailing_commas(char *text, size_t size, karst_json_extras *extras) {
    int depth = 0;
    char previous = ',';
    for (size_t at = json_skip_space(text, size, 0); at < size;) {
        const char token = text[at];
        const size_t next = json_skip_space(text, size, json_token_end(text, size, at));
        const bool follows_value = previous != ',' && previous != '[' && previous != '{';
        if (token == ',' && follows_value && next < size && json_nesting(text[next]) < 0) {
            note_first(&extras->trailing_comma_line, text, at);
            text[at] = ' ';
        }
        depth += json_nesting(token);
        if (depth > KARST_MAX_NESTING) {
            note_first(&extras->too_deep_line, text, at);
        }
        previous = token;
        at = next;
    }
}

karst_json_extras karst_json_blank(char *text, size_t size) {
    karst_json_extras extras = {0};
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        memset(text, ' ', 3);
    }
    blank_comments(text, size, &extras);
    blank_trailing_commas(text, size, &extras);
    return extras;
}
