#include "files/disk/paths.h"

#include <string.h>

static const char *assemble(karst_file_path *path, const char *start, const char *between, const char *end) {
    const size_t lengths[] = {strlen(start), strlen(between), strlen(end)};
    if (lengths[0] + lengths[1] + lengths[2] >= PATH_SIZE) {
        path->text[0] = '\0';
        return path->text;
    }
    memmove(path->text + lengths[0] + lengths[1], end, lengths[2] + 1);
    memmove(path->text, start, lengths[0]);
    memmove(path->text + lengths[0], between, lengths[1]);
    return path->text;
}

const char *karst_path_join(karst_file_path *path, const char *folder, const char *name) {
    if (!folder[0] || karst_path_is_absolute(name)) {
        return assemble(path, "", "", name);
    }
    return assemble(path, folder, !name[0] || folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

const char *karst_path_suffixed(karst_file_path *path, const char *start, const char *suffix) {
    return assemble(path, start, "", suffix);
}

const char *karst_path_folder(karst_file_path *path, const char *of) {
    char *slash = strrchr(assemble(path, of, "", ""), '/');
    if (!slash) {
        return assemble(path, ".", "", "");
    }
    slash[slash == path->text ? 1 : 0] = '\0';
    return path->text;
}

const char *karst_path_tidy(karst_file_path *path, const char *untidy) {
    const char *part = assemble(path, untidy, "", "");
    char *const start = path->text + (part[0] == '/');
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

const char *karst_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool karst_path_is_absolute(const char *path) {
#ifdef _WIN32
    if (path[0] && path[1] == ':') {
        return true;
    }
#endif
    return path[0] == '/';
}

const char *karst_path_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0) {
        return NULL;
    }
    if (length == 0 || folder[length - 1] == '/' || !path[length]) {
        return path + length;
    }
    return path[length] == '/' ? path + length + 1 : NULL;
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
