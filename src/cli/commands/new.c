#include "cli/command.h"
#include "karst/presets.h"

#include <stdio.h>

static karst_status run(const cli_call *call, karst_error *error) {
    const char *folder = call->operands[0];
    const char *preset = cli_text(call, "preset", "island");
    const karst_status status = karst_preset_write(preset, folder, call->host, error);
    if (status == KARST_OK) {
        printf("Wrote " KARST_PRESET_PATH " and its textures\n", folder, preset);
#if defined(KARST_NODE)
        fputs("Start Vite with the plugin, open /@karst/, and edit it while you look.\n", stderr);
#elif defined(KARST_WITH_VIEW)
        fputs("Open it with karst view, and edit it while you look.\n", stderr);
#endif
    }
    return status;
}

static const cli_option options[] = {
    {.name = "preset",
     .kind = CLI_CHOICE,
     .value = "island|alps|canyon|dunes|caves",
     .help = "The landscape; by default the island"},
    {0},
};

const cli_command cli_new = {
    .summary = "Start a project with a ready-made landscape",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .details = "Writes DIR/assets/terrain/NAME.terrain.json, named after the preset, and paints its textures.\n"
               "DIR/karst.terrain.schema.json lets editors complete its keys.\n"
               "DIR may be a project already: no file is ever replaced.",
    .example = "karst new my-game --preset alps",
    .run = run,
};
