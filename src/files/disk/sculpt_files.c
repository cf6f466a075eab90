#include "files/disk/sculpt_files.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "files/disk/system.h"

#include <stdio.h>
#include <string.h>

bool karst_sculpt_is_orphan(const char *path, karst_error *warning) {
    if (!karst_path_ends_with(path, KARST_SCULPT_ENDING) || karst_path_name(path)[0] == '.') {
        return false;
    }
    karst_file_path stem, document;
    snprintf(stem.text, sizeof stem.text, "%.*s", (int)(strlen(path) - strlen(KARST_SCULPT_ENDING)), path);
    static const char *const endings[] = {"", ".JSON", ".json"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (!karst_path_is_absent(karst_path_suffixed(&document, stem.text, endings[i]))) {
            return false;
        }
    }
    karst_error_set(
        warning, KARST_OK, "KST-0707",
        "this sculpting is not used, as there is no %s beside it; if that was renamed or moved, do the same "
        "with this file",
        karst_path_name(document.text));
    karst_error_set_file(warning, path, 0);
    return true;
}

typedef struct orphan_search {
    const karst_host *host;
    karst_file_path folder;
} orphan_search;

static bool warn_if_orphan(void *user, const char *name, bool is_file) {
    (void)is_file;
    const orphan_search *search = user;
    karst_file_path path;
    karst_error warning;
    karst_path_join(&path, strcmp(search->folder.text, ".") == 0 ? "" : search->folder.text, name);
    if (karst_sculpt_is_orphan(path.text, &warning)) {
        karst_warn(search->host, &warning);
    }
    return true;
}

bool karst_sculpt_is_on_disk(const karst_document *document, const karst_host *host) {
    const char *path = karst_document_get_sculpt(document)->path;
    if (!karst_path_is_absent(path)) {
        return true;
    }
    if (!karst_path_is_absent(karst_document_get_info(document)->path)) { // One from memory has no folder.
        orphan_search search = {.host = host};
        karst_folder_list(karst_path_folder(&search.folder, path), warn_if_orphan, &search);
    }
    return false;
}
