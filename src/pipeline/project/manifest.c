/** `ignifx.manifest`, in the same bytes as ignifx writes. */
#include "pipeline/json/writer.h"
#include "pipeline/project/names.h"

static void write_entry(karst_text *text, const karst_project *project, const karst_asset *asset, bool development) {
    const karst_options *options = &project->options;
    const karst_digest *digest = development ? &asset->digest : &asset->built;
    karst_file_path name;
    karst_text_add(text, "\n    {\n      \"address\": ");
    karst_write_string(text, asset->address);
    karst_text_add(text, ",\n      \"url\": ");
    if (development && !asset->from_extension) {
        karst_write_url(text, project, options->served_root, asset->address);
    } else {
        karst_write_url(text, project, options->public_path, karst_built_name(project, asset, &name));
    }
    karst_text_format(text, ",\n      \"bytes\": %llu,\n      \"hash\": \"%.*s\",\n      \"type\": \"%s\"",
                      (unsigned long long)digest->bytes, (int)options->hash_length, digest->hex, asset->type);
    karst_text_add(text, ",\n      \"groups\": ");
    karst_text_add(text, asset->sidecar.groups ? asset->sidecar.groups : "[]");
    if (asset->sidecar.meta) {
        karst_text_add(text, ",\n      \"meta\": ");
        karst_text_add(text, asset->sidecar.meta);
    }
    karst_text_add(text, "\n    }");
}

static void write_served_root(karst_text *text, const karst_project *project) {
    karst_file_path root;
    karst_write_url(text, project, karst_path_tidy(&root, project->options.served_root), "");
}

/** A built manifest is published, so it holds no absolute path of the machine that built it. */
static const char *published_root(const karst_options *options) {
    if (!karst_path_is_absolute(options->asset_root_as_given)) {
        return options->asset_root_as_given;
    }
    const char *inside = karst_path_within(options->asset_root, options->root);
    return !inside ? karst_path_name(options->asset_root) : inside[0] ? inside : ".";
}

void karst_write_manifest(karst_text *text, const karst_project *project, bool development) {
    karst_text_add(text, "{\n  \"format\": \"ignifx.manifest\",\n  \"formatVersion\": 1,\n  \"root\": ");
    if (development) {
        write_served_root(text, project);
    } else {
        karst_write_string(text, published_root(&project->options));
    }
    karst_text_add(text, ",\n  \"entries\": [");
    karst_entry_cursor cursor = {0};
    size_t count = 0;
    for (const karst_asset *asset; (asset = karst_next_entry(project, &cursor)); count++) {
        karst_text_add(text, count > 0 ? "," : "");
        write_entry(text, project, asset, development);
    }
    karst_text_add(text, count > 0 ? "\n  ]\n}\n" : "]\n}\n");
}
