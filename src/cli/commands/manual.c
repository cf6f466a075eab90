#include "cli/commands.h"

#include <string.h>

/** So that roff takes no character for a request, and commands can be copied from the page. */
static void print_span(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '.' && (i == 0 || text[i - 1] == '\n')) {
            fputs("\\&", stdout);
        }
        const char *escape = text[i] == '\\' ? "\\e" : text[i] == '-' ? "\\-" : text[i] == '\'' ? "\\(aq" : NULL;
        if (escape) {
            fputs(escape, stdout);
        } else {
            putchar(text[i]);
        }
    }
}

static void print_between(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    print_span(text, strlen(text));
    fputs(after, stdout);
}

/** A paragraph with a run of spaces is a table, and keeps its lines. */
static void print_details(const char *text) {
    while (*text) {
        const char *gap = strstr(text, "\n\n"), *spaces = strstr(text, "  ");
        const char *end = gap ? gap : text + strlen(text);
        const bool is_table = spaces && spaces < end;
        fputs(is_table ? ".PP\n.nf\n" : ".PP\n", stdout);
        print_span(text, (size_t)(end - text));
        fputs(is_table ? "\n.fi\n" : "\n", stdout);
        text = end + strspn(end, "\n");
    }
}

static void print_option(const cli_option *option) {
    puts(".TP");
    if (option->letter) {
        printf("\\fB\\-%c\\fR, ", option->letter);
    }
    print_between("\\fB\\-\\-", option->name, "\\fR");
    if (option->kind != CLI_FLAG) {
        print_between(" \\fI", option->value, "\\fR");
    }
    print_between("\n", option->help, option->required ? " (required).\n" : ".\n");
}

static void print_command(const char *name, const cli_command *command) {
    print_between(".SS karst ", name, " ");
    print_between("", command->operands, "\n");
    print_between("", command->summary, ".\n");
    print_details(command->details ? command->details : "");
    for (const cli_option *option = command->options; option && option->name; option++) {
        print_option(option);
    }
    print_between(".PP\nExample:\n.RS 2\n.EX\n", command->example, "\n.EE\n.RE\n");
}

static karst_status run(const cli_call *call, karst_error *error) {
    (void)call, (void)error;
    printf(".TH KARST 1 \"\" \"Karst %s\"\n.nh\n.ad l\n", karst_version());
    fputs(".SH NAME\nkarst \\- game terrain without the game engine\n"
          ".SH SYNOPSIS\n\\fBkarst\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR]\n.br\n"
          "\\fBkarst\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n.br\n\\fBkarst \\-\\-version\\fR\n"
          ".SH DESCRIPTION\nA text file, DOC below, describes the ground. Karst draws it, answers questions about it,\n"
          "and turns it into meshes and maps. Units are metres and degrees; +X is east, +Y up and +Z north.\n"
          ".PP\nResults go to standard output; errors, warnings and progress go to standard error.\n"
          "An option's value follows a space or =, and \\-\\- ends the options.\n"
          ".SH COMMANDS\n",
          stdout);
    for (const cli_entry *entry = cli_commands; entry->name; entry++) {
        if (entry->command) {
            print_command(entry->name, entry->command);
        }
    }
    fputs(".SH EXIT STATUS\n0 on success, and 1 otherwise.\n"
          ".SH ENVIRONMENT\n.TP\n.B KARST_CACHE\n"
          "The folder that keeps slow results, such as erosion; by default karst/results in\n"
          "$XDG_CACHE_HOME or \\(ti/.cache.\n"
          ".SH SEE ALSO\nThe manual in share/doc/karst/docs, under the prefix that Karst is installed in.\n",
          stdout);
    return KARST_OK;
}

const cli_command cli_manual = {
    .summary = "Print the man page",
    .operands = "",
    .example = "karst manual | man -l -",
    .run = run,
};
