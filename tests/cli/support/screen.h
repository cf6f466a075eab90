/** An X server of the test's own, with a screen of 160 x 120 pixels. */
#ifndef KARST_TESTS_CLI_SUPPORT_SCREEN_H
#define KARST_TESTS_CLI_SUPPORT_SCREEN_H

#include "cli/support/run.h"

/** Sets DISPLAY to it. */
process start_screen(void);
void stop_screen(process *server);

/** The colour of the bottom right pixel, as 0xRRGGBB. */
uint32_t read_screen_corner(void);

/** `xdotool("mousemove", "5", "5", "click", "1")` */
#define xdotool(...) assert_succeeds(run_program(ARGUMENTS("xdotool", __VA_ARGS__), ""))

#endif
