/** The part of files/disk/platform.h and cli/console.h that needs no JavaScript, and what the libraries need here. */
#include "cli/console.h"
#include "files/disk/platform.h"
#include "files/image/codecs.h"
#include "node.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

_Static_assert(sizeof(karst_stamp) == 48 && offsetof(karst_stamp, changed) == 40 && PATH_SIZE == 4096 && ENOENT == 44,
               "src/wasm/ writes these by number");

bool karst_node_is_on_windows;

void karst_stream_read_ahead(int file, uint64_t offset, uint64_t size) {
    (void)file, (void)offset, (void)size;
}

void karst_stream_start_sync(int file) {
    (void)file;
}

/** The only library that is ever loaded is Assimp, which is linked in. */
void *karst_library_load(const char *name, karst_file_path *reason) {
    (void)name;
    return reason;
}

bool karst_library_find(void *library, const char *name, void *function) {
    (void)library;
#define NAMED(function)                                                                                                \
    { #function, (void (*)(void))(function) }
    static const struct {
        const char *name;
        void (*address)(void);
    } FUNCTIONS[] = {NAMED(aiImportFileFromMemory), NAMED(aiReleaseImport), NAMED(aiGetMaterialFloatArray),
                     NAMED(aiGetMaterialString), NAMED(aiGetErrorString)};
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        if (strcmp(name, FUNCTIONS[i].name) == 0) {
            memcpy(function, (const void *)&FUNCTIONS[i].address, sizeof FUNCTIONS[i].address);
            return true;
        }
    }
    return false;
}

// NOLINTNEXTLINE(readability-non-const-parameter): on Windows they change.
void cli_console_open(int *count, char ***arguments) {
    (void)count, (void)arguments;
    static char buffer[1 << 16]; // Each write is a message to another thread.
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

void cli_listen_for_interrupts(void) {
}

size_t cli_read_input(char *buffer, size_t size) {
    const ssize_t count = read(STDIN_FILENO, buffer, size);
    return count > 0 ? (size_t)count : 0;
}

/** Zstandard's encoder is left out, but libtiff sizes the buffer for reading LERC with this. */
size_t ZSTD_compressBound(size_t srcSize) { // NOLINT(readability-identifier-naming)
    return ZSTD_COMPRESSBOUND(srcSize);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): libc and the linker choose these names.

/** OpenEXR writes into a temporary file that Karst has made. No other library may open a file by itself. */
int __syscall_openat(int folder, const char *path, int flags, ...) {
    (void)folder;
    return (flags & O_ACCMODE) == O_WRONLY ? node_open_to_write(path) : -ENOENT;
}

karst_status __real_karst_decode_exr(karst_decoding *decoding);

/** OpenEXR is compiled without threads, and so guards nothing itself. */
karst_status __wrap_karst_decode_exr(karst_decoding *decoding) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const karst_status status = __real_karst_decode_exr(decoding);
    pthread_mutex_unlock(&lock);
    return status;
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
