/**
 * What the tests use of POSIX, for Windows. The build puts it before each test file. Where Windows, or Wine, has
 * nothing like it, a call skips the rest of the test. Paths are UTF-8, as program.manifest asks.
 */
#ifndef KARST_TESTS_CROSS_WINDOWS_POSIX_H
#define KARST_TESTS_CROSS_WINDOWS_POSIX_H

#include <direct.h>
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/** Skips the test, and says what it lacks. */
int lacking(const char *what);

#define symlink(target, path) lacking("symbolic links")
#define mkfifo(path, mode) lacking("named pipes among files")
#define fork() lacking("fork")

#undef PATH_MAX
#define PATH_MAX 4096
#define SIGKILL 9
#define SIGPIPE 13
#define SIGXFSZ 25
#define lstat stat
#define mkdir(path, mode) _mkdir(path)
#define pipe(ends) _pipe(ends, 1 << 16, _O_BINARY | _O_NOINHERIT)
#define rename replace_entry
#define remove remove_file_or_folder
#define rmdir remove_file_or_folder
#define getcwd current_folder

int replace_entry(const char *from, const char *to);
int remove_file_or_folder(const char *path);
/** With `/` between its parts. */
char *current_folder(char *path, size_t size);
int link(const char *from, const char *to);
char *mkdtemp(char *path);
char *strsep(char **text, const char *separators);
/** Unlike MinGW's, the file outlasts being closed. */
#define mkstemp create_unique_file
int create_unique_file(char *path);
int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);
int alphasort(const struct dirent **a, const struct dirent **b);
int scandir(const char *folder, struct dirent ***entries, void *filter,
            int (*compare)(const struct dirent **, const struct dirent **));
/** Ends the process. Any signal but SIGKILL also skips the test. */
int kill(pid_t process, int signal);

#endif
