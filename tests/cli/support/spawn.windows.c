#include "cli/support/spawn.h"

#include "cli/support/run.h"

#include <windows.h>

/** As CommandLineToArgvW() reads it: backslashes are doubled only before a quote. */
static const char *quoted(const char *argument) {
    char *text = text_of("%*s", (int)(2 * strlen(argument) + 2), ""), *end = text;
    *end++ = '"';
    for (const char *next = argument; *next; next++) {
        const char after_backslashes = next[strspn(next, "\\")];
        if (*next == '"' || (*next == '\\' && (after_backslashes == '"' || !after_backslashes))) {
            *end++ = '\\';
        }
        *end++ = *next;
    }
    strcpy(end, "\"");
    return text;
}

static HANDLE inherited(int file) {
    HANDLE handle = (HANDLE)_get_osfhandle(file);
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

pid_t spawn(const char *const *arguments, int *input, int output, int errors) {
    if (strcmp(arguments[0], KARST_PROGRAM) != 0) {
        lacking(arguments[0]);
    }
    char *line = text_of("\"%s.exe\"", arguments[0]);
    for (const char *const *argument = arguments + 1; *argument; argument++) {
        line = text_of("%s %s", line, quoted(*argument));
    }
    int ends[2];
    require(pipe(ends) == 0, "cannot make a pipe");
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inherited(ends[0]),
                            .hStdOutput = inherited(output),
                            .hStdError = inherited(errors)};
    PROCESS_INFORMATION child;
    require(CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child), "cannot start %s", line);
    CloseHandle(child.hThread);
    close(ends[0]);
    *input = ends[1];
    return (pid_t)child.hProcess;
}
