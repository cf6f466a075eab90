/** From changed files to an updated project and its events. */
#include "pipeline/dev/dev.h"

#include "core/base/desc.h"
#include "pipeline/json/writer.h"
#include "pipeline/project/names.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_dev_desc, .port = 5170, .serve = true)

static karst_status watch_project(karst_dev *dev, karst_error *error) {
    const karst_options *options = &dev->project->options;
    KARST_TRY(karst_watcher_create(&dev->project->callers_host, &dev->watcher, error));
    KARST_TRY(karst_watcher_add_tree(dev->watcher, options->asset_root, error));
    KARST_TRY(options->settings_file ? karst_watcher_add_file(dev->watcher, options->settings_file, error) : KARST_OK);
    KARST_TRY(options->config.path ? karst_watcher_add_file(dev->watcher, options->config.path, error) : KARST_OK);
    KARST_TRY(options->schemas.path ? karst_watcher_add_file(dev->watcher, options->schemas.path, error) : KARST_OK);
    for (const char *const *name = karst_config_names; *name && !options->config_mentioned; name++) {
        karst_file_path path;
        KARST_TRY(karst_watcher_add_file(dev->watcher, karst_path_join(&path, options->root, *name), error));
    }
    return KARST_OK;
}

void karst_write_event(karst_text *text, const char *name, const char *data) {
    karst_text_format(text, "event: %s\ndata: %s\n\n", name, data);
}

static void announce(karst_dev *dev, const char *name, const char *data) {
    karst_http_broadcast(dev, name, data);
    if (dev->desc.on_event) {
        dev->desc.on_event(dev->desc.user, name, data);
    }
}

/** The data of an error event: Vite's `err`, and the problems one by one. Empty when there is no error. */
static void write_errors(karst_text *data, const karst_project *project) {
    const size_t count = project->info.error_count;
    if (count == 0) {
        return;
    }
    karst_text message = {.host = data->host};
    karst_text_format(&message, "%zu problem%s:", count, count == 1 ? "" : "s");
    for (size_t i = 0; i < project->problem_count; i++) {
        char line[KARST_ERROR_TEXT_SIZE];
        if (project->problems[i]->severity == KARST_SEVERITY_ERROR) {
            karst_text_format(&message, "\n  %s", karst_error_format(&project->problems[i]->error, line, sizeof line));
        }
    }
    karst_text_add(data, "{\"message\":");
    karst_write_string(data, karst_text_string(&message));
    karst_text_add(data, ",\"stack\":\"\",\"plugin\":\"ignifx\",");
    karst_write_problems(data, project);
    karst_text_add(data, "}");
    karst_text_release(&message);
}

static void announce_errors(karst_dev *dev) {
    karst_text data = {.host = &dev->project->host};
    write_errors(&data, dev->project);
    uv_mutex_lock(&dev->lock);
    const bool had_errors = dev->last_error.length > 0;
    karst_text_clear(&dev->last_error);
    if (data.length > 0 && !data.failed) {
        karst_write_event(&dev->last_error, "error", data.data);
    }
    uv_mutex_unlock(&dev->lock);
    if (!data.failed && (data.length > 0 || had_errors)) {
        announce(dev, data.length > 0 ? "error" : "karst:errors-cleared", data.length > 0 ? data.data : "{}");
    }
    karst_text_release(&data);
}

static void announce_asset(karst_dev *dev, const char *address, const char *kind) {
    karst_text data = {.host = &dev->project->host};
    karst_text_add(&data, "{\"address\":");
    karst_write_string(&data, address);
    karst_text_format(&data, ",\"kind\":\"%s\",\"url\":", kind);
    karst_write_url(&data, dev->project, dev->project->options.served_root, address);
    karst_text_add(&data, "}");
    if (!dev->project->out_of_memory) {
        announce(dev, "ignifx:asset-changed", data.data);
    }
    karst_text_release(&data);
}

static void announce_changes(karst_dev *dev, karst_changes *changes) {
    karst_names_sort(&dev->project->host, &changes->removed);
    karst_names_sort(&dev->project->host, &changes->added);
    karst_names_sort(&dev->project->host, &changes->changed);
    for (size_t i = 0; i < changes->removed.count; i++) {
        announce_asset(dev, changes->removed.items[i], "removed");
    }
    for (size_t i = 0; i < changes->added.count; i++) {
        announce_asset(dev, changes->added.items[i], "added");
    }
    for (size_t i = 0; i < changes->changed.count; i++) {
        const char *address = changes->changed.items[i];
        if (!karst_names_find(&changes->added, address) && !karst_names_find(&changes->removed, address)) {
            announce_asset(dev, address, "changed");
        }
    }
}

static bool is_settings_path(const karst_options *options, const char *path) {
    return !karst_path_within(path, options->asset_root) ||
           (options->settings_file && karst_path_within(options->settings_file, path)) ||
           (options->config.path && karst_path_within(options->config.path, path));
}

/** Adds the assets that must be checked again. As their files are the same, they are not announced. */
static void reload_schemas(karst_project *project, karst_names *addresses) {
    karst_options_compile_schemas(project);
    for (size_t i = 0; i < project->assets.count; i++) {
        const char *address = project->assets.items[i]->address;
        if (karst_path_ends_with(address, ".json")) {
            karst_names_add(&project->host, addresses, address);
        }
    }
}

static karst_status take_in_changes(karst_dev *dev, size_t count, karst_error *error) {
    karst_project *project = dev->project;
    const karst_host *host = &project->host;
    karst_names addresses = {0};
    const char *schemas = project->options.schemas.path;
    bool settings_touched = false, schemas_touched = false;
    for (size_t i = 0; i < count; i++) {
        const char *path = karst_watcher_changed(dev->watcher, i);
        const char *address = karst_path_within(path, project->options.asset_root);
        schemas_touched |= schemas && karst_path_within(schemas, path);
        settings_touched |= schemas_touched || is_settings_path(&project->options, path);
        if (address && address[0] != '.') {
            karst_names_add(host, &addresses, address);
        }
    }
    karst_changes changes = {0};
    uv_mutex_lock(&dev->lock);
    const size_t problems_before = project->problem_count;
    if (schemas_touched) {
        reload_schemas(project, &addresses);
    }
    const bool settings_changed = settings_touched && karst_project_load_settings(project);
    const karst_status status = karst_project_scan(project, &addresses, &changes, error);
    uv_mutex_unlock(&dev->lock);

    if (status == KARST_OK) {
        announce_changes(dev, &changes);
        if (settings_changed) {
            announce(dev, "karst:settings-changed", project->settings);
        }
        // Errors are not announced again for a temporary file that came and went.
        if (settings_touched || changes.added.count + changes.changed.count + changes.removed.count > 0 ||
            project->problem_count != problems_before) {
            announce_errors(dev);
        }
    }
    karst_names_release(host, &addresses);
    karst_names_release(host, &changes.added);
    karst_names_release(host, &changes.changed);
    karst_names_release(host, &changes.removed);
    return project->out_of_memory ? KARST_FAIL_MEMORY(error) : status;
}

karst_status karst_dev_update(karst_dev *dev, uint32_t milliseconds, karst_error *error) {
    const size_t count = karst_watcher_poll(dev->watcher, milliseconds);
    return count > 0 ? take_in_changes(dev, count, error) : KARST_OK;
}

karst_status karst_dev_settle(karst_dev *dev, karst_error *error) {
    const size_t count = karst_watcher_flush(dev->watcher);
    return count > 0 ? take_in_changes(dev, count, error) : KARST_OK;
}

static karst_status start(karst_dev *dev, karst_error *error) {
    if (!dev->project->usable) {
        return karst_project_first_error(dev->project, error);
    }
    // Watching starts before reading, so that no change falls between them.
    KARST_TRY(watch_project(dev, error));
    KARST_TRY(karst_project_load(dev->project, error));
    announce_errors(dev);
    if (dev->project->out_of_memory) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_path_copy(&dev->manifest_path, dev->project->info.development_manifest_path);
    return dev->desc.serve ? karst_http_start(dev, error) : KARST_OK;
}

karst_status karst_dev_open(const karst_dev_desc *desc, karst_dev **dev, karst_error *error) {
    if (!dev) {
        return KARST_FAIL_ARGUMENT(error, "dev is NULL");
    }
    *dev = NULL;
    karst_dev_desc full;
    KARST_TRY(KARST_READ_DESC(karst_dev_desc, &full, desc, error));
    karst_project *project = NULL;
    const karst_status created = karst_project_create(full.project, &project, error);
    karst_dev *started = created == KARST_OK ? karst_allocate_zeroed(&project->host, 1, sizeof *started) : NULL;
    if (!started) {
        karst_project_close(project);
        return created == KARST_OK ? KARST_FAIL_MEMORY(error) : created;
    }
    started->desc = (karst_dev_desc){.port = full.port, .serve = full.serve}; // Events start after the first load.
    started->project = project;
    started->last_error.host = &project->host;
    uv_mutex_init(&started->lock);
    uv_cond_init(&started->has_events);
    const karst_status status = start(started, error);
    if (status != KARST_OK) {
        karst_dev_close(started);
        return status;
    }
    started->desc.user = full.user;
    started->desc.on_event = full.on_event;
    *dev = started;
    return KARST_OK;
}

void karst_dev_close(karst_dev *dev) {
    if (!dev) {
        return;
    }
    karst_http_stop(dev);
    uv_cond_destroy(&dev->has_events);
    uv_mutex_destroy(&dev->lock);
    karst_watcher_destroy(dev->watcher);
    karst_text_release(&dev->last_error);
    karst_project *project = dev->project;
    karst_release(&project->host, dev);
    karst_project_close(project);
}

uint16_t karst_dev_port(const karst_dev *dev) {
    return dev->port;
}

karst_project *karst_dev_get_project(karst_dev *dev) {
    return dev->project;
}
