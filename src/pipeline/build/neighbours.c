#include "pipeline/build/neighbours.h"

#include "pipeline/build/ledger.h"
#include "pipeline/json/reader.h"

#include <stdio.h>
#include <string.h>

typedef struct neighbour_search {
    karst_neighbours *neighbours;
    const karst_host *host;
    karst_stamp own_manifest;
    const char *folder;
    int depth;
} neighbour_search;

static bool starts_as_manifest(const char *path) {
    char start[128] = "";
    karst_path_read_start(path, start, sizeof start - 1);
    return strstr(start, "\"ignifx.manifest\"") != NULL;
}

static void add_endings(const neighbour_search *state, const char *manifest, const char *url, const char *hash) {
    karst_file_path decoded;
    karst_path_decoded(&decoded, url);
    for (const char *ending = karst_path_tidy(&decoded, decoded.text); ending; ending = strchr(ending, '/')) {
        ending += ending[0] == '/';
        karst_asset *listed = karst_asset_create(state->host, ending, manifest);
        if (karst_assets_add(state->host, &state->neighbours->listed, listed)) {
            snprintf(listed->built.hex, sizeof listed->built.hex, "%s", hash);
        }
    }
}

static void read_manifest(const neighbour_search *state, const char *path) {
    karst_arena arena = {.host = state->host};
    const karst_node *root;
    karst_node_read(&(karst_node_source){.path = path}, CODE_MANIFEST, &arena, &root, NULL);
    const karst_node *entries = karst_node_member(root, "entries");
    for (uint32_t i = 0; karst_node_is(entries, KARST_JSON_ARRAY) && i < entries->count; i++) {
        const karst_node *url = karst_node_member(&entries->items[i], "url");
        const karst_node *hash = karst_node_member(&entries->items[i], "hash");
        if (karst_node_is(url, KARST_JSON_STRING) && karst_node_is(hash, KARST_JSON_STRING)) {
            add_endings(state, path, url->string, hash->string);
        }
    }
    karst_arena_release(&arena);
}

/** A manifest may have any name. Its ledger shows it, but need not have been kept. */
static void visit_file(const neighbour_search *state, const char *path) {
    karst_file_path ledger;
    karst_ledger_path(&ledger, path);
    if ((karst_path_ends_with(path, ".json") || !karst_path_is_absent(ledger.text)) && starts_as_manifest(path)) {
        read_manifest(state, path);
        karst_ledger_read(state->host, ledger.text, &state->neighbours->recorded);
    }
}

static bool visit(void *user, const char *name, bool is_file) {
    (void)is_file;
    const neighbour_search *state = user;
    karst_file_path path;
    karst_stamp stamp;
    const karst_entry_kind kind = karst_entry_at(karst_path_join(&path, state->folder, name), &stamp);
    if (kind == ENTRY_FILE && !karst_stamps_equal(&stamp, &state->own_manifest)) {
        visit_file(state, path.text);
    } else if (kind == ENTRY_FOLDER && state->depth < MOST_FOLDER_DEPTH && strcmp(name, ".git") != 0 &&
               strcmp(name, "node_modules") != 0) {
        neighbour_search inner = *state;
        inner.folder = path.text;
        inner.depth++;
        karst_folder_list(path.text, visit, &inner);
    }
    return true;
}

void karst_neighbours_find(karst_neighbours *neighbours, const karst_host *host, const char *folder,
                           const char *own_manifest) {
    if (!neighbours->found) {
        neighbours->found = true;
        neighbour_search state = {.neighbours = neighbours, .host = host, .folder = folder};
        karst_entry_behind(own_manifest, &state.own_manifest);
        karst_folder_list(folder, visit, &state);
        karst_assets_sort(&neighbours->listed);
    }
}

void karst_neighbours_release(karst_neighbours *neighbours, const karst_host *host) {
    karst_assets_release(host, &neighbours->listed);
    karst_names_release(host, &neighbours->recorded);
}
