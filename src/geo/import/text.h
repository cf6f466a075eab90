/**
 * Lines and numbers of a text file. GDAL reads and splits the lines and converts the numbers, but not through its
 * drivers for text grids: those read a word as 0, and half of a number as a whole one.
 */
#ifndef KARST_GEO_IMPORT_TEXT_H
#define KARST_GEO_IMPORT_TEXT_H

#include "geo/import/source.h"

typedef struct text_reader {
    import_job *job;
    const import_source *source;
    VSILFILE *file;
    const char *line; /**< Good until the next is read. */
    long long line_number;
    char **fields; /**< Of the latest split. */
    int field_count;
    char decimal_mark;     /**< 0 until a number has one. */
    long long mark_line;   /**< Where it was first seen. */
    bool may_be_thousands; /**< Every number with a mark so far looks as 1,007 does. */
} text_reader;

/** `reader` is closed whatever the result. */
karst_status karst_text_open(import_job *job, const import_source *source, text_reader *reader);
void karst_text_close(text_reader *reader);

/** Moves to the next line that is not blank. At the end, `line` is NULL. */
karst_status karst_text_next(text_reader *reader);

/** Sets `fields`, without their quotes. A space as the separator stands for any run of spaces and tabs. */
void karst_text_split(text_reader *reader, const char *line, char separator);

/** Whether the current line starts with # or /, but not with a spreadsheet's error, such as #DIV/0!. */
bool karst_text_is_comment(const text_reader *reader);

/** With a decimal point or a decimal comma. */
bool karst_text_is_number(const text_reader *reader, const char *field);

/** Whether it is one of the ways in which programs write a missing value, such as NaN, NA or nothing at all. */
bool karst_text_is_missing(const char *field);

/** Reads a field of the current line. An error calls it `what`. */
karst_status karst_text_number(text_reader *reader, const char *field, const char *what, double *value);

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT, UNIT_NAME_SIZE = 40 };

/** Which columns of a table of points hold X, Y and Z, as its header names them. */
typedef struct table_columns {
    int index[AXIS_COUNT];
    char unit[AXIS_COUNT][UNIT_NAME_SIZE]; /**< Empty where none is given. */
    char separator;
    int count; /**< The columns in the header, or without one, in the first point's line. */
    bool is_in_degrees, is_depth;
} table_columns;

/** Reads any title, the header and a row of units, and leaves the reader on the line of the first point. */
karst_status karst_read_columns(text_reader *reader, table_columns *columns);

#endif
