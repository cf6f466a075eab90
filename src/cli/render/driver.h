#ifndef KARST_CLI_RENDER_DRIVER_H
#define KARST_CLI_RENDER_DRIVER_H

#include <stdlib.h>

/** Without a desktop session, Mesa's layer for choosing a card prints a harmless error about Wayland. */
static inline void cli_quieten_driver(void) {
#ifdef __linux__
    if (!getenv("XDG_RUNTIME_DIR")) {
        setenv("NODEVICE_SELECT", "1", 0);
    }
#endif
}

#endif
