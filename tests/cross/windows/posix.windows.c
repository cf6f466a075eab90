#include "support/scratch.h"

#include <glob.h>
#include <sys/wait.h>
#include <windows.h>

/** Each test works on drive C, below a folder whose name has a space and an umlaut. */
#define SCRATCH "C:/Mein Gelände"

int lacking(const char *what) {
    print_message("Skipped from here, for want of %s.\n", what);
    skip();
}

int replace_entry(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : -1;
}

int remove_file_or_folder(const char *path) {
    SetFileAttributesA(path, FILE_ATTRIBUTE_NORMAL);
    if (DeleteFileA(path)) {
        return 0;
    }
    // Under Wine a watched folder keeps its name when it is removed, so it is moved away first.
    char away[] = SCRATCH "/removed-XXXXXX";
    _rmdir(mkdtemp(away));
    return file_exists(path) && count_entries(path) == 0 && MoveFileA(path, away) && RemoveDirectoryA(away) ? 0 : -1;
}

char *current_folder(char *path, size_t size) {
    char *folder = _getcwd(path, (int)size);
    for (char *slash = folder; slash && (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return folder;
}

int link(const char *from, const char *to) {
    return CreateHardLinkA(to, from, NULL) ? 0 : -1;
}

char *mkdtemp(char *path) {
    static unsigned count;
    char *const ending = path + strlen(path) - 6;
    do {
        snprintf(ending, 7, "%06lx", (GetCurrentProcessId() / 4 * 4096 + count++ % 4096) % 0x1000000);
    } while (!CreateDirectoryA(path, NULL) && GetLastError() == ERROR_ALREADY_EXISTS);
    return path;
}

int create_unique_file(char *path) {
    _rmdir(mkdtemp(path));
    return open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, 0600);
}

char *strsep(char **text, const char *separators) {
    char *const part = *text, *const end = part ? strpbrk(part, separators) : NULL;
    if (end) {
        *end = '\0';
    }
    *text = end ? end + 1 : NULL;
    return part;
}

int setenv(const char *name, const char *value, int overwrite) {
    return overwrite || !getenv(name) ? _putenv_s(name, value) : 0;
}

int unsetenv(const char *name) {
    return _putenv_s(name, "");
}

int alphasort(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

int scandir(const char *folder, struct dirent ***entries, void *filter,
            int (*compare)(const struct dirent **, const struct dirent **)) {
    DIR *listing = filter ? NULL : opendir(folder);
    if (!listing) {
        return -1;
    }
    int count = 0;
    *entries = NULL;
    for (const struct dirent *entry; (entry = readdir(listing)); count++) {
        *entries = realloc(*entries, (count + 1) * sizeof **entries);
        (*entries)[count] = memcpy(malloc(sizeof *entry), entry, sizeof *entry);
    }
    closedir(listing);
    qsort(*entries, count, sizeof **entries, (int (*)(const void *, const void *))compare);
    return count;
}

int glob(const char *pattern, int flags, void *on_error, glob_t *found) {
    (void)flags, (void)on_error;
    *found = (glob_t){0};
    const int folder_length = strrchr(pattern, '/') ? (int)(strrchr(pattern, '/') + 1 - pattern) : 0;
    WIN32_FIND_DATAA entry;
    HANDLE listing = FindFirstFileA(pattern, &entry);
    for (bool more = listing != INVALID_HANDLE_VALUE; more; more = FindNextFileA(listing, &entry)) {
        if (entry.cFileName[0] != '.') {
            found->gl_pathv = realloc(found->gl_pathv, (found->gl_pathc + 1) * sizeof *found->gl_pathv);
            found->gl_pathv[found->gl_pathc++] = text_of("%.*s%s", folder_length, pattern, entry.cFileName);
        }
    }
    FindClose(listing);
    return found->gl_pathc == 0;
}

void globfree(glob_t *found) {
    free(found->gl_pathv);
}

/* A pid_t is the HANDLE of the process. */

int kill(pid_t process, int signal) {
    TerminateProcess((HANDLE)process, KILLED_STATUS);
    return signal == SIGKILL ? 0 : lacking("a console to press Ctrl-C in");
}

pid_t waitpid(pid_t process, int *status, int options) {
    (void)options;
    return _cwait(status, process, 0);
}

__attribute__((constructor)) static void choose_temporary_folder(void) {
    _mkdir(SCRATCH);
    setenv("TMPDIR", SCRATCH, 1);
}
