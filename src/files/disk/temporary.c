#include "files/disk/temporary.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define PREFIX ".karst-"
#define SUFFIX ".tmp"

enum { NAME_ATTEMPTS = 1000, NAME_SIZE = 64 };

int karst_temporary_create(const char *folder, karst_file_path *path, int *file) {
    int failure = EEXIST;
    for (unsigned attempt = 0; attempt < NAME_ATTEMPTS && (failure == EEXIST || failure == EAGAIN); attempt++) {
        // The address sets it apart from the other temporary files of this process.
        char name[NAME_SIZE];
        snprintf(name, sizeof name, PREFIX "%u-%zx" SUFFIX, karst_process_id(), (size_t)(uintptr_t)path + attempt);
        failure = karst_path_join(path, folder, name)[0]
                      ? karst_file_lock(path->text, OPEN_NEW, LOCK_MODE_EXCLUSIVE, file)
                      : ENAMETOOLONG;
    }
    return failure;
}

const char *karst_temporary_dependent(karst_file_path *path, const char *owner, size_t number) {
    char ending[NAME_SIZE];
    snprintf(ending, sizeof ending, ".%zu" SUFFIX, number);
    karst_path_copy(path, owner);
    path->text[strlen(owner) - strlen(SUFFIX)] = '\0';
    return karst_path_suffixed(path, path->text, ending);
}

typedef struct folder_clearing {
    const char *folder;
    size_t names_left;
} folder_clearing;

static bool clear_if_dead(void *user, const char *name, bool is_file) {
    (void)is_file;
    folder_clearing *state = user;
    if (karst_starts_with(name, PREFIX) && karst_path_ends_with(name, SUFFIX)) {
        char owner_name[NAME_SIZE];
        snprintf(owner_name, sizeof owner_name, ".%.*s" SUFFIX, (int)strcspn(name + 1, "."), name + 1);
        karst_file_path owner, path;
        int file;
        const int failure = karst_file_lock(karst_path_join(&owner, state->folder, owner_name), OPEN_TO_LOCK,
                                            LOCK_MODE_EXCLUSIVE, &file);
        if ((!failure || failure == ENOENT) && strcmp(name, owner_name) != 0) {
            karst_entry_remove(karst_path_join(&path, state->folder, name), ENTRY_FILE);
        }
        if (!failure) {
            karst_file_unlock(file, owner.text);
        }
    }
    return --state->names_left > 0;
}

void karst_temporaries_clear(const char *folder, size_t most_names) {
    karst_folder_list(folder, clear_if_dead, &(folder_clearing){folder, most_names});
}
