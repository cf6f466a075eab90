/** Paths and addresses as text. Nothing here touches a disk. */
#ifndef KARST_CORE_BASE_PATH_H
#define KARST_CORE_BASE_PATH_H

#include "core/base/arena.h"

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
