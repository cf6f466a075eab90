#include "pipeline/support/sandbox.h"

#include "core/base/arena.h"
#include "core/base/host.h"

#include <ftw.h>
#include <sys/stat.h>

static karst_host host;
static karst_arena texts = {.host = &host};
static const char *sandbox;

int enter_sandbox(void **state) {
    (void)state;
    karst_host_read(&host, NULL, NULL);
    const char *temporary = getenv("TMPDIR");
    sandbox = mkdtemp((char *)formatted("%s/karst-pipeline-XXXXXX", temporary ? temporary : "/tmp"));
    return sandbox ? chdir(sandbox) : -1;
}

int leave_sandbox(void **state) {
    (void)state;
    const int result = chdir("/");
    remove_tree(sandbox);
    karst_arena_release(&texts);
    return result;
}

static void make_folders_above(const char *path) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        mkdir(formatted("%.*s", (int)(slash - path), path), 0777);
    }
}

void put_bytes(const char *path, const void *bytes, size_t size) {
    make_folders_above(path);
    FILE *file = fopen(path, "wb");
    require(file, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

void put(const char *path, const char *text) {
    put_bytes(path, text, strlen(text));
}

void put_link(const char *path, const char *target) {
    make_folders_above(path);
    unlink(path);
    assert_int_equal(symlink(target, path), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status, (void)kind, (void)position;
    return remove(path);
}

void remove_tree(const char *path) {
    assert_int_equal(nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

const char *text_of(const char *path) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    require(file && stat(path, &status) == 0, "cannot read %s", path);
    char *text = karst_arena_allocate(&texts, (size_t)status.st_size + 1, 1);
    assert_int_equal(fread(text, 1, (size_t)status.st_size, file), status.st_size);
    fclose(file);
    return text;
}

const char *formatted(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = karst_arena_allocate(&texts, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
