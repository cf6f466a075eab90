#include "pipeline/build/spelling.h"

#include "core/base/error.h"
#include "files/disk/system.h"
#include "pipeline/base/problems.h"

#include <string.h>

typedef struct path_listing {
    const karst_host *host;
    const char *folder;
    karst_names paths;
    bool complete;
} path_listing;

static bool add_listed(void *user, const char *name, bool is_file) {
    (void)is_file;
    path_listing *found = user;
    karst_file_path path;
    found->complete = karst_names_add(found->host, &found->paths, karst_path_join(&path, found->folder, name));
    return found->complete;
}

/** In two steps, as some systems take a change of case alone for no change. */
static int rename_to_itself(const char *path, const char *spare) {
    const int failure = karst_entry_rename(path, spare);
    return failure ? failure : karst_entry_rename(spare, path);
}

karst_status karst_respell(const karst_host *host, const char *root, const karst_names *paths, const char *spare,
                           karst_error *error) {
    karst_names wanted = {0}, folders = {0};
    path_listing found = {.host = host, .complete = true};
    for (size_t i = 0; i < paths->count; i++) {
        karst_file_path path;
        for (karst_path_copy(&path, paths->items[i]); found.complete && strlen(path.text) > strlen(root);) {
            found.complete = karst_names_add(host, &wanted, path.text) &&
                             karst_names_add(host, &folders, karst_path_folder(&path, path.text));
        }
    }
    karst_names_sort(host, &wanted);
    karst_names_sort(host, &folders);
    for (size_t i = 0; i < folders.count && found.complete; i++) {
        found.folder = folders.items[i];
        karst_folder_list(found.folder, add_listed, &found);
    }
    karst_names_sort(host, &found.paths);
    karst_status status = found.complete ? KARST_OK : KARST_FAIL_MEMORY(error);
    for (size_t i = 0; i < wanted.count && status == KARST_OK; i++) {
        const char *path = wanted.items[i];
        const bool misspelt = !karst_names_find(&found.paths, path) && !karst_path_is_absent(path);
        const int failure = misspelt ? rename_to_itself(path, spare) : 0;
        status = failure ? karst_fail_disk(error, "change the letter case of its name", path, failure) : KARST_OK;
    }
    karst_names_release(host, &wanted);
    karst_names_release(host, &folders);
    karst_names_release(host, &found.paths);
    return status;
}
