/** What a command's DOC names: a document, held whole or streamed, or a baked world; and the saved game over it. */
#ifndef KARST_CLI_GROUND_H
#define KARST_CLI_GROUND_H

#include "cli/command.h"
#include "karst/files.h"

/** Each command that opens a ground has this among its options, and one of the next two. */
#define CLI_BUDGET_OPTION                                                                                              \
    {                                                                                                                  \
        "budget", CLI_NUMBER, "MIB", "Memory for streamed tiles (default 256; 1024 to draw)", .range = { 1, 1 << 20 }  \
    }
#define CLI_READ_SAVE_OPTION                                                                                           \
    { "save", CLI_TEXT, "FILE", .help = "A saved game to lay over the terrain" }
#define CLI_WRITE_SAVE_OPTION                                                                                          \
    { "save", CLI_TEXT, "FILE", .help = "A saved game to open or create, and to keep the edits in" }

/** How much of the ground a command needs at full detail, which decides from what size on a document is streamed. */
typedef enum cli_need { CLI_NEEDS_ALL, CLI_NEEDS_A_VIEW, CLI_NEEDS_PARTS } cli_need;

typedef struct cli_ground {
    karst_document *document;
    karst_terrain *terrain;
    karst_world *world; /**< NULL for a terrain that is held whole. */
} cli_ground;

/** Loads the first operand, with the host of `options` and no saved game. Close the ground even when this fails. */
karst_status cli_ground_load(const cli_call *call, cli_need need, const karst_load_options *options, cli_ground *ground,
                             karst_error *error);

/** Lays the file of --save over the terrain, if one was given. */
karst_status cli_ground_open_save(const cli_call *call, const cli_ground *ground, karst_save_mode mode,
                                  karst_error *error);

/** Both of those, for a command that changes nothing. Close the ground even when this fails. */
karst_status cli_ground_open(const cli_call *call, cli_need need, const karst_load_options *given, cli_ground *ground,
                             karst_error *error);
void cli_ground_close(cli_ground *ground);

bool cli_ground_is_baked(const cli_ground *ground);

#endif
