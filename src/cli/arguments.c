#include "cli/command.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = ",x/";

karst_status cli_fail(karst_error *error, const char *code, const char *format, ...) {
    karst_error fresh = {.status = KARST_INVALID};
    snprintf(fresh.code, sizeof fresh.code, "%s", code);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
    return KARST_INVALID;
}

static int find_option(const cli_command *command, const char *name, size_t length) {
    for (int i = 0; command->options && command->options[i].name; i++) {
        if (strlen(command->options[i].name) == length && strncmp(command->options[i].name, name, length) == 0) {
            return i;
        }
    }
    return -1;
}

static int find_letter(const cli_command *command, const char *letters) {
    for (int i = 0; command->options && command->options[i].name; i++) {
        if (command->options[i].letter == letters[0] && letters[1] == '\0') {
            return i;
        }
    }
    return -1;
}

static int find_choice(const char *choices, const char *word) {
    for (int index = 0;; index++) {
        const size_t length = strcspn(choices, "|");
        if (strlen(word) == length && strncmp(choices, word, length) == 0) {
            return index;
        }
        if (choices[length] == '\0') {
            return -1;
        }
        choices += length + 1;
    }
}

/** Reads the decimal number at `*text`, and steps past it. strtod alone would take "0x10" for hexadecimal. */
static bool scan_number(const char **text, double *number) {
    char digits[64];
    const size_t length = strspn(*text, " +-.0123456789eE");
    if (length == 0 || length >= sizeof digits) {
        return false;
    }
    memcpy(digits, *text, length);
    digits[length] = '\0';
    char *end;
    *number = strtod(digits, &end);
    *text += length;
    return end > digits && end[strspn(end, " ")] == '\0' && isfinite(*number);
}

/** Returns how many numbers `text` gives in the option's shape, or 0 when it has another. */
static int scan_numbers(const cli_option *option, const char *text, double *numbers) {
    int count = 1;
    if (!scan_number(&text, &numbers[0])) {
        return 0;
    }
    const bool repeats = option->one_for_all && *text == '\0';
    for (const char *mark = strpbrk(option->value, SEPARATORS); mark && count < CLI_MAX_NUMBERS;
         mark = strpbrk(mark + 1, SEPARATORS), count++) {
        if (repeats) {
            numbers[count] = numbers[0];
            continue;
        }
        if (*text != *mark && !(*mark == 'x' && *text == 'X')) {
            return 0;
        }
        text++;
        if (!scan_number(&text, &numbers[count])) {
            return 0;
        }
    }
    return *text == '\0' ? count : 0;
}

static karst_status parse_numbers(const cli_option *option, cli_value *value, karst_error *error) {
    const int count = scan_numbers(option, value->text, value->numbers);
    if (count == 0) {
        return cli_fail(error, CLI_CODE_USAGE, "--%s takes %s in numbers%s, not \"%s\"", option->name, option->value,
                        option->kind == CLI_NUMBER ? " with a point for decimals" : "", value->text);
    }
    const karst_range range = option->range;
    for (int i = 0; i < count; i++) {
        const double number = value->numbers[i];
        if (option->kind == CLI_INTEGER && number != floor(number)) {
            return cli_fail(error, CLI_CODE_USAGE, "--%s must be whole, not %s", option->name, value->text);
        }
        if (option->positive && number <= 0) {
            return cli_fail(error, CLI_CODE_USAGE, "--%s must be above 0, not %s", option->name, value->text);
        }
        if (range.low < range.high && (number < range.low || number > range.high)) {
            return cli_fail(error, CLI_CODE_USAGE, "--%s must be from %.10g to %.10g, not %s", option->name, range.low,
                            range.high, value->text);
        }
    }
    return KARST_OK;
}

static karst_status parse_value(const cli_option *option, cli_value *value, karst_error *error) {
    if (!value->text || !value->text[0]) {
        return cli_fail(error, CLI_CODE_USAGE, "--%s needs a value: %s", option->name, option->value);
    }
    if (option->kind == CLI_CHOICE && find_choice(option->value, value->text) < 0) {
        return cli_fail(error, CLI_CODE_USAGE, "--%s takes %s, not \"%s\"", option->name, option->value, value->text);
    }
    return option->kind == CLI_NUMBER || option->kind == CLI_INTEGER ? parse_numbers(option, value, error) : KARST_OK;
}

/** Takes the option at `*next`, and its value. The arguments end with NULL. */
static karst_status parse_option(cli_call *call, char **arguments, int *next, karst_error *error) {
    const char *argument = arguments[(*next)++];
    const size_t length = strcspn(argument, "=");
    const int index = argument[1] == '-' ? find_option(call->command, argument + 2, length - 2)
                                         : find_letter(call->command, argument + 1);
    if (index < 0) {
        return cli_fail(error, CLI_CODE_USAGE, "karst %s has no option %.*s", call->name, (int)length, argument);
    }
    const cli_option *option = &call->command->options[index];
    cli_value *value = &call->values[index];
    if (option->kind == CLI_FLAG) {
        value->text = argument;
        return argument[length] ? cli_fail(error, CLI_CODE_USAGE, "--%s takes no value", option->name) : KARST_OK;
    }
    value->text = argument[length] ? argument + length + 1 : arguments[(*next)++];
    return parse_value(option, value, error);
}

static karst_status check_completeness(const cli_call *call, karst_error *error) {
    const cli_command *command = call->command;
    if (call->operand_count < command->min_operands) {
        return cli_fail(error, CLI_CODE_USAGE, "karst %s needs %s", call->name, command->operands);
    }
    if (call->operand_count > command->max_operands) {
        return cli_fail(error, CLI_CODE_USAGE, "\"%s\" is one argument too many; put quotes around a path with spaces",
                        call->operands[command->max_operands]);
    }
    for (int i = 0; command->options && command->options[i].name; i++) {
        const cli_option *option = &command->options[i];
        if (option->required && !call->values[i].text) {
            return cli_fail(error, CLI_CODE_USAGE, "karst %s needs --%s %s", call->name, option->name, option->value);
        }
    }
    return KARST_OK;
}

karst_status cli_parse(cli_call *call, int count, char **arguments, karst_error *error) {
    call->operands = arguments;
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            call->wants_help = true;
            return KARST_OK;
        }
    }
    bool options_ended = false;
    for (int next = 0; next < count;) {
        const char *argument = arguments[next];
        if (options_ended || argument[0] != '-' || argument[1] == '\0') {
            call->operands[call->operand_count++] = arguments[next++];
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
            next++;
        } else if (parse_option(call, arguments, &next, error) != KARST_OK) {
            return KARST_INVALID;
        }
    }
    return check_completeness(call, error);
}

/** The index of an option that was given, or -1. */
static int find_given(const cli_call *call, const char *option) {
    const int index = find_option(call->command, option, strlen(option));
    return index >= 0 && call->values[index].text ? index : -1;
}

bool cli_given(const cli_call *call, const char *option) {
    return find_given(call, option) >= 0;
}

const char *cli_text(const cli_call *call, const char *option, const char *otherwise) {
    const int index = find_given(call, option);
    return index < 0 ? otherwise : call->values[index].text;
}

const double *cli_numbers(const cli_call *call, const char *option) {
    const int index = find_given(call, option);
    return index < 0 ? NULL : call->values[index].numbers;
}

double cli_number(const cli_call *call, const char *option, double otherwise) {
    const double *numbers = cli_numbers(call, option);
    return numbers ? numbers[0] : otherwise;
}

int cli_choice(const cli_call *call, const char *option, int otherwise) {
    const int index = find_given(call, option);
    return index < 0 ? otherwise : find_choice(call->command->options[index].value, call->values[index].text);
}
