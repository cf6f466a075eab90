#include "files/disk/paths.h"

#include <string.h>
#include <utf8proc.h>

static const char *assemble(karst_file_path *path, const char *start, const char *between, const char *end) {
    const size_t lengths[] = {strlen(start), strlen(between), strlen(end)};
    if (lengths[0] + lengths[1] + lengths[2] >= PATH_SIZE) {
        path->text[0] = '\0';
        return path->text;
    }
    memmove(path->text + lengths[0] + lengths[1], end, lengths[2] + 1);
    memmove(path->text, start, lengths[0]);
    memmove(path->text + lengths[0], between, lengths[1]);
    if (karst_on_windows()) {
        for (char *slash = path->text; (slash = strchr(slash, '\\'));) {
            *slash = '/';
        }
    }
    return path->text;
}

const char *karst_path_join(karst_file_path *path, const char *folder, const char *name) {
    if (!folder[0] || karst_path_is_absolute(name)) {
        return assemble(path, "", "", name);
    }
    return assemble(path, folder, !name[0] || karst_is_separator(folder[strlen(folder) - 1]) ? "" : "/", name);
}

const char *karst_path_suffixed(karst_file_path *path, const char *start, const char *suffix) {
    return assemble(path, start, "", suffix);
}

const char *karst_path_copy(karst_file_path *path, const char *text) {
    return assemble(path, "", "", text);
}

const char *karst_path_decoded(karst_file_path *path, const char *encoded) {
    karst_path_copy(path, encoded);
    karst_percent_decode(path->text);
    return path->text;
}

const char *karst_path_lower_case(karst_file_path *path, const char *text) {
    karst_path_copy(path, text);
    for (char *next = path->text; *next; next++) {
        *next = (char)(*next >= 'A' && *next <= 'Z' ? *next - 'A' + 'a' : *next);
    }
    return path->text;
}

const char *karst_path_folder(karst_file_path *path, const char *of) {
    const size_t root = karst_path_root_length(assemble(path, of, "", ""));
    char *slash = strrchr(path->text + root, '/');
    *(slash ? slash : path->text + root) = '\0';
    const bool is_current = !slash && !strchr(path->text, '/'); // Of the process, or on Windows of a drive.
    return assemble(path, path->text, "", is_current ? "." : "");
}

const char *karst_path_tidy(karst_file_path *path, const char *untidy) {
    char *const start = path->text + karst_path_root_length(assemble(path, untidy, "", ""));
    const char *part = start;
    char *end = start;
    size_t depth = 0;
    while (*part) {
        const size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        const bool upward = length == 2 && part[0] == '.' && part[1] == '.';
        if (upward && depth > 0) {
            do {
                end--;
            } while (end > start && *end != '/');
            depth--;
        } else if (length > 0 && !(length == 1 && part[0] == '.') && !(upward && start > path->text)) {
            if (end > start) {
                *end++ = '/';
            }
            memmove(end, part, length);
            end += length;
            depth += !upward;
        }
        part = next;
    }
    *end = '\0';
    return path->text;
}

bool karst_path_is_absolute(const char *path) {
    return karst_path_root_length(path) > 0;
}

/** What follows `start` in `path`, or NULL when the system would not take that for its beginning. */
static const char *after(const char *path, const char *start) {
    if (!karst_on_windows()) {
        return karst_starts_with(path, start) ? path + strlen(start) : NULL;
    }
    while (*start) {
        int32_t one, other;
        const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)path, -1, &one);
        const utf8proc_ssize_t other_size = utf8proc_iterate((const uint8_t *)start, -1, &other);
        const bool alike = utf8proc_toupper(one) == utf8proc_toupper(other) ||
                           (karst_is_separator(*path) && karst_is_separator(*start));
        if (size < 0 || other_size < 0 || !alike) {
            return NULL;
        }
        path += size;
        start += other_size;
    }
    return path;
}

const char *karst_path_within(const char *path, const char *folder) {
    const char *rest = after(path, folder);
    if (!rest || rest == path || karst_is_separator(rest[-1]) || !rest[0]) {
        return rest;
    }
    return karst_is_separator(rest[0]) ? rest + 1 : NULL;
}

bool karst_path_climb(karst_file_path *folder) {
    const size_t length = strlen(folder->text);
    return strchr(folder->text, '/') && strlen(karst_path_folder(folder, folder->text)) < length;
}

int karst_hex_digit(int character) {
    const int lower = character >= 'A' && character <= 'F' ? character - 'A' + 'a' : character;
    return lower >= '0' && lower <= '9' ? lower - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

bool karst_uri_is_relative(const char *uri) {
    return uri[0] && uri[0] != '/' && uri[0] != '\\' && uri[strcspn(uri, ":/?#")] != ':';
}

bool karst_percent_decode(char *string) {
    const char *from = string;
    for (; *from; string++) {
        const int high = from[0] == '%' ? karst_hex_digit(from[1]) : -1;
        const int low = high >= 0 ? karst_hex_digit(from[2]) : -1;
        const bool escape = low >= 0 && high + low > 0;
        *string = (char)(escape ? high * 16 + low : *from);
        from += escape ? 3 : 1;
    }
    *string = '\0';
    return from != string;
}

bool karst_starts_with(const char *string, const char *start) {
    return strncmp(string, start, strlen(start)) == 0;
}
