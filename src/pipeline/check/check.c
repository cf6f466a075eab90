#include "pipeline/check/check.h"

#include "karst/wgsl.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static void on_shader_problem(void *user, const karst_error *problem) {
    karst_report(user, KARST_SEVERITY_ERROR, problem);
}

static void check_shader(const karst_asset *asset, karst_reporter *reporter) {
    karst_bytes text;
    karst_error error;
    if (karst_file_read(asset->path, KARST_MAX_WGSL_BYTES, reporter->host, &text, &error) != KARST_OK) {
        karst_report(reporter, KARST_SEVERITY_ERROR, &error);
        return;
    }
    const karst_wgsl_source source = {.text = (const char *)text.data, .size = text.size};
    karst_wgsl_check(&source, reporter->host, on_shader_problem, reporter, NULL);
    karst_bytes_release(&text, reporter->host);
}

void karst_check_contents(const karst_project *project, karst_asset *asset) {
    karst_path name;
    karst_reporter reporter = karst_project_reporter(project, &asset->problems, asset->path, &name);
    if (project->options.validate && karst_path_ends_with(asset->address, ".json")) {
        karst_check_json(project, asset, &reporter);
    } else if (project->options.validate && strcmp(asset->type, "shader") == 0) {
        check_shader(asset, &reporter);
    }
    asset->needs_linking = asset->is_terrain || strcmp(asset->type, "model") == 0;
}

/** An asset whose address differs only in the case of its letters, which works on some systems and in no manifest. */
static const karst_asset *find_in_other_case(const karst_project *project, const char *address) {
    karst_path lower;
    karst_path_join(&lower, "", address);
    karst_lower_case(lower.text);
    for (size_t i = 0; i < project->assets.count; i++) {
        const karst_asset *asset = project->assets.items[i];
        if (asset->usable && strlen(asset->address) == strlen(address) &&
            karst_path_ends_with(asset->address, lower.text)) {
            return asset;
        }
    }
    return NULL;
}

/** Whether the file's name has the same accents, composed the other way, as when it comes from macOS. */
static bool exists_with_other_accents(const karst_project *project, const char *address) {
    uint8_t *forms[] = {utf8proc_NFC((const uint8_t *)address), utf8proc_NFD((const uint8_t *)address)};
    bool exists = false;
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        exists |= forms[i] && strcmp((const char *)forms[i], address) != 0 &&
                  karst_assets_find(&project->assets, (const char *)forms[i]);
        free(forms[i]);
    }
    return exists;
}

static void report_absence(const karst_project *project, const karst_reference *reference,
                           const karst_reporter *reporter) {
    const char *address = reference->address;
    const karst_asset *found = karst_assets_find(&project->assets, address);
    const karst_asset *similar = found ? NULL : find_in_other_case(project, address);
    karst_path path;
    const char *why = "which does not exist";
    if (similar) {
        why = "but the letter case of the file is ";
    } else if (found && found->usable) {
        why = "which its sidecar does not publish";
    } else if (exists_with_other_accents(project, address)) {
        why = "but the file's name encodes its accents another way; type both names again";
    } else if (karst_path_within(address, "..")) {
        why = "which lies outside the asset root";
    } else if (karst_entry_behind(karst_path_join(&path, project->options.asset_root, address), NULL) == ENTRY_FILE) {
        why = "which is not an asset, and so is not published";
    }
    karst_report_error(reporter, CODE_REFERENCE, reference->line, reference->pointer, "names %s, %s%s", address, why,
                       similar ? similar->address : "");
}

const karst_asset *karst_follow_reference(karst_project *project, karst_asset *from, const karst_reference *reference,
                                          const karst_reporter *reporter) {
    karst_names_add(&project->host, &from->references, reference->address);
    const karst_asset *found = karst_assets_find(&project->assets, reference->address);
    found = karst_asset_is_published(found) ? found : karst_assets_find(&project->extensions, reference->address);
    if (!found && project->options.validate) {
        report_absence(project, reference, reporter);
    }
    return found;
}

static bool names_any(const karst_asset *asset, const karst_names *addresses) {
    for (size_t i = 0; i < asset->references.count; i++) {
        if (karst_names_find(addresses, asset->references.items[i])) {
            return true;
        }
    }
    return false;
}

karst_status karst_check_references(karst_project *project, const karst_names *touched, karst_error *error) {
    const karst_host *host = &project->host;
    for (size_t i = 0; i < project->assets.count; i++) {
        karst_asset *asset = project->assets.items[i];
        if (!karst_asset_is_published(asset) || (!asset->needs_linking && !names_any(asset, touched))) {
            continue;
        }
        KARST_TRY(karst_progress(&project->callers_host, "checking references",
                                 (double)i / (double)project->assets.count, error));
        asset->needs_linking = false;
        karst_names_release(host, &asset->references);
        karst_problems_release(host, &asset->link_problems);
        karst_path name;
        const karst_reporter reporter = karst_project_reporter(project, &asset->link_problems, asset->path, &name);
        (asset->is_terrain ? karst_link_terrain : karst_link_model)(project, asset, &reporter);
    }
    return karst_progress(&project->callers_host, "checking references", 1, error);
}
