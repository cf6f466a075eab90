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

/** Of what ".." cannot climb out of: "/", or a URL up to its path. */
static size_t root_length(const char *path) {
    const char *host = karst_path_is_url(path) ? strstr(path, "://") : NULL;
    const char *slash = host ? strchr(host + 3, '/') : path;
    return slash && *slash == '/' ? (size_t)(slash - path) + 1 : 0;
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
    while (folder > 0 && base[folder - 1] != '/') {
        folder--;
    }
    char *path = karst_arena_allocate(arena, folder + length + 2, 1);
    if (path) {
        strncpy(path, base, folder);
        for (size_t i = 0; i < length; i++) {
            path[folder + i] = (char)(address[i] == '\\' ? '/' : address[i]);
        }
        simplify(path);
    }
    return path;
}
