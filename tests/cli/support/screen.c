#include "cli/support/screen.h"

#include <signal.h>

process start_screen(void) {
    const process server = start_program(
        ARGUMENTS("Xvfb", "-displayfd", "1", "-screen", "0", "160x120x24", "-nolisten", "tcp", "-noreset"));
    setenv("DISPLAY", text_of(":%ld", strtol(wait_for_text(server.output_path, "\n"), NULL, 10)), 1);
    return server;
}

void stop_screen(process *server) {
    kill(server->id, SIGTERM);
    finish_program(server);
}
