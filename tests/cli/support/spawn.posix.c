#include "cli/support/spawn.h"

#include "support/testing.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { CANNOT_START = 127 };

pid_t spawn(const char *const *arguments, int *input, int output, int errors) {
    int ends[2];
    require(pipe(ends) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0, "cannot make a pipe");
    signal(SIGPIPE, SIG_IGN); // A program may end without reading its input.
    const pid_t child = fork();
    require(child >= 0, "cannot start %s", arguments[0]);
    if (child == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        signal(SIGPIPE, SIG_DFL);
        dup2(ends[0], STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        perror(arguments[0]);
        _exit(CANNOT_START);
    }
    close(ends[0]);
    *input = ends[1];
    return child;
}
