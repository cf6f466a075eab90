/** Paths and addresses as text. Nothing here touches a disk. */
#ifndef KARST_CORE_BASE_PATH_H
#define KARST_CORE_BASE_PATH_H

#include "core/base/arena.h"

#if defined(_WIN32)
#define karst_on_windows() true
#elif defined(KARST_NODE) // One WebAssembly runs on every system, so it asks Node.
extern bool karst_node_is_on_windows;
#define karst_on_windows() karst_node_is_on_windows
#else
#define karst_on_windows() false
#endif

/** "/", and on Windows a backslash too. */
static inline bool karst_is_separator(char character) {
    return character == '/' || (karst_on_windows() && character == '\\');
}

/** The length of the root, which ".." cannot leave: "/", and on Windows also "C:/", "C:" or "//server/share/". It is 0
 * for a relative path. */
size_t karst_path_root_length(const char *path);

/** The last part. */
const char *karst_path_name(const char *path);

/** In any letter case; `ending` is in lower case. */
bool karst_path_ends_with(const char *path, const char *ending);

/** Starts with http://, https://, blob:, data: or memory:. */
bool karst_path_is_url(const char *path);

/**
 * Where `address`, named in the file at `base`, leads. Backslashes count as slashes, and "." and ".." are worked out.
 * A URL or an absolute address stays what it is. NULL when memory runs out.
 */
char *karst_path_resolve(karst_arena *arena, const char *base, const char *address);

#endif
