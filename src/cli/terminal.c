#include "cli/terminal.h"

#include <stdio.h>

static const double QUIET_SECONDS = 1, REDRAW_SECONDS = 0.1;

static bool on_terminal, progress_shown;
static double next_redraw; /**< 0 until work starts. */

static void erase_progress(void) {
    if (progress_shown) {
        fputs("\r\x1B[K", stderr);
        progress_shown = false;
    }
}

void cli_end_progress(void) {
    erase_progress();
    next_redraw = 0;
}

static bool show_progress(void *user, const char *step, double fraction) {
    (void)user;
    if (on_terminal) {
        const double now = cli_seconds();
        if (next_redraw == 0) {
            next_redraw = now + QUIET_SECONDS;
        }
        // A step that is done leaves no line behind, as a result may be printed next.
        if (fraction >= 1) {
            erase_progress();
        } else if (now >= next_redraw) {
            fprintf(stderr, "\r%s: %.0f%%\x1B[K", step, fraction * 100);
            progress_shown = true;
            next_redraw = now + REDRAW_SECONDS;
        }
    }
    return !cli_interrupted();
}

static void print_problem(const char *prefix, const karst_error *problem) {
    char text[KARST_ERROR_TEXT_SIZE];
    karst_error_format(problem, text, sizeof text);
    // Messages quote the user's files, whose control characters must not steer the terminal.
    for (char *character = text; *character; character++) {
        if (((unsigned char)*character < ' ' && *character != '\n') || *character == '\x7F') {
            *character = ' ';
        }
    }
    erase_progress();
    fprintf(stderr, "%s%s\n", prefix, text);
}

void cli_print_error(const karst_error *error) {
    print_problem("", error);
}

void cli_print_warning(const karst_error *warning) {
    print_problem("warning: ", warning);
}

static void show_warning(void *user, const karst_error *warning) {
    (void)user;
    cli_print_warning(warning);
}

karst_host cli_terminal_open(void) {
    cli_listen_for_interrupts();
    on_terminal = cli_errors_go_to_terminal();
    next_redraw = cli_seconds() + QUIET_SECONDS;

    karst_host host = karst_host_default();
    host.progress = show_progress;
    host.warn = show_warning;
    return host;
}
