/** Gathering problems, so that one run reports them all. docs/errors.md explains the codes. */
#ifndef KARST_PIPELINE_BASE_PROBLEMS_H
#define KARST_PIPELINE_BASE_PROBLEMS_H

#include "core/base/error.h"
#include "files/disk/privacy.h"
#include "karst/project.h"

#define CODE_ASSET_ROOT "IGX-0550"
#define CODE_SIDECAR "IGX-0551"
#define CODE_COLLISION "IGX-0552"
#define CODE_EXTENSION "IGX-0553"
#define CODE_SETTINGS "IGX-0554"
#define CODE_OPTION "IGX-0555"
#define CODE_JSON "IGX-0650"
#define CODE_HEADER "IGX-0651"
#define CODE_VIOLATION "IGX-0652"
#define CODE_SCHEMA "IGX-0653"
#define CODE_WATCH "KST-0501"
#define CODE_SKIPPED "KST-0502"
#define CODE_REFERENCE "KST-0503"
#define CODE_DISK "KST-0504"
#define CODE_OUTPUT "KST-0505"
#define CODE_CONFIG_IS_CODE "KST-0506"
#define CODE_LISTEN "KST-0507"
#define CODE_MANIFEST "KST-0508"
#define CODE_WORLD "KST-0510"
#define CODE_NOT_A_SIDECAR "KST-0511"
#define CODE_NOT_WRITABLE "KST-0512"

/** Start from `{0}`. */
typedef struct karst_problems {
    karst_problem *items;
    size_t count, capacity;
} karst_problems;

void karst_problems_release(const karst_host *host, karst_problems *problems);
bool karst_problems_have_error(const karst_problems *problems);

/** Where the problems of one file go. */
typedef struct karst_reporter {
    const karst_host *host;
    karst_problems *problems;
    const char *file;
} karst_reporter;

/** Adds a problem as it is, but for its file. */
void karst_report(const karst_reporter *reporter, karst_severity severity, const karst_error *error);

void karst_report_error(const karst_reporter *reporter, const char *code, uint32_t line, const char *pointer,
                        const char *format, ...) KARST_PRINTF(5, 6);
void karst_report_warning(const karst_reporter *reporter, const char *code, uint32_t line, const char *pointer,
                          const char *format, ...) KARST_PRINTF(5, 6);

/** A callback for errors, whose `user` is a karst_reporter. */
static inline void karst_report_as_error(void *user, const karst_error *error) {
    karst_report(user, KARST_SEVERITY_ERROR, error);
}

/** Fails with KST-0504: "cannot `action`", and what errno `cause` means. */
karst_status karst_fail_disk(karst_error *error, const char *action, const char *path, int cause);

#endif
