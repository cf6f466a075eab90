#include "support/scratch.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct kept_memory {
    struct kept_memory *older;
    _Alignas(16) char bytes[];
} kept_memory;

static char scratch_folder[PATH_MAX], first_folder[PATH_MAX];
static kept_memory *newest;

static char *allocate_for_test(size_t size) {
    kept_memory *memory = calloc(1, sizeof *memory + size);
    require(memory, "out of memory");
    memory->older = newest;
    newest = memory;
    return memory->bytes;
}

int enter_scratch(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/karst-test-XXXXXX", parent ? parent : "/tmp");
    return getcwd(first_folder, sizeof first_folder) && mkdtemp(scratch_folder) ? chdir(scratch_folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch(void **state) {
    (void)state;
    while (newest) {
        kept_memory *older = newest->older;
        free(newest);
        newest = older;
    }
    return chdir(first_folder) == 0 ? nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) : -1;
}

char *text_of(const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = allocate_for_test(size);
    vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

void write_file(const char *path, const void *data, size_t size) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(text_of("%.*s", (int)(slash - path), path), 0777);
    }
    FILE *file = fopen(path, "wb");
    require(file, "cannot create %s", path);
    const size_t written = fwrite(data, 1, size, file);
    require(fclose(file) == 0 && written == size, "cannot write %s", path);
}

void write_text(const char *path, const char *text) {
    write_file(path, text, strlen(text));
}

char *read_file(const char *path, size_t *size) {
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 ? fopen(path, "rb") : NULL;
    require(file, "cannot read %s", path);
    char *data = allocate_for_test((size_t)facts.st_size + 1);
    const size_t count = fread(data, 1, (size_t)facts.st_size, file);
    fclose(file);
    if (size) {
        *size = count;
    }
    return data;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

int count_entries(const char *folder) {
    DIR *listing = opendir(folder);
    require(listing, "cannot list %s", folder);
    int count = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    }
    closedir(listing);
    return count;
}
