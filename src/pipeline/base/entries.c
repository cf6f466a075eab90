#include "pipeline/base/entries.h"

#include "core/base/host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

int karst_path_real_or_planned(karst_file_path *path, const char *of) {
    karst_file_path rest;
    const size_t root = karst_path_root_length(karst_path_copy(&rest, of));
    const char *part = rest.text + root;
    *path = rest;
    path->text[root] = '\0';
    int result = karst_path_real(path, root > 0 ? path->text : ".");
    while (result == 0 && *part) {
        const size_t length = strcspn(part, "/");
        const bool last = !part[length];
        rest.text[part - rest.text + (ptrdiff_t)length] = '\0';
        result = karst_path_real(path, karst_path_join(path, path->text, part));
        if (result == ENOENT && karst_entry_at(path->text, NULL) == ENTRY_MISSING) {
            result = karst_path_tidy(path, path->text)[0] ? 0 : ENAMETOOLONG;
        }
        part += length + !last;
    }
    return result;
}

typedef struct listed_name {
    const char *name;
    bool is_file;
} listed_name;

typedef struct folder_listing {
    karst_arena arena;
    listed_name *names;
    size_t count, capacity;
    int failure;
} folder_listing;

static bool add_unless_hidden(void *user, const char *name, bool is_file) {
    folder_listing *list = user;
    if (name[0] == '.') {
        return true;
    }
    const char *copy = karst_arena_text(&list->arena, name, strlen(name));
    if (copy && karst_reserve(list->arena.host, &list->names, &list->capacity, list->count + 1, sizeof *list->names)) {
        list->names[list->count++] = (listed_name){copy, is_file};
    } else {
        list->failure = ENOMEM;
    }
    return !list->failure;
}

static int in_byte_order(const void *a, const void *b) {
    return strcmp(((const listed_name *)a)->name, ((const listed_name *)b)->name);
}

int karst_folder_visit(const karst_host *host, const char *folder, karst_visit_entry *visit, void *user) {
    int depth = 0;
    for (const char *slash = folder; (slash = strchr(slash, '/')); slash++) {
        depth++;
    }
    if (depth > MOST_FOLDER_DEPTH) {
        return ENAMETOOLONG;
    }
    folder_listing list = {.arena.host = host};
    int failure = karst_folder_list(folder, add_unless_hidden, &list);
    failure = failure ? failure : list.failure;
    if (list.count > 0) {
        qsort(list.names, list.count, sizeof *list.names, in_byte_order);
    }
    for (size_t i = 0; i < list.count && !failure; i++) {
        karst_file_path path;
        karst_path_join(&path, folder, list.names[i].name);
        if (!visit(user, path.text, list.names[i].is_file ? ENTRY_FILE : karst_entry_at(path.text, NULL))) {
            break;
        }
    }
    karst_release(host, list.names);
    karst_arena_release(&list.arena);
    return failure;
}
