/* One strict parser for each format. read.c gives it tidy lines, with no title, and it returns
 * NULL, with the error, on failure. A format that has a telling first line has a gr_opens_ test
 * too. */
#ifndef GR_FORMAT_PARSERS_H
#define GR_FORMAT_PARSERS_H

#include <gridray/route.h>
#include <gridray/solve.h>

#include "format/text.h"
#include "grid/load.h"

struct gridray_read_options {
    gridray_format format;
    char *legend;
    gridray_cells cells;
    gridray_labels labels;
    double floor;
    bool has_floor;
    gridray_unknown unknown;
    gridray_loader loader;
    void *loader_user;
    const struct gr_pixels *pixels; /* a ROS map's image, if the host has decoded it already */
};

/* Never detected or chosen by a caller, so it has no public name. */
#define GR_FORMAT_SCENARIO ((gridray_format)15)

static inline bool gr_is_board_format(gridray_format format) {
    return format >= GRIDRAY_FORMAT_BOARD && format <= GRIDRAY_FORMAT_SPACED;
}

typedef gridray_map *gr_map_parser(gridray_context *context, gr_lines lines,
                                   const gridray_read_options *options);

gr_map_parser gr_parse_movingai, gr_parse_csv, gr_parse_list, gr_parse_esri, gr_parse_ros;
gridray_board *gr_parse_board(gridray_context *context, gr_lines lines,
                              const gridray_read_options *options);
gridray_ball *gr_parse_ball(gridray_context *context, gr_lines lines);
gridray_scenario *gr_parse_scenario(gridray_context *context, gr_lines lines,
                                    const gridray_map *map);

bool gr_opens_movingai(gr_span line);
bool gr_opens_netpbm(gr_span line);
bool gr_opens_list(gr_span line);
bool gr_opens_esri(gr_span line);
bool gr_opens_scenario(gr_span line);
bool gr_opens_changing_scenario(gr_span line);
bool gr_starts_with_ros_key(gr_span line);

/* ---- Choosing among them (detect.c) ---- */

/* GRIDRAY_FORMAT_AUTO if the line tells none. */
gridray_format gr_format_opened_by(gr_span line);

/* Is it PNG or binary Netpbm, whose bytes are no text? */
bool gr_is_binary_image(gr_span bytes);

/* Refuses, by name, the common formats that there is no parser for. */
bool gr_check_not_foreign(gridray_context *context, gr_span start);

/* Integers between blanks are GRIDRAY_FORMAT_BALL, unless the options say what else. */
gridray_format gr_choose_format(const gr_text *text, const gridray_read_options *options);

/* Has it only the characters of a board, and its digits in pairs, as portals are? */
bool gr_may_be_board(const gr_text *text, const char *legend);

/* ---- What the tables of numbers share (table.c) ---- */

/* Refuses to guess what a table's numbers mean. */
bool gr_check_cells(gridray_context *context, const gridray_read_options *options);

/* A number, or a word for one. NAN stands for no data, and an empty field or `null` is 0. */
bool gr_parse_value(gr_span field, char decimal_mark, double *value);
bool gr_refuse_value(gridray_context *context, gr_span field);
bool gr_load_value(gridray_context *context, gridray_map *map, const gridray_read_options *options,
                   gridray_point at, double value, gr_place place);

/* What a line holds, whichever way it may be split. */
typedef struct gr_row_census {
    size_t words, numbers, integers;
    size_t separators; /* commas, semicolons and tabs */
    bool starts_with_number;
} gr_row_census;

gr_row_census gr_census_of(gr_span line);
bool gr_is_table_comment(gr_span line);

/* The separator that a line such as `sep=;` names; 0 for any other line. */
char gr_declared_separator(gr_span untrimmed);

/* The error of a parser whose library is not in the build. */
static inline bool gr_refuse_format(gridray_context *context, const char *what) {
    return GR_FAIL(context, GRIDRAY_ERROR_UNSUPPORTED, GR_NOWHERE,
                   "this build cannot read %s: it was made without GRIDRAY_FORMATS", what);
}

/* The way in for a file of lines that has no format to choose and no title. Close the text whether
 * or not this succeeds. */
bool gr_open_lines(gridray_context *context, gr_text *text, const void *data, size_t size,
                   gr_lines *lines);

#endif
