#include "cli/commands.h"

#include <string.h>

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
