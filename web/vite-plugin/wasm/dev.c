/** karst/dev.h for the plugin: it watches the current folder's project, and Vite is the server. */
#include "pipeline/dev/dev.h"

#include "cli/terminal.h"
#include "node.h"

static karst_dev *watched;
static bool had_event;

karst_status karst_http_start(karst_dev *dev, karst_error *error) {
    (void)dev;
    return KARST_FAIL_ARGUMENT(error, "this build has no server of its own");
}

void karst_http_stop(karst_dev *dev) {
    (void)dev;
}

void karst_http_broadcast(karst_dev *dev, const char *name, const char *data) {
    (void)dev, (void)name, (void)data;
}

void NODE_EXPORT(node_notice)(void *watch, const char *name, bool came_or_went) {
    uv_fs_event_t *handle = watch;
    handle->on_event(handle, name, came_or_went ? UV_RENAME : UV_CHANGE, 0);
}

static void on_event(void *user, const char *name, const char *data) {
    had_event = true;
    node_hear(user, name, data);
}

static bool report_or_complain(karst_status status, karst_error *error) {
    karst_bytes json;
    if (status == KARST_OK) {
        status =
            karst_project_write_json(karst_dev_get_project(watched), KARST_PROJECT_DEVELOPMENT_REPORT, &json, error);
    }
    if (status != KARST_OK) {
        cli_print_error(error);
        return false;
    }
    node_hear(NULL, "karst:report", (const char *)json.data);
    karst_bytes_release(&json, NULL);
    return true;
}

bool NODE_EXPORT(node_dev_open)(const char *options_file) {
    const karst_host host = cli_terminal_open();
    karst_project_desc project = karst_project_desc_default();
    project.options = options_file;
    project.host = &host;
    karst_dev_desc desc = karst_dev_desc_default();
    desc.project = &project;
    desc.serve = false;
    desc.on_event = on_event;
    karst_error error;
    return report_or_complain(karst_dev_open(&desc, &watched, &error), &error);
}

bool NODE_EXPORT(node_dev_update)(bool settle) {
    karst_error error;
    had_event = false;
    const karst_status status = settle ? karst_dev_settle(watched, &error) : karst_dev_update(watched, 0, &error);
    return (status == KARST_OK && !settle && !had_event) || report_or_complain(status, &error);
}

void NODE_EXPORT(node_dev_write)(const char *address, const char *expected_tag, const void *data, size_t size,
                                 bool keeps_backup) {
    karst_error error;
    char line[KARST_ERROR_TEXT_SIZE];
    const karst_write_outcome outcome =
        karst_dev_write(watched, &(karst_dev_upload){address, expected_tag, data, size, keeps_backup}, &error);
    node_written(outcome, outcome == WRITE_DONE ? "" : karst_error_format(&error, line, sizeof line));
}
