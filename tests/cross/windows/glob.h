#ifndef KARST_TESTS_CROSS_WINDOWS_GLOB_H
#define KARST_TESTS_CROSS_WINDOWS_GLOB_H

typedef struct glob_t {
    size_t gl_pathc;
    char **gl_pathv;
} glob_t;

/** Only the last part of the pattern may have wildcards. */
int glob(const char *pattern, int flags, void *on_error, glob_t *found);
void globfree(glob_t *found);

#endif
