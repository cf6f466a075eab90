#ifndef KARST_TESTS_CROSS_WINDOWS_SYS_RESOURCE_H
#define KARST_TESTS_CROSS_WINDOWS_SYS_RESOURCE_H

enum { RLIMIT_FSIZE, RLIMIT_NOFILE };

typedef unsigned long long rlim_t;

struct rlimit {
    rlim_t rlim_cur, rlim_max;
};

#define getrlimit(resource, ...) lacking("limits on a process")
#define setrlimit(resource, ...) ((resource) == RLIMIT_NOFILE ? 0 : lacking("limits on a process"))

#endif
