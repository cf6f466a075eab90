/** What a command declares, and what it is called with. Each has one file, and one line in commands.c. */
#ifndef KARST_CLI_COMMAND_H
#define KARST_CLI_COMMAND_H

#include "karst/host.h"

#define CLI_CODE_USAGE "KST-0901"
#define CLI_CODE_LEFT_OUT "KST-0902"
#define CLI_CODE_OUTPUT "KST-0903"

enum { CLI_MAX_OPTIONS = 32, CLI_MAX_NUMBERS = 4, CLI_ANY_NUMBER = 1 << 30 };

typedef enum cli_kind {
    CLI_FLAG,   /**< Takes no value. */
    CLI_TEXT,   /**< Any text but the empty one. */
    CLI_CHOICE, /**< One of the words in `value`, such as "little|big". */
    CLI_NUMBER, /**< Finite numbers, shaped as `value` is: "M" is one, "X,Y,Z" three, and "WxH" and "I/N" two. */
    CLI_INTEGER /**< The same, but whole. */
} cli_kind;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are in the order that tables read best in.
typedef struct cli_option {
    const char *name; /**< Without its dashes. */
    cli_kind kind;
    const char *value; /**< How the help writes the value. */
    const char *help;
    karst_range range; /**< Of each number; all zero for any. */
    bool positive;     /**< Each number is above 0. */
    bool required;
    bool one_for_all; /**< One number may stand for all of them. */
    char letter;      /**< A short form, such as 'o'. */
} cli_option;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *summary;  /**< One line, for the list of commands. */
    const char *operands; /**< How the help writes them, such as "IN.png OUT.r16". */
    int min_operands, max_operands;
    const cli_option *options; /**< Ends with an entry that has no name. May be NULL. */
    const char *details;       /**< More for the help. May be NULL. */
    const char *example;
    const char *usage_code; /**< For wrong arguments, in place of CLI_CODE_USAGE. */
    /** A failure's error is printed, unless its message is left empty because the command has said all. */
    karst_status (*run)(const cli_call *call, karst_error *error);
} cli_command;

typedef struct cli_value {
    const char *text; /**< NULL when the option was not given. */
    double numbers[CLI_MAX_NUMBERS];
} cli_value;

struct cli_call {
    const char *name;
    const cli_command *command;
    const karst_host *host; /**< Prints warnings, shows progress, and cancels on Ctrl-C. */
    char **operands;
    int operand_count;
    bool wants_help;
    cli_value values[CLI_MAX_OPTIONS];
};

/** Checks the arguments after the command's name, and fills `call`. It moves the operands to their front. */
karst_status cli_parse(cli_call *call, int count, char **arguments, karst_error *error);

bool cli_given(const cli_call *call, const char *option);
const char *cli_text(const cli_call *call, const char *option, const char *otherwise);
double cli_number(const cli_call *call, const char *option, double otherwise);
/** NULL when the option was not given. */
const double *cli_numbers(const cli_call *call, const char *option);
/** The index of the word among the option's choices. */
int cli_choice(const cli_call *call, const char *option, int otherwise);

/** Fills `error`, and returns KARST_INVALID. */
#if defined(__GNUC__)
__attribute__((format(printf, 3, 4)))
#endif
karst_status
cli_fail(karst_error *error, const char *code, const char *format, ...);

#endif
