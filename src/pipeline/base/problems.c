#include "pipeline/base/problems.h"

#include "core/base/host.h"
#include "files/disk/failure.h"

void karst_problems_release(const karst_host *host, karst_problems *problems) {
    karst_release(host, problems->items);
    *problems = (karst_problems){0};
}

bool karst_problems_have_error(const karst_problems *problems) {
    for (size_t i = 0; i < problems->count; i++) {
        if (problems->items[i].severity == KARST_SEVERITY_ERROR) {
            return true;
        }
    }
    return false;
}

void karst_report(const karst_reporter *reporter, karst_severity severity, const karst_error *error) {
    karst_problems *problems = reporter->problems;
    karst_problem problem = {.severity = severity, .error = *error};
    if (problems->count >= KARST_MAX_FILE_PROBLEMS) {
        karst_error_set(&problem.error, KARST_OVER_LIMIT, KARST_CODE_LIMIT,
                        "has more problems than the %d that are listed", KARST_MAX_FILE_PROBLEMS);
    }
    karst_error_set_file(&problem.error, reporter->file, problem.error.line);
    if (problems->count > KARST_MAX_FILE_PROBLEMS) {
        if (severity == KARST_SEVERITY_ERROR) {
            problems->items[KARST_MAX_FILE_PROBLEMS].severity = severity;
        }
    } else if (karst_reserve(reporter->host, &problems->items, &problems->capacity, problems->count + 1,
                             sizeof problem)) {
        problems->items[problems->count++] = problem;
    }
}

static void KARST_PRINTF(6, 0) report_list(const karst_reporter *reporter, karst_severity severity, const char *code,
                                           uint32_t line, const char *pointer, const char *format, va_list arguments) {
    karst_error error;
    karst_error_set_list(&error, KARST_INVALID, code, format, arguments);
    karst_error_set_pointer(&error, "%s", pointer);
    error.line = line;
    karst_report(reporter, severity, &error);
}

void karst_report_error(const karst_reporter *reporter, const char *code, uint32_t line, const char *pointer,
                        const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(reporter, KARST_SEVERITY_ERROR, code, line, pointer, format, arguments);
    va_end(arguments);
}

void karst_report_warning(const karst_reporter *reporter, const char *code, uint32_t line, const char *pointer,
                          const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(reporter, KARST_SEVERITY_WARNING, code, line, pointer, format, arguments);
    va_end(arguments);
}

karst_status karst_fail_disk(karst_error *error, const char *action, const char *path, int cause) {
    return KARST_FAIL_IN_FILE(error, path, 0, KARST_IO_FAILED, CODE_DISK, "cannot %s: %s", action,
                              karst_system_reason(cause));
}
