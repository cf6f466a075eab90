#include "pipeline/build/ledger.h"

#include "pipeline/base/entries.h"
#include "pipeline/base/problems.h"
#include "pipeline/json/reader.h"
#include "pipeline/json/writer.h"

#include <string.h>

const char *karst_ledger_path(karst_file_path *path, const char *manifest) {
    karst_file_path name;
    karst_path_suffixed(&name, karst_path_suffixed(&name, ".", karst_path_name(manifest)), ".built");
    return karst_path_join(path, karst_path_folder(path, manifest), name.text);
}

void karst_ledger_read(const karst_host *host, const char *path, karst_names *entries) {
    karst_arena arena = {.host = host};
    const karst_node *root;
    karst_node_read(&(karst_node_source){.path = path}, CODE_JSON, &arena, &root, NULL);
    const karst_node *files = karst_node_member(root, "files");
    const uint32_t count = karst_node_is_string_list(files) ? files->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        karst_names_add(host, entries, files->items[i].string);
    }
    karst_arena_release(&arena);
    karst_names_sort(host, entries);
}

bool karst_ledger_has_other_source(const karst_host *host, const char *path, const karst_digest *source) {
    karst_arena arena = {.host = host};
    const karst_node *root;
    karst_node_read(&(karst_node_source){.path = path}, CODE_JSON, &arena, &root, NULL);
    const karst_node *recorded = karst_node_member(root, "source");
    const bool is_other = karst_node_is(recorded, KARST_JSON_STRING) && strcmp(recorded->string, source->hex) != 0;
    karst_arena_release(&arena);
    return is_other;
}

karst_status karst_ledger_write(const karst_host *host, const char *path, const karst_digest *source,
                                karst_names *entries, karst_error *error) {
    karst_names_sort(host, entries);
    karst_text text = {.host = host};
    karst_text_add(&text, "{\"format\": \"karst.built\", \"formatVersion\": 1, \"source\": ");
    karst_write_string(&text, source->hex);
    karst_text_add(&text, ", \"files\": [");
    for (size_t i = 0; i < entries->count; i++) {
        karst_text_add(&text, i > 0 ? ",\n" : "\n");
        karst_write_string(&text, entries->items[i]);
    }
    karst_text_add(&text, "\n]}\n");
    const karst_status status =
        text.failed ? KARST_FAIL_MEMORY(error) : karst_file_write(path, text.data, text.length, host, error);
    karst_text_release(&text);
    return status;
}

const char *karst_ledger_entry(karst_file_path *entry, const karst_digest *digest, const char *output) {
    return karst_path_suffixed(entry, karst_path_suffixed(entry, digest->hex, " "), output);
}

const char *karst_ledger_output(const char *entry) {
    return strlen(entry) > DIGEST_DIGITS ? entry + DIGEST_DIGITS + 1 : "";
}

const char *karst_ledger_own_file(const char *entry, const char *folder, karst_file_path *path) {
    karst_digest digest;
    const bool own = karst_entry_at(karst_path_join(path, folder, karst_ledger_output(entry)), NULL) == ENTRY_FILE &&
                     karst_path_real(path, path->text) == 0 && karst_path_within(path->text, folder) &&
                     karst_path_digest(path->text, NULL, &digest, NULL) == 0 && karst_starts_with(entry, digest.hex);
    return own ? path->text : NULL;
}
