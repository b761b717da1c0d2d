/* Splits a table into rows and fields, however it was saved. */
#ifndef GR_FORMAT_CSV_ROWS_H
#define GR_FORMAT_CSV_ROWS_H

#include "format/text.h"

/* A position among the rows. Copy it to read them again. */
typedef struct gr_csv_rows {
    gr_lines lines;
    char separator; /* ' ' stands for any run of blanks */
    gr_span rest;   /* of the current row */
    bool has_field;
} gr_csv_rows;

/* Passes over titles, with a note, and finds the separator. */
gr_csv_rows gr_csv_open(gridray_context *context, const gr_text *text);

bool gr_csv_next_row(gr_csv_rows *rows);

/* The field comes without its quotes and outer blanks. */
bool gr_csv_next_field(gr_csv_rows *rows, gr_span *field);

#endif
