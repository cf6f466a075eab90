#include "geo/import/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS ";,\t |"
#define WORD_BREAKS " \t_-.:#/()[]"

enum { MOST_COLUMNS = 256, LINE_SIZE = 4096, NO_AXIS = -1, ROW_NUMBER = AXIS_COUNT };

/** Of two columns for one axis the higher rank wins. A word of rank 1 counts only when it is the whole name. */
static const struct {
    const char *words;
    int axis, rank;
} NAMES[] = {
    {"x xcoord easting east rechtswert", AXIS_X, 3},
    {"lon long lng longitude", AXIS_X, 2},
    {"e", AXIS_X, 1},
    {"y ycoord northing north hochwert", AXIS_Y, 3},
    {"lat latitude", AXIS_Y, 2},
    {"n", AXIS_Y, 1},
    {"z zcoord elevation elev ele altitude alt height depth", AXIS_Z, 3},
    {"dem dtm dsm", AXIS_Z, 2},
    {"h value level band1 grid_code rastervalu", AXIS_Z, 1},
    {"id fid oid objectid pointid point_id index row col no nr", ROW_NUMBER, 1},
};

typedef struct column_name {
    const char *text;
    int axis, rank, score;
    char unit[UNIT_NAME_SIZE];
} column_name;

/** Takes the unit off the end of a name such as "z (ft)" or "height_ft". */
static void cut_unit(char *name, char unit[UNIT_NAME_SIZE]) {
    char *start = strpbrk(name, "([");
    if (!start) {
        start = name + strlen(name);
        while (start > name && !strchr(" _", *start ? *start : 'x')) {
            start--;
        }
        if (start == name || karst_unit_named(start + 1) == 0) {
            return;
        }
    }
    snprintf(unit, UNIT_NAME_SIZE, "%.*s", (int)strcspn(start + 1, ")]"), start + 1);
    do {
        *start = '\0';
    } while (start > name && strchr(" _", *--start));
}

static void match_word(column_name *column, const char *word, bool is_whole_name) {
    for (size_t i = 0; i < sizeof NAMES / sizeof NAMES[0]; i++) {
        const int rank = NAMES[i].rank, score = rank == 1 ? is_whole_name : rank + 2 * is_whole_name;
        if (score > column->score && karst_list_has_word(word, NAMES[i].words)) {
            column->axis = NAMES[i].axis;
            column->rank = rank;
            column->score = score;
        }
    }
}

static column_name read_name(const char *text) {
    column_name column = {.text = text, .axis = NO_AXIS};
    char name[128], *rest = NULL;
    snprintf(name, sizeof name, "%s", text + strspn(text, "#/ "));
    cut_unit(name, column.unit);
    match_word(&column, name, true);
    for (char *word = strtok_r(name, WORD_BREAKS, &rest); word; word = strtok_r(NULL, WORD_BREAKS, &rest)) {
        match_word(&column, word, false);
    }
    return column;
}

/** Returns how many. Between spaces, a unit in brackets is part of the name before it. */
static int read_names(text_reader *reader, const char *line, char separator, column_name *names) {
    karst_text_split(reader, line + strspn(line, "#/ "), separator);
    int count = 0;
    for (char **field = reader->fields; *field && count < MOST_COLUMNS; field++) {
        if (separator == ' ' && count > 0 && strchr("([", **field)) {
            cut_unit(*field, names[count - 1].unit);
        } else {
            names[count++] = read_name(*field);
        }
    }
    return count;
}

/** The column that is best named as `axis`, or -1. `rival` is set to another that is named as well, or to -1. */
static int find_column(const column_name *names, int count, int axis, int *rival) {
    int best = *rival = -1;
    for (int i = 0; i < count; i++) {
        if (names[i].axis == axis && (best < 0 || names[i].score >= names[best].score)) {
            *rival = best >= 0 && names[i].score == names[best].score ? best : -1;
            best = i;
        }
    }
    return best;
}

/** The separator by which a line names both X and Y; 0 if it is no such header. */
static char header_separator(text_reader *reader, const char *line) {
    for (const char *separator = SEPARATORS; *separator; separator++) {
        column_name names[MOST_COLUMNS];
        const int count = read_names(reader, line, *separator, names);
        int rival;
        if (find_column(names, count, AXIS_X, &rival) >= 0 && find_column(names, count, AXIS_Y, &rival) >= 0) {
            return *separator;
        }
    }
    return '\0';
}

static int count_numbers(text_reader *reader, char separator, int among_first) {
    karst_text_split(reader, reader->line, separator);
    int count = 0;
    for (int i = 0; i < reader->field_count && i < among_first; i++) {
        count += karst_text_is_number(reader, reader->fields[i]);
    }
    return count;
}

/** The separator that finds the most numbers in the current line; 0 when it is no point. */
static char point_separator(text_reader *reader, char of_header) {
    if (karst_text_is_comment(reader)) {
        return '\0';
    }
    if (of_header && count_numbers(reader, of_header, MOST_COLUMNS) >= 2) {
        return of_header;
    }
    char best = '\0';
    int most = 0;
    for (const char *separator = " " SEPARATORS; *separator; separator++) {
        const int count = count_numbers(reader, *separator, MOST_COLUMNS);
        // Spaces alone would read "0, 10, 1" as numbers that end in a decimal comma.
        if (count > most || (count == most && count > 0 && *separator == ',' && strstr(reader->line, ", "))) {
            best = *separator;
            most = count;
        }
    }
    if (most > 0 && !of_header && count_numbers(reader, best, AXIS_COUNT) < 2) {
        return '\0'; // A title with a number in it.
    }
    return best;
}

/** Without a name for Z, it is the one column that is left when those of X, Y and row numbers are set aside. */
static int only_other_column(const column_name *names, int count) {
    int found = -1, others = 0;
    for (int i = 0; i < count; i++) {
        if (names[i].axis == NO_AXIS && names[i].text[0]) {
            found = i;
            others++;
        }
    }
    return others == 1 ? found : -1;
}

static karst_status apply_header(text_reader *reader, const char *header, char separator, table_columns *columns) {
    column_name names[MOST_COLUMNS];
    const int count = columns->count = read_names(reader, header, separator, names);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int rival, best = find_column(names, count, axis, &rival);
        if (rival >= 0) {
            return IMPORT_FAIL(reader->job, reader->source->path, CODE_UNREADABLE,
                               "both '%.40s' and '%.40s' could be %c; rename or remove one of those columns",
                               names[rival].text, names[best].text, 'X' + axis);
        }
        best = best < 0 && axis == AXIS_Z ? only_other_column(names, count) : best;
        best = best < 0 && count == AXIS_COUNT && names[axis].axis == NO_AXIS ? axis : best;
        if (best < 0 || (axis == AXIS_Z && (best == columns->index[AXIS_X] || best == columns->index[AXIS_Y]))) {
            return IMPORT_FAIL(reader->job, reader->source->path, CODE_UNREADABLE,
                               "its header, '%.100s', has no column for %c; name the columns x, y and z", header,
                               'X' + axis);
        }
        columns->index[axis] = best;
        memcpy(columns->unit[axis], names[best].unit, UNIT_NAME_SIZE);
    }
    columns->is_in_degrees = names[columns->index[AXIS_X]].rank == 2 && names[columns->index[AXIS_Y]].rank == 2;
    columns->is_depth = strncasecmp(names[columns->index[AXIS_Z]].text, "depth", strlen("depth")) == 0;
    return KARST_OK;
}

static void apply_units(text_reader *reader, const char *units, table_columns *columns) {
    karst_text_split(reader, units, columns->separator);
    for (int axis = 0; axis < AXIS_COUNT && columns->index[axis] < reader->field_count; axis++) {
        const char *unit = reader->fields[columns->index[axis]];
        unit += strspn(unit, "([-");
        if (*unit) {
            snprintf(columns->unit[axis], UNIT_NAME_SIZE, "%.*s", (int)strcspn(unit, ")]"), unit);
        }
    }
}

karst_status karst_read_columns(text_reader *reader, table_columns *columns) {
    *columns = (table_columns){.index = {AXIS_X, AXIS_Y, AXIS_Z}};
    char header[LINE_SIZE] = "", last_words[LINE_SIZE] = "", of_header = '\0';
    while (true) {
        KARST_TRY(karst_text_next(reader));
        if (!reader->line) {
            return IMPORT_FAIL(reader->job, reader->source->path, CODE_UNREADABLE,
                               "it has no points; each needs a line with its X, Y and Z");
        }
        columns->separator = point_separator(reader, of_header);
        const char *start = reader->line + strspn(reader->line, SEPARATORS "\"");
        if (columns->separator) {
            break;
        }
        const char naming = header_separator(reader, reader->line);
        if (naming) {
            of_header = naming;
            snprintf(header, sizeof header, "%s", reader->line);
            last_words[0] = '\0';
        } else if (*start && !karst_text_is_comment(reader)) {
            snprintf(last_words, sizeof last_words, "%s", reader->line);
        }
    }
    if (of_header) {
        KARST_TRY(apply_header(reader, header, of_header, columns));
        apply_units(reader, last_words, columns);
        return KARST_OK;
    }
    karst_text_split(reader, reader->line, columns->separator);
    columns->count = reader->field_count;
    // A line with a word for each column is a header too, in words that are not known.
    karst_text_split(reader, last_words, columns->separator);
    const bool is_header = reader->field_count == columns->count && *reader->fields[reader->field_count - 1];
    return is_header ? apply_header(reader, last_words, columns->separator, columns) : KARST_OK;
}
