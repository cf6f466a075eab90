#include "cli/support/screen.h"

#include <signal.h>

process start_screen(void) {
    const process server = start_program(ARGUMENTS("Xvfb", "-displayfd", "1", "-screen", "0", "160x120x24", "-nolisten",
                                                   "tcp", "-noreset", "-fbdir", "."));
    setenv("DISPLAY", text_of(":%ld", strtol(wait_for_text(server.output_path, "\n"), NULL, 10)), 1);
    unsetenv("WAYLAND_DISPLAY");
    return server;
}

void stop_screen(process *server) {
    kill(server->id, SIGTERM);
    finish_program(server);
}

uint32_t read_screen_corner(void) {
    size_t size;
    const uint8_t *dump = (const uint8_t *)read_file("Xvfb_screen0", &size);
    const uint8_t *last = dump + size - 4;
    return (uint32_t)last[2] << 16 | (uint32_t)last[1] << 8 | last[0];
}
