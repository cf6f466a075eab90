#include "cli/commands.h"
#include "cli/terminal.h"
#include "karst/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with_word(const char *name, const char *word) {
    const size_t length = strcspn(name, " ");
    return strlen(word) == length && strncmp(name, word, length) == 0;
}

/** How many of the arguments spell `name`; 0 when they do not. They end with NULL. */
static int count_matching_words(const char *name, char **arguments) {
    const char *space = strchr(name, ' ');
    if (!starts_with_word(name, arguments[0])) {
        return 0;
    }
    return !space ? 1 : arguments[1] && strcmp(space + 1, arguments[1]) == 0 ? 2 : 0;
}

static bool asks_for_help(const char *argument) {
    return argument && (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0);
}

/** For words that name no command. They may be the first word of some, as "import" is. */
static karst_status explain_commands(char **arguments, karst_error *error) {
    const bool wants_help = asks_for_help(arguments[1]);
    char names[256] = "";
    for (const cli_entry *entry = cli_commands; entry->name; entry++) {
        if (starts_with_word(entry->name, arguments[0])) {
            const size_t used = strlen(names);
            snprintf(names + used, sizeof names - used, "%skarst %s", used ? " or " : "", entry->name);
            if (wants_help && entry->command) {
                fputs(used ? "\n" : "", stdout);
                cli_print_help(stdout, entry->name, entry->command);
            }
        }
    }
    if (!names[0]) {
        return cli_fail(error, CLI_CODE_USAGE, "there is no command \"%s\"; karst --help lists them", arguments[0]);
    }
    return wants_help ? KARST_OK : cli_fail(error, CLI_CODE_USAGE, "say what to %s: %s", arguments[0], names);
}

static karst_status run_entry(const cli_entry *entry, int count, char **arguments, bool wants_help,
                              karst_error *error) {
    if (!entry->command) {
#ifdef KARST_NODE
        return cli_fail(error, CLI_CODE_LEFT_OUT,
                        "karst %s needs the native command; to see a terrain, open /@karst/ on Vite's server",
                        entry->name);
#else
        return cli_fail(error, CLI_CODE_LEFT_OUT, "karst %s was left out of this build; install %s, and build again",
                        entry->name, entry->needs);
#endif
    }
    karst_host host = cli_terminal_open();
    cli_call call = {.name = entry->name, .command = entry->command, .host = &host, .wants_help = wants_help};
    if (!wants_help && cli_parse(&call, count, arguments, error) != KARST_OK) {
        if (entry->command->usage_code) {
            snprintf(error->code, sizeof error->code, "%s", entry->command->usage_code);
        }
        cli_print_error(error);
        cli_print_usage(stderr, entry->name, entry->command);
        fprintf(stderr, "karst %s --help says more.\n", entry->name);
        error->message[0] = '\0';
        return KARST_INVALID;
    }
    if (call.wants_help) {
        cli_print_help(stdout, entry->name, entry->command);
        return KARST_OK;
    }
    karst_cache *cache = NULL;
    karst_status status = karst_cache_open(NULL, 0, NULL, &cache, error);
    if (status == KARST_OK) {
        host.cache = cache;
        status = entry->command->run(&call, error);
    }
    karst_cache_close(cache);
    return status;
}

static karst_status run(int count, char **arguments, karst_error *error) {
    if (count <= 0) {
        cli_print_overview(stderr);
        return KARST_INVALID;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        printf("karst %s\n", karst_version());
        return KARST_OK;
    }
    const bool wants_help = strcmp(arguments[0], "help") == 0 || asks_for_help(arguments[0]);
    if (wants_help && count == 1) {
        cli_print_overview(stdout);
        return KARST_OK;
    }
    arguments += wants_help;
    count -= wants_help;
    for (const cli_entry *entry = cli_commands; entry->name; entry++) {
        const int words = count_matching_words(entry->name, arguments);
        if (words > 0) {
            return run_entry(entry, count - words, arguments + words, wants_help, error);
        }
    }
    return explain_commands(arguments, error);
}

int main(int count, char **arguments) {
    cli_console_open(&count, &arguments);
    karst_error error = {0};
    karst_status status = run(count - 1, arguments + 1, &error);
    cli_end_progress();
    if (status == KARST_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        status = cli_fail(&error, CLI_CODE_OUTPUT, "cannot write to standard output: %s", strerror(errno));
    }
    if (status != KARST_OK && error.message[0]) {
        cli_print_error(&error);
    }
    return status == KARST_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
