/** Heights as text, in which GDAL reads a word as 0, and half of a number as a whole one. */
#include "files/disk/failure.h"
#include "geo/import/source.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MOST_COLUMNS = 32, LINE_SIZE = 1024 };

static bool is_header_key(const char *word) {
    static const char *const keys[] = {"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                       "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        if (strcasecmp(word, keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

/** With a decimal point or a decimal comma. */
static bool is_grid_value(const char *word) {
    const char *digits = word + strspn(word, "+-.,");
    const char *mark = strpbrk(word, ".,");
    return (isdigit((unsigned char)*digits) && !digits[strspn(digits, "0123456789+-.,eE")] &&
            !(mark && strpbrk(mark + 1, ".,"))) ||
           strcasecmp(word, "nan") == 0;
}

/** GDAL also shears rows that are too long. */
karst_status karst_check_ascii_grid(import_job *job, const import_source *source) {
    FILE *file = fopen(source->path, "r");
    if (!file) {
        return KARST_FAIL_READ(job->error, source->path, errno);
    }
    karst_status status = KARST_OK;
    char word[64];
    int64_t count = 0;
    const int64_t expected = (int64_t)source->width * source->height;
    while (status == KARST_OK && fscanf(file, "%63s", word) == 1) {
        if (is_grid_value(word)) {
            count++;
        } else if (count >= expected) {
            break;
        } else if (count == 0 && is_header_key(word)) {
            status = fscanf(file, "%63s", word) == 1 ? KARST_OK : KARST_FAIL_READ(job->error, source->path, EIO);
        } else {
            status = IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                                 "value %d of row %d is \"%s\", which is no number; put spaces between values, and "
                                 "write the NODATA_value for missing data",
                                 (int)(count % source->width) + 1, (int)(count / source->width) + 1, word);
        }
    }
    fclose(file);
    if (status == KARST_OK && count > expected) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                           "it holds %lld values, but its header says %d x %d; correct ncols and nrows",
                           (long long)count, source->width, source->height);
    }
    return status;
}

/** Takes any kind of line end, and cuts a long line short. */
static bool read_line(FILE *file, char *line) {
    size_t length = 0;
    int c;
    while ((c = getc_unlocked(file)) != EOF && c != '\n' && c != '\r') {
        line[length] = (char)c;
        length += length < LINE_SIZE - 1;
    }
    line[length] = '\0';
    const int next = c == '\r' ? getc_unlocked(file) : '\n';
    if (next != '\n') {
        ungetc(next, file);
    }
    return c != EOF || length > 0;
}

/** As GDAL guesses it, from the first line that tells; 0 for one that does not. */
static char decimal_mark_of(const char *line) {
    if (!strpbrk(line, ".,")) {
        return '\0';
    }
    return !strchr(line, '.') && strpbrk(line, " \t;") ? ',' : '.';
}

/** A comma stays within its number where something else parts them. */
static const char *separators_of(const char *line, char mark) {
    if (strchr(line, ';')) {
        return ";";
    }
    if (mark == ',') {
        return " \t";
    }
    const char *first = line + strspn(line, " \t"), *end = first + strcspn(first, " \t");
    int commas = 0;
    for (const char *c = first; c < end; c++) {
        commas += *c == ',';
    }
    const bool comma_follows = end[strspn(end, " \t")] == ',' || (commas > 0 && end[-1] == ',');
    return commas > 1 || comma_follows || !*end ? ", \t" : " \t";
}

static int split(char *line, char mark, const char **fields) {
    const char *separators = separators_of(line, mark);
    int count = 0;
    char *rest = NULL;
    for (char *field; count < MOST_COLUMNS && (field = strtok_r(line, separators, &rest));) {
        field += strspn(field, " \t");
        for (char *end = field + strlen(field); end > field && isblank((unsigned char)end[-1]);) {
            *--end = '\0';
        }
        fields[count] = field;
        count += *field != '\0';
        line = NULL;
    }
    return count;
}

/** 0 to 2 for a header that GDAL takes for X, Y or Z, and otherwise -1. */
static int axis_named(const char *name) {
    static const char *const starts[3][2] = {{"lon", "east"}, {"lat", "north"}, {"alt", "height"}};
    name += *name == '"';
    for (int axis = 0; axis < 3; axis++) {
        if ((tolower((unsigned char)*name) == 'x' + axis && strcspn(name, "\"") == 1) ||
            strncasecmp(name, starts[axis][0], strlen(starts[axis][0])) == 0 ||
            strncasecmp(name, starts[axis][1], strlen(starts[axis][1])) == 0) {
            return axis;
        }
    }
    return -1;
}

/** The columns stay the first three unless the header names them all. */
static void read_header(const char *const *fields, int count, int *columns) {
    int named[3] = {-1, -1, -1};
    for (int i = 0; i < count; i++) {
        const int axis = axis_named(fields[i]);
        if (axis >= 0) {
            named[axis] = i;
        }
    }
    if (named[0] >= 0 && named[1] >= 0 && named[2] >= 0) {
        memcpy(columns, named, sizeof named);
    }
}

typedef struct point_reader {
    int columns[3];
    long long line, mark_line;
    char mark;
    bool has_begun;
} point_reader;

static karst_status check_point(import_job *job, const import_source *source, const point_reader *reader,
                                const char *const *fields, int count) {
    for (int axis = 0; axis < 3; axis++) {
        if (reader->columns[axis] >= count) {
            return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                               "line %lld has no %c; leave out the whole line where data is missing", reader->line,
                               'X' + axis);
        }
        const char *field = fields[reader->columns[axis]];
        if (!is_grid_value(field)) {
            return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                               "the %c of line %lld is '%.40s', which is no plain number; write numbers without quotes "
                               "or marks for thousands, under at most one header, and leave out missing points",
                               'X' + axis, reader->line, field);
        }
        if (strchr(field, reader->mark == ',' ? '.' : ',')) {
            return IMPORT_FAIL(job, source->path, CODE_UNREADABLE,
                               "the %c of line %lld is '%.40s', but line %lld reads as having '%c' for decimals; use "
                               "one mark, and put no spaces after commas that part values",
                               'X' + axis, reader->line, field, reader->mark_line, reader->mark);
        }
    }
    return KARST_OK;
}

static karst_status check_line(import_job *job, const import_source *source, point_reader *reader, char *line) {
    const char *start = line + strspn(line, " \t");
    if (!*start || *start == '/') { // GDAL's comments start with a slash.
        return KARST_OK;
    }
    const bool is_header = !reader->has_begun && !strchr("0123456789+-.", *start);
    reader->has_begun = true;
    if (!is_header && !reader->mark) {
        reader->mark = decimal_mark_of(line);
        reader->mark_line = reader->line;
    }
    const char *fields[MOST_COLUMNS];
    const int count = split(line, reader->mark, fields);
    if (is_header) {
        read_header(fields, count, reader->columns);
        return KARST_OK;
    }
    return count > 0 ? check_point(job, source, reader, fields, count) : KARST_OK;
}

karst_status karst_check_points(import_job *job, const import_source *source) {
    FILE *file = fopen(source->path, "r");
    if (!file) {
        return KARST_FAIL_READ(job->error, source->path, errno);
    }
    karst_status status = KARST_OK;
    char line[LINE_SIZE];
    for (point_reader reader = {{0, 1, 2}, .line = 1}; status == KARST_OK && read_line(file, line); reader.line++) {
        status = check_line(job, source, &reader, line);
    }
    fclose(file);
    return status;
}
