/** Which columns of a table of points hold X, Y and Z, as its header names them. */
#ifndef KARST_GEO_IMPORT_COLUMNS_H
#define KARST_GEO_IMPORT_COLUMNS_H

#include "geo/import/text.h"

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT, UNIT_NAME_SIZE = 40 };

typedef struct table_columns {
    int index[AXIS_COUNT];
    char unit[AXIS_COUNT][UNIT_NAME_SIZE]; /**< Empty where none is given. */
    char separator;
    int count; /**< Of the header, or else of the first point. */
    bool is_in_degrees, is_depth;
} table_columns;

/** Reads any title, the header and a row of units, and leaves the reader on the line of the first point. */
karst_status karst_read_columns(text_reader *reader, table_columns *columns);

#endif
