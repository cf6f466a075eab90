#include "core/base/host.h"
#include "files/disk/failure.h"
#include "karst/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 1000 };

struct karst_output {
    karst_host host;
    FILE *stream;
    int failure; /**< The errno of the first write that failed. */
    char path[PATH_MAX];
    char temporary_path[PATH_MAX + 64];
};

/**
 * Returns a descriptor, or -1. The name is hidden, so that watchers and asset scans pass over it. The output's address
 * sets it apart from the thousands that an export of tiles may have waiting.
 */
static int create_temporary(karst_output *output) {
    const char *slash = strrchr(output->path, '/');
    const int folder_length = slash ? (int)(slash - output->path) + 1 : 0;
    int file = -1;
    for (unsigned attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        snprintf(output->temporary_path, sizeof output->temporary_path, "%.*s.karst-%d-%zx.tmp", folder_length,
                 output->path, (int)getpid(), (size_t)(uintptr_t)output + attempt);
        file = open(output->temporary_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) {
            break;
        }
    }
    return file;
}

/** Returns 0 or an errno. A file that is replaced keeps its permissions, and the links that lead to it. */
static int open_stream(karst_output *output, const char *path) {
    struct stat old;
    const bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        return S_ISDIR(old.st_mode) ? EISDIR : ENODEV;
    }
    if (replaces && access(path, W_OK) != 0) {
        return errno;
    }
    struct stat link;
    const bool follows = replaces && lstat(path, &link) == 0 && S_ISLNK(link.st_mode) && realpath(path, output->path);
    if (!follows && snprintf(output->path, sizeof output->path, "%s", path) >= (int)sizeof output->path) {
        return ENAMETOOLONG;
    }
    const int file = create_temporary(output);
    if (file < 0) {
        return errno;
    }
    if (replaces) {
        fchmod(file, old.st_mode & 0777);
    }
    output->stream = fdopen(file, "wb");
    if (!output->stream) {
        close(file);
        unlink(output->temporary_path);
        return ENOMEM;
    }
    return 0;
}

karst_status karst_output_open(const char *path, const karst_host *given_host, karst_output **output,
                               karst_error *error) {
    if (!path || !path[0] || !output) {
        return KARST_FAIL_ARGUMENT(error, "a file to write needs a name");
    }
    *output = NULL;
    karst_host host;
    KARST_TRY(karst_host_read(&host, given_host, error));
    karst_output *opened = karst_allocate_zeroed(&host, 1, sizeof *opened);
    if (!opened) {
        return KARST_FAIL_MEMORY(error);
    }
    opened->host = host;
    const int failure = open_stream(opened, path);
    if (failure) {
        karst_release(&host, opened);
        return KARST_FAIL_WRITE(error, path, failure);
    }
    *output = opened;
    return KARST_OK;
}

karst_status karst_output_write(karst_output *output, const void *data, size_t size, karst_error *error) {
    if (!output->stream) {
        return KARST_FAIL_ARGUMENT(error, "the file has been closed");
    }
    if (!output->failure && size > 0 && fwrite(data, 1, size, output->stream) != size) {
        output->failure = errno;
    }
    return output->failure ? KARST_FAIL_WRITE(error, output->path, output->failure) : KARST_OK;
}

const char *karst_output_temporary_path(const karst_output *output) {
    return output->temporary_path;
}

karst_status karst_output_finish(karst_output *output, karst_error *error) {
    if (output->stream && fclose(output->stream) != 0 && !output->failure) {
        output->failure = errno;
    }
    output->stream = NULL;
    return output->failure ? KARST_FAIL_WRITE(error, output->path, output->failure) : KARST_OK;
}

static karst_status finish(karst_output *output, karst_error *error) {
    KARST_TRY(karst_output_finish(output, error));
    KARST_TRY(karst_progress(&output->host, "writing", 1, error));
    return rename(output->temporary_path, output->path) == 0 ? KARST_OK : KARST_FAIL_WRITE(error, output->path, errno);
}

karst_status karst_output_commit(karst_output *output, karst_error *error) {
    const karst_status status = finish(output, error);
    if (status == KARST_OK) {
        const karst_host host = output->host;
        karst_release(&host, output);
    } else {
        karst_output_discard(output);
    }
    return status;
}

void karst_output_discard(karst_output *output) {
    if (output) {
        if (output->stream) {
            fclose(output->stream);
        }
        unlink(output->temporary_path);
        const karst_host host = output->host;
        karst_release(&host, output);
    }
}

karst_status karst_file_write(const char *path, const void *data, size_t size, const karst_host *host,
                              karst_error *error) {
    karst_output *output = NULL;
    KARST_TRY(karst_output_open(path, host, &output, error));
    karst_output_write(output, data, size, NULL); // The commit reports a failure.
    return karst_output_commit(output, error);
}

/** Returns 0 or an errno. */
static int make_one_folder(const char *path) {
    if (mkdir(path, 0777) == 0) {
        return 0;
    }
    const int failure = errno;
    struct stat facts;
    return stat(path, &facts) != 0 ? failure : S_ISDIR(facts.st_mode) ? 0 : ENOTDIR;
}

karst_status karst_folder_create(const char *path, karst_error *error) {
    if (!path || !path[0]) {
        return KARST_FAIL_ARGUMENT(error, "a folder to make needs a name");
    }
    char partial[PATH_MAX];
    const size_t length = strlen(path);
    int failure = length < sizeof partial ? 0 : ENAMETOOLONG;
    for (size_t end = 1; end <= length && !failure; end++) {
        if (path[end] == '/' || end == length) {
            memcpy(partial, path, end);
            partial[end] = '\0';
            failure = make_one_folder(partial);
        }
    }
    if (failure) {
        karst_error_set_system(error, KARST_CODE_WRITE, path, "make the folder", failure);
        return KARST_IO_FAILED;
    }
    return KARST_OK;
}
