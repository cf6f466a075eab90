/** Files that would take one another's place. Two hashed names never do: each gives its address back. */
#include "pipeline/project/names.h"

#include <string.h>

static void collide(karst_project *project, const karst_asset *asset, const char *what, const char *name,
                    const char *rival) {
    karst_file_path shown;
    const karst_reporter reporter = karst_project_reporter(project, &project->output_problems, asset->path, &shown);
    karst_report_error(&reporter, CODE_COLLISION, 0, "", "%s \"%s\" is also that of %s; rename one of them", what, name,
                       rival);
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
        const karst_asset *rival = may_meet_extension ? karst_assets_find(&project->extensions, asset->address) : NULL;
        if (rival) {
            collide(project, asset, "its address", asset->address, rival->path);
        }
        rival = may_meet_extension ? karst_assets_find(&project->extensions, built) : NULL;
        if (rival || (manifest_name && strcmp(built, manifest_name) == 0)) {
            collide(project, asset, "its built name", built, rival ? rival->path : "the manifest");
        }
    }
}
