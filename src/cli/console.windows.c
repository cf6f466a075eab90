#include "cli/console.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

static volatile LONG interrupts;
static UINT first_code_page;

/** The console outlives the program. */
static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(first_code_page);
}

/** The arguments that main() gets have lost each character that the user's code page lacks. */
static char **read_arguments(int *count) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    char **arguments = wide ? calloc((size_t)*count + 1, sizeof *arguments) : NULL;
    for (int i = 0; arguments && i < *count; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        arguments[i] = malloc((size_t)size);
        if (!WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], size, NULL, NULL)) {
            return NULL;
        }
    }
    LocalFree(wide);
    return arguments;
}

void cli_console_open(int *count, char ***arguments) {
    *arguments = read_arguments(count);
    if (!*arguments) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    first_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
}

/** Windows calls this on a thread of its own. */
static BOOL WINAPI on_interrupt(DWORD event) {
    if (InterlockedIncrement(&interrupts) > 1) {
        SetConsoleOutputCP(first_code_page);
        return FALSE;
    }
    CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), NULL);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE); // The window is closing. Returning would end the program, which has five seconds to tidy up.
    }
    return TRUE;
}

void cli_listen_for_interrupts(void) {
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

bool cli_interrupted(void) {
    return interrupts > 0;
}

bool cli_errors_go_to_terminal(void) {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(errors, &mode) && SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/** A console gives nothing until Enter is pressed. */
static bool has_typed_line(HANDLE console) {
    INPUT_RECORD events[1024];
    DWORD count = 0;
    PeekConsoleInputW(console, events, ARRAYSIZE(events), &count);
    for (DWORD i = 0; i < count; i++) {
        const KEY_EVENT_RECORD *key = &events[i].Event.KeyEvent;
        if (events[i].EventType == KEY_EVENT && key->bKeyDown && key->uChar.UnicodeChar == L'\r') {
            return true;
        }
    }
    return count == ARRAYSIZE(events);
}

bool cli_input_is_ready(void) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD mode, waiting;
    if (GetConsoleMode(input, &mode)) {
        return has_typed_line(input);
    }
    return !PeekNamedPipe(input, NULL, 0, NULL, &waiting, NULL) || waiting > 0; // A file, or a pipe's end, fails.
}

size_t cli_read_input(char *buffer, size_t size) {
    DWORD count;
    return ReadFile(GetStdHandle(STD_INPUT_HANDLE), buffer, (DWORD)size, &count, NULL) ? count : 0;
}

double cli_seconds(void) {
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}
