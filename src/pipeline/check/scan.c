/** Bringing the list of assets up to date, reading only what changed. */
#include "core/base/workers.h"
#include "pipeline/check/check.h"

#include <string.h>

typedef struct scan {
    karst_project *project;
    karst_names scopes;   /**< Where to look, sorted. Files named here are read whatever their stamps say. */
    karst_assets found;   /**< What is in those places now. */
    karst_assets to_read; /**< Those of `found` that are new or changed. It does not own them. */
    karst_changes *changes;
    karst_names touched; /**< Every address that came, went or was read again. */
} scan;

static bool is_under_a_scope(const scan *state, const char *address) {
    if (address[0] && karst_names_find(&state->scopes, "")) {
        return true;
    }
    karst_file_path folder;
    karst_path_copy(&folder, address);
    for (char *slash; (slash = strrchr(folder.text, '/'));) {
        *slash = '\0';
        if (karst_names_find(&state->scopes, folder.text)) {
            return true;
        }
    }
    return false;
}

static void choose_scopes(scan *state, const karst_names *addresses) {
    const karst_host *host = &state->project->host;
    for (size_t i = 0; i < addresses->count; i++) {
        karst_file_path owner, sidecar;
        karst_path_copy(&owner, addresses->items[i]);
        karst_names_add(host, &state->scopes, owner.text);
        if (owner.text[0]) { // The asset's sidecar is looked at too, since it may have lost or regained its asset.
            karst_names_add(host, &state->scopes, karst_path_suffixed(&sidecar, owner.text, SIDECAR_SUFFIX));
        }
        if (karst_ends_with(owner.text, SIDECAR_SUFFIX)) {
            owner.text[strlen(owner.text) - strlen(SIDECAR_SUFFIX)] = '\0';
            karst_names_add(host, &state->scopes, owner.text);
            if (state->changes) {
                karst_names_add(host, &state->changes->changed, owner.text);
            }
        }
    }
    karst_names_sort(host, &state->scopes);
}

static bool has_same_stamps(const karst_asset *known) {
    karst_stamp file, sidecar;
    karst_file_path path;
    karst_entry_behind(known->path, &file);
    karst_entry_behind(karst_path_suffixed(&path, known->path, SIDECAR_SUFFIX), &sidecar);
    return karst_stamps_equal(&file, &known->stamp) && karst_stamps_equal(&sidecar, &known->sidecar.stamp);
}

/** Swaps each found asset that is as it was for the one that is known, and lists the others to be read. */
static void keep_unchanged(scan *state) {
    const karst_host *host = &state->project->host;
    karst_assets *to_read = &state->to_read;
    if (!karst_reserve(host, &to_read->items, &to_read->capacity, state->found.count, sizeof(karst_asset *))) {
        return;
    }
    for (size_t i = 0; i < state->found.count; i++) {
        karst_asset *found = state->found.items[i];
        karst_asset *known = karst_assets_find(&state->project->assets, found->address);
        if (found->usable && known && known->usable && known->is_link == found->is_link &&
            !karst_names_find(&state->scopes, found->address) && has_same_stamps(known)) {
            karst_asset_destroy(host, found);
            state->found.items[i] = known;
        } else if (found->usable) {
            to_read->items[to_read->count++] = found;
        }
    }
}

static bool read_asset(void *job, uint32_t index) {
    const scan *state = job;
    karst_asset *asset = state->to_read.items[index];
    karst_asset_hash(state->project, asset);
    if (asset->usable) {
        karst_sidecar_read(state->project, asset);
    }
    if (karst_asset_is_published(asset)) {
        karst_check_contents(state->project, asset);
    }
    return !state->project->out_of_memory;
}

/** While a sidecar is broken the asset keeps the last valid one, so that a half-typed edit publishes nothing by
 * mistake. */
static void inherit_sidecar(karst_asset *fresh, karst_asset *known) {
    const karst_sidecar broken = fresh->sidecar;
    fresh->sidecar = known->sidecar;
    fresh->sidecar.stamp = broken.stamp;
    known->sidecar = broken;
}

/** Either asset may be NULL. The known one is destroyed. */
static void replace(scan *state, karst_asset *known, karst_asset *fresh) {
    const karst_host *host = &state->project->host;
    const bool was = known && known->usable, is = fresh && fresh->usable;
    const char *address = fresh ? fresh->address : known->address;
    if (state->changes && (was || is)) {
        const bool same = was && is && karst_stamps_equal(&known->stamp, &fresh->stamp) &&
                          karst_stamps_equal(&known->sidecar.stamp, &fresh->sidecar.stamp) &&
                          strcmp(known->digest.hex, fresh->digest.hex) == 0;
        karst_changes *changes = state->changes;
        if (!same) {
            karst_names_add(host, !was ? &changes->added : !is ? &changes->removed : &changes->changed, address);
        }
        karst_names_add(host, &state->touched, address);
    }
    if (was && is && fresh->sidecar.broken) {
        inherit_sidecar(fresh, known);
    }
    karst_asset_destroy(host, known);
}

/** Both lists are sorted, and `merged` has room for both. */
static void merge(scan *state, karst_assets *merged) {
    karst_assets *old = &state->project->assets;
    for (size_t i = 0, j = 0; i < old->count || j < state->found.count;) {
        const int order = i == old->count ? 1
                          : j == state->found.count
                              ? -1
                              : karst_compare_utf16(old->items[i]->address, state->found.items[j]->address);
        karst_asset *known = order <= 0 ? old->items[i++] : NULL;
        karst_asset *fresh = order >= 0 ? state->found.items[j++] : NULL;
        if (order < 0 && !karst_names_find(&state->scopes, known->address) &&
            !is_under_a_scope(state, known->address)) {
            fresh = known;
        }
        if (fresh != known) {
            replace(state, known, fresh);
        }
        if (fresh) {
            merged->items[merged->count++] = fresh;
        }
    }
    karst_release(&state->project->host, old->items);
    *old = *merged;
    state->found.count = 0;
}

static karst_status read_and_merge(scan *state, karst_error *error) {
    karst_project *project = state->project;
    for (size_t i = 0; i < state->scopes.count; i++) {
        if (!is_under_a_scope(state, state->scopes.items[i])) {
            karst_project_walk(project, state->scopes.items[i], &state->found);
        }
    }
    karst_assets_sort(&state->found);
    keep_unchanged(state);
    if (project->out_of_memory) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_workers workers = {.host = &project->callers_host};
    const karst_status status =
        karst_workers_run(&workers, "reading assets", read_asset, state, (uint32_t)state->to_read.count, error);
    karst_workers_stop(&workers);
    KARST_TRY(status);

    karst_assets merged = {.capacity = project->assets.count + state->found.count};
    merged.items = karst_allocate(&project->host, merged.capacity, sizeof(karst_asset *));
    if (!merged.items) {
        return KARST_FAIL_MEMORY(error);
    }
    merge(state, &merged);
    karst_names_sort(&project->host, &state->touched);
    return karst_check_references(project, &state->touched, error);
}

karst_status karst_project_scan(karst_project *project, const karst_names *addresses, karst_changes *changes,
                                karst_error *error) {
    const karst_host *host = &project->host;
    scan state = {.project = project, .changes = changes};
    choose_scopes(&state, addresses);
    const karst_status status = read_and_merge(&state, error);
    for (size_t i = 0; i < state.found.count; i++) {
        if (state.found.items[i] != karst_assets_find(&project->assets, state.found.items[i]->address)) {
            karst_asset_destroy(host, state.found.items[i]);
        }
    }
    karst_release(host, state.found.items);
    karst_release(host, state.to_read.items);
    karst_names_release(host, &state.scopes);
    karst_names_release(host, &state.touched);
    karst_project_check_collisions(project);
    KARST_TRY(karst_project_collect_problems(project, error));
    return status;
}
