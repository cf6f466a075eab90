/** Reading back the manifest of a build. */
#include "karst/manifest.h"

#include "core/base/desc.h"
#include "pipeline/json/reader.h"
#include "pipeline/project/project.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_manifest_desc, .folder = ".", .file_name = "assets.manifest.json", .base = "/")

struct karst_manifest {
    karst_host host;
    karst_assets assets;
};

static karst_status add_entry(karst_manifest *manifest, const karst_manifest_desc *desc, const karst_node *entry,
                              karst_error *error) {
    const karst_node *address = karst_node_member(entry, "address"), *url = karst_node_member(entry, "url");
    const karst_node *size = karst_node_member(entry, "bytes");
    if (!karst_node_is(address, KARST_JSON_STRING) || !karst_node_is(url, KARST_JSON_STRING) ||
        !karst_node_is_integer(size) || size->number < 0 || size->number > 0x1p53) {
        return KARST_FAIL(error, KARST_INVALID, CODE_MANIFEST, "an entry lacks its address, url or bytes; build again");
    }
    if (!karst_starts_with(url->string, desc->base)) {
        return KARST_FAIL(error, KARST_INVALID, CODE_MANIFEST,
                          "%s does not start with \"%s\"; give the base that the build had", url->string, desc->base);
    }
    karst_file_path path;
    karst_path_decoded(&path, url->string + strlen(desc->base));
    karst_path_join(&path, desc->folder, path.text + strspn(path.text, "/"));
    karst_asset *asset = karst_asset_create(&manifest->host, address->string, path.text);
    if (!karst_assets_add(&manifest->host, &manifest->assets, asset)) {
        return KARST_FAIL_MEMORY(error);
    }
    asset->built.bytes = (uint64_t)size->number;
    return KARST_OK;
}

static karst_status read_entries(karst_manifest *manifest, const karst_manifest_desc *desc, const char *path,
                                 karst_arena *arena, karst_error *error) {
    const karst_node *root;
    KARST_TRY(karst_node_read(&(karst_node_source){.path = path}, CODE_MANIFEST, arena, &root, error));
    const karst_node *entries = karst_node_member(root, "entries");
    if (!karst_node_is(entries, KARST_JSON_ARRAY)) {
        return KARST_FAIL(error, KARST_INVALID, CODE_MANIFEST, "is not an asset manifest");
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        KARST_TRY(add_entry(manifest, desc, &entries->items[i], error));
    }
    karst_assets_sort(&manifest->assets);
    return KARST_OK;
}

karst_status karst_manifest_open(const karst_manifest_desc *desc, karst_manifest **manifest, karst_error *error) {
    karst_manifest_desc full;
    karst_manifest opened = {0};
    KARST_TRY(KARST_READ_DESC(karst_manifest_desc, &full, desc, error));
    KARST_TRY(karst_host_read(&opened.host, full.host, error));
    if (!manifest || !full.folder || !full.file_name || !full.base) {
        return KARST_FAIL_ARGUMENT(error, "a manifest needs a folder, a file name, a base and a place for the result");
    }
    karst_file_path path;
    karst_arena arena = {.host = &opened.host};
    karst_status status =
        read_entries(&opened, &full, karst_path_join(&path, full.folder, full.file_name), &arena, error);
    karst_arena_release(&arena);
    *manifest = status == KARST_OK ? karst_duplicate(&opened.host, &opened, 1, sizeof opened) : NULL;
    if (!*manifest) {
        status = status == KARST_OK ? KARST_FAIL_MEMORY(error) : status;
        karst_error_set_file(error, path.text, error ? error->line : 0);
        karst_assets_release(&opened.host, &opened.assets);
    }
    return status;
}

void karst_manifest_close(karst_manifest *manifest) {
    if (manifest) {
        const karst_host host = manifest->host;
        karst_assets_release(&host, &manifest->assets);
        karst_release(&host, manifest);
    }
}

const char *karst_manifest_path(const karst_manifest *manifest, const char *address) {
    const karst_asset *asset = karst_assets_find(&manifest->assets, address);
    return asset ? asset->path : NULL;
}

/** A built model names the files beside it by their hashed names. */
static const karst_asset *find_by_built_name(const karst_manifest *manifest, const char *address) {
    const char *name = karst_path_name(address);
    for (size_t i = 0; i < manifest->assets.count; i++) {
        const karst_asset *asset = manifest->assets.items[i];
        if (strcmp(karst_path_name(asset->path), name) == 0 &&
            strncmp(asset->address, address, (size_t)(name - address)) == 0) {
            return asset;
        }
    }
    return NULL;
}

karst_status karst_manifest_read(void *manifest, const char *address, karst_bytes *bytes, karst_error *error) {
    const karst_manifest *listing = manifest;
    const karst_asset *asset = karst_assets_find(&listing->assets, address);
    asset = asset ? asset : find_by_built_name(listing, address);
    if (!asset) {
        return KARST_FAIL(error, KARST_IO_FAILED, CODE_MANIFEST, "the manifest has no asset \"%s\"", address);
    }
    karst_error failure;
    const karst_status status =
        karst_file_read(asset->path, (size_t)asset->built.bytes, &listing->host, bytes, &failure);
    if (status == KARST_OUT_OF_MEMORY) {
        return KARST_FAIL_MEMORY(error);
    }
    if (status == KARST_OK && bytes->size == asset->built.bytes) {
        return KARST_OK;
    }
    // KARST_IO_FAILED would tell a loader that there is no such asset, and it would go on without a sculpt file.
    karst_bytes_release(bytes, &listing->host);
    return KARST_FAIL(error, KARST_INVALID, CODE_MANIFEST, "the build is damaged: its manifest lists %s, but %s",
                      asset->path, status == KARST_OK ? "the file is cut short" : failure.message);
}
