#ifndef KARST_TESTS_CROSS_WINDOWS_SYS_WAIT_H
#define KARST_TESTS_CROSS_WINDOWS_SYS_WAIT_H

/** kill() gives a process this status. */
enum { KILLED_STATUS = 128 + SIGKILL };

#define WIFSIGNALED(status) ((status) == KILLED_STATUS)
#define WIFEXITED(status) !WIFSIGNALED(status)
#define WEXITSTATUS(status) (status)
#define WTERMSIG(status) SIGKILL

pid_t waitpid(pid_t process, int *status, int options);

#endif
