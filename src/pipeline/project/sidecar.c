/** `NAME.meta.json`: an asset's groups, whether it is published, and options for its loader. */
#include "core/base/path.h"
#include "files/disk/privacy.h"
#include "pipeline/base/text.h"
#include "pipeline/json/reader.h"
#include "pipeline/json/writer.h"
#include "pipeline/project/project.h"

#include <string.h>

/** How deep an entry's members stand in the manifest. */
enum { ENTRY_LEVEL = 3 };

static const char *const EDITOR_KEYS[] = {"guid", "importer", "source", "outputs", "options", NULL};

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
        if (karst_is_among(key, EDITOR_KEYS) == editor && strcmp(key, "groups") != 0 && strcmp(key, "publish") != 0) {
            members[chosen.count++] = root->items[i];
        }
    }
    return text_of(arena->host, &chosen);
}

/** Whether a member is `"publish": false`, or looks like an attempt at it, such as `"Published": "no"`. */
static bool means_to_withhold(const karst_node *member) {
    karst_file_path key, value;
    karst_path_lower_case(&key, member->key);
    karst_path_lower_case(&value, member->type == KARST_JSON_STRING ? member->string : "");
    const bool is_no = (member->type == KARST_JSON_BOOLEAN && !member->boolean) ||
                       (member->type == KARST_JSON_NUMBER && member->number == 0) || strcmp(value.text, "false") == 0 ||
                       strcmp(value.text, "no") == 0;
    return is_no && strstr(key.text, "pub");
}

/** The member that keeps the asset out of a build, or tries to; or NULL. A real `publish` key settles the matter. */
static const karst_node *find_withholding(const karst_node *root) {
    const karst_node *publish = karst_node_member(root, "publish");
    if (publish) {
        return means_to_withhold(publish) ? publish : NULL;
    }
    for (uint32_t i = 0; karst_node_is(root, KARST_JSON_OBJECT) && i < root->count; i++) {
        if (means_to_withhold(&root->items[i])) {
            return &root->items[i];
        }
    }
    return NULL;
}

/** For a file that is not otherwise read as a sidecar, and so may be anything. */
static bool file_withholds(const karst_project *project, const char *path) {
    karst_arena arena = {.host = &project->host};
    const karst_node *root;
    karst_node_read(&(karst_node_source){.path = path, .allow_byte_order_mark = true}, CODE_SIDECAR, &arena, &root,
                    NULL);
    const bool withholds = find_withholding(root) != NULL;
    karst_arena_release(&arena);
    return withholds;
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
    }
    sidecar->groups = text_of(arena->host, groups);
    sidecar->meta = text_of_members(root, false, arena);
    sidecar->editor = text_of_members(root, true, arena);
    const karst_node *withholding = find_withholding(root);
    sidecar->withheld = withholding != NULL;
    if (withholding && !publish) {
        karst_pointer pointer;
        karst_trail_pointer(&(karst_trail){&(karst_trail){NULL, root}, withholding}, &pointer);
        karst_report_error(reporter, CODE_SIDECAR, withholding->line, pointer.text,
                           "only \"publish\": false keeps an asset out of the build; write that, or add "
                           "\"publish\": true if this key means something else");
    }
}

/** Only the exact ending makes a sidecar, as in ignifx. So `"publish": false` in a near miss would withhold nothing. */
static void report_misnamed_sidecar(const karst_project *project, karst_asset *asset) {
    static const char *const endings[] = {SIDECAR_SUFFIX, SIDECAR_SUFFIX ".txt", SIDECAR_SUFFIX "c",
                                          SIDECAR_SUFFIX "5"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (karst_path_ends_with(asset->path, endings[i])) {
            karst_file_path name;
            const karst_reporter reporter = karst_project_reporter(project, &asset->problems, asset->path, &name);
            (file_withholds(project, asset->path) ? karst_report_error : karst_report_warning)(
                &reporter, CODE_NOT_A_SIDECAR, 0, "",
                "counts as an asset, and not as a sidecar; end its name with " SIDECAR_SUFFIX ", in lower case");
        }
    }
}

bool karst_sidecar_withholds_nothing(const karst_project *project, const char *path) {
    karst_file_path owner;
    karst_path_copy(&owner, path);
    owner.text[strlen(path) - strlen(SIDECAR_SUFFIX)] = '\0';
    const karst_entry_kind kind = karst_entry_at(owner.text, NULL);
    return (kind == ENTRY_MISSING || kind == ENTRY_FOLDER) && file_withholds(project, path);
}

void karst_sidecar_read(const karst_project *project, karst_asset *asset) {
    report_misnamed_sidecar(project, asset);
    if (asset->lacks_sidecar) {
        return;
    }
    karst_file_path path, name;
    const karst_entry_kind kind = karst_entry_at(karst_path_suffixed(&path, asset->path, SIDECAR_SUFFIX), NULL);
    if (kind == ENTRY_MISSING) {
        return;
    }
    const karst_entry_kind behind = karst_entry_behind(path.text, &asset->sidecar.stamp);
    const karst_reporter reporter = karst_project_reporter(project, &asset->problems, path.text, &name);
    const karst_privacy privacy = kind == ENTRY_LINK ? karst_project_privacy(project, path.text) : PRIVACY_PUBLIC;
    if (privacy != PRIVACY_PUBLIC) {
        karst_report_warning(&reporter, KARST_CODE_PRIVATE, 0, "", "was skipped: what it links to %s",
                             karst_privacy_reason(privacy));
        asset->sidecar.withheld = file_withholds(project, path.text);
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
        // A file that cannot be read may say not to publish. A folder or a pipe of that name says nothing.
        const bool is_no_file = behind == ENTRY_FOLDER || behind == ENTRY_OTHER;
        karst_report(&reporter, is_no_file ? KARST_SEVERITY_WARNING : KARST_SEVERITY_ERROR, &error);
    }
    asset->sidecar.broken = karst_problems_have_error(&asset->problems);
    karst_arena_release(&arena);
}
