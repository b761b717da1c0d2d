/* What the readers of number tables share: how a number is spelled, and what it means. */
#ifndef GR_FORMAT_TABLE_H
#define GR_FORMAT_TABLE_H

#include "format/map_formats.h"

/* Refuses to guess what a table's numbers mean. */
bool gr_check_cells(gridray_context *context, gridray_cells cells);

/* Loads one cell. An empty one is 0. */
bool gr_table_load(gridray_context *context, gridray_map *map, gridray_cells cells,
                   gridray_point at, double value, gr_place place);

/* A decimal number, `inf`, `true` or `false`. */
bool gr_table_parse(gr_span field, char decimal_mark, double *value);

/* What a line holds, whichever way it may be split. */
typedef struct gr_row_census {
    size_t words, numbers;
    size_t separators; /* commas, semicolons and tabs */
    bool starts_with_number;
    bool has_non_integer;
} gr_row_census;

gr_row_census gr_census_of(gr_span line);

/* The separator that a line such as `sep=;` names; 0 for any other line. */
char gr_declared_separator(gr_span untrimmed);

#endif
