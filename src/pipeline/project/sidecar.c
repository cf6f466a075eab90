/** `NAME.meta.json`: an asset's groups, whether it is published, and options for its loader. */
#include "core/base/path.h"
#include "files/disk/privacy.h"
#include "pipeline/json/reader.h"
#include "pipeline/json/writer.h"
#include "pipeline/project/project.h"

#include <string.h>

/** How deep an entry's members stand in the manifest. */
enum { ENTRY_LEVEL = 3 };

static bool is_editor_key(const char *key) {
    static const char *const keys[] = {"guid", "importer", "source", "outputs", "options"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (strcmp(key, keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

static char *text_of(const karst_host *host, const karst_node *container) {
    karst_text text = {.host = host};
    if (container && container->count > 0) {
        karst_write_node(&text, container, ENTRY_LEVEL);
    }
    return karst_text_take(&text);
}

/** The editor's members, or else the loader's. */
static char *text_of_members(const karst_node *root, bool editor, karst_arena *arena) {
    karst_node *members = karst_arena_allocate(arena, root->count, sizeof *members);
    karst_node chosen = {.type = KARST_JSON_OBJECT, .items = members};
    for (uint32_t i = 0; members && i < root->count; i++) {
        const char *key = root->items[i].key;
        if (is_editor_key(key) == editor && strcmp(key, "groups") != 0 && strcmp(key, "publish") != 0) {
            members[chosen.count++] = root->items[i];
        }
    }
    return text_of(arena->host, &chosen);
}

static void read_members(karst_sidecar *sidecar, const karst_node *root, karst_arena *arena,
                         const karst_reporter *reporter) {
    const karst_node *groups = karst_node_member(root, "groups"), *publish = karst_node_member(root, "publish");
    if (root->type != KARST_JSON_OBJECT) {
        karst_report_error(reporter, CODE_SIDECAR, root->line, "", "must hold a JSON object, such as {\"groups\": []}");
        return;
    }
    if (groups && !karst_node_is_string_list(groups)) {
        karst_report_error(reporter, CODE_SIDECAR, groups->line, "/groups",
                           "must be an array of strings, such as [\"boot\"]");
        groups = NULL;
    }
    if (publish && publish->type != KARST_JSON_BOOLEAN) {
        karst_report_error(reporter, CODE_SIDECAR, publish->line, "/publish", "must be true or false");
        publish = NULL;
    }
    sidecar->withheld = publish && !publish->boolean;
    sidecar->groups = text_of(arena->host, groups);
    sidecar->meta = text_of_members(root, false, arena);
    sidecar->editor = text_of_members(root, true, arena);
}

/** The ending counts only in lower case, as in ignifx. So `"publish": false` in such a file would withhold nothing. */
static void warn_of_upper_case(const karst_project *project, karst_asset *asset) {
    if (karst_path_ends_with(asset->path, SIDECAR_SUFFIX)) {
        karst_file_path name;
        const karst_reporter reporter = karst_project_reporter(project, &asset->problems, asset->path, &name);
        karst_report_warning(&reporter, CODE_NOT_A_SIDECAR, 0, "",
                             "counts as an asset, and not as a sidecar; write " SIDECAR_SUFFIX " in lower case");
    }
}

void karst_sidecar_read(const karst_project *project, karst_asset *asset) {
    warn_of_upper_case(project, asset);
    karst_file_path path, name;
    const karst_entry_kind kind = karst_entry_at(karst_path_suffixed(&path, asset->path, SIDECAR_SUFFIX), NULL);
    if (kind == ENTRY_MISSING) {
        return;
    }
    karst_entry_behind(path.text, &asset->sidecar.stamp);
    const karst_reporter reporter = karst_project_reporter(project, &asset->problems, path.text, &name);
    const karst_privacy privacy = kind == ENTRY_LINK ? karst_project_privacy(project, path.text) : PRIVACY_PUBLIC;
    if (privacy != PRIVACY_PUBLIC) {
        karst_report_warning(&reporter, KARST_CODE_PRIVATE, 0, "", "was skipped: what it links to %s",
                             karst_privacy_reason(privacy));
        return;
    }
    karst_arena arena = {.host = &project->host};
    const karst_node *root;
    karst_error error;
    const karst_status status =
        karst_node_read(&(karst_node_source){.path = path.text}, CODE_SIDECAR, &arena, &root, &error);
    if (status == KARST_OK) {
        read_members(&asset->sidecar, root, &arena, &reporter);
    } else {
        karst_report(&reporter, status == KARST_IO_FAILED ? KARST_SEVERITY_WARNING : KARST_SEVERITY_ERROR, &error);
    }
    asset->sidecar.broken = karst_problems_hold_error(&asset->problems);
    karst_arena_release(&arena);
}
