#include "karst/dev.h"
#include "cli/json_output.h"
#include "cli/pipeline/project_options.h"
#include "cli/terminal.h"

#include <stdio.h>
#include <string.h>

/** How soon Ctrl-C, and a line on standard input, are noticed. Files are noticed at once. */
enum { TERMINAL_MILLISECONDS = 100, STDIO_MILLISECONDS = 10 };

typedef struct dev_session {
    const cli_call *call;
    karst_dev *dev;
    bool as_json, had_event;
    size_t problem_count; /**< When they were last printed. */
} dev_session;

static void print_change(const cli_call *call, const char *data) {
    karst_json *change;
    if (karst_json_parse(data, strlen(data), call->host, &change, NULL) == KARST_OK) {
        printf("%s ", karst_json_member(change, "kind")->string);
        for (const char *next = karst_json_member(change, "address")->string; *next; next++) {
            putchar((unsigned char)*next < ' ' ? ' ' : *next); // A file's name must not steer the terminal.
        }
        putchar('\n');
        karst_json_release(change, call->host);
    }
}

static void on_event(void *user, const char *name, const char *data) {
    dev_session *state = user;
    state->had_event = true;
    if (state->as_json) {
        printf("{\"event\":\"%s\",\"data\":%s}\n", name, data);
    } else if (strcmp(name, "ignifx:asset-changed") == 0) {
        print_change(state->call, data);
    } else if (strcmp(name, "error") != 0) {
        puts(strcmp(name, "karst:errors-cleared") == 0 ? "no errors now" : "settings changed");
    }
    fflush(stdout);
}

static void print_new_problems(dev_session *state) {
    const karst_project *project = karst_dev_get_project(state->dev);
    const karst_project_info *info = karst_project_get_info(project);
    const size_t count = info->error_count + info->warning_count;
    if (!state->as_json && (state->had_event || count != state->problem_count)) {
        cli_print_problems(project);
    }
    state->had_event = false;
    state->problem_count = count;
}

static karst_status print_report(const dev_session *state, karst_error *error) {
    fputs("{\"event\":\"karst:report\",\"data\":", stdout);
    const karst_status status =
        cli_print_project_json(state->call, karst_dev_get_project(state->dev), KARST_PROJECT_DEVELOPMENT_REPORT, error);
    puts("}");
    fflush(stdout);
    return status;
}

static karst_status print_greeting(const dev_session *state, karst_error *error) {
    const karst_project_info *info = karst_project_get_info(karst_dev_get_project(state->dev));
    const unsigned port = karst_dev_port(state->dev);
    cli_end_progress();
    if (!state->as_json) {
        printf("Serving %zu asset%s at http://127.0.0.1:%u%s\n", info->asset_count, info->asset_count == 1 ? "" : "s",
               port, info->development_manifest_path);
        printf("The editor is at http://127.0.0.1:%u/, and events at /@karst/events. Ctrl-C stops.\n", port);
        fflush(stdout);
        return KARST_OK;
    }
    if (port != 0) {
        printf("{\"event\":\"karst:listening\",\"data\":{\"port\":%u,\"manifest\":", port);
        cli_print_json_string(info->development_manifest_path);
        puts("}}");
    }
    return print_report(state, error);
}

/** Answers each line that has come with a report, once every change made before it has been dealt with. */
static karst_status answer_input(const dev_session *state, bool *ended, karst_error *error) {
    if (!cli_input_is_ready()) {
        return KARST_OK;
    }
    char text[256];
    const size_t count = cli_read_input(text, sizeof text);
    *ended = count == 0;
    karst_status status = KARST_OK;
    for (size_t i = 0; i < count && status == KARST_OK; i++) {
        if (text[i] == '\n') {
            status = karst_dev_settle(state->dev, error);
            status = status == KARST_OK ? print_report(state, error) : status;
        }
    }
    return status;
}

static karst_status run(const cli_call *call, karst_error *error) {
    const bool stdio = cli_given(call, "stdio");
    dev_session state = {.call = call, .as_json = stdio || cli_given(call, "json")};
    const karst_project_desc project = cli_project_desc(call);
    karst_dev_desc desc = karst_dev_desc_default();
    desc.project = &project;
    desc.port = (uint16_t)cli_number(call, "port", desc.port);
    desc.serve = !stdio || cli_given(call, "port");
    desc.user = &state;
    desc.on_event = on_event;
    karst_status status = karst_dev_open(&desc, &state.dev, error);
    status = status == KARST_OK ? print_greeting(&state, error) : status;
    for (bool ended = false; status == KARST_OK && !ended && !cli_interrupted();) {
        print_new_problems(&state);
        status = karst_dev_update(state.dev, stdio ? STDIO_MILLISECONDS : TERMINAL_MILLISECONDS, error);
        status = status == KARST_OK && stdio ? answer_input(&state, &ended, error) : status;
    }
    karst_dev_close(state.dev);
    return status == KARST_CANCELLED ? KARST_OK : status;
}

const cli_command cli_dev = {
    .summary = "Serve a project's assets and an editor, and announce changes",
    .operands = "[PROJECT]",
    .max_operands = 1,
    .options =
        (const cli_option[]){
            {"port", CLI_INTEGER, "N", "On 127.0.0.1; 0 takes a free one (default 5170)", .range = {0, 65535}},
            {"json", CLI_FLAG, .help = "Print each event as a line of JSON"},
            {"stdio", CLI_FLAG, .help = "As --json, with no server; each line of input asks for a report"},
            CLI_PROJECT_OPTIONS,
            {0}},
    .details = "Server-sent events are at /@karst/events: ignifx:asset-changed carries {address, kind, "
               "url}.\n\n" CLI_PROJECT_DETAILS,
    .example = "karst dev island --port 8080",
    .run = run,
};
