/** The files that packages in node_modules ask to have published: `{"ignifx": {"assets": {"public": [...]}}}`. */
#include "files/disk/privacy.h"
#include "pipeline/json/reader.h"
#include "pipeline/project/project.h"

#include <stdio.h>
#include <string.h>

#define MODULES "node_modules/"

typedef struct extension_search {
    karst_project *project;
    karst_file_path modules; /**< The node_modules folder being read. */
    karst_names seen;        /**< Packages, of which the nearest installation counts. */
} extension_search;

typedef struct package {
    const char *name, *folder;
    karst_file_path real_folder;
    karst_reporter reporter;
} package;

static bool is_withheld_decoder(const karst_options *options, const package *from, const char *name) {
    const bool ktx2 = strstr(name, "ktx2") || strstr(name, "basis") || strstr(name, "uastc") || strstr(name, "zstd");
    return strcmp(from->name, "@ignifx/core") == 0 &&
           ((ktx2 && !options->ktx2) || (strstr(name, "meshopt") && !options->meshopt) ||
            (strstr(name, "draco") && !options->draco));
}

/** For "node_modules/NAME/...", finds the file as Node would from `start`, and the package that must hold it. */
static bool find_dependency(const char *start, const char *entry, karst_file_path *file, karst_file_path *owner) {
    const char *name = entry + strlen(MODULES);
    const size_t scope = name[0] == '@' ? strcspn(name, "/") + 1 : 0;
    if (scope > strlen(name) || name[scope] == '.') {
        return false;
    }
    karst_file_path folder;
    karst_path_copy(&folder, start);
    do {
        if (karst_path_real(file, karst_path_join(file, folder.text, entry)) == 0) {
            const size_t length = strlen(MODULES) + scope + strcspn(name + scope, "/");
            snprintf(owner->text, sizeof owner->text, "%.*s", (int)length, entry);
            return karst_path_real(owner, karst_path_join(owner, folder.text, owner->text)) == 0;
        }
    } while (karst_path_climb(&folder));
    return false;
}

static bool find_file(const package *from, const char *entry, karst_file_path *file, karst_file_path *owner) {
    if (karst_starts_with(entry, MODULES)) {
        return find_dependency(from->real_folder.text, entry, file, owner) ||
               find_dependency(from->folder, entry, file, owner);
    }
    *owner = from->real_folder;
    return karst_path_real(file, karst_path_join(file, owner->text, entry)) == 0;
}

/** A package may be installed in a hidden folder, but one in the editor's is still private. */
static karst_privacy privacy_in_package(const karst_project *project, const char *name, const char *file,
                                        const char *owner) {
    const char *root = project->options.root;
    if (karst_privacy_of_name(name) == PRIVACY_EDITOR || karst_privacy_of_file(file, root, NULL) == PRIVACY_EDITOR) {
        return PRIVACY_EDITOR;
    }
    return karst_privacy_of_file(file, root, owner);
}

static void publish(karst_project *project, const package *from, const karst_node *entry, const char *pointer) {
    const char *name = karst_path_name(entry->string);
    const karst_asset *other = karst_assets_find(&project->extensions, name);
    karst_file_path file, owner;
    if (is_withheld_decoder(&project->options, from, name)) {
        return;
    }
    if (!find_file(from, entry->string, &file, &owner) || karst_entry_at(file.text, NULL) != ENTRY_FILE) {
        karst_report_error(&from->reporter, CODE_EXTENSION, entry->line, pointer,
                           "%s publishes \"%s\", which is missing or is not a file; install the package again",
                           from->name, entry->string);
        return;
    }
    const karst_privacy privacy = privacy_in_package(project, name, file.text, owner.text);
    if (privacy != PRIVACY_PUBLIC) {
        karst_report_error(&from->reporter, KARST_CODE_PRIVATE, entry->line, pointer, "%s publishes \"%s\", which %s",
                           from->name, entry->string, karst_privacy_reason(privacy));
    } else if (!karst_path_within(file.text, owner.text)) {
        karst_report_error(&from->reporter, CODE_EXTENSION, entry->line, pointer,
                           "%s publishes \"%s\", which lies outside the package", from->name, entry->string);
    } else if (other) {
        karst_report_error(&from->reporter, CODE_EXTENSION, entry->line, pointer,
                           "%s publishes \"%s\", but %s has that name already", from->name, name, other->path);
    } else {
        karst_asset *asset = karst_asset_create(&project->host, name, file.text);
        if (karst_assets_add(&project->host, &project->extensions, asset)) {
            asset->from_extension = true;
            karst_asset_hash(project, asset);
            karst_assets_sort(&project->extensions);
        }
    }
}

static bool is_extension(const char *name, const karst_node *root) {
    const karst_node *keywords = karst_node_member(root, "keywords");
    for (uint32_t i = 0; karst_node_is(keywords, KARST_JSON_ARRAY) && i < keywords->count; i++) {
        if (keywords->items[i].type == KARST_JSON_STRING &&
            strcmp(keywords->items[i].string, "ignifx-extension") == 0) {
            return true;
        }
    }
    return karst_starts_with(name, "@ignifx/");
}

static void read_package(karst_project *project, const char *name, const char *folder) {
    karst_file_path path, shown;
    const karst_node_source source = {.path = karst_path_join(&path, folder, "package.json"),
                                      .allow_byte_order_mark = true,
                                      .kept_keys = (const char *const[]){"keywords", "ignifx", NULL},
                                      .kept_depth = 4};
    karst_arena arena = {.host = &project->host};
    const karst_node *root;
    karst_node_read(&source, CODE_EXTENSION, &arena, &root, NULL);
    const karst_node *entries =
        karst_node_member(karst_node_member(karst_node_member(root, "ignifx"), "assets"), "public");
    package from = {.name = name, .folder = folder};
    if (karst_node_is(entries, KARST_JSON_ARRAY) && is_extension(name, root) &&
        karst_path_real(&from.real_folder, folder) == 0) {
        from.reporter = karst_project_reporter(project, &project->extension_problems, path.text, &shown);
        for (uint32_t i = 0; i < entries->count; i++) {
            char pointer[48];
            snprintf(pointer, sizeof pointer, "/ignifx/assets/public/%u", (unsigned)i);
            if (entries->items[i].type == KARST_JSON_STRING) {
                publish(project, &from, &entries->items[i], pointer);
            }
        }
    }
    karst_arena_release(&arena);
}

static bool visit_package(void *user, const char *path, karst_entry_kind kind) {
    extension_search *state = user;
    const char *name = karst_path_within(path, state->modules.text);
    if (!name || kind == ENTRY_FILE) {
        return true;
    }
    if (name[0] == '@' && !strchr(name, '/')) {
        karst_folder_visit(&state->project->host, path, visit_package, state);
    } else if (!karst_names_contain(&state->seen, name) && karst_names_add(&state->project->host, &state->seen, name)) {
        read_package(state->project, name, path);
    }
    return true;
}

void karst_project_find_extensions(karst_project *project) {
    extension_search state = {.project = project};
    karst_file_path folder;
    karst_path_copy(&folder, project->options.root);
    do {
        karst_folder_visit(&project->host, karst_path_join(&state.modules, folder.text, MODULES), visit_package,
                           &state);
    } while (karst_path_climb(&folder));
    karst_names_release(&project->host, &state.seen);
}
