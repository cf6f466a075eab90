#include "cli/commands.h"

#include <string.h>

/** The scripts in cli/completion/. Each shows what offer_next() prints: a word, a tab and its help, or ":files". */
extern const char karst_completion_bash[], karst_completion_zsh[], karst_completion_fish[];

static void offer(const char *typed, const char *word, const char *help) {
    if (strncmp(word, typed, strlen(typed)) == 0) {
        printf("%s%s%s\n", word, help[0] ? "\t" : "", help);
    }
}

/** `prefix` is the "--option=" that is part of the typed word, if any. */
static void offer_choices(const char *typed, int prefix, const char *choices) {
    while (*choices) {
        const size_t length = strcspn(choices, "|");
        char word[128];
        snprintf(word, sizeof word, "%.*s%.*s", prefix, typed, (int)length, choices);
        offer(typed, word, "");
        choices += length + (choices[length] == '|');
    }
}

static void offer_value(const char *typed, int prefix, const cli_option *option) {
    if (option && option->kind == CLI_CHOICE) {
        offer_choices(typed, prefix, option->value);
    } else if (option && option->kind == CLI_TEXT) {
        puts(":files");
    }
}

/** `word` is "-o", "--output" or "--output=…". */
static const cli_option *option_named(const cli_command *command, const char *word) {
    const size_t length = strcspn(word, "=");
    for (const cli_option *option = command->options; word[0] == '-' && option && option->name; option++) {
        if (word[1] == '-' ? length == strlen(option->name) + 2 && strncmp(word + 2, option->name, length - 2) == 0
                           : length == 2 && word[1] == option->letter) {
            return option;
        }
    }
    return NULL;
}

static void offer_options(const char *typed, const cli_command *command) {
    for (const cli_option *option = command->options; option && option->name; option++) {
        char word[128];
        snprintf(word, sizeof word, "--%s", option->name);
        offer(typed, word, option->help);
    }
    offer(typed, "--help", "Explain this command");
}

static void offer_arguments(const cli_command *command, char **words, int count, const char *typed) {
    const cli_option *awaited = NULL;
    int operands = 0;
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        if (awaited) {
            awaited = strcmp(words[i], "=") == 0 ? awaited : NULL; // bash passes the equals sign as a word of its own.
        } else if (options_ended || words[i][0] != '-') {
            operands++;
        } else {
            const cli_option *option = option_named(command, words[i]);
            awaited = option && option->kind != CLI_FLAG && !strchr(words[i], '=') ? option : NULL;
            options_ended = strcmp(words[i], "--") == 0;
        }
    }
    const bool is_option = typed[0] == '-' && !options_ended;
    if (awaited) {
        offer_value(typed, 0, awaited);
    } else if (is_option && strchr(typed, '=')) {
        offer_value(typed, (int)strcspn(typed, "=") + 1, option_named(command, typed));
    } else if (is_option || operands >= command->max_operands) {
        offer_options(typed, command);
    } else if (strchr(command->operands, '|')) {
        offer_choices(typed, 0, command->operands);
    } else {
        puts(":files");
    }
}

static bool have_same_first_word(const char *a, const char *b) {
    const size_t length = strcspn(a, " ");
    return length == strcspn(b, " ") && strncmp(a, b, length) == 0;
}

static void offer_commands(const char *typed) {
    for (const cli_entry *entry = cli_commands; entry->name; entry++) {
        const cli_entry *first = cli_commands;
        while (first < entry && !(first->command && have_same_first_word(first->name, entry->name))) {
            first++;
        }
        if (entry->command && first == entry) {
            char word[128];
            snprintf(word, sizeof word, "%.*s", (int)strcspn(entry->name, " "), entry->name);
            offer(typed, word, strchr(entry->name, ' ') ? "" : entry->command->summary);
        }
    }
}

/** `words` are those between "karst" and the one being typed. */
static void offer_next(char **words, int count, const char *typed) {
    const bool wants_help = count > 0 && strcmp(words[0], "help") == 0;
    words += wants_help;
    count -= wants_help;
    if (count == 0 && typed[0] == '-') {
        offer(typed, "--help", "List the commands");
        offer(typed, "--version", "Print the version");
    } else if (count == 0) {
        offer_commands(typed);
    }
    for (const cli_entry *entry = cli_commands; count > 0 && entry->name; entry++) {
        if (!entry->command || !have_same_first_word(entry->name, words[0])) {
            continue;
        }
        const char *space = strchr(entry->name, ' ');
        const int used = space ? 2 : 1;
        if (space && count == 1) {
            offer(typed, space + 1, entry->command->summary);
        } else if (!wants_help && (!space || strcmp(space + 1, words[1]) == 0)) {
            offer_arguments(entry->command, words + used, count - used, typed);
        }
    }
}

static karst_status run(const cli_call *call, karst_error *error) {
    const char *shell = call->operands[0];
    const char *script = strcmp(shell, "bash") == 0   ? karst_completion_bash
                         : strcmp(shell, "zsh") == 0  ? karst_completion_zsh
                         : strcmp(shell, "fish") == 0 ? karst_completion_fish
                                                      : NULL;
    if (!script) {
        return cli_fail(error, CLI_CODE_USAGE, "there is completion for bash, zsh and fish, not for \"%s\"", shell);
    }
    if (call->operand_count == 1) {
        fputs(script, stdout);
    } else {
        offer_next(call->operands + 1, call->operand_count - 2, call->operands[call->operand_count - 1]);
    }
    return KARST_OK;
}

const cli_command cli_completion = {
    .summary = "Print the script that lets a shell complete karst's commands",
    .operands = "bash|zsh|fish",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .details = "Installing Karst puts the scripts in place. They call this command with -- and the words typed so far.",
    .example = "source <(karst completion bash)",
    .run = run,
};
