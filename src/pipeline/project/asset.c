#include "pipeline/base/name_list.h"
#include "pipeline/project/names.h"

#include <stdlib.h>
#include <string.h>

karst_asset *karst_asset_create(const karst_host *host, const char *address, const char *path) {
    const size_t address_size = strlen(address) + 1, path_size = strlen(path) + 1;
    karst_asset *asset = karst_allocate(host, 1, sizeof *asset + address_size + path_size);
    if (asset) {
        char *texts = (char *)(asset + 1);
        *asset = (karst_asset){.address = memcpy(texts, address, address_size),
                               .path = memcpy(texts + address_size, path, path_size),
                               .usable = true};
    }
    return asset;
}

void karst_asset_destroy(const karst_host *host, karst_asset *asset) {
    if (asset) {
        karst_release(host, asset->sidecar.groups);
        karst_release(host, asset->sidecar.meta);
        karst_release(host, asset->sidecar.editor);
        karst_problems_release(host, &asset->problems);
        karst_problems_release(host, &asset->link_problems);
        karst_names_release(host, &asset->references);
        karst_splices_release(host, &asset->splices);
        karst_release(host, asset);
    }
}

static bool is_published(const karst_asset *asset) {
    return asset->usable && !asset->sidecar.withheld;
}

bool karst_asset_is_published(const karst_asset *asset) {
    return asset && is_published(asset);
}

void karst_asset_hash(const karst_project *project, karst_asset *asset) {
    asset->type = karst_asset_type(asset->address);
    const int result = karst_path_digest(asset->path, NULL, &asset->digest, &asset->stamp);
    asset->built = asset->digest;
    if (result != 0) {
        karst_error error;
        karst_file_path name;
        karst_fail_disk(&error, "read it", asset->path, result);
        const karst_reporter reporter = karst_project_reporter(project, &asset->problems, asset->path, &name);
        karst_report(&reporter, KARST_SEVERITY_ERROR, &error);
        asset->usable = false;
    }
}

bool karst_assets_add(const karst_host *host, karst_assets *assets, karst_asset *asset) {
    if (!asset || !karst_reserve(host, &assets->items, &assets->capacity, assets->count + 1, sizeof(karst_asset *))) {
        karst_asset_destroy(host, asset);
        return false;
    }
    assets->items[assets->count++] = asset;
    return true;
}

static int compare_to_asset(const void *address, const void *item) {
    return karst_compare_utf16(address, (*(karst_asset *const *)item)->address);
}

static int compare_assets(const void *a, const void *b) {
    return compare_to_asset((*(karst_asset *const *)a)->address, b);
}

void karst_assets_sort(karst_assets *assets) {
    if (assets->count > 1) {
        qsort(assets->items, assets->count, sizeof(karst_asset *), compare_assets);
    }
}

karst_asset *karst_assets_find(const karst_assets *assets, const char *address) {
    karst_asset **found = assets->count > 0
                              ? bsearch(address, assets->items, assets->count, sizeof(karst_asset *), compare_to_asset)
                              : NULL;
    return found ? *found : NULL;
}

void karst_assets_release(const karst_host *host, karst_assets *assets) {
    for (size_t i = 0; i < assets->count; i++) {
        karst_asset_destroy(host, assets->items[i]);
    }
    karst_release(host, assets->items);
    *assets = (karst_assets){0};
}

static const karst_asset *published_from(const karst_assets *assets, size_t *index) {
    while (*index < assets->count && !is_published(assets->items[*index])) {
        ++*index;
    }
    return *index < assets->count ? assets->items[*index] : NULL;
}

const karst_asset *karst_next_entry(const karst_project *project, karst_entry_cursor *cursor) {
    const karst_asset *asset = published_from(&project->assets, &cursor->asset);
    const karst_asset *extension = published_from(&project->extensions, &cursor->extension);
    if (extension && (!asset || karst_compare_utf16(extension->address, asset->address) < 0)) {
        cursor->extension++;
        return extension;
    }
    cursor->asset += asset != NULL;
    return asset;
}

/* Files that would take one another's place. Two hashed names never collide, since each contains its whole address. */

static void collide(karst_project *project, const karst_asset *asset, const char *what, const char *name,
                    const char *other) {
    karst_file_path shown;
    const karst_reporter reporter = karst_project_reporter(project, &project->output_problems, asset->path, &shown);
    karst_report_error(&reporter, CODE_COLLISION, 0, "", "%s \"%s\" is also that of %s; rename one of them", what, name,
                       other);
}

void karst_project_check_collisions(karst_project *project) {
    karst_problems_release(&project->host, &project->output_problems);
    karst_file_path manifest, folder, name;
    karst_path_tidy(&manifest, project->options.manifest_file_name);
    const char *manifest_name =
        karst_path_within(manifest.text, karst_path_tidy(&folder, project->options.public_path));

    karst_entry_cursor cursor = {0};
    for (const karst_asset *asset; (asset = karst_next_entry(project, &cursor));) {
        const bool may_meet_extension = !asset->from_extension && !strchr(asset->address, '/');
        if (!may_meet_extension && !manifest_name) {
            continue;
        }
        const char *built = karst_built_name(project, asset, &name);
        const karst_asset *other = may_meet_extension ? karst_assets_find(&project->extensions, asset->address) : NULL;
        if (other) {
            collide(project, asset, "its address", asset->address, other->path);
        }
        other = may_meet_extension ? karst_assets_find(&project->extensions, built) : NULL;
        if (other || (manifest_name && strcmp(built, manifest_name) == 0)) {
            collide(project, asset, "its built name", built, other ? other->path : "the manifest");
        }
    }
}
