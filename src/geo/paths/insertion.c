#include "geo/paths/insertion.h"

#include "core/base/host.h"
#include "karst/json.h"

#include <string.h>

#define SPACE " \t\r\n"

/** Where a list or an object ends. Offsets are into the text. */
typedef struct closing_bracket {
    size_t after_last; /**< Just past its last item, or past its opening bracket when it has none. */
    size_t bracket;
    bool is_empty;
} closing_bracket;

/** Whether the string after a quotation mark is "brushes", any letter of which may be an escape. */
static bool names_brushes(const char *string) {
    for (const char *letter = "brushes"; *letter; letter++) {
        char escape[sizeof "\\u0000"];
        snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*letter);
        if (*string != *letter && strncmp(string, escape, strlen(escape)) != 0) {
            return false;
        }
        string += *string == *letter ? 1 : strlen(escape);
    }
    return *string == '"';
}

/**
 * The end of `brushes`, or else of the whole document. Of two lists it takes the last, as the reader does.
 * `bare` has no comments and no commas before a closing bracket.
 */
static closing_bracket find_closing_bracket(const char *bare, bool *has_list) {
    closing_bracket found = {0};
    bool is_in_list = false;
    size_t after_last = 0;
    int depth = 0;
    for (size_t i = 0;; i++) {
        if (bare[i] == '"') {
            const size_t start = i;
            for (i++; bare[i] != '"'; i += bare[i] == '\\' ? 2 : 1) {
            }
            const bool is_key = depth == 1 && bare[i + 1 + strspn(bare + i + 1, SPACE)] == ':';
            is_in_list = is_key ? names_brushes(bare + start + 1) : is_in_list;
            *has_list |= is_in_list;
        }
        depth += (bare[i] == '{' || bare[i] == '[') - (bare[i] == '}' || bare[i] == ']');
        const bool closes = bare[i] == ']' || bare[i] == '}';
        if (closes && (depth == 0 ? !*has_list : depth == 1 && is_in_list)) {
            found = (closing_bracket){after_last, i, bare[after_last - 1] == '[' || bare[after_last - 1] == '{'};
        }
        if (closes && depth == 0) {
            return found;
        }
        after_last = strchr(SPACE, bare[i]) ? after_last : i + 1;
    }
}

static void put_indented(FILE *out, const char *lines, const char *document) {
    const char *first_break = strchr(document, '\n');
    const char *line_break = first_break && first_break > document && first_break[-1] == '\r' ? "\r\n" : "\n";
    const char *step = strstr(document, "\n\t\"") ? "\t" : strstr(document, "\n  \"") || !first_break ? "  " : "    ";
    for (; *lines; lines++) {
        fputs(*lines == '\n' ? line_break : *lines == '\t' ? step : (char[]){*lines, '\0'}, out);
    }
}

bool karst_write_with_brushes(FILE *out, const char *text, size_t size, const char *brushes, const karst_host *host) {
    char *bare = karst_duplicate(host, text, size + 1, 1);
    if (!bare) {
        return false;
    }
    karst_json_blank(bare, size);
    bool has_list = false;
    const closing_bracket end = find_closing_bracket(bare, &has_list);
    // Without the bracket after it, a trailing comma is not blanked with the comments around it.
    const size_t gap = end.bracket - end.after_last;
    karst_json_blank(memcpy(bare, text + end.after_last, gap), gap);
    const bool has_comma = memchr(bare, ',', gap) != NULL;
    karst_release(host, bare);

    // Comments after the last item stay with it.
    size_t rest = end.bracket;
    while (rest > end.after_last && strchr(SPACE, text[rest - 1])) {
        rest--;
    }
    fwrite(text, 1, end.after_last, out);
    fputs(end.is_empty || has_comma ? "" : ",", out);
    fwrite(text + end.after_last, 1, rest - end.after_last, out);
    put_indented(out, has_list ? "" : "\n\t\"brushes\": [", text);
    put_indented(out, brushes, text);
    put_indented(out, has_list ? "\n\t" : "\n\t]\n", text);
    fwrite(text + end.bracket, 1, size - end.bracket, out);
    return true;
}
