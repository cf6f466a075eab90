/** A project as JSON, for programs: its problems, options, settings, assets and manifest. */
#include "pipeline/json/writer.h"
#include "pipeline/project/names.h"

static void write_key(karst_text *text, const char *before, const char *key) {
    karst_text_add(text, before);
    karst_write_string(text, key);
    karst_text_add(text, ":");
}

static void write_member(karst_text *text, const char *before, const char *key, const char *value) {
    write_key(text, before, key);
    if (value) {
        karst_write_string(text, value);
    } else {
        karst_text_add(text, "null");
    }
}

static void write_json_member(karst_text *text, const char *key, const char *json) {
    write_key(text, ",", key);
    karst_write_unindented(text, json);
}

void karst_write_problems(karst_text *text, const karst_project *project) {
    karst_text_add(text, "\"problems\":[");
    for (size_t i = 0; i < project->problem_count; i++) {
        const karst_error *error = &project->problems[i]->error;
        write_member(text, i > 0 ? ",{" : "{", "code", error->code);
        write_member(text, ",", "severity",
                     project->problems[i]->severity == KARST_SEVERITY_ERROR ? "error" : "warning");
        write_member(text, ",", "file", error->file);
        karst_text_format(text, ",\"line\":%u", (unsigned)error->line);
        write_member(text, ",", "pointer", error->pointer);
        write_member(text, ",", "message", error->message);
        karst_text_add(text, "}");
    }
    karst_text_add(text, "]");
}

static void write_options(karst_text *text, const karst_options *options) {
    write_member(text, ",\"options\":{", "root", options->root);
    write_member(text, ",", "assetRoot", options->asset_root);
    write_member(text, ",", "publicPath", options->public_path);
    write_member(text, ",", "manifestFileName", options->manifest_file_name);
    write_member(text, ",", "base", options->base);
    write_member(text, ",", "settingsFile", options->settings_file);
    write_member(text, ",", "scripts", options->scripts);
    karst_text_format(text, ",\"hashLength\":%u,\"validate\":%s}", (unsigned)options->hash_length,
                      options->validate ? "true" : "false");
}

static void write_asset(karst_text *text, const karst_project *project, const karst_asset *asset) {
    const karst_sidecar *sidecar = &asset->sidecar;
    karst_file_path output;
    karst_path_suffixed(&output, project->options.public_path, karst_built_name(project, asset, &output));
    write_member(text, "{", "address", asset->address);
    write_member(text, ",", "filePath", asset->path);
    karst_text_format(text, ",\"bytes\":%llu,\"hash\":\"%.*s\"", (unsigned long long)asset->digest.bytes,
                      (int)project->options.hash_length, asset->digest.hex);
    write_member(text, ",", "sha256", asset->digest.hex);
    write_member(text, ",", "type", asset->type);
    write_member(text, ",", "contentType", karst_media_type(asset->address));
    write_member(text, ",", "output", sidecar->withheld ? NULL : output.text);
    write_json_member(text, "extension", asset->from_extension ? "true" : "false");
    write_json_member(text, "publish", sidecar->withheld ? "false" : "true");
    write_json_member(text, "groups", sidecar->groups ? sidecar->groups : "[]");
    write_json_member(text, "meta", sidecar->meta ? sidecar->meta : "null");
    write_json_member(text, "editor", sidecar->editor ? sidecar->editor : "null");
    karst_text_add(text, "}");
}

static void write_assets(karst_text *text, const karst_project *project) {
    const karst_assets *lists[] = {&project->assets, &project->extensions};
    const char *separator = "";
    karst_text_add(text, ",\"assets\":[");
    for (size_t list = 0; list < 2; list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            if (lists[list]->items[i]->usable) {
                karst_text_add(text, separator);
                write_asset(text, project, lists[list]->items[i]);
                separator = ",";
            }
        }
    }
    karst_text_add(text, "]");
}

static void write_report(karst_text *text, const karst_project *project, karst_project_json what) {
    karst_text_add(text, "{");
    karst_write_problems(text, project);
    if (what != KARST_PROJECT_PROBLEMS && project->usable) {
        write_options(text, &project->options);
        write_json_member(text, "settings", project->settings ? project->settings : "{}");
        write_assets(text, project);
        karst_text manifest = {.host = text->host};
        karst_write_manifest(&manifest, project, what == KARST_PROJECT_DEVELOPMENT_REPORT);
        write_json_member(text, "manifest", karst_text_string(&manifest));
        karst_text_release(&manifest);
    }
    karst_text_add(text, "}");
}

karst_status karst_project_write_json(karst_project *project, karst_project_json what, karst_bytes *json,
                                      karst_error *error) {
    if (!project || !json || (unsigned)what > KARST_PROJECT_DEVELOPMENT_REPORT) {
        return KARST_FAIL_ARGUMENT(error, "karst_project_write_json needs a project, a kind of JSON and a result");
    }
    *json = (karst_bytes){0};
    karst_text text = {.host = &project->host};
    if (what == KARST_PROJECT_SETTINGS) {
        karst_text_add(&text, project->settings ? project->settings : "{}");
    } else if (what != KARST_PROJECT_MANIFEST && what != KARST_PROJECT_DEVELOPMENT_MANIFEST) {
        write_report(&text, project, what);
    } else if (project->usable) {
        karst_write_manifest(&text, project, what == KARST_PROJECT_DEVELOPMENT_MANIFEST);
    } else {
        return karst_project_first_error(project, error);
    }
    if (project->out_of_memory) {
        karst_text_release(&text);
        return KARST_FAIL_MEMORY(error);
    }
    *json = (karst_bytes){.data = (uint8_t *)text.data, .size = text.length};
    return KARST_OK;
}
