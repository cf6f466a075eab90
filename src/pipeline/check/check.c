#include "pipeline/check/check.h"

#include "files/disk/sculpt_files.h"
#include "karst/wgsl.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static void check_shader(const karst_asset *asset, karst_reporter *reporter) {
    karst_bytes text;
    karst_error error;
    if (karst_file_read(asset->path, KARST_MAX_WGSL_BYTES, reporter->host, &text, &error) != KARST_OK) {
        karst_report(reporter, KARST_SEVERITY_ERROR, &error);
        return;
    }
    const karst_wgsl_source source = {.text = (const char *)text.data, .size = text.size};
    karst_wgsl_check(&source, reporter->host, karst_report_as_error, reporter, NULL);
    karst_bytes_release(&text, reporter->host);
}

void karst_check_contents(const karst_project *project, karst_asset *asset) {
    karst_file_path name;
    karst_reporter reporter = karst_project_reporter(project, &asset->problems, asset->path, &name);
    if (project->options.validate && karst_path_ends_with(asset->address, ".json")) {
        karst_check_json(project, asset, &reporter);
    } else if (project->options.validate && strcmp(asset->type, "shader") == 0) {
        check_shader(asset, &reporter);
    }
    asset->needs_linking = asset->is_terrain || strcmp(asset->type, "model") == 0 ||
                           (project->options.validate && karst_path_ends_with(asset->address, KARST_SCULPT_ENDING));
}

/** An asset whose address differs only in the case of its letters, which works on some systems and in no manifest. */
static const karst_asset *find_in_other_case(const karst_project *project, const char *address) {
    karst_file_path lower;
    karst_path_lower_case(&lower, address);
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
    karst_file_path path;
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

const karst_asset *karst_follow_sculpt(karst_project *project, karst_asset *from, const char *address,
                                       const karst_reporter *reporter) {
    karst_names_add(&project->host, &from->references, address);
    const karst_asset *sculpt = karst_assets_find(&project->assets, address);
    if (sculpt && !karst_asset_is_published(sculpt)) {
        karst_report_error(reporter, CODE_REFERENCE, 0, "",
                           "would lose its sculpting, as %s is not published; publish that file, or move it away",
                           address);
        return NULL;
    }
    return sculpt;
}

void karst_check_unlisted_file(const karst_project *project, const karst_document *document,
                               const karst_document_file *file, const karst_reporter *reporter) {
    if (karst_path_is_url(file->path)) {
        return;
    }
    // Commands take the path as it stands, and a web server counts it from the project.
    karst_file_path served;
    karst_path_suffixed(&served, project->options.root, file->path);
    karst_privacy privacy = karst_project_privacy(project, file->path);
    if (privacy == PRIVACY_PUBLIC && !karst_path_is_absent(served.text)) {
        privacy = karst_project_privacy(project, served.text);
    }
    karst_error error;
    if (karst_refuse_private_file(document, file, privacy, &error) != KARST_OK) {
        karst_report(reporter, KARST_SEVERITY_ERROR, &error);
    }
}

/** Warns of a sculpt file without a document. The check is cheap, so it runs again after every change. */
static void link_sculpt(karst_project *project, karst_asset *asset, const karst_reporter *reporter) {
    (void)project;
    asset->needs_linking = true;
    karst_error warning;
    if (karst_sculpt_is_orphan(asset->path, &warning)) {
        karst_report(reporter, KARST_SEVERITY_WARNING, &warning);
    }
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
        karst_file_path name;
        const karst_reporter reporter = karst_project_reporter(project, &asset->link_problems, asset->path, &name);
        if (asset->is_terrain) {
            karst_link_terrain(project, asset, &reporter);
        } else {
            (strcmp(asset->type, "model") == 0 ? karst_link_model : link_sculpt)(project, asset, &reporter);
        }
    }
    return karst_progress(&project->callers_host, "checking references", 1, error);
}
