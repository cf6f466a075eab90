#include "pipeline/project/project.h"

#include "core/base/desc.h"

#include <string.h>

static void *allocate_and_note(void *user, size_t size) {
    karst_project *project = user;
    void *memory = karst_allocate(&project->callers_host, 1, size);
    if (!memory) {
        project->out_of_memory = true;
    }
    return memory;
}

static void release(void *user, void *memory) {
    karst_release(&((karst_project *)user)->callers_host, memory);
}

karst_status karst_project_create(const karst_project_desc *desc, karst_project **project, karst_error *error) {
    karst_project_desc full;
    karst_host host;
    KARST_TRY(KARST_READ_DESC(karst_project_desc, &full, desc, error));
    KARST_TRY(karst_host_read(&host, full.host, error));
    karst_project *created = *project = karst_allocate_zeroed(&host, 1, sizeof *created);
    if (!created) {
        return KARST_FAIL_MEMORY(error);
    }
    created->callers_host = host;
    created->host = karst_host_default();
    created->host.thread_count = 1;
    created->host.user = created;
    created->host.allocate = allocate_and_note;
    created->host.release = release;
    created->arena.host = created->schema_arena.host = &created->host;
    karst_options_read(created, &full);

    karst_file_path path = {""};
    if (created->usable) {
        karst_path_suffixed(&path, created->options.served_base, created->options.manifest_file_name);
        karst_path_tidy(&path, path.text);
    }
    created->info.development_manifest_path = karst_arena_text(&created->arena, path.text, strlen(path.text));
    return karst_project_collect_problems(created, error);
}

karst_status karst_project_load(karst_project *project, karst_error *error) {
    if (!project->usable) {
        return KARST_OK;
    }
    karst_options_compile_schemas(project);
    karst_project_load_settings(project);
    karst_project_find_extensions(project);
    char everything[] = "";
    const karst_names addresses = {.items = (char *[]){everything}, .count = 1};
    return karst_project_scan(project, &addresses, NULL, error);
}

karst_status karst_project_open(const karst_project_desc *desc, karst_project **project, karst_error *error) {
    if (!project) {
        return KARST_FAIL_ARGUMENT(error, "project is NULL");
    }
    *project = NULL;
    karst_status status = karst_project_create(desc, project, error);
    status = status == KARST_OK ? karst_project_load(*project, error) : status;
    if (status != KARST_OK) {
        karst_project_close(*project);
        *project = NULL;
    }
    return status;
}

void karst_project_close(karst_project *project) {
    if (!project) {
        return;
    }
    const karst_host host = project->callers_host;
    karst_assets_release(&host, &project->assets);
    karst_assets_release(&host, &project->extensions);
    karst_problems_release(&host, &project->option_problems);
    karst_problems_release(&host, &project->schema_problems);
    karst_problems_release(&host, &project->settings_problems);
    karst_problems_release(&host, &project->extension_problems);
    karst_problems_release(&host, &project->root_problems);
    karst_problems_release(&host, &project->output_problems);
    karst_release(&host, project->problems);
    karst_release(&host, project->settings);
    karst_arena_release(&project->schema_arena);
    karst_arena_release(&project->arena);
    karst_release(&host, project);
}

karst_reporter karst_project_reporter(const karst_project *project, karst_problems *problems, const char *path,
                                      karst_file_path *name) {
    const char *inside = path ? karst_path_within(path, project->options.root) : NULL;
    const char *root = project->options.root_as_given;
    if (inside) {
        path = karst_path_join(name, strcmp(root, ".") == 0 && inside[0] ? "" : root, inside);
    }
    return (karst_reporter){.host = &project->host, .problems = problems, .file = path ? path : ""};
}

karst_privacy karst_project_privacy(const karst_project *project, const char *path) {
    return karst_privacy_of_file(path, project->options.root, project->options.asset_root);
}

static void gather(karst_project *project, const karst_problems *problems) {
    if (problems->count == 0 || !karst_reserve(&project->host, &project->problems, &project->problem_capacity,
                                               project->problem_count + problems->count, sizeof(karst_problem *))) {
        return;
    }
    for (size_t i = 0; i < problems->count; i++) {
        project->problems[project->problem_count++] = &problems->items[i];
        project->info.error_count += problems->items[i].severity == KARST_SEVERITY_ERROR;
    }
}

static void gather_assets(karst_project *project, const karst_assets *assets, bool shaders) {
    for (size_t i = 0; i < assets->count; i++) {
        const karst_asset *asset = assets->items[i];
        if (asset->problems.count + asset->link_problems.count > 0 &&
            karst_path_ends_with(asset->address, ".wgsl") == shaders) {
            gather(project, &asset->problems);
            gather(project, &asset->link_problems);
        }
    }
}

karst_status karst_project_collect_problems(karst_project *project, karst_error *error) {
    karst_project_info *info = &project->info;
    *info = (karst_project_info){.development_manifest_path = info->development_manifest_path};
    project->problem_count = 0;
    gather(project, &project->option_problems);
    gather(project, &project->schema_problems);
    gather(project, &project->settings_problems);
    gather(project, &project->extension_problems);
    gather(project, &project->root_problems);
    gather(project, &project->output_problems);
    for (int shaders = 0; shaders <= 1; shaders++) {
        gather_assets(project, &project->extensions, shaders);
        gather_assets(project, &project->assets, shaders);
    }
    info->warning_count = project->problem_count - info->error_count;
    karst_entry_cursor cursor = {0};
    for (const karst_asset *asset; (asset = karst_next_entry(project, &cursor));) {
        info->asset_count++;
        info->bytes += asset->digest.bytes;
    }
    return project->out_of_memory ? KARST_FAIL_MEMORY(error) : KARST_OK;
}

karst_status karst_project_first_error(const karst_project *project, karst_error *error) {
    for (size_t i = 0; i < project->problem_count; i++) {
        if (project->problems[i]->severity == KARST_SEVERITY_ERROR) {
            if (error) {
                *error = project->problems[i]->error;
            }
            return project->problems[i]->error.status;
        }
    }
    return KARST_OK;
}

const karst_project_info *karst_project_get_info(const karst_project *project) {
    return &project->info;
}

const karst_problem *karst_project_get_problem(const karst_project *project, size_t index) {
    return index < project->problem_count ? project->problems[index] : NULL;
}
