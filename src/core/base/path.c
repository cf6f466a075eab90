#include "core/base/path.h"

#include <string.h>

bool karst_path_ends_with(const char *path, const char *ending) {
    const size_t length = strlen(path), ending_length = strlen(ending);
    for (size_t i = 0; i < ending_length && ending_length <= length; i++) {
        const char letter = path[length - ending_length + i];
        if ((letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != ending[i]) {
            return false;
        }
    }
    return ending_length <= length;
}

bool karst_path_is_url(const char *path) {
    static const char *const schemes[] = {"http://", "https://", "blob:", "data:", "memory:"};
    for (size_t i = 0; i < sizeof schemes / sizeof schemes[0]; i++) {
        if (strncmp(path, schemes[i], strlen(schemes[i])) == 0) {
            return true;
        }
    }
    return false;
}

size_t karst_path_root_length(const char *path) {
    if (!karst_on_windows()) {
        return karst_is_separator(path[0]);
    }
    if (path[0] && path[1] == ':') {
        return karst_is_separator(path[2]) ? 3 : 2;
    }
    if (karst_is_separator(path[0]) && karst_is_separator(path[1]) && path[2] && !karst_is_separator(path[2])) {
        size_t length = 2;
        for (int part = 0; part < 2; part++) {
            length += strcspn(path + length, "/\\");
            length += path[length] != '\0';
        }
        return length;
    }
    return karst_is_separator(path[0]);
}

const char *karst_path_name(const char *path) {
    const char *root_end = path + karst_path_root_length(path), *name = path + strlen(path);
    while (name > root_end && !karst_is_separator(name[-1])) {
        name--;
    }
    return name;
}

/** The root of a URL is all that comes before its path. */
static size_t root_length(const char *path) {
    const char *host = karst_path_is_url(path) ? strstr(path, "://") : NULL;
    const char *slash = host ? strchr(host + 3, '/') : NULL;
    return slash ? (size_t)(slash - path) + 1 : karst_path_root_length(path);
}

static void simplify(char *path) {
    const size_t root = root_length(path);
    size_t fixed = root, used = root; // Before `fixed` lie the root, or the ".." that climb out of a relative path.
    for (const char *segment = path + root; *segment;) {
        const size_t length = strcspn(segment, "/"), span = length + (segment[length] == '/');
        const bool stays = length == 0 || (length == 1 && segment[0] == '.');
        const bool climbs = length == 2 && segment[0] == '.' && segment[1] == '.';
        if (climbs && used > fixed) {
            do {
                used--;
            } while (used > fixed && path[used - 1] != '/');
        } else if (!stays && !(climbs && root > 0)) {
            memmove(path + used, segment, span);
            used += span;
            fixed = climbs ? used : fixed;
        }
        segment += span;
    }
    if (used == 0) {
        path[used++] = '.';
    }
    path[used] = '\0';
}

char *karst_path_resolve(karst_arena *arena, const char *base, const char *address) {
    const size_t length = strlen(address);
    if (karst_path_is_url(address)) {
        return karst_arena_text(arena, address, length);
    }
    const bool has_drive = length > 2 && address[1] == ':' && (address[2] == '/' || address[2] == '\\');
    const bool is_absolute = has_drive || address[0] == '/' || address[0] == '\\';
    size_t folder = is_absolute ? 0 : karst_path_is_url(base) ? strcspn(base, "?#") : strlen(base);
    const size_t root = is_absolute ? 0 : karst_path_root_length(base);
    while (folder > root && !karst_is_separator(base[folder - 1])) {
        folder--;
    }
    char *path = karst_arena_allocate(arena, folder + length + 2, 1);
    if (path) {
        for (size_t i = 0; i < folder; i++) {
            path[i] = (char)(karst_is_separator(base[i]) ? '/' : base[i]);
        }
        for (size_t i = 0; i < length; i++) {
            path[folder + i] = (char)(address[i] == '\\' ? '/' : address[i]);
        }
        simplify(path);
    }
    return path;
}
