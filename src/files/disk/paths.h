/**
 * Paths as text. Nothing here touches a disk. On Windows they may come with backslashes, which a karst_file_path holds
 * as `/`, and their letter case does not count.
 */
#ifndef KARST_FILES_DISK_PATHS_H
#define KARST_FILES_DISK_PATHS_H

#include "core/base/path.h"

enum { PATH_SIZE = 4096 };

/** A path too long to hold comes out empty, and so names no file. */
typedef struct karst_file_path {
    char text[PATH_SIZE];
} karst_file_path;

/** Each returns `path->text`, which may also be an argument. An absolute `name` replaces `folder`. */
const char *karst_path_join(karst_file_path *path, const char *folder, const char *name);
const char *karst_path_suffixed(karst_file_path *path, const char *start, const char *suffix);
const char *karst_path_copy(karst_file_path *path, const char *text);
/** A copy with its `%XX` decoded, as by karst_percent_decode(). */
const char *karst_path_decoded(karst_file_path *path, const char *encoded);
/** A copy with its ASCII letters in lower case, whatever the locale. */
const char *karst_path_lower_case(karst_file_path *path, const char *text);
/** The folder of "name" is ".", and that of "/" is itself. */
const char *karst_path_folder(karst_file_path *path, const char *of);
/** Drops empty and "." parts, and each part that ".." follows, without looking at the disk. */
const char *karst_path_tidy(karst_file_path *path, const char *untidy);

bool karst_path_is_absolute(const char *path);
/** What follows `folder` in `path`: "" when they are the same, NULL when it lies elsewhere. "" holds every path. */
const char *karst_path_within(const char *path, const char *folder);

/** Moves to the folder above, unless there is none. */
bool karst_path_climb(karst_file_path *folder);

/** Whether a URI, or a path from any system, counts from the file that names it. */
bool karst_uri_is_relative(const char *uri);

/** Decodes in place each `%XX` but `%00`, and says whether there was one. */
bool karst_percent_decode(char *string);

/** 0 to 15, or -1. */
int karst_hex_digit(int character);

bool karst_starts_with(const char *string, const char *start);

#endif
