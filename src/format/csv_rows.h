/* Cuts the lines of a table into fields. */
#ifndef GR_FORMAT_CSV_ROWS_H
#define GR_FORMAT_CSV_ROWS_H

#include "format/text.h"

/* The separators that are not one character. */
enum { GR_BLANKS = ' ', GR_EACH_DIGIT = 0 };

/* How much of a long table its form is told from. */
enum { GR_ROWS_TO_LOOK_AT = 64 };

char gr_find_separator(gr_lines lines);

/* A position among the rows. Copy it to read them again. */
typedef struct gr_csv_rows {
    gr_lines lines;
    char separator;
    gr_span rest; /* of the current row */
    bool has_field;
    bool quoted; /* the last field was */
} gr_csv_rows;

bool gr_next_csv_row(gr_csv_rows *rows);
bool gr_is_blank_csv_row(const gr_csv_rows *rows);

/* The field comes without its quotes and outer blanks. */
bool gr_next_csv_field(gr_csv_rows *rows, gr_span *field);

#endif
