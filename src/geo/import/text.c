#include "geo/import/text.h"

#include "core/base/host.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define UTF8_MARK "\xEF\xBB\xBF"

enum { LINES_BETWEEN_REPORTS = 4096 };

karst_status karst_text_open(import_job *job, const import_source *source, text_reader *reader) {
    *reader = (text_reader){.job = job, .source = source, .may_be_thousands = true};
    KARST_TRY(karst_gdal_load(&job->gdal, job->error));
    reader->file = job->gdal->VSIFOpenL(source->location, "rb");
    return reader->file ? KARST_OK : karst_fail_with_gdal(job, source, "it cannot be opened");
}

void karst_text_close(text_reader *reader) {
    if (reader->file) {
        reader->job->gdal->VSIFCloseL(reader->file);
        reader->job->gdal->CSLDestroy(reader->fields);
        reader->job->gdal->CPLReadLineL(NULL); // Frees its buffer.
    }
}

karst_status karst_text_next(text_reader *reader) {
    import_job *job = reader->job;
    do {
        reader->line = job->gdal->CPLReadLineL(reader->file);
        if (reader->line_number++ == 0 && reader->line && strncmp(reader->line, UTF8_MARK, strlen(UTF8_MARK)) == 0) {
            reader->line += strlen(UTF8_MARK);
        }
        if (reader->line_number % LINES_BETWEEN_REPORTS == 0) {
            const double share = (double)job->gdal->VSIFTellL(reader->file) / (double)reader->source->size;
            KARST_TRY(karst_progress(&job->host, "parsing", share, job->error));
        }
    } while (reader->line && !reader->line[strspn(reader->line, " \t\x1A")]); // 1A ends a file of DOS.
    if (!reader->line && job->gdal->VSIFTellL(reader->file) < reader->source->size) {
        return karst_fail_with_gdal(job, reader->source, "it is truncated or damaged; download it again");
    }
    return KARST_OK;
}

void karst_text_split(text_reader *reader, const char *line, char separator) {
    const karst_gdal *gdal = reader->job->gdal;
    const int flags = CSLT_HONOURSTRINGS | CSLT_STRIPLEADSPACES | CSLT_STRIPENDSPACES;
    gdal->CSLDestroy(reader->fields);
    reader->fields = separator == ' '
                         ? gdal->CSLTokenizeString2(line, " \t", flags)
                         : gdal->CSLTokenizeString2(line, (char[]){separator, '\0'}, flags | CSLT_ALLOWEMPTYTOKENS);
    reader->field_count = gdal->CSLCount(reader->fields);
}

bool karst_text_is_comment(const text_reader *reader) {
    const char *start = reader->line + strspn(reader->line, " \t");
    char word[16];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(start, ",; \t|"), start);
    return (*start == '#' || *start == '/') && !ENDS_WITH_ANY(word, "!", "?", "#n/a");
}

static bool convert(const text_reader *reader, const char *field, double *value) {
    char *end = NULL;
    *value = reader->job->gdal->CPLStrtodDelim(field, &end, strchr(field, ',') ? ',' : '.');
    return end != field && !*end && !field[strspn(field, DIGITS "+-.,eE")] && isfinite(*value);
}

bool karst_text_is_number(const text_reader *reader, const char *field) {
    double value;
    return convert(reader, field, &value);
}

bool karst_text_is_missing(const char *field) {
    static const char *const words[] = {"", "nan", "-nan", "na", "n/a", "#n/a", "null", "*"};
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        if (strcasecmp(field, words[i]) == 0) {
            return true;
        }
    }
    return false;
}

karst_status karst_text_number(text_reader *reader, const char *field, const char *what, double *value) {
    const char *path = reader->source->path, *mark = strpbrk(field, ".,");
    if (!convert(reader, field, value)) {
        return IMPORT_FAIL(reader->job, path, CODE_UNREADABLE,
                           "%s of line %lld is '%.40s', which is no plain number; write digits with at most one "
                           "decimal mark, and no marks for thousands",
                           what, reader->line_number, field);
    }
    if (!mark) {
        return KARST_OK;
    }
    if (!reader->decimal_mark) {
        reader->decimal_mark = *mark;
        reader->mark_line = reader->line_number;
    }
    if (*mark != reader->decimal_mark) {
        return IMPORT_FAIL(reader->job, path, CODE_UNREADABLE,
                           "%s of line %lld is '%.40s', but line %lld has '%c' for decimals; use one mark, and none "
                           "for thousands",
                           what, reader->line_number, field, reader->mark_line, reader->decimal_mark);
    }
    reader->may_be_thousands &= fabs(*value) >= 1 && fabs(*value) < 1000 && strspn(mark + 1, DIGITS) == 3;
    return KARST_OK;
}
