#include "cli/console.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;

// NOLINTNEXTLINE(readability-non-const-parameter): on Windows they change.
void cli_console_open(int *count, char ***arguments) {
    (void)count, (void)arguments;
    signal(SIGXFSZ, SIG_IGN); // So that a file size limit fails the write, which then cleans up.
}

static void on_signal(int number) {
    (void)number;
    interrupted = 1;
}

void cli_listen_for_interrupts(void) {
    const struct sigaction once = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) { // A terminal that closes may send this twice. Under nohup it is ignored.
        sigaction(SIGHUP, &(struct sigaction){.sa_handler = on_signal}, NULL);
    }
}

bool cli_interrupted(void) {
    return interrupted;
}

bool cli_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

bool cli_input_is_ready(void) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

size_t cli_read_input(char *buffer, size_t size) {
    const ssize_t count = read(STDIN_FILENO, buffer, size);
    return count > 0 ? (size_t)count : 0;
}

double cli_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
