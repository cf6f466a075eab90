/** Which names under the asset root are assets. */
#include "files/disk/failure.h"
#include "files/disk/privacy.h"
#include "karst/world.h"
#include "pipeline/project/project.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct folder_walk {
    karst_project *project;
    karst_assets *found;
    size_t possible_sidecar_count; /**< Of the names so far, those that some file system might take for a sidecar's. */
} folder_walk;

static bool visit(void *user, const char *path, karst_entry_kind kind);

static karst_asset *add(folder_walk *state, const char *path) {
    const karst_host *host = &state->project->host;
    const char *address = karst_path_within(path, state->project->options.asset_root);
    karst_asset *asset = karst_asset_create(host, address ? address : "", path);
    return karst_assets_add(host, state->found, asset) ? asset : NULL;
}

static void skip(folder_walk *state, const char *path, karst_severity severity, const char *code, const char *reason) {
    karst_asset *asset = add(state, path);
    if (asset) {
        karst_file_path name;
        karst_error error;
        karst_error_set(&error, KARST_INVALID, code, "was skipped: %s", reason);
        const karst_reporter reporter = karst_project_reporter(state->project, &asset->problems, path, &name);
        karst_report(&reporter, severity, &error);
        asset->usable = false;
    }
}

static bool holds_world(const char *folder, karst_file_path *index) {
    karst_path_join(index, folder, KARST_WORLD_INDEX);
    return karst_entry_at(index->text, NULL) != ENTRY_MISSING;
}

static void refuse_world(folder_walk *state, const char *index) {
    skip(state, index, KARST_SEVERITY_ERROR, CODE_WORLD,
         "its folder is a baked world, whose tiles a build would rename; move it out of the asset root, and serve it "
         "as it is");
}

static void visit_folder(folder_walk *state, const char *path) {
    karst_file_path index;
    if (holds_world(path, &index)) {
        refuse_world(state, index.text);
        return;
    }
    const size_t first = state->found->count;
    const size_t earlier_sidecars = state->possible_sidecar_count;
    const int result = karst_folder_visit(&state->project->host, path, visit, state);
    if (result == 0 && state->possible_sidecar_count == earlier_sidecars) {
        for (size_t i = first; i < state->found->count; i++) {
            state->found->items[i]->lacks_sidecar = true;
        }
    }
    if (result != 0 && result != ENOENT) {
        skip(state, path, KARST_SEVERITY_ERROR, CODE_DISK,
             result == ENAMETOOLONG ? "folders nest deeper than the limit, 128" : karst_system_reason(result));
    }
}

static void visit_link(folder_walk *state, const char *path) {
    karst_file_path real;
    const int result = karst_path_real(&real, path);
    const karst_entry_kind kind = result == 0 ? karst_entry_at(real.text, NULL) : ENTRY_MISSING;
    const karst_privacy privacy = karst_project_privacy(state->project, path);
    if (result == ENOENT) {
        skip(state, path, KARST_SEVERITY_WARNING, CODE_SKIPPED, "it links to something that does not exist");
    } else if (result != 0) {
        skip(state, path, KARST_SEVERITY_WARNING, KARST_CODE_PRIVATE,
             "the link cannot be followed, so it may be private");
    } else if (privacy != PRIVACY_PUBLIC) {
        char reason[128];
        snprintf(reason, sizeof reason, "what it links to %s", karst_privacy_reason(privacy));
        skip(state, path, KARST_SEVERITY_WARNING, KARST_CODE_PRIVATE, reason);
    } else if (kind != ENTRY_FILE) {
        skip(state, path, KARST_SEVERITY_WARNING, CODE_SKIPPED,
             "only links to files are followed; move the folder here, or link its files one by one");
    } else {
        karst_asset *asset = add(state, path);
        if (asset) {
            asset->is_link = true;
        }
    }
}

/** A sidecar is read with its asset, so only one that has none is looked at here. */
static void visit_sidecar(folder_walk *state, const char *path) {
    if (karst_sidecar_withholds_nothing(state->project, path)) {
        skip(state, path, KARST_SEVERITY_ERROR, CODE_SIDECAR,
             "it says not to publish a file that is not there, and that would be published if it was renamed; rename "
             "this sidecar with its file, or delete it");
    }
}

static bool may_name_a_sidecar(const char *name) {
    karst_file_path lower;
    karst_path_lower_case(&lower, name);
    return !name[0] || strstr(lower.text, ".meta.");
}

static bool visit(void *user, const char *path, karst_entry_kind kind) {
    folder_walk *state = user;
    const char *name = karst_path_name(path);
    const karst_privacy privacy = karst_privacy_of_name(name);
    state->possible_sidecar_count += may_name_a_sidecar(name);
    if (!path[0]) {
        skip(state, state->project->options.asset_root, KARST_SEVERITY_ERROR, CODE_SKIPPED, "a path in it is too long");
    } else if (kind == ENTRY_MISSING || privacy == PRIVACY_BACKUP) {
        return true;
    } else if (kind != ENTRY_FOLDER && karst_ends_with(name, SIDECAR_SUFFIX)) {
        visit_sidecar(state, path);
    } else if (!karst_is_utf8(name)) {
        skip(state, path, KARST_SEVERITY_ERROR, CODE_SKIPPED, "its name is not UTF-8; rename it");
    } else if (privacy == PRIVACY_EDITOR) {
        skip(state, path, KARST_SEVERITY_WARNING, KARST_CODE_PRIVATE, "some systems would take its name for .ignifx");
    } else if (strcmp(name, KARST_WORLD_INDEX) == 0) {
        refuse_world(state, path); // A bake has just ended, under a watcher.
    } else if (kind == ENTRY_FOLDER) {
        visit_folder(state, path);
    } else if (kind == ENTRY_LINK) {
        visit_link(state, path);
    } else if (kind == ENTRY_FILE) {
        add(state, path);
    } else {
        skip(state, path, KARST_SEVERITY_WARNING, CODE_SKIPPED, "it is not a regular file");
    }
    return !state->project->out_of_memory;
}

/** Says what is wrong with the asset root, if anything is, and whether it can be entered. */
static bool check_root(karst_project *project) {
    const char *root = project->options.asset_root;
    karst_file_path name, real;
    karst_problems_release(&project->host, &project->root_problems);
    const karst_reporter reporter = karst_project_reporter(project, &project->root_problems, root, &name);
    if (karst_path_real(&real, root) != 0 || karst_entry_at(real.text, NULL) != ENTRY_FOLDER) {
        karst_report_warning(&reporter, CODE_ASSET_ROOT, 0, "",
                             "the asset root is missing or is not a folder, so there are no assets; %s",
                             strchr(root, '\\') ? "write / in place of \\"
                                                : "check its name, and the folder of the project");
    } else if (karst_privacy_of_file(root, project->options.root, NULL) == PRIVACY_EDITOR) {
        karst_report_error(&reporter, KARST_CODE_PRIVATE, 0, "",
                           "the asset root lies in .ignifx/, the editor's private folder");
    }
    return project->root_problems.count == 0;
}

/** Whether a walk from the root would get as far as the folder that holds `path`. */
static bool is_reached(const karst_project *project, const char *path) {
    karst_file_path folder;
    karst_path_folder(&folder, path);
    for (; strlen(folder.text) > strlen(project->options.asset_root); karst_path_folder(&folder, folder.text)) {
        const char *name = karst_path_name(folder.text);
        if (karst_entry_at(folder.text, NULL) != ENTRY_FOLDER || !karst_is_utf8(name) ||
            karst_privacy_of_name(name) != PRIVACY_PUBLIC) {
            return false;
        }
    }
    return true;
}

void karst_project_walk(karst_project *project, const char *address, karst_assets *found) {
    folder_walk state = {.project = project, .found = found};
    karst_file_path path;
    karst_path_join(&path, project->options.asset_root, address);
    if (!check_root(project)) {
        return;
    }
    if (!address[0]) {
        visit_folder(&state, path.text);
    } else if (is_reached(project, path.text)) {
        visit(&state, path.text, karst_entry_at(path.text, NULL));
    }
}
