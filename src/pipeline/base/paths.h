/** Paths with `/` between their parts, as text. Nothing here touches a disk. */
#ifndef KARST_PIPELINE_BASE_PATHS_H
#define KARST_PIPELINE_BASE_PATHS_H

#include "core/base/path.h"

enum { PATH_SIZE = 4096 };

/** A path too long to hold comes out empty, and so names no file. */
typedef struct karst_path {
    char text[PATH_SIZE];
} karst_path;

/** Each returns `path->text`, which may also be an argument. An absolute `name` replaces `folder`. */
const char *karst_path_join(karst_path *path, const char *folder, const char *name);
const char *karst_path_suffixed(karst_path *path, const char *start, const char *suffix);
/** The folder of "name" is ".", and that of "/" is itself. */
const char *karst_path_folder(karst_path *path, const char *of);
/** Drops empty and "." parts, and each part that ".." follows, without looking at the disk. */
const char *karst_path_tidy(karst_path *path, const char *untidy);

const char *karst_path_name(const char *path);
bool karst_path_is_absolute(const char *path);
/** What follows `folder` in `path`: "" when they are the same, NULL when it lies elsewhere. "" holds every path. */
const char *karst_path_within(const char *path, const char *folder);

#endif
