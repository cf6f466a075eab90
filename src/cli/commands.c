#include "cli/commands.h"

#include <string.h>

// A command in a folder named after a component is built only with that component (see CMakeLists.txt).
#ifdef KARST_WITH_GEO
#define WITH_GEO(command) &(command), NULL
#else
#define WITH_GEO(command) NULL, "GDAL (libgdal-dev)"
#endif
#ifdef KARST_WITH_RENDER
#define WITH_RENDER(command) &(command), NULL
#else
#define WITH_RENDER(command) NULL, "wgpu-native 27"
#endif
#ifdef KARST_WITH_PIPELINE
#define WITH_PIPELINE(command) &(command), NULL
#else
#define WITH_PIPELINE(command) NULL, "OpenSSL (libssl-dev)"
#endif
#ifdef KARST_WITH_DEV
#define WITH_DEV(command) &(command), NULL
#else
#define WITH_DEV(command) NULL, "OpenSSL, libuv and libmicrohttpd (libssl-dev libuv1-dev libmicrohttpd-dev)"
#endif
#ifdef KARST_WITH_VIEW
#define WITH_VIEW(command) &(command), NULL
#else
#define WITH_VIEW(command) NULL, "GLFW (libglfw3-dev), and what karst render and karst dev need"
#endif

extern const cli_command cli_new;
extern const cli_command cli_info;
extern const cli_command cli_render;
extern const cli_command cli_view;
extern const cli_command cli_query;
extern const cli_command cli_import_terrain, cli_import_paths;
extern const cli_command cli_scatter;
extern const cli_command cli_import_heightmap;
extern const cli_command cli_export;
extern const cli_command cli_bake;
extern const cli_command cli_check, cli_build, cli_dev;
extern const cli_command cli_schema, cli_completion, cli_manual;

// In the order of the help: making, looking, asking, importing, exporting, shipping.
const cli_entry cli_commands[] = {
    {"new", &cli_new, NULL},
    {"info", &cli_info, NULL},
    {"render", WITH_RENDER(cli_render)},
    {"view", WITH_VIEW(cli_view)},
    {"query", &cli_query, NULL},
    {"scatter", &cli_scatter, NULL},
    {"import terrain", WITH_GEO(cli_import_terrain)},
    {"import paths", WITH_GEO(cli_import_paths)},
    {"import heightmap", &cli_import_heightmap, NULL},
    {"export", &cli_export, NULL},
    {"bake", &cli_bake, NULL},
    {"check", WITH_PIPELINE(cli_check)},
    {"build", WITH_PIPELINE(cli_build)},
    {"dev", WITH_DEV(cli_dev)},
    {"schema", &cli_schema, NULL},
    {"completion", &cli_completion, NULL},
    {"manual", &cli_manual, NULL},
    {NULL, NULL, NULL},
};

enum { OPTION_COLUMN = 30 };

#ifdef KARST_WITH_VIEW
#define FIRST_LOOK "view"
#else
#define FIRST_LOOK "info"
#endif

void cli_print_overview(FILE *stream) {
    fputs("Karst is game terrain without the game engine.\n\nUsage: karst COMMAND [ARGUMENTS]\n\nCommands:\n", stream);
    for (const cli_entry *entry = cli_commands; entry->name; entry++) {
        fprintf(stream, "  %-18s%s\n", entry->name, entry->command ? entry->command->summary : "(not in this build)");
    }
    fputs("\nkarst COMMAND --help explains one, and karst --version gives the version.\n\n"
          "Example:\n  karst new island && karst " FIRST_LOOK " island/assets/terrain/island.terrain.json\n",
          stream);
}

void cli_print_usage(FILE *stream, const char *name, const cli_command *command) {
    fprintf(stream, "Usage: karst %s %s", name, command->operands);
    bool has_optional = false;
    for (const cli_option *option = command->options; option && option->name; option++) {
        if (option->required && option->letter) {
            fprintf(stream, " -%c %s", option->letter, option->value);
        } else if (option->required) {
            fprintf(stream, " --%s %s", option->name, option->value);
        }
        has_optional |= !option->required;
    }
    fputs(has_optional ? " [OPTIONS]\n" : "\n", stream);
}

static void print_option(FILE *stream, const cli_option *option) {
    int width = option->letter ? fprintf(stream, "  -%c, ", option->letter) : fprintf(stream, "  ");
    width += fprintf(stream, "--%s %s", option->name, option->kind == CLI_FLAG ? "" : option->value);
    if (width + 2 > OPTION_COLUMN) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s%s\n", OPTION_COLUMN - width, "", option->help);
}

void cli_print_help(FILE *stream, const char *name, const cli_command *command) {
    cli_print_usage(stream, name, command);
    fprintf(stream, "\n%s.\n", command->summary);
    if (command->details) {
        fprintf(stream, "\n%s\n", command->details);
    }
    if (command->options) {
        fputs("\nOptions:\n", stream);
        for (const cli_option *option = command->options; option->name; option++) {
            print_option(stream, option);
        }
    }
    fprintf(stream, "\nExample:\n  %s\n", command->example);
}
