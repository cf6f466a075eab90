/**
 * Writing the output folder. Every copy is first made in a staging folder, where failing or being killed harms
 * nothing. Then the copies take their names, then the manifest does, and only then are old files removed. The folder is
 * locked throughout.
 */
#include "core/base/maths.h"
#include "core/base/workers.h"
#include "files/disk/lock.h"
#include "pipeline/base/entries.h"
#include "pipeline/base/name_list.h"
#include "pipeline/build/ledger.h"
#include "pipeline/build/neighbours.h"
#include "pipeline/build/spelling.h"
#include "pipeline/json/reader.h"
#include "pipeline/project/names.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STAGING_FOLDER ".karst-staging"

typedef struct asset_copy {
    const karst_asset *asset;
    bool staged; /**< False when the output folder has the file already. */
    bool stale;  /**< The asset changed after it was read. */
    int failure; /**< An errno. */
} asset_copy;

typedef struct build_job {
    karst_project *project;
    karst_file_path folder, manifest, ledger, staging;
    karst_digest source; /**< The hash of the path from `folder` to the asset root. */
    asset_copy *copies;
    uint64_t *inodes; /**< Of their files in the output folder. */
    uint32_t count;
    bool replaces; /**< The folder holds an earlier build. */
    karst_names old_entries;
    karst_neighbours neighbours;
} build_job;

static const char *output_name(const build_job *state, const asset_copy *item, karst_file_path *path) {
    const char *name = karst_built_name(state->project, item->asset, path);
    return karst_path_suffixed(path, state->project->options.public_path, name);
}

static const char *output_path(const build_job *state, const asset_copy *item, karst_file_path *path) {
    return karst_path_join(path, state->folder.text, output_name(state, item, path));
}

static const char *staged_path(const build_job *state, uint32_t index, karst_file_path *path) {
    char name[32];
    snprintf(name, sizeof name, "%u-%u", karst_process_id(), (unsigned)index);
    return karst_path_join(path, state->staging.text, name);
}

static bool writes_among_assets(const build_job *state, const char *path) {
    karst_file_path real, asset_root;
    return karst_path_real_or_planned(&real, path) == 0 &&
           karst_path_real_or_planned(&asset_root, state->project->options.asset_root) == 0 &&
           karst_path_within(real.text, asset_root.text);
}

static karst_status choose_places(build_job *state, const char *folder, karst_error *error) {
    const karst_options *options = &state->project->options;
    const int result = karst_path_real_or_planned(&state->folder, folder);
    if (result != 0) {
        return karst_fail_disk(error, "use it as the output folder", folder, result);
    }
    karst_file_path path, checked = {""};
    karst_path_join(&state->staging, state->folder.text, STAGING_FOLDER);
    karst_path_join(&state->manifest, state->folder.text, options->manifest_file_name);
    karst_ledger_path(&state->ledger, state->manifest.text);

    bool refused = writes_among_assets(state, state->folder.text) || writes_among_assets(state, state->manifest.text) ||
                   writes_among_assets(state, karst_path_join(&path, state->folder.text, options->public_path));
    for (uint32_t i = 0; i < state->count && !refused; i++) {
        if (strcmp(karst_path_folder(&path, output_path(state, &state->copies[i], &path)), checked.text) != 0) {
            checked = path;
            refused = writes_among_assets(state, checked.text);
        }
    }
    if (refused) {
        KARST_SET_IN_FILE(
            error, folder, 0, KARST_INVALID, CODE_OUTPUT,
            "building here would write inside the asset root, %s; choose a folder outside it, such as dist",
            options->asset_root_as_given);
    }
    return refused ? KARST_INVALID : KARST_OK;
}

static bool remove_staged(void *user, const char *path, karst_entry_kind kind) {
    (void)user;
    const char *name = karst_path_name(path);
    if (kind == ENTRY_FILE && strchr(name, '-') && !name[strspn(name, "0123456789-")]) {
        karst_entry_remove(path, ENTRY_FILE);
    }
    return true;
}

/** It also removes what a killed build left. */
static void clear_staging(const build_job *state) {
    if (karst_entry_at(state->staging.text, NULL) == ENTRY_FOLDER) {
        karst_folder_visit(&state->project->callers_host, state->staging.text, remove_staged, NULL);
        karst_entry_remove(state->staging.text, ENTRY_FOLDER);
    }
}

static bool stage_copy(void *job, uint32_t index) {
    const build_job *state = job;
    asset_copy *item = &state->copies[index];
    const karst_asset *asset = item->asset;
    karst_file_path path;
    karst_digest digest;
    const karst_entry_kind kind = karst_entry_at(output_path(state, item, &path), NULL);
    if (kind == ENTRY_FILE && karst_path_digest(path.text, NULL, &digest, NULL) == 0 &&
        strcmp(digest.hex, asset->built.hex) == 0) {
        return true;
    }
    item->staged = true;
    const int source = karst_stream_open(asset->path, NULL);
    if (source < 0) {
        item->stale = true;
        return true;
    }
    const int target =
        kind == ENTRY_FOLDER ? -EISDIR : karst_stream_open_as(staged_path(state, index, &path), OPEN_NEW);
    item->failure = -target;
    if (target >= 0) {
        const int copied = karst_stream_digest(source, &asset->splices, target, &digest);
        const int closed = karst_stream_close(target);
        item->failure = copied ? copied : closed;
        // The earlier build's files are about to go, so these must outlast a power cut.
        item->failure = item->failure == 0 && state->replaces ? karst_path_sync(path.text) : item->failure;
        item->stale = item->failure == 0 && strcmp(digest.hex, asset->built.hex) != 0;
    }
    karst_stream_close(source);
    return true;
}

static karst_status stage_copies(build_job *state, karst_error *error) {
    clear_staging(state);
    KARST_TRY(karst_folder_create(state->staging.text, error));
    karst_workers workers = {.host = &state->project->callers_host};
    const karst_status status = karst_workers_run(&workers, "copying assets", stage_copy, state, state->count, error);
    karst_workers_stop(&workers);
    KARST_TRY(status);
    karst_file_path path;
    for (const asset_copy *item = state->copies; item < state->copies + state->count; item++) {
        if (item->stale) {
            return KARST_FAIL_IN_FILE(error, item->asset->path, 0, KARST_IO_FAILED, CODE_DISK,
                                      "changed during the build; build again");
        }
        if (item->failure) {
            return karst_fail_disk(error, "write it", output_path(state, item, &path), item->failure);
        }
        KARST_TRY(item->staged ? karst_folder_create(karst_path_folder(&path, output_path(state, item, &path)), error)
                               : KARST_OK);
    }
    return karst_folder_create(karst_path_folder(&path, state->manifest.text), error);
}

/** Searching costs time, so only a build that would share, replace or remove a file does it. */
static const karst_neighbours *neighbours_of(build_job *state) {
    karst_neighbours_find(&state->neighbours, &state->project->host, state->folder.text, state->manifest.text);
    return &state->neighbours;
}

/** The other project's entry for a path in the output folder, or NULL. */
static const karst_asset *find_in_neighbours(build_job *state, const char *output) {
    karst_file_path tidy;
    return karst_assets_find(&neighbours_of(state)->listed, karst_path_tidy(&tidy, output));
}

/** An extension's file has no hash in its name, so two projects can want different bytes under it. */
static karst_status refuse_clashes(build_job *state, karst_error *error) {
    for (const asset_copy *item = state->copies; item < state->copies + state->count; item++) {
        karst_file_path name, path;
        const bool replaces = item->staged && !karst_path_is_absent(output_path(state, item, &path));
        const karst_asset *existing = replaces ? find_in_neighbours(state, output_name(state, item, &name)) : NULL;
        if (existing && !karst_starts_with(item->asset->built.hex, existing->built.hex)) {
            return KARST_FAIL_IN_FILE(
                error, path.text, 0, KARST_INVALID, CODE_COLLISION,
                "%s lists this file with other contents; give each project its own --public-path, or "
                "remove that manifest and build both again",
                existing->path);
        }
    }
    return KARST_OK;
}

/** Records this build's own files, and `with_old` those of earlier builds too. */
static karst_status write_ledger(build_job *state, bool with_old, karst_error *error) {
    const karst_host *host = &state->project->host;
    karst_names entries = {0};
    for (size_t i = 0; with_old && i < state->old_entries.count; i++) {
        karst_names_add(host, &entries, state->old_entries.items[i]);
    }
    for (const asset_copy *item = state->copies; item < state->copies + state->count; item++) {
        karst_file_path name, entry;
        karst_ledger_entry(&entry, &item->asset->built, output_name(state, item, &name));
        // A file that another project wrote belongs to both, and the last to need it removes it.
        if (item->staged || karst_names_find(&state->old_entries, entry.text) ||
            karst_names_find(&neighbours_of(state)->recorded, entry.text)) {
            karst_names_add(host, &entries, entry.text);
        }
    }
    const karst_status status = state->project->out_of_memory
                                    ? KARST_FAIL_MEMORY(error)
                                    : karst_ledger_write(host, state->ledger.text, &state->source, &entries, error);
    karst_names_release(host, &entries);
    return status;
}

/** Extensions' files keep their names, so they replace files in use, and go last. */
static karst_status name_copies(build_job *state, bool extensions, karst_error *error) {
    for (uint32_t i = 0; i < state->count; i++) {
        asset_copy *item = &state->copies[i];
        karst_file_path from, to;
        karst_stamp stamp;
        if (item->asset->from_extension != extensions) {
            continue;
        }
        output_path(state, item, &to);
        const int result = item->staged ? karst_entry_rename(staged_path(state, i, &from), to.text) : 0;
        if (result != 0) {
            return karst_fail_disk(error, "write it", to.text, result);
        }
        karst_entry_at(to.text, &stamp);
        state->inodes[i] = stamp.inode;
    }
    return KARST_OK;
}

/** Corrects the letter case of names that an earlier build left. A first build has none. */
static karst_status respell_copies(const build_job *state, karst_error *error) {
    const karst_host *host = &state->project->host;
    karst_names paths = {0};
    karst_file_path path;
    for (const asset_copy *item = state->copies; state->replaces && item < state->copies + state->count; item++) {
        karst_names_add(host, &paths, karst_path_tidy(&path, output_path(state, item, &path)));
    }
    const karst_status status =
        state->project->out_of_memory
            ? KARST_FAIL_MEMORY(error)
            : karst_respell(host, state->folder.text, &paths, staged_path(state, state->count, &path), error);
    karst_names_release(host, &paths);
    return status;
}

static karst_status publish(build_job *state, karst_error *error) {
    karst_bytes manifest;
    karst_output *output = NULL;
    KARST_TRY(karst_project_write_json(state->project, KARST_PROJECT_MANIFEST, &manifest, error));
    karst_status status = karst_output_open(state->manifest.text, &state->project->host, &output, error);
    status = status == KARST_OK ? karst_output_write(output, manifest.data, manifest.size, error) : status;
    karst_bytes_release(&manifest, &state->project->host);
    status = status == KARST_OK ? name_copies(state, false, error) : status;
    status = status == KARST_OK ? name_copies(state, true, error) : status;
    if (status != KARST_OK) {
        karst_output_discard(output);
        return status;
    }
    return karst_output_commit(output, error);
}

/** Files are compared by inode, because on a file system that ignores case one file has several names. */
static bool is_in_use(const build_job *state, const char *output) {
    karst_file_path path;
    karst_stamp stamp;
    karst_entry_at(karst_path_join(&path, state->folder.text, output), &stamp);
    return bsearch(&stamp.inode, state->inodes, state->count, sizeof stamp.inode, compare_u64) != NULL;
}

static void remove_old_files(build_job *state) {
    qsort(state->inodes, state->count, sizeof *state->inodes, compare_u64);
    for (size_t i = 0; i < state->old_entries.count; i++) {
        const char *entry = state->old_entries.items[i], *output = karst_ledger_output(entry);
        karst_file_path path;
        if (is_in_use(state, output) || find_in_neighbours(state, output) || state->project->out_of_memory ||
            !karst_ledger_own_file(entry, state->folder.text, &path) || writes_among_assets(state, path.text)) {
            continue;
        }
        // The folders that this empties go too; the manifest keeps the output folder itself from being one.
        for (karst_entry_kind kind = ENTRY_FILE; karst_entry_remove(path.text, kind) == 0; kind = ENTRY_FOLDER) {
            karst_path_folder(&path, path.text);
        }
    }
}

/** Whether the project has fewer than half of the assets in the manifest that is about to be replaced. */
static bool lacks_most_built_assets(const build_job *state) {
    const karst_project *project = state->project;
    karst_arena arena = {.host = &project->host};
    const karst_node *root;
    karst_node_read(&(karst_node_source){.path = state->manifest.text}, CODE_MANIFEST, &arena, &root, NULL);
    const karst_node *entries = karst_node_member(root, "entries");
    uint32_t kept = 0, lacking = 0;
    for (uint32_t i = 0; karst_node_is(entries, KARST_JSON_ARRAY) && i < entries->count; i++) {
        const karst_node *address = karst_node_member(&entries->items[i], "address");
        if (karst_node_is(address, KARST_JSON_STRING) && !karst_assets_find(&project->extensions, address->string)) {
            *(karst_assets_find(&project->assets, address->string) ? &kept : &lacking) += 1;
        }
    }
    karst_arena_release(&arena);
    return lacking > kept;
}

/** The path to the asset root is hashed as a relative one, so that two checkouts of one project build the same bytes.
 * False when memory runs out. */
static bool digest_source(build_job *state) {
    const char *from = state->folder.text;
    const char *to = state->project->options.asset_root;
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    unsigned steps_up = 1;
    for (const char *next = from + shared; *next; next++) {
        steps_up += *next == '/';
    }
    char relative[sizeof state->folder.text + 16];
    snprintf(relative, sizeof relative, "%u/%s", steps_up, to + shared);
    return karst_bytes_digest(relative, strlen(relative), &state->source) == 0;
}

/** Refuses to replace another project's build. An asset root that was only moved still has most of the same assets. */
static karst_status refuse_other_project(build_job *state, karst_error *error) {
    const karst_options *options = &state->project->options;
    if (!digest_source(state)) {
        return KARST_FAIL_MEMORY(error);
    }
    if (karst_ledger_has_other_source(&state->project->host, state->ledger.text, &state->source) &&
        lacks_most_built_assets(state)) {
        return KARST_FAIL_IN_FILE(
            error, state->manifest.text, 0, KARST_INVALID, CODE_ASSET_ROOT,
            "was built from another asset root, and %s lacks most of its assets; check that name, and the "
            "folder of the project. To replace that build, delete this file; to keep both, give another "
            "--manifest-file-name",
            options->asset_root_as_given);
    }
    return KARST_OK;
}

static karst_status write_output(build_job *state, karst_error *error) {
    KARST_TRY(refuse_other_project(state, error));
    karst_ledger_read(&state->project->host, state->ledger.text, &state->old_entries);
    state->replaces = !karst_path_is_absent(state->manifest.text);
    KARST_TRY(stage_copies(state, error));
    KARST_TRY(refuse_clashes(state, error));
    KARST_TRY(write_ledger(state, true, error));
    KARST_TRY(respell_copies(state, error));
    KARST_TRY(publish(state, error));
    remove_old_files(state);
    write_ledger(state, false, NULL); // The build is done; the longer ledger would serve as well.
    return KARST_OK;
}

static karst_status run_build(build_job *state, const char *folder, karst_error *error) {
    karst_project *project = state->project;
    state->copies = karst_allocate_zeroed(&project->host, project->info.asset_count, sizeof *state->copies);
    state->inodes = karst_allocate_zeroed(&project->host, project->info.asset_count, sizeof *state->inodes);
    if (!state->copies || !state->inodes) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_entry_cursor cursor = {0};
    for (const karst_asset *asset; (asset = karst_next_entry(project, &cursor));) {
        state->copies[state->count++].asset = asset;
    }
    KARST_TRY(choose_places(state, folder, error));
    if (project->info.error_count > 0) {
        return KARST_OK;
    }
    karst_folder_lock lock = {0};
    KARST_TRY(karst_folder_lock_take(&lock, state->folder.text, LOCK_MODE_EXCLUSIVE, &project->callers_host, error));
    const karst_status status = write_output(state, error);
    clear_staging(state);
    karst_folder_lock_release(&lock);
    return status;
}

/** The warning becomes an error, as a build of nothing would remove the previous one. */
static void require_asset_root(karst_project *project) {
    for (size_t i = 0; i < project->root_problems.count && !project->options.allow_missing_asset_root; i++) {
        project->root_problems.items[i].severity = KARST_SEVERITY_ERROR;
    }
}

karst_status karst_project_build(karst_project *project, const char *folder, karst_error *error) {
    if (!project || !folder || !folder[0]) {
        return KARST_FAIL_ARGUMENT(error, "a build needs a project and an output folder");
    }
    if (project->usable) {
        karst_project_check_collisions(project); // Also forgets why an earlier build failed.
        require_asset_root(project);
        KARST_TRY(karst_project_collect_problems(project, error));
        build_job state = {.project = project};
        karst_error failure;
        if (run_build(&state, folder, &failure) != KARST_OK) {
            karst_report(&(karst_reporter){&project->host, &project->output_problems, failure.file},
                         KARST_SEVERITY_ERROR, &failure);
        }
        karst_release(&project->host, state.copies);
        karst_release(&project->host, state.inodes);
        karst_neighbours_release(&state.neighbours, &project->host);
        karst_names_release(&project->host, &state.old_entries);
        KARST_TRY(karst_project_collect_problems(project, error));
    }
    return karst_project_first_error(project, error);
}
